#include "model/io/fbx/write/Geometries.h"

#include "model/io/gltf/ImageHeader.h"

#include <QCryptographicHash>

namespace marey::io::fbx {

using assets::Material;

namespace {

template <typename Vector>
void appendParts(std::vector<double> &numbers, const Vector &vector)
{
    const typename Vector::PlainObject &parts = vector;
    numbers.insert(numbers.end(), parts.begin(), parts.end());
}

/// All of a mesh's surfaces as one geometry, whose control points are their vertices in order.
struct Faces {
    Faces(const assets::Mesh &mesh, const kinematics::Transform &place)
    {
        const kinematics::Matrix3 normalPlace = place.linear().inverse().transpose();
        const bool isMirrored = place.linear().determinant() < 0;
        for (const assets::Surface &surface : mesh.surfaces) {
            const auto first = static_cast<int>(points.size() / 3);
            for (const assets::Vertex &vertex : surface.vertices)
                appendParts(points, place * vertex.position.cast<double>());
            for (const auto &[corners, material] : surface.primitives) {
                const auto slot = static_cast<int>(std::ranges::find(materials, material.get()) - materials.begin());
                if (slot == std::ssize(materials))
                    materials.push_back(material.get());
                chosen.insert(chosen.end(), corners.size() / 3, slot);
                for (std::size_t at = 0; at < corners.size(); ++at) {
                    const std::size_t start = at - at % 3;
                    const std::uint32_t vertex = corners[isMirrored ? start + 2 - at % 3 : at];
                    const int point = first + static_cast<int>(vertex);
                    indices.push_back(at % 3 == 2 ? ~point : point);
                    const auto edge = [&](int to) -> Eigen::Vector3f {
                        return surface.vertices[corners[start + to]].position -
                               surface.vertices[corners[start]].position;
                    };
                    const Eigen::Vector3f &normal = surface.vertices[vertex].normal;
                    appendParts(normals,
                                kinematics::directionOr(
                                    normalPlace * (normal.isZero(0) ? edge(1).cross(edge(2)) : normal).cast<double>(),
                                    kinematics::Vector3::UnitY()));
                    addLooks(surface, vertex, material->maps[Material::BaseColor]);
                }
            }
        }
    }

    void addLooks(const assets::Surface &surface, std::uint32_t vertex, const assets::Texture &texture)
    {
        const std::vector<Eigen::Vector2f> &set = surface.coordinates[texture.set];
        const Eigen::Vector2f spot =
            set.empty() ? Eigen::Vector2f::Zero() : Eigen::Vector2f(texture.transform * set[vertex]);
        coordinates.insert(coordinates.end(), {spot.x(), 1 - spot.y()});
        const Eigen::Vector4f color = surface.colors.empty() ? Eigen::Vector4f::Ones() : surface.colors[vertex];
        appendParts(colors, assets::toSrgb(color.head<3>()));
        colors.push_back(color.w());
        hasCoordinates = hasCoordinates || !set.empty();
        hasColors = hasColors || !surface.colors.empty();
    }

    std::vector<double> points;
    /// By corner.
    std::vector<int> indices;
    std::vector<double> normals;
    std::vector<double> coordinates;
    std::vector<double> colors;
    /// By triangle, among the materials.
    std::vector<int> chosen;
    std::vector<const Material *> materials;
    bool hasCoordinates = false;
    bool hasColors = false;
};

void describe(Element &geometry, const Faces &faces)
{
    geometry.add("GeometryVersion", 124);
    geometry.add("Vertices", faces.points);
    geometry.add("PolygonVertexIndex", faces.indices);
    std::vector<const char *> kinds;
    const auto add = [&](const char *kind, const char *name, const char *mapping, const char *reference) -> Element & {
        Element &element = geometry.add(kinds.emplace_back(kind), 0);
        element.add("Version", 101);
        element.add("Name", name);
        element.add("MappingInformationType", mapping);
        element.add("ReferenceInformationType", reference);
        return element;
    };
    add("LayerElementNormal", "", "ByPolygonVertex", "Direct").add("Normals", faces.normals);
    if (faces.hasCoordinates)
        add("LayerElementUV", "UVMap", "ByPolygonVertex", "Direct").add("UV", faces.coordinates);
    if (faces.hasColors)
        add("LayerElementColor", "Color", "ByPolygonVertex", "Direct").add("Colors", faces.colors);
    add("LayerElementMaterial", "", "ByPolygon", "IndexToDirect").add("Materials", faces.chosen);
    Element &layer = geometry.add("Layer", 0);
    layer.add("Version", 100);
    for (const char *kind : kinds) {
        Element &entry = layer.add("LayerElement");
        entry.add("Type", kind);
        entry.add("TypedIndex", 0);
    }
}

} // namespace

Id Geometries::textureOf(const assets::Image &image)
{
    if (m_written.contains(&image))
        return m_written[&image];
    // Readers unpack it under this name, beside those of other files.
    const QString type = gltf::mimeTypeOf(image.bytes()).section('/', 1);
    const QString name =
        "texture_" + QCryptographicHash::hash(image.bytes(), QCryptographicHash::Md5).toHex().first(12);
    const QString file = name + '.' + (type == u"jpeg" ? "jpg" : type);
    if (type == u"webp")
        m_warnings.push_back({.cause = "few readers of FBX show a WebP texture", .place = file});
    const auto [video, clip] = m_sheet.add("Video", "Video", name, "Clip");
    clip.add("Type", "Clip");
    clip.add("UseMipMap", 0);
    clip.add("Filename", file);
    clip.add("RelativeFilename", file);
    clip.add("Content", Element::Raw{image.bytes()});
    const auto [id, texture] = m_sheet.add("Texture", "Texture", name);
    texture.add("Type", "TextureVideoClip");
    texture.add("Version", 202);
    PropertyList(texture).flag("UseMaterial");
    texture.add("FileName", file);
    texture.add("RelativeFilename", file);
    m_sheet.connect(video, id);
    return m_written[&image] = id;
}

Id Geometries::materialOf(const Material &material)
{
    if (m_written.contains(&material))
        return m_written[&material];
    const auto [id, element] =
        m_sheet.add("Material", "Material", material.name.isEmpty() ? "material" : material.name);
    element.add("Version", 102);
    element.add("ShadingModel", "phong");
    element.add("MultiLayer", 0);
    const double opacity = material.alpha == Material::Alpha::Blend ? material.baseColor.w() : 1;
    PropertyList list(element);
    list.vector("DiffuseColor", "Color", material.baseColor.head<3>().cast<double>());
    list.number("DiffuseFactor", 1, "A");
    list.vector("EmissiveColor", "Color", material.emissive.cast<double>());
    list.number("EmissiveFactor", 1, "A");
    list.vector("SpecularColor", "Color", kinematics::Vector3::Constant(0.2));
    list.number("ShininessExponent", 2 / std::pow(std::max(material.roughness, 0.2F), 4) - 2, "A");
    list.number("ReflectionFactor", 0, "A");
    list.vector("TransparentColor", "Color", kinematics::Vector3::Constant(opacity < 1 ? 1 : 0));
    list.number("TransparencyFactor", 1 - opacity, "A");
    list.number("Opacity", opacity, "");
    for (const auto &[map, property] : {std::pair{Material::BaseColor, "DiffuseColor"},
                                        {Material::Normal, "NormalMap"},
                                        {Material::Emissive, "EmissiveColor"}}) {
        if (const assets::ImagePtr &image = material.maps[map].image)
            m_sheet.connect(textureOf(*image), id, property);
    }
    if (const assets::ImagePtr &image = material.maps[Material::BaseColor].image;
        image && material.alpha != Material::Alpha::Opaque)
        m_sheet.connect(textureOf(*image), id, "TransparentColor");
    if (material.maps[Material::MetallicRoughness].image || material.maps[Material::Occlusion].image)
        m_warnings.push_back(
            {.cause = "FBX has no place for maps of metal, roughness and occlusion", .place = material.name});
    return m_written[&material] = id;
}

void Geometries::addSkin(Id geometry, const QString &name, const assets::Mesh &mesh, std::span<const Cluster> clusters)
{
    std::vector<std::vector<int>> points(clusters.size());
    std::vector<std::vector<double>> weights(clusters.size());
    int first = 0;
    for (const assets::Surface &surface : mesh.surfaces) {
        for (std::size_t at = 0; at < surface.influences.size(); ++at) {
            const auto [joint, weight] = surface.influences[at];
            const int point = first + static_cast<int>(at / surface.influencesEach);
            if (weight > 0 && (points[joint].empty() || points[joint].back() != point)) {
                points[joint].push_back(point);
                weights[joint].push_back(0);
            }
            if (weight > 0)
                weights[joint].back() += weight;
        }
        first += static_cast<int>(surface.vertices.size());
    }
    const auto [skin, deformer] = m_sheet.add("Deformer", "Deformer", name, "Skin");
    deformer.add("Version", 101);
    deformer.add("Link_DeformAcuracy", 50.0);
    m_sheet.connect(skin, geometry);
    for (std::size_t at = 0; at < clusters.size(); ++at) {
        const auto [id, cluster] = m_sheet.add("Deformer", "SubDeformer", clusters[at].name, "Cluster");
        cluster.add("Version", 100);
        cluster.add("UserData", "", "");
        if (!points[at].empty()) {
            cluster.add("Indexes", points[at]);
            cluster.add("Weights", weights[at]);
        }
        cluster.add("Transform", entriesOf(clusters[at].link.inverse()));
        cluster.add("TransformLink", entriesOf(clusters[at].link));
        m_sheet.connect(id, skin);
        m_sheet.connect(clusters[at].joint, id);
    }
}

std::vector<Id> Geometries::addShapes(Id geometry, const QString &name, const assets::Mesh &mesh,
                                      const kinematics::Matrix3 &place, std::span<const double> weights)
{
    const auto [owner, deformer] = m_sheet.add("Deformer", "Deformer", name, "BlendShape");
    deformer.add("Version", 100);
    m_sheet.connect(owner, geometry);
    std::vector<Id> channels;
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        std::vector<int> points;
        std::vector<double> moves;
        int first = 0;
        for (const assets::Surface &surface : mesh.surfaces) {
            for (const auto &[vertex, by] : morph < surface.morphs.size() ? std::span(surface.morphs[morph].moves)
                                                                          : std::span<const assets::Morph::Move>()) {
                points.push_back(first + static_cast<int>(vertex));
                appendParts(moves, place * by.position.cast<double>());
            }
            first += static_cast<int>(surface.vertices.size());
        }
        // Readers drop a shape that moves nothing.
        points.resize(std::max<std::size_t>(points.size(), 1));
        moves.resize(3 * points.size());
        const QString &own = mesh.morphNames[static_cast<qsizetype>(morph)];
        const auto [id, shape] = m_sheet.add("Geometry", "Geometry", own, "Shape");
        shape.add("Version", 100);
        shape.add("Indexes", points);
        shape.add("Vertices", moves);
        shape.add("Normals", std::vector<double>(moves.size()));
        const auto [channel, element] = m_sheet.add("Deformer", "SubDeformer", own, "BlendShapeChannel");
        element.add("Version", 100);
        PropertyList(element).number("DeformPercent", 100 * weights[morph], "A");
        element.add("DeformPercent", 100 * weights[morph]);
        element.add("FullWeights", std::vector{100.0});
        m_sheet.connect(channels.emplace_back(channel), owner);
        m_sheet.connect(id, channel);
    }
    return channels;
}

std::vector<Id> Geometries::add(Id model, const QString &name, const assets::Mesh &mesh,
                                const kinematics::Transform &place, std::span<const double> weights,
                                std::span<const Cluster> clusters)
{
    const Faces faces(mesh, place);
    requireInRange(
        Eigen::Map<const Eigen::VectorXd>(faces.points.data(), std::ssize(faces.points)).lpNorm<Eigen::Infinity>());
    const auto [geometry, element] = m_sheet.add("Geometry", "Geometry", name, "Mesh");
    describe(element, faces);
    m_sheet.connect(geometry, model);
    for (const Material *material : faces.materials)
        m_sheet.connect(materialOf(*material), model);
    if (!clusters.empty())
        addSkin(geometry, name, mesh, clusters);
    return weights.empty() ? std::vector<Id>() : addShapes(geometry, name, mesh, place.linear(), weights);
}

} // namespace marey::io::fbx
