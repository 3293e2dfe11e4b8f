#include "model/edit/clips/Reduce.h"

#include "model/edit/clips/Characters.h"
#include "model/edit/clips/JointChannels.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Solvers.h"
#include "model/eval/characters/Isolate.h"
#include "model/eval/characters/Sources.h"

#include <algorithm>
#include <set>

namespace marey::edit {

using namespace scene;
using animation::reduce::Drift;
using animation::reduce::Fit;
using animation::reduce::Knot;
using animation::reduce::Spline;

namespace {

/// The scene's frames, and any more that the strips reach into, since their samples are about to go.
Result<FrameRange> framesOf(const Scene &scene, int character)
{
    const double fps = scene.timing().fps;
    double first = 0;
    double last = scene.timing().lastFrame();
    for (const Strip &strip : scene.node(character).strips) {
        if (const ClipPtr clip = scene.clip(strip.clip)) {
            first = std::min(first, std::floor((strip.start + sameTime) * fps));
            last = std::max(last, std::ceil((strip.endTime(*clip) - sameTime) * fps));
        }
    }
    if (last - first >= maxFrames)
        return Diagnostic{"its strips reach too far beyond the animation"};
    return FrameRange{static_cast<int>(first), static_cast<int>(last)};
}

Result<> requirePlugins(const Scene &scene, const eval::Context &context, int character)
{
    std::set<QString> types{Curve().type};
    for (int index = character; index < scene.subtreeEnd(character); ++index) {
        for (const auto &[channel, curve] : scene.node(index).curves) {
            if (!curve->muted)
                types.insert(curve->type);
        }
    }
    for (const QString &type : types) {
        if (!context.catalog().curveType(type))
            return Diagnostic{QString("the plugin for the curve type \"%1\" is missing").arg(type)};
    }
    return {};
}

/// IK and constraints go on acting on the result, so they must not be worked in as well.
Scene withoutIk(Scene scene, const eval::Context &context, int character)
{
    const Result<std::vector<eval::IkBinding>> bindings = eval::bindIkTargets(scene, context);
    for (std::size_t at = 0; bindings && at < bindings->size(); ++at) {
        const eval::IkBinding &binding = (*bindings)[at];
        if (binding.effector > character && binding.effector < scene.subtreeEnd(character)) {
            Node target = scene.node(binding.target);
            target.values.erase("effector");
            scene = scene.withNode(std::move(target));
        }
    }
    for (const eval::ConstraintBinding &binding : eval::bindConstraints(scene, context)) {
        if (binding.subject > character && binding.subject < scene.subtreeEnd(character))
            scene = setValue(scene, context, scene.node(binding.node).id, "target", QString());
    }
    return scene;
}

Scene withoutPlaying(const Scene &scene, const eval::Context &context, int character)
{
    const Scene keyed = *withBakedStrips(scene, context, character, {});
    Node node = keyed.node(character);
    if (eval::mayPerform(scene, character))
        node.values.erase("follow.path");
    node.values.erase("retarget.source");
    if (isWalker(node))
        node.values.erase("source");
    if (const std::vector<PlayedClip> played = clipsPlayedBy(scene, character); !played.empty())
        node.values["reduced"] = played.front().clip->name;
    return keyed.withNode(std::move(node));
}

Curve curveOf(const Spline &spline, const Timing &timing, int firstFrame)
{
    Curve curve;
    curve.keys.reserve(spline.size());
    for (const Knot &knot : spline) {
        const double slope = knot.slope * timing.fps;
        curve.keys.push_back({timing.timeOf(firstFrame + knot.frame), knot.value, Handles::Aligned, slope, slope});
    }
    return curve;
}

Scene withSplines(Scene scene, const eval::Context &context, const JointChannels &joints,
                  std::span<const Spline> splines, int firstFrame)
{
    const std::vector<JointChannels::Target> &targets = joints.targets();
    for (std::size_t at = 0; at < targets.size();) {
        const int index = targets[at].node;
        Node node = *scene.find(joints.scene().node(index).id);
        const NodeKind &kind = context.catalog().kindOf(node);
        for (; at < targets.size() && targets[at].node == index; ++at) {
            const ChannelSpec &channel = *targets[at].spec;
            const PropertySpec &spec = kind.propertyOf(channel);
            node.curves.erase(channel.name);
            // A model's rest pose is also that of its other clips.
            const bool keepsRest = node.origin && std::abs(splines[at][0].value - kind.stillValue(node, channel)) >
                                                      1e-5 * std::abs(splines[at][0].value) + 1e-9;
            if (splines[at].size() > 1 || keepsRest) {
                node.curves.emplace(channel.name, curveOf(splines[at], scene.timing(), firstFrame));
            } else if (const double value = splines[at][0].value;
                       !node.origin && value != kind.stillValue(node, channel)) {
                Value still = withComponent(node.value(spec), channel.component, value);
                node.values[spec.key] = std::move(still);
            }
        }
        scene = scene.withNode(std::move(node));
    }
    return scene;
}

/// The keys and the curves of the nodes below the character.
std::pair<qint64, int> countCurves(const Scene &scene, int character)
{
    std::pair<qint64, int> count;
    for (int index = character + 1; index < scene.subtreeEnd(character); ++index) {
        for (const auto &[channel, curve] : scene.node(index).curves) {
            count.first += std::ssize(curve->keys);
            ++count.second;
        }
    }
    return count;
}

qint64 countSamples(const Scene &scene, int character)
{
    qint64 count = 0;
    for (const ClipPtr &clip : scene.clips()) {
        if (std::ranges::count(scene.node(character).strips, clip->id, &Strip::clip) == 0)
            continue;
        count += clip->sampleCount();
    }
    return count;
}

Warnings remarksOn(const JointChannels &joints, int character, bool hasIk)
{
    const Scene &scene = joints.scene();
    Warnings remarks;
    if (hasIk) {
        remarks.push_back(
            {.cause = "its IK targets and constraints still act on the curves; the error is measured without them",
             .place = scene.node(character).name});
    }
    for (const auto &[node, spec] : joints.targets()) {
        if (const CurvePtr curve = scene.node(node).curve(spec->name); curve && curve->muted)
            remarks.push_back(
                {.cause = "its muted keys are dropped", .place = scene.node(node).name + '.' + spec->name});
    }
    return remarks;
}

} // namespace

Result<ReduceEdit> reduceMotion(const Scene &scene, const eval::Context &context, const NodeId &id, double tolerance,
                                Progress &progress)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    if (!validTolerance.contains(tolerance))
        return Diagnostic{"the tolerance must be from 0.01 mm to 1 m"};
    if (const Result<> present = requirePlugins(scene, context, *index); !present)
        return present.error();
    const Result<FrameRange> frames = framesOf(scene, *index);
    if (!frames)
        return frames.error();

    const Scene part = eval::isolated(scene, context, *index);
    const int own = part.indexOf(id);
    const Scene seen = withoutIk(part, context, own);
    const Scene bare = withoutPlaying(seen, context, own);
    JointChannels joints(seen, context, own, *frames);
    if (const Result<> sampled = joints.sample(bare, progress); !sampled)
        return sampled.error();
    const auto measure = [&](std::span<const Spline> splines, std::span<const int> changed, Drift &drift) {
        joints.measure(withSplines(bare, context, joints, splines, frames->first), changed, drift);
    };
    const std::optional<Fit> fit =
        animation::reduce::fit(joints.channels(), joints.drift(), tolerance, measure, progress);
    if (!fit)
        return cancelled();

    ReduceEdit made{
        .scene = withSplines(withoutPlaying(scene, context, *index), context, joints, fit->splines, frames->first),
        .error = fit->error,
        .joint = seen.node(joints.nodeOf(fit->point)).name,
        .frame = frames->first + fit->frame};
    if (!(made.error <= tolerance)) {
        return Diagnostic{
            .cause = QString("curves on the joints cannot follow it within the tolerance at frame %1").arg(made.frame),
            .place = made.joint};
    }
    const auto [ownKeys, ownCurves] = countCurves(scene, *index);
    made.keysBefore = ownKeys + countSamples(scene, *index);
    std::tie(made.keys, made.curves) = countCurves(made.scene, *index);
    if (scene.node(*index).strips.empty() && !eval::mayPerform(scene, *index) && made.keys >= ownKeys)
        return ReduceEdit{scene, ownKeys, ownKeys, ownCurves};
    return {std::move(made), remarksOn(joints, own, !seen.nodesChangedFrom(part).empty())};
}

} // namespace marey::edit
