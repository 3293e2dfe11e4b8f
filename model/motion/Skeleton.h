#pragma once

#include "model/kinematics/Math.h"

#include <QString>

#include <span>
#include <vector>

/// Maths on arrays of poses. Nothing here knows a Scene.
namespace marey::motion {

using kinematics::Vector3;

inline constexpr int noPoint = -1;

/// A joint, or the tip of a bone that no joint follows.
struct Point {
    /// Empty for a tip.
    QString name;
    int parent = noPoint;
    bool isTip = false;

    bool operator==(const Point &) const = default;
};

/// Parents come before their children.
using Skeleton = std::vector<Point>;
/// Where each point is, in any one unit.
using Pose = std::vector<Vector3>;
using Poses = std::span<const Pose>;

/// Whether `point` is `ancestor` or below it.
bool isWithin(const Skeleton &skeleton, int point, int ancestor);
/// The lowest point that both are within; noPoint if they have different roots.
int commonAncestor(const Skeleton &skeleton, int a, int b);
/// The value that this share of the others, from 0 to 1, lies below. There must be one.
double quantile(std::vector<double> values, double share);

} // namespace marey::motion
