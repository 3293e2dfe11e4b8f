#include "model/edit/paths/Walking.h"

#include "model/animation/Smooth.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/paths/Paths.h"
#include "model/eval/characters/Gaits.h"
#include "model/eval/characters/Sources.h"
#include "model/eval/characters/Walks.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace scene;

namespace {

Scene withFreeLegs(Scene scene, const eval::Binding &binding)
{
    for (const animation::Limb &leg : binding.humanoid().legs) {
        for (const int point : {leg.upper, leg.end}) {
            Node joint = scene.node(binding.nodeOf(point));
            joint.values.erase("axes");
            scene = scene.withNode(std::move(joint));
        }
    }
    return scene;
}

/// A path that nobody could keep up with is most likely in another unit.
Warnings warningsOfHaste(const eval::Itinerary &itinerary)
{
    constexpr double fastestSprint = 12.5;
    const animation::Path path = itinerary.path.spline();
    double fastest = 0;
    for (std::size_t at = 1; at < path.knots().size(); ++at) {
        const animation::Path::Knot &from = path.knots()[at - 1];
        const animation::Path::Knot &to = path.knots()[at];
        fastest = std::max(fastest, itinerary.speed * (to.position - from.position).norm() / (to.time - from.time));
    }
    if (fastest <= fastestSprint * itinerary.scale)
        return {};
    return {{QString("the path goes at %1 m/s, which is faster than anyone runs; its places must be in metres, not "
                     "centimetres, and its times in seconds")
                 .arg(fastest, 0, 'f', 0)}};
}

/// Looks over the planned walk for a leg that is thrown up, or a body that sinks far below its usual height.
Warnings warningsOfStrain(const Scene &scene, const eval::Context &context, int character)
{
    constexpr double rate = 12;
    const eval::Binding binding(scene, context, character);
    const Result<eval::Role> role = eval::roleOf(scene, context, character, binding);
    if (!role || !role->source || scene.node(character).strips.size() > (isWalker(scene.node(character)) ? 0U : 1U))
        return {};
    const std::array<animation::Limb, 2> &legs = binding.humanoid().legs;
    animation::Pose pose;
    animation::ModelPose model;
    // In legs' lengths, from the lower ankle to the pelvis.
    std::vector<double> heights(1 + static_cast<std::size_t>(rate * std::min(scene.timing().length, 600.0)));
    const auto at = [](std::size_t sample) { return QString::number(static_cast<double>(sample) / rate, 'f', 1); };
    for (std::size_t sample = 0; sample < heights.size(); ++sample) {
        role->source->pose(static_cast<double>(sample) / rate - role->delay, {}, pose, model);
        model.set(binding.skeleton(), pose);
        const double pelvis = animation::between(legs, model.positions).y();
        const auto [low, high] = std::minmax(model.positions[legs[0].end].y(), model.positions[legs[1].end].y());
        if (high > pelvis)
            return {
                {QString("at %1 s a foot goes above the hips; the ground there is too steep to walk").arg(at(sample))}};
        heights[sample] = (pelvis - low) / legs[0].length(model.positions);
    }
    const auto lowest = std::ranges::min_element(heights);
    if (*lowest > 0.65 * animation::quantile(heights, 0.9))
        return {};
    return {{QString("at %1 s it has to crouch to keep its feet planted; slow the path there, or give it a take of a "
                     "plain walk or run")
                 .arg(at(lowest - heights.begin()))}};
}

/// A model opens on whichever clip comes first, or on none. That is no action to be played at the start of a path.
Scene onAGait(const Scene &scene, const eval::Context &context, int character)
{
    const auto found = eval::locomotionOf(scene, context, character, eval::Binding(scene, context, character));
    const std::vector<PlayedClip> played = clipsPlayedBy(scene, character);
    const auto isWalk = [](const eval::OfferedGait &gait) { return gait.isUsed && gait.found->speed() > 0; };
    const auto best = std::ranges::find_if(found->gaits, isWalk);
    if (best == found->gaits.end() || played.size() > 1 ||
        (played.size() == 1 && (played[0].strip.start > 0 || best->isPlayed)))
        return scene;
    const Result<Scene> walking = withStrips(scene, character, {{.clip = best->clip->id}});
    return walking ? *walking : scene;
}

} // namespace

void putAtOrigin(Node &character)
{
    character.values.erase("translation");
    character.values.erase("rotation");
    std::erase_if(character.curves, [](const auto &curve) {
        return curve.first.startsWith(u"translation.") || curve.first.startsWith(u"rotation.");
    });
}

Result<Scene> walkPath(const Scene &scene, const eval::Context &context, const NodeId &id, const NodeId &path)
{
    const bool isByRule = scene.find(id) && isWalker(*scene.find(id));
    if (scene.find(id) && !motionSourceOf(*scene.find(id)).isEmpty())
        return Diagnostic{
            QString("\"%1\" is retargeted; set its source on the path, or keep the motion as a clip first")
                .arg(scene.find(id)->name)};
    const Result<int> index = isByRule || (scene.find(id) && !scene.find(id)->unplayed.empty())
                                  ? findCharacter(scene, id)
                                  : findPlayer(scene, id);
    if (!index)
        return index.error();
    const Node *followed = scene.find(path);
    if (!followed || !isPath(*followed))
        return Diagnostic{"there is no such path"};

    const eval::Binding binding(scene, context, *index);
    Node node = scene.node(*index);
    putAtOrigin(node);
    node.values["follow.path"] = path.text();

    const Scene walking = showWholePath(scene.withNode(std::move(node)), context, path);
    Warnings warnings = warningsOfHaste(eval::Itinerary(walking, context, *index));
    if (isByRule)
        return {walking, warnings.empty() ? warningsOfStrain(walking, context, *index) : warnings};
    if (const Result<> legs = animation::requireLegs(binding.humanoid()); !legs)
        return legs.error();
    Scene freed = onAGait(withFreeLegs(walking, binding), context, *index);
    const eval::Binding freedBinding(freed, context, *index);
    if (freed.node(*index).strips.empty())
        return eval::locomotionOf(freed, context, *index, freedBinding)->repertoire.error();
    if (const Result<eval::Role> role = eval::roleOf(freed, context, *index, freedBinding); !role)
        return role.error();
    if (warnings.empty())
        warnings = warningsOfStrain(freed, context, *index);

    // A clip that has just the one cycle shows it, to be changed. One that was saved stays, since a duplicate may be
    // walking it.
    const std::vector<eval::OfferedGait> gaits = eval::locomotionOf(freed, context, *index, freedBinding)->gaits;
    const std::vector<Strip> &strips = scene.node(*index).strips;
    for (const eval::OfferedGait &gait : gaits) {
        const bool isOnly =
            std::ranges::count_if(gaits, [&](const eval::OfferedGait &other) { return other.clip.is(gait.clip); }) == 1;
        const bool isSaved = std::isfinite(gait.clip->cycle.max - gait.clip->cycle.min) && gait.clip->holdsCycle();
        if (isOnly && !isSaved && gait.found->speed() > 0 && !strips.empty() && gait.clip->id == strips.front().clip) {
            Clip clip = *gait.clip;
            clip.cycle = gait.times;
            freed = freed.withClip(std::move(clip));
        }
    }
    return {freed, warnings};
}

Scene switchGait(const Scene &scene, const ClipId &id, Interval times, bool isOn)
{
    if (!scene.clip(id))
        return scene;
    Clip clip = *scene.clip(id);
    std::erase_if(clip.gaitsOff, [&](double time) { return times.contains(time); });
    if (!isOn)
        clip.gaitsOff.push_back((times.min + times.max) / 2);
    return scene.withClip(std::move(clip));
}

Result<Scene> setGround(const Scene &scene, const eval::Context &context, const NodeIds &ids, bool isGround)
{
    Scene result = scene;
    bool found = false;
    for (const int top : topmost(scene, ids)) {
        for (int index = top; index < scene.subtreeEnd(top); ++index) {
            if (mayBeGround(scene.node(index)))
                result = setValue(result, context, scene.node(index).id, "ground", isGround);
            found = found || mayBeGround(scene.node(index));
        }
    }
    return found ? Result<Scene>(result) : Diagnostic{"there is no mesh to be the ground"};
}

} // namespace marey::edit
