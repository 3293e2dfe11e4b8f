#pragma once

#include "model/document/EditGesture.h"
#include "widgets/timeline/TimeSlider.h"

namespace marey::timeline {

/// The current character's strips as named bars on the time slider's scale, with their fades as ramps. A bar can be
/// dragged in time, and a clip dropped to make one. It must be as wide as the slider, and hides itself in a scene with
/// no clips.
class StripLane : public QWidget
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
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    bool event(QEvent *event) override;

private:
    struct Drag {
        int strip = 0;
        double fromPixel = 0;
        bool hasMoved = false;
    };

    void refresh();
    std::span<const scene::Strip> strips() const;
    /// -1 if there is none.
    int stripAt(QPointF point) const;
    Result<scene::Scene> dragged(const QMouseEvent &event) const;
    void endDrag();
    /// The strip that dropping a clip here would make; unset if it is none of the character's.
    std::optional<scene::Strip> stripFor(const QDropEvent &event) const;
    void paintDropPlace(QPainter &painter) const;

    document::Workspace &m_workspace;
    const TimeSlider &m_slider;
    NodeId m_character;
    std::optional<document::EditGesture> m_gesture;
    Drag m_drag;
    std::optional<scene::Strip> m_hovering;
};

} // namespace marey::timeline
