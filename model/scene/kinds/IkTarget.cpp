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
    return {.type = "ik", .label = "IK Target", .icon = "ik", .properties = properties};
}

} // namespace marey::scene::kinds
