#include "model/edit/nodes/Reparent.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/References.h"
#include "model/eval/characters/Walks.h"
#include "model/eval/travel/Paths.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace scene;

Scene showWholePath(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const int path = scene.indexOf(id);
    if (path == Scene::noNode || !isPath(scene.node(path)))
        return scene;
    const double end = eval::PathSource(scene.node(path), context).spline().end();
    std::optional<double> latest;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (followedPath(scene, index) != path)
            continue;
        const eval::Following following(scene.node(index), context);
        latest = std::max(latest.value_or(0),
                          following.delay + end / following.speed + eval::waitOnPath(scene, context, index));
    }
    Timing timing = scene.timing();
    if (latest.value_or(end) <= timing.length + sameTime)
        return scene;
    timing.length = std::ceil((latest.value_or(end) - sameTime) * timing.fps) / timing.fps;
    return timing.isValid() ? scene.withTiming(timing) : scene;
}

Result<Scene> followPath(const Scene &scene, const eval::Context &context, const NodeIds &followers, const NodeId &id,
                         double time)
{
    const Node *path = scene.find(id);
    if (!path || !isPath(*path))
        return Diagnostic{QString("\"%1\" is not a path").arg(path ? path->name : id.text())};
    Scene result = snapToParent(scene, context, followers, time);
    for (const NodeId &follower : followers)
        result = setValue(result, context, follower, "follow.path", id.text());
    if (const Result<> sound = eval::checkReferences(result, context); !sound)
        return sound.error();
    // What cannot walk is carried.
    Warnings warnings;
    for (const NodeId &follower : followers) {
        if (const Result<Scene> walking = walkPath(result, context, follower, id)) {
            result = *walking;
            // They are about the path, so one follower's will do for all.
            warnings = warnings.empty() ? walking.warnings() : warnings;
        }
    }
    return {showWholePath(result, context, id), warnings};
}

Scene stopFollowing(const Scene &scene, const eval::Context &context, const NodeIds &followers, double time)
{
    Scene result = scene;
    for (const NodeId &id : followers) {
        const Node *found = scene.find(id);
        if (!found)
            continue;
        Node node = *found;
        if (std::erase_if(node.values, [](const auto &value) { return value.first.startsWith("follow."); }) > 0)
            result = keepWorldPose(result, result.withNode(std::move(node)), context, id, time);
    }
    return result;
}

} // namespace marey::edit
