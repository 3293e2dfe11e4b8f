#include "widgets/viewport/FrameGuide.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::viewport {

FrameGuide::FrameGuide(const document::Workspace &workspace, const Navigator &navigator, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_navigator(navigator)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&navigator, &Navigator::viewChanged, this, &FrameGuide::follow);
    follow();
}

void FrameGuide::follow()
{
    resize(m_navigator.size().toSize());
    setVisible(m_navigator.cameraView() != nullptr);
    update();
}

void FrameGuide::paintEvent(QPaintEvent * /*event*/)
{
    const CameraView *view = m_navigator.cameraView();
    if (!view)
        return;
    const QRect frame = view->frameIn(size()).toRect();
    QPainter painter(this);
    for (const QRect &outside : QRegion(rect()) - frame)
        painter.fillRect(outside, QColor(0, 0, 0, 130));
    const QString &name = m_workspace.scene().find(view->node())->name;
    painter.setPen(m_navigator.steersCamera() ? common::colors::held : common::colors::dimText);
    painter.drawRect(frame.adjusted(-1, -1, 0, 0));
    painter.drawText(frame.adjusted(8, 6, -8, -6), Qt::AlignTop | Qt::AlignRight | Qt::TextSingleLine,
                     m_navigator.steersCamera() ? tr("%1, locked to the view").arg(name) : name);
}

} // namespace marey::viewport
