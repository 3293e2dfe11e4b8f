#pragma once

#include "model/base/Result.h"

namespace marey::io {

/// If the file is FBX or Collada, by its first bytes or else by its extension, says so and how to make a BVH of it.
std::optional<Diagnostic> recogniseForeign(const QString &path, const QByteArray &bytes);

} // namespace marey::io
