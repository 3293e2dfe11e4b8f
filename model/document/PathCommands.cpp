#include "model/document/PathCommands.h"

#include "model/document/PathSelection.h"
#include "model/document/Refusal.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/IkBindings.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/travel/Paths.h"
#include "model/scene/Capture.h"

namespace marey::document {

using namespace scene;

bool editPath(Workspace &workspace, const QString &stepName, const PathEdit &change)
{
    const Node *selected = PathSelection::of(workspace).path();
    if (!selected)
        return false;
    const NodeId id = selected->id;
    const eval::Context &context = workspace.context();
    const Scene before = workspace.document().committedScene();
    const auto endIn = [&](const Scene &scene) { return eval::PathSource(*scene.find(id), context).spline().end(); };
    Result<Scene> edited = change(before, context, id);
    if (edited && endIn(*edited) > endIn(before) + sameTime)
        *edited = edit::showWholePath(*edited, context, id);
    return applyOrSay(workspace, stepName, edited);
}

edit::NodeIds wouldFollow(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    edit::NodeIds chosen;
    for (const NodeId &id : workspace.selection().nodes) {
        const int index = scene.indexOf(id);
        if (index == Scene::noNode || isPath(scene.node(index)))
            continue;
        const int character = scene::isJoint(scene.node(index)) ? characterOf(scene, index) : Scene::noNode;
        chosen.push_back(character == Scene::noNode ? id : scene.node(character).id);
    }
    edit::NodeIds tops;
    for (const int index : edit::topmost(scene, chosen))
        tops.push_back(scene.node(index).id);
    return tops;
}

edit::NodeIds wouldFollowNew(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const std::vector<int> characters = scene::charactersOf(scene);
    if (!workspace.selection().nodes.empty() || characters.size() != 1)
        return wouldFollow(workspace);
    const Node &only = scene.node(characters.front());
    if (only.strips.size() > 1 || followedPath(scene, characters.front()) != Scene::noNode)
        return {};
    const Result<edit::NodeEdit> trial =
        edit::addPath(scene, workspace.context(), "path", {{0, {0, 0, 0}}, {1, {0, 0, 1}}});
    const bool walks = trial && edit::walkPath(trial->scene, workspace.context(), only.id, trial->nodes.front());
    return walks ? edit::NodeIds{only.id} : edit::NodeIds();
}

void follow(Workspace &workspace, const edit::NodeIds &followers, const NodeId &path)
{
    const eval::Context &context = workspace.context();
    const Scene before = workspace.document().committedScene();
    if (path.isEmpty()) {
        applyOrSay(workspace, Workspace::tr("Stop Following"),
                   edit::stopFollowing(before, context, followers, workspace.time()));
    } else {
        applyOrSay(workspace, Workspace::tr("Follow Path"),
                   edit::followPath(before, context, followers, path, workspace.time()));
    }
}

Result<edit::NodeEdit> withFollowedPath(const Scene &scene, const eval::Context &context, const QString &name,
                                        std::vector<PathPoint> points, bool isClosed, const edit::NodeIds &followers)
{
    Result<edit::NodeEdit> added = edit::addPath(scene, context, name, std::move(points), isClosed);
    if (!added)
        return added;
    const Result<Scene> followed = edit::followPath(added->scene, context, followers, added->nodes.front());
    if (!followed)
        return followed.error();
    return {edit::NodeEdit{*followed, added->nodes}, followed.warnings()};
}

} // namespace marey::document
