#include "particles/math/Affine.h"

#include <algorithm>
#include <array>

namespace marey::particles {

std::optional<Affine<double>> inverse(const Affine<double> &matrix)
{
    const double volume = dot(matrix.x, cross(matrix.y, matrix.z));
    if (std::abs(volume) <= 1e-9 * length(matrix.x) * length(matrix.y) * length(matrix.z))
        return std::nullopt;
    const Vec3d a = cross(matrix.y, matrix.z) * (1 / volume);
    const Vec3d b = cross(matrix.z, matrix.x) * (1 / volume);
    const Vec3d c = cross(matrix.x, matrix.y) * (1 / volume);
    Affine<double> result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    result.origin = -result.direction(matrix.origin);
    return result;
}

Affine<double> unscaled(const Affine<double> &matrix)
{
    const Vec3d y = normalized(matrix.y, normalized(cross(matrix.z, matrix.x)));
    const Vec3d x = normalized(matrix.x - y * dot(matrix.x, y), normalized(cross(y, matrix.z), perpendicular(y)));
    const Vec3d z = cross(x, y);
    return {x, y, dot(z, matrix.z) < 0 ? -z : z, matrix.origin};
}

Affine<double> principalAxes(Affine<double> matrix)
{
    // One-sided Jacobi: turning a pair of columns within their plane keeps the image.
    std::array axes{matrix.x, matrix.y, matrix.z};
    constexpr int turns = 24;
    for (int turn = 0; turn < turns; ++turn) {
        Vec3d &a = axes[turn % 3];
        Vec3d &b = axes[(turn + 1) % 3];
        if (std::abs(dot(a, b)) <= 1e-14 * (dot(a, a) + dot(b, b)))
            continue;
        const double ratio = (dot(b, b) - dot(a, a)) / (2 * dot(a, b));
        const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt(1 + ratio * ratio));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        const Vec3d turned = (a - b * tangent) * cosine;
        b = (b + a * tangent) * cosine;
        a = turned;
    }
    std::ranges::sort(axes, [](const Vec3d &a, const Vec3d &b) { return dot(a, a) > dot(b, b); });
    return {axes[0], axes[1], axes[2], matrix.origin};
}

} // namespace marey::particles
