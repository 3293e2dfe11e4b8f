#pragma once

#include "model/scene/Result.h"

#include <QJsonObject>

namespace marey::io::anim {

/// The file's top-level object. Fails, with the line, on bad syntax or a repeated member, and names the other
/// programs' formats that share our extension.
scene::Result<QJsonObject> parse(const QByteArray &bytes);

} // namespace marey::io::anim
