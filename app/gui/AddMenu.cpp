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
    const auto shared = std::ranges::count(catalog.kind({}).properties(), "Transform", &PropertySpec::group);
    const auto own = std::span(kind.properties()).subspan(shared);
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

constexpr double ballRadius = 0.5;
/// Leaves room for a rope to hang and a flock to wheel, within the first view.
constexpr double systemHeight = 1.6;

bool isBall(const NodeKind &kind)
{
    return kind.property("solid") && kind.property("radius");
}

/// The menu's parts, with a line between each and the next.
enum class Section { Plain, Systems, Influences };

Section sectionOf(const Catalog &catalog, const QString &type)
{
    const SimulatedKind *kind = catalog.simulatedKind(type);
    if (!kind)
        return Section::Plain;
    return kind->isSystem ? Section::Systems : Section::Influences;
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
    if (isBall(kind))
        offer(node, kind, "radius", ballRadius);
    offer(node, kind, "tip", Vec3{0, 0.4, 0});
    // Like the default sun, which it replaces: a level light would leave the ground dark.
    if (kind.property("light") && chosen == "directional")
        offer(node, kind, "rotation", Vec3{-55, -10, 0});
    return node;
}

bool isTarget(const NodeKind &kind)
{
    const PropertySpec *effector = kind.property("effector");
    return effector && effector->type == PropertyType::Reference;
}

int countJointsAbove(const Scene &scene, int node)
{
    int count = 0;
    while ((node = scene.parentOf(node)) != Scene::noNode)
        count += eval::isJoint(scene.node(node)) ? 1 : 0;
    return count;
}

} // namespace

AddMenu::AddMenu(document::Workspace &workspace, viewport::ViewportWidget &viewport, QWidget *parent)
    : QMenu(tr("&Add"), parent), m_workspace(workspace), m_viewport(viewport)
{
    Section last = Section::Plain;
    for (const NodeKind &kind : workspace.catalog().kinds()) {
        if (const Section section = sectionOf(workspace.catalog(), kind.type());
            std::exchange(last, section) != section)
            addSeparator();
        // Only an import can give any other character its skeleton and its clip.
        if (kind.type() == "character")
            addWalker();
        else
            addKind(kind);
    }
}

void AddMenu::addWalker()
{
    const QString tip = tr("Add a figure that walks the selected path with no capture");
    addAction(
        common::makeAction(this, {tr("Walker"), tip, {}, "character"}, [this] { document::addWalker(m_workspace); }));
}

void AddMenu::addKind(const NodeKind &kind)
{
    const QString text = QString(kind.label()).replace('&', "&&");
    if (kind.type() == u"path") {
        const QString tip = tr("Click on the ground to make a path; what is selected follows it");
        return addAction(common::makeAction(this, {text, tip, {}, kind.icon()}, [this] { m_viewport.drawPath(); }));
    }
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
    const bool reaches = isTarget(m_workspace.catalog().kindOf(node));
    const QString tip =
        reaches ? tr("%1 for the selected node to reach") : tr("%1 under the selected node, or at the top level");
    menu.addAction(common::makeAction(&menu, {text, tip.arg(step), {}, icon}, [this, step, node, reaches] {
        if (reaches)
            addTarget(step, node);
        else
            document::addNode(m_workspace, step, placed(node));
    }));
}

/// It goes at the top level: under its own effector, it would run away as the limb reached for it.
void AddMenu::addTarget(const QString &step, Node target)
{
    const NodeKind &kind = m_workspace.catalog().kindOf(target);
    Scene scene = m_workspace.document().committedScene();
    NodeId effector = m_workspace.selection().current();
    offer(target, kind, "softness", 0.03);
    if (const int index = scene.indexOf(effector); index != Scene::noNode) {
        const eval::Frame &frame = m_workspace.frame();
        const QString name = scene.node(index).name;
        // A forearm's own origin is the elbow, so its tip has to stand for the hand.
        kinematics::Vector3 end = kinematics::Vector3::Zero();
        if (eval::isJoint(scene.node(index)) && countJointsAbove(scene, index) < 2)
            end = frame.vector(index, frame.compiled().node(index).kind->slot("tip"));
        const Node tip{.name = name + "-tip",
                       .type = "group",
                       .parent = effector,
                       .values = {{"translation", kinematics::toValue(end)}}};
        if (const auto longer = edit::addNode(scene, tip); longer && !end.isZero()) {
            scene = longer->scene;
            effector = longer->nodes.front();
        }
        target.name = name + "-target";
        offer(target, kind, "effector", effector.text());
        offer(target, kind, "translation", kinematics::toValue(frame.world(index) * end));
    }
    const Result<edit::NodeEdit> added = edit::addNode(scene, std::move(target));
    if (!added)
        return;
    m_workspace.document().apply(step, added->scene);
    if (m_workspace.scene().find(added->nodes.front()))
        m_workspace.setSelection({added->nodes});
    if (effector.isEmpty() || countJointsAbove(scene, scene.indexOf(effector)) == 0)
        emit m_workspace.message(tr("This target moves nothing yet: give it an effector that hangs from joints."));
}

Node AddMenu::placed(Node node) const
{
    const NodeKind &kind = m_workspace.catalog().kindOf(node);
    const Section section = sectionOf(m_workspace.catalog(), node.type);
    NodeId selected = m_workspace.selection().current();
    // A floor that is added straight after a fountain is not meant to hang from it.
    if (const Node *parent = m_workspace.scene().find(selected);
        parent && section != Section::Plain && m_workspace.catalog().simulatedKind(parent->type))
        selected = {};

    if (selected.isEmpty() && section == Section::Systems) {
        offer(node, kind, "translation", Vec3{0, systemHeight, 0});
    } else if (selected.isEmpty() && isBall(kind)) {
        offer(node, kind, "translation", Vec3{0, ballRadius, 0});
    } else if (selected.isEmpty() && kind.property("light")) {
        offer(node, kind, "translation", Vec3{0, 2, 1.5});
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
