#pragma once

#include "model/repair/Fault.h"

namespace marey::animation::repair {

/// Which faults to mend.
struct Scope {
    bool has(Kind kind) const { return std::ranges::count(kinds, kind) > 0; }
    /// Those that it asks for. Any that can be mended in part are cut to its frames.
    Faults chosen(Faults faults) const;

    std::vector<Kind> kinds{allKinds.begin(), allKinds.end()};
    /// Those that touch these frames.
    std::optional<FrameRange> frames;
    std::optional<int> bone;
};

} // namespace marey::animation::repair
