#pragma once

#include "model/sources/Crossfade.h"

#include <memory>

namespace marey::animation {

/// Sources of one skeleton played one after another, each fading in over all that went before.
///
/// One that lines up is turned about Y and moved over the ground; see Crossfade. The motion is all in the pose, and the
/// placement is the identity.
class Sequence : public PoseSource
{
public:
    struct Part {
        /// It has the sequence's skeleton and times, and no placement.
        SourcePtr source;
        /// Seconds. It takes over at its start, and no longer moves after its end.
        double start = 0;
        double end = 0;
        /// Seconds from its start. The first part neither fades nor lines up.
        double fade = 0;
        bool linesUp = false;
    };

    /// There must be a bone and a part, and the parts are in rising start time.
    explicit Sequence(const std::vector<Part> &parts);

    const Skeleton &skeleton() const override { return m_skeleton; }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;

private:
    struct Placed {
        Part part;
        /// Unset for a plain cut.
        std::optional<Crossfade> entry;
    };

    /// The way into the part from those so far.
    Crossfade entryOf(const Part &part) const;
    static BodyState play(const Placed &placed, double time, Pose &pose, ModelPose &scratch);

    /// The first part keeps it.
    const Skeleton &m_skeleton;
    /// Null if there are only plain cuts.
    std::unique_ptr<const FadeRig> m_rig;
    std::vector<Placed> m_parts;
};

} // namespace marey::animation
