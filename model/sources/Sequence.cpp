#include "model/sources/Sequence.h"

#include <algorithm>

namespace marey::animation {

Sequence::Sequence(const std::vector<Part> &parts) : m_skeleton(parts.front().source->skeleton())
{
    const auto joins = [](const Part &part) { return part.fade > 0 || part.linesUp; };
    if (std::any_of(parts.begin() + 1, parts.end(), joins)) {
        std::vector<std::vector<Pose>> motions(parts.size());
        std::ranges::transform(parts, motions.begin(),
                               [](const Part &part) { return posesOver(*part.source, {part.start, part.end}); });
        m_rig = std::make_unique<const FadeRig>(m_skeleton, motions);
    }
    m_parts.reserve(parts.size());
    for (const Part &part : parts)
        m_parts.push_back({part, joins(part) && !m_parts.empty() ? std::optional(entryOf(part)) : std::nullopt});
}

Crossfade Sequence::entryOf(const Part &part) const
{
    // Seconds: a frame at the coarsest rate.
    constexpr double longestGap = 0.05;
    const Part &last = m_parts.back().part;
    const double gap = part.start - last.end;
    ModelPose scratch;
    const auto outgoing = [&](double time, Pose &made) {
        pose(time, {}, made, scratch);
        if (part.fade > 0 || gap <= sameTime || gap > longestGap)
            return;
        // A cycle that stops a frame short of its first pose is played again a frame later, and a frame further on.
        Pose before;
        pose(last.end - gap, {}, before, scratch);
        made.blend(before, -1);
    };
    return {*m_rig,
            {outgoing, {std::min(last.start, part.start)}},
            {[&](double time, Pose &made) { part.source->pose(time, {}, made, scratch); }, {part.start}},
            {part.start, part.start + part.fade},
            part.linesUp ? Crossfade::Join::LinedUp : Crossfade::Join::Plain};
}

BodyState Sequence::pose(double time, const Cues &, Pose &pose, ModelPose &scratch) const
{
    const auto startOf = [](const Placed &placed) { return placed.part.start; };
    const auto end = std::ranges::upper_bound(m_parts.begin() + 1, m_parts.end(), time + sameTime, {}, startOf);
    auto shown = end - 1;
    while (shown != m_parts.begin() && time + sameTime < shown->part.start + shown->part.fade)
        --shown;
    BodyState state = play(*shown, time, pose, scratch);
    if (shown + 1 == end)
        return state;

    thread_local Pose incoming;
    for (++shown; shown != end; ++shown) {
        play(*shown, time, incoming, scratch);
        shown->entry->blend(time, incoming, pose, scratch);
    }
    return {};
}

BodyState Sequence::play(const Placed &placed, double time, Pose &pose, ModelPose &scratch)
{
    const BodyState state = placed.part.source->pose(time, {}, pose, scratch);
    if (placed.entry)
        placed.entry->lineUp(pose, scratch);
    return state;
}

} // namespace marey::animation
