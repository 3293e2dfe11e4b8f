#pragma once

#include "model/document/Workspace.h"
#include "model/eval/looks/Drawables.h"
#include "widgets/render/Camera.h"

namespace marey::viewport {

/// Gives the node that a click on another picks, or Scene::noNode to let the click through.
using StandIn = std::function<int(int node)>;

enum class PickAim {
    Joint, ///< A skin gives the joint that moves it most there
    Mesh,  ///< A skin gives itself, and any mesh comes before bones
};

/// The index of the node that shows at a point of the picture. A bone or a marker also counts from a few pixels away,
/// unless another bone is right under the point.
std::optional<int> pick(const eval::Drawables &drawables, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture, PickAim aim = PickAim::Joint, const StandIn &standIn = {});

/// The same as a user means it: locked nodes let the click through, and unless the aim is a mesh, one that hangs from a
/// joint stands for that joint.
std::optional<int> pick(const document::Workspace &workspace, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture, PickAim aim = PickAim::Joint);

} // namespace marey::viewport
