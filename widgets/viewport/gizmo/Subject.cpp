#include "widgets/viewport/gizmo/Subject.h"

#include "model/edit/poses/Posed.h"
#include "model/eval/Holders.h"
#include "model/scene/Capture.h"

#include <Eigen/SVD>

namespace marey::viewport {

using namespace kinematics;
using document::ChannelValues;

namespace {

Matrix3 invertible(const Matrix3 &linear)
{
    constexpr double least = 1e-9;
    if (std::abs(linear.determinant()) > least * std::pow(linear.norm(), 3))
        return linear;
    const Eigen::JacobiSVD<Matrix3, Eigen::NoQRPreconditioner> parts(linear, Eigen::ComputeFullU | Eigen::ComputeFullV);
    if (parts.info() != Eigen::Success)
        return Matrix3::Identity();
    const Vector3 stretch = parts.singularValues().unaryExpr([](double value) { return value > least ? value : 1; });
    return parts.matrixU() * stretch.asDiagonal() * parts.matrixV().transpose();
}

QString channelOf(const QString &property, int axis)
{
    return property + '.' + QChar('x' + axis);
}

void shiftAll(const Subject &subject, const QString &property, const Vector3 &from, const Vector3 &by,
              ChannelValues &values)
{
    for (int axis = 0; axis < 3; ++axis)
        subject.shift(channelOf(property, axis), from[axis], by[axis], values);
}

} // namespace

Subject::Subject(const eval::Frame &frame, int node)
    : id(frame.compiled().scene().node(node).id),
      origin(frame.world(node).translation()),
      parent(invertible(frame.parentWorld(node).linear())),
      joint(frame.compiled().node(node).joint),
      angles(frame.vector(node, scene::rotationSlot)),
      keyedAngles(edit::keyedAngles(frame, node))
{
    const scene::Scene &scene = frame.compiled().scene();
    const scene::NodeKind &kind = *frame.compiled().node(node).kind;
    state = frame.link(node).state;

    if (const scene::ChannelSpec *first = kind.channel("tip.x"))
        tip = frame.vector(node, first->slot);
    isTarget = kind.property("effector") != nullptr;
    for (int axis = 0; axis < 3; ++axis) {
        hasAngle[axis] = kind.isFree(scene.node(node), kind.channels()[scene::rotationSlot + axis]);
        travels = travels || kind.isFree(scene.node(node), kind.channels()[axis]) ||
                  scene::isAnimated(scene, {id, channelOf("translation", axis)});
    }
}

void Subject::shift(const QString &channel, double from, double by, ChannelValues &values) const
{
    // Rounded, so that three snapped steps of 0.1 make 0.3.
    constexpr double digits = 1e10;
    if (std::abs(by) > 1e-9)
        values[{id, channel}] = std::round((from + by) * digits) / digits + 0.0;
}

void Subject::move(const Vector3 &travel, ChannelValues &values) const
{
    shiftAll(*this, "translation", state.translation, parent.inverse() * travel, values);
}

void Subject::moveTip(const Vector3 &travel, ChannelValues &values) const
{
    if (tip)
        shiftAll(*this, "tip", *tip, invertible(ownAxes() * state.scale.asDiagonal()).inverse() * travel, values);
}

void Subject::turn(const Vector3 &axis, double degrees, ChannelValues &values) const
{
    // An axis is the normal of a plane, so it goes by the transpose, and a mirror reverses it. Under a stretched
    // parent this is the turn that keeps points within the plane of the ring.
    const Vector3 inParent = std::copysign(1.0, parent.determinant()) * (parent.transpose() * axis).stableNormalized();
    const Vector3 about = joint.frame.conjugate() * inParent;
    const Quaternion start = fromAngles(angles, joint.order);

    const int steps = static_cast<int>(std::ceil(std::abs(degrees) / 5));
    Vector3 turned = angles;
    for (int step = 1; step <= steps; ++step)
        turned = toAngles(Eigen::AngleAxisd(toRadians(degrees * step / steps), about) * start, joint.order, turned);
    // Passing near gimbal lock swings two angles half round, and the curves would go that long way too.
    if (((turned - keyedAngles).array().abs() > 90).count() > 1)
        turned = toAngles(fromAngles(turned, joint.order), joint.order, keyedAngles);
    shiftAll(*this, "rotation", angles, turned - angles, values);
}

void Subject::stretch(const Vector3 &factors, ChannelValues &values) const
{
    shiftAll(*this, "scale", state.scale, state.scale.cwiseProduct(factors) - state.scale, values);
}

Matrix3 Subject::gimbalAxes(int turns) const
{
    Vector3 made = angles;
    for (int inner = 0; inner < 3 - turns; ++inner)
        made[joint.order.axes[inner]] = 0;
    return parent * (joint.frame * fromAngles(made, joint.order)).toRotationMatrix();
}

Matrix3 Subject::motionAxes() const
{
    return gimbalAxes(3) * joint.frame.conjugate().toRotationMatrix();
}

Matrix3 Subject::ownAxes() const
{
    JointState unscaled = state;
    unscaled.scale.setOnes();
    return parent * localTransform(joint, unscaled).linear();
}

std::vector<Subject> subjectsOf(const eval::Frame &frame, const document::Selection &selection)
{
    const scene::Scene &scene = frame.compiled().scene();
    std::vector<int> nodes;
    std::vector<bool> isSelected(scene.nodeCount());
    for (const NodeId &id : selection.nodes) {
        const int node = scene.indexOf(id);
        if (node != scene::Scene::noNode && frame.isVisible(node) && frame.world(node).matrix().allFinite()) {
            nodes.push_back(node);
            isSelected[node] = true;
        }
    }
    std::vector<Subject> subjects;
    for (const int node : nodes) {
        int above = scene.parentOf(node);
        while (above != scene::Scene::noNode && !isSelected[above])
            above = scene.parentOf(above);
        const eval::ConstraintBinding *grip = eval::constraintHolding(frame, node, eval::Constraint::Parent);
        if (above == scene::Scene::noNode)
            subjects.emplace_back(frame, grip ? grip->node : node);
    }
    return subjects;
}

void reachBy(const eval::Frame &frame, const eval::Limb &limb, const Vector3 &travel, ChannelValues &values)
{
    for (const auto &[index, slot, value] : eval::reach(frame, limb, limb.position(frame) + travel)) {
        if (std::abs(value - frame.value(index, slot)) > 1e-9)
            values[edit::channelAt(frame, index, slot)] = value;
    }
}

} // namespace marey::viewport
