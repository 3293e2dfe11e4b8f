#pragma once

#include "particles/math/Lanes.h"
#include "particles/solver/Block.h"

#include <cstddef>

namespace marey::particles {

/// Fetches the front of a Block, which is what every step reads, into the cache bit by bit. A million particles do not
/// fit in the cache, and memory only keeps up if it is at work during all passes over the block before.
class Prefetch
{
public:
    static constexpr int cacheLine = 64;

    MAREY_INLINE explicit Prefetch(const Block &block)
        : m_next(reinterpret_cast<const char *>(&block)), m_end(m_next + offsetof(Block, inverseMass))
    {}

    MAREY_INLINE void fetch(int bytes)
    {
        for (int done = 0; done < bytes && m_next < m_end; done += cacheLine) {
            __builtin_prefetch(m_next, 0, 2);
            m_next += bytes < cacheLine ? bytes : cacheLine;
        }
    }

private:
    const char *m_next;
    const char *m_end;
};

} // namespace marey::particles
