#pragma once

#include "model/eval/looks/Drawables.h"
#include "model/io/gltf/Asset.h"

namespace marey::io::gltf {

/// Triangles of one colour, on their way to being a primitive.
class Surface
{
public:
    /// `transform` must not mirror or flatten.
    void addMesh(const geometry::Mesh &mesh, const kinematics::Transform &transform);
    void addCapsule(const kinematics::Vector3 &from, const kinematics::Vector3 &to, double radius);
    /// Has all that was added since the last call follow this joint of a skin.
    void bindTo(std::uint16_t joint);

    bool isEmpty() const { return m_indices.empty(); }
    /// It has no material yet.
    tinygltf::Primitive addTo(Asset &asset) const;

private:
    void addVertex(const kinematics::Vector3 &position, const kinematics::Vector3 &normal);
    std::uint32_t vertexCount() const { return static_cast<std::uint32_t>(m_positions.size() / 3); }

    std::vector<float> m_positions;
    std::vector<float> m_normals;
    std::vector<std::uint32_t> m_indices;
    /// Four for each vertex, or none.
    std::vector<std::uint16_t> m_joints;
    std::vector<float> m_weights;
};

/// The matt material of this colour, which is added if the asset lacks it.
int materialOf(Asset &asset, const eval::Color &color);

} // namespace marey::io::gltf
