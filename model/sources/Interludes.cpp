#include "model/sources/Interludes.h"

#include "model/humanoid/Guess.h"

namespace marey::animation {

namespace {

/// Where the action has the body over the ground.
Placement placementIn(const Action &action, double time)
{
    Pose pose;
    ModelPose model;
    action.source->pose(time, {}, pose, model);
    model.set(action.source->skeleton(), pose);
    const HumanoidMap &body = action.source->skeleton().humanoid;
    return {onGround(between(body.legs, model.positions)), headingOf(forwardOf(body, model.positions))};
}

} // namespace

Course::Interlude Action::interlude(double size) const
{
    const Placement start = placementIn(*this, times.min + fade / 2);
    const Placement end = placementIn(*this, times.max - fade / 2);
    const auto speedFrom = [&](double time) {
        return (placementIn(*this, time + fade).place - placementIn(*this, time).place).norm() / fade;
    };
    return {times, fade, size * (yaw(-start.heading) * (end.place - start.place)), wrapped(end.heading - start.heading),
            size * std::min(speedFrom(times.min), speedFrom(times.max - fade))};
}

Interludes::Interludes(SourcePtr walk, const Course &course, std::span<const Action> actions) : m_walk(std::move(walk))
{
    std::vector<std::vector<Pose>> motions;
    motions.reserve(actions.size() + 1);
    for (const Action &action : actions)
        motions.push_back(posesOver(*action.source, action.times));
    motions.push_back(posesOver(*m_walk, {course.timeOf(0), course.timeOf(course.sampleCount())}));
    m_rig = std::make_unique<const FadeRig>(skeleton(), motions);

    Pose pose;
    ModelPose scratch;
    m_actions.reserve(actions.size());
    for (std::size_t at = 0; at < actions.size(); ++at) {
        const auto &[source, times, fade] = actions[at];
        std::vector<Positions> poses(motions[at].size());
        std::ranges::transform(motions[at], poses.begin(),
                               [&](const Pose &own) { return ModelPose(skeleton(), own).positions; });
        const Placement own = placementIn(actions[at], times.min + fade / 2);
        const Placement start = course.startOf(at);
        const double size = m_walk->pose(times.min, {}, pose, scratch).placement.scale;
        const Quaternion turn = yaw(start.heading - own.heading);
        const Vector3 floor(0, floorHeight(skeleton(), skeleton().humanoid, poses), 0);
        Placed &placed =
            m_actions.emplace_back(Placed{actions[at], turn, start.place / size - turn * own.place - floor});

        const Crossfade::Side walking{[&](double time, Pose &made) { walked(time, {}, made, scratch); }};
        const Crossfade::Side acting{[&](double time, Pose &made) { acted(placed, time, made, scratch); }, times};
        placed.fades.emplace_back(*m_rig, walking, acting, Interval{times.min, times.min + fade},
                                  Crossfade::Join::InPlace);
        placed.fades.emplace_back(*m_rig, acting, walking, Interval{times.max - fade, times.max},
                                  Crossfade::Join::InPlace);
    }
}

BodyState Interludes::walked(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const
{
    const BodyState state = m_walk->pose(time, cues, pose, scratch);
    m_rig->move(yaw(state.placement.heading), state.placement.place / state.placement.scale, pose, scratch);
    return state;
}

void Interludes::acted(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const
{
    placed.action.source->pose(time, {}, pose, scratch);
    m_rig->move(placed.turn, placed.shift, pose, scratch);
}

BodyState Interludes::pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const
{
    const auto placed =
        std::ranges::upper_bound(m_actions, time, {}, [](const Placed &own) { return own.action.times.max; });
    if (placed == m_actions.end() || time <= placed->action.times.min)
        return m_walk->pose(time, cues, pose, scratch);

    thread_local Pose other;
    const bool isStarting = time < placed->fades[0].times().max;
    const Placement body = walked(time, cues, isStarting ? pose : other, scratch).placement;
    acted(*placed, time, isStarting ? other : pose, scratch);
    if (isStarting || time > placed->fades[1].times().min)
        placed->fades[isStarting ? 0 : 1].blend(time, other, pose, scratch);
    m_rig->move(yaw(-body.heading), -(yaw(-body.heading) * body.place) / body.scale, pose, scratch);
    return {body};
}

std::vector<Footprint> Interludes::footprints() const
{
    std::vector<Footprint> prints = m_walk->footprints();
    for (const Placed &placed : m_actions)
        std::erase_if(prints, [&](const Footprint &print) {
            return placed.action.times.contains(print.from) && placed.action.times.contains(print.to);
        });
    return prints;
}

} // namespace marey::animation
