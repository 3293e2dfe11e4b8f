#pragma once

#include "model/io/bvh/Cursor.h"
#include "model/io/bvh/Take.h"
#include "model/scene/Progress.h"
#include "model/scene/Result.h"

/// The two parts of a BVH. Bad input throws a Failure.
namespace marey::io::bvh {

/// At least one joint. Stops before MOTION, or at the end.
std::vector<Joint> parseHierarchy(Cursor &cursor, scene::Warnings &warnings);

/// `fps` stands in for the file's Frame Time, which may then be missing or wrong.
Motion parseMotion(Cursor &cursor, const std::vector<Joint> &joints, std::optional<double> fps,
                   scene::Warnings &warnings, scene::Progress &progress);

} // namespace marey::io::bvh
