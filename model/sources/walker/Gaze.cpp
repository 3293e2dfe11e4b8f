#include "model/sources/walker/Gaze.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

using kinematics::toRadians;

namespace {

/// The angle itself up to `free`, and then slowing towards `most`.
double limited(double angle, double free, double most)
{
    const double beyond = std::abs(angle) - free;
    return beyond <= 0 ? angle : std::copysign(free + (most - free) * std::tanh(beyond / (most - free)), angle);
}

} // namespace

Gaze::Gaze(const Vector3 &sight)
{
    const double level = onGround(sight).norm();
    const double bearing = headingOf(sight);
    // Straight up or down, no bearing is better than another.
    const double sureness = ease(level / (sight.norm() + 1e-12) / 0.4);
    across = sureness * limited(bearing, toRadians(62), toRadians(78));
    down = limited(std::atan2(-sight.y(), level), toRadians(40), toRadians(55));
    interest = (1 - sureness * ease(std::abs(bearing), toRadians(110), toRadians(175))) * ease(sight.norm() / 0.15);
    across *= ease(std::abs(bearing), std::numbers::pi, toRadians(150));
}

} // namespace marey::animation
