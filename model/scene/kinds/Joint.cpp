#include "model/animation/HumanoidMap.h"
#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

namespace {

bool isFree(const NodeKind &kind, const Node &node, const QString &channel)
{
    const auto &type = kind.get<QString>(node, "joint");
    if (channel.startsWith("rotation."))
        return type == "ball" || (type == "gimbal" && kind.get<QString>(node, "axes").contains(channel.back()));
    if (channel.startsWith("translation."))
        return kind.get<QString>(node, "part") == u"hips";
    return channel == "angle" || channel == "slide" || channel.startsWith("glide.");
}

PropertySpec limit(const QString &of, const QString &label, const QString &unit, const QString &jointType)
{
    return {.key = "limits." + of,
            .label = label,
            .group = "Limits",
            .type = PropertyType::Range,
            .defaultValue = Vec2{Interval().min, Interval().max},
            .unit = unit,
            .affectsSimulation = true,
            .visibleWhen = {"joint", {jointType}},
            .help = "The least and the greatest value"};
}

std::vector<PropertySpec> motionProperties()
{
    return {
        {.key = "joint",
         .label = "Type",
         .group = "Joint",
         .type = PropertyType::Choice,
         .defaultValue = QString("ball"),
         .affectsSimulation = true,
         .choices = {"ball", "hinge", "gliding", "prismatic", "gimbal"},
         .help = "How the joint can move"},
        {.key = "axes",
         .label = "Axes",
         .group = "Joint",
         .type = PropertyType::Choice,
         .defaultValue = QString("xyz"),
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"gimbal"}},
         .choices = {"xyz", "xy", "xz", "yz", "x", "y", "z", "none"},
         .help = "The rings that the gimbal has"},
        {.key = "angle",
         .label = "Angle",
         .group = "Joint",
         .unit = "°",
         .slider = Interval{-180, 180},
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"hinge"}},
         .help = "The turn about the axis"},
        {.key = "slide",
         .label = "Slide",
         .group = "Joint",
         .unit = "m",
         .slider = Interval{-1, 1},
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"prismatic"}},
         .help = "The distance moved along the axis"},
        {.key = "glide",
         .label = "Glide",
         .group = "Joint",
         .type = PropertyType::Vector2,
         .defaultValue = Vec2{0, 0},
         .unit = "m",
         .slider = Interval{-0.1, 0.1},
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"gliding"}},
         .help = "The distances moved along the link (X) and across it (Y)"},
        {.key = "axis",
         .label = "Axis",
         .group = "Joint",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 1},
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"hinge", "prismatic", "gliding"}},
         .help = "What a hinge turns about, a prismatic joint slides along, and a gliding joint's plane faces"},
        {.key = "limits.swing",
         .label = "Swing",
         .group = "Limits",
         .defaultValue = 180.0,
         .unit = "°",
         .valid = {0, 180},
         .slider = Interval{0, 180},
         .animatable = false,
         .affectsSimulation = true,
         .visibleWhen = {"joint", {"ball"}},
         .help = "How far the bone may tilt from where it points at rest; 180 is no limit"},
        limit("twist", "Twist", "°", "ball"),
        limit("rotation.x", "Rotation X", "°", "gimbal"),
        limit("rotation.y", "Rotation Y", "°", "gimbal"),
        limit("rotation.z", "Rotation Z", "°", "gimbal"),
        limit("angle", "Angle", "°", "hinge"),
        limit("slide", "Slide", "m", "prismatic"),
        limit("glide.x", "Glide X", "m", "gliding"),
        limit("glide.y", "Glide Y", "m", "gliding"),
    };
}

QStringList bodyParts()
{
    animation::HumanoidMap body;
    QStringList names{"none"};
    for (const animation::NamedPart &part : partsOf(body))
        names << part.name;
    return names;
}

std::vector<PropertySpec> boneProperties()
{
    return {
        {.key = "part",
         .label = "Body part",
         .group = "Bone",
         .type = PropertyType::Choice,
         .defaultValue = QString("none"),
         .choices = bodyParts(),
         .help = "What this joint is in a human figure; Put on Floor and Mirror go by it"},
        {.key = "tip",
         .label = "Tip",
         .group = "Bone",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .unit = "m",
         .affectsSimulation = true,
         .help = "Where the bone ends, in the joint's axes"},
        {.key = "frame",
         .label = "Axis frame",
         .group = "Bone",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .unit = "°",
         .animatable = false,
         .affectsSimulation = true,
         .help = "Turns the axes that the rotation is measured about, by X, then Y, then Z"},
        {.key = "radius",
         .label = "Radius",
         .group = "Bone",
         .defaultValue = 0.03,
         .unit = "m",
         .valid = {.min = 0},
         .slider = Interval{0, 0.2},
         .affectsSimulation = true,
         .help = "How thick the bone is"},
        {.key = "color",
         .label = "Colour",
         .group = "Bone",
         .type = PropertyType::Color,
         .defaultValue = Vec3{0.82, 0.8, 0.75},
         .valid = {0, 1}},
        {.key = "channels",
         .label = "Source channels",
         .type = PropertyType::Text,
         .defaultValue = QString(),
         .hidden = true,
         .help = "The joint's columns in the file that it came from, in order: \"tx ty tz rx ry rz l\""},
    };
}

} // namespace

NodeKind::Info joint()
{
    std::vector<PropertySpec> properties = motionProperties();
    for (PropertySpec &spec : boneProperties())
        properties.push_back(std::move(spec));
    return {.type = "joint",
            .label = "Joint",
            .icon = "joint",
            .properties = properties,
            .isFree = isFree,
            .movesChildren = [](const QString &key) { return key != u"radius" && key != u"tip"; }};
}

} // namespace marey::scene::kinds
