#pragma once

#include <QLocale>

namespace marey {

/// Frames times channels, in a file or a clip: above an hour of 65 joints of six channels at 120 Hz. In a scene file
/// every other value counts too.
inline constexpr qint64 maxSamples = 200'000'000;
/// Joints times frames, in a motion that is sampled: above an hour of 65 joints at 120 Hz.
inline constexpr qint64 maxPoses = 40'000'000;

/// "there are more than the limit of 10,000,000 keys".
inline QString tooMany(qint64 limit, const QString &things)
{
    return QString("there are more than the limit of %1 %2").arg(QLocale(QLocale::English).toString(limit), things);
}

} // namespace marey
