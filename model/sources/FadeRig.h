#pragma once

#include "model/animation/ModelPose.h"
#include "model/animation/PoseSource.h"
#include "model/contacts/Planter.h"

namespace marey::animation {

/// What it takes to join one motion of a skeleton to another: the joint that carries the figure, and its legs.
class FadeRig
{
public:
    /// For each motion, poses that are spread over it. The skeleton has a bone, and must outlive it.
    FadeRig(const Skeleton &skeleton, std::span<const std::vector<Pose>> motions);

    const Skeleton &skeleton() const { return m_skeleton; }
    /// Or whatever travels, in a figure that has none.
    int hips() const { return m_hips; }
    /// Null for a figure with no legs.
    const Planter *planter() const { return m_planter ? &*m_planter : nullptr; }

    /// Turns the whole figure about the origin, and then shifts it.
    void move(const Quaternion &turn, const Vector3 &shift, Pose &pose, ModelPose &scratch) const;

private:
    void findCarrier(std::span<const std::vector<Pose>> motions);
    void findLegs(std::span<const std::vector<Pose>> motions);

    const Skeleton &m_skeleton;
    int m_hips = 0;
    /// The highest joint from the hips up that travels.
    int m_carrier = 0;
    std::optional<Planter> m_planter;
};

/// Spread evenly over these times, for a FadeRig.
std::vector<Pose> posesOver(const PoseSource &source, Interval times);

} // namespace marey::animation
