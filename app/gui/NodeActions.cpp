#include "app/gui/NodeActions.h"

#include "model/document/NodeCommands.h"
#include "widgets/common/Actions.h"

namespace marey::gui {

using common::makeAction;
using namespace scene;

NodeActions::NodeActions(document::Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    addNodeActions();
    addSeparator();
    addParentActions();
    addSeparator();
    m_selectAll = makeAction(this, {tr("S&elect All"), tr("Select every node"), {QKeySequence::SelectAll}}, [this] {
        document::Selection everything;
        for (const NodePtr &node : m_workspace.scene().nodes())
            everything.nodes.push_back(node->id);
        m_workspace.setSelection(everything);
    });
    m_all << m_selectAll;
    for (QAction *action : viewActions())
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);

    connect(&workspace, &document::Workspace::selectionChanged, this, &NodeActions::updateState);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const SceneChange &change) {
        if (change.hierarchy)
            updateState();
    });
    updateState();
}

void NodeActions::addNodeActions()
{
    m_delete = makeAction(this, {tr("De&lete"), tr("Remove the selected nodes and all below them"), {Qt::Key_Delete}},
                          [this] { document::deleteSelection(m_workspace); });
    m_all << makeAction(this, {tr("Re&name"), tr("Type a new name for the selected node"), {Qt::Key_F2}},
                        [this] { emit renameWanted(); })
          << makeAction(this,
                        {tr("Dupli&cate"), tr("Copy the selected nodes and all below them"), {Qt::CTRL | Qt::Key_D}},
                        [this] { document::duplicateSelection(m_workspace); })
          << m_delete
          << makeAction(this, {tr("&Hide/Show"), tr("Hide the selected nodes, or show them again"), {Qt::Key_H}, "eye"},
                        [this] { document::toggleVisible(m_workspace, m_workspace.selection().nodes); })
          << makeAction(this,
                        {tr("Loc&k/Unlock"),
                         tr("Let clicks in the viewport pass through the selected nodes, or pick them again"),
                         {Qt::CTRL | Qt::Key_L},
                         "lock"},
                        [this] { document::togglePickable(m_workspace, m_workspace.selection().nodes); })
          << makeAction(this,
                        {tr("Sho&w/Hide Channels"),
                         tr("List the selected nodes' channels in the tree, or take them away"),
                         {Qt::Key_C},
                         "channels"},
                        [this] { emit channelsWanted(); });
}

void NodeActions::addParentActions()
{
    const auto snap = [this] {
        document::Document &document = m_workspace.document();
        document.apply(tr("Snap to Parent"), edit::snapToParent(document.committedScene(), document.context(),
                                                                m_workspace.selection().nodes, m_workspace.time()));
    };
    m_parent = makeAction(
        this, {tr("&Parent to Last Selected"), tr("Put the other selected nodes under the last"), {Qt::Key_P}}, [this] {
            edit::NodeIds children = m_workspace.selection().nodes;
            children.pop_back();
            document::moveNodes(m_workspace, children, {m_workspace.selection().current()});
        });
    m_unparent = makeAction(
        this, {tr("Unparen&t"), tr("Move the selected nodes to the top level"), {Qt::SHIFT | Qt::Key_P}}, [this] {
            edit::NodeIds children = m_workspace.selection().nodes;
            std::erase_if(children,
                          [this](const NodeId &id) { return m_workspace.scene().find(id)->parent.isEmpty(); });
            document::moveNodes(m_workspace, children, {});
        });
    m_all << makeAction(this, {tr("&Snap to Parent"), tr("Put the selected nodes at their parents' origins")}, snap)
          << m_parent << m_unparent;
}

void NodeActions::addSeparator()
{
    m_all << new QAction(this);
    m_all.last()->setSeparator(true);
}

void NodeActions::updateState()
{
    const edit::NodeIds &selected = m_workspace.selection().nodes;
    const auto hasParent = [this](const NodeId &id) {
        const Node *node = m_workspace.scene().find(id);
        return node && !node->parent.isEmpty();
    };
    for (QAction *action : std::as_const(m_all))
        action->setEnabled(!selected.empty());
    m_parent->setEnabled(selected.size() > 1);
    m_unparent->setEnabled(std::ranges::any_of(selected, hasParent));
    m_selectAll->setEnabled(m_workspace.scene().nodeCount() > 0);
}

} // namespace marey::gui
