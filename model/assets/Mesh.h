#pragma once

#include "model/assets/Material.h"
#include "model/geometry/Mesh.h"

#include <QStringList>

#include <cstdint>
#include <vector>

namespace marey::assets {

using geometry::Vertex;

/// How much one of a skin's joints moves a vertex.
struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// A morph target: what a weight of 1 adds to the vertices that it moves.
struct Morph {
    struct Move {
        std::uint32_t vertex = 0;
        Vertex by;
    };

    std::vector<Move> moves;
    /// Round zero and the changes of position.
    Eigen::AlignedBox3f reach{Eigen::Vector3f::Zero()};
};

/// Triangles of one material.
struct Primitive {
    /// Three vertices each, anticlockwise as seen from outside.
    std::vector<std::uint32_t> corners;
    MaterialPtr material;
};

/// Vertices, and the primitives that share them.
struct Surface {
    /// The joint that moves the vertex most; 0 without a skin.
    std::uint32_t ownerOf(std::size_t vertex) const
    {
        return influencesEach == 0 ? 0 : influences[vertex * influencesEach].joint;
    }
    /// Puts the influences in order, scales them to a sum of 1, drops the places that no vertex uses, and finds the
    /// boxes. To be called once the rest is set.
    void finish();

    /// A normal of zero asks for flat shading.
    std::vector<Vertex> vertices;
    /// Each of these is by vertex, or empty. The origin of an image is its top left.
    std::array<std::vector<Eigen::Vector2f>, 2> coordinates;
    std::vector<Eigen::Vector4f> colors;
    /// So many for each vertex, the strongest first; none without a skin.
    int influencesEach = 0;
    std::vector<Influence> influences;
    /// By the mesh's morph target.
    std::vector<Morph> morphs;
    std::vector<Primitive> primitives;
    /// By joint, round the vertices that it moves, as far as the last joint that moves any. Without a skin there is
    /// one.
    std::vector<Eigen::AlignedBox3f> boxes;
};

struct Mesh {
    /// Counted for each primitive, as other programs do.
    qint64 vertexCount() const;

    std::vector<Surface> surfaces;
    /// They differ, and none is empty.
    QStringList morphNames;
};
using MeshPtr = std::shared_ptr<const Mesh>;

} // namespace marey::assets
