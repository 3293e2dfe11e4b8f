#pragma once

#include "app/cli/Batch.h"

namespace marey::cli {

/// Gives each task an output in `folder`, named after its input. Of several that would be the same file on any system,
/// the later ones are numbered, with a note. A task that would replace an input is refused.
void nameOutputs(std::vector<Task> &tasks, const QString &folder, const QString &extension, const OutputGuard &guard);

} // namespace marey::cli
