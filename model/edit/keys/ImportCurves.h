#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/CurveSet.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Applies curves that were bound to this scene, and lengthens it to fit them; one with no nodes takes their timing.
/// Samples for a captured channel become the offset that gives them, and the capture stays.
Result<scene::Scene> importCurves(const scene::Scene &scene, const eval::Context &context, const scene::CurveSet &set);

} // namespace marey::edit
