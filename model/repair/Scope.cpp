#include "model/repair/Scope.h"

namespace marey::animation::repair {

Faults Scope::chosen(Faults faults) const
{
    std::erase_if(faults, [&](const Fault &fault) {
        // Both feet stand on one floor, and a take has one seam and one finding for all of its flips.
        const bool isShared = fault.kind == Kind::Penetration || fault.kind == Kind::Floating ||
                              fault.kind == Kind::Seam || fault.kind == Kind::Flip;
        return !has(fault.kind) || (frames && !overlap(*frames, fault.frames)) ||
               (bone && !isShared && *bone != fault.bone);
    });
    for (Fault &fault : faults) {
        if (frames && (isOfFeet(fault.kind) || fault.kind == Kind::Jitter || fault.kind == Kind::Limit))
            fault.frames = widened(fault.frames, 0, *frames);
    }
    return faults;
}

} // namespace marey::animation::repair
