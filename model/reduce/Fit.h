#pragma once

#include "model/base/Progress.h"
#include "model/reduce/Corridor.h"
#include "model/reduce/Drift.h"

#include <functional>
#include <optional>

namespace marey::animation::reduce {

struct Channel {
    /// One for each frame, with no jump of a whole turn.
    std::vector<double> samples;
    /// Without one, every sample is kept exactly.
    std::optional<Lever> lever;
    /// The value to take, if it may, should the channel become still.
    std::optional<double> rest;
};

/// Sets the true errors that these splines, one for each channel, give at these frames.
using Measure = std::function<void(std::span<const Spline>, std::span<const int> frames, Drift &)>;

struct Fit {
    std::vector<Spline> splines;
    /// The greatest error as measured, in metres, and where it is. It is above the tolerance only if even the samples
    /// themselves are.
    double error = 0;
    int frame = 0;
    int point = 0;
};

/// Few knots for each channel, such that no point's error is above `tolerance` metres at any frame. `drift` has the
/// points' places. Nothing if it is cancelled.
///
/// Each channel in turn is fitted within the room that the others' errors leave it, so errors that cancel cost nothing.
/// The share of the tolerance that any one may use grows from sweep to sweep, so that the first does not take it all.
std::optional<Fit> fit(std::span<const Channel> channels, Drift drift, double tolerance, const Measure &measure,
                       Progress &progress);

} // namespace marey::animation::reduce
