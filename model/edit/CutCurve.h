#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Takes part of a curve, with the motion that it has in the whole.
namespace marey::edit {

/// The curve with no key after `end`, for an animation that is shortened from `before` to `after`. Up to `end`, in
/// seconds, it gives the values that it gave, between frames too.
///
/// It changes as little as will do that. It may gain a key at `end`; the repeats of a curve that loses its period
/// become keys; and a type that the lost keys had shaped gives way to `hermite` or `bezier`, which hold any piece
/// exactly.
scene::Curve cutCurve(const scene::Curve &curve, double end, const Timing &before, const Timing &after,
                      const eval::Context &context);

/// A key for each of these frames, now counted from 0.
scene::Curve keyedOnEveryFrame(const scene::Curve &curve, const Timing &timing, const eval::Context &context,
                               FrameRange frames);

} // namespace marey::edit
