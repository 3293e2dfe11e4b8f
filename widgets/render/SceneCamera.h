#pragma once

#include "model/eval/Viewpoint.h"
#include "widgets/render/Camera.h"

namespace marey::render {

/// How far ahead of a camera node its subject usually is, over the whole animation. One distance serves every frame,
/// so that the ground and the sharpness of shadows hold still.
double subjectDistance(const eval::CompiledScene &compiled, int node);

Camera cameraAt(const eval::Viewpoint &viewpoint, double subjectDistance);

} // namespace marey::render
