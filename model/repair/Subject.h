#pragma once

#include "model/animation/Motion.h"
#include "model/kinematics/Link.h"
#include "model/repair/Fault.h"

namespace marey::animation::repair {

/// A motion under examination.
struct Subject {
    Skeleton skeleton;
    /// Rigid, with its roots in the world, and with its angles. The setters keep those and its rotations in step.
    Motion motion;
    /// By bone: its rotation includes that of what carries it, which comes after its own.
    std::vector<bool> isCarried;
    /// By bone, or empty where limits are not held.
    std::vector<kinematics::Link> limits;
    /// As the user set them; unset, they are detected.
    std::optional<std::vector<Contact>> contacts;

    /// Its size against an adult's. Set by `measure`, as are the levers.
    double scale = 1;
    /// By bone: metres along the bones to the furthest bone that it carries.
    std::vector<double> levers;

    /// The take must have a frame.
    void measure();

    int frameCount() const { return motion.frameCount; }
    FrameRange allFrames() const { return {0, frameCount() - 1}; }
    /// At least 1.
    int framesIn(double seconds) const;
    /// The joint that stands for the whole body.
    int centre() const { return std::max(skeleton.humanoid.hips, 0); }

    void setAngles(int bone, int frame, const Vector3 &degrees);
    /// Turns the joint, from frame `first` on, as nearly so as its rings allow. No flip is added or taken away.
    void setRotations(int bone, int first, std::span<const Quaternion> rotations);

    /// A fault whose size is a turn of the joint.
    Fault turnFault(Kind kind, int bone, FrameRange frames, double degrees) const;
};

/// The angles that give the same rotation as `angles` on these rings, and are closest to `near`.
Vector3 unwrapped(const Vector3 &angles, const Vector3 &near, const RotationAxes &axes);
/// Whether the angles jump although the rotation does not.
bool isFlip(const Vector3 &from, const Vector3 &to, const RotationAxes &axes);

} // namespace marey::animation::repair
