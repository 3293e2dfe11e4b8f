#pragma once

#include <QStringList>

namespace marey::io {

/// The names, with `separator` and a number from 2 up after each repeat. The first of a name keeps it.
QStringList uniqueNames(const QStringList &names, QChar separator, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive);

} // namespace marey::io
