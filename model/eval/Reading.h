#pragma once

#include "model/motion/repair/Subject.h"
#include "model/scene/Catalog.h"
#include "model/scene/Progress.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// A character's evaluated motion as model/motion/repair works on it, and what leads back from there to the scene.
struct Reading {
    motion::repair::Subject subject;
    /// By point, the index of its node.
    std::vector<int> nodes;
    /// The scene's time of the subject's frame 0, and the subject's frames in a second.
    double start = 0;
    double fps = 30;
    /// Set if the character plays one strip and no more: the subject's frames are then its clip's, from this one on.
    /// Otherwise they are the scene's.
    std::optional<int> firstSample;
    /// T-poses at the clip's ends. They are left out of the subject, so their frames lie before or after its own.
    motion::repair::Faults strayTPoses;
    /// By frame: from the axes that the roots' channels are in to the world's.
    std::vector<kinematics::Matrix3> stages;

    double timeOf(int frame) const { return start + frame / fps; }
    /// The subject's frames that are nearest to these times; unset if it has none there.
    std::optional<scene::FrameRange> framesAt(double from, double to) const;
};

/// Held limits are left to the subject to apply. Fails if `id` is no character with joints, or if cancelled.
scene::Result<Reading> readMotion(const scene::Scene &scene, const scene::Catalog &catalog, const scene::NodeId &id,
                                  scene::Progress &progress);

} // namespace marey::eval
