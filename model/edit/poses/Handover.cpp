#include "model/edit/poses/Handover.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/curves/ChannelFunction.h"

namespace marey::edit {

using namespace scene;

Scene stepTo(const Scene &scene, const eval::Context &context, const ChannelRef &weight, double time, double value)
{
    const eval::ChannelFunction function(scene, context, weight);
    if (!function.hasActiveCurve() && time <= sameTime)
        return setStillValue(scene, context, weight, value);
    Curve curve = function.hasActiveCurve() ? *function.source() : Curve{"step", {{0, function.value(0)}}};
    if (curve.type != u"step") {
        const double before = time - 1 / scene.timing().fps;
        curve.insert({.time = before, .value = function.value(before), .leaves = Leaving::Stepped});
    }
    curve.insert({.time = time, .value = value, .leaves = curve.type == u"step" ? Leaving::Smooth : Leaving::Stepped});
    return setCurve(scene, weight, std::move(curve));
}

Scene sealKeys(const Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels, double time)
{
    Scene result = scene;
    for (const ChannelRef &channel : channels) {
        const eval::ChannelFunction function(scene, context, channel);
        if (function.isCaptured())
            continue;
        result =
            changeCurves(setKey(result, context, channel, time, function.value(time)), {channel}, [&](Curve &curve) {
                const int at = curve.keyAt(time).value_or(-1);
                for (int index = std::max(at - 1, 0); index <= at; ++index) {
                    Key &key = curve.keys[index];
                    const bool wasThere = function.source() && function.source()->keyAt(key.time);
                    const double slope =
                        wasThere ? function.curve().slopesAt(key).first : function.curve().derivatives(time).velocity;
                    if (key.handles == Handles::Automatic && (index == at || slope != 0))
                        key.setHandles(slope == 0 ? Handles::Flat : Handles::Aligned, slope, slope);
                }
            });
    }
    return result;
}

} // namespace marey::edit
