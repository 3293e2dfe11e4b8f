#pragma once

#include "model/sources/walk/Gait.h"

#include <memory>

namespace marey::animation {

/// A captured gait along a course. Only the footsteps and the height of the pelvis are planned; a pose is worked out
/// when it is asked for, so the feet are as still between frames as on them, and a crowd takes little memory.
class Walk final : public PoseSource
{
public:
    /// Without `locksFeet`, the cycle is only carried along.
    Walk(std::shared_ptr<const Gait> gait, Course course, bool locksFeet);

    const Skeleton &skeleton() const override { return m_gait->skeleton(); }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return m_drops.empty() ? nullptr : &m_gait->planter(); }
    std::vector<Footprint> footprints() const override;

private:
    struct Step {
        FootPose pose;
        FootTarget target;
    };

    Step stepAt(int side, const Course::State &state) const;

    std::shared_ptr<const Gait> m_gait;
    Course m_course;
    Footsteps m_footsteps;
    /// Metres that the pelvis comes down at each of the course's samples; none if the feet are not locked.
    std::vector<double> m_drops;
};

} // namespace marey::animation
