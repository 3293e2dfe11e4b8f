#pragma once

#include "model/eval/looks/Drawables.h"
#include "widgets/render/Camera.h"

namespace marey::viewport {

/// The index of the node that shows at a point of the picture. A bone or a marker also counts from a few pixels away,
/// unless another bone is right under the point.
std::optional<int> pick(const eval::Drawables &drawables, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture);

} // namespace marey::viewport
