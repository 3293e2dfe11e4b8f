#pragma once

#include "model/animation/Motion.h"
#include "model/base/WorkerPool.h"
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
    /// Gives its bones a value for each frame, after which several threads may write different frames.
    void unpack(Motion &motion) const;

    Pose local;
    ModelPose model;

private:
    const Skeleton &m_skeleton;
    const Motion &m_motion;
    std::vector<int> m_bones;
};

/// Calls `visit` with each frame's number and a Poser of the motion, in no order and on all of the pool's threads.
template <typename Visit>
void forEachFrame(WorkerPool &pool, const Figure &figure, Motion &motion, const Visit &visit)
{
    const Poser first(figure, motion);
    first.unpack(motion);
    pool.runOnFrames(motion.frameCount, [&](FrameRange frames) {
        Poser poser = first;
        for (int frame = frames.first; frame <= frames.last; ++frame)
            visit(frame, poser);
    });
}

} // namespace marey::animation::retarget
