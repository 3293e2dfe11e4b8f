#pragma once

#include "model/sources/Crossfade.h"
#include "model/sources/walk/Course.h"

#include <memory>

namespace marey::animation {

/// A motion that takes a body over for a while on its way: a dance, a bow or a jump.
struct Action {
    /// What its course has to allow for. `size` is the body's against its skeleton's.
    Course::Interlude interlude(double size) const;

    /// Of a body with legs, with no placement.
    SourcePtr source;
    Interval times;
    /// Seconds at each end.
    double fade = 0;
};

/// A walk with actions on its way. Each starts where the walk has got to, and facing as that does.
class Interludes final : public PoseSource
{
public:
    /// The walk's course was planned with the actions' interludes.
    Interludes(SourcePtr walk, const Course &course, std::span<const Action> actions);

    const Skeleton &skeleton() const override { return m_walk->skeleton(); }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return m_walk->planter(); }
    std::vector<Footprint> footprints() const override;

private:
    struct Placed {
        Action action;
        Quaternion turn;
        Vector3 shift;
        /// Into it, and out of it.
        std::vector<Crossfade> fades;
    };

    /// These are in the axes of placements, but at the skeleton's own size.
    BodyState walked(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const;
    void acted(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const;

    SourcePtr m_walk;
    std::unique_ptr<const FadeRig> m_rig;
    std::vector<Placed> m_actions;
};

} // namespace marey::animation
