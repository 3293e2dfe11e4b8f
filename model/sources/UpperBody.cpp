#include "model/sources/UpperBody.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

BodyState UpperBody::pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const
{
    thread_local Pose own;
    BodyState state = m_base->pose(time, cues, pose, scratch);
    const HumanoidMap &body = skeleton().humanoid;
    for (const auto &[source, times, fade] : m_layers) {
        if (!times.contains(time))
            continue;
        state.isResting = false;
        source->pose(time, {}, own, scratch);
        own.blend(pose, 1 - ease(std::min(time - times.min, times.max - time) / fade));
        for (int bone = body.spine; bone < std::ssize(skeleton()) && isWithin(skeleton(), bone, body.spine); ++bone) {
            // Some rigs hang their legs from the back.
            const auto isOfLeg = [&](const Limb &leg) {
                return leg.upper != noBone &&
                       (isWithin(skeleton(), bone, leg.upper) || isWithin(skeleton(), leg.upper, bone));
            };
            if (std::ranges::any_of(body.legs, isOfLeg))
                continue;
            pose.rotations[bone] = own.rotations[bone];
            pose.translations[bone] = own.translations[bone];
        }
        for (std::size_t extra = 0; extra < pose.extras.size(); ++extra) {
            if (isWithin(skeleton(), skeleton().extras[extra].bone, body.spine))
                pose.extras[extra] = own.extras[extra];
        }
    }
    return state;
}

} // namespace marey::animation
