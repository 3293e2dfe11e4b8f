#include "model/eval/looks/BoundMesh.h"

#include "model/eval/characters/Binding.h"
#include "model/humanoid/Mannequin.h"

namespace marey::eval {

using namespace scene;
using kinematics::Transform;

namespace {

using JointsByKey = QHash<QString, int>;

void bindSkin(BoundMesh &bound, const assets::Origin &origin, const JointsByKey &joints)
{
    const std::vector<assets::Model::Node> &nodes = origin.model->nodes;
    const std::vector<assets::Skin::Joint> &all = origin.node()->skin->joints;
    QHash<int, const assets::Skin::Joint *> byNode;
    for (const assets::Skin::Joint &joint : all)
        byNode.insert(joint.node, &joint);
    for (const assets::Skin::Joint &joint : all) {
        int above = joint.node;
        while (above >= 0 && !(byNode.contains(above) && joints.contains(nodes[above].key)))
            above = nodes[above].parent;
        bound.joints.push_back(above < 0 ? bound.node : joints[nodes[above].key]);
        bound.inverseBinds.push_back(above < 0             ? Transform::Identity()
                                     : above == joint.node ? joint.inverseBind
                                                           : byNode[above]->inverseBind);
    }
}

/// With no mesh unless the character is a humanoid.
BoundMesh mannequinFor(const CompiledScene &compiled, int character)
{
    const Binding binding(compiled.scene(), compiled.catalog(), character);
    const animation::Skeleton &skeleton = binding.skeleton();
    BoundMesh bound{.node = character, .isMannequin = true};
    if (!skeleton.humanoid.hasArms() || !skeleton.humanoid.hasLegs())
        return bound;
    const animation::ReferencePose pose(skeleton, binding.playedPoses(), animation::Physique::spread);
    const auto proportion = [&](const char *key) {
        return compiled.node(character).kind->get<double>(compiled.scene().node(character), key);
    };
    animation::Physique physique(skeleton, pose.model.positions,
                                 {proportion("mannequin.girth"), proportion("mannequin.head")});

    // A tip, or another node that is no joint, goes with the joint above it.
    std::vector<int> places(skeleton.size());
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const Transform inverse = pose.transformOf(bone).inverse();
        places[bone] = skeleton[bone].parent == animation::noBone ? 0 : places[skeleton[bone].parent];
        if (skeleton[bone].isTip() || !isJoint(compiled.scene().node(binding.nodeOf(bone))) ||
            !inverse.matrix().allFinite())
            continue;
        places[bone] = static_cast<int>(bound.joints.size());
        bound.joints.push_back(binding.nodeOf(bone));
        bound.inverseBinds.push_back(inverse);
    }
    for (animation::Physique::Mass &mass : physique.masses)
        mass.bone = places[mass.bone];
    if (!bound.joints.empty())
        bound.mesh = compiled.context().remembered<assets::Mesh>(
            physique, [&] { return std::make_shared<const assets::Mesh>(mannequinOf(physique)); });
    return bound;
}

} // namespace

assets::PosedMesh BoundMesh::posed(const Frame &frame) const
{
    assets::PosedMesh made{mesh};
    made.palette.reserve(1 + joints.size());
    made.palette.push_back(frame.world(node));
    for (std::size_t at = 0; at < joints.size(); ++at)
        made.palette.push_back(frame.world(joints[at]) * inverseBinds[at]);
    const auto count = static_cast<int>(mesh->morphNames.size());
    const int first = static_cast<int>(frame.compiled().node(node).stillValues.size()) - count;
    for (int morph = 0; morph < count; ++morph)
        made.weights.push_back(static_cast<float>(frame.value(node, first + morph)));
    return made;
}

std::vector<BoundMesh> bindMeshes(const CompiledScene &compiled)
{
    const Scene &scene = compiled.scene();
    std::vector<BoundMesh> meshes;
    std::map<int, JointsByKey> jointsByCharacter;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const Node &node = scene.node(index);
        if (isCharacter(node) && compiled.node(index).kind->get<bool>(node, QStringLiteral("show.mannequin"))) {
            if (BoundMesh mannequin = mannequinFor(compiled, index);
                mannequin.mesh && !mannequin.mesh->surfaces.empty())
                meshes.push_back(std::move(mannequin));
        }
        if (!node.origin.mesh())
            continue;
        BoundMesh &bound = meshes.emplace_back(BoundMesh{index, node.origin.node()->mesh});
        const int character = node.origin.node()->skin ? characterOf(scene, index) : Scene::noNode;
        if (character == Scene::noNode)
            continue;
        const auto [joints, isNew] = jointsByCharacter.try_emplace(character);
        for (const int joint : isNew ? jointsOf(scene, character) : std::vector<int>()) {
            // A copy of a joint has its key, and comes after it.
            if (const QString key = jointKey(scene.node(joint)); !joints->second.contains(key))
                joints->second.insert(key, joint);
        }
        bindSkin(bound, node.origin, joints->second);
    }
    return meshes;
}

std::vector<bool> coveredJoints(const CompiledScene &compiled, std::span<const BoundMesh> meshes)
{
    const Scene &scene = compiled.scene();
    std::set<int> characters;
    for (const BoundMesh &bound : meshes) {
        const int character = characterOf(scene, bound.node);
        // A prop in its hand does not clothe a character.
        if (compiled.entries()[bound.node].visible && character != Scene::noNode &&
            (bound.isMannequin || scene.node(character).origin.model == scene.node(bound.node).origin.model))
            characters.insert(character);
    }
    std::vector<bool> covered(scene.nodeCount());
    for (const int character : characters) {
        for (const int joint : jointsOf(scene, character))
            covered[joint] = isJoint(scene.node(joint));
    }
    return covered;
}

} // namespace marey::eval
