#include "model/edit/paths/Walking.h"

#include "model/edit/clips/Characters.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/paths/Paths.h"
#include "model/eval/characters/Gaits.h"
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
    const Result<int> index = isByRule ? findCharacter(scene, id) : findPlayer(scene, id);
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
    const Warnings warnings = warningsOfHaste(eval::Itinerary(walking, context, *index));
    if (isByRule)
        return {walking, warnings};
    Scene freed = withFreeLegs(walking, binding);
    const eval::Binding freedBinding(freed, context, *index);
    if (const Result<eval::Role> role = eval::roleOf(freed, context, *index, freedBinding); !role)
        return role.error();

    // A clip that has just the one cycle shows it, to be changed. One that was saved stays, since a duplicate may be
    // walking it.
    const std::vector<eval::OfferedGait> gaits = eval::locomotionOf(freed, context, *index, freedBinding)->gaits;
    for (const eval::OfferedGait &gait : gaits) {
        const bool isOnly =
            std::ranges::count_if(gaits, [&](const eval::OfferedGait &other) { return other.clip.is(gait.clip); }) == 1;
        const bool isSaved = std::isfinite(gait.clip->cycle.max - gait.clip->cycle.min) && gait.clip->holdsCycle();
        if (isOnly && !isSaved && gait.found->speed() > 0 && gait.clip->id == scene.node(*index).strips.front().clip) {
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
