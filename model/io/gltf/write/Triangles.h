#pragma once

#include "model/eval/looks/Drawables.h"
#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// Triangles of one colour, on their way to being a primitive.
class Triangles
{
public:
    /// `transform` must not mirror or flatten.
    void addMesh(const geometry::Mesh &mesh, const kinematics::Transform &transform);
    void addCapsule(const kinematics::Vector3 &from, const kinematics::Vector3 &to, double radius);
    /// Has all that was added since the last call follow this joint of a skin.
    void bindTo(std::uint16_t joint);

    bool isEmpty() const { return m_corners.empty(); }
    /// It has no material yet.
    QJsonObject addTo(Document &document) const;

private:
    void addVertex(const kinematics::Vector3 &position, const kinematics::Vector3 &normal);
    std::uint32_t vertexCount() const { return static_cast<std::uint32_t>(m_surface.vertices.size()); }

    assets::Surface m_surface;
    std::vector<std::uint32_t> m_corners;
};

/// The material of this colour and finish, which is added if the document lacks it.
int materialOf(Document &document, const eval::Color &color, const eval::Finish &finish = {});

} // namespace marey::io::gltf
