#include "model/animation/Clip.h"

#include "model/base/Timing.h"

#include <algorithm>
#include <cmath>

namespace marey::animation {

TrackPlace::TrackPlace(const QString &channel) : property(channel)
{
    const qsizetype dot = channel.size() - 2;
    if (const qsizetype axis = dot > 0 && channel[dot] == u'.' ? QStringView(u"xyz").indexOf(channel.back()) : -1;
        axis >= 0) {
        property.truncate(dot);
        component = static_cast<int>(axis);
        type = property == u"rotation" ? Track::Type::Euler : Track::Type::Vector;
    }
}

const Track *JointTracks::find(const QString &property) const
{
    const auto found = byProperty.find(property);
    return found == byProperty.end() ? nullptr : &found->second;
}

const Track *JointTracks::driving(const QString &channel) const
{
    const TrackPlace place(channel);
    const Track *track = find(place.property);
    const bool isScalar = place.type == Track::Type::Scalar;
    return track && track->values[place.component] && (track->type == Track::Type::Scalar) == isScalar ? track
                                                                                                       : nullptr;
}

Samples &JointTracks::operator[](const QString &channel)
{
    const TrackPlace place(channel);
    return byProperty.try_emplace(place.property, Track{place.type}).first->second.values[place.component];
}

QStringList JointTracks::channels() const
{
    QStringList names;
    for (const auto &[property, track] : byProperty) {
        for (int axis = 0; axis < 3; ++axis) {
            if (track.values[axis])
                names << (track.type == Track::Type::Scalar ? property : property + '.' + "xyz"[axis]);
        }
    }
    return names;
}

const JointTracks *Clip::tracksOf(const QString &joint) const
{
    const auto found = tracks.find(joint);
    return found == tracks.end() ? nullptr : &found->second;
}

const Track *Clip::driving(const QString &joint, const QString &channel) const
{
    const JointTracks *own = tracksOf(joint);
    return own ? own->driving(channel) : nullptr;
}

Samples Clip::samples(const QString &joint, const QString &channel) const
{
    const Track *track = driving(joint, channel);
    return track && track->isSampled() ? track->values[TrackPlace(channel).component] : Samples();
}

qint64 Clip::sampleCount() const
{
    qint64 count = 0;
    for (const auto &[joint, own] : tracks) {
        for (const auto &[property, track] : own.byProperty) {
            for (const Samples &values : track.values)
                count += values ? std::ssize(*values) : 0;
        }
    }
    return count;
}

Clip Clip::cropped(FrameRange frames) const
{
    Clip clip = *this;
    if (frames == FrameRange{0, frameCount - 1})
        return clip;
    clip.frameCount = frames.count();
    clip.contacts = retimed(contacts, -frames.first / fps);
    clip.cycle = {cycle.min - frames.first / fps, cycle.max - frames.first / fps};
    if (!clip.holdsCycle())
        clip.cycle = {};
    for (double &time : clip.gaitsOff)
        time -= frames.first / fps;
    const auto crop = [&](const Samples &all) {
        std::vector<double> kept(all ? frames.count() : 0);
        for (int frame = 0; frame < std::ssize(kept); ++frame)
            kept[frame] = (*all)[std::min(frames.first + frame, frameCount - 1)];
        return all ? Samples(std::move(kept)) : all;
    };
    for (auto &[joint, own] : clip.tracks) {
        for (auto &[property, track] : own.byProperty) {
            track.times = mapped(track.times, 1, -frames.first / fps);
            for (auto *numbers : {&track.values, &track.slopesIn, &track.slopesOut}) {
                if (!track.times)
                    std::ranges::transform(*numbers, numbers->begin(), crop);
            }
        }
    }
    return clip;
}

Clip Clip::atRate(double rate) const
{
    Clip clip = *this;
    clip.fps = rate;
    clip.contacts = retimed(contacts, 0, fps / rate);
    clip.cycle = {cycle.min * (fps / rate), cycle.max * (fps / rate)};
    for (double &time : clip.gaitsOff)
        time *= fps / rate;
    for (auto &[joint, own] : clip.tracks) {
        for (auto &[property, track] : own.byProperty) {
            track.times = mapped(track.times, fps / rate);
            for (auto *slopes : {&track.slopesIn, &track.slopesOut}) {
                for (Samples &component : *slopes)
                    component = mapped(component, rate / fps);
            }
        }
    }
    return clip;
}

double Strip::frameAt(const Clip &played, double time) const
{
    const double rate = played.fps * speed;
    const int last = endFrame(played);
    const double frame = std::clamp<double>(firstFrame + (time - start) * rate, std::min(firstFrame, last), last);
    const int before = static_cast<int>(frame);
    const double whole = before + (frame - before < 0.5 ? 0 : 1);
    return std::abs(frame - whole) <= sameTime * rate ? whole : frame;
}

int Strip::endFrame(const Clip &played) const
{
    return std::clamp(lastFrame.value_or(played.frameCount - 1), 0, played.frameCount - 1);
}

} // namespace marey::animation
