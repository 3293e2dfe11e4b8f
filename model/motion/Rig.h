#pragma once

#include "model/kinematics/Rotation.h"
#include "model/motion/Body.h"

#include <optional>

namespace marey::motion {

using kinematics::Quaternion;

/// How a joint's rotation channels turn it.
struct Freedom {
    /// The axes that the angles are measured about.
    Quaternion frame = Quaternion::Identity();
    kinematics::RotationOrder order;
    /// Which of the angles about X, Y and Z it has.
    std::array<bool, 3> axes{true, true, true};

    /// From the rotation that its angles give to its turn in its parent's axes, and back.
    Quaternion toTurn(const Quaternion &rotation) const { return frame * rotation * frame.conjugate(); }
    Quaternion toRotation(const Quaternion &turn) const { return frame.conjugate() * turn * frame; }
    /// What it turns about, in its own axes, if it has just one angle.
    std::optional<Vector3> hinge() const;

    bool operator==(const Freedom &) const = default;
};

/// Each point's turn and offset in its parent's axes. A root's are in axes with Y up. Metres.
struct LocalPose {
    std::vector<Quaternion> turns;
    std::vector<Vector3> offsets;

    /// Goes this share of the way to `other`, on the shortest arcs.
    void blend(const LocalPose &other, double share);

    bool operator==(const LocalPose &) const = default;
};

/// Each point's turn and place in the axes of the roots.
struct WorldPose {
    WorldPose() = default;
    WorldPose(const Skeleton &skeleton, const LocalPose &local) { set(skeleton, local); }

    /// Allocates only the first time.
    void set(const Skeleton &skeleton, const LocalPose &local);
    /// Works out one point again from its parent.
    void update(const Skeleton &skeleton, const LocalPose &local, int point);

    std::vector<Quaternion> turns;
    Pose places;
};

/// A skeleton as solvers need it.
struct Rig {
    Skeleton skeleton;
    Body body;
    /// By point.
    std::vector<Freedom> freedoms;
    LocalPose rest;
    /// From the axes of the capture to those of poses. It is already in the roots' turns and offsets.
    Quaternion upright = Quaternion::Identity();

    bool operator==(const Rig &) const = default;
};

/// A rig's poses at evenly spaced times.
struct Take {
    double fps = 120;
    std::vector<LocalPose> frames;

    int frameCount() const { return static_cast<int>(frames.size()); }
};

std::vector<WorldPose> worldPoses(const Skeleton &skeleton, const Take &take);

/// Moves the point to this place and turn in the axes of the roots, given where its parent is in `world`.
void setInWorld(const Skeleton &skeleton, const WorldPose &world, int point, const Vector3 &place,
                const Quaternion &turn, LocalPose &local);

/// The joint that carries the body about: the lowest one from the hips up whose offset changes, or else their root.
/// The body must have hips.
int moverOf(const Rig &rig, const Take &take);

/// The axis of a turn times its angle in radians, on the shortest arc, and back.
Vector3 toSpin(const Quaternion &turn);
Quaternion fromSpin(const Vector3 &spin);

/// A turn about Y, which takes +Z to the heading.
inline Quaternion yaw(double radians)
{
    return {std::cos(radians / 2), 0, std::sin(radians / 2), 0};
}

/// The turn about Y that takes +Z to this direction as seen from above, in radians.
inline double headingOf(const Vector3 &direction)
{
    return std::atan2(direction.x(), direction.z());
}

/// The way that a body with legs faces, square to the line of its hips.
double headingOf(const Body &body, const Pose &pose);

/// The same angle within half a turn of zero. Radians.
inline double wrapped(double radians)
{
    return std::remainder(radians, 2 * std::numbers::pi);
}

inline Vector3 onGround(const Vector3 &vector)
{
    return {vector.x(), 0, vector.z()};
}

} // namespace marey::motion
