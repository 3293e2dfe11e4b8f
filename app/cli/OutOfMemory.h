#pragma once

namespace marey::cli {

/// From now on, a failed allocation that nothing catches, on any thread, ends the program with a message and status 1.
void reportOutOfMemory();

} // namespace marey::cli
