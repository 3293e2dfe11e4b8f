#include "model/edit/clips/Retarget.h"

#include "model/animation/SampleMotion.h"
#include "model/animation/WriteMotion.h"
#include "model/base/WorkerPool.h"
#include "model/edit/clips/Bake.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Nodes.h"
#include "model/eval/characters/Isolate.h"

namespace marey::edit {

using namespace scene;
namespace retarget = animation::retarget;

namespace {

/// Deletes a source that was only there to be followed, and no longer is.
Scene withoutIdleSource(const Scene &scene, const eval::Context &context, const NodeId &source)
{
    const Node *node = scene.find(source);
    const auto follows = [&](int character) { return motionSourceOf(scene.node(character)) == source; };
    if (!node || context.catalog().kindOf(*node).get<bool>(*node, "visible") ||
        std::ranges::any_of(charactersOf(scene), follows) || hasKeyedJoints(scene, scene.indexOf(source)) ||
        node->strips.empty() || followedPath(scene, scene.indexOf(source)) != Scene::noNode)
        return scene;
    return deleteNodes(scene, context, {source});
}

/// The take's first character, hidden and ready to be followed by one that is placed as `beside` is.
Result<Scene> readyToFollow(const Scene &take, const eval::Context &context, const Node &beside)
{
    const std::vector<int> characters = charactersOf(take);
    const auto moves = [&](int index) {
        return !take.node(index).strips.empty() || movesWithoutStrips(take.node(index)) || hasKeyedJoints(take, index);
    };
    const auto found = std::ranges::find_if(characters, moves);
    if (found == characters.end())
        return Diagnostic{"the file has no motion"};
    const Actor actor(take, context, *found);
    Node node = actor.node();
    node.strips = actor.strips();
    Timing timing{take.timing().fps, take.timing().length};
    if (node.strips != actor.node().strips && node.strips.size() == 1)
        timing.length = node.strips.front().endTime(*take.clip(node.strips.front().clip));
    node.values["visible"] = false;
    if (followedPath(take, *found) == Scene::noNode && !node.values.contains("translation") && node.curves.empty()) {
        Vec3 place = context.catalog().kindOf(beside).get<Vec3>(beside, "translation");
        place[0] -= 1.2;
        node.values["translation"] = place;
    }
    node.unplayed.clear();
    const Scene alone = eval::isolated(take.withNode(node), context, *found).withTiming(timing);
    std::vector<ClipPtr> clips = alone.clips();
    std::erase_if(clips, [&](const ClipPtr &clip) {
        return !node.keeps(clip->id) && !othersKeep(alone, alone.indexOf(node.id), clip->id);
    });
    return alone.withClips(std::move(clips));
}

QString partOf(const Node &joint)
{
    return joint.values.contains("part") ? std::get<QString>(joint.values.at("part")) : QString();
}

/// The parts of a leg, and of an arm, from the body outwards.
const std::array<QStringList, 2> limbParts{{{"thigh", "knee", "ankle"}, {"upper arm", "forearm", "hand"}}};

bool isOfLimb(const QString &part)
{
    return std::ranges::any_of(limbParts, [&](const QStringList &limb) { return limb.contains(part.section(' ', 1)); });
}

/// Fails if one of these joints hangs from a part that lies further out on its limb.
Result<> requireOrder(const Scene &scene, const std::map<int, QString> &parts)
{
    for (const auto &[joint, part] : parts) {
        for (int above = scene.parentOf(joint); above != Scene::noNode; above = scene.parentOf(above)) {
            const QString outer = partOf(scene.node(above));
            const auto isFurtherOut = [&, own = part.section(' ', 1)](const QStringList &limb) {
                return limb.contains(own) && limb.indexOf(outer.section(' ', 1)) > limb.indexOf(own);
            };
            if (std::ranges::any_of(limbParts, isFurtherOut))
                return Diagnostic{.cause = QString("\"%1\" hangs from the %2").arg(scene.node(joint).name, outer),
                                  .place = part};
        }
    }
    return {};
}

} // namespace

Result<Scene> setMotionSource(const Scene &scene, const eval::Context &context, const NodeId &id, const NodeId &source)
{
    const Result<int> index = findCharacter(scene, id);
    Result<Scene> result =
        index ? source.isEmpty() ? scene : withStrips(withJointKeys(scene, *index), *index, {}) : index.error();
    if (!result)
        return result;
    Node node = result->node(*index);
    node.values.erase("retarget.source");
    if (source.isEmpty())
        return result->withNode(std::move(node));
    node.values["retarget.source"] = source.text();
    node.values.erase("follow.path");
    node.contacts = {};
    if (isWalker(node))
        node.values.erase("source");
    const Scene following = result->withNode(std::move(node));
    const Result<eval::Role> role = eval::roleOf(following, context, *index, eval::Binding(following, context, *index));
    return role ? Result<Scene>(following, role.warnings()) : role.error();
}

Result<Scene> retargetMotion(const Scene &scene, const eval::Context &context, const NodeId &id, const Scene &take)
{
    const Result<int> index = findCharacter(scene, id);
    const Result<Scene> stopped = index ? setMotionSource(scene, context, id, {}) : index.error();
    const Result<Scene> added = stopped ? readyToFollow(take, context, scene.node(*index)) : stopped;
    if (!added)
        return added.error();
    Scene room = withoutIdleSource(*stopped, context, motionSourceOf(scene.node(*index)));
    const auto isMoving = [&](const NodePtr &node) {
        return !node->curves.empty() || (node->id != id && (!node->strips.empty() || movesWithoutStrips(*node)));
    };
    if (std::ranges::none_of(room.nodes(), isMoving))
        room = room.withTiming(added->timing());
    const Result<MergeEdit> merged = merge(room, context, *added);
    if (!merged)
        return merged.error();
    // Merging keeps the order of the nodes, and puts them last.
    const auto isHidden = [&](int character) {
        return !context.catalog().kind("character").get<bool>(added->node(character), "visible");
    };
    const std::vector<int> characters = charactersOf(*added);
    return setMotionSource(merged->scene, context, id,
                           merged->scene.node(room.nodeCount() + *std::ranges::find_if(characters, isHidden)).id);
}

Result<Scene> keepRetargeted(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    const Node *source = scene.find(motionSourceOf(scene.node(*index)));
    if (!source)
        return Diagnostic{QString("\"%1\" is not retargeted").arg(scene.node(*index).name)};
    Scene result = withJointKeys(scene, *index);
    const eval::Binding binding(result, context, *index);
    const Result<eval::Role> role = eval::roleOf(result, context, *index, binding);
    Progress unwatched;
    const Result<animation::Motion> motion =
        role ? sampleMotion(*role->source, {scene.timing().allFrames(), scene.timing().fps}, unwatched) : role.error();
    if (!motion)
        return motion.error();
    const std::vector<PlayedClip> played = clipsPlayedBy(scene, scene.indexOf(source->id));
    const ClipId clip = addToLibrary(
        result, *index, clipOf(binding.skeleton(), *motion, played.size() == 1 ? played[0].clip->name : source->name));
    const Result<Scene> playing = withStrips(result, *index, {{.clip = clip}});
    return playing ? withoutIdleSource(playing->withTiming(scene.timing()), context, source->id) : playing;
}

Scene withoutHiddenSources(const Scene &scene, const eval::Context &context)
{
    std::map<NodeId, NodeIds> followers;
    for (const int index : charactersOf(scene)) {
        const Node *source = scene.find(motionSourceOf(scene.node(index)));
        if (source && !context.catalog().kindOf(*source).get<bool>(*source, "visible"))
            followers[source->id].push_back(scene.node(index).id);
    }
    Scene result = scene;
    for (const auto &[source, ids] : followers) {
        Result<Scene> kept = result;
        for (auto id = ids.begin(); kept && id != ids.end(); ++id)
            kept = keepRetargeted(*kept, context, *id);
        if (kept && !kept->find(source))
            result = *kept;
    }
    return result;
}

Scene assignPart(const Scene &scene, const NodeId &joint, const QString &part)
{
    const int character = characterOf(scene, scene.indexOf(joint));
    Scene result = scene;
    for (const int index : character == Scene::noNode ? std::vector<int>() : jointsOf(scene, character)) {
        Node node = scene.node(index);
        if (node.id == joint || (node.values.contains("part") && node.values["part"] == Value(part)))
            node.values.erase("part");
        if (node.id == joint && part != u"none" && isJoint(node))
            node.values["part"] = part;
        result = result.withNode(std::move(node));
    }
    return result;
}

Result<Scene> assignParts(const Scene &scene, const NodeId &id, const std::map<QString, QString> &jointsByPart)
{
    const Result<int> character = findCharacter(scene, id);
    if (!character)
        return character.error();
    std::vector<int> joints = jointsOf(scene, *character);
    std::erase_if(joints, [&](int index) { return !isJoint(scene.node(index)); });
    Scene result = scene;
    std::map<int, QString> given;
    for (const auto &[part, name] : jointsByPart) {
        const auto first = [&](const auto &holds) {
            return std::ranges::find_if(joints, holds, [&](int index) -> const Node & { return result.node(index); });
        };
        auto found = first([&](const Node &node) {
            return name.isEmpty() ? node.values.contains("part") && node.values.at("part") == Value(part)
                                  : node.name == name;
        });
        if (found == joints.end() && name.isEmpty())
            continue;
        if (found == joints.end())
            found = first([&](const Node &node) {
                return node.name.section(':', -1).compare(name.section(':', -1), Qt::CaseInsensitive) == 0 ||
                       jointKey(node) == name;
            });
        if (found == joints.end())
            return Diagnostic{.cause =
                                  QString("\"%1\" has no joint called \"%2\"").arg(scene.node(*character).name, name),
                              .place = part};
        if (!name.isEmpty() && !given.emplace(*found, part).second)
            return Diagnostic{.cause = QString("\"%1\" is also given as the %2").arg(name, given[*found]),
                              .place = part};
        if (const QString was = partOf(scene.node(*found));
            !name.isEmpty() && isOfLimb(was) && !jointsByPart.contains(was))
            return Diagnostic{.cause =
                                  QString("\"%1\" is the %2; give that part another joint too, or null").arg(name, was),
                              .place = part};
        result = assignPart(result, result.node(*found).id, name.isEmpty() ? "none" : part);
    }
    const Result<> ordered = requireOrder(result, given);
    return ordered ? Result<Scene>(result) : ordered.error();
}

Scene withJointKeys(Scene scene, int character)
{
    Clip taken;
    const std::vector<int> joints = jointsOf(scene, character);
    for (const int index : joints)
        taken.tracks.try_emplace(jointKey(scene.node(index)));
    for (const int index : joints) {
        Node joint = scene.node(index);
        keyFor(joint, taken);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

Clip clipOf(const animation::Skeleton &rig, const animation::Motion &motion, const QString &name)
{
    return writeMotion(rig, motion, {.id = ClipId(name), .name = name});
}

Result<Clip> retargetedClip(const Actor &from, const Clip &clip, const Actor &to)
{
    Result<eval::BodyPtr> body = Diagnostic();
    Result<retarget::Performance> performance = Diagnostic();
    WorkerPool(2).runBoth([&] { performance = eval::performanceOf(from.node(), from.binding, clip); },
                          [&] { body = eval::bodyOf(to.scene, to.context, to.index, to.binding); });
    if (!body || !performance)
        return body ? performance.error() : body.error();
    Progress unwatched;
    const Result<retarget::Retargeted> made = retarget::retarget(*performance, **body, {}, unwatched);
    if (!made)
        return made.error();
    Clip own = clipOf(to.skeleton(), made->motion, clip.name);
    own.fpsAssumed = clip.fpsAssumed;
    own.contacts = clip.contacts;
    own.cycle = clip.cycle;
    return {std::move(own), made.warnings()};
}

} // namespace marey::edit
