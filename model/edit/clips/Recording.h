#pragma once

#include "model/eval/Context.h"
#include "model/eval/Frame.h"
#include "model/reduce/Fit.h"

namespace marey::edit {

/// A character's motion as it is seen: the channels that would give it with no strips and no path, and where each
/// joint is in the world, to measure other scenes against.
class Recording
{
public:
    /// The number that a channel drives.
    struct Target {
        int node = 0;
        const scene::ChannelSpec *spec = nullptr;
    };

    /// `bare` has the same nodes as `seen`, and its character neither plays nor travels. Frames may be negative.
    Recording(const scene::Scene &seen, const scene::Scene &bare, const eval::Context &context, int character,
              FrameRange frames);

    /// Evaluates the motion. It must have succeeded before the rest is used.
    Result<> record(const Progress &progress);

    /// Its nodes are the ones that indices refer to.
    const scene::Scene &scene() const { return m_seen.scene(); }
    const std::vector<animation::reduce::Channel> &channels() const { return m_channels; }
    /// By channel.
    const std::vector<Target> &targets() const { return m_targets; }
    /// With the recorded places and no errors.
    animation::reduce::Drift drift() const;
    /// The node that one of the drift's points is, or is the tip of.
    int nodeOf(int point) const { return m_points[point].node; }

    /// Sets the errors of `scene` at these frames, which count from the first that was recorded.
    void measure(const scene::Scene &scene, std::span<const int> frames, animation::reduce::Drift &drift) const;

private:
    struct Point {
        int node = 0;
        int parent = -1;
        /// Its slot, for a tip.
        std::optional<int> tip;
    };

    /// A node whose channels are recorded.
    struct Part {
        int point = 0;
        /// It takes over the character's travel.
        bool travels = false;
        std::size_t firstChannel = 0;
        /// Its angles at the frame before.
        std::optional<kinematics::Vector3> angles;
    };

    struct Pose {
        kinematics::Vector3 place;
        /// The directions of its axes.
        Eigen::Matrix3f axes;
    };

    void addPoints(int node, int parent);
    void addChannels(int node, const Part &part);
    void recordPart(Part &part, const eval::Frame &frame, const kinematics::Transform &stage, int number);
    void dropUntouched();
    Pose poseOf(const eval::Frame &frame, const Point &point) const;
    double timeOf(int frame) const { return m_seen.scene().timing().timeOf(m_frames.first + frame); }

    eval::CompiledScene m_seen;
    scene::Scene m_bare;
    int m_character;
    FrameRange m_frames;
    bool m_travels;
    std::vector<Point> m_points;
    std::vector<Part> m_parts;
    std::vector<animation::reduce::Channel> m_channels;
    std::vector<Target> m_targets;
    /// By frame, then by point.
    std::vector<Pose> m_poses;
};

} // namespace marey::edit
