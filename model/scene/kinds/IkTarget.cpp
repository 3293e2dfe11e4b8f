#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info ikTarget()
{
    std::vector<PropertySpec> properties{
        {.key = "effector",
         .label = "Effector",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .help = "The node that is brought to this one's position"},
        {.key = "chain",
         .label = "Chain",
         .type = PropertyType::Integer,
         .defaultValue = 2.0,
         .valid = {1, 1000},
         .slider = Interval{1, 10},
         .help = "How many joints above the effector may move"},
        {.key = "middle",
         .label = "Mid joint",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .choices = {"joint"},
         .help = "The knee or elbow. If set, only it and the top of the chain move, and twist joints do not"},
        {.key = "weight",
         .label = "Weight",
         .defaultValue = 1.0,
         .valid = {0, 1},
         .slider = Interval{0, 1},
         .help = "From the keyed or captured pose, at 0, to the solved one, at 1"},
        {.key = "pole",
         .label = "Pole",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .help = "The node that a two-bone limb's knee or elbow points at"},
        {.key = "swivel",
         .label = "Swivel",
         .unit = "°",
         .slider = Interval{-90, 90},
         .help = "Turns a two-bone limb's knee or elbow round the line to the target"},
        {.key = "bend",
         .label = "Bend axis",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .animatable = false,
         .hidden = true,
         .help = "What the knee or elbow bends about, in the axes of the top of the chain; zero leaves it to the pose"},
        {.key = "orient",
         .label = "Orient",
         .type = PropertyType::Bool,
         .defaultValue = false,
         .help = "The target's rotation turns the effector, so that a pinned foot stays flat"},
        {.key = "endRotation",
         .label = "End rotation",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .unit = "°",
         .animatable = false,
         .visibleWhen = {"orient", {"true"}},
         .help = "The effector's rotation in the target's axes"},
        {.key = "softness",
         .label = "Softness",
         .valid = {0, 1},
         .slider = Interval{0, 0.2},
         .help = "The last part of a two-bone limb's reach, in which it eases into being straight"},
    };
    for (PropertySpec &spec : properties) {
        spec.group = "IK";
        spec.affectsSimulation = true;
    }
    return {.type = "ik",
            .label = "IK Target",
            .icon = "ik",
            .properties = properties,
            .isFree = [](const NodeKind &, const Node &, const QString &channel) {
                return !channel.startsWith(u"scale.");
            }};
}

} // namespace marey::scene::kinds
