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
    /// A new camera takes the viewport's view, and a new path is drawn in it.
    AddMenu(document::Workspace &workspace, viewport::ViewportWidget &viewport, QWidget *parent);

private:
    void addMannequins(const QString &icon);
    void addKind(const scene::NodeKind &kind);
    void addEntry(QMenu &menu, const QString &text, const QString &icon, const QString &what, const scene::Node &node);

    document::Workspace &m_workspace;
    viewport::ViewportWidget &m_viewport;
};

} // namespace marey::gui
