#include "model/edit/clips/KeysToClip.h"

#include "model/edit/clips/Bake.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/poses/Posed.h"
#include "model/eval/Frame.h"
#include "model/scene/Body.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// A model's joint as it was saved; any other as it is.
Node asSaved(Node joint, const eval::CompiledNode &compiled)
{
    if (const assets::Model::Node *origin = isJoint(joint) ? joint.origin.node() : nullptr) {
        const auto &[translation, rotation] = origin->savedPose;
        for (const auto &[key, numbers] :
             {std::pair("translation", translation), {"rotation", toAngles(rotation, compiled.joint.order)}}) {
            if (numbers.isZero(0))
                joint.values.erase(key);
            else
                joint.values[key] = toValue(numbers);
        }
    }
    return joint;
}

/// By node: the slots of the character's that solvers move.
std::map<int, std::set<int>> solvedSlots(const eval::CompiledScene &compiled, int character)
{
    std::map<int, std::set<int>> found;
    const auto add = [&](int node, const std::vector<int> &moved) {
        if (isDrivable(compiled.scene().node(node)) && characterOf(compiled.scene(), node) == character)
            found[node].insert(moved.begin(), moved.end());
    };
    for (const eval::IkBinding &binding : compiled.ikBindings()) {
        for (const int joint : binding.joints)
            add(joint, compiled.node(joint).freeSlots());
        if (binding.endRotation)
            add(binding.effector, compiled.node(binding.effector).freeSlots());
    }
    for (const eval::ConstraintBinding &binding : compiled.constraints()) {
        add(binding.subject, compiled.node(binding.subject).freeSlots());
        if (!binding.aimAxis)
            add(binding.subject, {translationSlot, translationSlot + 1, translationSlot + 2});
    }
    return found;
}

/// Gives the clip the samples of these slots as frames have them, each angle running on from the frame before.
void sampleSlots(Scene &scene, Clip &clip, const eval::CompiledScene &compiled,
                 const std::map<int, std::set<int>> &wanted)
{
    const Timing &timing = scene.timing();
    std::map<std::pair<int, int>, std::vector<double>> samples;
    std::map<int, Vector3> angles;
    eval::Frame frame;
    for (int at = 0; !wanted.empty() && at < clip.frameCount; ++at) {
        frame.evaluate(compiled, timing.timeOf(timing.markedFrames().first + at));
        for (const auto &[node, own] : wanted) {
            const bool runsOn = at > 0 && compiled.node(node).freeSlots().size() == 3;
            angles[node] = runsOn
                               ? toAngles(frame.stateOf(node).rotation, compiled.node(node).joint.order, angles[node])
                               : frame.vector(node, rotationSlot);
            for (const int slot : own)
                samples[{node, slot}].push_back(eval::isRotationSlot(slot) ? angles[node][slot - rotationSlot]
                                                                           : frame.value(node, slot));
        }
    }
    for (auto &[place, values] : samples) {
        Node joint = scene.node(place.first);
        const QString key = keyFor(joint, clip);
        clip.tracks[key][compiled.node(place.first).kind->channels()[place.second].name] = std::move(values);
        scene = scene.withNode(std::move(joint));
    }
}

bool hasKeysOutsideMarks(const Scene &scene, int character)
{
    const Timing &timing = scene.timing();
    const Interval marked{timing.in.value_or(Interval().min) - sameTime,
                          timing.out.value_or(Interval().max) + sameTime};
    std::vector<int> nodes = jointsOf(scene, character);
    std::ranges::copy(targetsFor(scene, character), std::back_inserter(nodes));
    for (const int node : nodes) {
        for (const auto &[channel, curve] : scene.node(node).curves) {
            if (curve->keys.size() > 1 &&
                !(marked.contains(curve->keys.front().time) && marked.contains(curve->keys.back().time)))
                return true;
        }
    }
    return false;
}

/// The scene with the new clip as the last of the character's library.
Result<Scene> withMarkedClip(const eval::CompiledScene &compiled, int character, const QString &name)
{
    const Scene &scene = compiled.scene();
    std::map<int, std::set<int>> sampled = solvedSlots(compiled, character);
    if (scene.node(character).strips.empty() && !hasKeyedJoints(scene, character) && sampled.empty())
        return Diagnostic{QString("the joints of \"%1\" have no motion").arg(scene.node(character).name)};
    // A model's joint that was posed and never keyed has that pose only in this clip.
    for (const int joint : jointsOf(scene, character)) {
        const eval::CompiledNode &own = compiled.node(joint);
        const Node saved = asSaved(scene.node(joint), own);
        for (int slot = 0; slot < scaleSlot; ++slot) {
            if (own.stillValues[slot] != own.kind->stillValue(saved, own.kind->channels()[slot]))
                sampled[joint].insert({slot / 3 * 3, slot / 3 * 3 + 1, slot / 3 * 3 + 2});
        }
    }

    Scene result = scene;
    const ClipId id =
        bakeClip(result, compiled.context(), character, name, {scene.timing().markedFrames(), scene.timing().fps});
    Clip clip = *result.clip(id);
    clip.name = unusedClipName(scene, character, name);
    sampleSlots(result, clip, compiled, sampled);
    Node keeper = result.node(character);
    keeper.unplayed.push_back(id);
    return result.withClip(std::move(clip)).withNode(std::move(keeper));
}

} // namespace

Result<Scene> clipFromMarks(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Result<int> character = findClipTaker(scene, id);
    if (!character)
        return character.error();
    Result<Scene> result = withMarkedClip(eval::CompiledScene(scene, context), *character, "clip");
    if (hasKeyedJoints(scene, *character))
        result.warn(
            Diagnostic{"the joints' keys are worked into it; delete them before you play it, or they add again"});
    return result;
}

Result<Scene> bakeToClip(const Scene &scene, const eval::Context &context, const NodeId &id, const QString &name)
{
    const Result<int> character = findClipTaker(scene, id);
    if (!character)
        return character.error();
    if (name.trimmed().isEmpty())
        return Diagnostic{"a clip needs a name"};
    if (movesWithoutStrips(scene.node(*character)) || followedPath(scene, *character) != Scene::noNode)
        return Diagnostic{"it is retargeted or on a path; use Keep as Clip, or export it"};
    if (hasKeysOutsideMarks(scene, *character))
        return Diagnostic{"there are keys outside the marks, which would be lost; clear the marks, or use From Marks "
                          "in the Clips panel"};
    const eval::CompiledScene compiled(scene, context);
    Result<Scene> result = withMarkedClip(compiled, *character, name.trimmed());
    if (!result)
        return result;

    NodeIds solvers;
    for (const eval::IkBinding &binding : compiled.ikBindings()) {
        if (characterOf(scene, binding.effector) == *character && scene.childrenOf(binding.target).empty())
            solvers.push_back(scene.node(binding.target).id);
        else if (characterOf(scene, binding.effector) == *character)
            *result = setValue(*result, context, scene.node(binding.target).id, "effector", QString());
    }
    for (const int joint : jointsOf(scene, *character)) {
        Node node = asSaved(result->node(joint), compiled.node(joint));
        for (const ChannelRef &channel : animatedChannels(scene, context, joint))
            node.curves.erase(channel.channel);
        *result = result->withNode(std::move(node));
        for (const int child : scene.childrenOf(joint)) {
            if (isConstraint(scene.node(child)))
                solvers.push_back(scene.node(child).id);
        }
    }
    const Strip strip{.clip = result->node(*character).unplayed.back(),
                      .start = scene.timing().timeOf(scene.timing().markedFrames().first)};
    result = withStrips(*result, *character, {strip});
    if (result)
        *result = deleteNodes(*result, context, solvers);
    if (!scene.node(*character).curves.empty())
        result.warn(Diagnostic{"the keys on the character itself stay there, and are not in the clip"});
    return result;
}

Result<Scene> startFromPose(const Scene &scene, const eval::Context &context, const NodeId &id, double time,
                            KeyStyle style)
{
    const Result<int> character = findCharacter(scene, id);
    if (!character)
        return character.error();
    if (followedPath(scene, *character) != Scene::noNode)
        return Diagnostic{"it walks a path; stop following that first"};
    if (!motionSourceOf(scene.node(*character)).isEmpty())
        return Diagnostic{"it is retargeted; keep the motion as a clip first"};
    const Posed posed(scene, context, time);
    // The animation was only as long as a clip, which may be a few frames.
    Timing timing = scene.timing();
    timing.length = std::max(timing.length, Timing().length);
    Result<Scene> result = withStrips(scene.withTiming(timing), *character, {});
    ChannelValues pose;
    for (const int joint : result ? jointsOf(scene, *character) : std::vector<int>()) {
        const eval::CompiledNode &own = posed.frame().compiled().node(joint);
        for (const ChannelSpec &spec : own.kind->channels()) {
            const ChannelRef channel = channelAt(posed.frame(), joint, spec.slot);
            const double value = posed.frame().value(joint, spec.slot);
            const bool isCaptured = scene::isCaptured(scene, channel);
            if (isCaptured)
                *result = setCurve(*result, channel, {});
            // A clip may state every joint's translation and scale, which are no part of a pose while they are at rest.
            const bool differs = std::abs(value - own.stillValues[spec.slot]) > 1e-4 * std::max(1.0, std::abs(value));
            if ((isCaptured && differs) || (isJoint(*own.source) && own.kind->isFree(*own.source, spec) &&
                                            !result->node(joint).curves.contains(spec.name)))
                pose[channel] = value;
        }
    }
    for (const int target : targetsFor(scene, *character)) {
        if (scene.node(target).curves.empty())
            pose.merge(placeOf(posed.frame(), target));
    }
    return result ? setKeys(*result, context, pose, 0, style) : result;
}

} // namespace marey::edit
