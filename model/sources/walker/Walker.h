#pragma once

#include "model/sources/walker/Arm.h"
#include "model/sources/walker/Legwork.h"

namespace marey::animation {

/// Fails, naming the part, unless the skeleton is a whole biped with each part hanging from the right one.
Result<> requireBiped(const Skeleton &skeleton);

/// A walk made by rule. The footsteps and the pelvis are planned. A pose then bends the trunk as far as the hands need
/// to reach their cues, keeping its balance, and last turns the arms and the head.
class Walker final : public PoseSource
{
public:
    /// The skeleton must pass requireBiped, and face +Z at rest. See Legwork::courseOptions for the course.
    Walker(Skeleton skeleton, Style style, Course course);

    const Course &course() const { return m_legwork.course(); }

    const Skeleton &skeleton() const override { return m_skeleton; }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return &m_legwork.planter(); }
    std::vector<Footprint> footprints() const override { return m_legwork.footprints(); }

private:
    class Poser;

    Skeleton m_skeleton;
    ModelPose m_rest;
    Legwork m_legwork;
    std::array<Arm, 2> m_arms;
    /// From the lowest joint of the back up to the chest.
    std::vector<int> m_back;
};

} // namespace marey::animation
