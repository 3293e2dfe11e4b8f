#pragma once

#include "model/sources/walk/Course.h"

namespace marey::animation {

/// How a path's clock is held up by a course's interludes.
class Waits
{
public:
    Waits(const Path &path, const Course::Options &options);

    /// The seconds that it has lost by this time of the course.
    double lagAt(double time) const;

    /// Whether the body keeps going through this interlude, as in a running jump, and so the path too.
    bool keepsGoing(std::size_t interlude) const { return m_keepsGoing[interlude]; }

private:
    /// It stands still in `times`, and slows before and speeds up after them in `ramp` seconds.
    struct Wait {
        Interval times;
        double ramp = 0;
    };

    std::vector<Wait> m_waits;
    std::vector<bool> m_keepsGoing;
};

} // namespace marey::animation
