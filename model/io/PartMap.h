#pragma once

#include "model/base/Result.h"

#include <map>

namespace marey::io {

/// Reads a JSON object of joints' names by body part: {"left knee": "shin_L"}. A part may be in any letter case, and
/// spelt with underscores or hyphens. Null gives an empty name.
Result<std::map<QString, QString>> readPartMap(const QString &path);

} // namespace marey::io
