#pragma once

#include "model/sources/walk/FootCycle.h"
#include "model/sources/walk/Loop.h"

namespace marey::animation {

/// A captured loop made ready to walk any path: its poses by phase, what its feet do, and how it stands. At phase 0 the
/// left foot has just landed.
class Gait
{
public:
    /// The loop must travel. The feet are not ready until it is fitted.
    Gait(Skeleton skeleton, const Loop &loop);
    /// With its feet pinned in this way. It must not have been fitted yet.
    Gait fitted(const Fitting &fitting) const;

    const Skeleton &skeleton() const { return m_skeleton; }
    /// Metres a cycle.
    double stride() const { return m_stride; }
    /// Seconds a cycle, at its own speed.
    double duration() const { return m_duration; }
    /// Seconds for which both feet must be still between steps; zero for a run.
    double overlap() const { return m_overlap; }
    const Planter &planter() const { return m_planter; }
    const FootCycle &footCycle(int side) const { return m_footCycles[side]; }
    const std::array<StancePhases, 2> &stances() const { return m_stances; }

    /// In place, as it was captured or on the way to standing.
    void pose(double phase, double strideWeight, Pose &pose) const;
    /// How far its pelvis must come down for pinned feet, on a straight line.
    double drop(double phase, double strideWeight) const;
    /// Where a thigh then starts.
    Vector3 hip(int side, double phase, double strideWeight) const;
    void lower(Pose &pose, double metres) const { pose.translations[m_mover] -= metres * m_up; }
    /// The furthest that a leg is asked to reach.
    double reach(int side, double strideWeight) const
    {
        return std::lerp(m_standingReaches[side], m_reaches[side], strideWeight);
    }

private:
    using Hips = std::array<Vector3, 2>;

    void surge(const Loop &loop);
    PhasedPoses phased(const std::vector<Pose> &poses) const;
    void findFootfalls();
    void fit(const Fitting &fitting);
    void findDrops(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned, double floor);
    void findStanding();
    Hips hipsOf(const Pose &pose) const;

    Skeleton m_skeleton;
    double m_stride;
    double m_duration;
    double m_fps;
    double m_overlap = 0;
    int m_mover;
    /// In the axes of the mover's parent.
    Vector3 m_up;
    std::vector<Pose> m_poses;
    Planter m_planter;
    /// The phase of the first of them.
    double m_firstPhase = 0;
    std::vector<double> m_drops;
    std::vector<Hips> m_hips;
    Pose m_standing;
    Hips m_standingHips;

    std::array<double, 2> m_reaches{};
    std::array<double, 2> m_standingReaches{};
    std::vector<Footfall> m_falls;
    std::vector<FootCycle> m_footCycles;
    std::array<StancePhases, 2> m_stances;
};

} // namespace marey::animation
