#include "model/base/UpAxis.h"
#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

namespace {

const plugin::Condition captured{"source", {"", "asf", "bvh", "gltf", "npz"}};

std::vector<PropertySpec> captureProperties()
{
    return {
        {.key = "source",
         .label = "Source",
         .type = PropertyType::Text,
         .defaultValue = QString(),
         .hidden = true,
         .affectsSimulation = true,
         .help = "The format that the skeleton came in: \"asf\", \"bvh\" or \"gltf\"; or \"walker\""},
        {.key = "unit",
         .label = "Unit",
         .defaultValue = 1.0,
         .unit = "m",
         .valid = {.min = 1e-9},
         .animatable = false,
         .hidden = true,
         .help = "Metres per unit of the source; joints and clips are already in metres"},
        {.key = "up",
         .label = "Up axis",
         .group = "Capture",
         .type = PropertyType::Choice,
         .defaultValue = QString("y"),
         .affectsSimulation = true,
         .visibleWhen = captured,
         .choices = upAxisNames(),
         .help = "The axis that pointed up where the motion was captured"},
        {.key = "guess.unit",
         .label = "Guessed unit",
         .unit = "m",
         .valid = {.min = 0},
         .animatable = false,
         .hidden = true,
         .help = "The unit that importing guessed; 0 if it was known"},
        {.key = "guess.up",
         .label = "Guessed up axis",
         .type = PropertyType::Text,
         .defaultValue = QString(),
         .hidden = true,
         .help = "The up axis that importing guessed; empty if it was known"},
        {.key = "guess.default",
         .label = "Guesses are defaults",
         .type = PropertyType::Bool,
         .defaultValue = false,
         .hidden = true,
         .help = "Importing found no human figure to guess from"},
        {.key = "reduced",
         .label = "Reduced clip",
         .type = PropertyType::Text,
         .defaultValue = QString(),
         .hidden = true,
         .help = "The name of the clip that its joints' keys were fitted to"},
        {.key = "clamp",
         .label = "Hold limits",
         .group = "Capture",
         .type = PropertyType::Bool,
         .defaultValue = false,
         .affectsSimulation = true,
         .visibleWhen = captured,
         .help = "Clamps the captured motion to the joints' limits; the samples stay as they are"},
    };
}

std::vector<PropertySpec> walkerProperties()
{
    const auto target = [](const QString &key, const QString &label, const QString &help) {
        return PropertySpec{
            .key = key, .label = label, .type = PropertyType::Reference, .defaultValue = QString(), .help = help};
    };
    const auto weight = [](const QString &key, const QString &label, const QString &target) {
        return PropertySpec{.key = key,
                            .label = label,
                            .defaultValue = 1.0,
                            .valid = {0, 1},
                            .slider = Interval{0, 1},
                            .visibleWhen = {target, {"true"}},
                            .help = "From taking no notice, at 0, to all of it, at 1"};
    };
    std::vector<PropertySpec> properties{
        {.key = "height",
         .label = "Height",
         .defaultValue = 1.75,
         .unit = "m",
         .valid = {0.05, 100},
         .slider = Interval{0.8, 2.5},
         .help = "From sole to crown"},
        {.key = "stride",
         .label = "Stride",
         .defaultValue = 1.0,
         .unit = "×",
         .valid = {0.2, 1.5},
         .slider = Interval{0.4, 1.3},
         .help = "The length of its steps, against what suits its height and speed"},
        {.key = "stepHeight",
         .label = "Step height",
         .defaultValue = 1.0,
         .unit = "×",
         .valid = {0.2, 6},
         .slider = Interval{0.4, 4},
         .help = "How high it lifts its feet, against an ordinary walk"},
        {.key = "bounce",
         .label = "Bounce",
         .defaultValue = 1.0,
         .unit = "×",
         .valid = {0, 6},
         .slider = Interval{0, 4},
         .help = "How far it dips with each step, against an ordinary walk"},
        {.key = "armSwing",
         .label = "Arm swing",
         .defaultValue = 1.0,
         .unit = "×",
         .valid = {0, 4},
         .slider = Interval{0, 3},
         .help = "How far it swings its arms, against an ordinary walk"},

        target("reach.left", "Left hand", "The node that the left hand reaches for"),
        weight("reach.leftWeight", "Left weight", "reach.left"),
        target("reach.right", "Right hand", "The node that the right hand reaches for"),
        weight("reach.rightWeight", "Right weight", "reach.right"),
        target("look.at", "Look at", "The node that the head turns to"),
        weight("look.weight", "Look weight", "look.at"),
    };
    for (PropertySpec &spec : properties) {
        spec.group = "Walker";
        spec.affectsSimulation = true;
        if (spec.visibleWhen.key.isEmpty())
            spec.visibleWhen = {"source", {"walker"}};
    }
    return properties;
}

std::vector<PropertySpec> retargetProperties()
{
    const plugin::Condition retargeted{"retarget.source", {"true"}};
    return {
        {.key = "retarget.source",
         .label = "Motion of",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .hidden = true,
         .affectsSimulation = true,
         .help = "The character whose motion it performs while it has no strips"},
        {.key = "retarget.stance",
         .label = "Stance width",
         .group = "Retargeting",
         .unit = "m",
         .valid = {-10, 10},
         .slider = Interval{-0.2, 0.4},
         .affectsSimulation = true,
         .visibleWhen = retargeted,
         .help = "How much further apart its feet are"},
        {.key = "retarget.arms",
         .label = "Arm spacing",
         .group = "Retargeting",
         .unit = "°",
         .valid = {-90, 90},
         .slider = Interval{-20, 45},
         .affectsSimulation = true,
         .visibleWhen = retargeted,
         .help = "How much further from its body each arm is"},
    };
}

std::vector<PropertySpec> bodyProperties()
{
    const auto shown = [](const QString &key, const QString &label, const QString &help) {
        return PropertySpec{.key = key,
                            .label = label,
                            .group = "Body",
                            .type = PropertyType::Bool,
                            .defaultValue = false,
                            .help = help};
    };
    const auto proportion = [](const QString &key, const QString &label, const QString &help) {
        return PropertySpec{.key = key,
                            .label = label,
                            .group = "Body",
                            .defaultValue = 1.0,
                            .unit = "×",
                            .valid = {0.5, 3},
                            .slider = Interval{0.6, 2},
                            .animatable = false,
                            .visibleWhen = {"show.mannequin", {"true"}},
                            .help = help};
    };
    return {
        {.key = "collides",
         .label = "Collides",
         .group = "Body",
         .type = PropertyType::Bool,
         .defaultValue = false,
         .affectsSimulation = true,
         .help = "Particles, ropes and cloth bounce off its bones"},
        shown("show.mannequin", "Mannequin", "Gives a human figure that has only bones a smooth, skinned body"),
        proportion("mannequin.girth", "Girth", "How stout the mannequin is, against an average adult"),
        proportion("mannequin.head", "Head size", "How large its head is, against an average adult's"),
        shown("show.bones", "Bones", "Shows its bones through its body"),
        shown("show.balance", "Balance", "Shows its centre of mass, and the ground that its feet support it on"),
        shown("show.footprints", "Footprints", "Shows where a walk along a path plants each foot"),
        {.key = "turn",
         .label = "Turn",
         .group = "Body",
         .unit = "°",
         .slider = Interval{-180, 180},
         .affectsSimulation = true,
         .help = "Added to the way that a walker, or a character on a path, faces. At 180 it walks backwards"},
        {.key = "footLock",
         .label = "Foot lock",
         .group = "Body",
         .type = PropertyType::Bool,
         .defaultValue = true,
         .affectsSimulation = true,
         .visibleWhen = captured,
         .help = "On a path or retargeted, pins each foot to the ground while it bears weight"},
    };
}

} // namespace

NodeKind::Info character()
{
    std::vector<PropertySpec> properties = captureProperties();
    std::ranges::copy(walkerProperties(), std::back_inserter(properties));
    std::ranges::copy(retargetProperties(), std::back_inserter(properties));
    std::ranges::copy(bodyProperties(), std::back_inserter(properties));
    return {.type = "character",
            .label = "Character",
            .icon = "character",
            .properties = properties,
            .movesChildren = [](const QString &) { return true; }};
}

} // namespace marey::scene::kinds
