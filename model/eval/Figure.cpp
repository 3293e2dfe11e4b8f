#include "model/eval/Figure.h"

#include "model/eval/Frame.h"
#include "model/motion/Guess.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using motion::noPoint;

Figure::Figure(const Scene &scene, const Catalog &catalog, int character)
    : m_upright(
          uprightOf(catalog.kindOf(scene.node(character)), scene.node(character)).value_or(Quaternion::Identity()))
{
    const NodeKind &kind = catalog.kind("joint");
    std::vector<int> points(scene.subtreeEnd(character) - character, noPoint);
    for (int index = character + 1; index < scene.subtreeEnd(character); ++index) {
        const int parent = scene.parentOf(index);
        if (scene.node(index).type != kind.type() || (parent != character && points[parent - character] == noPoint))
            continue;
        points[index - character] = static_cast<int>(m_skeleton.size());
        addJoint(scene, kind, index, points[parent - character]);
    }
    readParts(scene, kind);

    bool isFirst = true;
    for (const Strip &strip : scene.node(character).strips) {
        const ClipPtr clip = scene.clip(strip.clip);
        if (!clip)
            continue;
        m_played = {isFirst ? strip.start : m_played.min, strip.endTime(*clip)};
        for (int frame = 0; isFirst && strip.firstFrame == 0 && frame <= std::min(5, strip.endFrame(*clip)); ++frame)
            m_firstTimes.push_back(strip.timeOf(*clip, frame));
        isFirst = false;
    }
}

void Figure::addJoint(const Scene &scene, const NodeKind &kind, int index, int parent)
{
    const Node &node = scene.node(index);
    const auto vector = [&](const QString &key) { return toVector(kind.get<Vec3>(node, key)); };
    const RotationOrder order = RotationOrder::fromName(kind.get<QString>(node, QStringLiteral("order")));
    motion::Freedom freedom{fromAngles(vector(QStringLiteral("frame"))), order};
    for (int axis = 0; axis < 3 && kind.get<QString>(node, QStringLiteral("joint")) == u"gimbal"; ++axis)
        freedom.axes[axis] = kind.get<QString>(node, QStringLiteral("axes")).contains(QChar('x' + axis));
    m_skeleton.push_back({node.name, parent});
    m_bones.push_back({index, CapturedJoint(scene, kind, index), vector(QStringLiteral("translation")), translationSlot,
                       fromAngles(vector(QStringLiteral("rotation")), order), freedom});

    const Vector3 tip = vector(QStringLiteral("tip"));
    if (tip.isZero(0) ||
        std::ranges::any_of(scene.childrenOf(index), [&](int child) { return isJoint(scene.node(child)); }))
        return;
    m_skeleton.push_back({{}, static_cast<int>(m_skeleton.size()) - 1, true});
    m_bones.push_back({index, m_bones.back().capture, tip, kind.slot(QStringLiteral("tip"))});
}

void Figure::readParts(const Scene &scene, const NodeKind &kind)
{
    const std::vector<motion::NamedPart> parts = motion::partsOf(m_body);
    for (int point = 0; point < std::ssize(m_skeleton); ++point) {
        const auto &name = kind.get<QString>(scene.node(nodeOf(point)), QStringLiteral("part"));
        const auto part = std::ranges::find(parts, name, &motion::NamedPart::name);
        if (part != parts.end() && *part->point == noPoint)
            *part->point = point;
    }
    // A limb with no hand or foot ends at its tip.
    for (auto *limbs : {&m_body.arms, &m_body.legs}) {
        for (motion::Limb &limb : *limbs) {
            const int next = limb.middle + 1;
            if (limb.middle != noPoint && limb.end == noPoint && next < std::ssize(m_skeleton) &&
                m_skeleton[next].isTip)
                limb.end = next;
        }
    }
}

void Figure::append(motion::LocalPose &pose, const Bone &bone, const CapturedJoint::Take *take, int frame)
{
    Vector3 &offset = pose.offsets.emplace_back(bone.offset);
    for (int axis = 0; take && axis < 3; ++axis) {
        if (const std::vector<double> *samples = take->samples(bone.offsetSlot + axis))
            offset[axis] = (*samples)[frame];
    }
    const bool isTurned = take && bone.offsetSlot == translationSlot;
    pose.turns.push_back(bone.freedom.toTurn(isTurned ? bone.capture.rotation(*take, frame) : bone.rotation));
}

void Figure::standUp(motion::LocalPose &pose) const
{
    for (std::size_t point = 0; point < m_bones.size(); ++point) {
        if (m_skeleton[point].parent == noPoint) {
            pose.offsets[point] = m_upright * pose.offsets[point];
            pose.turns[point] = m_upright * pose.turns[point];
        }
    }
}

motion::Pose Figure::pose(std::optional<double> time) const
{
    motion::LocalPose local;
    for (const Bone &bone : m_bones) {
        const CapturedJoint::Take *take = time && !bone.capture.takes().empty() ? &bone.capture.takeAt(*time) : nullptr;
        append(local, bone, take, take ? static_cast<int>(std::lround(take->frameAt(*time))) : 0);
    }
    return motion::WorldPose(m_skeleton, local).places;
}

motion::Rig Figure::rig() const
{
    motion::Rig made{.skeleton = m_skeleton, .body = m_body, .upright = m_upright};
    for (const Bone &bone : m_bones) {
        made.freedoms.push_back(bone.freedom);
        append(made.rest, bone, nullptr, 0);
    }
    standUp(made.rest);
    return made;
}

motion::Take Figure::take(const Strip &strip, const Clip &clip) const
{
    std::vector<const CapturedJoint::Take *> takes;
    takes.reserve(m_bones.size());
    for (const Bone &bone : m_bones) {
        const auto found =
            std::ranges::find(bone.capture.takes(), &clip, [](const auto &take) { return take.clip.get(); });
        takes.push_back(found == bone.capture.takes().end() ? nullptr : &*found);
    }
    motion::Take made{.fps = clip.fps};
    for (int frame = std::min(strip.firstFrame, strip.endFrame(clip)); frame <= strip.endFrame(clip); ++frame) {
        motion::LocalPose &pose = made.frames.emplace_back();
        pose.turns.reserve(m_bones.size());
        pose.offsets.reserve(m_bones.size());
        for (std::size_t point = 0; point < m_bones.size(); ++point)
            append(pose, m_bones[point], takes[point], frame);
        standUp(pose);
    }
    return made;
}

motion::Pose Figure::restPose() const
{
    return pose(std::nullopt);
}

std::vector<motion::Pose> Figure::capturedPoses(int count) const
{
    std::vector<motion::Pose> poses(m_played.max > m_played.min ? count : 1);
    for (int at = 0; at < std::ssize(poses); ++at)
        poses[at] = pose(std::lerp(m_played.min, m_played.max, (at + 0.5) / count));
    return poses;
}

motion::Pose Figure::worldPose(const Frame &frame) const
{
    motion::Pose places;
    for (std::size_t point = 0; point < m_bones.size(); ++point) {
        const Bone &bone = m_bones[point];
        const Vector3 local = m_skeleton[point].isTip ? frame.vector(bone.node, bone.offsetSlot) : Vector3::Zero();
        places.emplace_back(frame.world(bone.node) * local);
    }
    return places;
}

bool Figure::startsWithTPose(const motion::Body &parts) const
{
    std::vector<motion::Pose> poses(m_firstTimes.size());
    std::ranges::transform(m_firstTimes, poses.begin(), [&](double time) { return pose(time); });
    return motion::startsWithLoneTPose(parts, poses);
}

std::vector<int> charactersOf(const Scene &scene)
{
    std::vector<int> characters;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene.node(index).type == u"character")
            characters.push_back(index);
    }
    return characters;
}

} // namespace marey::eval
