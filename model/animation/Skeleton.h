#pragma once

#include "model/animation/HumanoidMap.h"
#include "model/animation/Pose.h"
#include "model/kinematics/Rotation.h"

#include <QString>

#include <optional>

namespace marey::animation {

/// How a joint's three rotation channels turn it.
struct RotationAxes {
    /// From the rotation that its angles give to the same in its parent's axes, which a Pose holds, and back.
    Quaternion fromChannels(const Quaternion &rotation) const { return frame * rotation * frame.conjugate(); }
    Quaternion toChannels(const Quaternion &rotation) const { return frame.conjugate() * rotation * frame; }
    /// What it turns about, in its own axes, if it has just one angle.
    std::optional<Vector3> hinge() const;

    bool operator==(const RotationAxes &) const = default;

    /// The axes that the angles are measured about.
    Quaternion frame = Quaternion::Identity();
    kinematics::RotationOrder order;
    /// Which of the angles about X, Y and Z it has.
    std::array<bool, 3> has{true, true, true};
};

/// One node of a skeleton.
struct Bone {
    enum class Kind {
        Joint,
        Carrier, ///< Another node with joints below it, such as an armature's group. No clip or solver moves it
        Tip,     ///< The end of a joint that no other follows
    };

    /// A rotation about a fixed axis of its own, made before the bone's other rotation.
    struct Hinge {
        Vector3 axis = Vector3::UnitZ();
        /// The extra that holds its degrees.
        int extra = 0;

        bool operator==(const Hinge &) const = default;
    };

    bool isJoint() const { return kind == Kind::Joint; }
    bool isTip() const { return kind == Kind::Tip; }

    bool operator==(const Bone &) const = default;

    /// Empty for a tip.
    QString name;
    int parent = noBone;
    Kind kind = Kind::Joint;
    /// What its tracks are called in a clip; empty if it plays none. A tip has its joint's.
    QString key;
    RotationAxes axes;
    /// The degrees that give its rest rotation, and stand in for those that a clip lacks.
    Vector3 restAngles = Vector3::Zero();
    std::optional<Hinge> hinge;
};

/// A number that a pose has besides the bones' transforms.
struct Extra {
    int bone = 0;
    /// "angle" or "tip.x".
    QString channel;

    bool operator==(const Extra &) const = default;
};

/// What poses are poses of: a hierarchy of bones, parents first and each subtree in one run, with its rest pose.
struct Skeleton {
    const Bone &operator[](int bone) const { return bones[bone]; }
    std::size_t size() const { return bones.size(); }
    bool empty() const { return bones.empty(); }
    /// The nearest joint above the bone, or noBone.
    int jointAbove(int bone) const;
    /// The pose that the body was built in.
    const Pose &reference() const { return bindPose ? *bindPose : rest; }

    bool operator==(const Skeleton &) const = default;

    std::vector<Bone> bones;
    std::vector<Extra> extras;
    /// What a bone has where no clip moves it.
    Pose rest;
    /// The pose in which its skin was bound, for a model, which may have been saved in another.
    std::optional<Pose> bindPose;
    HumanoidMap humanoid;
    /// From the axes that the roots are given in to model space, where Y is up.
    Quaternion upright = Quaternion::Identity();
};

/// Whether `bone` is `ancestor` or below it.
bool isWithin(const Skeleton &skeleton, int bone, int ancestor);

/// The lowest bone that both are within; noBone if they have different roots.
int commonAncestor(const Skeleton &skeleton, int a, int b);

} // namespace marey::animation
