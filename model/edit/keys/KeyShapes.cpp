#include "model/edit/keys/KeyShapes.h"

#include "model/edit/keys/Curves.h"
#include "model/eval/curves/CompiledCurve.h"

namespace marey::edit {

using namespace scene;

namespace {

void weigh(Key &key)
{
    if (!key.isWeighted())
        key.weightIn = key.weightOut = usualWeight;
}

} // namespace

Scene setLeaving(const Scene &scene, const KeySet &keys, Leaving leaves)
{
    return changeKeys(scene, keys, [&](const ChannelRef &, Key &key) { key.leaves = leaves; }).scene;
}

Scene setWeighted(const Scene &scene, const KeySet &keys, bool weighted)
{
    const auto change = [&](const ChannelRef &, Key &key) {
        if (weighted)
            weigh(key);
        else
            key.weightIn = key.weightOut = 0;
    };
    return changeKeys(scene, keys, change).scene;
}

Scene setEase(const Scene &scene, const eval::Context &context, const KeySet &keys, const Ease &ease)
{
    Scene result = scene;
    for (const auto &chosen : keys) {
        const std::set<double> &times = chosen.second;
        result = changeCurves(result, {chosen.first}, [&](Curve &curve) {
            const eval::CompiledCurve before(curve, scene.timing().length, context);
            for (std::size_t at = 0; at + 1 < curve.keys.size(); ++at) {
                Key &from = curve.keys[at];
                Key &to = curve.keys[at + 1];
                const bool endsRun = at > 0 && times.contains(curve.keys[at - 1].time) && !times.contains(to.time);
                if (!times.contains(from.time) || endsRun)
                    continue;
                const double chord = (to.value - from.value) / (to.time - from.time);
                const double arriving = from.handles == Handles::Broken ? from.slopeIn : before.slopesAt(from).first;
                from.setHandles(Handles::Broken, arriving, chord * ease.out.value / ease.out.time + 0.0);
                to.setHandles(Handles::Broken, chord * (1 - ease.in.value) / (1 - ease.in.time) + 0.0,
                              before.slopesAt(to).second);
                weigh(from);
                weigh(to);
                from.leaves = Leaving::Smooth;
                from.weightOut = ease.out.time;
                to.weightIn = 1 - ease.in.time;
            }
        });
    }
    return result;
}

} // namespace marey::edit
