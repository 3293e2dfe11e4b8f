#pragma once

#include "model/base/Result.h"

namespace marey::io {

/// If the file is Collada, a pickle, or an FBX under another name, says so and what to do.
std::optional<Diagnostic> recogniseForeign(const QString &path, const QByteArray &bytes);

} // namespace marey::io
