#pragma once

#include <optional>
#include <string_view>

namespace marey::io::bvh {

/// The simplest rate whose frame time, rounded or cut to these digits, is this text: ".0083333" gives 120. Unset if it
/// is no number, or gives no valid rate.
std::optional<double> rateOf(std::string_view frameTime);

} // namespace marey::io::bvh
