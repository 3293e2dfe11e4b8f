#pragma once

#include "model/repair/Subject.h"

/// The faults that need no legs: for each, what finds it and what mends those found. Each pair has a file.
namespace marey::animation::repair {

/// Angles that jump while the joint does not. A fault's frames are those whose angles are out of step.
Faults findFlips(const Subject &subject, const Options &options);
void mendFlips(Subject &subject, const Faults &faults, const Options &options);
/// Since no pose changes, a take's flips are reported as one, at the joint that has the most. There must be one.
Fault summaryOfFlips(const Faults &flips);
/// Makes all of a joint's angles run on from the frame before.
void unwrap(Subject &subject, int bone, FrameRange frames);

/// Snaps to a T-pose or the rest pose, for up to a second. Mending puts the neighbouring frames' pose there.
Faults findTPoses(const Subject &subject, const Options &options);
void mendTPoses(Subject &subject, const Faults &faults, const Options &options);

/// Frames that repeat the one before in mid-movement, for the whole body or for a joint that then catches up.
Faults findFrozen(const Subject &subject, const Options &options);
void mendFrozen(Subject &subject, const Faults &faults, const Options &options);

/// A jump away and back within a few frames, far beyond how the joint moves around then.
Faults findSpikes(const Subject &subject, const Options &options);
void mendSpikes(Subject &subject, const Faults &faults, const Options &options);

/// Lasting noise at frequencies that no body moves at.
Faults findJitter(const Subject &subject, const Options &options);
void mendJitter(Subject &subject, const Faults &faults, const Options &options);
/// Smooths every joint, jittering or not.
void smooth(Subject &subject, FrameRange frames, const Options &options);

/// The gap between the ends of a loop. Mending spreads it over the whole take.
Faults findSeam(const Subject &subject, const Options &options);
void mendSeam(Subject &subject, const Faults &faults, const Options &options);

/// Whether the options say that the motion is a loop, or it looks like one.
bool isLoop(const Subject &subject, const Options &options);

/// Whether the last pose is the first to within a few millimetres, as in a keyed clip that ends as it began.
bool endsMeet(const Subject &subject);
void makeEndsMeet(Subject &subject);

Faults findBrokenLimits(const Subject &subject, const Options &options);
void mendBrokenLimits(Subject &subject, const Faults &faults, const Options &options);

} // namespace marey::animation::repair
