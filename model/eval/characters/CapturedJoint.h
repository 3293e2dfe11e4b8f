#pragma once

#include "model/scene/Capture.h"
#include "model/scene/NodeKind.h"

namespace marey::eval {

/// One joint's tracks, strip by strip, as channels: for the graph and the inspector, which want a channel's own numbers
/// without posing a skeleton.
class CapturedJoint
{
public:
    /// One component of a track.
    struct Channel {
        int slot = 0;
        const animation::Track *track = nullptr;
        int component = 0;
    };

    /// One strip's tracks for this joint, of which there may be none. The pointers are into `clip`.
    struct Take {
        /// Null if the slot is not captured.
        const Channel *channel(int slot) const;
        /// The same, and null too if its track is not sampled.
        const std::vector<double> *samples(int slot) const;
        double frameAt(double time) const { return strip.frameAt(*clip, time); }

        scene::Strip strip;
        scene::ClipPtr clip;
        std::vector<Channel> channels;
        /// Null if it does not turn the joint.
        const animation::Track *rotation = nullptr;
    };

    /// Captures nothing.
    CapturedJoint() = default;
    CapturedJoint(const scene::Scene &scene, const scene::NodeKind &kind, int index);

    /// In rising start time.
    const std::vector<Take> &takes() const { return m_takes; }
    /// The take that shows at this time: the last one to have begun, or else the first. There must be one.
    const Take &takeAt(double time) const;
    bool captures(int slot) const;

    /// The channel's value, or `still` where no clip captures it.
    double value(int slot, double time, double still) const;
    /// The angles at a frame of the take's clip. The shortest arc between two samples can lean about an axis that is
    /// not captured; these have that lean, and `value` does not.
    kinematics::Vector3 angles(const Take &take, double frame) const;

    /// The same at a time of the scene, without the lean. There must be a take.
    kinematics::Vector3 channelAngles(double time) const;

private:
    std::vector<Take> m_takes;
    kinematics::RotationOrder m_order;
    kinematics::Vector3 m_stillAngles = kinematics::Vector3::Zero();
};

inline bool isRotationSlot(int slot)
{
    return slot >= scene::rotationSlot && slot < scene::rotationSlot + 3;
}

} // namespace marey::eval
