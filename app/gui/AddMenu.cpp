#include "app/gui/AddMenu.h"

#include "app/gui/NewNodes.h"
#include "model/document/NodeCommands.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

namespace marey::gui {

using namespace scene;

namespace {

/// Null unless the first of the kind's own properties that is ever shown is a choice.
const PropertySpec *leadingChoice(const Catalog &catalog, const NodeKind &kind)
{
    const auto shared = std::ranges::count(catalog.kind({}).properties(), "Transform", &PropertySpec::group);
    const auto own = std::span(kind.properties()).subspan(shared);
    const auto first = std::ranges::find(own, false, &PropertySpec::hidden);
    return first != own.end() && first->type == PropertyType::Choice ? &*first : nullptr;
}

bool isTarget(const NodeKind &kind)
{
    const PropertySpec *effector = kind.property("effector");
    return effector && effector->type == PropertyType::Reference;
}

} // namespace

AddMenu::AddMenu(document::Workspace &workspace, viewport::ViewportWidget &viewport, QWidget *parent)
    : QMenu(tr("&Add"), parent), m_workspace(workspace), m_viewport(viewport)
{
    NodeFamily last = NodeFamily::Plain;
    for (const NodeKind &kind : workspace.catalog().kinds()) {
        if (const NodeFamily family = familyOf(workspace.catalog(), kind.type()); std::exchange(last, family) != family)
            addSeparator();
        if (kind.type() == "joint") {
            const QString tip = tr("Add a ball joint at the tip of the selected bone, or start a chain of them");
            addAction(common::makeAction(this, {tr("Bone"), tip, {Qt::Key_J}, kind.icon()},
                                         [this] { addBone(m_workspace, tr("Add Bone")); }));
        }

        if (kind.type() == "character") {
            const QString tip = tr("Add a figure that walks the selected path with no capture");
            addAction(common::makeAction(this, {tr("Walker"), tip, {}, kind.icon()},
                                         [this] { document::addWalker(m_workspace); }));
            addMannequins(kind.icon());
        } else if (kind.type() != "model" && !isConstraint({.type = kind.type()})) {
            addKind(kind);
        }
    }
}

void AddMenu::addMannequins(const QString &icon)
{
    QMenu &menu = *addMenu(common::icon(icon), tr("Mannequin"));
    const std::array<std::pair<QString, Proportions>, 3> builds{
        {{tr("Adult"), {}},
         {tr("Child"), {.legs = 0.56, .trunk = 0.66, .arms = 0.6, .width = 0.68, .girth = 1.15, .head = 1.5}},
         {tr("Giant"), {.legs = 1.1, .trunk = 1.45, .arms = 1.4, .width = 1.9, .girth = 1.45, .head = 0.9}}}};
    for (const auto &[name, proportions] : builds) {
        menu.addAction(
            common::makeAction(&menu, {name, tr("Add a skinned figure to pose and key")},
                               [this, chosen = proportions] { document::addMannequin(m_workspace, chosen); }));
    }
}

void AddMenu::addKind(const NodeKind &kind)
{
    const QString text = QString(kind.label()).replace('&', "&&");
    if (kind.type() == u"path") {
        const QString tip = tr("Click on the ground to make a path; what is selected follows it");
        return addAction(common::makeAction(this, {text, tip, {}, kind.icon()}, [this] { m_viewport.drawPath(); }));
    }
    const PropertySpec *choice = leadingChoice(m_workspace.context(), kind);
    if (!choice)
        return addEntry(*this, text, kind.icon(), kind.label(), startingNode(kind));
    QMenu &menu = *addMenu(common::icon(kind.icon()), text);
    for (const QString &chosen : choice->choices) {
        const QString label = chosen.left(1).toUpper() + chosen.mid(1);
        addEntry(menu, QString(label).replace('&', "&&"), {}, label + ' ' + kind.label(),
                 startingNode(kind, choice, chosen));
    }
}

void AddMenu::addEntry(QMenu &menu, const QString &text, const QString &icon, const QString &what, const Node &node)
{
    const QString step = tr("Add %1").arg(what);
    const bool reaches = isTarget(m_workspace.catalog().kindOf(node));
    const QString tip =
        reaches ? tr("%1 for the selected node to reach") : tr("%1 under the selected node, or at the top level");
    menu.addAction(common::makeAction(&menu, {text, tip.arg(step), {}, icon}, [this, step, node, reaches] {
        if (reaches)
            addTarget(m_workspace, step, node);
        else
            addPlaced(m_workspace, step, node, m_viewport.orbit());
    }));
}

} // namespace marey::gui
