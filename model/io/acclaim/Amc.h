#pragma once

#include "model/base/Progress.h"
#include "model/io/acclaim/Asf.h"

namespace marey::io::acclaim {

/// As the file gives it, in its units.
struct Motion {
    /// At least 1.
    int frameCount = 0;
    bool radians = false;
    /// From :SAMPLES-PER-SECOND, which most files lack.
    std::optional<double> fps;
    /// By bone, then by its Dof, a value for each frame. A bone that the file never gives has no columns.
    std::vector<std::vector<std::vector<double>>> columns;
};

/// `asfName` names the skeleton in messages.
Result<Motion> parseAmc(const Source &source, const Skeleton &skeleton, const QString &asfName, Progress &progress);

} // namespace marey::io::acclaim
