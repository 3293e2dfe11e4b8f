#pragma once

#include "model/kinematics/Math.h"

#include <span>

namespace marey::kinematics {

/// A joint that only has a translation and a sampled rotation: T * A * R * inverse(A).
struct PlainJoint {
    static constexpr int mostAtOnce = 64;

    /// A.
    Quaternion frame = Quaternion::Identity();
    /// R, if it has no column.
    Quaternion still = Quaternion::Identity();
    /// Its parent's place in the array of world transforms: before its own, and negative if before the first joint's.
    int parent = -1;
    /// Its place in a row of samples, or -1.
    int column = -1;
    /// Where its translation is among the values.
    int translation = 0;
    /// False if A is the identity.
    bool hasFrame = false;
};

/// Two rows of rotations, and how far to go from one to the other.
struct SampleRows {
    const Quaternion *from = nullptr;
    const Quaternion *to = nullptr;
    double fraction = 0;
};

/// Interpolates on the shortest arcs and runs forward kinematics for up to PlainJoint::mostAtOnce joints, filling
/// `rotations` and `world` from index 0. It uses vector instructions where the processor has them, with the same
/// result.
void posePlainJoints(std::span<const PlainJoint> joints, const SampleRows &rows, const double *values,
                     Quaternion *rotations, Transform *world);

} // namespace marey::kinematics
