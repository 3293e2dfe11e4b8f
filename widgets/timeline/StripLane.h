#pragma once

#include "widgets/timeline/DragLane.h"

namespace marey::timeline {

/// The current character's strips as named bars on the time slider's scale, with their fades as ramps. A bar can be
/// dragged in time, and a clip dropped to make one. It hides itself in a scene with no clips.
class StripLane : public DragLane
{
    Q_OBJECT

public:
    StripLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

    /// Where each strip shows: from its start until it ends or the next has taken over.
    std::vector<QRectF> bars() const;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void refresh();
    std::span<const scene::Strip> strips() const;
    /// -1 if there is none.
    int stripAt(QPointF point) const;
    /// The strip that dropping a clip here would make; unset if it is none of the character's.
    std::optional<scene::Strip> stripFor(const QDropEvent &event) const;
    void paintDropPlace(QPainter &painter) const;

    NodeId m_character;
    std::optional<scene::Strip> m_hovering;
};

} // namespace marey::timeline
