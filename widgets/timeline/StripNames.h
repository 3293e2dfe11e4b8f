#pragma once

#include <QFontMetrics>
#include <QStringList>

namespace marey::timeline {

/// The name in so many pixels. One that does not fit first loses the words at its start and its end that it shares with
/// the most like of the others, so that "Armature|walk_left" and "Armature|walk_right" can still be told apart.
QString fittedName(const QString &name, const QStringList &others, const QFontMetrics &metrics, int width);

} // namespace marey::timeline
