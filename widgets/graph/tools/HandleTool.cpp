#include "widgets/graph/tools/HandleTool.h"

#include "model/edit/keys/KeyTransforms.h"

namespace marey::graph {

using namespace scene;

void findHandles(const CurvePlot &plot, const GraphModel &model, std::vector<HandleSpot> &spots)
{
    constexpr double length = 42;
    const ShownCurve &curve = plot.curve;
    if (!curve.type() || !curve.type()->info.usesSlopes || !model.selectedKeys().contains(curve.channel()))
        return;
    const eval::ChannelFunction &function = curve.function();
    const double gain = plot.time.scale() / plot.value.scale();
    for (const Key &key : curve.keys()) {
        if (!model.isSelected(curve.channel(), key.time))
            continue;
        // An offset's handles lie along the resulting curve, so the samples' own slope is added.
        constexpr double reach = 0.02;
        const double bias = (function.base(key.time + reach) - function.base(key.time - reach)) / (2 * reach);
        const auto [in, out] = function.curve().slopesAt(key);
        for (const int side : {-1, 1}) {
            const double rise = ((side < 0 ? in : out) + bias) / gain;
            const std::ptrdiff_t other = &key - curve.keys().data() + side;
            const bool hasNeighbour = other >= 0 && other < std::ssize(curve.keys());
            // A span that is stepped or linear has no handles.
            if ((side > 0 ? key : hasNeighbour ? curve.keys()[other] : Key()).leaves != Leaving::Smooth)
                continue;
            const double span = hasNeighbour ? std::abs(curve.keys()[other].time - key.time) * plot.time.scale() : 0;
            const double across = key.isWeighted() && hasNeighbour ? span * (side < 0 ? key.weightIn : key.weightOut)
                                                                   : length / std::hypot(1, rise);
            spots.push_back({curve.channel(), key, side, plot.position(key),
                             plot.position(key) + QPointF(1, rise) * side * across, gain, bias, span});
        }
    }
}

HandleTool::HandleTool(GraphModel &model, HandleSpot handle, QPointF from)
    : KeyDrag(model, QObject::tr("Turn Handle"), from), m_handle(std::move(handle))
{}

edit::KeyEdit HandleTool::dragged(const Scene &start, const edit::KeySet &keys, QPointF by,
                                  Qt::KeyboardModifiers modifiers)
{
    // A handle stays on its own side of the key, since the curve cannot run backwards.
    const QPointF arm = (m_handle.at + by - m_handle.keyAt) * m_handle.side;
    const double slope = arm.y() / std::max(arm.x(), 0.5) * m_handle.gain - m_handle.bias;
    const bool broken = m_handle.key.handles == Handles::Broken || modifiers.testFlag(Qt::ControlModifier);

    const edit::KeySet one{{m_handle.channel, {m_handle.key.time}}};
    const Scene byHand = edit::setHandles(start, model().context(), one, broken ? Handles::Broken : Handles::Aligned);
    const auto turn = [&](const ChannelRef &, Key &key) {
        if (!broken || m_handle.side < 0)
            key.slopeIn = slope;
        if (!broken || m_handle.side > 0)
            key.slopeOut = slope;
        if (key.isWeighted() && m_handle.span > 0)
            (m_handle.side < 0 ? key.weightIn : key.weightOut) =
                std::clamp(arm.x() / m_handle.span, validWeight.min, validWeight.max);
    };
    return {edit::changeKeys(byHand, one, turn).scene, keys};
}

} // namespace marey::graph
