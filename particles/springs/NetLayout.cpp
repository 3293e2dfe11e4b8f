#include "particles/springs/NetLayout.h"

namespace marey::particles {

NetLayout NetLayout::ofChain(std::uint32_t masses)
{
    const std::uint32_t evens = (masses + 1) / 2;
    NetLayout layout{.slotOf = std::vector<std::uint32_t>(masses),
                     .bands = {{{{{0, evens, masses / 2}, {evens, 1, evens - 1}}}, 0, masses}}};
    for (std::uint32_t mass = 0; mass < masses; ++mass)
        layout.slotOf[mass] = mass / 2 + mass % 2 * evens;
    return layout;
}

} // namespace marey::particles
