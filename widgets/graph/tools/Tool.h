#pragma once

#include <QPointF>

class QPainter;

namespace marey::graph {

/// One drag of the mouse, from the press that made it. Destroying it before `release` takes back what it did.
class Tool
{
public:
    virtual ~Tool() = default;

    virtual void move(QPointF to, Qt::KeyboardModifiers modifiers) = 0;
    virtual void release() {}
    virtual void paint(QPainter &) const {}
};

} // namespace marey::graph
