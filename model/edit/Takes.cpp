#include "model/edit/Takes.h"

#include "model/scene/Capture.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// The three channels of one property in a joint's track.
class Channels
{
public:
    Channels(const NodeKind &kind, const Node &joint, const Track &track, const QString &key)
        : m_still(toVector(kind.get<Vec3>(joint, key)))
    {
        for (int axis = 0; axis < 3; ++axis) {
            m_names[axis] = kind.channels()[kind.slot(key) + axis].name;
            if (const auto found = track.find(m_names[axis]); found != track.end())
                m_old[axis] = found->second;
        }
    }

    /// What the clip has at a frame, or at its last.
    Vector3 old(int frame) const
    {
        Vector3 values = m_still;
        for (int axis = 0; axis < 3; ++axis) {
            if (m_old[axis])
                values[axis] = (*m_old[axis])[std::min<std::size_t>(frame, m_old[axis]->size() - 1)];
        }
        return values;
    }

    /// Leaves out a channel that had no samples and stays within `tolerance` of its still value.
    void write(const std::vector<Vector3> &values, double tolerance, Track &track) const
    {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<double> samples(values.size());
            std::ranges::transform(values, samples.begin(), [&](const Vector3 &value) { return value[axis]; });
            const auto moves = [&](double sample) { return std::abs(sample - m_still[axis]) > tolerance; };
            if (m_old[axis] && *m_old[axis] == samples)
                track[m_names[axis]] = m_old[axis];
            else if (m_old[axis] || std::ranges::any_of(samples, moves))
                track[m_names[axis]] = std::move(samples);
        }
    }

private:
    Vector3 m_still;
    std::array<QString, 3> m_names;
    std::array<Samples, 3> m_old;
};

/// Cuts every channel to the take's frames, for those that poses do not hold.
Track refitted(Track track, int firstFrame, int count)
{
    for (auto &[channel, samples] : track) {
        if (firstFrame == 0 && std::ssize(*samples) == count)
            continue;
        std::vector<double> kept(count);
        for (int frame = 0; frame < count; ++frame)
            kept[frame] = (*samples)[std::min<std::size_t>(firstFrame + frame, samples->size() - 1)];
        samples = std::move(kept);
    }
    return track;
}

} // namespace

Clip withTake(const Scene &scene, const Catalog &catalog, const eval::Figure &figure, const Clip &clip,
              const motion::Take &take, int firstFrame)
{
    Clip made = clip;
    made.fps = take.fps;
    made.frameCount = take.frameCount();
    for (auto &[key, track] : made.tracks)
        track = refitted(std::move(track), firstFrame, take.frameCount());

    const motion::Rig rig = figure.rig();
    const NodeKind &kind = catalog.kind("joint");
    for (int point = 0; point < std::ssize(rig.skeleton); ++point) {
        const Node &joint = scene.node(figure.nodeOf(point));
        if (rig.skeleton[point].isTip || jointKey(joint).isEmpty())
            continue;
        Track &track = made.tracks[jointKey(joint)];
        const Channels rotation(kind, joint, track, "rotation");
        const Channels translation(kind, joint, track, "translation");
        const motion::Freedom &freedom = rig.freedoms[point];
        const Quaternion toCapture =
            rig.skeleton[point].parent == motion::noPoint ? rig.upright.conjugate() : Quaternion::Identity();

        std::vector<Vector3> angles(take.frames.size());
        std::vector<Vector3> offsets(take.frames.size());
        for (int frame = 0; frame < take.frameCount(); ++frame) {
            const Quaternion turned = freedom.toRotation(toCapture * take.frames[frame].turns[point]);
            angles[frame] = rotation.old(frame);
            if (fromAngles(angles[frame], freedom.order).angularDistance(turned) > 1e-10)
                angles[frame] = toAngles(turned, freedom.order, angles[std::max(frame - 1, 0)]);
            const Vector3 offset = toCapture * take.frames[frame].offsets[point];
            offsets[frame] = (offset - translation.old(frame)).norm() > 1e-11 ? offset : translation.old(frame);
        }
        rotation.write(angles, 1e-4, track);
        translation.write(offsets, 1e-7, track);
        if (track.empty())
            made.tracks.erase(jointKey(joint));
    }
    return made;
}

} // namespace marey::edit
