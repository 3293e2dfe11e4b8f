#include "model/eval/characters/Binding.h"

#include "model/animation/SampleMotion.h"
#include "model/eval/Frame.h"
#include "model/humanoid/Guess.h"
#include "model/sources/ClipPlayer.h"

#include <set>

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using animation::Bone;
using animation::noBone;
using animation::Positions;
using animation::RotationTable;

namespace {

/// Adds the node with its rest pose.
void addBone(animation::Skeleton &skeleton, const NodeKind &kind, const Node &node, int parent)
{
    const auto vector = [&](const QString &key) { return toVector(kind.get<Vec3>(node, key)); };
    const auto text = [&](const QString &key) -> const QString & { return kind.get<QString>(node, key); };
    Bone bone{node.name, parent, isDrivable(node) ? Bone::Kind::Joint : Bone::Kind::Carrier, jointKey(node)};
    bone.axes.order = RotationOrder::fromName(text(QStringLiteral("order")));
    bone.restAngles = vector(QStringLiteral("rotation"));
    if (isJoint(node)) {

        bone.axes.frame = fromAngles(vector(QStringLiteral("frame")));
        for (int axis = 0; axis < 3 && text(QStringLiteral("joint")) == u"gimbal"; ++axis)
            bone.axes.has[axis] = text(QStringLiteral("axes")).contains(QChar('x' + axis));
    }
    skeleton.rest.translations.push_back(vector(QStringLiteral("translation")));
    skeleton.rest.rotations.push_back(bone.axes.fromChannels(fromAngles(bone.restAngles, bone.axes.order)));
    skeleton.rest.scales.push_back(vector(QStringLiteral("scale")));
    skeleton.bones.push_back(std::move(bone));
}

void addTip(animation::Skeleton &skeleton, const Vector3 &tip)
{
    skeleton.bones.push_back({{}, static_cast<int>(skeleton.size()) - 1, Bone::Kind::Tip, skeleton.bones.back().key});
    skeleton.rest.translations.push_back(tip);
    skeleton.rest.rotations.push_back(Quaternion::Identity());
    skeleton.rest.scales.emplace_back(Vector3::Ones());
}

/// Adds the extras of the last bone, which is this joint. Returns whether a clip scales it.
bool addExtras(animation::Skeleton &skeleton, const NodeKind &kind, const Node &joint,
               std::span<const PlayedClip> clips)
{
    Bone &bone = skeleton.bones.back();
    const bool isHinge = isJoint(joint) && kind.get<QString>(joint, QStringLiteral("joint")) == u"hinge";
    std::set<int> driven;
    if (isHinge)
        driven.insert(kind.slot("angle"));
    for (const PlayedClip &played : clips) {
        const JointTracks *tracks = bone.key.isEmpty() ? nullptr : played.clip->tracksOf(bone.key);
        for (const QString &name : tracks ? tracks->channels() : QStringList()) {
            const ChannelSpec *channel = kind.channel(name);
            if (channel && channel->slot >= scaleSlot && isAnimatable(kind.propertyOf(*channel)))
                driven.insert(channel->slot);
        }
    }
    const auto firstExtra = driven.lower_bound(scaleSlot + 3);
    for (auto slot = firstExtra; slot != driven.end(); ++slot) {
        const ChannelSpec &channel = kind.channels()[*slot];
        if (isHinge && channel.name == u"angle")
            bone.hinge = {directionOr(toVector(kind.get<Vec3>(joint, "axis")), Vector3::UnitZ()),
                          static_cast<int>(skeleton.extras.size())};
        skeleton.extras.push_back({static_cast<int>(skeleton.size()) - 1, channel.name});
        skeleton.rest.extras.push_back(kind.stillValue(joint, channel));
    }
    return firstExtra != driven.begin();
}

/// A limb with no hand or foot ends at its tip.
void endLimbsAtTips(animation::Skeleton &skeleton)
{
    for (auto *limbs : {&skeleton.humanoid.arms, &skeleton.humanoid.legs}) {
        for (animation::Limb &limb : *limbs) {
            const int next = limb.middle + 1;
            if (limb.middle != noBone && limb.end == noBone && next < std::ssize(skeleton) && skeleton[next].isTip())
                limb.end = next;
        }
    }
}

void addBindPose(animation::Skeleton &skeleton, const Scene &scene, std::span<const int> nodes)
{
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const assets::Model::Node *origin = scene.node(nodes[bone]).origin.node();
        if (!origin || !origin->bindPose || skeleton[bone].isTip())
            continue;
        animation::Pose &pose = skeleton.bindPose ? *skeleton.bindPose : skeleton.bindPose.emplace(skeleton.rest);
        std::tie(pose.translations[bone], pose.rotations[bone]) = *origin->bindPose;
    }
}

animation::ClipPlayer playerOf(const Shared<animation::Skeleton> &skeleton, const ClipPtr &clip, const Strip &strip)
{
    return {
        skeleton, clip, strip,
        std::make_shared<const RotationTable>(RotationTable::Source(*skeleton, *clip), RotationTable::Rows::OnDemand)};
}

Positions lyingPositions(const animation::Skeleton &skeleton, const animation::Pose &pose)
{
    Positions positions = animation::ModelPose(skeleton, pose).positions;
    for (Vector3 &position : positions)
        position = skeleton.upright.conjugate() * position;
    return positions;
}

} // namespace

Binding::Binding(const Scene &scene, const Catalog &catalog, int character, Nodes nodes)
    : m_played(clipsPlayedBy(scene, character)), m_tipSlot(catalog.kind("joint").slot("tip"))
{
    m_isModel = static_cast<bool>(scene.node(character).origin);
    if (m_played.empty() && !scene.node(character).unplayed.empty())
        m_kept = scene.clip(scene.node(character).unplayed.front());
    const NodeKind &jointKind = catalog.kind("joint");
    std::vector<int> joints = jointsOf(scene, character);
    if (nodes == Nodes::Joints)
        std::erase_if(joints, [&](int index) { return !isJoint(scene.node(index)); });
    animation::Skeleton skeleton;
    const std::vector<animation::NamedPart> parts = animation::partsOf(skeleton.humanoid);
    // By node, counted from the character: the bone that its children hang from.
    std::vector<int> bones(scene.subtreeEnd(character) - character, noBone);
    bool isScaled = false;
    auto next = joints.begin();
    for (int index = character; next != joints.end(); ++index) {
        const bool isOwnJoint = *next == index;
        next += isOwnJoint ? 1 : 0;
        const bool leadsOn = next != joints.end() && *next < scene.subtreeEnd(index);
        const int parent = index == character ? noBone : bones[scene.parentOf(index) - character];
        bones[index - character] = parent;
        if (!isOwnJoint && (!leadsOn || index == character || nodes == Nodes::Joints))
            continue;

        const Node &node = scene.node(index);
        bones[index - character] = static_cast<int>(skeleton.size());
        addBone(skeleton, catalog.kindOf(node), node, parent);
        m_nodes.push_back(index);
        isScaled = isScaled || skeleton.rest.scales.back() != Vector3::Ones();
        if (!isOwnJoint)
            continue;
        if (nodes == Nodes::All)
            isScaled = addExtras(skeleton, catalog.kindOf(node), node, m_played) || isScaled;
        if (!isJoint(node))
            continue;
        const auto part =
            std::ranges::find(parts, jointKind.get<QString>(node, QStringLiteral("part")), &animation::NamedPart::name);
        if (part != parts.end() && *part->bone == noBone)
            *part->bone = bones[index - character];
        if (const Vector3 tip = toVector(jointKind.get<Vec3>(node, QStringLiteral("tip")));
            !leadsOn && !tip.isZero(0)) {
            addTip(skeleton, tip);
            m_nodes.push_back(index);
        }
    }
    endLimbsAtTips(skeleton);
    if (nodes == Nodes::Joints || !isScaled)
        skeleton.rest.scales.clear();
    if (const Node &owner = scene.node(character); nodes == Nodes::All)
        skeleton.upright = uprightOf(catalog.kindOf(owner), owner).value_or(Quaternion::Identity());
    if (nodes == Nodes::All)
        addBindPose(skeleton, scene, m_nodes);
    m_skeleton = std::move(skeleton);
}

Binding::Binding(const Scene &scene, const Catalog &catalog, std::span<const int> nodes,
                 const std::function<int(int node)> &tipOf)
    : m_tipSlot(catalog.kind("joint").slot("tip"))
{
    animation::Skeleton skeleton;
    const Node world{.name = "root", .type = "joint"};
    // The bones that later nodes may lie below, the nearest last.
    std::vector<int> open;
    for (const int index : nodes) {
        while (!open.empty() && nodeOf(open.back()) != Scene::noNode && index >= scene.subtreeEnd(nodeOf(open.back())))
            open.pop_back();
        const Node &node = index == Scene::noNode ? world : scene.node(index);
        addBone(skeleton, catalog.kindOf(node), node, open.empty() ? noBone : open.back());
        if (!node.curves.empty() || node.values.contains("follow.path"))
            skeleton.bones.back().kind = Bone::Kind::Joint;
        open.push_back(static_cast<int>(m_nodes.size()));
        m_nodes.push_back(index);
        if (const int end = index == Scene::noNode ? index : tipOf(index);
            end != Scene::noNode || index == Scene::noNode) {
            const Node &ending = end == index ? node : scene.node(end);
            addTip(skeleton, toVector(catalog.kindOf(ending).get<Vec3>(ending, end == index ? "tip" : "translation")));
            m_nodes.push_back(end);
        }
    }
    skeleton.rest.scales.clear();
    m_skeleton = std::move(skeleton);
}

animation::Skeleton Binding::namelessSkeleton() const
{
    animation::Skeleton nameless = *m_skeleton;
    for (Bone &bone : nameless.bones)
        bone.name.clear();
    return nameless;
}

Result<animation::Motion> Binding::motionOf(const PlayedClip &played) const
{
    const int last = played.strip.endFrame(*played.clip);
    Progress unwatched;
    return sampleMotion(playerOf(m_skeleton, played.clip, {}),
                        {{std::min(played.strip.firstFrame, last), last}, played.clip->fps}, unwatched);
}

Interval Binding::playedTimes() const
{
    if (m_played.empty())
        return {0, 0};
    return {m_played.front().strip.start, m_played.back().strip.endTime(*m_played.back().clip)};
}

Positions Binding::restPositions() const
{
    return lyingPositions(*m_skeleton, m_skeleton->reference());
}

std::vector<Positions> Binding::positionsOf(std::span<const animation::Pose> poses) const
{
    std::vector<Positions> all;
    all.reserve(poses.size());
    for (const animation::Pose &pose : poses)
        all.push_back(lyingPositions(*m_skeleton, pose));
    return all;
}

std::vector<animation::Pose> Binding::posesAt(std::span<const PlayedClip> played, std::span<const double> times) const
{
    std::vector<animation::Pose> all;
    animation::Pose pose;
    animation::ModelPose scratch;
    for (std::size_t at = 0; at < played.size() && all.size() < times.size(); ++at) {
        const auto &[strip, clip] = played[at];
        const auto isShown = [&] {
            return all.size() < times.size() &&
                   (at + 1 == played.size() || played[at + 1].strip.start > times[all.size()] + sameTime);
        };
        if (!isShown())
            continue;
        for (const animation::ClipPlayer player = playerOf(m_skeleton, clip, {}); isShown();) {
            player.pose(std::round(strip.frameAt(*clip, times[all.size()])) / clip->fps, {}, pose, scratch);
            all.push_back(pose);
        }
    }
    return all;
}

std::vector<animation::Pose> Binding::playedPoses(int count) const
{
    const Interval played = m_kept ? Interval{0, m_kept->length()} : playedTimes();
    std::vector<double> times(played.max > played.min ? count : 1);
    for (int at = 0; at < std::ssize(times); ++at)
        times[at] = std::lerp(played.min, played.max, (at + 0.5) / count);
    if (m_kept)
        return posesAt(std::array{PlayedClip{{}, m_kept}}, times);
    return m_played.empty() ? std::vector(1, m_skeleton->reference()) : posesAt(m_played, times);
}

double Binding::facing() const
{
    const Vector3 forward =
        m_isModel ? forwardOf(humanoid(), animation::ModelPose(*m_skeleton, m_skeleton->reference()).positions)
                  : Vector3::Zero();
    return forward.norm() > 0.9 ? animation::squaredUp(animation::headingOf(forward), toRadians(12)) : 0;
}

bool Binding::startsWithTPose(const animation::HumanoidMap &parts) const
{
    if (m_played.empty() || m_played.front().strip.firstFrame != 0)
        return false;
    const auto &[strip, clip] = m_played.front();
    std::vector<double> times(std::min(5, strip.endFrame(*clip)) + 1);
    for (int frame = 0; frame < std::ssize(times); ++frame)
        times[frame] = strip.timeOf(*clip, frame);
    return animation::startsWithLoneTPose(parts, positionsOf(posesAt(m_played, times)));
}

Vector3 Binding::worldPosition(const Frame &frame, int bone) const
{
    const Transform &world = frame.world(m_nodes[bone]);
    return slotOf(bone) == m_tipSlot ? world * frame.vector(m_nodes[bone], m_tipSlot) : Vector3(world.translation());
}

Positions Binding::worldPositions(const Frame &frame) const
{
    Positions positions(m_nodes.size());
    for (int bone = 0; bone < std::ssize(m_nodes); ++bone)
        positions[bone] = worldPosition(frame, bone);
    return positions;
}

} // namespace marey::eval
