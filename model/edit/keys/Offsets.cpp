#include "model/edit/keys/Offsets.h"

#include "model/base/Timing.h"

#include <algorithm>

namespace marey::edit {

void keepOffsetLocal(scene::Curve &offset, const eval::CompiledCurve &before, double first, double last)
{
    for (const double side : {-1.0, 1.0}) {
        const double edge = side < 0 ? first : last;
        const auto isWithinReach = [&](const scene::Key &key) {
            const double distance = side * (key.time - edge);
            return distance > sameTime && distance <= offsetReach + sameTime;
        };
        const double at = edge + side * offsetReach;
        if (before.value(at) == 0 && std::ranges::none_of(offset.keys, isWithinReach))
            offset.insert({at, 0});
    }
}

} // namespace marey::edit
