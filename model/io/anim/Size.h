#pragma once

#include "model/base/Result.h"

#include <string_view>

namespace marey::io::anim {

/// Fails, with the line, where JSON text passes a limit on its values or its nesting. It allocates nothing, and the
/// text need not be valid. `depth` is that of the lists and objects which will be around it.
Result<> checkSize(std::string_view json, int depth = 0);

} // namespace marey::io::anim
