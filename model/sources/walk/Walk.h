#pragma once

#include "model/animation/PoseSource.h"
#include "model/sources/walk/Repertoire.h"

namespace marey::animation {

/// Captured gaits along a course. Only the footsteps and the height of the pelvis are planned; a pose is worked out
/// when it is asked for, so the feet are as still between frames as on them, and a crowd takes little memory.
class Walk final : public PoseSource
{
public:
    /// Without `locksFeet`, the gaits are only carried along.
    Walk(std::shared_ptr<const Repertoire> repertoire, Course course, bool locksFeet);

    const Course &course() const { return m_course; }

    const Skeleton &skeleton() const override { return m_repertoire->first().skeleton(); }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return m_drops.empty() ? nullptr : &m_repertoire->first().planter(); }
    std::vector<Footprint> footprints() const override { return m_footsteps.footprints(m_course, soles()); }

private:
    /// The body at one time.
    struct Stride {
        Course::State state;
        Mix mix;
        /// From standing, at 0, to the gaits' own poses.
        double weight = 0;
        /// Metres that the pelvis is raised to make a run of a walk.
        double bounce = 0;
    };

    /// A foot against its footprint. Where the gait changes, it is on its way from one's sole to the other's.
    struct Hold {
        FootPose pose;
        std::array<const Foot *, 2> feet{};
        double change = 0;
        Vector3 offset = Vector3::Zero();
    };

    Stride strideAt(double time) const;
    Haunches haunchesOf(const Stride &stride) const;
    Hold holdOf(int side, const Footsteps::State &step, double stepWeight) const;
    static FootTarget targetOf(const Stride &stride, const Footsteps::State &step, const Hold &hold);
    Vector3 withinReach(int side, const Haunches &haunches, const Vector3 &ankle, double share) const;
    double reachOf(int side, const Haunches &haunches) const;
    Footsteps::Soles soles() const;
    void planPelvis();
    void keepInReach(const std::array<FootTarget, 2> &targets, double share, Pose &pose, ModelPose &scratch) const;

    std::shared_ptr<const Repertoire> m_repertoire;
    Course m_course;
    Footsteps m_footsteps;
    /// For each foot, by step. A planted foot keeps its gaits, or it would slide.
    std::array<std::vector<Mix>, 2> m_mixes;
    /// Metres that the pelvis comes down at each of the course's samples; none if the feet are not locked.
    std::vector<double> m_drops;
};

} // namespace marey::animation
