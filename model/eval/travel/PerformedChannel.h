#pragma once

#include "model/eval/travel/Performances.h"

namespace marey::eval {

/// The rotation that a joint's channels must give for it to have its turn in `pose`.
kinematics::Quaternion performedRotation(const motion::Rig &rig, const motion::LocalPose &pose, int point);
/// The same for its translation.
kinematics::Vector3 performedTranslation(const motion::Rig &rig, const motion::LocalPose &pose, int point);

/// What a character's performance gives one channel of one of its joints, with nothing to reach for or look at.
class PerformedChannel
{
public:
    /// Null unless the joint is performed and the slot is one of its translation or its rotation.
    static std::shared_ptr<const PerformedChannel> of(const scene::Scene &scene, const scene::Catalog &catalog,
                                                      int joint, int slot);

    PerformedChannel(Role role, int point, int slot) : m_role(std::move(role)), m_point(point), m_slot(slot) {}

    double value(double time) const;

private:
    Role m_role;
    int m_point;
    int m_slot;
};

} // namespace marey::eval
