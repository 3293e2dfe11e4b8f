#pragma once

#include <marey/plugin/PropertySpec.h>

namespace marey::scene {

inline constexpr plugin::Interval validStripSpeed{1e-6, 1e6};
/// Seconds.
inline constexpr plugin::Interval validFade{0, 1e6};

} // namespace marey::scene
