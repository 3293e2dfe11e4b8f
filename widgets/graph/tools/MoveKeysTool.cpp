#include "widgets/graph/tools/MoveKeysTool.h"

#include "model/edit/keys/KeyTransforms.h"
#include "model/eval/curves/ChannelFunction.h"

namespace marey::graph {

using namespace scene;

MoveKeysTool::MoveKeysTool(KeyCanvas &canvas, edit::KeySet pressed, QPointF from, Qt::KeyboardModifiers modifiers)
    : KeyDrag(canvas.model(), QObject::tr("Move Keys"), from),
      m_canvas(canvas),
      m_pressed(std::move(pressed)),
      m_toggles(modifiers.testFlag(Qt::ShiftModifier))
{
    edit::KeySet both = model().selectedKeys();
    for (const auto &[channel, times] : m_pressed) {
        for (const double time : times)
            m_wasSelected &= !both[channel].insert(time).second;
    }
    model().selectKeys(m_toggles || m_wasSelected ? both : m_pressed);
}

void MoveKeysTool::clicked()
{
    if (!m_toggles) {
        model().selectKeys(m_pressed);
    } else if (m_wasSelected) {
        edit::KeySet rest = model().selectedKeys();
        for (const auto &[channel, times] : m_pressed) {
            for (const double time : times)
                rest[channel].erase(time);
        }
        model().selectKeys(rest);
    }
}

double MoveKeysTool::timeShift(const Timing &timing, const edit::KeySet &keys, double pixels, bool snap) const
{
    const double grabbed = edit::timeSpan(m_pressed).min;
    const double wanted = std::max(pixels / m_canvas.timeAxis().scale(), -std::max(grabbed, 0.0));
    // A key between frames stays there until it is clearly moved in time.
    const double shift = !snap ? wanted : timing.frameAt(wanted) == 0 ? 0 : timing.snapped(grabbed + wanted) - grabbed;
    const double earliest = edit::timeSpan(keys).min;
    return earliest >= 0 ? std::max(shift, -earliest) : shift;
}

edit::KeyEdit MoveKeysTool::dragged(const Scene &start, const edit::KeySet &keys, QPointF by,
                                    Qt::KeyboardModifiers modifiers)
{
    const bool locked = modifiers.testFlag(Qt::ShiftModifier);
    if (locked)
        by = std::abs(by.x()) >= std::abs(by.y()) ? QPointF(by.x(), 0) : QPointF(0, by.y());
    const double seconds = timeShift(start.timing(), keys, by.x(), !modifiers.testFlag(Qt::ControlModifier));

    // A lone key on a captured channel stays under the pointer, whatever the samples do. Several keep their offsets.
    double underneath = 0;
    const ChannelRef &first = keys.begin()->first;
    if (!locked && edit::countKeys(keys) == 1 && m_canvas.valuePerPixel(first) != 0) {
        const eval::ChannelFunction function(start, model().context(), first);
        const double time = edit::timeSpan(keys).min;
        underneath = function.base(time + seconds) - function.base(time);
    }
    return edit::moveKeys(start, keys, seconds, [&](const ChannelRef &channel) {
        return by.y() * m_canvas.valuePerPixel(channel) - underneath;
    });
}

} // namespace marey::graph
