#include "model/edit/keys/Curves.h"

#include "model/edit/nodes/Ids.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/expression/Expression.h"
#include "model/scene/Channels.h"
#include "model/scene/ExpressionType.h"

#include <QJsonArray>

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

int countPlays(const Scene &scene, const ClipId &clip)
{
    int count = 0;
    for (int index = 0; index < scene.nodeCount(); ++index)
        count += static_cast<int>(std::ranges::count(scene.node(index).strips, clip, &Strip::clip));
    return count;
}

/// Adds the offset into the clip that one of the character's strips plays.
Scene addToStrip(const Scene &scene, int character, int stripIndex, const QString &joint, const QString &channel,
                 const eval::CompiledCurve &offset)
{
    Node player = scene.node(character);
    Strip &strip = player.strips[stripIndex];
    const ClipPtr played = scene.clip(strip.clip);
    if (!played || !played->samples(joint, channel))
        return scene;

    Clip clip = *played;
    std::vector<double> samples = *clip.tracks[joint][channel];
    for (int frame = strip.firstFrame; frame <= strip.endFrame(clip); ++frame)
        samples[frame] += offset.value(strip.timeOf(clip, frame));
    clip.tracks[joint][channel] = std::move(samples);
    if (countPlays(scene, clip.id) > 1)
        strip.clip = clip.id = unusedClipId(scene, clip.id.text());
    return scene.withClip(std::move(clip)).withNode(std::move(player));
}

} // namespace

bool takesCurve(const Scene &scene, const eval::Context &context, const ChannelRef &channel)
{
    const ChannelSpec *spec = findChannel(scene, context, channel);
    return spec && isAnimatable(context.catalog().kindOf(*scene.find(channel.node)).propertyOf(*spec));
}

Scene setCurve(const Scene &scene, const ChannelRef &channel, Curve curve)
{
    const Node *found = scene.find(channel.node);
    if (!found)
        return scene;
    Node node = *found;
    if (curve.keys.empty() && !isExpression(curve))
        node.curves.erase(channel.channel);
    else
        node.curves[channel.channel] = std::move(curve);
    return scene.withNode(std::move(node));
}

Scene changeCurves(const Scene &scene, const std::vector<ChannelRef> &channels,
                   const std::function<void(Curve &)> &change)
{
    Scene result = scene;
    for (const ChannelRef &channel : channels) {
        const Node *node = scene.find(channel.node);
        if (!node || !node->curves.contains(channel.channel))
            continue;
        Curve curve = *node->curve(channel.channel);
        change(curve);
        result = setCurve(result, channel, std::move(curve));
    }
    return result;
}

Scene useExpressions(const Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels,
                     double time)
{
    Scene result = scene;
    for (const ChannelRef &channel : channels) {
        if (!takesCurve(scene, context, channel))
            continue;
        const eval::ChannelFunction function(scene, context, channel);
        Curve curve = function.source() ? *function.source() : Curve();
        curve.type = expressionType().id;
        if (!curve.parameters.contains(expressionParameter().key))
            setExpression(curve, expression::literal(function.value(time) - function.base(time)));
        result = setCurve(result, channel, std::move(curve));
    }
    return result;
}

Curve mappedValues(Curve curve, double factor, double rise)
{
    if (isExpression(curve))
        setExpression(curve, expression::mapped(expressionOf(curve), factor, rise));
    for (Key &key : curve.keys) {
        key.value = key.value * factor + rise;
        key.setHandles(key.handles, key.slopeIn * factor, key.slopeOut * factor);
    }
    return curve;
}

Scene setCurveParameter(const Scene &scene, const std::vector<ChannelRef> &channels, const QString &type,
                        const PropertySpec &spec, const Value &value)
{
    if (!whyInvalid(spec, value).isEmpty())
        return scene;
    const auto toJson = [](const auto &held) -> QJsonValue {
        if constexpr (std::is_constructible_v<QJsonValue, decltype(held)>)
            return held;
        else
            return std::apply([](auto... numbers) { return QJsonArray{numbers...}; }, held);
    };
    return changeCurves(scene, channels, [&](Curve &curve) {
        if (curve.type == type && eval::curveParameter(curve, spec) != value)
            curve.parameters[spec.key] = std::visit(toJson, value);
    });
}

Scene mergeOffsets(const Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels)
{
    Scene result = scene;
    for (const ChannelRef &channel : channels) {
        if (!findChannel(result, context, channel))
            continue;
        const eval::ChannelFunction function(result, context, channel);
        if (!function.isCaptured() || function.isWorkedOut() || !function.hasActiveCurve())
            continue;
        const int index = scene.indexOf(channel.node);
        const int character = characterOf(scene, index);
        for (int strip = 0; strip < std::ssize(scene.node(character).strips); ++strip)
            result =
                addToStrip(result, character, strip, jointKey(scene.node(index)), channel.channel, function.curve());
        result = setCurve(result, channel, {});
    }
    return result;
}

} // namespace marey::edit
