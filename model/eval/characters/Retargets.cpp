#include "model/eval/characters/Retargets.h"

#include "model/animation/SampleMotion.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/eval/characters/Isolate.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/looks/BoundMesh.h"
#include "model/scene/Contacts.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using animation::noBone;
namespace retarget = animation::retarget;

namespace {

/// Each is planned within the planning of the next.
constexpr int mostInARow = 8;

struct BodySource {
    Scene built;
    Shared<animation::Skeleton> skeleton;

    bool operator==(const BodySource &) const = default;
};

struct RetargetSource {
    BodyPtr body;
    Scene performer;
    NodeId id;
    bool keepsContacts = true;
    std::array<std::pair<double, CurvePtr>, 2> spacing;

    bool operator==(const RetargetSource &) const = default;
};

/// The character alone and at rest, with only what shapes its body.
Scene builtAlone(const Scene &scene, int character)
{
    const Node &whole = scene.node(character);
    std::vector<bool> isKept(scene.subtreeEnd(character) - character);
    for (const int joint : jointsOf(scene, character))
        isKept[joint - character] = true;
    std::vector<NodePtr> nodes;
    for (int index = scene.subtreeEnd(character) - 1; index > character; --index) {
        const Node &node = scene.node(index);
        const bool isOwnMesh =
            node.origin.mesh() && node.origin.model == whole.origin.model && characterOf(scene, index) == character;
        if (!isKept[index - character] && !isOwnMesh)
            continue;
        isKept[scene.parentOf(index) - character] = true;
        Node still = node;
        still.curves.clear();
        nodes.push_back(node.curves.empty() ? scene.nodePtr(index) : NodePtr(still));
    }
    Node holder{.id = whole.id, .type = whole.type, .origin = whole.origin};
    for (const char *key : {"up", "show.mannequin", "mannequin.girth", "mannequin.head"}) {
        if (whole.values.contains(key))
            holder.values[key] = whole.values.at(key);
    }
    // A capture's motion shows how its skeleton stands.
    std::vector<ClipPtr> clips;
    if (!whole.origin && (!whole.strips.empty() || !whole.unplayed.empty())) {
        holder.unplayed = {whole.strips.empty() ? whole.unplayed.front() : whole.strips.front().clip};
        if (const ClipPtr clip = scene.clip(holder.unplayed.front()))
            clips.push_back(clip);
    }
    nodes.emplace_back(std::move(holder));
    std::ranges::reverse(nodes);
    return *Scene().withClips(std::move(clips)).withNodes(nodes);
}

BodyPtr bodyFrom(const BodySource &source, const Context &context)
{
    const CompiledScene compiled(source.built, context);
    const Binding binding(source.built, context, 0);
    Frame frame;
    frame.evaluate(compiled, 0);
    std::vector<int> bones(source.built.nodeCount(), noBone);
    for (int bone = static_cast<int>(binding.skeleton().size()) - 1; bone >= 0; --bone)
        bones[binding.nodeOf(bone)] = bone;
    std::vector<retarget::Skin> skins;
    for (const BoundMesh &bound : bindMeshes(compiled)) {
        int carrier = bound.node;
        while (carrier > 0 && !isJoint(source.built.node(carrier)))
            carrier = source.built.parentOf(carrier);
        retarget::Skin skin{bound.mesh, {bones[carrier]}, {frame.world(carrier).inverse() * frame.world(bound.node)}};
        for (const int joint : bound.joints)
            skin.bones.push_back(bones[joint]);
        std::ranges::copy(bound.inverseBinds, std::back_inserter(skin.toBones));
        if (compiled.entries()[bound.node].visible)
            skins.push_back(std::move(skin));
    }
    // A skin lies flat on the floor as it was bound, and a mannequin is bound by the few poses.
    std::vector<animation::Pose> played = skins.empty() ? binding.playedPoses(100) : binding.playedPoses();
    for (animation::Pose &pose : played)
        pose.extras = source.skeleton->rest.extras;
    return std::make_shared<const retarget::Body>(*source.skeleton, played, skins);
}

Result<> requireHumanoid(const Node &character, const Binding &binding)
{
    const Result<> whole = retarget::requireHumanoid(binding.skeleton());
    return whole ? whole : Diagnostic{.cause = whole.error().cause, .place = character.name};
}

bool wasAnimatedOnTheFloor(const Node &character)
{
    const auto source = character.values.find("source");
    return source == character.values.end() ||
           !QStringList{"asf", "bvh", "npz"}.contains(std::get<QString>(source->second));
}

bool hasMesh(const Node &character)
{
    return character.origin && std::ranges::any_of(character.origin.model->nodes, [](const assets::Model::Node &node) {
               return node.mesh != nullptr;
           });
}

std::optional<std::vector<animation::Stance>> stancesAmong(const Contacts &contacts, double fps, FrameRange frames)
{
    if (!contacts)
        return std::nullopt;
    std::vector<animation::Stance> stances;
    std::array<double, 2> free{};
    for (const auto &[side, from, to] : *contacts) {
        const double first = std::max(std::round(from * fps) - frames.first, free[side]);
        const double last = std::min<double>(std::round(to * fps), frames.last) - frames.first;
        if (first > last)
            continue;
        stances.push_back({side, {static_cast<int>(first), static_cast<int>(last)}});
        free[side] = last + 1;
    }
    return stances;
}

/// The index of the character's source, unless that is none, or leads round in a circle or on for too long.
Result<int> sourceOf(const Scene &scene, int character)
{
    const int source = scene.indexOf(motionSourceOf(scene.node(character)));
    if (source == Scene::noNode || !isCharacter(scene.node(source)))
        return Diagnostic{"the source of its motion is no character"};
    int steps = 0;
    for (int next = source; next != Scene::noNode; next = scene.indexOf(motionSourceOf(scene.node(next)))) {
        if (next == character || ++steps > mostInARow)
            return Diagnostic{
                QString("its motion comes from itself, or through more than %1 other characters").arg(mostInARow)};
    }
    return source;
}

} // namespace

Result<BodyPtr> bodyOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    if (const Result<> whole = requireHumanoid(scene.node(character), binding); !whole)
        return whole.error();
    const BodySource source{builtAlone(scene, character), binding.sharedSkeleton()};
    return context.remembered<retarget::Body>(source, [&] { return bodyFrom(source, context); });
}

Result<retarget::Performance> performanceOf(const Scene &scene, const Context &context, int character,
                                            FrameRange frames, Progress &progress)
{
    const Node &node = scene.node(character);
    const Binding binding(scene, context, character);
    if (const Result<> whole = requireHumanoid(node, binding); !whole)
        return whole.error();
    const CompiledScene compiled(scene, context);
    Frame first;
    first.evaluate(compiled, 0);
    const Link own = first.link(character);
    const Transform stage = first.parentWorld(character) * localTransform(own.joint, own.state);
    const Matrix3 back = std::copysign(1.0, stage.linear().determinant()) * rigidAxes(stage.linear()).transpose();
    EvaluatedPose source(compiled, binding, EvaluatedPose::Form::Rigid, back);
    source.onPose = [&](const Frame &, animation::Pose &pose) {
        pose.angles.clear();
        for (int bone = 0; bone < std::ssize(binding.skeleton()); ++bone) {
            if (binding.skeleton()[bone].parent == noBone)
                pose.translations[bone] -= back * stage.translation();
        }
    };
    Result<animation::Motion> motion = sampleMotion(source, {frames, scene.timing().fps}, progress, 0.3);
    if (!motion)
        return motion.error();

    // The poses are rigid, and as large as the character shows.
    retarget::Performance made{animation::Rehung(binding.skeleton()).skeleton, *std::move(motion),
                               wasAnimatedOnTheFloor(node)};
    made.isKeyed = hasMesh(node);
    const double size = std::cbrt(std::abs(first.world(character).linear().determinant()));
    for (Vector3 &translation : made.skeleton.rest.translations)
        translation *= size;
    if (made.skeleton.bindPose)
        made.skeleton.bindPose = made.skeleton.rest;
    if (const Result<> whole = retarget::requireHumanoid(made.skeleton); !whole)
        return Diagnostic{.cause = "it has no size", .place = node.name};
    if (node.strips.size() <= 1)
        made.stances = stancesAmong(contactsOf(scene, character), scene.timing().fps, frames);
    return made;
}

Result<retarget::Performance> performanceOf(const Node &character, const Binding &binding, const Clip &clip)
{
    if (const Result<> whole = requireHumanoid(character, binding); !whole)
        return whole.error();
    Result<animation::Motion> motion = binding.motionOf({{}, clip});
    if (!motion)
        return motion.error();
    return retarget::Performance{binding.skeleton(), *std::move(motion), wasAnimatedOnTheFloor(character),
                                 stancesAmong(clip.contacts, clip.fps, {0, clip.frameCount - 1}), hasMesh(character)};
}

Result<Role> retargetRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Node &node = scene.node(character);
    const Result<int> performer = sourceOf(scene, character);
    const Result<BodyPtr> body = performer ? bodyOf(scene, context, character, binding) : performer.error();
    if (!body)
        return body.error();
    const NodeKind &kind = context.catalog().kindOf(node);
    RetargetSource source{*body,
                          isolated(scene, context, *performer).withTiming({scene.timing().fps, scene.timing().length}),
                          motionSourceOf(node), kind.get<bool>(node, "footLock")};
    // The source may reach for something that this character carries.
    if (source.performer.find(node.id)) {
        Node resting = node;
        resting.values.erase("retarget.source");
        source.performer = source.performer.withNode(std::move(resting));
    }
    const std::array<QString, 2> channels{"retarget.stance", "retarget.arms"};
    for (std::size_t at = 0; at < channels.size(); ++at)
        source.spacing[at] = {kind.get<double>(node, channels[at]), node.curve(channels[at])};

    const auto player = context.remembered<Result<retarget::Player>>(source, [&] {
        using Made = const Result<retarget::Player>;
        Progress unwatched;
        const Result<retarget::Performance> performance = performanceOf(
            source.performer, context, source.performer.indexOf(source.id), scene.timing().allFrames(), unwatched);
        if (!performance)
            return std::make_shared<Made>(Diagnostic{"its source cannot be used: " + performance.error().toString()});
        const ChannelFunction stance(scene, context, {node.id, channels[0]});
        const ChannelFunction arms(scene, context, {node.id, channels[1]});
        const auto spacing = [&](double time) {
            return retarget::Spacing{stance.value(time) / 2, toRadians(arms.value(time))};
        };
        Result<retarget::Retargeted> made =
            retarget::retarget(*performance, **body, {source.keepsContacts, spacing}, unwatched);
        return made ? std::make_shared<Made>(retarget::Player(*body, std::move(*made), source.keepsContacts),
                                             made.warnings())
                    : std::make_shared<Made>(made.error());
    });
    if (!*player)
        return player->error();
    return {Role{{player, &**player}, 0, true}, player->warnings()};
}

} // namespace marey::eval
