#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Check.h"

/// Edits that mend one character's motion. They write to its clip, of which it first gets a copy of its own; keyed
/// offsets stay. Several strips, or none, are first baked to one clip, with a warning. Where there is nothing to mend,
/// the scene comes back as it was. Frames are the scene's.
namespace marey::edit {

/// Which of the faults that eval::check finds are to be mended; by default all.
struct RepairScope {
    std::vector<eval::FaultKind> kinds{animation::repair::allKinds.begin(), animation::repair::allKinds.end()};
    /// Those that touch these frames. A repair eases in and out, so it reaches a little beyond them.
    std::optional<FrameRange> frames;
    /// Empty for every joint.
    NodeId joint;

    static RepairScope of(const eval::Finding &finding) { return {{finding.kind}, finding.frames, finding.joint}; }
};

struct Repaired {
    scene::Scene scene;
    eval::RepairEffect effect;
};

/// The frames stay as many, but for a T-pose at either end, which is dropped.
Result<Repaired> repair(const scene::Scene &scene, const eval::Context &context, const NodeId &character,
                        const RepairScope &scope, const eval::CheckOptions &options, Progress &progress);

/// Repairs that are made whether or not there is a finding.
enum class RepairTool {
    /// Always of the whole motion.
    LevelAndGround,
    Unwrap,
    RemoveSpikes,
    /// With the options' cutoff.
    Smooth,
    LockFeet
};

/// With no `frames`, on the whole motion. The tools for feet fail without legs.
Result<Repaired> applyTool(const scene::Scene &scene, const eval::Context &context, const NodeId &character,
                           RepairTool tool, std::optional<FrameRange> frames, const eval::CheckOptions &options,
                           Progress &progress);

/// Takes the contact `from` out of those that are `shown`, puts `to` in, and makes them all the user's own. Those of
/// one foot that meet are joined.
scene::Scene replaceContact(const scene::Scene &scene, const NodeId &character, std::vector<scene::Contact> shown,
                            const std::optional<scene::Contact> &from, const std::optional<scene::Contact> &to);
/// Leaves them to be detected again.
scene::Scene resetContacts(const scene::Scene &scene, const NodeId &character);

} // namespace marey::edit
