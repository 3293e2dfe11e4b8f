#include "model/io/gltf/read/Materials.h"

#include "model/io/Limits.h"
#include "model/io/gltf/ImageHeader.h"

namespace marey::io::gltf {

using assets::Material;
using assets::Texture;

namespace {

/// Null for one that cannot be shown.
std::vector<assets::ImagePtr> readImages(const Document &document, Warnings &warnings)
{
    std::vector<assets::ImagePtr> images(document.count("images"));
    qint64 pixels = 0;
    for (int index = 0; index < std::ssize(images); ++index) {
        const Field image = document.item("images", index);
        if (!image["bufferView"])
            continue;
        const QByteArrayView bytes = document.bytesOf(document.item("bufferViews", image["bufferView"]));
        const auto [width, height] = pixelsOf(bytes);
        if (std::max(width, height) > maxImageSide)
            image.fail(QString("is %1 by %2: ").arg(width).arg(height) + tooMany(maxImageSide, "pixels along a side"));
        pixels += width * height;
        if (pixels > maxPixels)
            image.fail(tooMany(maxPixels, "pixels in a model's images"));
        if (width * height > 0)
            images[index] = std::make_shared<assets::Image>(
                assets::Image{document.binary, bytes.data() - document.binary.constData(), bytes.size()});
        else
            addWarning(warnings, image.message(QString(mimeTypeOf(bytes) == u"image/ktx2"
                                                           ? "Marey cannot show a KTX2 texture"
                                                           : "this is no PNG, JPEG or WebP image") +
                                               "; a plain colour stands in"));
    }
    return images;
}

float factorOr(const Field &field, double absent, double most = 1)
{
    return static_cast<float>(std::clamp(field.numberOr(absent), 0.0, most));
}

Texture::Wrap wrapOf(const Field &code)
{
    constexpr int clampToEdge = 33071;
    constexpr int mirroredRepeat = 33648;
    return code.json() == clampToEdge      ? Texture::Wrap::Clamp
           : code.json() == mirroredRepeat ? Texture::Wrap::Mirror
                                           : Texture::Wrap::Repeat;
}

class MaterialReader
{
public:
    MaterialReader(const Document &document, Warnings &warnings)
        : m_document(document), m_images(readImages(document, warnings))
    {}

    Material read(const Field &given, bool isToon) const
    {
        const Field extensions = given["extensions"];
        const Field metal = given["pbrMetallicRoughness"];
        // The older specular model is shown by its diffuse part.
        const Field older = extensions["KHR_materials_pbrSpecularGlossiness"];
        Material made{given["name"].json().toString()};
        made.baseColor = numbersOr(older ? older["diffuseFactor"] : metal["baseColorFactor"], Eigen::Vector4d::Ones())
                             .cwiseMax(0)
                             .cwiseMin(1)
                             .cast<float>();
        made.metallic = older ? 0 : factorOr(metal["metallicFactor"], 1);
        made.roughness =
            older ? std::max(1 - factorOr(older["glossinessFactor"], 1), 0.4F) : factorOr(metal["roughnessFactor"], 1);
        made.emissive =
            numbersOr(given["emissiveFactor"], Eigen::Vector3d::Zero()).cwiseMax(0).cwiseMin(1).cast<float>() *
            factorOr(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1, 1e3);
        made.maps = {texture(older ? older["diffuseTexture"] : metal["baseColorTexture"]),
                     texture(metal["metallicRoughnessTexture"]), texture(given["normalTexture"]),
                     texture(given["occlusionTexture"]), texture(given["emissiveTexture"])};
        // A factor is meant for its map. Without that, most of a body would be metal, or would glow white.
        if (metal["metallicRoughnessTexture"] && !made.maps[Material::MetallicRoughness].image)
            made.metallic = 0;
        if (given["emissiveTexture"] && !made.maps[Material::Emissive].image)
            made.emissive.setZero();
        const QJsonValue mode = given["alphaMode"].json();
        made.alpha = mode == "MASK"    ? Material::Alpha::Mask
                     : mode == "BLEND" ? Material::Alpha::Blend
                                       : Material::Alpha::Opaque;
        made.cutoff = factorOr(given["alphaCutoff"], 0.5, 2);
        made.isDoubleSided = given["doubleSided"].json().toBool();
        made.isUnlit = isToon || extensions["KHR_materials_unlit"] || extensions["VRMC_materials_mtoon"];
        return made;
    }

private:
    Texture texture(const Field &use) const
    {
        Texture made;
        if (!use["index"])
            return made;
        const Field given = m_document.item("textures", use["index"]);
        for (const Field &source : {given["extensions"]["EXT_texture_webp"]["source"], given["source"]}) {
            if (source && !made.image)
                made.image = m_images[m_document.indexIn("images", source)];
        }
        if (given["sampler"]) {
            constexpr int nearest = 9728;
            const Field sampler = m_document.item("samplers", given["sampler"]);
            made.wrap = {wrapOf(sampler["wrapS"]), wrapOf(sampler["wrapT"])};
            made.isSharp = sampler["magFilter"].json() == nearest;
        }
        const Field transform = use["extensions"]["KHR_texture_transform"];
        made.set = transform["texCoord"].numberOr(use["texCoord"].numberOr(0)) == 1 ? 1 : 0;
        // Its angle is anticlockwise in the picture, whose second axis points down.
        const Eigen::Affine2d placed =
            Eigen::Translation2d(numbersOr(transform["offset"], Eigen::Vector2d::Zero())) *
            Eigen::Rotation2Dd(-transform["rotation"].numberOr(0)) *
            Eigen::Scaling(Eigen::Vector2d(numbersOr(transform["scale"], Eigen::Vector2d::Ones())));
        made.transform.matrix() = placed.matrix().cwiseMax(-1e9).cwiseMin(1e9).cast<float>();
        made.strength =
            static_cast<float>(std::clamp(use["scale"].numberOr(use["strength"].numberOr(1)), -100.0, 100.0));
        return made;
    }

    const Document &m_document;
    std::vector<assets::ImagePtr> m_images;
};

} // namespace

Eigen::VectorXd numbersOr(const Field &list, const Eigen::VectorXd &absent)
{
    if (!list)
        return absent;
    const std::vector<double> numbers = list.numbers();
    if (std::ssize(numbers) != absent.size())
        list.failWanting(QString("a list of %1 numbers").arg(absent.size()));
    return Eigen::Map<const Eigen::VectorXd>(numbers.data(), absent.size());
}

std::vector<assets::MaterialPtr> readMaterials(const Document &document, Warnings &warnings)
{
    const MaterialReader reader(document, warnings);
    const QJsonArray shaders = document.member("extensions").json()[u"VRM"][u"materialProperties"].toArray();
    std::vector<assets::MaterialPtr> materials;
    for (int index = 0; index < document.count("materials"); ++index) {
        const bool isToon = index < shaders.size() && shaders[index][u"shader"].toString().startsWith(u"VRM/");
        materials.push_back(std::make_shared<Material>(reader.read(document.item("materials", index), isToon)));
    }
    // glTF's own default is a rough white metal, which hides a shape.
    materials.push_back(
        std::make_shared<Material>(Material{.baseColor = {0.6F, 0.6F, 0.6F, 1}, .metallic = 0, .roughness = 0.6F}));
    return materials;
}

} // namespace marey::io::gltf
