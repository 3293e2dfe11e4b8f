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

/// A hand-built limb with no tip ends at the group that stands for its hand or foot. Any other joint has its own.
int tipNodeOf(const Scene &scene, const std::vector<int> &joints, int joint)
{
    const auto next = std::ranges::upper_bound(joints, joint);
    const bool isLeaf = next == joints.end() || *next >= scene.subtreeEnd(joint);
    const std::span<const int> children = scene.childrenOf(joint);
    const auto group = std::ranges::find_if(children, [&](int child) { return scene.node(child).type == "group"; });
    const auto &values = scene.node(joint).values;
    return !isLeaf || values.contains("tip") || values.contains("bind") || group == children.end() ? joint : *group;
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

std::vector<int> Baked::joints() const
{
    std::vector<int> all(skeleton.size() / 2);
    std::ranges::generate(all, [bone = -2]() mutable { return bone += 2; });
    return all;
}

Baked bake(const Scene &scene, const Catalog &catalog, std::vector<int> joints, UpAxis up, Roots roots,
           Warnings &warnings, Progress &progress)
{
    if (const Result<> present = requireMovement(scene, catalog); !present)
        throw Failure(present.error());
    QStringList joined;
    for (auto root = joints.begin(); root != joints.end();
         root = std::ranges::lower_bound(joints, scene.subtreeEnd(*root)))
        joined << scene.node(*root).name;
    if (roots == Roots::One && joined.size() > 1)
        joints.insert(joints.begin(), Scene::noNode);
    else
        joined.clear();

    const eval::Binding binding(scene, catalog, joints, [&](int joint) { return tipNodeOf(scene, joints, joint); });
    const eval::CompiledScene compiled(scene, catalog);
    const eval::EvaluatedPose source(compiled, binding, eval::EvaluatedPose::Form::Rigid,
                                     fromAngles({-uprightAngle(up), 0, 0}).toRotationMatrix());
    Result<animation::Motion> motion =
        sampleMotion(source, {scene.timing().markedFrames(), scene.timing().fps}, progress, 0.5);
    if (!motion)
        throw Failure(motion.error());

    Baked baked{binding.skeleton(), *std::move(motion)};
    QStringList scaled;
    for (int bone = 0; bone < std::ssize(baked.skeleton); ++bone) {
        baked.nodes.push_back(binding.nodeOf(bone) == Scene::noNode ? nullptr : &scene.node(binding.nodeOf(bone)));
        if (source.wasScaled(bone))
            scaled << baked.skeleton[bone].name;
    }
    warnOf(warnings, "scale is not written, but is worked into the offsets and positions of", scaled);
    warnOf(warnings, "readers expect one root, so a still joint is added above", joined);
    return baked;
}

void squareAxes(Baked &baked, const Scene &scene, const Catalog &catalog)
{
    std::map<const Node *, Quaternion> bound;
    for (const int character : charactersOf(scene)) {
        if (!scene.node(character).origin)
            continue;
        const eval::Binding binding(scene, catalog, character);
        const animation::ModelPose model(binding.skeleton(), binding.skeleton().reference());
        for (int bone = 0; bone < std::ssize(binding.skeleton()); ++bone)
            bound[&scene.node(binding.nodeOf(bone))] = model.rotations[bone];
    }
    const auto axesOf = [&](int bone) {
        return bone != animation::noBone && bound.contains(baked.nodes[bone]) ? bound[baked.nodes[bone]]
                                                                              : Quaternion::Identity();
    };
    for (int bone = 0; bone < std::ssize(baked.skeleton); ++bone) {
        const Quaternion outer = axesOf(baked.skeleton[bone].parent);
        const Quaternion inner = axesOf(bone).conjugate();
        if (outer.w() == 1 && inner.w() == 1)
            continue;
        const animation::Series<Vector3> translations = baked.motion.translations[bone];
        for (int frame = 0; frame < baked.motion.frameCount; ++frame)
            baked.motion.translations[bone].set(frame, outer * translations[frame]);
        for (Quaternion &rotation : baked.motion.rotations[bone].byFrame())
            rotation = outer * rotation * inner;
        baked.motion.angles[bone] = {};
    }
}

bool strays(std::span<const Vector3> vectors, const Vector3 &from, double tolerance)
{
    return std::ranges::any_of(vectors, [&](const Vector3 &vector) { return (vector - from).norm() > tolerance; });
}

} // namespace marey::io::baking
