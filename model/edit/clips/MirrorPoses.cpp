#include "model/edit/clips/MirrorPoses.h"

#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Rewrite.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/PoseMirror.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using animation::noBone;

namespace {

animation::Motion mirroredMotion(const animation::Skeleton &skeleton, const animation::Motion &motion)
{
    const animation::PoseMirror mirror(skeleton);
    animation::Motion made = motion;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const int twin = mirror.twinOf(bone);
        if (twin == noBone || !skeleton[bone].isJoint())
            continue;
        for (int frame = 0; frame < motion.frameCount; ++frame) {
            made.rotations[bone].set(frame, mirror.rotation(bone, motion.rotations[twin][frame]));
            made.translations[bone].set(frame, mirror.translation(bone, motion.translations[twin][frame]));
            if (!motion.scales.empty() && motion.scales[twin].stored().size() + motion.scales[bone].stored().size() > 2)
                made.scales[bone].set(frame, mirror.scale(bone, motion.scales[twin][frame]));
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
