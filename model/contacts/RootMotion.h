#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// Where a motion's travel and heading are.
enum class Root {
    Hips,   ///< As it came
    Ground, ///< On a joint on the floor, with the sway and the bob left on the hips
    None,   ///< Taken out. What is left is just what the hips keep with `Ground`
};

/// Radians. A gait whose body faces this near to along or across its travel is taken to face just so.
inline constexpr double gaitSlack = kinematics::toRadians(30);

/// The highest joint above the hips that lies on the floor; noBone if there is none.
int groundJointOf(const Skeleton &skeleton);

/// The root follows the pelvis, smoothed over a stride or so, and keeps still while the body stands or pushes off with
/// both feet. Through a gait's cycle it goes at a steady pace. The skeleton must have hips, and for `Ground` a ground
/// joint. `facing` is the heading that counts as straight ahead.
Motion withRoot(const Skeleton &skeleton, Motion motion, Root root, double facing);

} // namespace marey::animation
