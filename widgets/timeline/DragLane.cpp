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

Result<scene::Scene> DragLane::dragged(const QMouseEvent &event) const
{
    const scene::Scene &start = m_gesture->start();
    return m_move(start, start.timing().snapped((event.position().x() - m_fromPixel) / axis().scale()),
                  event.modifiers());
}

void DragLane::mouseMoveEvent(QMouseEvent *event)
{
    m_hasMoved = m_hasMoved || std::abs(event->position().x() - m_fromPixel) >= 3;
    if (!isDragging() || !m_hasMoved)
        return;
    // The scene grows only on release, so that the scale stays still under the pointer.
    if (const Result<scene::Scene> moved = dragged(*event))
        m_gesture->preview(moved->withTiming(m_gesture->start().timing()));
}

void DragLane::mouseReleaseEvent(QMouseEvent *event)
{
    if (isDragging() && m_hasMoved && event->button() == Qt::LeftButton) {
        if (const Result<scene::Scene> moved = dragged(*event)) {
            m_gesture->preview(*moved);
            m_gesture->commit();
        } else {
            emit m_workspace.message(tr("It was not moved: %1.").arg(moved.error().cause));
        }
    }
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
