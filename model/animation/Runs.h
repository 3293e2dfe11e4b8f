#pragma once

#include "model/animation/Geometry.h"
#include "model/base/Timing.h"

#include <algorithm>

/// Runs of frames in evenly spaced samples.
namespace marey::animation {

inline bool overlap(FrameRange a, FrameRange b)
{
    return a.first <= b.last && b.first <= a.last;
}

/// With this many more frames at each end, as far as `bounds` allows.
inline FrameRange widened(FrameRange frames, int by, FrameRange bounds)
{
    return {std::max(frames.first - by, bounds.first), std::min(frames.last + by, bounds.last)};
}

/// The frames that pass in this time: at least 1, and no more than `most`.
inline int framesIn(double seconds, double fps, int most)
{
    return static_cast<int>(std::clamp<double>(std::round(seconds * fps), 1, std::max(most, 1)));
}

/// The runs of indices for which `holds` is true. Runs with no more than `bridge` indices between them are joined.
template <typename Predicate>
std::vector<FrameRange> runsOf(FrameRange within, const Predicate &holds, int bridge = 0)
{
    std::vector<FrameRange> runs;
    for (int at = within.first; at <= within.last; ++at) {
        if (!holds(at))
            continue;
        if (!runs.empty() && at - runs.back().last <= bridge + 1)
            runs.back().last = at;
        else
            runs.push_back({at, at});
    }
    return runs;
}

/// A flag for each frame.
class FrameMask
{
public:
    explicit FrameMask(int count) : m_flags(std::max(count, 0)) {}

    bool operator[](int frame) const { return m_flags[frame]; }
    void set(FrameRange frames, bool flag = true) { std::fill_n(m_flags.begin() + frames.first, frames.count(), flag); }
    bool any(FrameRange frames) const
    {
        return std::any_of(m_flags.begin() + frames.first, m_flags.begin() + frames.last + 1, std::identity());
    }
    std::vector<FrameRange> runs() const
    {
        return runsOf({0, static_cast<int>(m_flags.size()) - 1}, [&](int frame) { return m_flags[frame]; });
    }
    /// 1 where it is set and 0 elsewhere.
    std::vector<double> weights() const { return {m_flags.begin(), m_flags.end()}; }

private:
    std::vector<bool> m_flags;
};

/// The value that this share of those in the range lies below; 0 gives the least and 1 the greatest.
inline double quantileIn(const std::vector<double> &values, FrameRange range, double share)
{
    return quantile({values.begin() + range.first, values.begin() + range.last + 1}, share);
}

/// The diagonal of the box that holds these places.
inline double extentOf(std::span<const Vector3> places)
{
    Eigen::AlignedBox3d box;
    for (const Vector3 &place : places)
        box.extend(place);
    return places.empty() ? 0 : box.diagonal().norm();
}

} // namespace marey::animation
