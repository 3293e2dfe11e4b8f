#include "model/edit/keys/KeyTransforms.h"

#include "model/eval/curves/CompiledCurve.h"
#include "model/scene/Capture.h"

#include <cmath>

namespace marey::edit {

using namespace scene;

namespace {

double tidied(const Timing &timing, double time)
{
    return std::abs(timing.snapped(time) - time) <= sameTime ? timing.snapped(time) : time;
}

} // namespace

KeyEdit moveKeys(const Scene &scene, const KeySet &keys, double seconds,
                 const std::function<double(const ChannelRef &)> &valueShift)
{
    return changeKeys(scene, keys, [&](const ChannelRef &channel, Key &key) {
        if (seconds != 0)
            key.time = tidied(scene.timing(), key.time + seconds);
        if (valueShift)
            key.value += valueShift(channel);
    });
}

KeyEdit scaleKeyTimes(const Scene &scene, const KeySet &keys, double pivot, double factor)
{
    if (factor == 0 || factor == 1)
        return {scene, keys};
    return changeKeys(scene, keys, [&](const ChannelRef &channel, Key &key) {
        if (factor < 0) {
            // Reversed, it leaves along the span that used to arrive at it.
            const Curve &curve = *scene.find(channel.node)->curve(channel.channel);
            key.leaves = curve.keys[std::max(*curve.keyAt(key.time) - 1, 0)].leaves;
            std::swap(key.slopeIn, key.slopeOut);
            std::swap(key.weightIn, key.weightOut);
        }
        key.time = tidied(scene.timing(), pivot + (key.time - pivot) * factor);
        key.slopeIn /= factor;
        key.slopeOut /= factor;
    });
}

KeyEdit scaleKeyValues(const Scene &scene, const KeySet &keys, const std::function<double(const ChannelRef &)> &pivot,
                       double factor)
{
    if (factor == 1)
        return {scene, keys};
    std::map<ChannelRef, double> pivots;
    for (const auto &[channel, times] : keys)
        pivots[channel] = isCaptured(scene, channel) ? 0 : pivot(channel);
    return changeKeys(scene, keys, [&](const ChannelRef &channel, Key &key) {
        key.value = pivots[channel] + (key.value - pivots[channel]) * factor;
        key.slopeIn *= factor;
        key.slopeOut *= factor;
    });
}

KeyEdit snapKeysToFrames(const Scene &scene, const KeySet &keys)
{
    return changeKeys(scene, keys, [&](const ChannelRef &, Key &key) { key.time = scene.timing().snapped(key.time); });
}

Scene setHandles(const Scene &scene, const eval::Context &context, const KeySet &keys, Handles handles)
{
    std::map<ChannelRef, eval::CompiledCurve> compiled;
    const auto change = [&](const ChannelRef &channel, Key &key) {
        const Curve &curve = *scene.find(channel.node)->curve(channel.channel);
        const eval::CompiledCurve &shape =
            compiled.try_emplace(channel, curve, scene.timing().length, context).first->second;
        auto [in, out] = shape.slopesAt(key);
        if (handles == Handles::Aligned)
            in = out = (in + out) / 2;
        else if (handles != Handles::Broken)
            in = out = 0;
        key.setHandles(handles, in, out);
        if (handles != Handles::Aligned && handles != Handles::Broken)
            key.weightIn = key.weightOut = 0;
    };
    return changeKeys(scene, keys, change).scene;
}

Interval timeSpan(const KeySet &keys)
{
    Interval span{Interval().max, Interval().min};
    for (const auto &[channel, times] : keys) {
        if (!times.empty())
            span = {std::min(span.min, *times.begin()), std::max(span.max, *times.rbegin())};
    }
    return span;
}

int countKeys(const KeySet &keys)
{
    int count = 0;
    for (const auto &[channel, times] : keys)
        count += static_cast<int>(times.size());
    return count;
}

} // namespace marey::edit
