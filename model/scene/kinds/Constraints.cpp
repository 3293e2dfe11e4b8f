#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

namespace {

NodeKind::Info constraint(const QString &type, const QString &label, const QString &icon, const QString &targetHelp,
                          const std::vector<PropertySpec> &own)
{
    std::vector<PropertySpec> properties{
        {.key = "target",
         .label = "Target",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .help = targetHelp},
        {.key = "weight",
         .label = "Weight",
         .defaultValue = 1.0,
         .valid = {0, 1},
         .slider = Interval{0, 1},
         .help = "From the node's own keys, at 0, to the constraint's say, at 1"},
    };
    properties.insert(properties.end(), own.begin(), own.end());
    for (PropertySpec &spec : properties) {
        spec.group = "Constraint";
        spec.affectsSimulation = true;
    }
    return {.type = type,
            .label = label,
            .icon = icon,
            .properties = properties,
            .isFree = [](const NodeKind &, const Node &, const QString &channel) { return channel == u"weight"; }};
}

} // namespace

NodeKind::Info parentConstraint()
{
    return constraint(
        parentConstraintType, "Parent Constraint", "hold",
        "The node that carries. The constraint's translation and rotation are the grip, in that node's axes", {});
}

NodeKind::Info aimConstraint()
{
    return constraint(
        aimConstraintType, "Aim Constraint", "aim",
        "The node to point at. The constraint's translation shifts that point, and its rotation turns the result",
        {{.key = "axis",
          .label = "Axis",
          .type = PropertyType::Vector3,
          .defaultValue = Vec3{0, 0, -1},
          .animatable = false,
          .help = "The direction that points at the target, in the aimed node's axes"},
         {.key = "upright",
          .label = "Upright",
          .type = PropertyType::Bool,
          .defaultValue = true,
          .help = "Keeps the node's Y axis up, as a camera's. Otherwise it turns the shortest way, as an eye does"}});
}

} // namespace marey::scene::kinds
