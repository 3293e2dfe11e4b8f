#pragma once

#include <cmath>
#include <cstring>

#ifdef __SSE2__
#include <immintrin.h>
#endif

/// The solver is written once, for a type F that is a float or a vector of them. It uses only operations that IEEE 754
/// rounds one way, and no lane's result depends on its neighbours, so every F gives the same bits.
namespace marey::particles {

using Float4 = float __attribute__((vector_size(16)));
using Float8 = float __attribute__((vector_size(32)));
using Float16 = float __attribute__((vector_size(64)));
using Double2 = double __attribute__((vector_size(16)));
using Double4 = double __attribute__((vector_size(32)));
using Double8 = double __attribute__((vector_size(64)));

template <typename F>
using Mask = decltype(F{} < F{});

template <typename F>
inline constexpr int laneCount = sizeof(F) / sizeof(float); // NOLINT(bugprone-sizeof-expression): F may be a float.

// The helpers are always inlined, so that no copy made for one instruction set can be linked into another's code.
#define MAREY_INLINE [[gnu::always_inline]] inline
// What is not inlined is a template on F, so belongs to one instruction set, and has all that it calls inlined in it.
#define MAREY_OUTLINE [[gnu::noinline, gnu::flatten]]

/// One bit for each lane, the first lowest.
MAREY_INLINE unsigned laneBits(bool mask)
{
    return mask ? 1 : 0;
}
MAREY_INLINE float root(float value)
{
    return __builtin_sqrtf(value);
}
MAREY_INLINE double root(double value)
{
    return __builtin_sqrt(value);
}

#ifdef __SSE2__
MAREY_INLINE unsigned laneBits(Mask<Float4> mask)
{
    return _mm_movemask_ps(reinterpret_cast<__m128>(mask));
}
MAREY_INLINE Float4 root(Float4 value)
{
    return _mm_sqrt_ps(value);
}
MAREY_INLINE Double2 root(Double2 value)
{
    return _mm_sqrt_pd(value);
}
#else
MAREY_INLINE unsigned laneBits(Mask<Float4> mask)
{
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
MAREY_INLINE Float4 root(Float4 value)
{
    return Float4{root(value[0]), root(value[1]), root(value[2]), root(value[3])};
}
MAREY_INLINE Double2 root(Double2 value)
{
    return Double2{root(value[0]), root(value[1])};
}
#endif

#ifdef __AVX2__
MAREY_INLINE unsigned laneBits(Mask<Float8> mask)
{
    return _mm256_movemask_ps(reinterpret_cast<__m256>(mask));
}
MAREY_INLINE Float8 root(Float8 value)
{
    return _mm256_sqrt_ps(value);
}
MAREY_INLINE Double4 root(Double4 value)
{
    return _mm256_sqrt_pd(value);
}
#endif

#ifdef __AVX512DQ__
MAREY_INLINE unsigned laneBits(Mask<Float16> mask)
{
    return _mm512_movepi32_mask(reinterpret_cast<__m512i>(mask));
}
// The forms with a mask, here and below, since GCC 12 takes the plain ones' unused operand for an uninitialised one.
MAREY_INLINE Float16 root(Float16 value)
{
    return _mm512_maskz_sqrt_ps(0xffff, value);
}
MAREY_INLINE Double8 root(Double8 value)
{
    return _mm512_maskz_sqrt_pd(0xff, value);
}
#endif

template <typename M>
MAREY_INLINE bool any(M mask)
{
    return laneBits(mask) != 0;
}

template <typename F>
MAREY_INLINE F splat(float value)
{
    return value - F{};
}

template <typename F>
MAREY_INLINE F load(const float *from)
{
    F value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <typename F>
MAREY_INLINE void store(float *to, F value)
{
    std::memcpy(to, &value, sizeof value);
}

template <typename F>
MAREY_INLINE F lesser(F a, F b)
{
    return a < b ? a : b;
}

template <typename F>
MAREY_INLINE F greater(F a, F b)
{
    return a > b ? a : b;
}

#ifdef __AVX2__
// The same in every case, but against a constant the compiler would make a comparison and a blend of them.
MAREY_INLINE Float8 lesser(Float8 a, Float8 b)
{
    return _mm256_min_ps(a, b);
}
MAREY_INLINE Float8 greater(Float8 a, Float8 b)
{
    return _mm256_max_ps(a, b);
}
#endif

#ifdef __AVX512DQ__
MAREY_INLINE Float16 lesser(Float16 a, Float16 b)
{
    return _mm512_maskz_min_ps(0xffff, a, b);
}
MAREY_INLINE Float16 greater(Float16 a, Float16 b)
{
    return _mm512_maskz_max_ps(0xffff, a, b);
}
#endif

template <typename F>
MAREY_INLINE float greatestLane(F value)
{
    if constexpr (laneCount<F> == 1)
        return value;
    else if constexpr (laneCount<F> == 4)
        return greater(greater(value[0], value[1]), greater(value[2], value[3]));
    else if constexpr (laneCount<F> == 16)
        return greatestLane(greater(__builtin_shufflevector(value, value, 0, 1, 2, 3, 4, 5, 6, 7),
                                    __builtin_shufflevector(value, value, 8, 9, 10, 11, 12, 13, 14, 15)));
    else
        return greatestLane(
            greater(Float4{value[0], value[1], value[2], value[3]}, Float4{value[4], value[5], value[6], value[7]}));
}

template <typename F>
MAREY_INLINE F atLeast(F value, float least)
{
    return greater(value, splat<F>(least));
}

template <typename F>
MAREY_INLINE F atMost(F value, float most)
{
    return lesser(value, splat<F>(most));
}

template <typename F>
MAREY_INLINE F magnitude(F value)
{
    if constexpr (laneCount<F> == 1)
        return __builtin_fabsf(value);
    else
        return reinterpret_cast<F>(reinterpret_cast<Mask<F>>(value) & 0x7fffffff);
}

/// The value, negated where `other` has its sign bit set.
template <typename F>
MAREY_INLINE F timesSignOf(F value, F other)
{
    if constexpr (laneCount<F> == 1)
        return value * __builtin_copysignf(1, other);
    else
        return reinterpret_cast<F>(reinterpret_cast<Mask<F>>(value) ^ (reinterpret_cast<Mask<F>>(other) & ~0x7fffffff));
}

/// The sine of so many whole turns, to within 1e-6. The C library's differs from one processor to the next.
template <typename F>
MAREY_INLINE F sinTurns(F turns)
{
    constexpr float roundsToWhole = 12582912; // 1.5 * 2^23
    const F wrapped = atMost(atLeast(turns - ((turns + roundsToWhole) - roundsToWhole), -0.5F), 0.5F);
    const F x = greater(lesser(wrapped, 0.5F - wrapped), -0.5F - wrapped) * 6.28318531F;
    const F xx = x * x;
    return x * (1.0F + xx * (-1.0F / 6 +
                             xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880 - xx * (1.0F / 39916800))))));
}

template <typename F>
MAREY_INLINE F cosTurns(F turns)
{
    return sinTurns(turns + 0.25F);
}

} // namespace marey::particles
