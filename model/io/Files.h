#pragma once

#include "model/io/Format.h"

#include <functional>

/// Scenes from and to files. All of it is safe on any thread, and every message names its file.
namespace marey::io {

/// The native format comes first.
const std::vector<Format> &formats();
/// By the path's extension, in any letter case. Null if there is none.
const Format *formatOf(const QString &path);

/// `path` may be a Qt resource, such as ":/examples/ball.anim".
Result<scene::Scene> readScene(const QString &path, const scene::Catalog &catalog, const ReadOptions &options,
                               Progress &progress);

/// Fails, listing those that can be, unless the path's extension is of a format that can be written.
Result<> checkWritable(const QString &path);

/// In the format of the path's extension. A failure or a cancellation leaves any old file whole.
Result<> writeScene(const scene::Scene &scene, const scene::Catalog &catalog, const QString &path, Progress &progress,
                    const WriteOptions &options = {});

/// Replaces the file with what `write` gives, if that succeeds. Otherwise any old file stays whole.
Result<> writeAtomically(const QString &path, const std::function<Result<>(QIODevice &)> &write);

} // namespace marey::io
