#pragma once

#include <QLatin1String>

namespace marey::common {

/// The MIME type of a dragged clip. The data is its id, in UTF-8.
inline constexpr QLatin1String clipMimeType("application/x-marey-clip");

} // namespace marey::common
