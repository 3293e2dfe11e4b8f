#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"
#include "model/io/bvh/Cursor.h"
#include "model/io/bvh/Take.h"

/// The two parts of a BVH. Bad input throws a Failure.
namespace marey::io::bvh {

/// At least one joint. Stops before MOTION, or at the end.
std::vector<Joint> parseHierarchy(Cursor &cursor, Warnings &warnings);

/// `fps` stands in for the file's Frame Time, which may then be missing or wrong.
/// `text` is the cursor's. It is used up, so that a long take and its text are never both whole in memory.
Motion parseMotion(Cursor &cursor, QByteArray &text, const std::vector<Joint> &joints, std::optional<double> fps,
                   Warnings &warnings, Progress &progress);

/// Bridges each run of NaN in a column with a straight line, an angle the short way round, and warns of them.
void fillGaps(Motion &motion, const std::vector<Joint> &joints, Warnings &warnings);

} // namespace marey::io::bvh
