#pragma once

#include "model/animation/Runs.h"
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

inline bool isOfFeet(Kind kind)
{
    return kind == Kind::Slide || kind == Kind::Penetration || kind == Kind::Floating;
}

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
    /// The least Options::maxMove under which it can be mended.
    double move = 0;
    /// How many it stands for.
    int times = 1;
    /// Mending it moves sound frames in time, and so does more than replace a glitch.
    bool retimes = false;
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
    /// The ground has no ramp, whether or not the body leans with a slope.
    bool isFlat = false;
    /// Metres that a repair may keep an adult's joint from where it was captured.
    double maxMove = 0.1;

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

/// What a repair did to the body.
struct Effect {
    /// Metres: the furthest that a joint is kept from where it was, levelling and glitches aside; and which, and when.
    double moved = 0;
    int bone = 0;
    int frame = 0;
    /// Of the whole take: degrees, and metres upwards.
    double tilt = 0;
    double shift = 0;
    /// Metres taken out of the body's travel.
    double shortening = 0;
    /// In which a spike, a dropout or a T-pose was replaced.
    int replacedFrames = 0;
};

} // namespace marey::animation::repair
