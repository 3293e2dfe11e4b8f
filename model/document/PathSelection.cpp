#include "model/document/PathSelection.h"

namespace marey::document {

using namespace scene;

namespace {

int pointCount(const Node *path)
{
    return path && path->points ? static_cast<int>(path->points->size()) : 0;
}

} // namespace

PathSelection &PathSelection::of(Workspace &workspace)
{
    auto *found = workspace.findChild<PathSelection *>(QString(), Qt::FindDirectChildrenOnly);
    return *(found ? found : new PathSelection(workspace));
}

PathSelection::PathSelection(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
{
    connect(&workspace, &Workspace::selectionChanged, this, &PathSelection::followSelection);
    connect(&workspace.document(), &Document::sceneChanged, this, &PathSelection::followScene);
    followSelection();
}

void PathSelection::setPoint(std::optional<int> point)
{
    if (point && (*point < 0 || *point >= pointCount(path())))
        point.reset();
    if (std::exchange(m_point, point) != point)
        emit changed();
}

void PathSelection::followSelection()
{
    NodeId chosen;
    for (const NodeId &id : m_workspace.selection().nodes) {
        if (const Node *node = m_workspace.scene().find(id); node && isPath(*node))
            chosen = id;
    }
    if (std::exchange(m_path, chosen) == chosen)
        return;
    m_point.reset();
    emit changed();
}

/// When points come or go, an index may stand for another point than it did.
void PathSelection::followScene(const SceneChange &change)
{
    if (pointCount(change.before.find(m_path)) != pointCount(path()))
        setPoint({});
}

} // namespace marey::document
