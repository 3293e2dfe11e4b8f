#pragma once

#include "model/animation/Skeleton.h"

namespace marey::animation {

/// With an adult's shares of mass in each part, leaving out those that the body lacks. It must have legs.
Vector3 centreOfMass(const HumanoidMap &body, const Positions &pose);

/// The convex outline of those parts of the soles that are down, at the height `floor`; empty in the air. Y is up, and
/// the body must have legs. A foot that is known not to bear weight can be left out.
std::vector<Vector3> supportPolygon(const Skeleton &skeleton, const HumanoidMap &body, const Positions &pose,
                                    double floor, std::array<bool, 2> mayBear = {true, true});

/// Whether the point is above or below the inside of such a polygon.
bool isOver(const Vector3 &point, std::span<const Vector3> polygon);

} // namespace marey::animation
