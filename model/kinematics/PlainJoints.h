#pragma once

#include "model/kinematics/Math.h"

#include <span>

namespace marey::kinematics {

/// Vector code for the two steps that most of a pose's time goes to. It uses AVX2 where the processor has it, with the
/// same result.

/// Sets `out` to the rotations this fraction of the way from `from` to `to`, on the shortest arcs. There are `count` of
/// each, a multiple of four.
void slerpRows(const Quaternion *from, const Quaternion *to, double fraction, int count, Quaternion *out);

/// Where to find a joint that has only a translation and a rotation.
struct PlainJoint {
    static constexpr int mostAtOnce = 64;

    /// Its parent's place in the array of world transforms: before its own, and negative if before the first joint's.
    int parent = -1;
    /// Its place among the translations and the rotations.
    int bone = 0;
};

/// Forward kinematics for up to PlainJoint::mostAtOnce joints, filling `world` from index 0.
void placePlainJoints(std::span<const PlainJoint> joints, const Vector3 *translations, const Quaternion *rotations,
                      Transform *world);

} // namespace marey::kinematics
