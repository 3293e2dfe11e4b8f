#include "widgets/viewport/Picking.h"

#include "widgets/render/Markers.h"
#include "widgets/render/Options.h"

#include <QLineF>

namespace marey::viewport {

using render::Ray;
using render::Vector3;

namespace {

/// Pixels.
constexpr double slack = 5;
constexpr double never = std::numeric_limits<double>::infinity();

/// Keeps the node with the lowest score.
struct Best {
    std::optional<int> node;
    double score = never;

    void offer(int candidate, double itsScore)
    {
        if (itsScore < score)
            *this = {candidate, itsScore};
    }
};

/// How a ray passes a capsule: `gap` metres clear of it (negative if it goes in), `depth` metres along.
struct Passage {
    double gap = 0;
    double depth = 0;
};

Passage pass(const Ray &ray, const eval::Capsule &capsule)
{
    const auto across = [&](const Vector3 &v) { return Vector3(v - v.dot(ray.direction) * ray.direction); };
    const Vector3 start = capsule.from - ray.origin;
    const Vector3 along = capsule.to - capsule.from;
    const double seenLength = across(along).squaredNorm();
    const double nearerEnd = along.dot(ray.direction) < 0 ? 1 : 0;
    const double fraction =
        seenLength > 1e-18 ? std::clamp(-across(start).dot(across(along)) / seenLength, 0.0, 1.0) : nearerEnd;
    const Vector3 nearest = start + fraction * along;
    const double miss = across(nearest).norm();
    const double inside = std::sqrt(std::max(0.0, capsule.radius * capsule.radius - miss * miss));
    return {miss - capsule.radius, nearest.dot(ray.direction) - inside};
}

/// Whether the ray meets the sphere round the instance's bounds.
bool comesNear(const Ray &ray, const eval::MeshInstance &instance)
{
    const Eigen::AlignedBox3d box = instance.mesh->bounds.cast<double>().transformed(instance.transform);
    return (box.center() - ray.origin).cross(ray.direction).norm() <= box.diagonal().norm() / 2;
}

/// Tested in world space, because a flattened mesh's transform has no inverse.
double depthOf(const Ray &ray, const eval::MeshInstance &instance)
{
    const auto corner = [&](std::uint32_t index) {
        return Vector3(instance.transform * instance.mesh->vertices[index].position.cast<double>() - ray.origin);
    };
    double nearest = never;
    for (const auto &indices : instance.mesh->triangles()) {
        const Vector3 a = corner(indices[0]);
        const Vector3 b = corner(indices[1]);
        const Vector3 c = corner(indices[2]);
        // The ray goes through a triangle if it passes all three edges on the same side.
        const Vector3 weights(ray.direction.dot(b.cross(c)), ray.direction.dot(c.cross(a)),
                              ray.direction.dot(a.cross(b)));
        if ((weights.minCoeff() < 0 && weights.maxCoeff() > 0) || weights.sum() == 0)
            continue;
        const double depth = ray.direction.dot(weights[0] * a + weights[1] * b + weights[2] * c) / weights.sum();
        if (depth > 0)
            nearest = std::min(nearest, depth);
    }
    return nearest;
}

/// In pixels, from the point to the marker's centre, or to just beyond the nearest of its own strokes.
double distanceToMarker(const eval::Marker &marker, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture)
{
    const std::vector<eval::Stroke> strokes = render::strokesOf(marker, camera, picture.height());
    const std::optional<QPointF> centre = camera.project(marker.transform.translation(), picture);
    if (strokes.empty() || !centre)
        return never;
    double nearest = QLineF(*centre, point).length();
    if (marker.strokes.empty())
        return nearest;
    const Ray ray = camera.rayThrough(point, picture);
    const double scale = picture.height() / camera.spanAt(marker.transform.translation());
    for (const eval::Stroke &stroke : strokes)
        nearest = std::min(nearest, scale * pass(ray, {stroke.from, stroke.to, 0, eval::Color::Zero()}).gap +
                                        render::markerRadius - slack);
    return nearest;
}

} // namespace

std::optional<int> pick(const eval::Drawables &drawables, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture)
{
    // Markers are drawn over everything, so they are picked before everything.
    Best marker{.score = render::markerRadius};
    for (const eval::Marker &candidate : drawables.markers)
        marker.offer(candidate.node, distanceToMarker(candidate, camera, point, picture));
    if (marker.node)
        return marker.node;

    const Ray ray = camera.rayThrough(point, picture);
    Best mesh;
    for (const eval::MeshInstance &instance : drawables.meshes) {
        if (comesNear(ray, instance))
            mesh.offer(instance.node, depthOf(ray, instance));
    }
    Best hit{.score = mesh.score};
    Best grazed{.score = slack};
    for (const eval::Capsule &capsule : drawables.capsules) {
        const auto [gap, depth] = pass(ray, capsule);
        if (depth <= 0 || depth >= mesh.score)
            continue;
        if (gap <= 0)
            hit.offer(capsule.node, depth);
        else
            grazed.offer(capsule.node, gap * picture.height() / camera.spanAt(ray.origin + depth * ray.direction));
    }
    for (const eval::Line &line : drawables.lines) {
        if (line.role != eval::Line::Role::Body)
            continue;
        const auto [gap, depth] = pass(ray, {line.from, line.to, 0, line.color});
        const double pixel = camera.spanAt(ray.origin + depth * ray.direction) / picture.height();
        // A floor that the line lies on is met a little before it.
        if (depth > 0 && depth - 10 * slack * pixel < mesh.score)
            grazed.offer(line.node, gap / pixel - line.width / 2);
    }
    return hit.node ? hit.node : grazed.node ? grazed.node : mesh.node;
}

} // namespace marey::viewport
