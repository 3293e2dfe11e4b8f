#include "model/io/gltf/Bodies.h"

#include "model/io/Failure.h"
#include "model/io/gltf/Surface.h"

#include <algorithm>

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

/// By material.
using Surfaces = std::map<int, Surface>;

void addPrimitives(Asset &asset, const Surfaces &surfaces, tinygltf::Mesh &mesh)
{
    for (const auto &[material, surface] : surfaces) {
        if (!surface.isEmpty())
            mesh.primitives.emplace_back(surface.addTo(asset)).material = material;
    }
}

/// The joints of each skeleton, by the node that names it: a character, or else the topmost joint.
std::map<int, std::vector<int>> skeletonsOf(const eval::CompiledScene &compiled)
{
    std::map<int, std::vector<int>> skeletons;
    std::vector<int> owners;
    for (const eval::CompiledScene::Entry &entry : compiled.entries()) {
        const int node = static_cast<int>(owners.size());
        const bool isJoint = scene::isJoint(*entry.node->source);
        int owner = entry.parent == Scene::noNode ? Scene::noNode : owners[entry.parent];
        if (isCharacter(*entry.node->source) || (isJoint && owner == Scene::noNode))
            owner = node;
        owners.push_back(owner);
        if (isJoint)
            skeletons[owner].push_back(node);
    }
    return skeletons;
}

tinygltf::Mesh bodyOf(Asset &asset, const Rest &rest, const std::vector<int> &joints)
{
    Surfaces surfaces;
    for (const eval::Capsule &capsule : rest.drawables().capsules) {
        const auto joint = std::ranges::lower_bound(joints, capsule.node);
        if (joint == joints.end() || *joint != capsule.node)
            continue;
        Surface &surface = surfaces[materialOf(asset, capsule.color)];
        surface.addCapsule(capsule.from, capsule.to, capsule.radius);
        surface.bindTo(static_cast<std::uint16_t>(joint - joints.begin()));
    }
    tinygltf::Mesh body;
    addPrimitives(asset, surfaces, body);
    return body;
}

} // namespace

std::map<int, int> addMeshes(Asset &asset, const Rest &rest)
{
    const Scene &scene = rest.frame().compiled().scene();
    std::map<int, tinygltf::Mesh> meshes;
    std::map<int, Surfaces> unshared;
    std::map<const geometry::Mesh *, tinygltf::Primitive> shared;
    for (const eval::MeshInstance &instance : rest.drawables().meshes) {
        const Transform inNode = rest.frame().world(instance.node).inverse() * instance.transform;
        const int material = materialOf(asset, instance.color);
        if (!inNode.matrix().isIdentity(1e-9)) {
            unshared[instance.node][material].addMesh(*instance.mesh, inNode);
            continue;
        }
        if (!shared.contains(instance.mesh.get())) {
            Surface surface;
            surface.addMesh(*instance.mesh, Transform::Identity());
            if (surface.isEmpty())
                continue;
            shared[instance.mesh.get()] = surface.addTo(asset);
        }
        meshes[instance.node].primitives.emplace_back(shared[instance.mesh.get()]).material = material;
    }
    for (const eval::Capsule &capsule : rest.drawables().capsules) {
        if (scene::isJoint(scene.node(capsule.node)))
            continue;
        const Transform toNode = rest.frame().world(capsule.node).inverse();
        Surface &surface = unshared[capsule.node][materialOf(asset, capsule.color)];
        surface.addCapsule(toNode * capsule.from, toNode * capsule.to, capsule.radius);
    }
    for (const auto &[node, surfaces] : unshared)
        addPrimitives(asset, surfaces, meshes[node]);

    std::map<int, int> indices;
    for (auto &[node, mesh] : meshes) {
        mesh.name = scene.node(node).name.toStdString();
        if (!mesh.primitives.empty())
            indices[node] = append(asset.model.meshes, std::move(mesh));
    }
    return indices;
}

void addSkins(Asset &asset, const Rest &rest, const Nodes &nodes)
{
    constexpr int maxJoints = std::numeric_limits<std::uint16_t>::max();
    for (const auto &[owner, joints] : skeletonsOf(rest.frame().compiled())) {
        const QString &name = rest.frame().compiled().scene().node(owner).name;
        if (std::ssize(joints) > maxJoints)
            throw Failure({.cause = QString("a glTF skin holds at most %1 joints").arg(maxJoints), .place = name});
        std::vector<float> matrices;
        for (const int joint : joints) {
            const Eigen::Affine3f inverse(nodes.world(rest.frame(), joint).inverse(Eigen::Isometry).cast<float>());
            matrices.insert(matrices.end(), inverse.data(), inverse.data() + 16);
        }
        tinygltf::Skin skin;
        skin.name = name.toStdString();
        skin.joints = joints;
        skin.inverseBindMatrices = asset.addNumbers(matrices, TINYGLTF_TYPE_MAT4);

        tinygltf::Node holder;
        tinygltf::Mesh body = bodyOf(asset, rest, joints);
        holder.name = body.name = skin.name + "_body";
        holder.skin = append(asset.model.skins, std::move(skin));
        if (body.primitives.empty())
            continue;
        holder.mesh = append(asset.model.meshes, std::move(body));
        // Only its joints move a skinned mesh, so glTF wants it at the top level.
        asset.addNode(std::move(holder), Scene::noNode);
    }
}

} // namespace marey::io::gltf
