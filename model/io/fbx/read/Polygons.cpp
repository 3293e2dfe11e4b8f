#include "model/io/fbx/read/Polygons.h"

#include "model/base/SampleLimits.h"
#include "model/io/Limits.h"

#include <numeric>

namespace marey::io::fbx {

using Eigen::Vector2f;
using Eigen::Vector3f;

namespace {

struct Corner {
    int point = 0;
    int index = 0;
    int polygon = 0;
};

/// Values of so many numbers that a geometry has for its points, its corners or its polygons.
template <int Width>
class Layer
{
public:
    using Value = Eigen::Matrix<float, Width, 1>;

    Layer(const Record &element, const std::string &name, const std::string &indexName)
        : m_numbers(element[name].numbers())
    {
        const std::string_view mapping = element["MappingInformationType"].text();
        m_by = mapping == "ByPolygonVertex"                                   ? &Corner::index
               : mapping == "ByPolygon"                                       ? &Corner::polygon
               : mapping.starts_with("ByVert") || mapping == "ByControlPoint" ? &Corner::point
                                                                              : nullptr;
        if (element["ReferenceInformationType"].text() != "Direct")
            m_indices = element[indexName].integers();
    }

    explicit operator bool() const { return !m_numbers.empty(); }

    /// Zero where it has none: exporters leave some faces unmapped.
    Value at(const Corner &corner) const
    {
        std::size_t index = m_by ? corner.*m_by : 0;
        if (!m_indices.empty())
            index = index < m_indices.size() ? m_indices[index] : -1;
        if (index >= m_numbers.size() / Width)
            return Value::Zero();
        const Eigen::Map<const Eigen::Matrix<double, Width, 1>> value(&m_numbers[index * Width]);
        return (value.array().abs() < 1e30).all() ? Value(value.template cast<float>()) : Value::Zero();
    }

private:
    std::vector<double> m_numbers;
    std::vector<int> m_indices;
    int Corner::*m_by;
};

/// Cuts ears off a polygon, which may be concave, until a fan is left. That uses it up.
void triangulate(std::vector<std::uint32_t> &ring, const std::vector<assets::Vertex> &vertices,
                 std::vector<std::uint32_t> &corners)
{
    // The work can grow as the cube of this.
    constexpr std::size_t mostSearched = 256;
    const auto place = [&](std::size_t at) -> const Vector3f & { return vertices[ring[at % ring.size()]].position; };
    // A quadrilateral is cut along a diagonal that has its halves facing the same way.
    if (ring.size() == 4 &&
        (place(1) - place(0)).cross(place(2) - place(0)).dot((place(2) - place(0)).cross(place(3) - place(0))) < 0)
        std::ranges::rotate(ring, ring.begin() + 1);
    Vector3f normal = Vector3f::Zero();
    for (std::size_t at = 2; at < ring.size() && ring.size() > 4; ++at)
        normal += (place(at - 1) - place(0)).cross(place(at) - place(0));
    const auto turnsLeft = [&](std::size_t from, std::size_t to, std::size_t other) {
        return (place(to) - place(from)).cross(place(other) - place(to)).dot(normal) > 0;
    };
    const auto isEar = [&](std::size_t at) {
        for (std::size_t other = at + 3; other < at + ring.size(); ++other) {
            if (!turnsLeft(at + 1, at, other) && !turnsLeft(at + 2, at + 1, other) && !turnsLeft(at, at + 2, other) &&
                place(other) != place(at) && place(other) != place(at + 2))
                return false;
        }
        return turnsLeft(at, at + 1, at + 2);
    };
    for (std::size_t at = 0; ring.size() > 3 && !normal.isZero(0) && ring.size() <= mostSearched && at < ring.size();) {
        if (!isEar(at++))
            continue;
        corners.insert(corners.end(), {ring[at - 1], ring[at % ring.size()], ring[(at + 1) % ring.size()]});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at % ring.size()));
        at = 0;
    }
    for (std::size_t at = 2; at < ring.size(); ++at)
        corners.insert(corners.end(), {ring[0], ring[at - 1], ring[at]});
    ring.clear();
}

/// Gives corners that are alike one vertex.
class Welder
{
public:
    Welder(const Record &geometry, const kinematics::Transform &place, Polygons &made)
        : m_geometry(geometry),
          m_place(place),
          m_normalPlace(place.linear().inverse().transpose().cast<float>()),
          m_made(made),
          m_points(geometry["Vertices"].numbers()),
          m_normals(geometry["LayerElementNormal"], "Normals", "NormalsIndex"),
          m_coordinates(geometry["LayerElementUV"], "UV", "UVIndex"),
          m_colors(geometry["LayerElementColor"], "Colors", "ColorIndex"),
          m_latest(m_points.size() / 3, -1)
    {
        made.pointCount = static_cast<int>(m_latest.size());
        // Seams add about a quarter.
        const std::size_t likely = m_latest.size() * 3 / 2;
        made.surface.vertices.reserve(likely);
        m_looks.reserve(likely);
    }

    std::uint32_t vertexOf(const Corner &corner)
    {
        // More than meet at a point of any but a faceted cone, where none are alike anyway.
        constexpr int mostCompared = 16;
        if (corner.point >= m_made.pointCount)
            m_geometry.fail(
                QString("a polygon names point %1, but there are only %2").arg(corner.point).arg(m_made.pointCount));
        const Looks looks{m_normals.at(corner), m_coordinates.at(corner), m_colors.at(corner)};
        for (int known = m_latest[corner.point], tried = 0; known >= 0 && tried < mostCompared;
             known = m_earlier[known], ++tried) {
            if (m_looks[known] == looks)
                return known;
        }
        assets::Surface &surface = m_made.surface;
        const kinematics::Vector3 position = m_place * kinematics::Vector3(&m_points[3L * corner.point]);
        if (!(position.norm() < 1e15))
            m_geometry.fail(QString("point %1 is no number, or is out of all range").arg(corner.point));
        const Vector3f normal = (m_normalPlace * looks.normal).normalized();
        surface.vertices.push_back({position.cast<float>(), normal.allFinite() ? normal : Vector3f::Zero()});
        if (m_coordinates)
            surface.coordinates[0].emplace_back(looks.coordinates.x(), 1 - looks.coordinates.y());
        if (m_colors)
            surface.colors.emplace_back(assets::toLinear(looks.color.head<3>().cwiseMax(0).cwiseMin(1)).homogeneous());
        m_made.points.push_back(corner.point);
        m_earlier.push_back(std::exchange(m_latest[corner.point], static_cast<int>(m_looks.size())));
        m_looks.push_back(looks);
        return m_latest[corner.point];
    }

private:
    struct Looks {
        bool operator==(const Looks &) const = default;

        Vector3f normal;
        Vector2f coordinates;
        Eigen::Vector4f color;
    };

    const Record &m_geometry;
    const kinematics::Transform &m_place;
    Eigen::Matrix3f m_normalPlace;
    Polygons &m_made;
    std::vector<double> m_points;
    Layer<3> m_normals;
    Layer<2> m_coordinates;
    Layer<4> m_colors;
    /// By point, its newest vertex; and by vertex, the one of its point before it. -1 for none.
    std::vector<int> m_latest;
    std::vector<int> m_earlier;
    std::vector<Looks> m_looks;
};

} // namespace

Polygons::Polygons(const Record &geometry, const kinematics::Transform &place,
                   std::span<const assets::MaterialPtr> materials)
{
    Welder welder(geometry, place, *this);
    const Layer<1> chosen(geometry["LayerElementMaterial"], "Materials", "");
    const std::vector<int> indices = geometry["PolygonVertexIndex"].integers();
    if (std::ssize(indices) > 3 * maxTriangles)
        geometry.fail(tooMany(maxTriangles, "triangles"));
    for (const assets::MaterialPtr &material : materials)
        surface.primitives.push_back({{}, material});
    const bool isMirrored = place.linear().determinant() < 0;
    std::vector<std::uint32_t> ring;
    for (Corner corner; corner.index < std::ssize(indices); ++corner.index) {
        // The last corner of a polygon has its bits turned over.
        const int index = indices[corner.index];
        corner.point = index < 0 ? ~index : index;
        ring.push_back(welder.vertexOf(corner));
        if (index >= 0 && corner.index + 1 < std::ssize(indices))
            continue;
        if (isMirrored)
            std::ranges::reverse(ring);
        const float slot = chosen.at(corner).x();
        triangulate(
            ring, surface.vertices,
            surface
                .primitives[slot >= 0 && slot < static_cast<float>(materials.size()) ? static_cast<std::size_t>(slot)
                                                                                     : 0]
                .corners);
        ++corner.polygon;
    }
    std::erase_if(surface.primitives, [](const assets::Primitive &primitive) { return primitive.corners.empty(); });
    // Games keep masks in the colours of a textured mesh, and some programs fill them with black.
    const auto isTextured = [](const assets::Primitive &primitive) {
        return primitive.material->maps[assets::Material::BaseColor].image != nullptr;
    };
    if (std::ranges::any_of(surface.primitives, isTextured) ||
        std::ranges::all_of(surface.colors, [](const Eigen::Vector4f &color) { return color.head<3>().isZero(); }))
        surface.colors.clear();
}

} // namespace marey::io::fbx
