#include "model/animation/WriteMotion.h"

#include "model/base/WorkerPool.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// Degrees, and metres or factors, by which a channel must leave its rest value to be given a track.
constexpr double leastAngle = 1e-4;
constexpr double leastChange = 1e-7;
/// What a trip through model space leaves in a value that did not change.
constexpr double rounding = 1e-10;

/// Writes one joint's part of a motion over its tracks, which have as many frames.
class JointWriter
{
public:
    JointWriter(JointTracks &tracks, const Motion &motion) : m_tracks(tracks), m_motion(motion) {}

    void vector(const QString &property, const Series<Vector3> &values, const Vector3 &rest)
    {
        const Track *old = m_tracks.find(property);
        if (!old && values.stored().size() == 1 && (values[0] - rest).norm() <= rounding)
            return;
        std::vector<Vector3> kept(values.size(), rest);
        bool differs = false;
        for (int frame = 0; frame < values.size(); ++frame) {
            for (int axis = 0; old && axis < 3; ++axis) {
                if (old->values[axis])
                    kept[frame][axis] = old->valueAt(axis, frame, m_motion.fps);
            }
            if ((values[frame] - kept[frame]).norm() > rounding) {
                kept[frame] = values[frame];
                differs = true;
            }
        }
        if (differs)
            store(property, Track::Type::Vector, kept, rest, leastChange);
    }

    void rotation(const Bone &bone, const Series<Quaternion> &rotations)
    {
        const Track *old = m_tracks.find("rotation");
        const kinematics::RotationOrder order = bone.axes.order;
        const Quaternion rest = kinematics::fromAngles(bone.restAngles, order);
        const auto areApart = [](const Quaternion &a, const Quaternion &b) {
            return (a.conjugate() * b).vec().norm() > rounding / 2;
        };
        if (!old && rotations.stored().size() == 1 && !areApart(rest, bone.axes.toChannels(rotations[0])))
            return;
        std::vector<Vector3> angles(rotations.size(), bone.restAngles);
        bool differs = false;
        for (int frame = 0; frame < rotations.size(); ++frame) {
            const Quaternion own = bone.axes.toChannels(rotations[frame]);
            if (old)
                angles[frame] = old->anglesAt(frame, m_motion.fps, order, bone.restAngles);
            const bool isOther = areApart(old ? kinematics::fromAngles(angles[frame], order) : rest, own);
            if (isOther || (old && old->type == Track::Type::Quaternion))
                angles[frame] = kinematics::toAngles(own, order, angles[std::max(frame - 1, 0)]);
            differs = differs || isOther;
        }
        if (differs)
            store("rotation", Track::Type::Euler, angles, bone.restAngles, leastAngle);
    }

    void angles(const Bone &bone, const Series<Vector3> &stated)
    {
        store("rotation", Track::Type::Euler, stated, bone.restAngles, leastAngle);
    }

    void extra(const QString &channel, const Series<double> &values, double rest)
    {
        const Track *old = m_tracks.find(TrackPlace(channel).property);
        const auto moves = [&](double value) { return std::abs(value - rest) > leastChange; };
        // No solver changes an extra, so keys that it has are still right.
        if ((old && !old->isSampled()) || (!m_tracks.driving(channel) && std::ranges::none_of(values.stored(), moves)))
            return;
        std::vector<double> samples(values.size());
        for (int frame = 0; frame < values.size(); ++frame)
            samples[frame] = values[frame];
        m_tracks[channel] = std::move(samples);
    }

private:
    template <typename Values>
    void store(const QString &property, Track::Type type, const Values &values, const Vector3 &rest, double least)
    {
        const Track old = m_tracks.find(property) ? *m_tracks.find(property) : Track();
        Track made{type};
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<double> samples(m_motion.frameCount);
            for (int frame = 0; frame < m_motion.frameCount; ++frame)
                samples[frame] = values[frame][axis];
            const auto moves = [&](double sample) { return std::abs(sample - rest[axis]) > least; };
            if (old.values[axis] && *old.values[axis] == samples)
                made.values[axis] = old.values[axis];
            else if (old.values[axis] || std::ranges::any_of(samples, moves))
                made.values[axis] = std::move(samples);
        }
        if (made != Track{type})
            m_tracks.byProperty[property] = std::move(made);
    }

    JointTracks &m_tracks;
    const Motion &m_motion;
};

} // namespace

Clip writeMotion(const Skeleton &skeleton, const Motion &motion, const Clip &clip, int firstFrame)
{
    Clip made = clip.cropped({firstFrame, firstFrame + motion.frameCount - 1}).atRate(motion.fps);
    const auto has = [](const auto &part, int at) { return at < std::ssize(part) && !part[at].empty(); };
    std::vector<std::pair<int, JointTracks>> written;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (skeleton[bone].isJoint() && !skeleton[bone].key.isEmpty())
            written.emplace_back(bone, made.tracks[skeleton[bone].key]);
    }
    // A short motion is written sooner than threads start.
    WorkerPool(motion.frameCount < 200 ? 1 : 0).runOrThrow(static_cast<int>(written.size()), [&](int at) {
        const int bone = written[at].first;
        const Bone &own = skeleton[bone];
        JointWriter writer(written[at].second, motion);
        if (has(motion.translations, bone))
            writer.vector("translation", motion.translations[bone], skeleton.rest.translations[bone]);
        if (has(motion.angles, bone))
            writer.angles(own, motion.angles[bone]);
        else if (has(motion.rotations, bone))
            writer.rotation(own, motion.rotations[bone]);
        if (has(motion.scales, bone))
            writer.vector("scale", motion.scales[bone], skeleton.rest.scales[bone]);
        for (int extra = 0; extra < std::ssize(motion.extras); ++extra) {
            if (skeleton.extras[extra].bone == bone)
                writer.extra(skeleton.extras[extra].channel, motion.extras[extra], skeleton.rest.extras[extra]);
        }
    });
    for (auto &[bone, tracks] : written) {
        if (tracks.byProperty.empty())
            made.tracks.erase(skeleton[bone].key);
        else
            made.tracks[skeleton[bone].key] = std::move(tracks);
    }
    return made;
}

} // namespace marey::animation
