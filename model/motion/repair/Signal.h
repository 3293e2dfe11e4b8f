#pragma once

#include "model/motion/repair/Subject.h"

namespace marey::motion::repair {

using Sample = Eigen::Vector4d;

/// From this many frames a second, even a faint fault is faster than any movement.
inline constexpr double highRate = 90;

/// A joint's turn or offset through the take, as vectors whose distances are about degrees: a scaled quaternion, which
/// knows no gimbal lock, or an offset of which 5 mm count as a degree.
struct Signal {
    /// With no samples; signalsOf gives whole ones.
    Signal(const Subject &subject, int joint, bool ofTurn);

    int count() const { return static_cast<int>(samples.size()); }
    /// From this frame to the next.
    Sample step(int frame) const { return samples[frame + 1] - samples[frame]; }

    /// Replaces these samples with a cubic between their neighbours, or at an end with a straight line. At least one
    /// sample must be left.
    void fill(FrameRange frames, double fps);
    /// Writes these samples back.
    void store(Subject &subject, FrameRange frames) const;

    /// `distance` is one between samples.
    Fault fault(const Subject &subject, Kind kind, FrameRange frames, double distance) const;
    /// Whether the fault is one that `fault` gave.
    bool has(const Fault &fault) const { return fault.point == point && (fault.unit == Unit::Degrees) == isTurn; }

    int point;
    bool isTurn;
    /// The samples are the angles themselves: a joint that lacks a ring could not take every blend of its quaternions.
    bool isAngles;
    /// What a quaternion or a metre is multiplied by.
    double gain;
    std::vector<Sample> samples;

private:
    Quaternion turnFor(const Subject &subject, int frame) const;
};

/// Those that change.
std::vector<Signal> signalsOf(const Subject &subject);

/// For each signal, those of the nearest joints above and below it that turn, and for an offset its own joint's turn.
std::vector<std::vector<int>> neighboursOf(const Subject &subject, std::span<const Signal> all);

/// Differences of differences, `order` deep. There are that many fewer than samples.
template <typename T>
std::vector<T> differences(std::vector<T> samples, int order)
{
    for (int pass = 0; pass < order && !samples.empty(); ++pass) {
        for (std::size_t at = 0; at + 1 < samples.size(); ++at)
            samples[at] = samples[at + 1] - samples[at];
        samples.pop_back();
    }
    return samples;
}

/// The size of all the signals' steps together, for each frame but the last.
std::vector<double> stepSizes(std::span<const Signal> all, int frameCount);

} // namespace marey::motion::repair
