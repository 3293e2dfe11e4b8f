#pragma once

#include "model/io/Format.h"

/// Acclaim's pair of formats: a skeleton (ASF) and its motions (AMC). See docs/captures.md.
namespace marey::io::acclaim {

/// The ASF beside an AMC: that with the same name, else the same subject, else the only one.
scene::Result<QString> findSkeleton(const QString &amcPath);

/// An AMC, with the ASF that the options name or that findSkeleton finds.
scene::Result<scene::Scene> readMotion(const Source &amc, const scene::Catalog &catalog, const ReadOptions &options,
                                       scene::Progress &progress);

/// The same from both files' bytes; touches no file.
scene::Result<scene::Scene> readPair(const Source &asf, const Source &amc, const ReadOptions &options,
                                     scene::Progress &progress);

/// An ASF alone, in its rest pose.
scene::Result<scene::Scene> readSkeleton(const Source &asf, const scene::Catalog &catalog, const ReadOptions &options,
                                         scene::Progress &progress);

/// The evaluated motion of a skeleton that came as ASF, and that skeleton beside it under the same name. Writes nothing
/// if a different ASF has that name.
scene::Result<> writePair(const scene::Scene &scene, const scene::Catalog &catalog, const QString &amcPath,
                          scene::Progress &progress);

} // namespace marey::io::acclaim
