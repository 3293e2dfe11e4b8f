#include "model/edit/Walking.h"

#include "model/edit/Characters.h"
#include "model/edit/Paths.h"
#include "model/edit/Strips.h"
#include "model/edit/Takes.h"
#include "model/eval/travel/Walks.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace scene;

namespace {

void putAtOrigin(Node &character)
{
    character.values.erase("translation");
    character.values.erase("rotation");
    std::erase_if(character.curves, [](const auto &curve) {
        return curve.first.startsWith(u"translation.") || curve.first.startsWith(u"rotation.");
    });
}

Scene withFreeLegs(Scene scene, const eval::Figure &figure)
{
    for (const motion::Limb &leg : figure.body().legs) {
        for (const int point : {leg.upper, leg.end}) {
            Node joint = scene.node(figure.nodeOf(point));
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
    const motion::Path path = itinerary.path.spline();
    double fastest = 0;
    for (std::size_t at = 1; at < path.knots().size(); ++at) {
        const motion::Path::Knot &from = path.knots()[at - 1];
        const motion::Path::Knot &to = path.knots()[at];
        fastest = std::max(fastest, itinerary.speed * (to.position - from.position).norm() / (to.time - from.time));
    }
    if (fastest <= fastestSprint * itinerary.scale)
        return {};
    return {{QString("the path goes at %1 m/s, which is faster than anyone runs; its places must be in metres, not "
                     "centimetres, and its times in seconds")
                 .arg(fastest, 0, 'f', 0)}};
}

} // namespace

Result<Scene> walkPath(const Scene &scene, const Catalog &catalog, const NodeId &id, const NodeId &path)
{
    const bool isByRule = scene.find(id) && isWalker(*scene.find(id));
    const Result<int> index = isByRule ? findCharacter(scene, id) : findPlayer(scene, id);
    if (!index)
        return index.error();
    const Node *followed = scene.find(path);
    if (!followed || followed->type != u"path")
        return Diagnostic{"there is no such path"};

    const eval::Figure figure(scene, catalog, *index);
    Node node = scene.node(*index);
    if (!isByRule) {
        const Result<Vec2> cycle = eval::cycleOf(scene, catalog, *index, figure);
        if (!cycle)
            return cycle.error();
        node.values["cycle"] = *cycle;
    }
    putAtOrigin(node);
    node.values["follow.path"] = path.text();

    const Scene walking = showWholePath(scene.withNode(std::move(node)), catalog, path);
    const Warnings warnings = warningsOfHaste(eval::Itinerary(walking, catalog, *index));
    if (isByRule)
        return {walking, warnings};
    const Scene freed = withFreeLegs(walking, figure);
    if (const Result<eval::Role> role = eval::roleOf(freed, catalog, *index, eval::Figure(freed, catalog, *index));
        !role)
        return role.error();
    return {freed, warnings};
}

Result<MadeLoop> makeLoop(const Scene &scene, const Catalog &catalog, const NodeId &id, bool inPlace)
{
    const Result<int> index = findPlayer(scene, id);
    if (!index)
        return index.error();
    Scene result = scene;
    unshareClips(result, *index);
    const eval::Figure figure(result, catalog, *index);
    const Result<eval::CapturedLoop> found = eval::loopOf(result, catalog, *index, figure);
    if (!found)
        return found.error();

    const motion::Loop &loop = found->loop;
    const Strip played = result.node(*index).strips.front();
    const ClipPtr source = result.clip(played.clip);
    const int first = static_cast<int>(std::lround(found->cycle[0] * source->fps));
    const Clip clip = withTake(result, catalog, figure, *source, inPlace ? loop.inPlace : loop.travelling(), first);
    const Result<Scene> looped = withStrips(result.withClip(clip), *index, {{.clip = clip.id, .speed = played.speed}});
    if (!looped)
        return looped.error();
    result = *looped;

    Node node = result.node(*index);
    putAtOrigin(node);
    node.contacts = {};
    node.values["cycle"] = Vec2{0, clip.length()};
    const double duration = loop.duration() / played.speed;
    if (!othersPlay(result, *index) && followedPath(result, *index) == Scene::noNode)
        result = result.withTiming({.fps = result.timing().fps, .length = duration});
    return MadeLoop{result.withNode(std::move(node)), loop.stride / duration, duration};
}

Result<Scene> putInPlace(const Scene &scene, const Catalog &catalog, const NodeId &id)
{
    const Result<int> index = findPlayer(scene, id);
    const Result<Scene> merged = index ? mergeStrips(scene, catalog, id) : index.error();
    if (!merged)
        return merged.error();
    Scene result = *merged;
    unshareClips(result, *index);
    const eval::Figure figure(result, catalog, *index);
    if (figure.body().hips == motion::noPoint)
        return Diagnostic{"no joint is known to be the hips"};

    const Scene before = result;
    for (const Strip &strip : before.node(*index).strips) {
        const ClipPtr clip = before.clip(strip.clip);
        const motion::Take take = motion::withoutTravel(figure.rig(), figure.take({.clip = clip->id}, *clip));
        result = result.withClip(withTake(before, catalog, figure, *clip, take));
    }
    return result;
}

} // namespace marey::edit
