#pragma once

#include "model/motion/Rig.h"
#include "model/scene/Result.h"
#include "model/scene/Timing.h"

namespace marey::motion {

/// One cycle that repeats with no seam in pose or velocity, on a level floor at height zero, going along +Z.
struct Loop {
    /// `cycle` is at least two frames long, and within the take or one past its end. The body must have legs.
    Loop(const Rig &rig, const Take &take, scene::FrameRange cycle);

    /// Seconds.
    double duration() const { return (inPlace.frameCount() - 1) / inPlace.fps; }
    /// Moves a pose of this loop by a vector in the axes of the roots.
    void move(LocalPose &pose, const Vector3 &by) const { pose.offsets[mover] += toMover * by; }
    /// The same frames, advancing at its speed.
    Take travelling() const;

    /// With its sway and bob, but not its travel. The last frame equals the first.
    Take inPlace;
    /// Metres a cycle. For a take that walks in place, what its planted foot says; zero if it goes nowhere.
    double stride = 0;
    /// The joint that carries the body; those above it are still.
    int mover = 0;
    /// From the axes of the roots to those of the mover's parent.
    Quaternion toMover = Quaternion::Identity();
};

/// Fails, saying why, unless the loop's steps carry it along.
scene::Result<> requireGait(const Rig &rig, const Loop &loop);

/// Takes the travel out of any take and keeps its sway and bob, so that it stays over the origin. The body must have
/// hips.
Take withoutTravel(const Rig &rig, Take take);

} // namespace marey::motion
