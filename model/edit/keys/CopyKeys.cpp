#include "model/edit/keys/CopyKeys.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Offsets.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

using Pairs = std::vector<std::pair<ChannelRef, const CopiedCurve *>>;

Pairs pairOff(const std::vector<CopiedCurve> &copied, const std::vector<ChannelRef> &targets)
{
    Pairs pairs;
    if (targets.empty()) {
        for (const CopiedCurve &curve : copied)
            pairs.emplace_back(curve.source, &curve);
    }
    for (const ChannelRef &target : targets) {
        auto found = std::ranges::find(copied, target, &CopiedCurve::source);
        if (found == copied.end())
            found = std::ranges::find(copied, target.channel, [](const auto &c) { return c.source.channel; });
        if (found != copied.end())
            pairs.emplace_back(target, &*found);
    }
    if (pairs.empty() && (copied.size() == 1 || copied.size() == targets.size())) {
        for (std::size_t i = 0; i < targets.size(); ++i)
            pairs.emplace_back(targets[i], &copied[i % copied.size()]);
    }
    return pairs;
}

/// The key at `time` has taken the place of one that was shaped by hand, as a landing is. It arrives as that one did.
void keepArrival(Curve &curve, const eval::ChannelFunction &before, double time, const Scene &scene,
                 const eval::Context &context)
{
    const std::optional<int> was = before.source() ? before.source()->keyAt(time) : std::nullopt;
    if (!was || before.source()->keys[*was].handles == Handles::Automatic)
        return;
    const Key &old = before.source()->keys[*was];
    Key &key = curve.keys[*curve.keyAt(time)];
    const double leaving = eval::CompiledCurve(curve, scene.timing().length, context).slopesAt(key).second;
    key.setHandles(Handles::Broken, before.curve().slopesAt(old).first, leaving);
    if (old.isWeighted() || key.isWeighted()) {
        const double weightOut = key.isWeighted() ? key.weightOut : usualWeight;
        key.weightIn = old.isWeighted() ? old.weightIn : usualWeight;
        key.weightOut = weightOut;
    }
}

} // namespace

std::vector<CopiedCurve> copyKeys(const Scene &scene, const eval::Context &context, const KeySet &keys)
{
    double earliest = Interval().max;
    std::vector<CopiedCurve> copied;
    for (const auto &[channel, times] : keys) {
        if (!findChannel(scene, context, channel))
            continue;
        const eval::ChannelFunction function(scene, context, channel);
        CopiedCurve curve{channel};
        for (const double time : times) {
            const std::optional<int> index = function.source() ? function.source()->keyAt(time) : std::nullopt;
            if (!index)
                continue;
            Key key = function.source()->keys[*index];
            if (function.isCaptured())
                curve.offsets.push_back(key.value);
            key.value += function.base(key.time);
            earliest = std::min(earliest, key.time);
            curve.keys.push_back(key);
        }
        if (curve.keys.empty())
            continue;
        curve.type = function.source()->type;
        curve.parameters = function.source()->parameters;
        // A part of a loop is not a loop.
        if (curve.keys.size() == function.source()->keys.size())
            curve.extension = function.source()->extension;
        copied.push_back(std::move(curve));
    }
    for (CopiedCurve &curve : copied) {
        for (Key &key : curve.keys)
            key.time -= earliest;
    }
    std::ranges::sort(copied, {}, [&](const CopiedCurve &curve) {
        return std::pair(scene.indexOf(curve.source.node), findChannel(scene, context, curve.source)->slot);
    });
    return copied;
}

KeyEdit pasteKeys(const Scene &scene, const eval::Context &context, const std::vector<CopiedCurve> &copied,
                  const std::vector<ChannelRef> &targets, double time, Paste mode, KeyStyle style)
{
    KeyEdit result{scene};
    for (const auto &[target, from] : pairOff(copied, targets)) {
        if (!takesCurve(scene, context, target))
            continue;
        const eval::ChannelFunction function(scene, context, target);
        Curve curve = function.source()
                          ? *function.source()
                          : Curve{.type = from->type, .extension = from->extension, .parameters = from->parameters};
        double rise = 0;
        for (std::size_t i = 0; i < from->keys.size(); ++i) {
            Key key = from->keys[i];
            key.time += time;
            const bool asOffset = function.isCaptured() && i < from->offsets.size();
            key.value = asOffset ? from->offsets[i] : key.value - function.base(key.time);
            if (i == 0 && mode == Paste::Relative && function.slot() != visibleSlot)
                rise = function.value(key.time) - function.base(key.time) - key.value;
            key.value += rise;
            curve.insert(key);
            result.keys[target].insert(key.time);
        }
        if (mode == Paste::Relative && !from->keys.empty())
            keepArrival(curve, function, time + from->keys.front().time, scene, context);
        if (function.isCaptured() && !from->keys.empty() && !style.holdsCorrections) {
            const Interval keyed{time + from->keys.front().time, time + from->keys.back().time};
            keepOffsetLocal(curve, function.curve(), keyed,
                            correctedTimes(scene, context, characterOf(scene, scene.indexOf(target.node)), keyed));
        }
        result.scene = setCurve(result.scene, target, std::move(curve));
    }
    return result;
}

} // namespace marey::edit
