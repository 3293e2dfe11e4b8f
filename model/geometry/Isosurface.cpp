#include "model/geometry/Isosurface.h"

#include <algorithm>

namespace marey::geometry {

using Eigen::Vector3f;
using Eigen::Vector3i;

namespace {

/// The field at the corners of the cells. Far from the surface only its sign is right.
struct FieldGrid {
    FieldGrid(const DistanceField &field, const Eigen::AlignedBox3f &box, float side)
        : origin(box.min()), cell(side), size((box.sizes() / side).array().ceil().cast<int>() + 2), values(size.prod())
    {
        for (int z = 0; z < size.z(); ++z) {
            for (int y = 0; y < size.y(); ++y) {
                for (int x = 0; x < size.x();) {
                    const float value = field(place({x, y, z}));
                    const int alike = std::clamp(static_cast<int>(std::abs(value) / cell) - 1, 1, size.x() - x);
                    std::fill_n(&values[index({x, y, z})], alike, value);
                    x += alike;
                }
            }
        }
    }

    std::size_t index(const Vector3i &at) const
    {
        return at.x() + size.x() * (at.y() + std::size_t(size.y()) * at.z());
    }
    Vector3f place(const Vector3i &at) const { return origin + cell * at.cast<float>(); }
    bool isInside(const Vector3i &at) const { return values[index(at)] < 0; }

    Vector3f origin;
    float cell;
    Vector3i size;
    std::vector<float> values;
};

Vector3f gradientAt(const DistanceField &field, const Vector3f &at, float step)
{
    Vector3f sum = Vector3f::Zero();
    for (const Vector3f &way : {Vector3f(1, 1, 1), Vector3f(1, -1, -1), Vector3f(-1, 1, -1), Vector3f(-1, -1, 1)})
        sum += field(at + step * way) * way;
    return sum / (4 * step);
}

/// The middle of the cell, moved onto the surface by Newton's method.
Vertex vertexIn(const DistanceField &field, const FieldGrid &grid, const Vector3i &cell)
{
    Vector3f place = grid.place(cell) + Vector3f::Constant(grid.cell / 2);
    Vector3f gradient;
    for (int step = 0; step < 2; ++step) {
        gradient = gradientAt(field, place, grid.cell / 4);
        const Vector3f move = field(place) * gradient / std::max(gradient.squaredNorm(), 1e-6F);
        place -= move * std::min(1.0F, grid.cell / std::max(move.norm(), 1e-20F));
    }
    return {place, gradient.isZero(1e-6F) ? Vector3f::UnitY() : gradient.normalized()};
}

} // namespace

Isosurface isosurface(const DistanceField &field, const Eigen::AlignedBox3f &box, float cell)
{
    const FieldGrid grid(field, box, cell);
    Isosurface made;
    std::vector<std::uint32_t> numbers(grid.values.size(), Mesh::restart);
    const auto vertexOf = [&](const Vector3i &at) {
        std::uint32_t &number = numbers[grid.index(at)];
        if (number == Mesh::restart) {
            number = static_cast<std::uint32_t>(made.vertices.size());
            made.vertices.push_back(vertexIn(field, grid, at));
        }
        return number;
    };
    for (Vector3i at(1, 1, 1); at.z() + 1 < grid.size.z(); ++at.z()) {
        for (at.y() = 1; at.y() + 1 < grid.size.y(); ++at.y()) {
            for (at.x() = 1; at.x() + 1 < grid.size.x(); ++at.x()) {
                for (int axis = 0; axis < 3; ++axis) {
                    if (grid.isInside(at) == grid.isInside(at + Vector3i::Unit(axis)))
                        continue;
                    const Vector3i u = Vector3i::Unit((axis + (grid.isInside(at) ? 1 : 2)) % 3);
                    const Vector3i v = Vector3i::Ones() - Vector3i::Unit(axis) - u;
                    const std::array quad{vertexOf(at - u - v), vertexOf(at - v), vertexOf(at), vertexOf(at - u)};
                    made.corners.insert(made.corners.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
                }
            }
        }
    }
    return made;
}

} // namespace marey::geometry
