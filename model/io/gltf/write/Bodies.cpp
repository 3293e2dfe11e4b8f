#include "model/io/gltf/write/Bodies.h"

#include "model/io/Failure.h"
#include "model/io/gltf/write/Meshes.h"
#include "model/io/gltf/write/Triangles.h"

#include <algorithm>

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

/// By material.
using Surfaces = std::map<int, Triangles>;

QJsonObject withMaterial(QJsonObject primitive, int material)
{
    primitive["material"] = material;
    return primitive;
}

void addPrimitives(Document &document, const Surfaces &surfaces, QJsonArray &primitives)
{
    for (const auto &[material, surface] : surfaces) {
        if (!surface.isEmpty())
            primitives.append(withMaterial(surface.addTo(document), material));
    }
}

/// The joints of each bare skeleton, by the node that names it: a character, or else the topmost joint.
std::map<int, std::vector<int>> skeletonsOf(const Rest &rest)
{
    const eval::CompiledScene &compiled = rest.frame().compiled();
    std::map<int, std::vector<int>> skeletons;
    std::vector<int> owners;
    for (const eval::CompiledScene::Entry &entry : compiled.entries()) {
        const int node = static_cast<int>(owners.size());
        const bool isJoint = rest.isBareJoint(node);
        int owner = entry.parent == Scene::noNode ? Scene::noNode : owners[entry.parent];
        if (isCharacter(*entry.node->source) || (isJoint && owner == Scene::noNode))
            owner = node;
        owners.push_back(owner);
        if (isJoint)
            skeletons[owner].push_back(node);
    }
    return skeletons;
}

QJsonArray bodyOf(Document &document, const Rest &rest, const std::vector<int> &joints)
{
    Surfaces surfaces;
    for (const eval::Capsule &capsule : rest.drawables().capsules) {
        const auto joint = std::ranges::lower_bound(joints, capsule.node);
        if (joint == joints.end() || *joint != capsule.node)
            continue;
        Triangles &surface = surfaces[materialOf(document, capsule.color)];
        surface.addCapsule(capsule.from, capsule.to, capsule.radius);
        surface.bindTo(static_cast<std::uint16_t>(joint - joints.begin()));
    }
    QJsonArray body;
    addPrimitives(document, surfaces, body);
    return body;
}

int addSkin(Document &document, const Nodes &nodes, Tree &tree, const QString &name, std::span<const int> joints,
            std::span<const Transform> inverseBinds)
{
    constexpr int maxJoints = std::numeric_limits<std::uint16_t>::max();
    if (std::ssize(joints) > maxJoints)
        throw Failure({.cause = QString("a glTF skin holds at most %1 joints").arg(maxJoints), .place = name});
    QJsonArray indices;
    std::set<int> listed;
    Eigen::MatrixXf matrices(16, joints.size());
    for (int at = 0; at < std::ssize(joints); ++at) {
        // A skin may not list a node twice, as it would where one joint stands in for another.
        const int index = tree.indexOf(joints[at]);
        indices.append(listed.insert(index).second ? index : tree.add({{"name", name + "_joint"}}, index));
        matrices.col(at) =
            Eigen::Affine3d(nodes.axesOf(joints[at]).conjugate() * inverseBinds[at]).matrix().cast<float>().reshaped();
    }
    return document.add("skins",
                        {{"name", name}, {"joints", indices}, {"inverseBindMatrices", document.addFloats(matrices)}});
}

/// A joint that has been put above a model's skeleton, as for root motion, joins its skin, or an engine would not take
/// it for a bone. It comes last, so no vertex changes. False if there is none.
bool addRoots(Document &document, const Scene &scene, const Nodes &nodes, const Tree &tree,
              const eval::BoundMesh &bound, int skin)
{
    const auto top = std::ranges::min_element(bound.joints);
    if (top == bound.joints.end())
        return false;
    QJsonArray joints = document["skins"][skin].value(u"joints").toArray();
    std::vector<Transform> inverseBinds = bound.inverseBinds;
    Transform inverseBind = inverseBinds[top - bound.joints.begin()];
    const animation::Pose &still = nodes.still();
    for (int node = *top; scene.parentOf(node) != Scene::noNode && !isCharacter(scene.node(scene.parentOf(node)));
         node = scene.parentOf(node)) {
        const assets::Model::Node *origin = scene.node(node).origin.node();
        const auto [translation, rotation] =
            origin && origin->bindPose ? *origin->bindPose : std::pair(still.translations[node], still.rotations[node]);
        inverseBind =
            Transform(Eigen::Translation3d(translation) * rotation * Eigen::Scaling(still.scales[node])) * inverseBind;
        if (const Node &above = scene.node(scene.parentOf(node)); scene::isJoint(above) && !above.origin) {
            joints.append(tree.indexOf(scene.parentOf(node)));
            inverseBinds.push_back(inverseBind);
        }
    }
    if (inverseBinds.size() == bound.inverseBinds.size())
        return false;
    Eigen::MatrixXf matrices(16, inverseBinds.size());
    for (int at = 0; at < matrices.cols(); ++at)
        matrices.col(at) = Eigen::Affine3d(inverseBinds[at]).matrix().cast<float>().reshaped();
    QJsonObject &json = document["skins"][skin];
    json["joints"] = joints;
    if (json.contains(u"skeleton"))
        json["skeleton"] = joints.last();
    // The accessor keeps its place, so that no other is renumbered.
    const int added = document.addFloats(matrices);
    const int old = json.value(u"inverseBindMatrices").toInt(-1);
    if (old < 0 || std::ranges::count(
                       document["skins"], old,
                       [](const QJsonObject &other) { return other[u"inverseBindMatrices"].toInt(-1); }) > 1) {
        json["inverseBindMatrices"] = added;
    } else {
        document["accessors"][old] = document["accessors"][added];
        document["accessors"].pop_back();
    }
    return true;
}

} // namespace

std::map<int, int> addShapes(Document &document, const Rest &rest)
{
    const Scene &scene = rest.frame().compiled().scene();
    std::map<int, QJsonArray> meshes;
    std::map<int, Surfaces> unshared;
    std::map<const geometry::Mesh *, QJsonObject> shared;
    for (const eval::MeshInstance &instance : rest.drawables().meshes) {
        const Transform inNode = rest.frame().world(instance.node).inverse() * instance.transform;
        const int material = materialOf(document, instance.color, instance.finish);
        if (!inNode.matrix().isIdentity(1e-9)) {
            unshared[instance.node][material].addMesh(*instance.mesh, inNode);
            continue;
        }
        if (!shared.contains(instance.mesh.get())) {
            Triangles surface;
            surface.addMesh(*instance.mesh, Transform::Identity());
            if (surface.isEmpty())
                continue;
            shared[instance.mesh.get()] = surface.addTo(document);
        }
        meshes[instance.node].append(withMaterial(shared[instance.mesh.get()], material));
    }
    for (const eval::Capsule &capsule : rest.drawables().capsules) {
        if (scene::isJoint(scene.node(capsule.node)))
            continue;
        const Transform toNode = rest.frame().world(capsule.node).inverse();
        Triangles &surface = unshared[capsule.node][materialOf(document, capsule.color)];
        surface.addCapsule(toNode * capsule.from, toNode * capsule.to, capsule.radius);
    }
    for (const auto &[node, surfaces] : unshared)
        addPrimitives(document, surfaces, meshes[node]);

    std::map<int, int> indices;
    for (const auto &[node, primitives] : meshes) {
        if (!primitives.isEmpty())
            indices[node] = document.add("meshes", {{"name", scene.node(node).name}, {"primitives", primitives}});
    }
    return indices;
}

void addCapsuleBodies(Document &document, const Rest &rest, const Nodes &nodes, Tree &tree)
{
    for (const auto &skeleton : skeletonsOf(rest)) {
        const int owner = skeleton.first;
        const std::vector<int> &joints = skeleton.second;
        const QString &name = rest.frame().compiled().scene().node(owner).name;
        std::vector<Transform> inverseBinds;
        inverseBinds.reserve(joints.size());
        for (const int joint : joints)
            inverseBinds.push_back(rest.frame().world(joint).inverse(Eigen::Isometry));
        const auto hasBone = [&](const eval::Capsule &capsule) {
            return std::ranges::binary_search(joints, capsule.node);
        };
        if (rest.frame().compiled().scene().node(owner).origin &&
            std::ranges::none_of(rest.drawables().capsules, hasBone))
            continue;
        const int skin = addSkin(document, nodes, tree, name, joints, inverseBinds);
        if (const QJsonArray body = bodyOf(document, rest, joints); !body.isEmpty())
            tree.add({{"name", name + "_body"},
                      {"skin", skin},
                      {"mesh", document.add("meshes", {{"name", name + "_body"}, {"primitives", body}})}},
                     -1);
    }
}

void addSkins(Document &document, const Rest &rest, const Nodes &nodes, Tree &tree)
{
    const eval::CompiledScene &compiled = rest.frame().compiled();
    // Meshes that shared a skin still do.
    std::map<std::pair<int, std::vector<int>>, int> replacements;
    std::set<std::pair<int, std::vector<int>>> rooted;
    for (const eval::BoundMesh &bound : rest.meshes()) {
        const QString &name = compiled.scene().node(bound.node).name;
        const auto newSkin = [&] { return addSkin(document, nodes, tree, name, bound.joints, bound.inverseBinds); };
        if (bound.isMannequin) {
            if (compiled.entries()[bound.node].visible)
                tree.add({{"name", name + "_body"},
                          {"skin", newSkin()},
                          {"mesh", addMesh(document, *bound.mesh, name + "_body")}},
                         -1);
            continue;
        }
        const int skin = tree.jsonOf(bound.node).value(u"skin").toInt(-1);
        std::vector<int> joints = bound.joints;
        std::ranges::transform(joints, joints.begin(), [&](int joint) { return tree.indexOf(joint); });
        if (skin < 0 || rooted.contains({skin, joints}))
            continue;
        if (document["skins"][skin].value(u"joints") == jsonArray(joints)) {
            if (addRoots(document, compiled.scene(), nodes, tree, bound, skin))
                rooted.insert({skin, joints});
            continue;
        }
        if (!joints.empty() && !replacements.contains({skin, joints}))
            replacements[{skin, joints}] = newSkin();
        tree.jsonOf(bound.node)
            .insert(u"skin", joints.empty() ? QJsonValue(QJsonValue::Undefined) : replacements[{skin, joints}]);
    }
}

} // namespace marey::io::gltf
