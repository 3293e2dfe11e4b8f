#pragma once

#include "model/document/Problems.h"
#include "widgets/timeline/TimeSlider.h"

namespace marey::timeline {

/// When each foot is on the ground, as spans on the time slider's scale to add, drag and delete: the left foot's above
/// the right's. It must be as wide as the slider, and shows itself while a character is being checked or has contacts
/// of the user's.
class ContactLane : public QWidget
{
    Q_OBJECT

public:
    ContactLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

    QRectF barOf(const scene::Contact &contact) const;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool event(QEvent *event) override;

private:
    enum class Part { Nothing, Whole, Start, End };

    /// What lies under the pointer. Where nothing does, `contact` is an empty span there.
    struct Grip {
        Part part = Part::Nothing;
        scene::Contact contact;
    };

    struct Drag {
        Grip grip;
        double fromPixel = 0;
        /// Set once the pointer has moved.
        std::optional<scene::Contact> result;
    };

    void refresh();
    /// False while the detected contacts are still to come, since an edit would leave them out.
    bool isEditable() const;
    Grip gripAt(QPointF point) const;
    scene::Contact dragged(const Drag &drag, double toPixel) const;
    /// One undo step. Without `from` it adds a contact, and without `to` it deletes one.
    void replace(std::optional<scene::Contact> from, std::optional<scene::Contact> to);

    document::Workspace &m_workspace;
    document::Problems &m_problems;
    const TimeSlider &m_slider;
    std::optional<scene::Contact> m_selected;
    std::optional<Drag> m_drag;
};

} // namespace marey::timeline
