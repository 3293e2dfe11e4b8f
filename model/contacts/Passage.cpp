#include "model/contacts/Passage.h"

#include "model/contacts/Stances.h"

namespace marey::animation {

namespace {

/// Seconds: about a step, which is what the detector needs to see either side of a stance.
constexpr double passageMargin = 0.6;
/// A long passage is sampled more coarsely, and not at more length.
constexpr double passageFps = 60;
constexpr int mostPassageSteps = 1000;

} // namespace

Passage::Passage(const Skeleton &skeleton, const Poser &poser, Interval times, Interval bounds)
    : m_start(std::clamp(times.min - passageMargin, bounds.min, bounds.max))
{
    const double length = std::clamp(times.max + passageMargin, bounds.min, bounds.max) - m_start;
    m_fps = std::min(passageFps, mostPassageSteps / (length + sameTime));
    std::vector<Pose> poses(1 + static_cast<std::size_t>(length * m_fps));
    for (int frame = 0; frame < std::ssize(poses); ++frame)
        poser(m_start + frame / m_fps, poses[frame]);

    const BodyTracks tracks(skeleton, Motion(m_fps, poses));
    m_stances = detectStances(tracks);
}

std::vector<Contact> Passage::contacts() const
{
    std::vector<Contact> all;
    all.reserve(m_stances.size());
    for (const auto &[side, frames] : m_stances)
        all.push_back({side, m_start + frames.first / m_fps, m_start + frames.last / m_fps});
    return all;
}

} // namespace marey::animation
