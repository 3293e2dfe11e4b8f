#include "model/io/gltf/Surface.h"

#include "model/geometry/Shapes.h"
#include "model/io/Failure.h"

#include <algorithm>

namespace marey::io::gltf {

using namespace kinematics;

void Surface::addMesh(const geometry::Mesh &mesh, const Transform &transform)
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
            m_indices.push_back(*kept[corner]);
        }
    }
}

void Surface::addCapsule(const Vector3 &from, const Vector3 &to, double radius)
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
            m_indices.push_back(first + corner);
    }
}

void Surface::bindTo(std::uint16_t joint)
{
    while (m_joints.size() / 4 < vertexCount()) {
        m_joints.insert(m_joints.end(), {joint, 0, 0, 0});
        m_weights.insert(m_weights.end(), {1, 0, 0, 0});
    }
}

void Surface::addVertex(const Vector3 &position, const Vector3 &normal)
{
    const Eigen::Vector3f place = position.cast<float>();
    const Eigen::Vector3f way = directionOr(normal, Vector3::UnitY()).cast<float>();
    if (!place.allFinite() || !way.allFinite())
        throw Failure({"a shape or a bone is too large for glTF's numbers"});
    m_positions.insert(m_positions.end(), place.begin(), place.end());
    m_normals.insert(m_normals.end(), way.begin(), way.end());
}

tinygltf::Primitive Surface::addTo(Asset &asset) const
{
    constexpr Asset::Use use = Asset::Use::Vertices;
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices = asset.addIndices(m_indices);
    primitive.attributes["POSITION"] = asset.addBounded(m_positions, TINYGLTF_TYPE_VEC3, use);
    primitive.attributes["NORMAL"] = asset.addNumbers(m_normals, TINYGLTF_TYPE_VEC3, use);
    if (!m_joints.empty()) {
        primitive.attributes["JOINTS_0"] = asset.addNumbers(m_joints, TINYGLTF_TYPE_VEC4, use);
        primitive.attributes["WEIGHTS_0"] = asset.addNumbers(m_weights, TINYGLTF_TYPE_VEC4, use);
    }
    return primitive;
}

int materialOf(Asset &asset, const eval::Color &color)
{
    const Eigen::Vector3i bytes = (color * 255).array().round().cast<int>();
    tinygltf::Material material;
    material.name = QString::asprintf("colour-%02x%02x%02x", bytes.x(), bytes.y(), bytes.z()).toStdString();
    material.doubleSided = true;
    material.emissiveFactor = {0, 0, 0};
    material.pbrMetallicRoughness.baseColorFactor = linearColor(color);
    material.pbrMetallicRoughness.baseColorFactor.push_back(1);
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.6;

    std::vector<tinygltf::Material> &materials = asset.model.materials;
    const auto same = std::ranges::find(materials, material.name, &tinygltf::Material::name);
    return same == materials.end() ? append(materials, std::move(material))
                                   : static_cast<int>(same - materials.begin());
}

} // namespace marey::io::gltf
