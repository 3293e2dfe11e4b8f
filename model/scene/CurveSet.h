#pragma once

#include "model/base/Timing.h"
#include "model/scene/Node.h"

namespace marey::scene {

/// Curves from outside, bound to one scene's channels: what a reader gives and an edit applies.
struct CurveSet {
    /// By the existing channel whose keys they replace.
    std::map<ChannelRef, Curve> curves;
    /// Whether `curves` hold resulting values. Otherwise, on a captured channel, they are offsets already.
    bool areSamples = false;
    /// Top-level nodes to add, with their curves on them. Their ids are free in that scene.
    std::vector<NodePtr> newNodes;
    /// The rate that the source has or suggests, and the length that it needs.
    Timing timing;
};

/// Removes the keys inside each run of equal values, which changes nothing in a `linear` curve.
void dropHeldKeys(Curve &linear);

} // namespace marey::scene
