#include "app/gui/AddMenu.h"

#include "model/document/NodeCommands.h"
#include "model/eval/Frame.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

namespace marey::gui {

using namespace scene;

namespace {

/// Null unless the first of the kind's own properties that is ever shown is a choice.
const PropertySpec *leadingChoice(const Catalog &catalog, const NodeKind &kind)
{
    const auto own = std::span(kind.properties()).subspan(catalog.kind({}).properties().size());
    const auto first = std::ranges::find(own, false, &PropertySpec::hidden);
    return first != own.end() && first->type == PropertyType::Choice ? &*first : nullptr;
}

/// Does nothing unless the kind has such a property.
void offer(Node &node, const NodeKind &kind, const QString &key, const Value &value)
{
    const PropertySpec *spec = kind.property(key);
    if (spec && whyInvalid(*spec, value).isEmpty() && value != spec->defaultValue)
        node.values[key] = value;
}

/// A file's defaults give a shape 2 m across and a joint with no bone, which are no start for a figure.
Node startingNode(const NodeKind &kind, const PropertySpec *choice = nullptr, const QString &chosen = {})
{
    Node node{.name = kind.type(), .type = kind.type()};
    if (choice) {
        node.values[choice->key] = chosen;
        if (choice->key == "shape")
            node.name = chosen;
        else if (choice->key == kind.type())
            node.name = chosen + '-' + kind.type();
    }
    if (kind.property("shape")) {
        const double size = chosen == "plane" || chosen == "formula" ? 1 : 0.25;
        offer(node, kind, "size", Vec3{size, size, size});
    }
    offer(node, kind, "tip", Vec3{0, 0.4, 0});
    return node;
}

} // namespace

AddMenu::AddMenu(document::Workspace &workspace, const viewport::ViewportWidget &viewport, QWidget *parent)
    : QMenu(tr("&Add"), parent), m_workspace(workspace), m_viewport(viewport)
{
    for (const NodeKind &kind : workspace.catalog().kinds()) {
        // Only an import can give a character its skeleton and its clip.
        if (kind.type() != "character")
            addKind(kind);
    }
}

void AddMenu::addKind(const NodeKind &kind)
{
    const QString text = QString(kind.label()).replace('&', "&&");
    const PropertySpec *choice = leadingChoice(m_workspace.catalog(), kind);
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
    const QString tip = m_workspace.catalog().kindOf(node).property("effector")
                            ? tr("%1 for the selected node to reach")
                            : tr("%1 under the selected node, or at the top level");
    menu.addAction(common::makeAction(&menu, {text, tip.arg(step), {}, icon},
                                      [this, step, node] { document::addNode(m_workspace, step, placed(node)); }));
}

Node AddMenu::placed(Node node) const
{
    const NodeKind &kind = m_workspace.catalog().kindOf(node);
    const NodeId selected = m_workspace.selection().current();
    const PropertySpec *effector = kind.property("effector");
    if (effector && effector->type == PropertyType::Reference) {
        // Under its own effector, a target would run away as the limb reached for it.
        offer(node, kind, "softness", 0.03);
        if (const int index = m_workspace.scene().indexOf(selected); index != Scene::noNode) {
            node.name = m_workspace.scene().node(index).name + "-target";
            offer(node, kind, "effector", selected.text());
            offer(node, kind, "translation", kinematics::toValue(m_workspace.frame().world(index).translation()));
        }
    } else if (selected.isEmpty() && kind.property("fov")) {
        const render::Camera view = m_viewport.orbit().camera();
        offer(node, kind, "translation", kinematics::toValue(view.position));
        offer(node, kind, "rotation", Vec3{-m_viewport.orbit().pitch, m_viewport.orbit().yaw, 0});
        offer(node, kind, "fov", view.fov);
    } else {
        node.parent = selected;
    }
    return node;
}

} // namespace marey::gui
