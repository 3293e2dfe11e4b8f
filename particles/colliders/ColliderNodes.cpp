#include "particles/colliders/ColliderNodes.h"

#include "particles/Guides.h"
#include "particles/Properties.h"

namespace marey::particles {

using namespace plugin;

namespace {

constexpr Interval sizes{0, 1e6};

std::vector<PropertySpec> lookRows()
{
    return drawn("Look", {{.key = "solid",
                           .label = "Solid",
                           .type = PropertyType::Bool,
                           .defaultValue = true,
                           .help = "Draws a body. Without one it still collides, and shows only as guides."},
                          {.key = "color",
                           .label = "Colour",
                           .type = PropertyType::Color,
                           .defaultValue = Vec3{0.62, 0.64, 0.68},
                           .valid = zeroToOne,
                           .visibleWhen = {"solid", {"true"}}}});
}

void drawSphere(const NodeView &node, Picture &picture)
{
    const Affine<double> matrix = toAffine(node.matrix());
    const double radius = numberOf(node, "radius");
    if (!std::get<bool>(node.value("solid"))) {
        guideEllipse(picture, matrix.origin, matrix.x * radius, matrix.y * radius);
        guideEllipse(picture, matrix.origin, matrix.y * radius, matrix.z * radius);
        guideEllipse(picture, matrix.origin, matrix.z * radius, matrix.x * radius);
        return;
    }
    constexpr float pieces = 64;
    Picture::Surface body{.columns = static_cast<int>(pieces) + 1, .color = std::get<Vec3>(node.value("color"))};
    for (int row = 0; row <= pieces / 2; ++row) {
        const float ring = sinTurns(row / pieces);
        for (int column = 0; column <= pieces; ++column) {
            const Vec3d unit{ring * cosTurns(column / pieces), cosTurns(row / pieces),
                             ring * sinTurns(column / pieces)};
            body.points.push_back(toPoint(matrix.point(unit * radius)));
        }
    }
    picture.surfaces.push_back(std::move(body));
}

void drawPlane(const NodeView &node, Picture &picture)
{
    const Affine<double> matrix = toAffine(node.matrix());
    const auto [sizeX, sizeZ] = std::get<Vec2>(node.value("size"));
    const double halfX = sizeX > 0 ? sizeX / 2 : 1;
    const double halfZ = sizeZ > 0 ? sizeZ / 2 : 1;
    const auto at = [&](double x, double z) { return matrix.point(Vec3d{x * halfX, 0, z * halfZ}); };
    if (sizeX > 0 && sizeZ > 0 && std::get<bool>(node.value("solid"))) {
        picture.surfaces.push_back({2,
                                    {toPoint(at(-1, -1)), toPoint(at(1, -1)), toPoint(at(-1, 1)), toPoint(at(1, 1))},
                                    std::get<Vec3>(node.value("color"))});
        return;
    }
    for (const double side : {-1.0, 1.0}) {
        guideLine(picture, at(side, -1), at(side, 1));
        guideLine(picture, at(-1, side), at(1, side));
        if (sizeX <= 0)
            guideArrow(picture, at(side, 0), at(side * 1.3, 0));
        if (sizeZ <= 0)
            guideArrow(picture, at(0, side), at(0, side * 1.3));
    }
}

} // namespace

Kind sphereColliderKind()
{
    const PropertySpec radius{.key = "radius",
                              .label = "Radius",
                              .defaultValue = 1.0,
                              .unit = "m",
                              .valid = sizes,
                              .slider = Interval{0, 5},
                              .help = "Before the node's scale, which can stretch it into an ellipsoid."};
    return {{sphereColliderType, "Sphere Collider", sphereColliderType, SimulationKind::Role::Influence,
             joined({simulated("Collider", {radius}), lookRows()})},
            nullptr,
            drawSphere};
}

Kind planeColliderKind()
{
    const PropertySpec size{
        .key = "size",
        .label = "Size (X, Z)",
        .type = PropertyType::Vector2,
        .defaultValue = Vec2{0, 0},
        .unit = "m",
        .valid = sizes,
        .uniform = true,
        .help = "From edge to edge: the first number along the node's X, the second along its Z. Zero has no bounds."};
    return {{planeColliderType, "Plane Collider", planeColliderType, SimulationKind::Role::Influence,
             joined({simulated("Collider", {size}), lookRows()})},
            nullptr,
            drawPlane};
}

} // namespace marey::particles
