#include "model/scene/Curve.h"

#include "model/base/Timing.h"

#include <algorithm>

namespace marey::scene {

std::optional<int> Curve::keyAt(double time) const
{
    const auto found = std::ranges::lower_bound(keys, time - sameTime, {}, &Key::time);
    if (found == keys.end() || found->time > time + sameTime)
        return std::nullopt;
    return static_cast<int>(found - keys.begin());
}

void Curve::insert(const Key &key)
{
    const auto first = std::ranges::lower_bound(keys, key.time - sameTime, {}, &Key::time);
    const auto end = std::ranges::upper_bound(keys, key.time + sameTime, {}, &Key::time);
    keys.insert(keys.erase(first, end), key);
}

} // namespace marey::scene
