#pragma once

#include "model/base/Progress.h"
#include "model/eval/CompiledScene.h"
#include "model/eval/Context.h"
#include "model/repair/Subject.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// A character's evaluated motion as model/repair works on it, and what leads back from there to the scene.
struct Examination {
    animation::repair::Subject subject;
    /// The character's part of the scene, and by bone the index of its node in that.
    std::shared_ptr<const CompiledScene> compiled;
    std::vector<int> nodes;
    /// The scene's time of the subject's frame 0, and the subject's frames in a second.
    double start = 0;
    double fps = 30;
    /// Set if the character plays one strip and no more: the subject's frames are then its clip's, from this one on.
    /// Otherwise they are the scene's.
    std::optional<int> firstSample;
    /// T-poses at the clip's ends. They are left out of the subject, so their frames lie before or after its own.
    animation::repair::Faults strayTPoses;

    const scene::Node &nodeOf(int bone) const { return compiled->scene().node(nodes[bone]); }
    double timeOf(int frame) const { return start + frame / fps; }
    /// The scene's frame that is nearest to one of the subject's.
    int sceneFrame(int frame) const;
    /// In the scene's seconds.
    std::vector<scene::Contact> contactsOf(const std::vector<animation::Stance> &stances) const;
    /// The subject's frames that are nearest to these times; unset if it has none there.
    std::optional<FrameRange> framesAt(double from, double to) const;
};

/// Held limits are left to the subject to apply. Fails if `id` is no character with joints, or if cancelled.
Result<Examination> examine(const scene::Scene &whole, const Context &context, const NodeId &id, Progress &progress);

} // namespace marey::eval
