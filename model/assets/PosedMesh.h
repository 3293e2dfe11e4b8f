#pragma once

#include "model/assets/Mesh.h"
#include "model/kinematics/Math.h"

#include <span>

namespace marey::assets {

/// A mesh at one instant: morphed, and then placed by linear blend skinning. It costs nothing by the vertex until its
/// vertices are asked for.
struct PosedMesh {
    /// Whether the surface goes by its influences. Otherwise the first transform of the palette places all of it.
    bool skins(const Surface &surface) const { return palette.size() > 1 && surface.influencesEach > 0; }
    /// The place in the palette of what moves the vertex most.
    std::size_t ownerOf(const Surface &surface, std::size_t vertex) const
    {
        return skins(surface) ? 1 + surface.ownerOf(vertex) : 0;
    }
    /// Holds every vertex, with some room to spare; empty if there is none.
    Eigen::AlignedBox3d bounds(const Surface &surface) const;
    Eigen::AlignedBox3d bounds() const;

    /// The surface's vertices with its morphs, before they are placed. They may lie in `scratch`.
    std::span<const Vertex> morphed(const Surface &surface, std::vector<Vertex> &scratch) const;
    /// Where they are in the world, measured from `origin`, which keeps single precision enough.
    void place(const Surface &surface, const kinematics::Vector3 &origin,
               std::vector<Eigen::Vector3f> &positions) const;

    MeshPtr mesh;
    /// From the mesh's axes to the world's: by its own node, and then by each joint of its skin, if it has one.
    std::vector<kinematics::Transform> palette;
    /// By morph target.
    std::vector<float> weights;
};

} // namespace marey::assets
