#include "model/motion/Sequence.h"

#include "model/motion/Smooth.h"

namespace marey::motion {

namespace {

/// Seconds; a part that starts this soon has begun.
constexpr double instant = 1e-9;

Vector3 sampleAt(const std::vector<Vector3> &samples, double share)
{
    const double index = std::clamp(share, 0.0, 1.0) * static_cast<double>(samples.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(index), samples.size() - 2);
    return samples[before] + (index - static_cast<double>(before)) * (samples[before + 1] - samples[before]);
}

/// Brings the ankle to `place` without straightening the knee any further, where it would snap. `weight` is how much
/// of the change is made.
void placeAnkle(const Skeleton &skeleton, const Leg &leg, const Vector3 &place, double weight, LocalPose &pose,
                WorldPose &world)
{
    const Limb &joints = leg.joints();
    const Vector3 hip = world.places[joints.upper];
    const double reach = std::max((world.places[joints.end] - hip).norm(), leg.reach(0.3));
    const double distance = (place - hip).norm();
    const Vector3 ankle = distance > reach ? Vector3(hip + (place - hip) * (reach / distance)) : place;

    const std::array points{joints.upper, joints.middle, joints.end};
    const std::array before{pose.turns[points[0]], pose.turns[points[1]], pose.turns[points[2]]};
    leg.solve(skeleton, {ankle, world.turns[joints.end]}, 0, pose, world);
    for (std::size_t at = 0; at < points.size(); ++at)
        pose.turns[points[at]] = before[at].slerp(weight, pose.turns[points[at]]);
}

} // namespace

Sequence::Sequence(Rig rig, const std::vector<Part> &parts) : m_rig(std::move(rig))
{
    findCarrier(parts);
    findLegs(parts);
    m_parts.reserve(parts.size());
    for (const Part &part : parts)
        m_parts.push_back(part.linesUp && !m_parts.empty() ? linedUp(part) : Placed{part});
}

void Sequence::findCarrier(const std::vector<Part> &parts)
{
    const auto travels = [&](int point) {
        return std::ranges::any_of(parts, [&](const Part &part) {
            return std::ranges::any_of(part.take->frames, [&](const LocalPose &frame) {
                return (frame.offsets[point] - part.take->frames[0].offsets[point]).norm() > 1e-3;
            });
        });
    };
    int centre = m_rig.body.hips;
    for (int point = 0; centre == noPoint && point < std::ssize(m_rig.skeleton); ++point) {
        if (!m_rig.skeleton[point].isTip && travels(point))
            centre = point;
    }
    for (int point = std::max(centre, 0); point != noPoint; point = m_rig.skeleton[point].parent)
        m_chain.insert(m_chain.begin(), point);
    const auto highest = std::ranges::find_if(m_chain, travels);
    m_carrier = highest == m_chain.end() ? m_chain.front() : *highest;
}

void Sequence::findLegs(const std::vector<Part> &parts)
{
    // Parts are named by hand too, so they need not form a leg.
    const auto isLeg = [&](const Limb &leg) {
        return leg.isWhole() && isWithin(m_rig.skeleton, leg.end, leg.middle) &&
               isWithin(m_rig.skeleton, leg.middle, leg.upper);
    };
    if (!std::ranges::all_of(m_rig.body.legs, isLeg))
        return;
    constexpr std::size_t count = 16;
    std::vector<WorldPose> poses;
    poses.reserve(count * parts.size());
    for (const Part &part : parts) {
        for (std::size_t at = 0; at < count; ++at)
            poses.emplace_back(m_rig.skeleton, part.take->frames[at * part.take->frames.size() / count]);
    }
    m_legs = {Leg(m_rig, 0, poses), Leg(m_rig, 1, poses)};
}

Placement Sequence::pose(double time, const Cues &, LocalPose &pose, WorldPose &scratch) const
{
    const auto startOf = [](const Placed &placed) { return placed.part.start; };
    const auto end = std::ranges::upper_bound(m_parts.begin() + 1, m_parts.end(), time + instant, {}, startOf);
    auto shown = end - 1;
    while (shown != m_parts.begin() && time + instant < shown->part.start + shown->part.fade)
        --shown;
    play(*shown, time, pose, scratch);
    for (++shown; shown != end; ++shown)
        fadeIn(*shown, time, pose, scratch);
    return {};
}

void Sequence::play(const Placed &placed, double time, LocalPose &pose, WorldPose &scratch) const
{
    const Take &take = *placed.part.take;
    const double frame =
        std::clamp<double>((time - placed.part.start) * placed.part.speed * take.fps, 0, take.frameCount() - 1);
    const int before = static_cast<int>(frame);
    pose = take.frames[before];
    if (frame > before)
        pose.blend(take.frames[before + 1], frame - before);
    if (placed.part.linesUp)
        move(placed.turn, placed.shift, pose, scratch);
}

void Sequence::fadeIn(const Placed &placed, double time, LocalPose &pose, WorldPose &scratch) const
{
    thread_local LocalPose incoming;
    thread_local WorldPose incomingWorld;
    const Skeleton &skeleton = m_rig.skeleton;
    play(placed, time, incoming, incomingWorld);
    incomingWorld.set(skeleton, incoming);
    scratch.set(skeleton, pose);

    const double share = (time - placed.part.start) / placed.part.fade;
    const double weight = ease(share);
    const auto wanted = [&](int point, const std::vector<Vector3> &detour) -> Vector3 {
        const Vector3 plain = (1 - weight) * scratch.places[point] + weight * incomingWorld.places[point];
        return detour.empty() ? plain : Vector3(plain + sampleAt(detour, share));
    };
    const Vector3 hips = wanted(m_chain.back(), placed.detours[0]);
    std::array<Vector3, 2> ankles{Vector3::Zero(), Vector3::Zero()};
    for (std::size_t side = 0; side < m_legs.size(); ++side)
        ankles[side] = wanted(m_legs[side].joints().end, placed.detours[side + 1]);

    pose.blend(incoming, weight);
    scratch.set(skeleton, pose);
    move(Quaternion::Identity(), hips - scratch.places[m_chain.back()], pose, scratch);
    if (!placed.part.linesUp)
        return;
    scratch.set(skeleton, pose);
    // The solver need not give back the very pose that it was handed, so it is eased in and out.
    const double solved = ease(std::min(share, 1 - share), 0, 0.1);
    for (std::size_t side = 0; side < m_legs.size(); ++side)
        placeAnkle(skeleton, m_legs[side], ankles[side], solved, pose, scratch);
}

void Sequence::move(const Quaternion &turn, const Vector3 &shift, LocalPose &pose, WorldPose &scratch) const
{
    const Skeleton &skeleton = m_rig.skeleton;
    scratch.turns.resize(skeleton.size());
    scratch.places.resize(skeleton.size());
    for (const int point : m_chain)
        scratch.update(skeleton, pose, point);
    for (int point = 0; point < std::ssize(skeleton); ++point) {
        if (point != m_carrier && (skeleton[point].parent != noPoint || point == m_chain.front()))
            continue;
        scratch.update(skeleton, pose, point);
        setInWorld(skeleton, scratch, point, turn * scratch.places[point] + shift, turn * scratch.turns[point], pose);
    }
}

} // namespace marey::motion
