#include "model/io/baking/Bake.h"

#include "model/eval/Frame.h"
#include "model/eval/IkBindings.h"
#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/baking/Remarks.h"

#include <algorithm>

namespace marey::io::baking {

using namespace kinematics;
using namespace scene;

namespace {

struct Rigid {
    Vector3 place = Vector3::Zero();
    Quaternion turn = Quaternion::Identity();
};

/// Keeps the direction of X, and of Y as far as it can. Unlike a polar decomposition, this does not flip from frame to
/// frame under a mirroring scale.
Quaternion turnOf(const Matrix3 &linear)
{
    Matrix3 axes;
    axes.col(0) = directionOr(linear.col(0), Vector3::UnitX());
    axes.col(2) = directionOr(axes.col(0).cross(linear.col(1)), axes.col(0).unitOrthogonal());
    axes.col(1) = axes.col(2).cross(axes.col(0));
    return Quaternion(axes).normalized();
}

/// A number that the scene states is preferred to the same number after a trip through world space.
Vector3 preferring(const Vector3 &stated, const Vector3 &computed)
{
    return (stated - computed).norm() <= 1e-12 + 1e-6 * std::min(stated.norm(), 1.0) ? stated : computed;
}

std::vector<Bone> bonesFor(const Scene &scene, const std::vector<int> &joints, int frames)
{
    std::vector<Bone> bones;
    std::vector<int> boneOf(scene.nodeCount(), Bone::noParent);
    for (const int joint : joints) {
        Bone bone{.node = &scene.node(joint), .name = scene.node(joint).name};
        for (int above = joint; above != Scene::noNode && bone.parent == Bone::noParent; above = scene.parentOf(above))
            bone.parent = boneOf[above];
        if (bone.parent != Bone::noParent)
            bones[bone.parent].isLeaf = false;
        bone.places.reserve(frames);
        bone.turns.reserve(frames);
        bone.tips.reserve(frames);
        bone.statedAngles.reserve(frames);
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
        if (eval::isJoint(scene.node(index)))
            joints.push_back(index);
    }
    return joints;
}

const Node *importedCharacter(const Scene &scene, const Catalog &catalog, int index, const QString &source)
{
    while (index != Scene::noNode && scene.node(index).type != "character")
        index = scene.parentOf(index);
    const Node *character = index == Scene::noNode ? nullptr : &scene.node(index);
    return character && catalog.kindOf(*character).get<QString>(*character, "source") == source ? character : nullptr;
}

std::vector<Bone> bake(const Scene &scene, const Catalog &catalog, const std::vector<int> &joints, UpAxis up,
                       Warnings &warnings, Progress &progress)
{
    if (const Result<> present = requireMovement(scene, catalog); !present)
        throw Failure(present.error());
    const FrameRange frames = scene.timing().markedFrames();
    if (std::ssize(joints) * frames.count() > maxPoses)
        failAt(0, tooMany(maxPoses, "poses (joints times frames); write the motion in parts, with --frames"));
    std::vector<Bone> bones = bonesFor(scene, joints, frames.count());
    const Matrix3 toFile = fromAngles({-uprightAngle(up), 0, 0}).toRotationMatrix();
    const int tipSlot = catalog.kind("joint").slot("tip");
    std::vector<int> ends;
    ends.reserve(bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i)
        ends.push_back(endGroupOf(scene, joints[i], bones[i]));
    const eval::CompiledScene compiled(scene, catalog);
    eval::Frame frame;
    std::vector<Rigid> rigids(bones.size());
    std::vector<bool> scaled(bones.size());
    for (int number = frames.first; number <= frames.last; ++number) {
        if (!progress.report(0.5 * (number - frames.first) / frames.count()))
            throw Failure(cancelled());
        frame.evaluate(compiled, scene.timing().timeOf(number));
        for (std::size_t i = 0; i < bones.size(); ++i) {
            Bone &bone = bones[i];
            const Transform &world = frame.world(joints[i]);
            const Matrix3 linear = toFile * world.linear();
            if (!(world.matrix().array().abs() < 1e20).all())
                throw Failure(
                    {.cause = QString("its pose at frame %1 is out of range").arg(number), .place = bone.name});
            const Rigid &own = rigids[i] = {toFile * world.translation(), turnOf(linear)};
            const Rigid above = bone.parent == Bone::noParent ? Rigid() : rigids[bone.parent];
            const Vector3 tip =
                ends[i] == Scene::noNode ? frame.vector(joints[i], tipSlot) : frame.vector(ends[i], translationSlot);
            bone.places.push_back(preferring(frame.vector(joints[i], translationSlot),
                                             above.turn.conjugate() * (own.place - above.place)));
            bone.turns.push_back(above.turn.conjugate() * own.turn);
            bone.tips.push_back(preferring(tip, own.turn.conjugate() * (linear * tip)));
            bone.statedAngles.push_back(frame.vector(joints[i], rotationSlot));
            scaled[i] = scaled[i] || !linear.isApprox(own.turn.toRotationMatrix(), 1e-5);
        }
    }
    QStringList names;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        if (scaled[i])
            names << bones[i].name;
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
    const std::vector<Vector3> zeros(bones[0].places.size(), Vector3::Zero());
    for (Bone &bone : bones)
        ++bone.parent;
    bones.insert(bones.begin(), {.name = "root",
                                 .isLeaf = false,
                                 .places = zeros,
                                 .turns = std::vector(zeros.size(), Quaternion::Identity()),
                                 .tips = zeros,
                                 .statedAngles = zeros});
}

bool strays(const std::vector<Vector3> &vectors, const Vector3 &from, double tolerance)
{
    return std::ranges::any_of(vectors, [&](const Vector3 &vector) { return (vector - from).norm() > tolerance; });
}

} // namespace marey::io::baking
