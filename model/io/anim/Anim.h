#pragma once

#include "model/io/Format.h"

/// Marey's own format; see docs/file-format.md.
namespace marey::io::anim {

/// The newest that can be read, and the one that is written.
inline constexpr int version = 1;

/// Touches no file but the models that it names. The options are for captures, so giving any earns a warning.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);

/// Equal scenes give equal bytes.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);
/// The same, but its models and its sound are in files of their own, which need not be written again.
Result<> writeApart(const scene::Scene &scene, const scene::Catalog &catalog, const AssetFiles &fileOf,
                    QIODevice &device, Progress &progress);

} // namespace marey::io::anim
