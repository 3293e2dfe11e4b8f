#pragma once

#include "model/document/Workspace.h"

#include <QMenu>

namespace marey::viewport {
class ViewportWidget;
}

namespace marey::gui {

/// An entry for each of the catalog's kinds. One whose first property is a choice has a submenu of those.
class AddMenu : public QMenu
{
    Q_OBJECT

public:
    /// A new camera takes the viewport's view.
    AddMenu(document::Workspace &workspace, const viewport::ViewportWidget &viewport, QWidget *parent);

private:
    void addKind(const scene::NodeKind &kind);
    void addEntry(QMenu &menu, const QString &text, const QString &icon, const QString &what, const scene::Node &node);
    void addWalker();
    void addTarget(const QString &step, scene::Node target);
    /// The node, put where the selection and the view suggest.
    scene::Node placed(scene::Node node) const;

    document::Workspace &m_workspace;
    const viewport::ViewportWidget &m_viewport;
};

} // namespace marey::gui
