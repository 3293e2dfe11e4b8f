#pragma once

#include "model/animation/Motion.h"
#include "model/base/WorkerPool.h"
#include "model/sources/retarget/Body.h"

namespace marey::animation::retarget {

/// How the source's hands lie to each other at one frame.
struct HandGap {
    HandGap() = default;
    HandGap(const Figure &figure, const ModelPose &model);

    /// From the right wrist to the left, in lengths of the arm.
    Vector3 gap = Vector3::Zero();
    /// 1 while they touch, and 0 while they have nothing to do with each other.
    double closeness = 0;
};

/// Keeps the arms of a figure's motion outside its trunk, head and thighs, and brings its hands together where the
/// source's are. There is a gap for each frame.
void fitArms(const Body &body, std::span<const HandGap> gaps, Motion &motion, WorkerPool &pool);

} // namespace marey::animation::retarget
