#pragma once

#include "model/sources/walk/Gait.h"

namespace marey::animation {

/// How a body that only stands breathes and shifts its weight.
struct Stir {
    explicit Stir(double time);

    /// Of the pelvis, in legs' lengths.
    Vector3 shift;
    /// Of the back, as a rotation vector.
    Vector3 lean;
};

/// How a body stands between walks: in its idle or, with none, in the mean of a gait's poses, breathing and shifting
/// its weight.
class Stand
{
public:
    /// The gait is fitted, and must outlive it. Any idle has the same mover.
    Stand(const Gait &gait, const Loop *idle);

    void pose(double time, Pose &pose) const;

    /// On average.
    const Haunches &haunches() const { return m_haunches; }
    /// From the body to the ground under an ankle.
    const Vector3 &place(int side) const { return m_places[side]; }

    /// Tips the back of any upright pose by a rotation vector in model space.
    void bend(Pose &pose, const Vector3 &turn) const;

private:
    void takeIdle(const Loop &idle);
    void takeMeanPose();
    Vector3 ankleOf(int side) const { return m_places[side] + m_gait.footCycle(side).foot().target({}).ankle; }

    const Gait &m_gait;
    /// One, or an idle's frames, of which the last is the first again.
    std::vector<Pose> m_poses;
    double m_fps = 0;
    Haunches m_haunches;
    std::array<Vector3, 2> m_places;
    /// From model space to the axes of the spine's parent.
    Quaternion m_toBack = Quaternion::Identity();
};

} // namespace marey::animation
