#include "model/io/baking/Angles.h"

#include <algorithm>

namespace marey::io::baking {

using namespace kinematics;

namespace {

/// Degrees: 0.02 mm at the end of a limb two metres long.
constexpr double stillAngle = 5e-4;
/// A step of more degrees than this may be a flip to the other set of angles that gives the same turn.
constexpr double suspectStep = 90;

bool isSameTurn(const Quaternion &a, const Quaternion &b)
{
    return (a.conjugate() * b).vec().norm() < 1e-6;
}

} // namespace

std::vector<Vector3> continuousAngles(const animation::Series<Quaternion> &turns, RotationOrder order,
                                      const animation::Series<Vector3> &stated)
{
    std::vector<Vector3> angles;
    angles.reserve(turns.size());
    Vector3 previous = stated.empty() ? Vector3::Zero() : stated[0];
    for (int frame = 0; frame < turns.size(); ++frame) {
        std::optional<Vector3> kept;
        if (!stated.empty() && isSameTurn(fromAngles(stated[frame], order), turns[frame]))
            kept = stated[frame].binaryExpr(previous, &nearestTurn);
        if (!kept || (*kept - previous).lpNorm<Eigen::Infinity>() > suspectStep) {
            const Vector3 solved = toAngles(turns[frame], order, previous);
            // A flip changes all three angles, so one that stood still shows a real move: a hinge stays a hinge.
            const bool isPlanar = kept && ((*kept - previous).array() == 0).any();
            if (!kept || (!isPlanar && (solved - previous).norm() < (*kept - previous).norm() - stillAngle))
                kept = solved;
        }
        previous = *kept;
        angles.push_back(previous);
    }
    return angles;
}

bool turnsAbout(std::span<const Vector3> angles, int axis, double rest)
{
    return std::ranges::any_of(
        angles, [&](const Vector3 &angle) { return std::abs(nearestTurn(angle[axis], rest) - rest) > stillAngle; });
}

double largestStep(std::span<const Vector3> angles)
{
    double largest = 0;
    for (std::size_t frame = 1; frame < angles.size(); ++frame)
        largest = std::max(largest, (angles[frame] - angles[frame - 1]).lpNorm<Eigen::Infinity>());
    return largest;
}

} // namespace marey::io::baking
