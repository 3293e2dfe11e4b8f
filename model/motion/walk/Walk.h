#pragma once

#include "model/motion/walk/Gait.h"

#include <memory>

namespace marey::motion {

/// A captured gait along a course. Only the footsteps and the height of the pelvis are planned; a pose is worked out
/// when it is asked for, so the feet are as still between frames as on them, and a crowd takes little memory.
class Walk final : public Performance
{
public:
    /// Without `locksFeet`, the cycle is only carried along.
    Walk(std::shared_ptr<const Gait> gait, Course course, bool locksFeet);

    const Rig &rig() const override { return m_gait->rig(); }
    Placement pose(double time, const Cues &cues, LocalPose &pose, WorldPose &scratch) const override;
    std::span<const Leg> plantedLegs() const override { return m_gait->legs().first(m_drops.empty() ? 0 : 2); }
    std::vector<Footprint> footprints() const override;

private:
    struct Step {
        FootPose pose;
        FootTarget target;
        /// Radians from the body's heading to the footprint's.
        double splay = 0;
    };

    Step stepAt(int side, const Course::State &state) const;

    std::shared_ptr<const Gait> m_gait;
    Course m_course;
    Footsteps m_footsteps;
    /// Metres that the pelvis comes down at each of the course's samples; none if the feet are not locked.
    std::vector<double> m_drops;
};

} // namespace marey::motion
