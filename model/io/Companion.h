#pragma once

#include "model/base/Result.h"

#include <QByteArray>

namespace marey::io {

/// The contents of a file that the file at `owner` names, such as a texture. It must lie in the owner's folder or
/// below, also once links are followed; a failure says why it was not read. An owner with no path has no companions.
Result<QByteArray> loadCompanion(const QString &owner, const QString &name);

} // namespace marey::io
