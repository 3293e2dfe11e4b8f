#include "model/eval/looks/Drawables.h"

#include "model/eval/looks/DrawableBoxes.h"

namespace marey::eval {

void Drawables::clear()
{
    capsules.clear();
    meshes.clear();
    models.clear();
    markers.clear();
    clouds.clear();
    guides.clear();
    lines.clear();
    lights.clear();
    sky.reset();
}

Eigen::AlignedBox3d Drawables::bounds() const
{
    Eigen::AlignedBox3d box;
    forEachBox(*this, [&](int /*node*/, const Eigen::AlignedBox3d &own) { box.extend(own); });
    return box;
}

} // namespace marey::eval
