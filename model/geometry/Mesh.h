#pragma once

#include <Eigen/Geometry>

#include <cstdint>
#include <memory>
#include <vector>

namespace marey::geometry {

struct Vertex {
    Eigen::Vector3f position;
    /// Unit length, pointing outwards.
    Eigen::Vector3f normal;
};

/// Triangle strips, wound anticlockwise as seen from outside.
struct Mesh {
    /// The index that ends one strip and starts the next.
    static constexpr std::uint32_t restart = 0xffffffff;

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> strips;
    Eigen::AlignedBox3f bounds;

    /// The same surface as separate triangles, leaving out those with no area.
    std::vector<std::array<std::uint32_t, 3>> triangles() const;
};

/// A mesh is never changed once shared, so its address can stand for its contents while it lives.
using MeshPtr = std::shared_ptr<const Mesh>;

} // namespace marey::geometry
