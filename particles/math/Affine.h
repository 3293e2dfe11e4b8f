#pragma once

#include "particles/math/Vec.h"

#include <optional>

namespace marey::particles {

/// A matrix, as its columns.
template <typename T>
struct Affine {
    Vec<T> x;
    Vec<T> y;
    Vec<T> z;
    Vec<T> origin;

    template <typename U>
    MAREY_INLINE auto direction(const Vec<U> &local) const
    {
        return x * local.x + y * local.y + z * local.z;
    }

    template <typename U>
    MAREY_INLINE auto point(const Vec<U> &local) const
    {
        return direction(local) + origin;
    }

    bool operator==(const Affine &) const = default;
};

/// Nothing if it flattens space.
std::optional<Affine<double>> inverse(const Affine<double> &matrix);
/// The matrix without scale or shear: Y keeps its direction and a mirror stays one.
Affine<double> unscaled(const Affine<double> &matrix);
/// The same image of the unit sphere, by columns at right angles to each other, the longest first.
Affine<double> principalAxes(Affine<double> matrix);

} // namespace marey::particles
