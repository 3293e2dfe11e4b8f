#pragma once

#include "model/motion/walk/Footsteps.h"

namespace marey::motion {

/// A loop's poses at evenly spaced phases, advancing along +Z; the last is not the first again.
struct PhasedPoses {
    const Rig &rig;
    const std::vector<LocalPose> &local;
    /// In place.
    std::vector<WorldPose> world;
    double stride = 0;

    int count() const { return static_cast<int>(world.size()); }
    /// With its travel, at any sample however far outside.
    Vector3 place(int sample, int point) const;
    const Quaternion &turn(int sample, int point) const;
};

/// The samples in which a foot is on the ground; `flat` is the one at which it lies flattest.
struct Footfall {
    int on = 0;
    int flat = 0;
    int off = 0;
};

Footfall findFootfall(const PhasedPoses &poses, const Leg &leg);

/// How one foot of a captured gait rolls and swings, made exact: it neither slips nor leaves the floor in its stance,
/// and clears it in its swing.
class Tread
{
public:
    /// `passed` is the sample at which the body is over the footprint, and the foot is flat by sample `settled`.
    Tread(const PhasedPoses &poses, const Leg &leg, Footfall footfall, double passed, int settled);

    const Foot &foot() const { return m_foot; }
    /// From a footprint to the foot's origin.
    const Vector3 &offset() const { return m_offset; }
    /// How far above the floor the capture had the planted foot.
    double hover() const { return m_hover; }

    FootPose pose(const Footsteps::State &state, double vigour) const;

private:
    void shapeStance(const PhasedPoses &poses, int ankle, Footfall footfall, double passed, int settled);
    void shapeSwing(const PhasedPoses &poses, const Leg &leg, Footfall footfall);

    Foot m_foot;
    Vector3 m_offset = Vector3::Zero();
    double m_hover = 0;
    /// Evenly spaced from each one's start to its end.
    std::vector<double> m_stance;
    std::vector<FootPose> m_swing;
};

} // namespace marey::motion
