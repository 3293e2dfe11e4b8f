#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Sources.h"
#include "model/eval/travel/Paths.h"
#include "model/paths/Ground.h"
#include "model/sources/walk/Course.h"
#include "model/sources/walk/Cycle.h"
#include "model/sources/walk/Loop.h"

namespace marey::eval {

struct CapturedLoop {
    animation::Loop loop;
    /// What it is made of, in the clip's seconds.
    Interval cycle;
};

/// The loop of the character's first strip: its clip's cycle, if the strip holds that, or else the best. Fails, saying
/// why, if there are no legs or no cycle. It must have a strip.
Result<CapturedLoop> loopOf(const scene::Scene &scene, int character, const Binding &binding,
                            decltype(&animation::findCycle) find = animation::findCycle);

/// What a character's course depends on, apart from its legs.
struct Itinerary {
    /// `coversScene` is for a character that does more than follow an open path.
    Itinerary(const scene::Scene &scene, const Context &context, int character, bool coversScene = false);

    /// Fills in the rest of `options`.
    Result<animation::Course> plan(animation::Course::Options options) const;

    bool operator==(const Itinerary &) const = default;

    PathSource path;
    double speed = 1;
    /// The character's own, which would otherwise take it off the path.
    double scale = 1;
    std::optional<Interval> times;
    /// The animation starts no sooner than the path, and ends no later.
    bool runsIn = false;
    bool runsOut = false;
    animation::Terrain terrain;
};

/// The seconds for which the character's actions hold it up on its path.
double waitOnPath(const scene::Scene &scene, const Context &context, int character);

/// The role of a character that has clips and follows a path.
Result<Role> walkRole(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

} // namespace marey::eval
