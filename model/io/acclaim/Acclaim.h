#pragma once

#include "model/io/Format.h"

/// Acclaim's pair of formats: a skeleton (ASF) and its motions (AMC). See docs/captures.md.
namespace marey::io::acclaim {

/// An AMC, with the ASF that the options name or that a SkeletonFinder finds.
Result<scene::Scene> readMotion(const Source &amc, const scene::Catalog &catalog, const ReadOptions &options,
                                Progress &progress);

/// The same from both files' bytes; touches no file.
Result<scene::Scene> readPair(const Source &asf, const Source &amc, const ReadOptions &options, Progress &progress);

/// An ASF alone, in its rest pose.
Result<scene::Scene> readSkeleton(const Source &asf, const scene::Catalog &catalog, const ReadOptions &options,
                                  Progress &progress);

/// The evaluated motion of a skeleton that came as ASF, and that skeleton beside it under the same name. Writes nothing
/// if a different ASF has that name and must stay. Every other AMC goes on getting the skeleton that it got.
Result<> writePair(const scene::Scene &scene, const scene::Catalog &catalog, const QString &amcPath,
                   const WriteOptions &options, Progress &progress);

} // namespace marey::io::acclaim
