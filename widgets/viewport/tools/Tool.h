#pragma once

#include <QMouseEvent>

#include <optional>

namespace marey::viewport {

/// Where a button went down.
struct Press {
    QPointF position;
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
};

/// One thing that the mouse does in a viewport. A press becomes a click or, once the pointer has moved a little, a
/// drag; either is offered to the tools in turn until one takes it.
class Tool
{
public:
    virtual ~Tool() = default;

    /// Where the pointer is, up to and including a press; empty once it has left.
    virtual void hover(const std::optional<QPointF> & /*point*/) {}
    /// Returns whether it took the click.
    virtual bool click(const Press &) { return false; }

    /// Returns whether it takes the drag. If so it gets each move, and then either `finish` or `cancel`.
    virtual bool begin(const Press &) { return false; }
    /// The keys held for the next move.
    virtual void setModifiers(Qt::KeyboardModifiers) {}
    virtual void drag(const QPointF & /*from*/, const QPointF & /*to*/) {}
    virtual void finish() {}
    virtual void cancel() {}
    /// Whether it takes this key now, before any shortcut does. It is asked only between drags.
    virtual bool wantsKey(int /*key*/) const { return false; }
    virtual void pressKey(int /*key*/) {}
    /// Shown while it drags.
    virtual Qt::CursorShape cursor() const { return Qt::ArrowCursor; }
};

} // namespace marey::viewport
