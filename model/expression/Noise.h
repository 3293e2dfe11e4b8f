#pragma once

namespace marey::expression {

/// Smooth value noise from -1 to 1, with features about one unit across. The same on every run and machine.
double noise(double x, double y = 0, double z = 0);

} // namespace marey::expression
