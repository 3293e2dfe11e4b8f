#include "model/edit/keys/Keys.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Offsets.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/ExpressionType.h"

#include <algorithm>
#include <cmath>

namespace marey::edit {

using namespace scene;

namespace {

/// Takes the keys at these times out of the curve.
std::vector<Key> extract(Curve &curve, const std::set<double> &times)
{
    const auto isKept = [&](const Key &key) {
        const auto next = times.lower_bound(key.time - sameTime);
        return next == times.end() || *next > key.time + sameTime;
    };
    const auto first = std::stable_partition(curve.keys.begin(), curve.keys.end(), isKept);
    std::vector<Key> taken(first, curve.keys.end());
    curve.keys.erase(first, curve.keys.end());
    return taken;
}

CurvePtr curveOf(const Scene &scene, const ChannelRef &channel)
{
    const Node *node = scene.find(channel.node);
    return node ? node->curve(channel.channel) : CurvePtr();
}

bool isFinite(const Key &key)
{
    return std::isfinite(key.time) && std::isfinite(key.value) && std::isfinite(key.slopeIn) &&
           std::isfinite(key.slopeOut);
}

/// Where a key for this moment goes. A wrapped curve has each moment once, within a period of its first key, and
/// ignores keys beyond: so a new first key must leave the last one inside the period too.
double withinPeriod(const eval::CompiledCurve &wrapped, double time)
{
    const eval::CompiledCurve::Repetition &repeat = wrapped.repetition();
    if (repeat.period <= 0 || (time <= repeat.start && wrapped.keys().back().time < time + repeat.period - sameTime))
        return time;
    return time - repeat.period * std::floor((time - repeat.start + sameTime) / repeat.period);
}

} // namespace

Scene setKey(const Scene &scene, const eval::Context &context, const ChannelRef &channel, double time,
             std::optional<double> value)
{
    if (!takesCurve(scene, context, channel))
        return scene;
    const eval::ChannelFunction function(scene, context, channel);
    Curve curve = function.source() ? *function.source() : Curve();
    if (isExpression(curve))
        return scene;
    if (std::exchange(curve.muted, false) && !value)
        value = function.value(time);

    const double shownAt = time;
    if (curve.extension == Extension::Wrap)
        time = withinPeriod(function.curve(), time);

    const std::optional<int> existing = curve.keyAt(time);
    Key key = existing ? curve.keys[*existing] : Key{time};
    if (value)
        key.value = *value - function.base(shownAt);
    else if (!existing)
        key.value = function.source() || function.isCaptured() ? function.curve().value(time) : function.value(time);
    if (!isFinite(key))
        return scene;
    if (function.isCaptured() && !existing)
        keepOffsetLocal(curve, function.curve(), time, time);
    curve.insert(key);
    return setCurve(scene, channel, std::move(curve));
}

Scene removeKeys(const Scene &scene, const eval::Context &context, const KeySet &keys)
{
    Scene result = scene;
    for (const auto &[channel, times] : keys) {
        const CurvePtr before = curveOf(scene, channel);
        if (!before)
            continue;
        Curve curve = *before;
        extract(curve, times);
        if (curve.keys.empty() && !isExpression(curve) && !curve.muted && !isCaptured(scene, channel))
            result = setStillValue(result, context, channel, before->keys.front().value);
        result = setCurve(result, channel, std::move(curve));
    }
    return result;
}

KeyEdit changeKeys(const Scene &scene, const KeySet &keys, const std::function<void(const ChannelRef &, Key &)> &change)
{
    KeyEdit result{scene};
    for (const auto &[channel, times] : keys) {
        const CurvePtr before = curveOf(scene, channel);
        if (!before)
            continue;
        Curve curve = *before;
        for (const Key &key : extract(curve, times)) {
            Key changed = key;
            change(channel, changed);
            if (!isFinite(changed))
                changed = key;
            curve.insert(changed);
            result.keys[channel].insert(changed.time);
        }
        result.scene = setCurve(result.scene, channel, std::move(curve));
    }
    return result;
}

KeySet allKeys(const Scene &scene, const std::vector<ChannelRef> &channels)
{
    KeySet all;
    for (const ChannelRef &channel : channels) {
        if (const CurvePtr curve = curveOf(scene, channel)) {
            std::set<double> &times = all[channel];
            for (const Key &key : curve->keys)
                times.insert(times.end(), key.time);
        }
    }
    return all;
}

} // namespace marey::edit
