#include "widgets/viewport/paths/GroundUnder.h"

#include "model/eval/travel/Grounds.h"

namespace marey::viewport {

std::optional<Vector3> groundUnder(const document::Workspace &workspace, const Screen &screen, const QPointF &point,
                                   const Vector3 &level)
{
    const eval::GroundPtr ground = eval::groundOf(workspace.scene(), workspace.context());
    const std::optional<Vector3> seen = screen.onPlane(point, screen.camera.focus(), screen.camera.forward());
    if (ground && seen && !ground->bounds().isEmpty()) {
        const Vector3 across =
            screen.towardsEye(*seen) * (ground->bounds().exteriorDistance(*seen) + ground->bounds().diagonal().norm());
        const Vector3 from = screen.camera.projection == render::Projection::Perspective ? screen.camera.position
                                                                                         : Vector3(*seen + across);
        const Vector3 to = *seen - across;
        if (const auto hit = ground->sweep(from, to, 0))
            return from + hit->fraction * (to - from);
    }
    return screen.onPlane(point, level, Vector3::UnitY());
}

} // namespace marey::viewport
