#pragma once

#include "model/kinematics/Link.h"
#include "model/motion/Rig.h"
#include "model/motion/repair/Fault.h"

namespace marey::motion::repair {

/// A motion under examination.
struct Subject {
    Rig rig;
    /// Its roots are in the world.
    Take take;
    /// By point, then frame: the rotation channels, in degrees. The setters keep them and the take's turns in step.
    std::vector<std::vector<Vector3>> angles;
    /// By point, or empty where limits are not held.
    std::vector<kinematics::Link> limits;
    /// As the user set them; unset, they are detected.
    std::optional<std::vector<Contact>> contacts;

    /// Its size against an adult's. Set by `measure`, as are the levers.
    double scale = 1;
    /// By point: metres along the bones to the furthest point that it carries.
    std::vector<double> levers;

    /// The take must have a frame.
    void measure();

    int frameCount() const { return take.frameCount(); }
    FrameRange allFrames() const { return {0, frameCount() - 1}; }
    /// At least 1.
    int framesIn(double seconds) const;
    /// The joint that stands for the whole body.
    int centre() const { return std::max(rig.body.hips, 0); }

    void setAngles(int point, int frame, const Vector3 &degrees);
    /// Turns the joint, from frame `first` on, as nearly so as its rings allow. No flip is added or taken away.
    void setTurns(int point, int first, std::span<const Quaternion> turns);

    /// A fault whose size is a turn of the joint.
    Fault turnFault(Kind kind, int point, FrameRange frames, double degrees) const;
};

/// The angles that give the same rotation as `angles` on these rings, and are closest to `near`.
Vector3 unwrapped(const Vector3 &angles, const Vector3 &near, const Freedom &freedom);
/// Whether the angles jump although the rotation does not.
bool isFlip(const Vector3 &from, const Vector3 &to, const Freedom &freedom);

} // namespace marey::motion::repair
