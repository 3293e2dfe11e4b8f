#pragma once

#include "model/sources/walk/Loop.h"

namespace marey::animation {

/// A stretch of a take that can be repeated for as long as a path needs.
struct FoundGait {
    enum class Kind { Idle, Walk, Run };

    /// Metres a second.
    double speed() const { return loop.stride / loop.duration(); }
    /// Radians about Y from the way that it faces to the way that it goes.
    double direction() const { return headingOf(loop.way); }

    /// 0 ahead, 1 to the left, 2 back and 3 to the right.
    int quarter() const;
    /// Such as "Walk back".
    QString name() const;
    /// Whether they go so nearly the same way at the same speed, or both stand, that one would do for both.
    bool isLike(const FoundGait &other) const;

    Kind kind = Kind::Walk;
    FrameRange frames;
    /// It faces +Z.
    Loop loop;
    /// Zero for one that is straight, steady and upright, and repeats exactly.
    double cost = 0;
};

/// What a take has to offer to a character on a path.
struct Survey {
    /// The body must have legs. If `cycle` is given, it is the only one that is tried.
    Survey(const Skeleton &skeleton, const Motion &motion, std::optional<FrameRange> cycle = {});

    /// No two are alike. The best comes first, and any idle last.
    std::vector<FoundGait> gaits;
    /// Most of it is standing, walking or running. A dance may have a few ordinary steps, and is still a dance.
    bool isLocomotion = false;
    /// Why it has no walk or run, if it has none.
    Diagnostic failure;
};

} // namespace marey::animation
