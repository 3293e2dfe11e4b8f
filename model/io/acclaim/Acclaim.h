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

} // namespace marey::io::acclaim
