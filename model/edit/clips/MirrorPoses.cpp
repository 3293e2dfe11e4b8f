#include "model/edit/clips/MirrorPoses.h"

#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Rewrite.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Recognise.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using animation::noBone;

namespace {

/// The reflection across the body, along whichever of the model's axes its hips lie nearest to.
Matrix3 reflectionOf(const animation::HumanoidMap &body, const animation::Positions &pose)
{
    int axis = 0;
    if (body.hasLegs())
        (pose[body.legs[0].upper] - pose[body.legs[1].upper]).cwiseAbs().maxCoeff(&axis);
    return Matrix3::Identity() - 2 * Vector3::Unit(axis) * Vector3::Unit(axis).transpose();
}

animation::Motion mirroredMotion(const animation::Skeleton &skeleton, const animation::Motion &motion)
{
    const animation::Pose &bind = skeleton.reference();
    const animation::ModelPose model(skeleton, bind);
    const std::vector<int> twins = findTwins(skeleton, skeleton.humanoid);
    const Matrix3 reflection = reflectionOf(skeleton.humanoid, model.positions);
    // From one bone's axes to the other's, through the mirror.
    const auto across = [&](int from, int to) {
        const auto axesOf = [&](int bone) {
            return (bone == noBone ? skeleton.upright : model.rotations[bone]).toRotationMatrix();
        };
        return Matrix3(axesOf(to).transpose() * reflection * axesOf(from));
    };
    animation::Motion made = motion;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const int twin = twins[bone];
        if (twin == noBone || !skeleton[bone].isJoint())
            continue;
        const Matrix3 outer = across(skeleton[twin].parent, skeleton[bone].parent);
        const Matrix3 inner = across(bone, twin);
        // Two reflections are a rotation, so each may be negated into one.
        const Quaternion before{Matrix3(-outer)};
        const Quaternion after{Matrix3(-inner)};
        for (int frame = 0; frame < motion.frameCount; ++frame) {
            made.rotations[bone].set(frame, (before * motion.rotations[twin][frame] * after).normalized());
            made.translations[bone].set(
                frame, bind.translations[bone] + outer * (motion.translations[twin][frame] - bind.translations[twin]));
            if (!motion.scales.empty() && motion.scales[twin].stored().size() + motion.scales[bone].stored().size() > 2)
                made.scales[bone].set(frame, inner.transpose().cwiseAbs2() * motion.scales[twin][frame]);
        }
    }
    return made;
}

} // namespace

Result<Scene> mirrorPoses(const Scene &scene, const eval::Context &context, int character)
{
    Result<Scene> result =
        hasKeyedJoints(scene, character) ? bakeMotion(scene, context, scene.node(character).id) : scene;
    if (!result)
        return result;
    for (const ClipPtr &clip : libraryOf(*result, character)) {
        // Which channels a skeleton has depends on the clip that it plays.
        const eval::Binding binding(*withStrips(*result, character, {{.clip = clip->id}}), context, character);
        const Result<animation::Motion> motion = binding.motionOf({{}, clip});
        if (!motion)
            return motion.error();
        Clip made = writeMotion(binding.skeleton(), mirroredMotion(binding.skeleton(), *motion), *clip);
        made.contacts = mirrored(made.contacts);
        *result = result->withClip(std::move(made));
    }
    return result;
}

} // namespace marey::edit
