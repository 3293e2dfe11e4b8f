#pragma once

#include "model/scene/Id.h"
#include "model/scene/Shared.h"

#include <QJsonObject>

#include <map>
#include <optional>
#include <vector>

namespace marey::scene {

/// One value for each frame of a clip, in metres or degrees.
using Samples = Shared<std::vector<double>>;

/// What was captured of one joint, by channel. A sample stands in place of the joint's own still value.
using Track = std::map<QString, Samples>;

/// A captured motion, with a rate of its own.
struct Clip {
    ClipId id;
    QString name;
    double fps = 120;
    /// True while the rate is a default, because the source did not say.
    bool fpsAssumed = false;
    /// At least 1; the size of every Samples.
    int frameCount = 1;
    /// By joint key: a joint's `bind` property, which survives renaming and duplication.
    std::map<QString, Track> tracks;
    /// Members that this version does not know.
    QJsonObject extra;

    /// Seconds from the first sample to the last.
    double length() const { return (frameCount - 1) / fps; }

    bool operator==(const Clip &) const = default;
};

using ClipPtr = Shared<Clip>;

/// A stretch of a clip, played by a character. Its first pose holds before it and its last pose after it.
struct Strip {
    ClipId clip;
    /// The scene's time, in seconds, at which it begins.
    double start = 0;
    /// The clip's frames that it plays; by default to the last.
    int firstFrame = 0;
    std::optional<int> lastFrame;
    /// Above zero; 2 is twice as fast.
    double speed = 1;
    /// Seconds from its start over which it takes over from the strip before.
    double fade = 0;
    /// It is moved and turned to carry on from where the strip before has got to.
    bool linesUp = false;
    /// Members that this version does not know.
    QJsonObject extra;

    /// The frame of `played`, with its fraction, that shows at the scene's `time`. Within sameTime of a sample it is
    /// whole.
    double frameAt(const Clip &played, double time) const;
    /// The scene's time at which a frame of `played` shows.
    double timeOf(const Clip &played, double frame) const
    {
        return start + (frame - firstFrame) / (played.fps * speed);
    }
    /// The last frame that it plays.
    int endFrame(const Clip &played) const;
    double endTime(const Clip &played) const { return timeOf(played, endFrame(played)); }

    bool operator==(const Strip &) const = default;
};

} // namespace marey::scene
