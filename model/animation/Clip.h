#pragma once

#include "model/animation/Contact.h"
#include "model/animation/Track.h"
#include "model/base/Id.h"
#include "model/base/Shared.h"
#include "model/base/Timing.h"

#include <QJsonObject>

#include <map>
#include <optional>
#include <vector>

namespace marey::animation {

/// Where a channel lies among a joint's tracks: "rotation.y" is component 1 of the track "rotation". A name that does
/// not end in an axis is a scalar track of its own.
struct TrackPlace {
    explicit TrackPlace(const QString &channel);

    QString property;
    int component = 0;
    Track::Type type = Track::Type::Scalar;
};

/// What a clip has for one joint, by property. A track's values stand in place of the joint's rest values.
struct JointTracks {
    /// Null if there is none.
    const Track *find(const QString &property) const;
    /// Null unless a track drives the channel.
    const Track *driving(const QString &channel) const;
    /// A channel's samples, for which a track is added if there is none. Any that there is must be sampled.
    Samples &operator[](const QString &channel);
    /// Those that are driven.
    QStringList channels() const;

    bool operator==(const JointTracks &) const = default;

    std::map<QString, Track> byProperty;
};

/// A stored motion, with a rate of its own: a capture, or an animation from another program.
struct Clip {
    ClipId id;
    QString name;
    double fps = 120;
    /// True while the rate is a default, because the source did not say.
    bool fpsAssumed = false;
    /// At least 1; the number of keys in every track that lists no times.
    int frameCount = 1;
    /// By joint key: a joint's `bind` property, which survives renaming and duplication.
    std::map<QString, JointTracks> tracks;
    /// In its own seconds, as the user set them. Unset while they are left to be detected.
    Contacts contacts;
    /// The stretch that a walk repeats, in its own seconds. Open while it is left to be found.
    Interval cycle;
    /// In its own seconds: a gait that is found to hold one of these is switched off.
    std::vector<double> gaitsOff;
    /// Members that this version does not know.
    QJsonObject extra;

    /// Seconds from the first sample to the last.
    double length() const { return (frameCount - 1) / fps; }

    /// Whether each end of the cycle is open, or lies within the clip or a frame past its end.
    bool holdsCycle() const
    {
        const auto holds = [&](double time) {
            return std::isinf(time) || (time > -sameTime && time * fps < frameCount + 0.5);
        };
        return cycle.min <= cycle.max && holds(cycle.min) && holds(cycle.max);
    }
    /// Whether both have the same keys at the same times.
    bool movesAs(const Clip &other) const
    {
        return fps == other.fps && frameCount == other.frameCount && tracks == other.tracks;
    }
    /// Null if it has none for the joint.
    const JointTracks *tracksOf(const QString &joint) const;
    /// Null unless a track drives the channel.
    const Track *driving(const QString &joint, const QString &channel) const;
    /// Empty unless the channel has a sampled track.
    Samples samples(const QString &joint, const QString &channel) const;
    /// The numbers in all its keys.
    qint64 sampleCount() const;

    /// With only these frames. Past its end, the last is repeated.
    Clip cropped(FrameRange frames) const;
    /// The same frames, played at another rate. Here and above, keys, contacts and the cycle stay on their frames.
    Clip atRate(double rate) const;

    bool operator==(const Clip &) const = default;
};

/// What the name of a loop ends in. Godot goes by it.
inline const QString loopSuffix = QStringLiteral("-loop");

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
    /// It plays on the back, the arms and the head alone, over whatever else the character does.
    bool upperBody = false;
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

} // namespace marey::animation
