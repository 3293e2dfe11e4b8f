#pragma once

#include "model/animation/Motion.h"
#include "model/contacts/BodyTracks.h"
#include "model/kinematics/Link.h"
#include "model/repair/Fault.h"

namespace marey::animation::repair {

/// A motion under examination.
struct Subject {
    Skeleton skeleton;
    /// Rigid, with its roots in the world, and with its angles. The setters keep those and its rotations in step.
    Motion motion;
    /// The translations and the angles that the motion had before any repair. Only mending needs them.
    Motion captured;
    /// By bone: its rotation includes that of what carries it, which comes after its own.
    std::vector<bool> isCarried;
    /// By bone, or empty where limits are not held.
    std::vector<kinematics::Link> limits;
    /// As the user set them; unset, they are detected.
    std::optional<std::vector<Stance>> stances;

    /// Its size against an adult's. Set by `measure`, as are the levers.
    double scale = 1;
    /// By bone: metres along the bones to the furthest bone that it carries.
    std::vector<double> levers;

    /// The take must have a frame.
    void measure();

    int frameCount() const { return motion.frameCount; }
    FrameRange allFrames() const { return {0, frameCount() - 1}; }
    int framesIn(double seconds) const { return animation::framesIn(seconds, motion.fps, frameCount()); }
    /// What limits on a repair are multiplied by. All adults have the same, since those are promises in centimetres.
    double allowance() const { return scale / std::clamp(scale, 0.85, 1.3); }
    /// The Options::maxMove that leaves room to move a joint this many metres, with some for the joints that go along.
    double maxMoveFor(double metres) const { return metres / 0.88 / allowance(); }
    /// The joint that stands for the whole body.
    int centre() const { return std::max(skeleton.humanoid.hips, 0); }

    /// The rotation that the joint would have in this frame with other angles.
    Quaternion rotationWith(int bone, int frame, const Vector3 &degrees) const;
    void setAngles(int bone, int frame, const Vector3 &degrees);
    /// Turns the joint, from frame `first` on, as nearly so as its rings allow. No flip is added or taken away.
    void setRotations(int bone, int first, std::span<const Quaternion> rotations);

    /// A fault whose size is a turn of the joint.
    Fault turnFault(Kind kind, int bone, FrameRange frames, double degrees) const;
    /// One whose size is a distance.
    Fault lengthFault(Kind kind, int bone, FrameRange frames, double metres) const;
};

/// The angles that give the same rotation as `angles` on these rings, and are closest to `near`.
Vector3 unwrapped(const Vector3 &angles, const Vector3 &near, const RotationAxes &axes);
/// Whether the angles jump although the rotation does not.
bool isFlip(const Vector3 &from, const Vector3 &to, const RotationAxes &axes);

} // namespace marey::animation::repair
