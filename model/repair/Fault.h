#pragma once

#include "model/base/Timing.h"

#include <array>
#include <vector>

/// Finds what is wrong with a motion, and mends it.
namespace marey::animation::repair {

enum class Kind { Slide, Penetration, Floating, Spike, Jitter, Flip, Limit, Frozen, TPose, Seam };

inline constexpr std::array allKinds{Kind::Slide, Kind::Penetration, Kind::Floating, Kind::Spike, Kind::Jitter,
                                     Kind::Flip,  Kind::Limit,       Kind::Frozen,   Kind::TPose, Kind::Seam};

/// As commands spell it: "slide", "t-pose".
QString nameOf(Kind kind);
std::optional<Kind> kindNamed(const QString &name);

enum class Unit { Millimetres, Degrees, Frames };

/// "mm", "deg" or "frames".
QString nameOf(Unit unit);

struct Fault {
    Kind kind = Kind::Slide;
    int bone = 0;
    FrameRange frames;
    double size = 0;
    Unit unit = Unit::Millimetres;
    /// Roughly the millimetres of error that the eye sees, so that kinds can be compared.
    double severity = 0;
};

using Faults = std::vector<Fault>;

/// A threshold is the least size that counts as a fault. Those in millimetres are for a leg of 85 cm, and scale with
/// it.
struct Options {
    /// The floor's height in metres.
    double floor = 0;
    /// Hertz, for smoothing. Unset, each joint gets the cutoff that best parts its motion from its noise.
    std::optional<double> cutoff;
    /// The motion is meant as a loop, whether or not it looks like one.
    bool isLoop = false;

    /// Millimetres.
    double slide = 25;
    double penetration = 10;
    double floating = 25;
    /// Degrees. For a joint's position, 5 mm count as a degree.
    double spike = 5;
    double jitter = 0.4;
    double limit = 1;
    double seam = 3;

    /// Null for a kind that has none.
    double *threshold(Kind kind);
    bool operator==(const Options &) const = default;
};

/// Frames in which a foot is on the ground.
struct Contact {
    /// 0 for the left foot and 1 for the right.
    int side = 0;
    FrameRange frames;
};

inline bool overlap(FrameRange a, FrameRange b)
{
    return a.first <= b.last && b.first <= a.last;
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

/// The value that this share of those in the range lies below; 0 gives the least and 1 the greatest.
double quantileIn(const std::vector<double> &values, FrameRange range, double share);

} // namespace marey::animation::repair
