#include "model/io/gltf/read/Decode.h"

#include "model/io/UniqueNames.h"
#include "model/io/gltf/read/Animations.h"
#include "model/io/gltf/read/Hierarchy.h"
#include "model/io/gltf/read/Meshes.h"
#include "model/io/gltf/read/Vrm.h"

namespace marey::io::gltf {

using namespace kinematics;
using assets::Model;
using assets::Skin;

namespace {

QStringList keysOf(const Document &document)
{
    const std::map<int, VrmBone> bones = vrmBones(document);
    QStringList names;
    for (int index = 0; index < document.count("nodes"); ++index) {
        const QString own = document["nodes"][index][u"name"].toString();
        const QString name = own.trimmed().isEmpty() && bones.contains(index) ? bones.at(index).name : own;
        names << (name.trimmed().isEmpty() ? QString("node %1").arg(index) : name);
    }
    return uniqueNames(names, ' ');
}

Skin readSkin(const Document &document, const Field &given, Accessors &accessors)
{
    Skin skin;
    for (const Field &joint : given["joints"].items())
        skin.joints.push_back({document.indexIn("nodes", joint)});
    if (const Field index = given["inverseBindMatrices"]) {
        const Eigen::MatrixXf matrices = accessors.finite(index, {16}, maxNodes);
        if (matrices.cols() < std::ssize(skin.joints))
            index.fail(QString("has %1 matrices for %2 joints").arg(matrices.cols()).arg(skin.joints.size()));
        for (int at = 0; at < std::ssize(skin.joints); ++at)
            skin.joints[at].inverseBind = Transform(Eigen::Matrix4d(matrices.col(at).reshaped(4, 4).cast<double>()));
    }
    return skin;
}

/// From the mesh's axes to the world's as the skin was bound, which glTF does not say. Exporters bind in the world or
/// in the mesh's node. Where neither has the skeleton's size, its first root is taken to be where it was.
Transform bindSpace(const Hierarchy &hierarchy, const Skin::Joint &root, const Transform &meshNode)
{
    Transform asItStands = hierarchy.nodes[root.node].world * root.inverseBind;
    const Hierarchy::Placed seen = decomposed(asItStands);
    double nearest = toRadians(60);
    for (const Transform &space : {meshNode, Transform::Identity()}) {
        const Hierarchy::Placed tried = decomposed(space);
        if (const double angle = tried.rotation.angularDistance(seen.rotation);
            angle <= nearest + 1e-6 && tried.scale.isApprox(seen.scale, 0.01)) {
            nearest = angle;
            asItStands = space;
        }
    }
    return asItStands;
}

/// Sets it for those joints that have none yet.
void findBindPose(Model &model, const Hierarchy &hierarchy, const Skin &skin, const Transform &meshNode)
{
    std::map<int, const Skin::Joint *> joints;
    for (const Skin::Joint &joint : skin.joints)
        joints[joint.node] = &joint;
    const auto isRoot = [&](const Skin::Joint &joint) { return !joints.contains(hierarchy.nodes[joint.node].parent); };
    const auto root = std::ranges::find_if(skin.joints, isRoot);
    if (root == skin.joints.end())
        return;
    const Transform space = bindSpace(hierarchy, *root, meshNode);
    const auto boundWorld = [&](int node) {
        Transform below = Transform::Identity();
        for (; node >= 0 && !joints.contains(node); node = hierarchy.nodes[node].parent)
            below = hierarchy.nodes[node].local() * below;
        return node < 0 ? below : space * joints[node]->inverseBind.inverse() * below;
    };
    for (const Skin::Joint &joint : skin.joints) {
        const Hierarchy::Placed &saved = hierarchy.nodes[joint.node];
        const Transform local = boundWorld(saved.parent).inverse() * boundWorld(joint.node);
        if (model.nodes[joint.node].bindPose || !local.matrix().allFinite())
            continue;
        // The matrix of a joint that moves no vertex can be anything.
        if (const Hierarchy::Placed bound = decomposed(local); bound.scale.isApprox(saved.scale, 0.2))
            model.nodes[joint.node].bindPose = {bound.translation, bound.rotation};
    }
}

} // namespace

Model decode(const Document &document, const QString &name, Progress &progress, Warnings &warnings)
{
    const Hierarchy hierarchy(document);
    Accessors accessors(document);
    const std::vector<assets::MeshPtr> meshes = readMeshes(document, accessors, progress, warnings);
    std::vector<std::shared_ptr<const Skin>> skins(document.count("skins"));
    for (int index = 0; index < std::ssize(skins); ++index)
        skins[index] = std::make_shared<Skin>(readSkin(document, document.item("skins", index), accessors));

    Model model{name, static_cast<const assets::Package &>(document)};
    for (const QString &key : keysOf(document)) {
        const Hierarchy::Placed &saved = hierarchy.nodes[model.nodes.size()];
        model.nodes.push_back({key, saved.parent, {saved.translation, saved.rotation}});
    }
    std::map<const Skin *, Transform> meshNodes;
    for (int index = 0; index < std::ssize(model.nodes); ++index) {
        const Field given = document.item("nodes", index);
        Model::Node &node = model.nodes[index];
        node.mesh = given["mesh"] ? meshes[document.indexIn("meshes", given["mesh"])] : nullptr;
        if (!node.mesh || !given["skin"])
            continue;
        node.skin = skins[document.indexIn("skins", given["skin"])];
        meshNodes.emplace(node.skin.get(), hierarchy.nodes[index].world);
        accessors.spend(given, 24 * std::ssize(node.skin->joints));
        for (const assets::Surface &surface : node.mesh->surfaces) {
            if (surface.influencesEach > 0 && surface.boxes.size() > node.skin->joints.size())
                given["skin"].fail(QString("has %1 joints, but the mesh names joint %2")
                                       .arg(node.skin->joints.size())
                                       .arg(surface.boxes.size() - 1));
        }
    }
    std::ranges::stable_sort(skins, std::greater(), [](const auto &skin) { return skin->joints.size(); });
    for (const std::shared_ptr<const Skin> &skin : skins)
        findBindPose(model, hierarchy, *skin, meshNodes.try_emplace(skin.get(), Transform::Identity()).first->second);
    model.clips = readClips(model, hierarchy, warnings);
    return model;
}

} // namespace marey::io::gltf
