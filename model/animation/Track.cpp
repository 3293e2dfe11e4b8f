#include "model/animation/Track.h"

#include "model/animation/Smooth.h"

#include <algorithm>

namespace marey::animation {

namespace {

using kinematics::Quaternion;
using kinematics::RotationOrder;
using kinematics::Vector3;

/// A place among a track's keys.
struct KeySpan {
    std::size_t key = 0;
    /// Of the way to the next key. At zero there may be none.
    double share = 0;
    /// From this key to the next.
    double seconds = 0;
};

KeySpan spanAt(const Track &track, double frame, double fps)
{
    const bool holds = track.interpolation == Interpolation::Step;
    if (!track.times) {
        const auto key = static_cast<std::size_t>(frame);
        return {key, holds ? 0 : frame - static_cast<double>(key), 1 / fps};
    }
    // Other programs keep times in single precision, and a step that is meant for a frame must come on it.
    const std::vector<double> &times = *track.times;
    const double time = frame / fps;
    const double slack = holds ? 1e-7 * (1 + time) : 0;
    const auto next = std::upper_bound(times.begin() + 1, times.end(), time + slack);
    const auto key = static_cast<std::size_t>(next - times.begin() - 1);
    if (holds || next == times.end() || time <= times[key])
        return {key};
    return {key, (time - times[key]) / (*next - times[key]), *next - times[key]};
}

double valueIn(const Track &track, int component, const KeySpan &span)
{
    const std::vector<double> &values = *track.values[component];
    const auto [key, share, seconds] = span;
    if (share == 0)
        return values[key];
    if (track.interpolation == Interpolation::Linear)
        return values[key] + share * (values[key + 1] - values[key]);
    return hermite(values[key], seconds * (*track.slopesOut[component])[key], values[key + 1],
                   seconds * (*track.slopesIn[component])[key + 1], share);
}

Vector3 anglesIn(const Track &track, const KeySpan &span, Vector3 angles)
{
    for (int axis = 0; axis < 3; ++axis) {
        if (track.values[axis])
            angles[axis] = valueIn(track, axis, span);
    }
    return angles;
}

/// Between keys that may be far apart, an arc would lean about an axis that the track leaves at rest.
bool takesShortestArc(const Track &track)
{
    const bool hasAllAxes = track.values[0] && track.values[1] && track.values[2];
    return track.interpolation == Interpolation::Linear && (hasAllAxes || !track.times);
}

Quaternion rotationIn(const Track &track, const KeySpan &span, RotationOrder order, const Vector3 &rest)
{
    if (span.share != 0 && takesShortestArc(track))
        return rotationIn(track, {span.key}, order, rest)
            .slerp(span.share, rotationIn(track, {span.key + 1}, order, rest));
    if (track.type == Track::Type::Euler)
        return kinematics::fromAngles(anglesIn(track, span, rest), order);
    const Quaternion rotation(valueIn(track, 3, span), valueIn(track, 0, span), valueIn(track, 1, span),
                              valueIn(track, 2, span));
    return std::isnormal(rotation.squaredNorm()) ? rotation.normalized() : Quaternion::Identity();
}

} // namespace

double Track::valueAt(int component, double frame, double fps) const
{
    return valueIn(*this, component, spanAt(*this, frame, fps));
}

Quaternion Track::rotationAt(double frame, double fps, RotationOrder order, const Vector3 &rest) const
{
    return rotationIn(*this, spanAt(*this, frame, fps), order, rest);
}

Vector3 Track::anglesAt(double frame, double fps, RotationOrder order, const Vector3 &rest) const
{
    const KeySpan span = spanAt(*this, frame, fps);
    if (type == Type::Euler && (span.share == 0 || !takesShortestArc(*this)))
        return anglesIn(*this, span, rest);
    const Vector3 near = type == Type::Euler ? anglesIn(*this, {span.key + (span.share < 0.5 ? 0 : 1)}, rest) : rest;
    return kinematics::toAngles(rotationIn(*this, span, order, rest), order, near);
}

void Track::scale(int component, double factor)
{
    for (auto *numbers : {&values, &slopesIn, &slopesOut})
        (*numbers)[component] = mapped((*numbers)[component], factor);
}

Samples mapped(const Samples &samples, double factor, double shift)
{
    if (!samples || (factor == 1 && shift == 0))
        return samples;
    std::vector<double> values = *samples;
    for (double &value : values)
        value = value * factor + shift;
    return values;
}

} // namespace marey::animation
