#include "model/io/baking/Bake.h"

#include "model/animation/SampleMotion.h"
#include "model/eval/Frame.h"
#include "model/eval/IkBindings.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/baking/Remarks.h"

#include <algorithm>

namespace marey::io::baking {

using namespace kinematics;
using namespace scene;

namespace {

std::vector<Bone> bonesFor(const Scene &scene, const std::vector<int> &joints)
{
    std::vector<Bone> bones;
    std::vector<int> boneOf(scene.nodeCount(), Bone::noParent);
    for (const int joint : joints) {
        Bone bone{.node = &scene.node(joint), .name = scene.node(joint).name};
        for (int above = joint; above != Scene::noNode && bone.parent == Bone::noParent; above = scene.parentOf(above))
            bone.parent = boneOf[above];
        if (bone.parent != Bone::noParent)
            bones[bone.parent].isLeaf = false;
        boneOf[joint] = static_cast<int>(bones.size());
        bones.push_back(std::move(bone));
    }
    return bones;
}

/// A hand-built limb with no tip ends at the group that stands for its hand or foot. Otherwise noNode.
int endGroupOf(const Scene &scene, int joint, const Bone &bone)
{
    if (!bone.isLeaf || bone.node->values.contains("tip") || bone.node->values.contains("bind"))
        return Scene::noNode;
    const std::span<const int> children = scene.childrenOf(joint);
    const auto group = std::ranges::find_if(children, [&](int child) { return scene.node(child).type == "group"; });
    return group == children.end() ? Scene::noNode : *group;
}

} // namespace

std::vector<int> jointsOf(const Scene &scene)
{
    std::vector<int> joints;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene::isJoint(scene.node(index)))
            joints.push_back(index);
    }
    return joints;
}

const Node *importedCharacter(const Scene &scene, const Catalog &catalog, int index, const QString &source)
{
    while (index != Scene::noNode && !isCharacter(scene.node(index)))
        index = scene.parentOf(index);
    const Node *character = index == Scene::noNode ? nullptr : &scene.node(index);
    return character && catalog.kindOf(*character).get<QString>(*character, "source") == source ? character : nullptr;
}

std::vector<Bone> bake(const Scene &scene, const Catalog &catalog, const std::vector<int> &joints, UpAxis up,
                       Warnings &warnings, Progress &progress)
{
    if (const Result<> present = requireMovement(scene, catalog); !present)
        throw Failure(present.error());
    std::vector<Bone> bones = bonesFor(scene, joints);

    // Each joint is followed by its tip.
    animation::Skeleton skeleton;
    std::vector<eval::EvaluatedPose::Anchor> anchors;
    const int tipSlot = catalog.kind("joint").slot("tip");
    for (int at = 0; at < std::ssize(bones); ++at) {
        const int end = endGroupOf(scene, joints[at], bones[at]);
        skeleton.bones.push_back(
            {bones[at].name, bones[at].parent == Bone::noParent ? animation::noBone : 2 * bones[at].parent});
        skeleton.bones.push_back({{}, 2 * at, animation::Bone::Kind::Tip});
        anchors.push_back({joints[at]});
        anchors.push_back(end == Scene::noNode ? eval::EvaluatedPose::Anchor{joints[at], tipSlot}
                                               : eval::EvaluatedPose::Anchor{end});
    }
    const eval::CompiledScene compiled(scene, catalog);
    const eval::EvaluatedPose source(compiled, skeleton, std::move(anchors),
                                     fromAngles({-uprightAngle(up), 0, 0}).toRotationMatrix());
    Result<animation::Motion> motion =
        sampleMotion(source, {scene.timing().markedFrames(), scene.timing().fps}, progress, 0.5);
    if (!motion)
        throw Failure(motion.error());

    QStringList names;
    for (int at = 0; at < std::ssize(bones); ++at) {
        const int own = 2 * at;
        bones[at].places = std::move(motion->translations[own]);
        bones[at].turns = std::move(motion->rotations[own]);
        bones[at].statedAngles = std::move(motion->angles[own]);
        bones[at].tips = std::move(motion->translations[own + 1]);
        if (source.wasScaled(own))
            names << bones[at].name;
    }
    warnOf(warnings, "scale is not written, but is worked into the offsets and positions of", names);
    return bones;
}

void joinRoots(std::vector<Bone> &bones, Warnings &warnings)
{
    QStringList roots;
    for (const Bone &bone : bones) {
        if (bone.parent == Bone::noParent)
            roots << bone.name;
    }
    if (roots.size() < 2)
        return;
    warnOf(warnings, "readers expect one root, so a still joint is added above", roots);
    const animation::Series<Vector3> zeros(bones[0].places.size(), Vector3::Zero());
    for (Bone &bone : bones)
        ++bone.parent;
    bones.insert(bones.begin(), {.name = "root",
                                 .isLeaf = false,
                                 .places = zeros,
                                 .turns = {zeros.size(), Quaternion::Identity()},
                                 .tips = zeros,
                                 .statedAngles = zeros});
}

bool strays(std::span<const Vector3> vectors, const Vector3 &from, double tolerance)
{
    return std::ranges::any_of(vectors, [&](const Vector3 &vector) { return (vector - from).norm() > tolerance; });
}

} // namespace marey::io::baking
