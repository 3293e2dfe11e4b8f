#include "model/io/SetUp.h"

#include "model/eval/Figure.h"
#include "model/eval/Guesses.h"
#include "model/kinematics/Joint.h"
#include "model/motion/Guess.h"
#include "model/motion/Recognise.h"
#include "model/scene/Rescale.h"

#include <algorithm>

namespace marey::io {

using namespace scene;

namespace {

/// A file's own unit is believed if it gives a stature within these metres.
constexpr Interval possibleStature{0.8, 2.6};

/// A character as it was read, in the reader's unit.
struct Reading {
    eval::Figure figure;
    std::vector<motion::Pose> poses = figure.capturedPoses();
    motion::Body body = motion::recogniseBody(figure.skeleton(), poses);
    double stature = motion::stature(body, poses);
};

/// Radii by what a bone is, for rigs whose names do not say or whose rest pose does not stand.
double radiusOf(const Reading &reading, int point, double scale)
{
    const motion::Skeleton &skeleton = reading.figure.skeleton();
    const motion::Body &body = reading.body;
    double length = 0;
    for (int child = point + 1; child < std::ssize(skeleton) && skeleton[child].parent >= point; ++child) {
        if (skeleton[child].parent == point)
            length = std::max(length, (reading.poses[0][child] - reading.poses[0][point]).norm());
    }
    const auto liesOn = [&](int first, int last) {
        return isWithin(skeleton, point, first) && isWithin(skeleton, last, point);
    };
    const auto isOnHand = [&](const motion::Limb &arm) { return isWithin(skeleton, point, arm.end); };
    const auto leadsTo = [&](const motion::Limb &limb) { return point != limb.upper && liesOn(body.hips, limb.upper); };
    QStringView role;
    if (point == body.head)
        role = u"head";
    else if (point != body.hips && liesOn(body.hips, body.chest))
        role = u"spine";
    else if (liesOn(body.hips, body.head) || std::ranges::any_of(body.legs, leadsTo) ||
             std::ranges::any_of(body.arms, leadsTo))
        role = u"hip";
    // Fingers and the bones of a face lie side by side, and would merge.
    const bool isOnFace = point != body.head && isWithin(skeleton, point, body.head);
    const double share = isOnFace || (std::ranges::any_of(body.arms, isOnHand) && skeleton.size() > 55) ? 0.5 : 1;
    return kinematics::boneRadius(role, length * scale, reading.stature * scale * share);
}

Scene withParts(Scene scene, const Reading &reading, std::optional<double> radiusScale)
{
    motion::Body body = reading.body;
    const std::vector<motion::NamedPart> parts = motion::partsOf(body);
    const motion::Skeleton &skeleton = reading.figure.skeleton();
    for (int point = 0; point < std::ssize(skeleton); ++point) {
        const auto part = std::ranges::find(parts, point, [](const motion::NamedPart &named) { return *named.point; });
        if (skeleton[point].isTip || (part == parts.end() && !radiusScale))
            continue;
        Node joint = scene.node(reading.figure.nodeOf(point));
        if (part != parts.end())
            joint.values["part"] = part->name;
        if (radiusScale)
            joint.values["radius"] = radiusOf(reading, point, *radiusScale);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

Result<Scene> setUpCharacter(const Scene &scene, const Catalog &catalog, int index, const ReadOptions &options)
{
    const Reading reading{eval::Figure(scene, catalog, index)};
    Node character = scene.node(index);
    const NodeKind &kind = catalog.kindOf(character);
    const double unitAsRead = kind.get<double>(character, "unit");
    const bool fileHasUnit = kind.get<QString>(character, "source") == u"asf";
    const bool isHuman = std::isnormal(reading.stature);
    const bool isImpossible = isHuman && reading.body.hasArms() && !possibleStature.contains(reading.stature);

    Warnings warnings;
    double unit = unitAsRead;
    if (!options.unit && (!fileHasUnit || isImpossible)) {
        unit = isHuman ? motion::guessUnit(reading.figure.skeleton(), reading.stature / unitAsRead)
                       : motion::defaultUnit(reading.poses, unitAsRead);
        unit = std::clamp(unit, validUnit.min, validUnit.max);
        character.values["guess.unit"] = unit;
        if (fileHasUnit)
            warnings.push_back({QString("the skeleton's own unit would make a human %1 m tall, so it is not used")
                                    .arg(reading.stature, 0, 'g', 3)});
    }
    if (!options.up) {
        const UpAxis up =
            isHuman ? motion::guessUpAxis(reading.body, reading.poses, reading.figure.restPose()) : UpAxis::Y;
        character.values["up"] = character.values["guess.up"] = upAxisName(up);
    }
    if (!isHuman && (!options.up || character.values.contains("guess.unit")))
        character.values["guess.default"] = true;
    if (reading.figure.startsWithTPose(reading.body))
        warnings.push_back({"frame 0 is a lone T-pose, from which the motion jumps; it is best trimmed"});

    const Scene sized = withUnit(scene.withNode(std::move(character)), catalog, index, unit);
    const bool needsRadii = isHuman && !fileHasUnit;
    return {withParts(sized, reading, needsRadii ? std::optional(unit / unitAsRead) : std::nullopt), warnings};
}

} // namespace

Result<Scene> setUpCapture(const Scene &scene, const Catalog &catalog, const ReadOptions &options)
{
    Result<Scene> result = scene;
    for (const int index : eval::charactersOf(scene)) {
        const Result<Scene> one = setUpCharacter(*result, catalog, index, options);
        *result = *one;
        result.warn(one.warnings());
    }
    return result;
}

QStringList describeGuesses(const Scene &scene, const Catalog &catalog)
{
    QStringList lines;
    for (const int index : eval::charactersOf(scene)) {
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
