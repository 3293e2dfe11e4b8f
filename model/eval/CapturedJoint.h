#pragma once

#include "model/kinematics/Rotation.h"
#include "model/scene/Capture.h"
#include "model/scene/NodeKind.h"

namespace marey::eval {

/// What a joint's clips give it, before its own curves are added.
///
/// At a sample, a channel has exactly the sample's value. Between samples, rotations take the shortest arc, whatever
/// their angles do, and other channels go in straight lines.
class CapturedJoint
{
public:
    struct Channel {
        int slot = 0;
        const std::vector<double> *samples = nullptr;
    };

    /// One strip's samples for this joint. The pointers are into `clip`.
    struct Take {
        scene::Strip strip;
        scene::ClipPtr clip;
        /// Null for an axis that is not captured.
        std::array<const std::vector<double> *, 3> angles{};
        /// All captured channels but the angles.
        std::vector<Channel> others;

        bool turns() const { return angles[0] || angles[1] || angles[2]; }
        /// Null if the slot is not captured.
        const std::vector<double> *samples(int slot) const;
        double frameAt(double time) const { return strip.frameAt(*clip, time); }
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
    /// The angles at a frame of the take's clip, continuous with those of the nearest sample.
    kinematics::Vector3 angles(const Take &take, double frame) const;
    /// The rotation at a whole frame.
    kinematics::Quaternion rotation(const Take &take, int frame) const;

    /// Whether both give the same rotation for every frame of these takes' clips.
    bool turnsAlike(const Take &take, const CapturedJoint &other, const Take &otherTake) const;

private:
    kinematics::Vector3 sampledAngles(const Take &take, int frame) const;

    std::vector<Take> m_takes;
    kinematics::RotationOrder m_order;
    kinematics::Vector3 m_stillAngles = kinematics::Vector3::Zero();
};

/// The straight line between the samples either side of `frame`, which lies within them.
inline double interpolate(const std::vector<double> &samples, double frame)
{
    const auto before = static_cast<std::size_t>(frame);
    const double fraction = frame - static_cast<double>(before);
    return fraction == 0 ? samples[before] : samples[before] + fraction * (samples[before + 1] - samples[before]);
}

inline bool isRotationSlot(int slot)
{
    return slot >= scene::rotationSlot && slot < scene::rotationSlot + 3;
}

} // namespace marey::eval
