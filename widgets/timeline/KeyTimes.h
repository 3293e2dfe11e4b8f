#pragma once

#include "model/document/Workspace.h"

namespace marey::timeline {

/// The times, rising and without repeats, of the keys that the selection covers.
std::vector<double> keyTimes(const document::Workspace &workspace);

} // namespace marey::timeline
