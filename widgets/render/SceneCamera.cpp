#include "widgets/render/SceneCamera.h"

#include "model/eval/looks/DrawableCollector.h"
#include "widgets/render/Subject.h"

namespace marey::render {

double subjectDistance(const eval::CompiledScene &compiled, int node)
{
    constexpr int steps = 6;
    constexpr double usual = 5;
    eval::Frame frame;
    eval::DrawableCollector collector(compiled.catalog(), eval::outlineBudget);
    std::vector<double> depths;
    for (int step = 0; step <= steps; ++step) {
        frame.evaluate(compiled, compiled.scene().timing().length * step / steps);
        const Camera camera = cameraAt(eval::viewpointOf(frame, node), usual);
        for (const Eigen::AlignedBox3d &box : subjectBoxes(collector.collect(frame))) {
            const Vector3 at = camera.orientation.conjugate() * (box.center() - camera.position);
            if (-at.z() > 1e-4 && at.head<2>().norm() < camera.spanAt(box.center()) + box.diagonal().norm())
                depths.push_back(-at.z());
        }
    }
    if (depths.empty())
        return usual;
    const auto median = depths.begin() + (std::ssize(depths) - 1) / 2;
    std::ranges::nth_element(depths, median);
    return *median;
}

Camera cameraAt(const eval::Viewpoint &viewpoint, double subjectDistance)
{
    Camera camera{.position = viewpoint.position,
                  .orientation = viewpoint.orientation,
                  .fov = viewpoint.fov,
                  .focusDistance = subjectDistance,
                  .nearDistance = 0.004 * subjectDistance};
    if (viewpoint.height) {
        camera.projection = Projection::Orthographic;
        camera.setSpan(*viewpoint.height);
    }
    return camera;
}

} // namespace marey::render
