#pragma once

#include "model/animation/PoseSource.h"
#include "model/animation/Skeleton.h"

namespace marey::animation {

/// With an adult's shares of mass in each part, leaving out those that the body lacks. It must have legs.
Vector3 centreOfMass(const HumanoidMap &body, const Positions &pose);

/// The convex outline of those parts of the soles that are down; empty in the air. It lies at the height `floor`, or at
/// that of the lowest planted foot if that is on other ground. A foot of which nothing is known is down if it is near
/// the floor. Y is up, and the body must have legs.
std::vector<Vector3> supportPolygon(const Skeleton &skeleton, const HumanoidMap &body, const Positions &pose,
                                    double floor, std::array<Footing, 2> feet = {});

/// Whether the point is above or below the inside of such a polygon.
bool isOver(const Vector3 &point, std::span<const Vector3> polygon);

} // namespace marey::animation
