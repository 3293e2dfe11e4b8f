#include "model/io/gltf/read/Meshes.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"
#include "model/io/gltf/read/Materials.h"

#include <QJsonDocument>

#include <numeric>

namespace marey::io::gltf {

using assets::Surface;
using Eigen::MatrixXf;

namespace {

/// The codes of a primitive's mode. Those below are points and lines.
enum Mode { TriangleList = 4, TriangleStrip, TriangleFan };

std::vector<std::uint32_t> separated(const std::vector<std::uint32_t> &order, int mode)
{
    std::vector<std::uint32_t> corners;
    for (std::size_t at = 2; at < order.size(); ++at) {
        const bool isTurned = mode == TriangleStrip && at % 2 == 1;
        corners.insert(corners.end(), {order[mode == TriangleFan ? 0 : at - 2], order[at - (isTurned ? 0 : 1)],
                                       order[at - (isTurned ? 1 : 0)]});
    }
    return corners;
}

QStringList morphNamesOf(const Field &mesh, qsizetype count)
{
    QJsonValue given = mesh.json()[u"extras"][u"targetNames"];
    if (!given.isArray())
        given = mesh.json()[u"primitives"][0][u"extras"][u"targetNames"];
    QStringList names;
    for (qsizetype at = 0; at < count; ++at) {
        // A dot, or the name of an axis, would read as a part of another channel.
        QString name = std::as_const(given)[at].toString().simplified().replace('.', '_');
        if (name == u"x" || name == u"y" || name == u"z")
            name += '_';
        names << (name.isEmpty() ? QString("target %1").arg(at + 1) : name);
    }
    return uniqueNames(names, ' ');
}

class MeshReader
{
public:
    MeshReader(const Document &document, Accessors &accessors, Warnings &warnings)
        : m_document(document),
          m_accessors(accessors),
          m_warnings(warnings),
          m_materials(readMaterials(document, warnings))
    {
        for (const QJsonObject &skin : document["skins"])
            m_mostJoints = std::max(m_mostJoints, skin[u"joints"].toArray().size());
    }

    assets::Mesh read(const Field &given)
    {
        assets::Mesh mesh;
        qsizetype morphs = 0;
        // By the accessors of their vertices.
        QHash<QByteArray, std::size_t> surfaces;
        for (const Field &primitive : given["primitives"].items()) {
            morphs = std::max(morphs, primitive["targets"].json().toArray().size());
            if (morphs > maxMorphs)
                primitive["targets"].fail(tooMany(maxMorphs, "morph targets"));
            const int mode = primitive["mode"] ? primitive["mode"].integer(0, TriangleFan) : TriangleList;
            if (mode < TriangleList)
                addWarning(m_warnings, primitive.message("points and lines are kept, but not drawn"));
            if (mode < TriangleList || !primitive["attributes"]["POSITION"])
                continue;
            const QByteArray key =
                QJsonDocument(QJsonArray{primitive["attributes"].json(), primitive["targets"].json()})
                    .toJson(QJsonDocument::Compact);
            if (!surfaces.contains(key)) {
                surfaces[key] = mesh.surfaces.size();
                mesh.surfaces.push_back(readSurface(primitive));
            }
            Surface &surface = mesh.surfaces[surfaces[key]];
            const Field material = primitive["material"];
            surface.primitives.push_back(
                {readCorners(primitive, mode, surface.vertices.size()),
                 material ? m_materials[m_document.indexIn("materials", material)] : m_materials.back()});
        }
        mesh.morphNames = morphNamesOf(given, morphs);
        return mesh;
    }

private:
    void requireCount(const Field &attribute, qint64 count, const Surface &surface) const
    {
        if (count != std::ssize(surface.vertices))
            attribute.fail(
                QString("has %1 elements, but there are %2 vertices").arg(count).arg(surface.vertices.size()));
    }

    /// With no columns if it is absent. What is not finite becomes zero, as exporters leave such in faces with no area.
    MatrixXf attribute(const Field &index, std::initializer_list<int> widths, const Surface &surface)
    {
        if (!index || index.json() == -1)
            return {};
        const MatrixXf values = m_accessors.floats(index, widths, maxVertices);
        requireCount(index, values.cols(), surface);
        return values.array().isFinite().select(values, 0);
    }

    Surface readSurface(const Field &primitive)
    {
        const Field attributes = primitive["attributes"];
        const MatrixXf positions = m_accessors.finite(attributes["POSITION"], {3}, maxVertices);
        m_vertices += positions.cols();
        if (m_vertices > maxVertices)
            primitive.fail(tooMany(maxVertices, "vertices"));
        Surface surface;
        surface.vertices.resize(positions.cols());
        const MatrixXf normals = attribute(attributes["NORMAL"], {3}, surface);
        for (Eigen::Index at = 0; at < positions.cols(); ++at)
            surface.vertices[at] = {positions.col(at),
                                    normals.size() > 0 ? Eigen::Vector3f(normals.col(at)) : Eigen::Vector3f::Zero()};
        for (std::size_t set = 0; set < surface.coordinates.size(); ++set) {
            const MatrixXf values = attribute(attributes["TEXCOORD_" + QString::number(set)], {2}, surface);
            for (Eigen::Index at = 0; at < values.cols(); ++at)
                surface.coordinates[set].emplace_back(values.col(at));
        }
        const MatrixXf colors = attribute(attributes["COLOR_0"], {3, 4}, surface);
        for (Eigen::Index at = 0; at < colors.cols(); ++at)
            surface.colors.emplace_back(colors(0, at), colors(1, at), colors(2, at),
                                        colors.rows() == 4 ? colors(3, at) : 1);
        if (m_mostJoints > 0)
            readInfluences(attributes, surface);
        for (const Field &target : primitive["targets"].itemsIfAny())
            surface.morphs.push_back(readMorph(target, surface));
        surface.finish();
        return surface;
    }

    void readInfluences(const Field &attributes, Surface &surface)
    {
        const auto joints = [&](int set) { return attributes["JOINTS_" + QString::number(set)]; };
        while (joints(surface.influencesEach / 4)) {
            surface.influencesEach += 4;
            if (surface.influencesEach > maxInfluences)
                attributes.fail(tooMany(maxInfluences, "weights for a vertex"));
        }
        m_accessors.spend(attributes, 2 * std::ssize(surface.vertices) * surface.influencesEach);
        surface.influences.resize(surface.vertices.size() * surface.influencesEach);
        for (int set = 0; set < surface.influencesEach / 4; ++set) {
            const Field given = attributes["WEIGHTS_" + QString::number(set)];
            const std::vector<std::uint32_t> indices = m_accessors.integers(joints(set), 4, maxVertices);
            const MatrixXf weights = m_accessors.floats(given, {4}, maxVertices);
            requireCount(joints(set), std::ssize(indices) / 4, surface);
            requireCount(given, weights.cols(), surface);
            for (std::size_t at = 0; at < indices.size(); ++at) {
                const float weight = weights.data()[at];
                if (indices[at] >= m_mostJoints && weight > 0)
                    joints(set).fail(
                        QString("vertex %1 names joint %2, which no skin has").arg(at / 4).arg(indices[at]));
                surface.influences[at / 4 * surface.influencesEach + 4 * set + at % 4] = {weight > 0 ? indices[at] : 0,
                                                                                          weight};
            }
        }
    }

    assets::Morph readMorph(const Field &target, const Surface &surface)
    {
        const MatrixXf positions = attribute(target["POSITION"], {3}, surface);
        const MatrixXf normals = attribute(target["NORMAL"], {3}, surface);
        const auto column = [](const MatrixXf &all, Eigen::Index at) {
            return all.size() > 0 ? Eigen::Vector3f(all.col(at)) : Eigen::Vector3f::Zero();
        };
        assets::Morph morph;
        for (Eigen::Index at = 0; at < std::max(positions.cols(), normals.cols()); ++at) {
            if (const assets::Vertex by{column(positions, at), column(normals, at)};
                !by.position.isZero(0) || !by.normal.isZero(1e-4F)) {
                morph.moves.push_back({static_cast<std::uint32_t>(at), by});
                morph.reach.extend(by.position);
            }
        }
        return morph;
    }

    std::vector<std::uint32_t> readCorners(const Field &primitive, int mode, std::size_t vertices)
    {
        const Field indices = primitive["indices"];
        std::vector<std::uint32_t> order =
            indices ? m_accessors.integers(indices, 1, 3 * maxTriangles) : std::vector<std::uint32_t>(vertices);
        if (!indices)
            std::iota(order.begin(), order.end(), 0);
        if (const auto most = std::ranges::max_element(order); most != order.end() && *most >= vertices)
            indices.fail(QString("names vertex %1, but there are only %2").arg(*most).arg(vertices));
        m_triangles += std::ssize(order) / (mode == TriangleList ? 3 : 1);
        if (m_triangles > maxTriangles)
            primitive.fail(tooMany(maxTriangles, "triangles"));
        if (mode != TriangleList)
            return separated(order, mode);
        order.resize(order.size() / 3 * 3);
        return order;
    }

    const Document &m_document;
    Accessors &m_accessors;
    Warnings &m_warnings;
    std::vector<assets::MaterialPtr> m_materials;
    qsizetype m_mostJoints = 0;
    qint64 m_vertices = 0;
    qint64 m_triangles = 0;
};

} // namespace

std::vector<assets::MeshPtr> readMeshes(const Document &document, Accessors &accessors, Progress &progress,
                                        Warnings &warnings)
{
    MeshReader reader(document, accessors, warnings);
    std::vector<assets::MeshPtr> meshes;
    for (int index = 0; index < document.count("meshes"); ++index) {
        if (!progress.report(0.6 * index / document.count("meshes")))
            throw Failure(cancelled());
        meshes.push_back(std::make_shared<assets::Mesh>(reader.read(document.item("meshes", index))));
    }
    return meshes;
}

} // namespace marey::io::gltf
