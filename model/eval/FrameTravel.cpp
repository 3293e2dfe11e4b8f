#include "model/eval/Frame.h"
#include "model/eval/travel/PerformedChannel.h"
#include "model/eval/travel/Travel.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;

void Frame::carry(int follower)
{
    const Follower &bound = m_compiled->travel().followers()[follower];
    Transform &carrier = m_carriers[follower] = m_world[bound.path];
    if (!bound.spline)
        return;
    const double time = bound.following.pathTime(m_time);
    carrier.translate(bound.spline->position(time));
    if (!bound.following.faces)
        return;
    const Vector3 way = (bound.looksBack ? -1 : 1) * bound.spline->direction(time);
    const double climb = std::asin(std::clamp(way.y(), -1.0, 1.0));
    carrier.rotate(motion::yaw(motion::headingOf(way)) * Eigen::AngleAxisd(-climb, Vector3::UnitX()));
}

void Frame::perform(int performer, std::span<const Override> overrides)
{
    const Performer &bound = m_compiled->travel().performers()[performer];
    motion::Cues cues;
    for (std::size_t at = 0; at < cues.size(); ++at) {
        const auto [node, weightSlot] = bound.attention[at];
        if (node == Scene::noNode)
            continue;
        const Link own = link(bound.character);
        const Transform stage = parentWorld(bound.character) * kinematics::localTransform(own.joint, own.state);
        if (const Vector3 place = stage.inverse() * m_world[node].translation(); place.allFinite())
            cues[at] = {place, value(bound.character, weightSlot)};
    }
    Acting &acting = m_acting[performer];
    acting.placement =
        bound.role.performance->pose(m_time - bound.role.delay, cues, acting.pose, m_scratch).transform();
    keepFeetPlanted(performer, overrides);
}

/// Keys above the legs would carry the feet with them, so the legs are solved again under the keyed hips.
void Frame::keepFeetPlanted(int performer, std::span<const Override> overrides)
{
    const Performer &bound = m_compiled->travel().performers()[performer];
    const motion::Rig &rig = bound.role.performance->rig();
    motion::LocalPose &pose = m_acting[performer].pose;
    for (const motion::Leg &leg : bound.role.performance->plantedLegs()) {
        const auto top = std::ranges::find(leg.chain(), leg.joints().upper);
        const auto isKeyed = [&](int point) {
            return !m_compiled->node(bound.nodes[point]).curves.empty() ||
                   !overridesOf(bound.nodes[point], overrides).empty();
        };
        if (std::none_of(leg.chain().begin(), top, isKeyed))
            continue;

        m_scratch.set(rig.skeleton, pose);
        const motion::FootTarget target{m_scratch.places[leg.joints().end], m_scratch.turns[leg.joints().end]};
        motion::LocalPose keyed = pose;
        for (const int point : std::span(leg.chain().begin(), top)) {
            const int node = bound.nodes[point];
            evaluateChannels(node, overridesOf(node, overrides));
            const Quaternion toPose = point == leg.chain().front() ? rig.upright : Quaternion::Identity();
            keyed.turns[point] = toPose * rig.freedoms[point].toTurn(m_rotations[node]);
            keyed.offsets[point] = toPose * vector(node, translationSlot);
        }
        m_scratch.set(rig.skeleton, keyed);
        leg.solve(rig.skeleton, target, 0, keyed, m_scratch);
        for (const int point : std::span(top, leg.chain().end()))
            pose.turns[point] = keyed.turns[point];
    }
}

void Frame::playPerformed(int node, bool needsAngles)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const motion::Rig &rig = m_compiled->travel().performers()[entry.performer].role.performance->rig();
    const motion::LocalPose &pose = m_acting[entry.performer].pose;
    double *values = &m_values[entry.firstValue];
    Eigen::Map<Vector3>(values + translationSlot) = performedTranslation(rig, pose, entry.point);
    m_rotations[node] = performedRotation(rig, pose, entry.point);
    if (needsAngles)
        Eigen::Map<Vector3>(values + rotationSlot) = toAngles(m_rotations[node], entry.node->joint.order);
    else
        m_angles[node] = Angles::InRotation;
}

} // namespace marey::eval
