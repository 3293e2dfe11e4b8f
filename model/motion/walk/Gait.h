#pragma once

#include "model/motion/walk/Loop.h"
#include "model/motion/walk/Tread.h"

namespace marey::motion {

/// A captured loop made ready to walk any path: its poses by phase, what its feet do, and how it stands. At phase 0 the
/// left foot has just landed.
class Gait
{
public:
    /// The loop must travel.
    Gait(Rig rig, const Loop &loop);

    const Rig &rig() const { return m_rig; }
    /// Metres a cycle.
    double stride() const { return m_stride; }
    std::span<const Leg> legs() const { return m_legs; }
    const Tread &tread(int side) const { return m_treads[side]; }
    const std::array<Stance, 2> &stances() const { return m_stances; }

    /// In place, as it was captured or on the way to standing.
    void pose(double phase, double vigour, LocalPose &pose) const;
    /// Where a thigh starts in that pose.
    Vector3 hip(int side, double phase, double vigour) const;
    void lower(LocalPose &pose, double metres) const { pose.offsets[m_mover] -= metres * m_up; }
    /// The furthest that a leg is asked to reach. A straighter knee would snap.
    double reach(int side) const;

private:
    using Hips = std::array<Vector3, 2>;

    void findTreads(const Loop &loop);
    void findStanding();
    Hips hipsOf(const LocalPose &pose) const;

    Rig m_rig;
    double m_stride;
    int m_mover;
    /// In the axes of the mover's parent.
    Vector3 m_up;
    std::vector<LocalPose> m_poses;
    /// The phase of the first of them.
    double m_firstPhase = 0;
    std::vector<Hips> m_hips;
    LocalPose m_standing;
    Hips m_standingHips;
    std::vector<Leg> m_legs;
    std::vector<Tread> m_treads;
    std::array<Stance, 2> m_stances;
};

} // namespace marey::motion
