#pragma once

#include "model/document/EditGesture.h"
#include "model/document/Workspace.h"
#include "widgets/timeline/TimeSlider.h"

namespace marey::timeline {

/// A lane on the time slider's scale whose things are dragged by whole frames, as one undo step that Escape cancels. It
/// must be as wide as the slider.
class DragLane : public QWidget
{
    Q_OBJECT

protected:
    using Move = std::function<Result<scene::Scene>(const scene::Scene &start, double seconds, Qt::KeyboardModifiers)>;

    DragLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

    document::Workspace &workspace() const { return m_workspace; }
    common::Axis axis() const { return m_slider.axis(); }

    /// To be called from a press. `move` is given the scene as it was then.
    void beginDrag(const QMouseEvent &press, const QString &step, Move move);
    /// Cancels any drag.
    void endDrag();
    bool isDragging() const { return m_gesture && m_gesture->isActive(); }

    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool event(QEvent *event) override;

private:
    Result<scene::Scene> dragged(const QMouseEvent &event) const;

    document::Workspace &m_workspace;
    const TimeSlider &m_slider;
    std::optional<document::EditGesture> m_gesture;
    Move m_move;
    double m_fromPixel = 0;
    bool m_hasMoved = false;
};

} // namespace marey::timeline
