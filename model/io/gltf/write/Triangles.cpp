#include "model/io/gltf/write/Triangles.h"

#include "model/geometry/Shapes.h"
#include "model/io/Failure.h"
#include "model/io/gltf/write/Meshes.h"

#include <algorithm>

namespace marey::io::gltf {

using namespace kinematics;

void Triangles::addMesh(const geometry::Mesh &mesh, const Transform &transform)
{
    const Matrix3 forNormals = transform.linear().inverse().transpose();
    // Only vertices in use are kept: those in a formula's holes have no place.
    std::vector<std::optional<std::uint32_t>> kept(mesh.vertices.size());
    for (const auto &triangle : mesh.triangles()) {
        for (const std::uint32_t corner : triangle) {
            if (!kept[corner]) {
                kept[corner] = vertexCount();
                const geometry::Vertex &vertex = mesh.vertices[corner];
                addVertex(transform * vertex.position.cast<double>(), forNormals * vertex.normal.cast<double>());
            }
            m_corners.push_back(*kept[corner]);
        }
    }
}

void Triangles::addCapsule(const Vector3 &from, const Vector3 &to, double radius)
{
    static const geometry::Mesh unit = geometry::capsule(16);
    static const auto triangles = unit.triangles();
    if (radius <= 0)
        return;
    const Vector3 along = directionOr(to - from, Vector3::UnitY());
    const Vector3 across = along.unitOrthogonal();
    const std::uint32_t first = vertexCount();
    for (const geometry::Vertex &vertex : unit.vertices) {
        const Vector3 out = vertex.normal.cast<double>();
        const Vector3 normal = out.x() * across + out.y() * along + out.z() * across.cross(along);
        const double share = std::clamp(vertex.position.y() + 0.5, 0.0, 1.0);
        addVertex(from + share * (to - from) + radius * normal, normal);
    }
    for (const auto &triangle : triangles) {
        for (const std::uint32_t corner : triangle)
            m_corners.push_back(first + corner);
    }
}

void Triangles::bindTo(std::uint16_t joint)
{
    m_surface.influencesEach = 1;
    m_surface.influences.resize(vertexCount(), {joint, 1});
}

void Triangles::addVertex(const Vector3 &position, const Vector3 &normal)
{
    const Eigen::Vector3f place = position.cast<float>();
    const Eigen::Vector3f way = directionOr(normal, Vector3::UnitY()).cast<float>();
    if (!place.allFinite() || !way.allFinite())
        throw Failure({"a shape or a bone is too large for glTF's numbers"});
    m_surface.vertices.push_back({place, way});
}

QJsonObject Triangles::addTo(Document &document) const
{
    return {{"indices", document.addIndices(m_corners)}, {"attributes", addAttributes(document, m_surface)}};
}

int materialOf(Document &document, const eval::Color &color, const eval::Finish &finish)
{
    const Eigen::Vector3i bytes = (color * 255).array().round().cast<int>();
    return addMaterial(document, {.name = QString::asprintf("colour-%02x%02x%02x", bytes.x(), bytes.y(), bytes.z()),
                                  .baseColor = assets::toLinear(color).homogeneous(),
                                  .metallic = finish.metalness,
                                  .roughness = finish.roughness,
                                  .emissive = finish.emission * assets::toLinear(color),
                                  .isDoubleSided = true});
}

} // namespace marey::io::gltf
