#pragma once

#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/overlay/Screen.h"

#include <QWidget>

#include <functional>

namespace marey::viewport {

/// A clear sheet over the scene, for what helps to edit it and is never part of a rendered picture. Repainting it does
/// not draw the scene again.
class Overlay : public QWidget
{
public:
    using Layer = std::function<void(QPainter &, const Screen &)>;

    /// It keeps the size of `view`.
    Overlay(const document::Workspace &workspace, const Navigator &navigator, QWidget &view);

    /// Later layers lie on top.
    void add(Layer layer) { m_layers.push_back(std::move(layer)); }
    /// Unless this is set, it keeps up with the scene and the camera only while something is selected, so that playing
    /// costs no more than the scene does.
    void setAlwaysFollows(bool always) { m_alwaysFollows = always; }
    Screen sight() const { return {m_navigator.camera(), m_navigator.size()}; }

    bool eventFilter(QObject *watched, QEvent *event) override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    const Navigator &m_navigator;
    std::vector<Layer> m_layers;
    bool m_alwaysFollows = false;
};

} // namespace marey::viewport
