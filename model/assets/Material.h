#pragma once

#include <Eigen/Geometry>
#include <QByteArray>
#include <QString>

#include <array>
#include <memory>

/// Meshes, skins, materials and images, as files bring them. They never change once they are shared, so an address can
/// stand for its contents while it lives. The terms are glTF's.
namespace marey::assets {

/// A picture as its file has it: PNG, JPEG or WebP. Only a renderer decodes it.
struct Image {
    QByteArrayView bytes() const { return QByteArrayView(store).sliced(offset, size); }

    /// Shared with the rest of its model.
    QByteArray store;
    qsizetype offset = 0;
    qsizetype size = 0;
};
using ImagePtr = std::shared_ptr<const Image>;

/// How an image lies on a surface.
struct Texture {
    enum class Wrap { Repeat, Clamp, Mirror };

    /// Null for none.
    ImagePtr image;
    /// Which of a surface's two sets of coordinates it uses, and what is done to them.
    int set = 0;
    Eigen::Affine2f transform = Eigen::Affine2f::Identity();
    /// Across and down.
    std::array<Wrap, 2> wrap{};
    /// Magnified, its pixels stay square.
    bool isSharp = false;
    /// Of a normal map or an occlusion map; 0 has no effect.
    float strength = 1;
};

/// A metallic-roughness material. Colours are in linear light, and each is multiplied by its map.
struct Material {
    enum Map { BaseColor, MetallicRoughness, Normal, Occlusion, Emissive, MapCount };
    enum class Alpha { Opaque, Mask, Blend };

    QString name;
    Eigen::Vector4f baseColor = Eigen::Vector4f::Ones();
    float metallic = 1;
    float roughness = 1;
    Eigen::Vector3f emissive = Eigen::Vector3f::Zero();
    std::array<Texture, MapCount> maps;
    Alpha alpha = Alpha::Opaque;
    /// A mask leaves out whatever has less alpha.
    float cutoff = 0.5F;
    bool isDoubleSided = false;
    /// It shows its base colour in any light.
    bool isUnlit = false;
};
using MaterialPtr = std::shared_ptr<const Material>;

/// From sRGB, as Marey keeps colours, to linear light, and back. Each part is from 0 to 1.
Eigen::Vector3f toLinear(const Eigen::Vector3f &srgb);
Eigen::Vector3f toSrgb(const Eigen::Vector3f &linear);

} // namespace marey::assets
