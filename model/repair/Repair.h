#pragma once

#include "model/base/Progress.h"
#include "model/repair/Subject.h"

namespace marey::animation::repair {

struct Inspection {
    /// The worst first.
    Faults faults;
    std::vector<Contact> contacts;
};

/// Each kind is looked for in a copy from which the cruder kinds are gone, so that a spike is not also a slide. If
/// cancelled, it returns what it has.
Inspection inspect(Subject subject, const Options &options, Progress &progress);

/// Which faults to mend.
struct Scope {
    std::vector<Kind> kinds{allKinds.begin(), allKinds.end()};
    /// Those that touch these frames.
    std::optional<FrameRange> frames;
    std::optional<int> bone;

    bool has(Kind kind) const { return std::ranges::count(kinds, kind) > 0; }
};

/// Mends what `inspect` finds within the scope, again and again until it finds no more or mending does not help.
void mend(Subject &subject, const Options &options, const Scope &scope, Progress &progress);

/// Makes every contact that touches the frames stick to the floor, whether or not it is at fault. It needs legs.
void lockAll(Subject &subject, const Options &options, FrameRange frames);

} // namespace marey::animation::repair
