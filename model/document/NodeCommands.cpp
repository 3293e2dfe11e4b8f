#include "model/document/NodeCommands.h"

#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"

#include <QSet>

#include <algorithm>

namespace marey::document {

using namespace scene;

namespace {

void say(Workspace &workspace, const Diagnostic &news)
{
    emit workspace.message(news.cause.left(1).toUpper() + news.cause.mid(1) + '.');
}

void applyAndSelect(Workspace &workspace, const QString &stepName, const Result<edit::NodeEdit> &edited)
{
    if (!edited)
        return say(workspace, edited.error());
    workspace.document().apply(stepName, edited->scene);
    // The document may have refused it.
    if (!edited->nodes.empty() && workspace.scene().find(edited->nodes.front()))
        workspace.setSelection({edited->nodes});
}

} // namespace

void addNode(Workspace &workspace, const QString &stepName, Node node)
{
    applyAndSelect(workspace, stepName, edit::addNode(workspace.document().committedScene(), std::move(node)));
}

void addWalker(Workspace &workspace)
{
    const Scene scene = workspace.document().committedScene();
    NodeId path;
    for (const NodeId &id : workspace.selection().nodes) {
        if (const Node *node = scene.find(id); node && isPath(*node))
            path = id;
    }
    applyAndSelect(workspace, Workspace::tr("Add Walker"), edit::addWalker(scene, workspace.context(), path));
}

void duplicateSelection(Workspace &workspace)
{
    applyAndSelect(
        workspace, Workspace::tr("Duplicate"),
        edit::duplicateNodes(workspace.document().committedScene(), workspace.context(), workspace.selection().nodes));
}

void deleteSelection(Workspace &workspace)
{
    edit::NodeIds whole = workspace.selection().nodes;
    QSet<NodeId> narrowed;
    for (const ChannelRef &channel : workspace.selection().channels)
        narrowed.insert(channel.node);
    std::erase_if(whole, [&](const NodeId &id) { return narrowed.contains(id); });
    if (whole.empty()) {
        emit workspace.message(Workspace::tr("Select a node's own row to delete it; the graph deletes keys."));
        return;
    }
    Document &document = workspace.document();
    document.apply(Workspace::tr("Delete"), edit::deleteNodes(document.committedScene(), document.context(), whole));
}

void moveNodes(Workspace &workspace, const edit::NodeIds &ids, const edit::Place &place)
{
    const Scene scene = workspace.document().committedScene();
    const Result<Scene> moved = edit::reparent(scene, workspace.context(), ids, place, workspace.time());
    if (!moved)
        return say(workspace, moved.error());
    const bool stays = std::ranges::all_of(edit::topmost(scene, ids),
                                           [&](int index) { return scene.node(index).parent == place.parent; });
    const Node *parent = scene.find(place.parent);
    if (!moved.warnings().empty()) {
        say(workspace, moved.warnings().front());
    } else if (!stays && parent && isJoint(*parent)) {
        emit workspace.message(
            Workspace::tr("It keeps its distance from %1. Edit > Snap to Parent puts it there.").arg(parent->name));
    }
    workspace.document().apply(stays ? Workspace::tr("Reorder") : Workspace::tr("Change Parent"), *moved);
}

void toggleVisible(Workspace &workspace, const edit::NodeIds &ids)
{
    Scene scene = workspace.document().committedScene();
    const bool hide = std::ranges::any_of(
        ids, [&](const NodeId &id) { return scene.find(id) && workspace.value({id, "visible"}) >= 0.5; });
    for (const NodeId &id : ids) {
        if (workspace.state({id, "visible"}) == ChannelState::Still)
            scene = edit::setVisible(scene, workspace.context(), {id}, !hide);
        else
            scene = edit::setKey(scene, workspace.context(), {id, "visible"}, workspace.time(), hide ? 0 : 1);
    }
    workspace.document().apply(hide ? Workspace::tr("Hide") : Workspace::tr("Show"), scene);
}

void togglePickable(Workspace &workspace, const edit::NodeIds &ids)
{
    Scene scene = workspace.document().committedScene();
    const bool locks = std::ranges::any_of(ids, [&](const NodeId &id) {
        const Node *node = scene.find(id);
        return node && workspace.catalog().kindOf(*node).get<bool>(*node, "pickable");
    });
    for (const NodeId &id : ids)
        scene = edit::setValue(scene, workspace.context(), id, "pickable", !locks);
    workspace.document().apply(locks ? Workspace::tr("Lock") : Workspace::tr("Unlock"), scene);
}

void addMannequin(Workspace &workspace, const Proportions &proportions)
{
    applyAndSelect(workspace, Workspace::tr("Add Mannequin"),
                   edit::addMannequin(workspace.document().committedScene(), proportions));
}

} // namespace marey::document
