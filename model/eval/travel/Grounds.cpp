#include "model/eval/travel/Grounds.h"

#include "model/eval/Frame.h"
#include "model/eval/looks/DrawableCollector.h"

#include <set>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

struct WholeScene {
    Scene scene;
    bool operator==(const WholeScene &) const = default;
};

struct GroundNodes {
    std::vector<NodePtr> nodes;
    bool operator==(const GroundNodes &) const = default;
};

/// These nodes and those above them, on show and moved by nothing but their own channels, since all else may depend on
/// the ground.
std::vector<NodePtr> standingAlone(const Scene &scene, const std::vector<int> &wanted)
{
    std::set<int> kept;
    for (int index : wanted) {
        while (index != Scene::noNode && kept.insert(index).second)
            index = scene.parentOf(index);
    }
    std::vector<NodePtr> nodes;
    nodes.reserve(kept.size());
    for (const int index : kept) {
        const Node &own = scene.node(index);
        Node node{.id = own.id,
                  .type = own.type,
                  .parent = own.parent,
                  .values = own.values,
                  .curves = own.curves,
                  .origin = own.origin};
        for (const char *key : {"visible", "color", "source", "retarget.source", "follow.path"}) {
            node.values.erase(key);
            node.curves.erase(key);
        }
        if (isPath(node))
            node.values["drapes"] = false;
        nodes.emplace_back(std::move(node));
    }
    return nodes;
}

animation::Ground groundFrom(const Scene &part, const Context &context)
{
    const CompiledScene compiled(part, context);
    Frame frame;
    frame.evaluate(compiled, 0);
    DrawableCollector collector(context);
    const Drawables &drawables = collector.collect(frame);

    std::vector<animation::Ground::Triangle> triangles;
    for (const MeshInstance &own : drawables.meshes) {
        const auto at = [&](std::uint32_t vertex) {
            return Vector3(own.transform * own.mesh->vertices[vertex].position.cast<double>());
        };
        if (isGround(part.node(own.node)))
            std::ranges::transform(own.mesh->triangles(), std::back_inserter(triangles), [&](const auto &corners) {
                const bool mirrors = own.transform.linear().determinant() < 0;
                return std::array{at(corners[mirrors ? 1 : 0]), at(corners[mirrors ? 0 : 1]), at(corners[2])};
            });
    }
    std::vector<Eigen::Vector3f> places;
    for (const ModelInstance &own : drawables.models) {
        const Vector3 origin = own.bounds.center();
        for (const assets::Surface &surface :
             std::span(own.posed.mesh->surfaces)
                 .first(isGround(part.node(own.node)) ? own.posed.mesh->surfaces.size() : 0)) {
            own.posed.place(surface, origin, places);
            for (const assets::Primitive &primitive : surface.primitives) {
                const auto at = [&](std::size_t corner) {
                    return Vector3(origin + places[primitive.corners[corner]].cast<double>());
                };
                for (std::size_t corner = 0; corner + 2 < primitive.corners.size(); corner += 3)
                    triangles.push_back({at(corner), at(corner + 1), at(corner + 2)});
            }
        }
    }
    return animation::Ground(std::move(triangles));
}

} // namespace

GroundPtr groundOf(const Scene &scene, const Context &context)
{
    // Each of a crowd asks, so the scene is looked through only once.
    return *context.remembered<GroundPtr>(WholeScene{scene}, [&] {
        std::vector<int> marked;
        for (int index = 0; index < scene.nodeCount(); ++index) {
            if (isGround(scene.node(index)))
                marked.push_back(index);
        }
        const GroundNodes source{standingAlone(scene, marked)};
        const auto make = [&] {
            return std::make_shared<const animation::Ground>(groundFrom(*Scene().withNodes(source.nodes), context));
        };
        return std::make_shared<const GroundPtr>(marked.empty() ? nullptr
                                                                : context.remembered<animation::Ground>(source, make));
    });
}

animation::Terrain terrainOf(const Scene &scene, const Context &context, int path, int character)
{
    const bool drapes =
        path != Scene::noNode &&
        context.catalog().kindOf(scene.node(path)).get<bool>(scene.node(path), QStringLiteral("drapes"));
    animation::Terrain terrain{drapes ? groundOf(scene, context) : nullptr};
    if (!terrain)
        return terrain;

    const Scene part = *Scene().withNodes(standingAlone(scene, {path, character}));
    const CompiledScene compiled(part, context);
    Frame frame;
    frame.evaluate(compiled, 0);
    terrain.toWorld = frame.world(part.indexOf(scene.node(path).id));
    if (character != Scene::noNode) {
        const Link own = frame.link(part.indexOf(scene.node(character).id));
        terrain.toWorld = terrain.toWorld * localTransform(own.joint, own.state);
    }
    return terrain.toWorld.matrix().allFinite() ? terrain : animation::Terrain();
}

} // namespace marey::eval
