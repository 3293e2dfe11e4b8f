#pragma once

#include "model/document/Workspace.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/OnionSkin.h"
#include "widgets/viewport/OriginalGhost.h"
#include "widgets/viewport/surface/Surface.h"

#include <QTimer>

namespace marey::viewport {

/// The picture of the scene in a viewport.
class Canvas : public QWidget
{
    Q_OBJECT

public:
    Canvas(document::Workspace &workspace, const Navigator &navigator, QWidget *parent);

    /// Whether this display gives OpenGL contexts. If not, a Canvas would leave its whole window blank.
    static bool isSupported();

    void setShowsGrid(bool shows);
    /// Unset, there is none.
    void setOnionSkin(std::optional<OnionSkin::Spacing> spacing);
    void redraw();
    QImage picture() { return m_surface->picture(); }

signals:
    void drawn();
    void failed(const QString &cause);
    /// It has begun to leave out some particles.
    void thinned();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void refresh();
    Surface::Shot compose();
    void finish(const render::Statistics &cost);

    const document::Workspace &m_workspace;
    const Navigator &m_navigator;
    render::Options m_options;
    bool m_isThinned = false;
    /// Runs while textures are being decoded.
    QTimer m_retry;
    std::optional<OnionSkin> m_onionSkin;
    OriginalGhost m_original;
    std::unique_ptr<Surface> m_surface;
};

} // namespace marey::viewport
