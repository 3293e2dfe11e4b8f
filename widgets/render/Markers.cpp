#include "widgets/render/Markers.h"

#include "widgets/render/Options.h"

namespace marey::render {

std::vector<eval::Stroke> strokesOf(const eval::Marker &marker, const Camera &camera, double pictureHeight)
{
    const Vector3 centre = marker.transform.translation();
    if ((centre - camera.position).norm() < 1e-6 * camera.focusDistance || !camera.project(centre, {1, 1}))
        return {};
    kinematics::Matrix3 axes;
    for (int axis = 0; axis < 3; ++axis)
        axes.col(axis) = kinematics::directionOr(marker.transform.linear().col(axis), Vector3::Unit(axis));
    axes *= markerRadius * camera.spanAt(centre) / pictureHeight;

    std::vector<eval::Stroke> strokes = marker.strokes;
    for (int axis = 0; axis < 3 && marker.strokes.empty(); ++axis)
        strokes.push_back({-Vector3::Unit(axis), Vector3::Unit(axis)});
    for (eval::Stroke &stroke : strokes)
        stroke = {centre + axes * stroke.from, centre + axes * stroke.to};
    return strokes;
}

} // namespace marey::render
