#include "app/gui/NewNodes.h"

#include "model/document/NodeCommands.h"
#include "model/edit/poses/Pins.h"
#include "model/eval/Frame.h"

namespace marey::gui {

using kinematics::Vector3;
using namespace scene;

namespace {

/// Does nothing unless the kind has such a property.
void offer(Node &node, const NodeKind &kind, const QString &key, const Value &value)
{
    const PropertySpec *spec = kind.property(key);
    if (spec && whyInvalid(*spec, value).isEmpty() && value != spec->defaultValue)
        node.values[key] = value;
}

constexpr double shapeSize = 0.25;
constexpr double ballRadius = 0.5;
/// Leaves room for a rope to hang and a flock to wheel, within the first view.
constexpr double systemHeight = 1.6;

bool isBall(const NodeKind &kind)
{
    return kind.property("solid") && kind.property("radius");
}

bool standsOnGround(const Node &node)
{
    return node.type == u"mesh" && QStringList{"sphere", "box", "cylinder", "cone", "capsule"}.contains(node.name);
}

/// In the node's own axes; zero unless it is a joint.
Vector3 tipOf(const document::Workspace &workspace, const NodeId &id)
{
    const Node *node = workspace.scene().find(id);
    if (!node || !scene::isJoint(*node))
        return Vector3::Zero();
    return kinematics::toVector(workspace.catalog().kindOf(*node).get<Vec3>(*node, "tip"));
}

/// An emitter on a joint sprays the way the bone points, and not back along the limb.
void aimAlongParent(const document::Workspace &workspace, Node &node)
{
    const NodeKind &kind = workspace.catalog().kindOf(node);
    const Node *joint = workspace.scene().find(node.parent);
    const PropertySpec *velocity = kind.property("velocity");
    if (!joint || !scene::isJoint(*joint) || !velocity || velocity->type != PropertyType::Vector3)
        return;
    Vector3 way = tipOf(workspace, joint->id);
    if (way.isZero())
        way = kinematics::toVector(workspace.catalog().kindOf(*joint).get<Vec3>(*joint, "translation"));
    const double speed = kinematics::toVector(kind.get<Vec3>(node, "velocity")).norm();
    if (!way.isZero())
        offer(node, kind, "velocity", kinematics::toValue(Vector3(speed * way.normalized())));
}

} // namespace

NodeFamily familyOf(const Catalog &catalog, const QString &type)
{
    const SimulatedKind *kind = catalog.simulatedKind(type);
    if (!kind)
        return NodeFamily::Plain;
    return kind->isSystem ? NodeFamily::Systems : NodeFamily::Influences;
}

Node startingNode(const NodeKind &kind, const PropertySpec *choice, const QString &chosen)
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
        const double size = chosen == "plane" || chosen == "formula" ? 1 : shapeSize;
        offer(node, kind, "size", Vec3{size, size, size});
    }
    if (isBall(kind))
        offer(node, kind, "radius", ballRadius);
    offer(node, kind, "tip", Vec3{0, 0.4, 0});
    // Like the default sun, which it replaces: a level light would leave the ground dark.
    if (kind.property("light") && chosen == "directional")
        offer(node, kind, "rotation", Vec3{-55, -10, 0});
    if (kind.property("light") && chosen == "spot")
        offer(node, kind, "rotation", Vec3{-50, 0, 0});
    return node;
}

void addPlaced(document::Workspace &workspace, const QString &step, Node node, const render::Orbit &view)
{
    const NodeKind &kind = workspace.catalog().kindOf(node);
    const NodeFamily family = familyOf(workspace.catalog(), node.type);
    NodeId selected = workspace.selection().current();
    // A floor that is added straight after a fountain is not meant to hang from it.
    if (const Node *parent = workspace.scene().find(selected);
        parent && family != NodeFamily::Plain && workspace.catalog().simulatedKind(parent->type))
        selected = {};

    if (selected.isEmpty() && family == NodeFamily::Systems) {
        offer(node, kind, "translation", Vec3{0, systemHeight, 0});
    } else if (selected.isEmpty() && isBall(kind)) {
        offer(node, kind, "translation", Vec3{0, ballRadius, 0});
    } else if (selected.isEmpty() && standsOnGround(node)) {
        offer(node, kind, "translation", Vec3{0, shapeSize, 0});
    } else if (selected.isEmpty() && kind.property("light")) {
        offer(node, kind, "translation", Vec3{0, 2, 1.5});
    } else if (selected.isEmpty() && kind.property("fov")) {
        offer(node, kind, "translation", kinematics::toValue(view.camera().position));
        offer(node, kind, "rotation", Vec3{-view.pitch, view.yaw, 0});
        offer(node, kind, "fov", view.camera().fov);
    } else {
        node.parent = selected;
        aimAlongParent(workspace, node);
    }
    if (scene::isJoint(node) && !tipOf(workspace, selected).isZero())
        emit workspace.message(QObject::tr("It starts where its parent does. Add > Bone (J) carries on from the tip."));
    else if (family == NodeFamily::Systems && workspace.time() == 0)
        emit workspace.message(QObject::tr("Press Space to see it move."));
    document::addNode(workspace, step, std::move(node));
}

void addTarget(document::Workspace &workspace, const QString &step, Node target)
{
    const Scene scene = workspace.document().committedScene();
    const NodeId effector = workspace.selection().current();
    if (const Result<edit::NodeEdit> added =
            edit::addIkTarget(scene, workspace.context(), effector, workspace.time())) {
        workspace.document().apply(step, added->scene);
        workspace.setSelection({added->nodes});
        return;
    }
    emit workspace.message(QObject::tr("This target moves nothing yet: give it an effector that hangs from joints."));
    document::addNode(workspace, step, std::move(target));
}

void addBone(document::Workspace &workspace, const QString &step)
{
    const NodeKind &kind = workspace.catalog().kind("joint");
    Node bone = startingNode(kind, kind.property("joint"), "ball");
    bone.name = "bone";
    bone.parent = workspace.selection().current();
    if (const Vector3 tip = tipOf(workspace, bone.parent); !tip.isZero()) {
        offer(bone, kind, "translation", kinematics::toValue(tip));
        offer(bone, kind, "tip", kinematics::toValue(tip));
    }
    document::addNode(workspace, step, std::move(bone));
}

} // namespace marey::gui
