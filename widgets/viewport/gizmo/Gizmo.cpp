#include "widgets/viewport/gizmo/Gizmo.h"

#include "model/eval/Holders.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/overlay/Strokes.h"

#include <QCoreApplication>

namespace marey::viewport {

using document::ChannelValues;
using kinematics::JointType;
namespace colors = common::colors;

namespace {

QString letter(int axis)
{
    return QChar('X' + axis);
}

std::vector<Handle> moveHandles(const Subject &lead, const ToolSettings &settings, const Screen &screen)
{
    const Matrix3 axes = settings.usesLocalAxes ? lead.ownAxes().colwise().normalized().eval() : Matrix3::Identity();
    const auto along = [&](const Vector3 &u, const Vector3 &v, const Vector3 &w) {
        return [=, rigs = settings.rigs](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
            if (rigs || !subject.isJoint() || subject.travels)
                subject.move(amount.x() * u + amount.y() * v + amount.z() * w, values);
        };
    };
    const Vector3 none = Vector3::Zero();
    std::vector<Handle> handles;
    for (const auto &[a, b] : {std::pair(0, 1), std::pair(0, 2), std::pair(1, 2)}) {
        if (!isEdgeOn(screen, lead.origin, axes.col(a), axes.col(b)))
            handles.push_back({letter(a) + letter(b), colors::axes[3 - a - b],
                               squareGrip(screen, lead.origin, axes.col(a), axes.col(b)),
                               along(axes.col(a), axes.col(b), none)});
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (!pointsAtEye(screen, lead.origin, axes.col(axis)))
            handles.push_back({letter(axis), colors::axes[axis], arrowGrip(screen, lead.origin, axes.col(axis)),
                               along(axes.col(axis), none, none)});
    }
    handles.push_back({"XYZ", colors::text, dotGrip(screen, lead.origin),
                       along(Vector3::UnitX(), Vector3::UnitY(), Vector3::UnitZ())});
    return handles;
}

/// A tip that would hide under the centre of the gizmo, as a new joint's does, is pulled out from beside it.
void addTipHandle(std::vector<Handle> &handles, const Subject &joint, const Vector3 &tip, const Screen &screen)
{
    Vector3 aside = Vector3::Zero();
    if (length(screen.at(tip) - screen.at(joint.origin)) < 14)
        aside = -22 * screen.pixel(tip) * (screen.right() + screen.up());
    if (!screen.isInFront(tip))
        return;
    handles.push_back({QObject::tr("Tip"), colors::captured.lighter(115), dotGrip(screen, tip + aside),
                       [id = joint.id, aside](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
                           if (subject.id == id)
                               subject.moveTip(aside + amount, values);
                       }});
}

std::vector<Handle> turnHandles(const Subject &lead, const ToolSettings &settings, const Screen &screen)
{
    std::vector<Handle> handles;
    const auto add = [&](const QString &name, const QColor &color, const Vector3 &u, const Vector3 &v, double radius) {
        const Vector3 axis = u.cross(v).normalized();
        handles.push_back(
            {name, color, ringGrip(screen, lead.origin, u, v, radius),
             [axis, rigs = settings.rigs](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
                 if (rigs || subject.joint.type == JointType::Ball)
                     subject.turn(axis, amount.x(), values);
             }});
    };
    add(QObject::tr("View"), colors::text, screen.right(), screen.up(), ringReach + 16);
    const Matrix3 axes =
        settings.usesLocalAxes ? lead.gimbalAxes(3).colwise().normalized().eval() : Matrix3::Identity();
    for (int axis = 0; axis < 3; ++axis)
        add(letter(axis), colors::axes[axis], axes.col((axis + 1) % 3), axes.col((axis + 2) % 3), ringReach);
    return handles;
}

std::vector<Handle> scaleHandles(const Subject &lead, const ToolSettings &settings, const Screen &screen)
{
    const auto along = [&](const Vector3 &share) {
        return [share, rigs = settings.rigs](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
            if (rigs || !subject.isJoint())
                subject.stretch(Vector3::Ones() + (amount.x() - 1) * share, values);
        };
    };
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const Vector3 direction = lead.ownAxes().col(axis).normalized();
        if (!pointsAtEye(screen, lead.origin, direction))
            handles.push_back({letter(axis), colors::axes[axis], knobGrip(screen, lead.origin, direction),
                               along(Vector3::Unit(axis))});
    }
    handles.push_back({"XYZ", colors::text, knobGrip(screen, lead.origin, std::nullopt), along(Vector3::Ones())});
    return handles;
}

/// Empty unless something else has the say in what the handles change.
QString noteOnHolder(const eval::Frame &frame, int node, bool turns)
{
    const scene::Scene &scene = frame.compiled().scene();
    if (const int holder = frame.compiled().entries()[node].heldBy;
        holder != scene::Scene::noNode && scene.node(node).type == scene::parentConstraintType)
        return QObject::tr("%1 carries this, and the handles change its grip. Shift+D puts it down")
            .arg(scene.node(holder).name);
    if (const eval::IkBinding *pin = eval::targetHolding(frame, node))
        return QObject::tr("%1 holds this joint. Move that, or release it (Shift+U)").arg(scene.node(pin->target).name);
    if (const eval::ConstraintBinding *aim =
            turns ? eval::constraintHolding(frame, node, eval::Constraint::Aim) : nullptr)
        return QObject::tr("This aims at %1. Move that, or lower the constraint's weight")
            .arg(scene.node(aim->target).name);
    return {};
}

} // namespace

Gizmo::Gizmo(const eval::Frame &frame, const document::Selection &selection, const ToolSettings &settings,
             const Screen &screen)
    : subjects(subjectsOf(frame, selection))
{
    if (subjects.empty() || !screen.isInFront(subjects.back().origin))
        return;
    const Subject &lead = subjects.back();
    const ToolMode mode = settings.mode == ToolMode::Ik && lead.isTarget ? ToolMode::Move : settings.mode;
    if (mode == ToolMode::Select || mode == ToolMode::Ik)
        return;

    if (lead.isJoint() && !settings.rigs && !(mode == ToolMode::Move && lead.travels)) {
        verb = QObject::tr("Pose");
        handles = lead.joint.type == JointType::Ball ? turnHandles(lead, settings, screen) : jointHandles(lead, screen);
        if (mode != ToolMode::Rotate || handles.empty())
            note = QObject::tr("These handles pose the joint. To move it, turn on Rig (B)");

    } else if (mode == ToolMode::Move) {
        verb = QObject::tr("Move");
        handles = moveHandles(lead, settings, screen);
        if (lead.tip && settings.rigs)
            addTipHandle(handles, lead, frame.world(frame.compiled().scene().indexOf(lead.id)) * *lead.tip, screen);
    } else if (mode == ToolMode::Rotate) {
        verb = QObject::tr("Rotate");
        handles = turnHandles(lead, settings, screen);
    } else {
        verb = QObject::tr("Scale");
        handles = scaleHandles(lead, settings, screen);
    }
    if (lead.isJoint() && settings.rigs)
        note = mode == ToolMode::Move ? QObject::tr("Rig: the arrows place the joint, and the teal dot its tip")
                                      : QObject::tr("Rig: this changes how the joint sits on its parent");
    else if (const QString holder =
                 noteOnHolder(frame, frame.compiled().scene().indexOf(lead.id), verb != QObject::tr("Move"));
             !holder.isEmpty())
        note = holder;
}

Handle *Gizmo::find(const QString &name)
{
    const auto found = std::ranges::find(handles, name, &Handle::name);
    return found == handles.end() ? nullptr : &*found;
}

QString Gizmo::nameAt(const QPointF &point) const
{
    QString name;
    double nearest = 7;
    for (const Handle &handle : handles) {
        if (const double distance = handle.grip->distance(point); distance <= nearest) {
            nearest = distance;
            name = handle.name;
        }
    }
    return name;
}

} // namespace marey::viewport
