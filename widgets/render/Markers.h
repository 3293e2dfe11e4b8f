#pragma once

#include "model/eval/looks/Drawables.h"
#include "widgets/render/Camera.h"

namespace marey::render {

/// A marker's lines in the world, sized for a picture this many pixels high. The camera's own marker has none.
std::vector<eval::Stroke> strokesOf(const eval::Marker &marker, const Camera &camera, double pictureHeight);

} // namespace marey::render
