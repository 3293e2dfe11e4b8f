#include "model/scene/CurveSet.h"

namespace marey::scene {

void dropHeldKeys(Curve &linear)
{
    const std::vector<Key> all = std::exchange(linear.keys, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i == 0 || i + 1 == all.size() || all[i - 1].value != all[i].value || all[i + 1].value != all[i].value)
            linear.keys.push_back(all[i]);
    }
}

} // namespace marey::scene
