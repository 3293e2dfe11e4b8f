#pragma once

#include "particles/math/Lanes.h"

namespace marey::particles {

/// A point or direction; with a vector of floats as T, one for each lane.
template <typename T>
struct Vec {
    T x{};
    T y{};
    T z{};

    bool operator==(const Vec &) const = default;
};

using Vec3f = Vec<float>;
using Vec3d = Vec<double>;

template <typename A, typename B>
MAREY_INLINE auto operator+(const Vec<A> &a, const Vec<B> &b)
{
    return Vec<decltype(a.x + b.x)>{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <typename A, typename B>
MAREY_INLINE auto operator-(const Vec<A> &a, const Vec<B> &b)
{
    return Vec<decltype(a.x - b.x)>{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <typename T>
MAREY_INLINE Vec<T> operator-(const Vec<T> &a)
{
    return {-a.x, -a.y, -a.z};
}

template <typename A, typename B>
MAREY_INLINE auto operator*(const Vec<A> &a, B factor)
{
    return Vec<decltype(a.x * factor)>{a.x * factor, a.y * factor, a.z * factor};
}

template <typename A, typename B>
MAREY_INLINE void operator+=(Vec<A> &a, const Vec<B> &b)
{
    a = a + b;
}

template <typename A, typename B>
MAREY_INLINE void operator-=(Vec<A> &a, const Vec<B> &b)
{
    a = a - b;
}

template <typename A, typename B>
MAREY_INLINE auto dot(const Vec<A> &a, const Vec<B> &b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <typename A, typename B>
MAREY_INLINE auto cross(const Vec<A> &a, const Vec<B> &b)
{
    return Vec<decltype(a.x * b.x)>{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <typename T>
MAREY_INLINE T length(const Vec<T> &a)
{
    return root(dot(a, a));
}

template <typename T>
MAREY_INLINE Mask<T> isWithin(const Vec<T> &offset, T distance)
{
    return dot(offset, offset) < distance * distance;
}

template <typename M, typename T>
MAREY_INLINE Vec<T> select(M mask, const Vec<T> &yes, const Vec<T> &no)
{
    return {mask ? yes.x : no.x, mask ? yes.y : no.y, mask ? yes.z : no.z};
}

template <typename F>
MAREY_INLINE Vec<F> splat(const Vec3f &a)
{
    return {splat<F>(a.x), splat<F>(a.y), splat<F>(a.z)};
}

inline Vec3f toFloat(const Vec3d &a)
{
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

/// For float and double. What has no length gives `fallback`.
template <typename T>
Vec<T> normalized(const Vec<T> &a, const Vec<T> &fallback = {0, 1, 0})
{
    const T size = length(a);
    return size > T(1e-18) ? Vec<T>{a.x / size, a.y / size, a.z / size} : fallback;
}

/// Some unit vector at right angles to a unit vector.
template <typename T>
Vec<T> perpendicular(const Vec<T> &unit)
{
    return normalized(cross(unit, std::abs(unit.z) < T(0.9) ? Vec<T>{0, 0, 1} : Vec<T>{1, 0, 0}));
}

} // namespace marey::particles
