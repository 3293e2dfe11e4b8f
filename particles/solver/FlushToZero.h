#pragma once

#include "particles/math/Lanes.h"

namespace marey::particles {

/// Drag takes speeds down to subnormal numbers, which some processors are a hundred times slower on.
class FlushToZero
{
#ifdef __SSE2__
public:
    MAREY_INLINE FlushToZero() { _mm_setcsr(m_before | _MM_FLUSH_ZERO_ON); }
    MAREY_INLINE ~FlushToZero() { _mm_setcsr(m_before); }
    FlushToZero(const FlushToZero &) = delete;
    FlushToZero &operator=(const FlushToZero &) = delete;

private:
    unsigned m_before = _mm_getcsr();
#endif
};

} // namespace marey::particles
