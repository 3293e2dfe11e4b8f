#include "model/contacts/Planter.h"
#include "model/eval/Frame.h"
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
    carrier.rotate(animation::yaw(animation::headingOf(way)) * Eigen::AngleAxisd(-climb, Vector3::UnitX()));
}

void Frame::play(int player, std::span<const Override> overrides)
{
    const Player &bound = m_compiled->travel().players()[player];
    animation::Cues cues;
    for (std::size_t at = 0; at < cues.size(); ++at) {
        const auto [node, weightSlot] = bound.attention[at];
        if (node == Scene::noNode)
            continue;
        const Link own = link(bound.character);
        const Transform stage = parentWorld(bound.character) * kinematics::localTransform(own.joint, own.state);
        if (const Vector3 place = stage.inverse() * m_world[node].translation(); place.allFinite())
            cues[at] = {place, value(bound.character, weightSlot)};
    }
    Playing &playing = m_playing[player];
    playing.state = bound.role.source->pose(m_time - bound.role.delay, cues, playing.pose, m_scratch);
    if (!bound.role.performs)
        return;
    playing.placement = playing.state.placement.transform();
    keepFeetPlanted(player, overrides);
}

/// Keys above the legs would carry the feet with them, so the legs are solved again under the keyed hips.
void Frame::keepFeetPlanted(int player, std::span<const Override> overrides)
{
    const Player &bound = m_compiled->travel().players()[player];
    const animation::Skeleton &skeleton = bound.role.source->skeleton();
    animation::Pose &pose = m_playing[player].pose;
    const animation::Planter *planter = bound.role.source->planter();
    for (int side = 0; planter && side < 2; ++side) {
        const animation::Leg &leg = planter->leg(side);
        const auto top = std::ranges::find(leg.chain, leg.joints.upper);
        const auto isKeyed = [&](int bone) {
            return !m_compiled->node(bound.nodes[bone]).curves.empty() ||
                   !overridesOf(bound.nodes[bone], overrides).empty();
        };
        if (std::none_of(leg.chain.begin(), top, isKeyed))
            continue;

        m_scratch.set(skeleton, pose);
        const animation::FootTarget target{m_scratch.positions[leg.joints.end], m_scratch.rotations[leg.joints.end]};
        animation::Pose keyed = pose;
        for (const int bone : std::span(leg.chain.begin(), top)) {
            const int node = bound.nodes[bone];
            evaluateChannels(node, overridesOf(node, overrides));
            keyed.rotations[bone] = skeleton[bone].axes.fromChannels(m_rotations[node]);
            keyed.translations[bone] = vector(node, translationSlot);
            if (!keyed.scales.empty())
                keyed.scales[bone] = vector(node, scaleSlot);
        }
        planter->plant(skeleton, side, target, keyed, m_scratch);
        for (const int bone : std::span(top, leg.chain.end()))
            pose.rotations[bone] = keyed.rotations[bone];
    }
}

} // namespace marey::eval
