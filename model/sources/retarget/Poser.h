#pragma once

#include "model/animation/Motion.h"
#include "model/sources/retarget/Figure.h"

namespace marey::animation::retarget {

/// Poses some of a figure's bones at a frame of its motion. Most bones are fingers, which few steps need.
class Poser
{
public:
    /// Both must outlive it. It poses the head, the limbs and these bones, with all above them.
    Poser(const Figure &figure, const Motion &motion, std::vector<bool> isPosed = {});

    /// Sets `local`.
    void read(int frame);
    /// Sets both.
    void pose(int frame);
    /// Writes `local` back, into the motion that it reads.
    void write(int frame, Motion &motion) const;

    Pose local;
    ModelPose model;

private:
    const Skeleton &m_skeleton;
    const Motion &m_motion;
    std::vector<int> m_bones;
};

} // namespace marey::animation::retarget
