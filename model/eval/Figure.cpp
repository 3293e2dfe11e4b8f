#include "model/eval/Figure.h"

#include "model/eval/Frame.h"
#include "model/motion/Guess.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using motion::noPoint;

Figure::Figure(const Scene &scene, const Catalog &catalog, int character)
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
    m_skeleton.push_back({node.name, parent});
    m_bones.push_back({index, CapturedJoint(scene, kind, index), vector(QStringLiteral("translation")), translationSlot,
                       fromAngles(vector(QStringLiteral("rotation")), order),
                       fromAngles(vector(QStringLiteral("frame")))});

    const Vector3 tip = vector(QStringLiteral("tip"));
    const auto isJoint = [&](int child) { return scene.node(child).type == kind.type(); };
    if (tip.isZero(0) || std::ranges::any_of(scene.childrenOf(index), isJoint))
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

motion::Pose Figure::pose(std::optional<double> time) const
{
    motion::Pose places(m_bones.size());
    std::vector<Quaternion> turns(m_bones.size());
    for (std::size_t point = 0; point < m_bones.size(); ++point) {
        const Bone &bone = m_bones[point];
        Vector3 offset = bone.offset;
        Quaternion rotation = bone.rotation;
        if (time && !bone.capture.takes().empty()) {
            const CapturedJoint::Take &take = bone.capture.takeAt(*time);
            const int frame = static_cast<int>(std::lround(take.frameAt(*time)));
            for (int axis = 0; axis < 3; ++axis) {
                if (const std::vector<double> *samples = take.samples(bone.offsetSlot + axis))
                    offset[axis] = (*samples)[frame];
            }
            rotation = bone.capture.rotation(take, frame);
        }
        const int parent = m_skeleton[point].parent;
        const Quaternion turn = bone.frame * rotation * bone.frame.conjugate();
        places[point] = parent == noPoint ? offset : Vector3(places[parent] + turns[parent] * offset);
        turns[point] = parent == noPoint ? turn : turns[parent] * turn;
    }
    return places;
}

motion::Pose Figure::restPose() const
{
    return pose(std::nullopt);
}

motion::Pose Figure::capturedPose(double time) const
{
    return pose(time);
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
