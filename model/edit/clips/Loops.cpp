#include "model/edit/clips/Loops.h"

#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/nodes/Ids.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/characters/Walks.h"
#include "model/sources/walk/GameCycle.h"

namespace marey::edit {

using namespace scene;

namespace {

Result<Scene> withOwnMotion(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Node *node = scene.find(id);
    return node && !motionSourceOf(*node).isEmpty() ? keepRetargeted(scene, context, id) : scene;
}

/// Degrees, the short way, from the body's first heading to its last.
double turnOf(const animation::Skeleton &skeleton, const animation::Motion &motion)
{
    const auto headingAt = [&](int frame) {
        return animation::headingOf(
            forwardOf(skeleton.humanoid, animation::ModelPose(skeleton, motion.pose(frame)).positions));
    };
    return std::remainder(kinematics::toDegrees(headingAt(motion.frameCount - 1) - headingAt(0)), 360);
}

/// At another rate, a cycle is stretched to a whole number of frames, so that it still closes.
Result<MadeLoop> atRate(const MadeLoop &loop, const eval::Context &context, const NodeId &character, double fps)
{
    const double duration = std::max(2.0, std::round(loop.duration * fps)) / fps;
    Node node = *loop.scene.find(character);
    Clip clip = *loop.scene.clip(node.strips.front().clip);
    clip = clip.atRate((clip.frameCount - 1) / duration);
    node.strips.front().speed = 1;
    const Result<Scene> resampled = resample(
        loop.scene.withClip(std::move(clip)).withNode(std::move(node)).withTiming({.fps = fps, .length = duration}),
        context, fps);
    if (!resampled)
        return resampled.error();
    return MadeLoop{*resampled, loop.speed * loop.duration / duration, duration};
}

/// It goes as low in the tree as the floor's origin reaches, and changes no other node's place.
Result<Scene> withGroundJoint(const Scene &scene, int character, const eval::Binding &binding)
{
    const animation::Skeleton &skeleton = binding.skeleton();
    const animation::ModelPose rest(skeleton, skeleton.rest);
    int top = skeleton.humanoid.hips;
    const auto isHeld = [&](int bone) {
        return skeleton.jointAbove(bone) != animation::noBone || !rest.positions[skeleton[bone].parent].isZero(1e-6);
    };
    while (skeleton[top].parent != animation::noBone && isHeld(top))
        top = skeleton[top].parent;
    const int parent = scene.parentOf(binding.nodeOf(top));
    const std::vector<int> joints = jointsOf(scene, character);
    const QString name = unusedText("root", [&](const QString &text) {
        return std::ranges::any_of(
            joints, [&](int joint) { return scene.node(joint).name == text || jointKey(scene.node(joint)) == text; });
    });
    const Node root{
        .id = NodeId(unusedText(name, [&](const QString &text) { return scene.find(NodeId(text)) != nullptr; })),
        .name = name,
        .type = "joint",
        .parent = scene.node(parent).id,
        .values = {{"bind", name}, {"radius", 0.0}}};
    std::vector<NodePtr> nodes = scene.nodes();
    const auto leadsToJoints = [&](int child) {
        return std::ranges::any_of(joints, [&](int joint) {
            return joint >= child && joint < scene.subtreeEnd(child) && isJoint(scene.node(joint));
        });
    };
    for (const int child : scene.childrenOf(parent)) {
        Node moved = scene.node(child);
        moved.parent = root.id;
        if (leadsToJoints(child))
            nodes[child] = std::move(moved);
    }
    nodes.insert(nodes.begin() + binding.nodeOf(top), root);
    return scene.withNodes(nodes);
}

} // namespace

Result<MadeLoop> makeLoop(const Scene &scene, const eval::Context &context, const NodeId &id, bool inPlace,
                          std::optional<double> fps)
{
    const Result<Scene> own = withOwnMotion(scene, context, id);
    const Result<int> index = own ? findPlayer(*own, id) : own.error();
    if (!index)
        return index.error();
    Scene result = *own;
    unshareClips(result, *index);
    const eval::Binding binding(result, context, *index);
    const Result<eval::CapturedLoop> found = eval::loopOf(result, *index, binding, animation::findRepeat);
    if (!found)
        return found.error();

    const Strip played = result.node(*index).strips.front();
    const ClipPtr source = result.clip(played.clip);
    const int first = static_cast<int>(std::lround(found->cycle.min * source->fps));
    const animation::Motion whole = *binding.motionOf({played, source});
    std::vector<animation::Stance> stances = detectStances(animation::BodyTracks(binding.skeleton(), whole));
    for (auto &[side, frames] : stances)
        frames = {frames.first + played.firstFrame - first, frames.last + played.firstFrame - first};
    const animation::GameCycle cycle(binding.skeleton(), found->loop, binding.facing(), stances);
    Clip clip = writeMotion(binding.skeleton(), inPlace ? cycle.inPlace() : cycle.travelling(), *source, first);
    clip.contacts = cycle.contacts();
    clip.cycle = {0, clip.length()};
    if (!clip.name.endsWith(loopSuffix)) {
        const std::vector<ClipPtr> library = libraryOf(result, *index);
        clip.name = unusedText(clip.name,
                               [&](const QString &name) {
                                   return std::ranges::any_of(
                                       library, [&](const ClipPtr &other) { return other->name == name + loopSuffix; });
                               }) +
                    loopSuffix;
    }
    const Result<Scene> looped = withStrips(result.withClip(clip), *index, {{.clip = clip.id, .speed = played.speed}});
    if (!looped)
        return looped.error();

    result = *looped;
    Node node = result.node(*index);
    putAtOrigin(node);
    node.contacts = {};
    const double duration = found->loop.duration() / played.speed;
    if (!othersPlay(result, *index) && followedPath(result, *index) == Scene::noNode)
        result = result.withTiming({.fps = result.timing().fps, .length = duration});
    const MadeLoop made{result.withNode(std::move(node)), found->loop.stride / duration, duration};
    const bool fits = !fps || (*fps == scene.timing().fps && std::abs(std::remainder(duration * *fps, 1)) < 1e-6);
    Result<MadeLoop> loop = fits ? made : atRate(made, context, id, *fps);
    if (const double turn = std::abs(turnOf(binding.skeleton(), whole)); turn > 45 && !cycle.turns())
        loop.warn(
            {.cause =
                 QString("the take's turn of %1 degrees does not repeat, so the loop goes straight").arg(qRound(turn)),
             .isNote = true});
    return loop;
}

Result<Scene> moveRoot(const Scene &scene, const eval::Context &context, const NodeId &id, animation::Root root,
                       std::vector<ClipId> clips)
{
    if (root == animation::Root::Hips)
        return scene;
    Result<Scene> result = clips.empty() ? withOwnMotion(scene, context, id) : scene;
    if (result && clips.empty())
        result = mergeStrips(*result, context, id);
    const Result<int> index = result ? findCharacter(*result, id) : result.error();
    if (!index)
        return index.error();
    if (clips.empty()) {
        unshareClips(*result, *index);
        for (const Strip &strip : result->node(*index).strips)
            clips.push_back(strip.clip);
    }
    const eval::Binding own(*result, context, *index);
    if (own.humanoid().hips == animation::noBone)
        return Diagnostic{"no joint is known to be the hips"};
    if (root == animation::Root::Ground && groundJointOf(own.skeleton()) == animation::noBone)
        result = withGroundJoint(Scene(*result), *index, own);
    if (!result)
        return result;

    const Scene before = *result;
    const eval::Binding binding(before, context, *index);
    for (const ClipId &one : clips) {
        const ClipPtr clip = before.clip(one);
        Result<animation::Motion> motion = binding.motionOf({{}, clip});
        if (!motion)
            return motion.error();
        *result = result->withClip(writeMotion(
            binding.skeleton(), withRoot(binding.skeleton(), *std::move(motion), root, binding.facing()), *clip));
    }
    return result;
}

} // namespace marey::edit
