#pragma once

#include "model/edit/keys/Keys.h"

namespace marey::edit {

/// How the curve runs between keys. Only types that use slopes show any of it.

scene::Scene setLeaving(const scene::Scene &scene, const KeySet &keys, scene::Leaving leaves);

/// Weighting handles leaves the curve as it is; taking the weights away puts their lengths back.
scene::Scene setWeighted(const scene::Scene &scene, const KeySet &keys, bool weighted);

/// The two inner control points of a span from (0, 0) to (1, 1).
struct Ease {
    plugin::CurvePoint out;
    plugin::CurvePoint in;
};

/// Shapes each span that has both of its keys among these and the span after each that stands alone.
scene::Scene setEase(const scene::Scene &scene, const eval::Context &context, const KeySet &keys, const Ease &ease);

} // namespace marey::edit
