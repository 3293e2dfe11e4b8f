#pragma once

#include "model/animation/PoseSource.h"
#include "model/base/Result.h"
#include "model/paths/Path.h"

#include <functional>

namespace marey::animation {

/// How a body goes along a path: where it is, which way it faces, and how far through its cycle of two steps.
///
/// The phase advances by distance covered, or by turning where that takes more steps. It comes to rest only on a
/// multiple of a half, where both feet are down; the steps before and after a rest are shortened to land there. Where
/// an open path starts or ends on the move, the body starts before it and stops after it.
class Course
{
public:
    /// Samples a second.
    static constexpr double rate = 60;
    static constexpr int samplesIn(double seconds) { return static_cast<int>(seconds * rate); }
    /// Seconds.
    static constexpr double longest = 3600;

    struct Options {
        /// Metres a cycle, at a time and a speed; above zero.
        std::function<double(double time, double speed)> stride;
        /// Radians added to the heading at a time, if set.
        std::function<double(double time)> turn;
        /// Metres.
        double legLength = 0.85;
        /// The path's seconds for each of the course's, and its metres for each of the course's.
        double speed = 1;
        double scale = 1;
        /// Times that it must cover besides those of an open path: a closed one has no end.
        std::optional<Interval> times;
        /// Nothing is seen before an open path's start, or after its end, so it walks on there in full stride.
        bool runsIn = false;
        bool runsOut = false;
        /// At a rest it turns before it sets off, and not as it does.
        bool turnsAtRest = false;
    };

    struct State {
        Placement body;
        /// In cycles.
        double phase = 0;
        /// From standing, at 0, to full strides, at 1.
        double strideWeight = 0;
        /// From 0 at a rest to 1 a third of a cycle from it, however short the steps.
        double stepWeight = 0;
    };

    /// Where the body stands still, and at which multiple of half a cycle.
    struct Rest {
        int halves = 0;
        Placement body;
    };

    /// Fails if it would last longer than `longest`, or go out of range.
    static Result<Course> plan(const Path &path, const Options &options);

    /// Before its first sample and after its last, it is as there.
    State at(double time) const;
    /// When the phase first gets there.
    double timeAt(double phase) const;

    /// In rising phase. It starts with one and ends with one, which may be the same.
    const std::vector<Rest> &rests() const { return m_rests; }

    /// For tables of its users' own, to be read with splineAt.
    int sampleCount() const { return static_cast<int>(m_phases.size()); }
    double timeOf(int sample) const { return m_start + sample / rate; }
    double indexAt(double time) const { return (time - m_start) * rate; }

private:
    class Planner;

    double m_start = 0;
    std::vector<Vector3> m_places;
    std::vector<double> m_headings;
    std::vector<double> m_phases;
    std::vector<double> m_strideWeights;
    std::vector<double> m_stepWeights;
    std::vector<Rest> m_rests;
};

} // namespace marey::animation
