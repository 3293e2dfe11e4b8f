#pragma once

#include "model/repair/Subject.h"

namespace marey::animation::repair {

using Sample = Eigen::Vector4d;

/// From this many frames a second, even a faint fault is faster than any movement.
inline constexpr double highRate = 90;

/// A joint's turn or offset through the take, as vectors whose distances are about degrees: a scaled quaternion, which
/// knows no gimbal lock, or an offset of which 5 mm count as a degree.
struct Signal {
    /// With no samples until it is loaded.
    Signal(const Subject &subject, int joint, bool ofTurn);

    /// With the samples that the subject has now.
    Signal loaded(const Subject &subject) const;

    int count() const { return static_cast<int>(samples.size()); }
    /// From this frame to the next.
    Sample step(int frame) const { return samples[frame + 1] - samples[frame]; }

    /// Replaces these samples with a cubic between their neighbours, or at an end with a straight line. At least one
    /// sample must be left.
    void fill(FrameRange frames, double fps);
    /// Writes these samples back.
    void store(Subject &subject, FrameRange frames) const;

    /// Puts one into a pose instead.
    void show(const Subject &subject, int frame, Pose &pose) const;
    /// `distance` is one between samples.
    Fault fault(const Subject &subject, Kind kind, FrameRange frames, double distance) const;
    /// Whether the fault is one that `fault` gave.
    bool has(const Fault &fault) const { return fault.bone == bone && (fault.unit == Unit::Degrees) == isTurn; }

    int bone;
    bool isTurn;
    /// The samples are the angles themselves: a joint that lacks a ring could not take every blend of its quaternions.
    bool isAngles;
    /// What a quaternion or a metre is multiplied by.
    double gain;
    std::vector<Sample> samples;

private:
    Quaternion turnFor(const Subject &subject, int frame) const;
};

/// Those that change, with no samples: together they would take as much memory as the motion.
std::vector<Signal> signalsOf(const Subject &subject);

/// The same, each loaded as a loop comes to it.
class LoadedSignals
{
public:
    explicit LoadedSignals(const Subject &subject) : m_subject(subject), m_all(signalsOf(subject)) {}

    struct Iterator {
        Signal operator*() const { return at->loaded(*subject); }
        void operator++() { ++at; }
        bool operator==(const Iterator &) const = default;

        const Subject *subject;
        std::vector<Signal>::const_iterator at;
    };

    Iterator begin() const { return {&m_subject, m_all.begin()}; }
    Iterator end() const { return {&m_subject, m_all.end()}; }
    std::size_t size() const { return m_all.size(); }

private:
    const Subject &m_subject;
    std::vector<Signal> m_all;
};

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

} // namespace marey::animation::repair
