#pragma once

#include "model/reduce/Corridor.h"

/// Choosing one curve's knots. Each takes a time in proportion to the frames.
namespace marey::animation::reduce {

/// Brings the spline, which may be empty, within the corridor at every frame, adding knots where it must.
void conform(Spline &spline, Corridor &corridor);

/// Takes out the knots that a spline within the corridor can do without.
void thin(Spline &spline, Corridor &corridor);

/// Moves each knot a little, in time too, where that brings the spline nearer to the corridor's middle.
void settle(Spline &spline, Corridor &corridor);

} // namespace marey::animation::reduce
