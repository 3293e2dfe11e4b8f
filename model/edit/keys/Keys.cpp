#include "model/edit/keys/Keys.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Offsets.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/kinematics/Rotation.h"
#include "model/scene/Capture.h"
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

/// Posing a model's joint that has no keys changes its still value, which is also the rest of its other clips. Once the
/// channel has a key, that can be as it was saved again.
Scene withSavedValue(const Scene &scene, const eval::Context &context, const ChannelRef &channel, int slot)
{
    const Node &node = *scene.find(channel.node);
    if (!isJoint(node) || !node.origin.node() || slot >= scaleSlot)
        return scene;
    const auto &[translation, rotation] = node.origin.node()->savedPose;
    const auto order = kinematics::RotationOrder::fromName(context.catalog().kindOf(node).get<QString>(node, "order"));
    return setStillValue(scene, context, channel,
                         (slot < rotationSlot ? translation : kinematics::toAngles(rotation, order))[slot % 3]);
}

Leaving leavingFor(const Curve &curve, double time, KeyStyle style)
{
    if (style.isStepped || curve.keys.empty())
        return style.isStepped ? Leaving::Stepped : Leaving::Smooth;
    return std::prev(std::ranges::upper_bound(curve.keys.begin() + 1, curve.keys.end(), time, {}, &Key::time))->leaves;
}

/// `corrected` is for a captured channel.
Scene withKey(const Scene &scene, const eval::Context &context, const ChannelRef &channel,
              const eval::ChannelFunction &function, plugin::CurvePoint wanted, KeyStyle style, Interval corrected)
{
    Curve curve = function.source() ? *function.source() : Curve{usualCurveType(channel.channel)};
    if (isExpression(curve))
        return scene;
    const double time = curve.extension == Extension::Wrap ? withinPeriod(function.curve(), wanted.time) : wanted.time;
    const std::optional<int> existing = curve.keyAt(time);
    Key key = existing ? curve.keys[*existing] : Key{.time = time, .leaves = leavingFor(curve, time, style)};
    // A value that stays must stay exactly, which subtracting the samples would not let it.
    if (curve.muted || function.turnsShortest() || !function.source() || wanted.value != function.value(wanted.time))
        key.value = wanted.value - function.base(wanted.time);
    else if (!existing)
        key.value = function.curve().value(time);
    if (!isFinite(key))
        return scene;

    curve.muted = false;
    if (function.isCaptured() && !existing)
        keepOffsetLocal(curve, function.curve(), {time, time},
                        {corrected.min + (time - wanted.time), corrected.max + (time - wanted.time)});
    curve.insert(key);
    const Scene keyed = setCurve(scene, channel, std::move(curve));
    return function.source() || function.isCaptured() ? keyed
                                                      : withSavedValue(keyed, context, channel, function.slot());
}

} // namespace

Scene setKeys(const Scene &scene, const eval::Context &context, const ChannelValues &values, double time,
              KeyStyle style)
{
    Scene result = scene;
    std::map<int, Interval> corrected;
    for (const auto &[channel, value] : values) {
        if (!takesCurve(scene, context, channel))
            continue;
        const eval::ChannelFunction function(scene, context, channel);
        const int character = function.isCaptured() && !style.holdsCorrections
                                  ? characterOf(scene, scene.indexOf(channel.node))
                                  : Scene::noNode;
        if (!corrected.contains(character))
            corrected[character] =
                character == Scene::noNode ? Interval() : correctedTimes(scene, context, character, {time, time});
        result = withKey(result, context, channel, function, {time, value}, style, corrected[character]);
        for (int axis = 0; function.turnsShortest() && axis < 3; ++axis) {
            if (const ChannelRef other{channel.node, QString("rotation.") + QChar('x' + axis)};
                !values.contains(other)) {
                const eval::ChannelFunction angle(scene, context, other);
                result = withKey(result, context, other, angle, {time, angle.value(time)}, style, {});
            }
        }
    }
    return result;
}

Scene setKey(const Scene &scene, const eval::Context &context, const ChannelRef &channel, double time,
             std::optional<double> value, KeyStyle style)
{
    return setKeys(scene, context, value ? ChannelValues{{channel, *value}} : valuesAt(scene, context, {channel}, time),
                   time, style);
}

ChannelValues valuesAt(const Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels,
                       double time)
{
    ChannelValues values;
    for (const ChannelRef &channel : channels) {
        if (takesCurve(scene, context, channel))
            values[channel] = eval::ChannelFunction(scene, context, channel).value(time);
    }
    return values;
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
