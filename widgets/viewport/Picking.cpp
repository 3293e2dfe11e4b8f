#include "widgets/viewport/Picking.h"

#include "model/scene/Body.h"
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
    const StandIn &standIn;
    double score = never;
    std::optional<int> node;

    void offer(int candidate, double itsScore)
    {
        if (const int meant = !(itsScore < score) ? scene::Scene::noNode
                              : standIn           ? standIn(candidate)
                                                  : candidate;
            meant != scene::Scene::noNode) {
            node = meant;
            score = itsScore;
        }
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

/// Whether the ray meets the sphere round the box.
bool comesNear(const Ray &ray, const Eigen::AlignedBox3d &box)
{
    return (box.center() - ray.origin).cross(ray.direction).norm() <= box.diagonal().norm() / 2;
}

/// Where a ray from the origin goes through a triangle.
struct Crossing {
    double depth = never;
    int nearestCorner = 0;
};

Crossing cross(const Vector3 &direction, const Vector3 &a, const Vector3 &b, const Vector3 &c)
{
    // The ray goes through a triangle if it passes all three edges on the same side.
    const Vector3 weights(direction.dot(b.cross(c)), direction.dot(c.cross(a)), direction.dot(a.cross(b)));
    if ((weights.minCoeff() < 0 && weights.maxCoeff() > 0) || weights.sum() == 0)
        return {};
    Crossing found{direction.dot(weights[0] * a + weights[1] * b + weights[2] * c) / weights.sum()};
    weights.cwiseAbs().maxCoeff(&found.nearestCorner);
    return found.depth > 0 ? found : Crossing();
}

/// Tested in world space, because a flattened mesh's transform has no inverse.
void offerMesh(Best &best, const Ray &ray, const eval::MeshInstance &instance)
{
    if (!comesNear(ray, instance.mesh->bounds.cast<double>().transformed(instance.transform)))
        return;
    const auto corner = [&](std::uint32_t index) {
        return Vector3(instance.transform * instance.mesh->vertices[index].position.cast<double>() - ray.origin);
    };
    for (const auto &indices : instance.mesh->triangles())
        best.offer(instance.node,
                   cross(ray.direction, corner(indices[0]), corner(indices[1]), corner(indices[2])).depth);
}

void offerModel(Best &best, const Ray &ray, const eval::ModelInstance &instance, PickAim aim)
{
    if (!comesNear(ray, instance.bounds))
        return;
    const Vector3 centre = instance.bounds.center();
    std::vector<Eigen::Vector3f> positions;
    for (const assets::Surface &surface : instance.posed.mesh->surfaces) {
        instance.posed.place(surface, centre, positions);
        for (const assets::Primitive &primitive : surface.primitives) {
            for (auto first = primitive.corners.begin(); first != primitive.corners.end(); first += 3) {
                const auto corner = [&](int at) {
                    return Vector3(positions[first[at]].cast<double>() + (centre - ray.origin));
                };
                if (const auto [depth, nearest] = cross(ray.direction, corner(0), corner(1), corner(2));
                    depth < best.score)
                    best.offer(aim == PickAim::Mesh ? instance.node
                                                    : instance.nodeAt(instance.posed.ownerOf(surface, first[nearest])),
                               depth);
            }
        }
    }
}

/// In pixels, from the ray to the line's edge; and how far along the ray that is, less what a floor under it may take.
Passage passLine(const Ray &ray, const eval::Line &line, const render::Camera &camera, const QSizeF &picture)
{
    const auto [gap, depth] = pass(ray, {line.from, line.to, 0, line.color});
    const double pixel = camera.spanAt(ray.origin + depth * ray.direction) / picture.height();
    return {depth > 0 ? gap / pixel - line.width / 2 : never, depth - 10 * slack * pixel};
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
                        const QSizeF &picture, PickAim aim, const StandIn &standIn)
{
    // Markers are drawn over everything, so they are picked before everything.
    Best marker{standIn, render::markerRadius};
    for (const eval::Marker &candidate : drawables.markers)
        marker.offer(candidate.node, distanceToMarker(candidate, camera, point, picture));
    if (marker.node && aim == PickAim::Joint)
        return marker.node;

    const Ray ray = camera.rayThrough(point, picture);
    Best bone{standIn, slack};
    for (const eval::Line &line : drawables.lines) {
        if (line.role == eval::Line::Role::Bone)
            bone.offer(line.node, passLine(ray, line, camera, picture).gap);
    }
    if (bone.node && aim == PickAim::Joint)
        return bone.node;

    Best mesh{standIn};
    for (const eval::MeshInstance &instance : drawables.meshes)
        offerMesh(mesh, ray, instance);
    for (const eval::ModelInstance &instance : drawables.models)
        offerModel(mesh, ray, instance, aim);
    if (mesh.node && aim == PickAim::Mesh)
        return mesh.node;

    Best hit{standIn, mesh.score};
    Best grazed{standIn, slack};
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
        if (const auto [gap, depth] = passLine(ray, line, camera, picture); depth < mesh.score)
            grazed.offer(line.node, gap);
    }
    return hit.node ? hit.node : grazed.node ? grazed.node : mesh.node;
}

std::optional<int> pick(const document::Workspace &workspace, const render::Camera &camera, const QPointF &point,
                        const QSizeF &picture, PickAim aim)
{
    const scene::Scene &scene = workspace.scene();
    return pick(workspace.drawables(), camera, point, picture, aim, [&](int node) {
        const bool isFlesh =
            aim == PickAim::Joint && (scene.node(node).type == u"mesh" || scene.node(node).type == u"model");
        const int meant = isFlesh && jointAbove(scene, node) != scene::Scene::noNode ? jointAbove(scene, node) : node;
        return isPickable(scene, meant) ? meant : scene::Scene::noNode;
    });
}

} // namespace marey::viewport
