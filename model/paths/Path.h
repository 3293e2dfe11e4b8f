#pragma once

#include "model/animation/Skeleton.h"
#include "model/base/PathPoint.h"

namespace marey::animation {

/// For each number of a point: seconds, metres, or metres a second.
inline constexpr Interval validOnPath{-1e6, 1e6};

/// A cubic Hermite spline through timed points. An open one rests at its ends outside their times, and a closed one
/// goes round for ever. With no points it rests at the origin.
class Path
{
public:
    /// A point with its velocity worked out.
    struct Knot {
        double time = 0;
        Vector3 position = Vector3::Zero();
        Vector3 velocity = Vector3::Zero();
    };

    Path() : Path({}, false) {}
    /// `closing` is the time from the last point back to the first; with zero it is the mean of the other gaps.
    Path(std::span<const PathPoint> points, bool closed, double closing = 0);

    /// One for each point, and on a closed path the first again at the end. There is at least one.
    const std::vector<Knot> &knots() const { return m_knots; }
    bool isClosed() const { return m_isClosed; }
    double start() const { return m_knots.front().time; }
    double end() const { return m_knots.back().time; }

    Vector3 position(double time) const;
    Vector3 velocity(double time) const;
    /// The way that it goes, of unit length. At rest it is the way that it last went, or else will first go, or else
    /// +Z.
    Vector3 direction(double time) const;

private:
    /// The knot that a piece starts at, and how far along the piece, from 0 to 1.
    struct Place {
        std::size_t knot = 0;
        double share = 0;
    };

    Place placeAt(double time) const;
    Vector3 slope(Place place) const;

    std::vector<Knot> m_knots;
    bool m_isClosed = false;
};

} // namespace marey::animation
