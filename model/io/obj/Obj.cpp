#include "model/io/obj/Obj.h"

#include "model/io/Companion.h"
#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/ImageHeader.h"
#include "model/io/gltf/read/Decode.h"
#include "model/io/gltf/write/Meshes.h"

#include <QFileInfo>

#include <tiny_obj_loader.h>

#include <sstream>

namespace marey::io::obj {

using assets::Material;
using Eigen::Vector3f;

namespace {

/// The text for tinyobjloader, which would take a word that is no number for zero, and "1,5" for 1. The libraries that
/// it names are taken out, since it would also part a name at its spaces.
std::string checkedText(const QByteArray &text, QStringList &libraries)
{
    QByteArray checked;
    std::vector<double> numbers;
    int written = 1;
    for (LineReader lines(viewOf(text)); lines.next();) {
        checked.append(lines.number() - std::exchange(written, lines.number()), '\n');
        std::string_view rest = lines.line();
        const std::string_view word = takeWord(rest);
        const std::size_t least = word == "v" || word == "vn" || word == "Kd" || word == "Ke" ? 3
                                  : word == "vt" || word == "d" || word == "Ns"               ? 1
                                                                                              : 0;
        if (word == "mtllib")
            libraries << toString(rest);
        else
            checked.append(least == 0 ? lines.line() : word);
        if (least == 0)
            continue;
        if (const QString why = readNumbers(rest, numbers); !why.isEmpty() || numbers.size() < least)
            failAt(lines.number(), why.isEmpty() ? QString("%1 needs %2 numbers").arg(quoted(word)).arg(least) : why);
        for (const double number : numbers)
            appendNumber(checked.append(' '), number);
    }
    return checked.toStdString();
}

/// Gives tinyobjloader the materials that the file's libraries have.
class Libraries final : public tinyobj::MaterialReader
{
public:
    Libraries(QString path, QStringList names, Warnings &warnings)
        : m_path(std::move(path)), m_names(std::move(names)), m_warnings(warnings)
    {}

    bool operator()(const std::string & /*name*/, std::vector<tinyobj::material_t> *materials,
                    std::map<std::string, int> *indices, std::string *warning, std::string *error) override
    {
        for (const QString &name : std::exchange(m_names, {})) {
            const Result<QByteArray> bytes = loadCompanion(m_path, name);
            const Result<std::string> text = !bytes ? bytes.error() : catching<std::string>([&](Warnings &unheard) {
                QStringList none;
                return checkedText(decodeText({name, *bytes}, unheard).utf8, none);
            });
            std::istringstream stream(text ? *text : std::string());
            if (text)
                tinyobj::LoadMtl(indices, materials, &stream, warning, error);
            else
                addWarning(m_warnings, {.cause = text.error().cause + "; a plain colour stands in",
                                        .file = bytes ? name : QString(),
                                        .line = text.error().line});
        }
        return true;
    }

private:
    QString m_path;
    QStringList m_names;
    Warnings &m_warnings;
};

assets::MaterialPtr materialOf(const tinyobj::material_t &given, const QString &path, Warnings &warnings)
{
    const auto color = [](const float *parts) { return Vector3f(Vector3f(parts).cwiseMax(0).cwiseMin(1)); };
    Material made{.name = QString::fromStdString(given.name),
                  .metallic = 0,
                  .emissive = color(given.emission),
                  .isDoubleSided = true};
    made.baseColor << color(given.diffuse), std::clamp(given.dissolve, 0.0F, 1.0F);
    made.roughness = std::clamp(std::pow(2 / (std::max(given.shininess, 0.0F) + 2), 0.25F), 0.2F, 1.0F);
    made.alpha = given.dissolve < 1 ? Material::Alpha::Blend : Material::Alpha::Opaque;
    if (given.diffuse_texname.empty())
        return std::make_shared<Material>(made);
    const QString name = QString::fromStdString(given.diffuse_texname);
    const Result<QByteArray> bytes = loadCompanion(path, name);
    if (const QString type = bytes ? gltf::mimeTypeOf(*bytes) : QString();
        type == u"image/png" || type == u"image/jpeg") {
        made.maps[Material::BaseColor].image = std::make_shared<assets::Image>(assets::Image{*bytes, 0, bytes->size()});
        made.baseColor.head<3>().setOnes();
    } else {
        addWarning(warnings, {.cause = (bytes ? name + " is no PNG or JPEG image" : bytes.error().cause) +
                                       "; a plain colour stands in",
                              .place = made.name});
    }
    return std::make_shared<Material>(made);
}

/// The faces of one object that have one material.
class Faces
{
public:
    void add(const tinyobj::attrib_t &all, const tinyobj::index_t &corner, const QString &object)
    {
        const auto at = [&](const std::vector<float> &list, int index, std::size_t width) {
            if (index < 0 || static_cast<std::size_t>(index) >= list.size() / width)
                throw Failure({.cause = "a face names a vertex that the file does not have", .place = object});
            return &list[index * width];
        };
        const auto [known, isNew] =
            m_numbers.try_emplace({corner.vertex_index, corner.normal_index, corner.texcoord_index}, m_numbers.size());
        m_corners.push_back(known->second);
        if (!isNew)
            return;
        const Vector3f normal =
            corner.normal_index == -1 ? Vector3f::Zero() : Vector3f(at(all.normals, corner.normal_index, 3));
        m_surface.vertices.push_back({Vector3f(at(all.vertices, corner.vertex_index, 3)), normal.normalized()});
        if (!m_surface.vertices.back().position.allFinite())
            throw Failure({.cause = "a vertex is out of all range", .place = object});
        const float *place = corner.texcoord_index == -1 ? nullptr : at(all.texcoords, corner.texcoord_index, 2);
        m_surface.coordinates[0].emplace_back(place ? place[0] : 0, place ? 1 - place[1] : 0);
        if (!all.colors.empty())
            m_surface.colors.emplace_back(
                assets::toLinear(Vector3f(at(all.colors, corner.vertex_index, 3)).cwiseMax(0)).homogeneous());
    }

    assets::Surface take(assets::MaterialPtr material)
    {
        if (!material->maps[Material::BaseColor].image)
            m_surface.coordinates[0].clear();
        m_surface.primitives = {{std::move(m_corners), std::move(material)}};
        return std::move(m_surface);
    }

private:
    assets::Surface m_surface;
    std::vector<std::uint32_t> m_corners;
    std::map<std::array<int, 3>, std::uint32_t> m_numbers;
};

gltf::Document documentOf(const Source &source, const QString &name, Warnings &warnings)
{
    QStringList names;
    const std::string text = checkedText(decodeText(source, warnings).utf8.replace("\\\n", " "), names);
    std::istringstream stream("mtllib all\n" + text);
    Libraries libraries(source.path, names, warnings);
    tinyobj::attrib_t all;
    std::vector<tinyobj::shape_t> objects;
    std::vector<tinyobj::material_t> given;
    std::string remarks;
    std::string error;
    if (!LoadObj(&all, &objects, &given, &remarks, &error, &stream, &libraries, true, false)) {
        const int line =
            QRegularExpression(R"([Ll]ine (\d+))").match(QString::fromStdString(error)).captured(1).toInt();
        failAt(std::max(line - 1, 0), "this is no face that OBJ allows; vertices are counted from 1");
    }
    if (remarks.find("ndices out of bounds") != std::string::npos ||
        remarks.find("invalid vertex index") != std::string::npos)
        throw Failure({"a face names a vertex that the file does not have"});

    std::map<int, assets::MaterialPtr> materials{
        {-1, std::make_shared<Material>(Material{.name = "plain",
                                                 .baseColor = {0.6F, 0.6F, 0.6F, 1},
                                                 .metallic = 0,
                                                 .roughness = 0.6F,
                                                 .isDoubleSided = true})}};
    gltf::Document document = gltf::Document::blank();
    for (const tinyobj::shape_t &object : objects) {
        const QString own = object.name.empty() ? name : QString::fromStdString(object.name);
        std::map<int, Faces> byMaterial;
        for (std::size_t at = 0; at < object.mesh.indices.size() / 3 * 3; ++at)
            byMaterial[object.mesh.material_ids.at(at / 3)].add(all, object.mesh.indices[at], own);
        assets::Mesh mesh;
        for (auto &[index, faces] : byMaterial) {
            if (!materials.contains(index))
                materials[index] = materialOf(given.at(index), source.path, warnings);
            mesh.surfaces.push_back(faces.take(materials[index]));
        }
        if (!mesh.surfaces.empty())
            document.add("nodes", {{"name", own}, {"mesh", addMesh(document, mesh, own)}});
    }
    if (document.count("nodes") == 0)
        throw Failure({"the file has no faces"});
    return document;
}

} // namespace

Result<scene::Scene> read(const Source &source, const scene::Catalog & /*catalog*/, const ReadOptions &options,
                          Progress &progress)
{
    return catching<scene::Scene>([&](Warnings &warnings) {
        const QString name = QFileInfo(source.path).completeBaseName();
        return gltf::sceneOf(gltf::decode(documentOf(source, name, warnings), name, progress, warnings), options,
                             warnings);
    });
}

} // namespace marey::io::obj
