#pragma once

#include "model/base/Result.h"

#include <QJsonObject>

namespace marey::io::anim {

/// The top-level object of decoded text. Fails, with the line, on bad syntax or a repeated member, and names the other
/// programs' formats that share our extension.
Result<QJsonObject> parse(const QByteArray &text);

} // namespace marey::io::anim
