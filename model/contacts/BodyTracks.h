#pragma once

#include "model/animation/Motion.h"
#include "model/animation/Runs.h"

namespace marey::animation {

/// Metres from an adult's hip to the ankle. Thresholds are given for this leg, and scale with it.
inline constexpr double adultLeg = 0.85;

/// A body's size against an adult's. It must have legs.
double sizeOf(const HumanoidMap &body, const Positions &pose);

/// Frames in which a foot is on the ground.
struct Stance {
    /// 0 for the left foot and 1 for the right.
    int side = 0;
    FrameRange frames;
};

/// One foot and its leg, frame by frame.
struct FootTrack {
    const Positions &ankles() const { return points.front(); }
    const Vector3 &lowest(int frame) const;

    /// Metres by which the sole may be below its lowest point: it stands on its heel, or on toes that the skeleton
    /// lacks.
    double soleBelow(int frame) const;

    int ankle = noBone;
    /// Metres of toes that no point marks.
    double unmarkedToes = 0;
    /// The ankle and each bone below it.
    std::vector<Positions> points;
    /// Metres, of its lowest point over the floor.
    std::vector<double> heights;
    /// Metres by which the ankle is higher over the toes than when the foot lies flat.
    std::vector<double> heelLifts;
    Positions hips;
    Positions knees;
};

/// The paths through a take, in model space, of the parts of a body that can touch the ground: all that contacts are
/// detected from. A *step* here is the way from one frame to the next, and has the number of the first.
struct BodyTracks {
    /// The body must have legs, and the motion a frame. `floorHeight` is in metres.
    BodyTracks(const Skeleton &skeleton, const Motion &motion, double floorHeight = 0);

    FrameRange allFrames() const { return {0, frameCount - 1}; }
    FrameRange allSteps() const { return {0, frameCount - 2}; }
    int framesIn(double seconds) const { return animation::framesIn(seconds, fps, frameCount); }
    Vector3 pelvis(int frame) const { return (feet[0].hips[frame] + feet[1].hips[frame]) / 2; }
    /// How far the hip is above its foot, in lengths of the leg.
    double extension(int side, int frame) const;
    /// Metres of slide in these frames that are no fault: a body that is held in place passes its surges on to its
    /// feet.
    double surgeIn(FrameRange frames) const { return 0.15 * belt.norm() * frames.count(); }
    /// Metres a step that the feet move over the ground while they are lowest. There must be a step.
    Vector3 groundStep() const;

    int frameCount;
    double fps;
    double floor;
    /// Against an adult.
    double scale = 1;
    std::array<FootTrack, 2> feet;
    /// The wrists; empty without arms.
    std::array<Positions, 2> hands;
    Positions centresOfMass;
    /// The mean way from the hips to the shoulders; zero without arms.
    Vector3 trunk = Vector3::Zero();
    /// Metres a step that the ground moves under one who walks in place; otherwise zero.
    Vector3 belt = Vector3::Zero();
};

} // namespace marey::animation
