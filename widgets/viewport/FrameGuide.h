#pragma once

#include "widgets/viewport/Navigator.h"

#include <QWidget>

namespace marey::viewport {

/// Lies over a viewport that looks through a camera: dims what a render would leave out, and names the camera.
class FrameGuide : public QWidget
{
public:
    FrameGuide(const document::Workspace &workspace, const Navigator &navigator, QWidget *parent);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void follow();

    const document::Workspace &m_workspace;
    const Navigator &m_navigator;
};

} // namespace marey::viewport
