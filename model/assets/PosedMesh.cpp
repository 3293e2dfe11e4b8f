#include "model/assets/PosedMesh.h"

#include <algorithm>

namespace marey::assets {

using Eigen::Vector3f;

Eigen::AlignedBox3d PosedMesh::bounds(const Surface &surface) const
{
    Vector3f less = Vector3f::Zero();
    Vector3f more = Vector3f::Zero();
    for (std::size_t morph = 0; morph < std::min(weights.size(), surface.morphs.size()); ++morph) {
        const Eigen::AlignedBox3f &reach = surface.morphs[morph].reach;
        less += weights[morph] * (weights[morph] < 0 ? reach.max() : reach.min());
        more += weights[morph] * (weights[morph] < 0 ? reach.min() : reach.max());
    }
    // A vertex lies between the places that its joints alone would give it.
    Eigen::AlignedBox3d all;
    for (std::size_t joint = 0; joint < surface.boxes.size(); ++joint) {
        if (const Eigen::AlignedBox3f &box = surface.boxes[joint]; !box.isEmpty()) {
            const Eigen::AlignedBox3f grown(Vector3f(box.min() + less), Vector3f(box.max() + more));
            all.extend(grown.cast<double>().transformed(palette[skins(surface) ? 1 + joint : 0]));
        }
    }
    return all;
}

Eigen::AlignedBox3d PosedMesh::bounds() const
{
    Eigen::AlignedBox3d all;
    for (const Surface &surface : mesh->surfaces)
        all.extend(bounds(surface));
    return all;
}

std::span<const Vertex> PosedMesh::morphed(const Surface &surface, std::vector<Vertex> &scratch) const
{
    scratch.clear();
    for (std::size_t morph = 0; morph < std::min(weights.size(), surface.morphs.size()); ++morph) {
        if (weights[morph] == 0 || surface.morphs[morph].moves.empty())
            continue;
        if (scratch.empty())
            scratch = surface.vertices;
        for (const auto &[vertex, by] : surface.morphs[morph].moves) {
            scratch[vertex].position += weights[morph] * by.position;
            scratch[vertex].normal += weights[morph] * by.normal;
        }
    }
    return scratch.empty() ? surface.vertices : scratch;
}

[[gnu::flatten]] void PosedMesh::place(const Surface &surface, const kinematics::Vector3 &origin,
                                       std::vector<Vector3f> &positions) const
{
    // With four rows, each column is one vector register.
    std::vector<Eigen::Matrix4f> matrices(palette.size(), Eigen::Matrix4f::Zero());
    for (std::size_t at = 0; at < palette.size(); ++at)
        matrices[at].topRows<3>() = (Eigen::Translation3d(-origin) * palette[at]).affine().cast<float>();
    std::vector<Vertex> scratch;
    const std::span<const Vertex> vertices = morphed(surface, scratch);
    const int each = skins(surface) ? surface.influencesEach : 0;
    positions.resize(vertices.size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const Vector3f &at = vertices[vertex].position;
        const auto by = [&](const Eigen::Matrix4f &matrix) -> Eigen::Vector4f {
            return matrix.col(0) * at.x() + matrix.col(1) * at.y() + (matrix.col(2) * at.z() + matrix.col(3));
        };
        Eigen::Vector4f sum = each == 0 ? by(matrices[0]) : Eigen::Vector4f::Zero();
        for (const auto &[joint, weight] : std::span(surface.influences).subspan(vertex * each, each)) {
            if (weight == 0)
                break;
            sum += weight * by(matrices[1 + joint]);
        }
        positions[vertex] = sum.head<3>();
    }
}

} // namespace marey::assets
