#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/Renderer.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/OnionSkin.h"
#include "widgets/viewport/OriginalGhost.h"

#include <QOpenGLWidget>

namespace marey::viewport {

/// The OpenGL surface of a viewport. Moving it to another window gives it a new context, and so a new Renderer.
class Canvas : public QOpenGLWidget
{
    Q_OBJECT

public:
    Canvas(document::Workspace &workspace, const Navigator &navigator, QWidget *parent);
    ~Canvas() override;

    /// Whether this display gives OpenGL contexts. If not, a Canvas would leave its whole window blank.
    static bool isSupported();

    void setShowsGrid(bool shows);
    void setShowsOnionSkin(bool shows);

signals:
    void failed(const QString &cause);
    /// It has begun to draw only one particle in this many.
    void thinned(int every);

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void refresh();
    void releaseRenderer();

    const document::Workspace &m_workspace;
    const Navigator &m_navigator;
    std::unique_ptr<render::Renderer> m_renderer;
    render::Options m_options;
    int m_thinning = 1;
    std::optional<OnionSkin> m_onionSkin;
    OriginalGhost m_original;
    QMetaObject::Connection m_contextEnding;
};

} // namespace marey::viewport
