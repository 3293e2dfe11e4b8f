#include "model/io/fbx/write/Equipment.h"

#include "model/assets/Material.h"

#include <numbers>

namespace marey::io::fbx {

using kinematics::Vector3;

namespace {

void describeCamera(PropertyList &list, const scene::Node &node, const scene::NodeKind &kind)
{
    // A film is measured in inches, and a lens in millimetres.
    constexpr double filmHeight = 24;
    constexpr double inch = 25.4;
    constexpr double aspect = 16.0 / 9;
    constexpr int verticalAperture = 2;
    const auto fov = kind.get<double>(node, "fov");
    list.number("AspectWidth", 1920, "");
    list.number("AspectHeight", 1080, "");
    list.number("FilmWidth", aspect * filmHeight / inch, "");
    list.number("FilmHeight", filmHeight / inch, "");
    list.number("FilmAspectRatio", aspect, "");
    list.choice("ApertureMode", verticalAperture);
    list.number("FieldOfView", fov, "A");
    list.number("FocalLength", filmHeight / 2 / std::tan(kinematics::toRadians(fov) / 2), "A");
    list.number("NearPlane", 5, "");
    list.number("FarPlane", 200'000, "");
    if (kind.get<QString>(node, "projection") == u"orthographic") {
        list.choice("CameraProjectionType", 1);
        list.number("OrthoZoom", aspect * kind.get<double>(node, "height"), "");
    }
}

void describeLight(PropertyList &list, const scene::Node &node, const scene::NodeKind &kind)
{
    static const QStringList types{"point", "directional", "spot"};
    const auto type = kind.get<QString>(node, "light");
    const Vector3 color = kinematics::toVector(kind.get<scene::Vec3>(node, "color"));
    list.choice("LightType", static_cast<int>(types.indexOf(type)));
    list.vector("Color", "Color", assets::toLinear(color.cast<float>()).cast<double>());
    list.number("Intensity", 100 * kind.get<double>(node, "strength"), "A");
    list.flag("CastShadows");
    if (type == u"spot") {
        const auto cone = kind.get<double>(node, "cone");
        list.number("OuterAngle", cone, "A");
        list.number("InnerAngle", cone * (1 - kind.get<double>(node, "softness")), "A");
    }
}

} // namespace

const char *equipmentType(const scene::Node &node)
{
    return node.type == u"camera" ? "Camera" : node.type == u"light" ? "Light" : nullptr;
}

kinematics::Quaternion equipmentTurn(const scene::Node &node)
{
    return kinematics::Quaternion(
        Eigen::AngleAxisd(std::numbers::pi / 2, node.type == u"camera" ? Vector3::UnitY() : Vector3::UnitX()));
}

void describeEquipment(Element &attribute, const scene::Node &node, const scene::NodeKind &kind)
{
    PropertyList list(attribute);
    (node.type == u"camera" ? describeCamera : describeLight)(list, node, kind);
    attribute.add("TypeFlags", equipmentType(node));
    attribute.add("GeometryVersion", 124);
}

} // namespace marey::io::fbx
