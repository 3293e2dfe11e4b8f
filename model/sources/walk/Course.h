#pragma once

#include "model/animation/PoseSource.h"
#include "model/base/Result.h"
#include "model/paths/Ground.h"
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

    /// How it is going, smoothed over about a step.
    struct Pace {
        /// Metres a second.
        double speed = 0;
        /// Radians about Y from the way that it faces to the way that it goes.
        double direction = 0;
        /// Metres that it climbs for each that it goes.
        double slope = 0;
        /// From 0 on smooth ground to 1 on stairs.
        double stairs = 0;
    };

    /// A time in which the body does something else. A path that is moving waits for it, unless the body keeps going
    /// too. The course then goes on from where the body has got to, and makes its way back to the path.
    struct Interlude {
        Interval times;
        /// The seconds at each end in which the course still shows.
        double fade = 0;
        /// From the middle of one fade to that of the other, in the axes that it starts in: how far the body goes, and
        /// the radians that it turns.
        Vector3 travel = Vector3::Zero();
        double turn = 0;
        /// Metres a second, at whichever of its ends is slower.
        double speed = 0;
    };

    struct Options {
        /// Metres a cycle on level ground, at a time, at the speed just then, and at a pace; above zero.
        std::function<double(double time, double speed, const Pace &pace)> stride;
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

        /// If set, its height takes the place of the path's.
        Terrain terrain;
        /// In rising time, and apart.
        std::vector<Interlude> interludes;
    };

    struct State {
        Placement body;
        /// In cycles.
        double phase = 0;
        /// From standing, at 0, to full strides, at 1.
        double strideWeight = 0;
        /// From 0 at a rest to 1 a third of a cycle from it, however short the steps.
        double stepWeight = 0;
        Pace pace;
        /// Radians a second.
        double turning = 0;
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

    /// Where each interlude begins.
    Placement startOf(std::size_t interlude) const;

    /// Whether any ground lies under it.
    bool hasGround() const { return !m_levels.empty(); }
    /// The height of the ground at a place that it is near at this time. It must have ground.
    double groundAt(const Vector3 &place, double time) const;
    /// Gives the body a height for each sample.
    void setHeights(std::span<const double> heights);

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
    /// The members of a Pace.
    std::vector<Eigen::Vector4d> m_paces;
    /// With their times.
    std::vector<std::pair<double, Placement>> m_interludes;

    Terrain m_terrain;
    double m_headroom = 0;
    /// By sample: the height of the ground, and that of the path itself.
    std::vector<double> m_levels;
    std::vector<double> m_pathHeights;
};

/// The rotation vector, in the body's axes, that tips it into a hill that it climbs, and a little away from one that it
/// goes down.
Vector3 hillLean(const Course::State &state);

} // namespace marey::animation
