#pragma once

#include "model/edit/keys/CopyKeys.h"

/// Keys on the system's clipboard, so that they can go from one document to another.
namespace marey::graph {

void putOnClipboard(const std::vector<edit::CopiedCurve> &curves);
/// Empty if it holds no keys.
std::vector<edit::CopiedCurve> keysOnClipboard();

} // namespace marey::graph
