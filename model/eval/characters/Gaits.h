#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Binding.h"
#include "model/sources/walk/Repertoire.h"
#include "model/sources/walk/Survey.h"

namespace marey::eval {

/// A walk, a run or an idle that was found in one of a character's clips.
struct OfferedGait {
    scene::ClipPtr clip;
    /// In the clip's seconds.
    Interval times;
    /// Its survey is kept along with it.
    std::shared_ptr<const animation::FoundGait> found;
    bool isOff = false;
    /// A strip gives it, and so it has the first say.
    bool isPlayed = false;
    /// It is on, and there is no better one like it.
    bool isUsed = false;
};

/// What a character's clips are to it on a path.
struct Locomotion {
    /// Whether the strip is only there to give gaits. Any other plays where it is put, as does any but the first that
    /// only stands, or whose gaits are off.
    bool drawsOn(const scene::PlayedClip &played, bool isFirst) const;
    /// Takes those that it draws on out of a character's strips.
    void leaveActions(std::vector<scene::PlayedClip> &strips) const;

    /// Those of its strips first, and then the better before the worse.
    std::vector<OfferedGait> gaits;
    /// A failure says why it cannot walk.
    Result<std::shared_ptr<const animation::Repertoire>> repertoire = Diagnostic();
    /// They are held so that a change to one clip has only that surveyed again.
    std::vector<std::shared_ptr<const void>> surveys;
};

/// It is worked out once for the same clips and skeleton.
std::shared_ptr<const Locomotion> locomotionOf(const scene::Scene &scene, const Context &context, int character,
                                               const Binding &binding);

/// The clip's cycle, in the strip's own frames, if it has one that the strip holds.
std::optional<FrameRange> cycleIn(const scene::PlayedClip &played);

} // namespace marey::eval
