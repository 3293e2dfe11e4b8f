#pragma once

#include "widgets/graph/KeyCanvas.h"
#include "widgets/graph/tools/KeyDrag.h"

namespace marey::graph {

/// A press on a key selects it, and a drag moves the selection by whole frames. Shift adds the key to the selection or
/// takes it away, and locks a drag to one axis; Ctrl lets it go between frames.
class MoveKeysTool : public KeyDrag
{
public:
    /// `pressed` holds the keys under the pointer, all at one time.
    MoveKeysTool(KeyCanvas &canvas, edit::KeySet pressed, QPointF from, Qt::KeyboardModifiers modifiers);

protected:
    edit::KeyEdit dragged(const scene::Scene &start, const edit::KeySet &keys, QPointF by,
                          Qt::KeyboardModifiers modifiers) override;
    void clicked() override;

private:
    double timeShift(const Timing &timing, const edit::KeySet &keys, double pixels, bool snap) const;

    KeyCanvas &m_canvas;
    edit::KeySet m_pressed;
    bool m_toggles;
    bool m_wasSelected = true;
};

} // namespace marey::graph
