#pragma once

#include "model/base/Shared.h"

#include <QByteArray>
#include <QString>

#include <map>
#include <optional>
#include <vector>

namespace marey::scene {

/// A named moment.
struct Marker {
    /// Seconds.
    double time = 0;
    QString name;

    bool operator==(const Marker &) const = default;
};

/// Resulting values, by a node's poseKey and then by channel.
using PoseValues = std::map<QString, std::map<QString, double>>;

struct NamedPose {
    QString name;
    PoseValues values;

    bool operator==(const NamedPose &) const = default;
};

/// The most bytes that a sound file may have: an hour of CD-quality FLAC, or twenty minutes of WAV.
inline constexpr qint64 maxSoundBytes = 400'000'000;

struct Sound {
    QString name;
    /// The file as it was imported, in any format.
    Shared<QByteArray> file;
    /// The scene's time at which it begins.
    double start = 0;
    bool muted = false;

    bool operator==(const Sound &) const = default;
};

/// What an animator keeps with a scene and that moves nothing in it.
struct Annotations {
    /// In rising time.
    std::vector<Marker> markers;
    /// Their names differ.
    std::vector<NamedPose> poses;
    std::optional<Sound> sound;

    bool operator==(const Annotations &) const = default;
};

} // namespace marey::scene
