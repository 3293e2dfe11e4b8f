#include "model/io/fbx/read/Materials.h"

#include "model/io/Companion.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/gltf/ImageHeader.h"

#include <QFileInfo>

namespace marey::io::fbx {

using assets::Material;

namespace {

/// With forward slashes. Empty if it names none.
QString fileOf(const Object &object)
{
    for (const char *key : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view name = object.record[key].text(); !name.empty())
            return toString(name).replace('\\', '/');
    }
    return {};
}

/// The first texture on any of these properties, or null. Those of Maya's and 3ds Max's own shaders have prefixes.
const Object *textureOn(const Object &material, std::initializer_list<std::string_view> properties)
{
    for (const auto &[source, property] : material.sources) {
        const Object *texture = source->kind() == "LayeredTexture" ? source->part("Texture") : source;
        if (texture && texture->kind() == "Texture" &&
            std::ranges::count(properties, property.substr(property.rfind('|') + 1)) > 0)
            return texture;
    }
    return nullptr;
}

} // namespace

Materials::Materials(const Objects &objects, QString path, Warnings &warnings)
    : m_path(std::move(path)), m_warnings(warnings)
{
    for (const Object *video : objects.ofKind("Video")) {
        if (const Record &content = video->record["Content"]; !content.text().empty())
            m_embedded.emplace(fileOf(*video), &content);
    }
    m_materials[nullptr] = std::make_shared<Material>(Material{
        .name = "plain", .baseColor = {0.6F, 0.6F, 0.6F, 1}, .metallic = 0, .roughness = 0.6F, .isDoubleSided = true});
}

Result<QByteArray> Materials::bytesOf(const Object &texture, const QString &name) const
{
    const Object *video = texture.part("Video");
    if (const auto embedded = m_embedded.find(video ? fileOf(*video) : name); embedded != m_embedded.end())
        return embedded->second->bytes();
    // The path is that of the machine it was made on, so the usual folders beside it are tried too.
    const QString base = name.section('/', -1);
    for (const QString &tried : QStringList{name, QFileInfo(m_path).completeBaseName() + ".fbm/" + base,
                                            "textures/" + base, "Textures/" + base}) {
        if (Result<QByteArray> bytes = loadCompanion(m_path, tried))
            return bytes;
    }
    return loadCompanion(m_path, base);
}

assets::ImagePtr Materials::imageOf(const Object &texture)
{
    const Object *video = texture.part("Video");
    const QString name = fileOf(video && !fileOf(*video).isEmpty() ? *video : texture);
    const auto [known, isNew] = m_images.try_emplace(name);
    if (!isNew || (name.isEmpty() && !m_embedded.contains(name)))
        return known->second;
    const Result<QByteArray> bytes = bytesOf(texture, name);
    if (const QString type = bytes ? gltf::mimeTypeOf(*bytes) : QString();
        type == u"image/png" || type == u"image/jpeg")
        known->second = std::make_shared<assets::Image>(assets::Image{*bytes, 0, bytes->size()});
    else
        addWarning(m_warnings, {(bytes ? quoted(viewOf(name.section('/', -1).toUtf8())) + " is no PNG or JPEG image"
                                       : bytes.error().cause) +
                                "; a plain colour stands in"});
    return known->second;
}

Material Materials::read(const Object &given)
{
    const Properties &own = given.properties;
    const auto color = [](const kinematics::Vector3 &parts) {
        return Eigen::Vector3f(parts.cwiseMax(0).cwiseMin(1).cast<float>());
    };
    Material made{.name = given.name(), .metallic = 0, .isDoubleSided = true};
    const auto image = [&](Material::Map map, std::initializer_list<std::string_view> properties) {
        const Object *texture = textureOn(given, properties);
        made.maps[map].image = texture ? imageOf(*texture) : nullptr;
        return made.maps[map].image;
    };
    // A texture takes its colour's place.
    const assets::ImagePtr base =
        image(Material::BaseColor, {"DiffuseColor", "baseColor", "TEX_color_map", "base_color_map"});
    made.baseColor.head<3>() =
        base ? Eigen::Vector3f::Ones() : color(own.vector("DiffuseColor", 0.8) * own.number("DiffuseFactor", 1));
    made.emissive = image(Material::Emissive, {"EmissiveColor"})
                        ? Eigen::Vector3f::Ones()
                        : color(own.vector("EmissiveColor") * own.number("EmissiveFactor", 1));
    image(Material::Normal, {"NormalMap", "normalCamera", "TEX_normal_map"});
    made.roughness = static_cast<float>(
        std::clamp(std::pow(2 / (std::max(own.number("ShininessExponent", 10), 0.0) + 2), 0.25), 0.2, 1.0));

    // Programs disagree on which way these count, and nobody means a material to be unseen.
    const double opacity =
        own.number("Opacity", 1 - own.number("TransparencyFactor") * own.vector("TransparentColor").mean());
    if (const Object *cutout = textureOn(given, {"TransparentColor", "TransparencyFactor"});
        base && cutout && imageOf(*cutout) == base)
        made.alpha = Material::Alpha::Mask;
    else if (opacity > 0 && opacity < 0.999)
        made.alpha = Material::Alpha::Blend;
    made.baseColor.w() = made.alpha == Material::Alpha::Blend ? static_cast<float>(opacity) : 1;
    return made;
}

std::vector<assets::MaterialPtr> Materials::of(const Object &model)
{
    std::vector<assets::MaterialPtr> all;
    for (const Object *given : model.parts("Material")) {
        if (!m_materials.contains(given))
            m_materials[given] = std::make_shared<Material>(read(*given));
        all.push_back(m_materials[given]);
    }
    return all.empty() ? std::vector{m_materials[nullptr]} : all;
}

} // namespace marey::io::fbx
