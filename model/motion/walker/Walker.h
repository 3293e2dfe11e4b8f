#pragma once

#include "model/motion/walker/Arm.h"
#include "model/motion/walker/Legwork.h"

namespace marey::motion {

/// Fails, naming the part, unless the rig is a whole biped with each part hanging from the right one.
scene::Result<> requireBiped(const Rig &rig);

/// A walk made by rule. The footsteps and the pelvis are planned. A pose then bends the trunk as far as the hands need
/// to reach their cues, keeping its balance, and last turns the arms and the head.
class Walker final : public Performance
{
public:
    /// The rig must pass requireBiped, and face +Z at rest. See Legwork::courseOptions for the course.
    Walker(Rig rig, Style style, Course course);

    const Rig &rig() const override { return m_rig; }
    Placement pose(double time, const Cues &cues, LocalPose &pose, WorldPose &scratch) const override;
    std::span<const Leg> plantedLegs() const override { return m_legwork.legs(); }
    std::vector<Footprint> footprints() const override { return m_legwork.footprints(); }

private:
    class Poser;

    Rig m_rig;
    WorldPose m_rest;
    Legwork m_legwork;
    std::array<Arm, 2> m_arms;
    /// From the lowest joint of the back up to the chest.
    std::vector<int> m_back;
};

} // namespace marey::motion
