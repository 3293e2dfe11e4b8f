#pragma once

#include "model/document/Workspace.h"

namespace marey::document {

/// The selected path, and the one of its points that is picked out. All views of a workspace share one.
class PathSelection : public QObject
{
    Q_OBJECT

public:
    static PathSelection &of(Workspace &workspace);

    /// The last of the selected nodes that is a path; null if none is. It does not outlive the next edit.
    const scene::Node *path() const { return m_workspace.scene().find(m_path); }
    /// Always one that the path has.
    std::optional<int> point() const { return m_point; }
    void setPoint(std::optional<int> point);

signals:
    /// Another path or point is selected.
    void changed();

private:
    explicit PathSelection(Workspace &workspace);

    void followSelection();
    void followScene(const scene::SceneChange &change);

    Workspace &m_workspace;
    NodeId m_path;
    std::optional<int> m_point;
};

} // namespace marey::document
