#pragma once

#include "model/eval/characters/EvaluatedPose.h"
#include "model/reduce/Fit.h"

namespace marey::edit {

/// The channels that would give a character's motion with no strips and no path, for curves to be fitted to, and how
/// far the joints of a scene with such curves are from where they were seen.
class JointChannels
{
public:
    /// The number that a channel drives.
    struct Target {
        int node = 0;
        const scene::ChannelSpec *spec = nullptr;
    };

    /// Frames may be negative.
    JointChannels(const scene::Scene &seen, const eval::Context &context, int character, FrameRange frames);

    /// It must have succeeded before the rest is used. `bare` has the same nodes, and its character neither plays nor
    /// travels.
    Result<> sample(const scene::Scene &bare, Progress &progress);

    /// Its nodes are the ones that indices refer to.
    const scene::Scene &scene() const { return m_seen.scene(); }
    const std::vector<animation::reduce::Channel> &channels() const { return m_channels; }
    /// By channel.
    const std::vector<Target> &targets() const { return m_targets; }

    /// Its points are the bones, with no errors.
    animation::reduce::Drift drift() const;
    int nodeOf(int bone) const { return m_binding.nodeOf(bone); }
    /// Sets the errors of `scene` at these frames, which count from the first that was sampled.
    void measure(const scene::Scene &scene, std::span<const int> frames, animation::reduce::Drift &drift) const;

private:
    bool takesTravel(int node) const { return m_travels && scene().parentOf(node) == m_character; }
    void addChannels(int bone);
    std::size_t read(std::size_t channel, const eval::Frame &frame, const kinematics::Transform &stage, int number);
    void dropUntouched();

    eval::CompiledScene m_seen;
    int m_character;
    FrameRange m_frames;
    bool m_travels;
    eval::Binding m_binding;
    animation::Motion m_motion;
    std::vector<animation::reduce::Channel> m_channels;
    std::vector<Target> m_targets;
    /// By node: its angles at the frame before.
    std::vector<kinematics::Vector3> m_angles;
};

} // namespace marey::edit
