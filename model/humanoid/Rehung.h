#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// A rig's bones under other parents. It has no scales, hinges or turn upright, so its lengths are metres.
///
/// Animators' rigs often hold a body together by constraints, which no file carries: feet hang from the root, or each
/// deforming limb from a control. Recognising and retargeting work on the hierarchy that a body has.
struct Rehung {
    static constexpr int leftOut = -2;

    struct Link {
        /// The rig's bone.
        int bone = noBone;
        /// Another link, noBone or `leftOut`.
        int parent = leftOut;
        /// Metres from the bone in its axes, for a link that the rig lacks.
        Vector3 offset = Vector3::Zero();
    };

    /// There is a link for each of the rig's bones, in their order, and then any more. `body` is by link.
    Rehung(const Skeleton &rig, const std::vector<Link> &given, const HumanoidMap &body);
    /// With every bone where it hangs.
    explicit Rehung(const Skeleton &rig);

    Vector3 positionOf(int bone, const ModelPose &rig) const
    {
        return rig.positions[links[bone].bone] + rig.rotations[links[bone].bone] * links[bone].offset;
    }
    Pose poseOf(const ModelPose &rig) const;

    Skeleton skeleton;
    /// By bone of `skeleton`.
    std::vector<Link> links;
};

/// Hangs each bone that carries skin and is left out from the nearest that is not, on its own side of the body. A bone
/// that hangs from another with skin, or from a control that lies just where such a one does, goes with that.
void gatherStrays(const Skeleton &rig, const std::vector<bool> &hasSkin, std::vector<Rehung::Link> &links);

} // namespace marey::animation
