#include "widgets/timeline/DragLane.h"

#include <QKeyEvent>

namespace marey::timeline {

DragLane::DragLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_slider(slider)
{}

void DragLane::beginDrag(const QMouseEvent &press, const QString &step, Move move)
{
    endDrag();
    if (press.button() != Qt::LeftButton)
        return;
    m_gesture.emplace(m_workspace.document(), step);
    m_move = std::move(move);
    m_fromPixel = press.position().x();
    m_hasMoved = false;
    grabKeyboard();
}

void DragLane::mouseMoveEvent(QMouseEvent *event)
{
    const double pixels = event->position().x() - m_fromPixel;
    m_hasMoved = m_hasMoved || std::abs(pixels) >= 3;
    if (m_gesture && m_hasMoved)
        m_gesture->preview(m_move(m_gesture->start(), m_gesture->start().timing().snapped(pixels / axis().scale())));
}

void DragLane::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_gesture && event->button() == Qt::LeftButton)
        m_gesture->commit();
    endDrag();
}

void DragLane::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        endDrag();
}

bool DragLane::event(QEvent *event)
{
    // During a drag the keys are the lane's, and no shortcut's.
    if (event->type() == QEvent::ShortcutOverride && m_gesture) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void DragLane::endDrag()
{
    if (!m_gesture)
        return;
    releaseKeyboard();
    m_gesture->cancel();
    m_gesture.reset();
}

} // namespace marey::timeline
