#include "model/edit/keys/ImportCurves.h"

#include "model/edit/Timing.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Offsets.h"
#include "model/eval/curves/ChannelFunction.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

/// A difference this small is a spreadsheet's rounding, not an edit.
constexpr double negligible = 1e-9;

/// Has no keys if the samples are what was captured. Where they stop short of the animation's ends, it fades out.
Curve offsetFor(Curve samples, const eval::ChannelFunction &captured, const Timing &timing)
{
    for (Key &key : samples.keys) {
        const double difference = key.value - captured.base(key.time);
        key.value = std::abs(difference) < negligible ? 0 : difference;
    }
    if (std::ranges::all_of(samples.keys, [](const Key &key) { return key.value == 0; }))
        return {};
    if (const Key first = samples.keys.front(); first.value != 0 && first.time > sameTime)
        samples.insert({timing.snapped(first.time - std::max(offsetReach, 1 / timing.fps)), 0});
    if (const Key last = samples.keys.back(); last.value != 0 && last.time < timing.length - sameTime)
        samples.insert({timing.snapped(last.time + std::max(offsetReach, 1 / timing.fps)), 0});
    return samples;
}

} // namespace

Result<Scene> importCurves(const Scene &scene, const eval::Context &context, const CurveSet &set)
{
    const Result<Scene> timed = makeRoomFor(scene, set.timing);
    if (!timed)
        return timed.error();
    Scene result = *timed;
    for (auto [channel, curve] : set.curves) {
        if (set.areSamples) {
            if (const eval::ChannelFunction function(scene, context, channel); function.isCaptured())
                curve = offsetFor(std::move(curve), function, result.timing());
            dropHeldKeys(curve);
        }
        result = setCurve(result, channel, std::move(curve));
    }
    if (set.newNodes.empty())
        return result;
    std::vector<NodePtr> nodes = result.nodes();
    nodes.insert(nodes.end(), set.newNodes.begin(), set.newNodes.end());
    return result.withNodes(nodes);
}

} // namespace marey::edit
