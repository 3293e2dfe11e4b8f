#pragma once

#include "model/repair/Baseline.h"

/// Marey checks its own work, on the joints in the world. A repair does harm where it
/// - keeps a joint too far from its place, for most of a fifth of a second;
/// - adds a pop: an acceleration well above any that the joint had within a quarter of a second; or
/// - adds a shake: a root mean square acceleration well above the joint's own, over a quarter of a second.
namespace marey::animation::repair {

struct Harm {
    int bone = 0;
    FrameRange frames;
};

/// A limit on an acceleration: so many times the baseline's, and so many metres a second squared more.
struct Ceiling {
    double times = 1;
    double more = 0;
};

struct Tolerance {
    /// For repairs that are meant to calm the motion, so that hardly any more shaking is too much.
    static Tolerance ofSmoothing(double move) { return {.move = move, .shake = {1.15, 1.5}}; }
    /// What is left of spikes becomes the baseline, so its peaks must be no higher.
    static Tolerance ofSpikes(double move) { return {move, {1.03, 0.5}, {1.15, 1.5}}; }

    /// As Options::maxMove.
    double move = 0;
    Ceiling pop{1.45, 19};
    Ceiling shake{1.6, 8};
};

std::vector<Harm> findHarm(const Subject &subject, const Baseline &baseline, const Tolerance &tolerance);

/// Fades the joints that carry a harmed one back to the baseline, more widely each time, until no harm is left. Returns
/// those joints and frames.
std::vector<Harm> undoHarm(Subject &subject, const Baseline &baseline, const Tolerance &tolerance);

/// Sets the effect's `moved`, `bone` and `frame`.
void measureMove(const Subject &subject, const Baseline &baseline, Effect &effect);

} // namespace marey::animation::repair
