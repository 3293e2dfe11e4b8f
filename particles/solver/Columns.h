#pragma once

#include "particles/colliders/Response.h"

#include <utility>

namespace marey::particles {

/// Lanes that are neighbours in the columns.
template <typename F>
struct Adjacent {
    std::ptrdiff_t first;

    MAREY_INLINE F read(const float *column) const { return load<F>(column + first); }
    MAREY_INLINE void write(float *column, F value) const { store(column + first, value); }
};

/// Lanes that are anywhere in the columns.
template <typename F, typename = std::make_integer_sequence<int, laneCount<F>>>
struct Scattered;

template <typename F, int... lane>
struct Scattered<F, std::integer_sequence<int, lane...>> {
    const int *index;

    MAREY_INLINE F read(const float *column) const { return F{column[index[lane]]...}; }
    MAREY_INLINE void write(float *column, F value) const { ((column[index[lane]] = value[lane]), ...); }
};

/// From a column that may be null.
template <typename F>
MAREY_INLINE F readOr(const float *column, const auto &at, F otherwise)
{
    return column ? at.read(column) : otherwise;
}

MAREY_INLINE auto readPosition(const auto &columns, const auto &at)
{
    using F = decltype(at.read(nullptr));
    return Vec<F>{at.read(columns.x.data()), at.read(columns.y.data()), at.read(columns.z.data())};
}

MAREY_INLINE auto readMotion(const auto &columns, const auto &at)
{
    using F = decltype(at.read(nullptr));
    return Motion<F>{readPosition(columns, at),
                     {at.read(columns.vx.data()), at.read(columns.vy.data()), at.read(columns.vz.data())}};
}

template <typename F>
MAREY_INLINE void writeMotion(auto &columns, const auto &at, const Motion<F> &motion)
{
    at.write(columns.x.data(), motion.position.x);
    at.write(columns.y.data(), motion.position.y);
    at.write(columns.z.data(), motion.position.z);
    at.write(columns.vx.data(), motion.velocity.x);
    at.write(columns.vy.data(), motion.velocity.y);
    at.write(columns.vz.data(), motion.velocity.z);
}

} // namespace marey::particles
