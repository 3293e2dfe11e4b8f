#pragma once

#include <array>

namespace marey::scene {

/// What files call each Leaving.
inline constexpr std::array leavingNames{"smooth", "linear", "stepped"};

} // namespace marey::scene
