#pragma once

#include "model/paths/Path.h"

namespace marey::animation {

/// Metres along a path, against its time. On a closed path it covers one lap.
class PathLength
{
public:
    /// `path` must outlive it.
    explicit PathLength(const Path &path);

    double total() const { return m_marks.back().distance; }
    double atKnot(std::size_t knot) const { return m_marks[knot * m_stepsPerPiece].distance; }
    /// A time at which it has come this far, or as near to that as it comes.
    double timeAt(double distance) const;

private:
    struct Mark {
        double time = 0;
        double distance = 0;
    };

    double between(double from, double to) const;

    const Path &m_path;
    std::size_t m_stepsPerPiece;
    std::vector<Mark> m_marks;
};

/// Rising times, from the path's start to its end, between which straight lines cannot be told from the curve.
std::vector<double> drawingTimes(const Path &path);

} // namespace marey::animation
