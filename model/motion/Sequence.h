#pragma once

#include "model/motion/Performance.h"

#include <memory>

namespace marey::motion {

/// Takes of one rig played one after another, each fading in over all that went before.
///
/// A take that lines up is turned about Y and moved over the ground. Through its fade the hips have a blend of the two
/// velocities, and each foot makes up the difference between the two poses while it is in the air. The motion is all
/// in the pose; the placement is the identity.
class Sequence : public Performance
{
public:
    /// A take's first pose holds before it, and its last pose after it.
    struct Part {
        /// It has at least one frame.
        std::shared_ptr<const Take> take;
        /// Seconds.
        double start = 0;
        double speed = 1;
        /// Seconds from its start. The first part neither fades nor lines up.
        double fade = 0;
        bool linesUp = false;

        bool operator==(const Part &) const = default;
    };

    /// There must be a point and a part, and the parts are in rising start time.
    Sequence(Rig rig, const std::vector<Part> &parts);

    const Rig &rig() const override { return m_rig; }
    Placement pose(double time, const Cues &cues, LocalPose &pose, WorldPose &scratch) const override;

private:
    struct Placed {
        Part part;
        Quaternion turn = Quaternion::Identity();
        Vector3 shift = Vector3::Zero();
        /// For the hips and then each ankle, evenly through the fade: what is added to a plain blend of their places.
        /// Empty unless it fades and lines up.
        std::array<std::vector<Vector3>, 3> detours;
    };

    void findCarrier(const std::vector<Part> &parts);
    void findLegs(const std::vector<Part> &parts);
    /// Places the part after those so far.
    Placed linedUp(const Part &part) const;

    void play(const Placed &placed, double time, LocalPose &pose, WorldPose &scratch) const;
    void fadeIn(const Placed &placed, double time, LocalPose &pose, WorldPose &scratch) const;
    /// Turns the whole figure about the origin, and then shifts it.
    void move(const Quaternion &turn, const Vector3 &shift, LocalPose &pose, WorldPose &scratch) const;

    Rig m_rig;
    /// From a root down to the hips, or to whatever travels in a figure that has none.
    std::vector<int> m_chain;
    /// The highest joint of the chain that travels.
    int m_carrier = 0;
    std::vector<Leg> m_legs;
    std::vector<Placed> m_parts;
};

} // namespace marey::motion
