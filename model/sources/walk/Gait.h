#pragma once

#include "model/sources/walk/FootCycle.h"
#include "model/sources/walk/Loop.h"

namespace marey::animation {

/// What a pelvis's height is planned by: where each thigh starts, and how far it is from there to the ankle.
struct Haunches {
    void add(const Haunches &other, double weight)
    {
        hips += weight * other.hips;
        lengths += weight * other.lengths;
    }

    Eigen::Matrix<double, 3, 2> hips = Eigen::Matrix<double, 3, 2>::Zero();
    Eigen::Vector2d lengths = Eigen::Vector2d::Zero();
};

/// A captured loop made ready to walk any path: its poses by phase, and what its feet do. The left foot bears the body
/// at a phase of a quarter, and the right at three quarters, so that any two gaits blend.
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
    double speed() const { return m_stride / m_duration; }
    /// The way that it goes, of unit length.
    const Vector3 &way() const { return m_way; }
    bool isRun() const { return m_isRun; }

    const Planter &planter() const { return m_planter; }
    const FootCycle &footCycle(int side) const { return m_footCycles[side]; }
    const StancePhases &stance(int side) const { return m_stances[side]; }

    /// In place, with the pelvis at the height that its pinned feet need on a straight line.
    void pose(double phase, Pose &pose) const;
    Haunches haunches(double phase) const;

    /// Moves a pose of this gait by a vector in model space.
    void move(Pose &pose, const Vector3 &by) const { pose.translations[m_mover] += m_toMover * by; }

private:
    void surge();
    PhasedPoses phased(const std::vector<Pose> &poses) const;
    void findFootfalls();
    void fit(const Fitting &fitting);
    std::vector<double> dropsFor(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned, double floor,
                                 double stretch) const;
    void findHaunches(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned);

    Skeleton m_skeleton;
    double m_stride;
    Vector3 m_way;
    double m_duration;
    double m_fps;
    bool m_isRun = false;
    /// Seconds for which both feet must be still between steps; zero for a run.
    double m_overlap = 0;
    int m_mover;
    Matrix3 m_toMover;

    std::vector<Pose> m_poses;
    Planter m_planter;
    /// The phase of the first of them.
    double m_firstPhase = 0;
    std::vector<Haunches> m_haunches;

    std::vector<Footfall> m_falls;
    std::vector<FootCycle> m_footCycles;
    std::array<StancePhases, 2> m_stances;
};

} // namespace marey::animation
