#include "model/io/SetUp.h"

#include "model/animation/Runs.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/characters/Guesses.h"
#include "model/humanoid/Guess.h"
#include "model/humanoid/Recognise.h"
#include "model/humanoid/RecogniseModel.h"
#include "model/io/FitToSkin.h"
#include "model/kinematics/Joint.h"
#include "model/scene/Rescale.h"

#include <algorithm>

namespace marey::io {

using namespace scene;

namespace {

/// A file's own unit is believed if it gives a stature within these metres.
constexpr Interval possibleStature{0.8, 2.6};

/// A model may be a giant or a toy, but beyond these metres it was more likely saved in another unit.
constexpr Interval believableStature{0.1, 20};

/// A character as it was read, in the reader's unit.
struct Measured {
    eval::Binding binding;
    std::vector<animation::Positions> poses = binding.playedPositions();
    animation::HumanoidMap body = animation::recogniseHumanoid(binding.skeleton(), poses);
    double stature = animation::stature(body, poses);
};

/// Radii by what a bone is, for rigs whose names do not say or whose rest pose does not stand.
double radiusOf(const Measured &measured, int bone, double scale)
{
    const animation::Skeleton &skeleton = measured.binding.skeleton();
    const animation::HumanoidMap &body = measured.body;
    double length = 0;
    for (int child = bone + 1; child < std::ssize(skeleton) && skeleton[child].parent >= bone; ++child) {
        if (skeleton[child].parent == bone)
            length = std::max(length, (measured.poses[0][child] - measured.poses[0][bone]).norm());
    }
    const auto liesOn = [&](int first, int last) {
        return isWithin(skeleton, bone, first) && isWithin(skeleton, last, bone);
    };
    const auto isOnHand = [&](const animation::Limb &arm) { return isWithin(skeleton, bone, arm.end); };
    const auto leadsTo = [&](const animation::Limb &limb) {
        return bone != limb.upper && liesOn(body.hips, limb.upper);
    };
    QStringView role;
    if (bone == body.head)
        role = u"head";
    else if (bone != body.hips && liesOn(body.hips, body.chest))
        role = u"spine";
    else if (liesOn(body.hips, body.head) || std::ranges::any_of(body.legs, leadsTo) ||
             std::ranges::any_of(body.arms, leadsTo))
        role = u"hip";
    // Fingers and the bones of a face lie side by side, and would merge.
    const bool isOnFace = bone != body.head && isWithin(skeleton, bone, body.head);
    const double share = isOnFace || (std::ranges::any_of(body.arms, isOnHand) && skeleton.size() > 55) ? 0.5 : 1;
    return kinematics::boneRadius(role, length * scale, measured.stature * scale * share);
}

Scene withParts(Scene scene, const Measured &measured, std::optional<double> radiusScale)
{
    animation::HumanoidMap body = measured.body;
    const std::vector<animation::NamedPart> parts = animation::partsOf(body);
    const animation::Skeleton &skeleton = measured.binding.skeleton();
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const auto part = std::ranges::find(parts, bone, [](const animation::NamedPart &named) { return *named.bone; });
        if (skeleton[bone].isTip() || (part == parts.end() && !radiusScale) ||
            !isJoint(scene.node(measured.binding.nodeOf(bone))))
            continue;
        Node joint = scene.node(measured.binding.nodeOf(bone));
        if (part != parts.end())
            joint.values["part"] = part->name;
        if (radiusScale)
            joint.values["radius"] = radiusOf(measured, bone, *radiusScale);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

/// For the joints that no mesh has given one. A radius is in its joint's own scale.
Scene withMissingRadii(Scene scene, const Measured &measured)
{
    const animation::Skeleton &skeleton = measured.binding.skeleton();
    const animation::ModelPose model(skeleton, skeleton.reference());
    const double extent = animation::extentOf(model.positions);
    const bool hasSkin =
        std::ranges::any_of(scene.nodes(), [](const NodePtr &node) { return node->values.contains("radius"); });
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        Node joint = scene.node(measured.binding.nodeOf(bone));
        if (!isJoint(joint) || joint.values.contains("radius"))
            continue;
        const double scale = model.stretches.empty() ? 1 : std::cbrt(std::abs(model.stretches[bone].determinant()));
        const double metres = hasSkin                           ? 0.003 * extent
                              : std::isnormal(measured.stature) ? radiusOf(measured, bone, 1)
                                                                : 0.015 * extent;
        if (std::isnormal(metres / scale))
            joint.values["radius"] = metres / scale;
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

/// A model states its unit and its axes, and a VRM its parts too.
Result<Scene> setUpModel(const Scene &scene, const Catalog &catalog, int index)
{
    if (std::ranges::none_of(scene.nodes(), [](const NodePtr &node) { return isJoint(*node); }))
        return scene;
    const SkinFitter fitter(scene, catalog);
    Scene fitted = fitter.withBones(scene);
    const eval::Binding binding(fitted, catalog, index);
    Measured measured{.binding = binding, .body = binding.humanoid()};
    if (measured.body == animation::HumanoidMap()) {
        measured.body = animation::recogniseModel(measured.binding.skeleton(), measured.binding.playedPoses(),
                                                  fitter.skinnedBones(measured.binding));
        fitted = withParts(fitted, measured, std::nullopt);
    }
    measured.stature = animation::stature(measured.body, measured.poses);
    fitted = withMissingRadii(fitted, measured);
    Result<Scene> result = fitter.withSoles(fitted, eval::Binding(fitted, catalog, index));
    const double metres = measured.stature * catalog.kindOf(scene.node(index)).get<double>(scene.node(index), "unit");
    if (measured.body.hasArms() && std::isnormal(metres) && !believableStature.contains(metres))
        result.warn({.cause = QString("by the file's own unit, the figure is %1 m tall").arg(metres, 0, 'g', 3),
                     .isNote = true,
                     .option = "unit"});
    return result;
}

Result<Scene> setUpCharacter(const Scene &scene, const Catalog &catalog, int index, ReadOptions options)
{
    const Measured measured{eval::Binding(scene, catalog, index)};
    Node character = scene.node(index);
    const NodeKind &kind = catalog.kindOf(character);
    // Marey's own arrays are in metres with Y up.
    if (kind.get<QString>(character, "source") == u"npz") {
        options.unit = options.unit.value_or(1);
        options.up = options.up.value_or(UpAxis::Y);
    }
    const double unitAsRead = kind.get<double>(character, "unit");
    const bool fileHasUnit = kind.get<QString>(character, "source") == u"asf";
    const bool isHuman = std::isnormal(measured.stature);
    const bool isImpossible = isHuman && measured.body.hasArms() && !possibleStature.contains(measured.stature);

    Warnings warnings;
    double unit = unitAsRead;
    if (!options.unit && (!fileHasUnit || isImpossible)) {
        unit = isHuman ? animation::guessUnit(measured.binding.skeleton(), measured.stature / unitAsRead)
                       : animation::defaultUnit(measured.poses, unitAsRead);
        unit = std::clamp(unit, validUnit.min, validUnit.max);
        character.values["guess.unit"] = unit;
        if (fileHasUnit)
            warnings.push_back({QString("the skeleton's own unit would make a human %1 m tall, so it is not used")
                                    .arg(measured.stature, 0, 'g', 3)});
    }
    if (!options.up) {
        const UpAxis up = isHuman
                              ? animation::guessUpAxis(measured.body, measured.poses, measured.binding.restPositions())
                              : UpAxis::Y;
        character.values["up"] = character.values["guess.up"] = upAxisName(up);
    }
    if (!isHuman && (!options.up || character.values.contains("guess.unit")))
        character.values["guess.default"] = true;
    if (measured.binding.startsWithTPose(measured.body))
        warnings.push_back({"frame 0 is a lone T-pose, from which the motion jumps; start at frame 1 to leave it out"});

    const Scene sized = withUnit(scene.withNode(std::move(character)), catalog, index, unit);
    const bool needsRadii = isHuman && !fileHasUnit;
    return {withParts(sized, measured, needsRadii ? std::optional(unit / unitAsRead) : std::nullopt), warnings};
}

} // namespace

Result<Scene> setUpCapture(const Scene &scene, const Catalog &catalog, const ReadOptions &options)
{
    Result<Scene> result = scene;
    for (const int index : scene::charactersOf(scene)) {
        const Result<Scene> one = scene.node(index).origin ? setUpModel(*result, catalog, index)
                                                           : setUpCharacter(*result, catalog, index, options);
        *result = *one;
        result.warn(one.warnings());
    }
    return result;
}

QStringList describeGuesses(const Scene &scene, const Catalog &catalog)
{
    QStringList lines;
    for (const int index : scene::charactersOf(scene)) {
        const eval::Guesses guesses = eval::guessesOf(scene, catalog, index);
        QStringList options;
        if (guesses.unit)
            options << "--unit";
        if (guesses.up)
            options << "--up";
        if (!options.isEmpty())
            lines << guesses.describe() + "; change that with " + options.join(" or ");
    }
    return lines;
}

} // namespace marey::io
