#pragma once

#include <QString>

namespace marey::common {

/// The text as a search compares it, with no case and no accents: "Bézier" gives "bezier".
QString foldedForSearch(const QString &text);

} // namespace marey::common
