#pragma once

#include "model/animation/PoseSource.h"
#include "model/sources/RotationTable.h"

namespace marey::animation {

/// Plays one strip of a clip on a skeleton. Tracks find their bones by key, and whatever has none rests.
class ClipPlayer final : public PoseSource
{
public:
    /// `rotations` must be of this skeleton and this clip.
    ClipPlayer(Shared<Skeleton> skeleton, ClipPtr clip, Strip strip, std::shared_ptr<const RotationTable> rotations);

    const Skeleton &skeleton() const override { return *m_skeleton; }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;

private:
    /// One component of a track, and the bone or the extra that it drives.
    struct Channel {
        const Track *track = nullptr;
        int component = 0;
        int target = 0;
        /// Set if the track is sampled.
        const std::vector<double> *samples = nullptr;
    };

    void bind(int bone, const QString &channel, int target, std::vector<Channel> &channels) const;

    Shared<Skeleton> m_skeleton;
    ClipPtr m_clip;
    Strip m_strip;
    std::shared_ptr<const RotationTable> m_rotations;
    std::vector<Channel> m_translations;
    std::vector<Channel> m_scales;
    std::vector<Channel> m_extras;
};

} // namespace marey::animation
