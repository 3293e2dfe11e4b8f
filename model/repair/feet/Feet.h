#pragma once

#include "model/contacts/Footwork.h"
#include "model/repair/Baseline.h"

/// The faults of the feet, and the steps that mend them. The subject must have legs.
namespace marey::animation::repair {

/// With the user's stances, if there are any.
Footwork footworkOf(const Subject &subject, const Options &options);

/// Slide, penetration and floating.
Faults findFootFaults(const Subject &subject, const Footwork &work, const Options &options);

/// Moves and tilts the whole motion so that its stances lie on the floor as nearly as they can. False, with nothing
/// changed, unless that brings the usual foothold nearer by `leastGain` metres.
bool level(Subject &subject, Baseline &baseline, const Options &options, double leastGain, Effect &effect);

/// What is to become of the feet.
struct FootPlan {
    struct Hold {
        Stance stance;
        /// It rolls without slipping.
        bool sticks = false;
        /// Its lowest point is on the floor.
        bool settles = false;
    };

    explicit FootPlan(int frameCount)
        : cleared{FrameMask(frameCount), FrameMask(frameCount)}, easedKnees(frameCount), easedFeet(frameCount)
    {}

    /// Every stance, in rising start.
    std::vector<Hold> holds;
    /// For each foot, the frames in which it is not left under the floor.
    std::array<FrameMask, 2> cleared;
    /// Frames in which the knees follow slowly, so that a foot may miss its height, and in which a foot may also keep
    /// the noise of its slip.
    FrameMask easedKnees;
    FrameMask easedFeet;
    /// As Options::maxMove.
    double maxMove = 0;
    /// The last frame is corrected as the first is.
    bool isLoop = false;
};

/// Metres by which to move a foot, or the body, in each frame.
using Moves = std::vector<Vector3>;

/// The least that holds the foot as planned, fading out while it is in the air. A stance that has slid too far for
/// that is left to slide.
Moves footMoves(const Subject &subject, const BodyTracks &tracks, const FootPlan &plan, int side);

/// Moves the feet, and the body as far as that spares the knees. A knee, a hand or a seat that bears stays where it is.
void lockFeet(Subject &subject, const Footwork &work, const FootPlan &plan);

/// The moves of the body that take out of its travel the slip that its legs could only make up for by lunging.
Moves glideMoves(const Subject &subject, const Footwork &work);
/// Makes them, if they are large and `maxMove` allows it. Returns by how many metres the take then ends elsewhere.
double stopGliding(Subject &subject, const Footwork &work, double maxMove);

} // namespace marey::animation::repair
