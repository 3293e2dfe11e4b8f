#pragma once

#include "model/animation/Motion.h"
#include "model/base/Result.h"
#include "model/base/Timing.h"

namespace marey::animation {

/// One cycle that repeats with no seam in pose or velocity, on a level floor at height zero, going along +Z.
struct Loop {
    /// `cycle` is at least two frames long, and within the take or one past its end. The body must have legs.
    Loop(const Skeleton &skeleton, const Motion &motion, FrameRange cycle);

    /// Seconds.
    double duration() const { return static_cast<double>(inPlace.size() - 1) / fps; }
    /// Moves a pose of this loop by a vector in model space.
    void move(Pose &pose, const Vector3 &by) const { pose.translations[mover] += toMover * by; }
    /// Turns it about Y, with its way, and has this joint carry the body. That must be its mover, or lie between that
    /// and the hips.
    void reseat(const Skeleton &skeleton, int joint, double turn);

    /// The same frames, advancing at its speed.
    std::vector<Pose> travelling() const;

    /// With its sway and bob, but not its travel. The last frame equals the first.
    std::vector<Pose> inPlace;
    double fps = 0;
    /// Metres a cycle. For a take that walks in place, what its planted foot says; zero if it goes nowhere.
    double stride = 0;
    /// The way that it goes, of unit length.
    Vector3 way = Vector3::UnitZ();
    /// What was taken out of each cycle: the radians that it turned, and the metres that it climbed.
    double bend = 0;
    double rise = 0;
    /// The joint that carries the body; those above it are still.
    int mover = 0;
    /// From model space to those of the mover's parent.
    Matrix3 toMover = Matrix3::Identity();
};

/// Fails, saying why, unless the loop's steps carry it along as those of a walk or a run do.
Result<> requireGait(const Skeleton &skeleton, const Loop &loop);

} // namespace marey::animation
