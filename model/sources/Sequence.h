#pragma once

#include "model/animation/PoseSource.h"
#include "model/contacts/Planter.h"

#include <memory>

namespace marey::animation {

/// Sources of one skeleton played one after another, each fading in over all that went before.
///
/// One that lines up is turned about Y and moved over the ground. Through its fade the hips have a blend of the two
/// velocities, and each foot makes up the difference between the two poses while it is in the air. The motion is all
/// in the pose; the placement is the identity.
class Sequence : public PoseSource
{
public:
    struct Part {
        /// It has the sequence's skeleton and times, and no placement.
        SourcePtr source;
        /// Seconds. It takes over at its start, and no longer moves after its end.
        double start = 0;
        double end = 0;
        /// Seconds from its start. The first part neither fades nor lines up.
        double fade = 0;
        bool linesUp = false;
    };

    /// There must be a bone and a part, and the parts are in rising start time.
    explicit Sequence(const std::vector<Part> &parts);

    const Skeleton &skeleton() const override { return m_skeleton; }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;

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

    BodyState play(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const;
    void fadeIn(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const;
    /// Turns the whole figure about the origin, and then shifts it.
    void move(const Quaternion &turn, const Vector3 &shift, Pose &pose, ModelPose &scratch) const;

    /// The first part keeps it.
    const Skeleton &m_skeleton;
    /// From a root down to the hips, or to whatever travels in a figure that has none.
    std::vector<int> m_chain;
    /// The highest joint of the chain that travels.
    int m_carrier = 0;
    std::optional<Planter> m_planter;
    std::vector<Placed> m_parts;
};

} // namespace marey::animation
