#include "model/edit/nodes/Reparent.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Frame.h"
#include "model/eval/References.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Capture.h"

#include <algorithm>
#include <cmath>

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// Translation, rotation and scale, by slot.
using Pose = Eigen::Matrix<double, 9, 1>;

/// Without the rounding noise of a matrix product, so that 90 stays 90.
double tidy(double value)
{
    return std::abs(value) < 1e4 ? std::round(value * 1e11) / 1e11 + 0.0 : value;
}

ChannelRef slotChannel(const eval::Context &context, const Node &node, int slot)
{
    return {node.id, context.catalog().kindOf(node).channels()[slot].name};
}

Scene moveChannel(const Scene &scene, const eval::Context &context, const ChannelRef &channel, double time,
                  double wanted)
{
    const eval::ChannelFunction function(scene, context, channel);
    const double now = function.value(time);
    if (std::abs(wanted - now) <= 1e-11 * std::abs(now) || tidy(wanted) == now)
        return scene;
    if (!function.hasActiveCurve() && !function.isCaptured())
        return setStillValue(scene, context, channel, tidy(wanted));
    // A muted offset holds the channel's one curve, and is not ours to replace.
    if (function.source() && !function.hasActiveCurve())
        return scene;
    const Curve curve = function.source() ? *function.source() : Curve{.keys = {{time, 0}}};
    const bool multiplies = function.slot() >= scaleSlot && !function.isCaptured() && now != 0;
    return setCurve(scene, channel,
                    multiplies ? mappedValues(curve, wanted / now, 0) : mappedValues(curve, 1, tidy(wanted - now)));
}

bool isFlat(const Matrix3 &linear)
{
    return !(std::abs(linear.determinant()) > 1e-12 * linear.colwise().norm().prod());
}

/// The numbers that put the node where it is in `frame` from under a parent at `parent`. Neither parent may be flat.
Pose poseUnder(const eval::Frame &frame, int index, const Transform &parent, Pose pose)
{
    const eval::CompiledNode &node = frame.compiled().node(index);
    const Transform local = frame.parentWorld(index).inverse() * frame.world(index);
    const Transform change = parent.inverse() * frame.parentWorld(index);
    const Quaternion &axes = node.joint.frame;
    const Quaternion rotation = fromAngles(pose.segment<3>(rotationSlot), node.joint.order);

    // The whole turn, with a hinge's: what is left of the matrix without its scale.
    Matrix3 turn = local.linear() * node.upright.value_or(Quaternion::Identity()).inverse().toRotationMatrix();
    turn = isFlat(turn) ? (axes * rotation * axes.inverse()).toRotationMatrix()
                        : Matrix3(turn * pose.segment<3>(scaleSlot).cwiseInverse().asDiagonal());

    const Matrix3 wanted = change.linear() * turn;
    Vector3 stretch = wanted.colwise().norm();
    if (wanted.determinant() < 0) {
        int mostReversed = 0;
        (turn.transpose() * wanted).diagonal().minCoeff(&mostReversed);
        stretch[mostReversed] *= -1;
    }
    const Transform unstretched(Matrix3(wanted * stretch.cwiseInverse().asDiagonal()));
    const Quaternion extra = Quaternion(Matrix3(unstretched.rotation() * turn.transpose())).normalized();

    const Vector3 slide = local.translation() - pose.segment<3>(translationSlot);
    pose.segment<3>(translationSlot) = change * Vector3(local.translation()) - extra * slide;
    if (extra.vec().norm() > 1e-13) {
        pose.segment<3>(rotationSlot) =
            toAngles(axes.inverse() * extra * axes * rotation, node.joint.order, pose.segment<3>(rotationSlot));
    }
    pose.segment<3>(scaleSlot).array() *= stretch.array();
    return pose;
}

Scene keepPose(Scene moved, const eval::Frame &before, int index, const Transform &parent)
{
    const Scene &scene = before.compiled().scene();
    const eval::Context &context = before.compiled().catalog();
    const Node &node = scene.node(index);
    Pose pose;
    for (int slot = 0; slot < pose.size(); ++slot)
        pose[slot] = eval::ChannelFunction(scene, context, slotChannel(context, node, slot)).value(before.time());
    pose = poseUnder(before, index, parent, pose);
    for (int slot = 0; slot < pose.size(); ++slot)
        moved = moveChannel(moved, context, slotChannel(context, node, slot), before.time(), pose[slot]);
    return moved;
}

/// Empty if the node is in the same place in both.
QString whyMoved(const eval::Frame &before, const eval::Frame &after, int index)
{
    const Node &node = before.compiled().scene().node(index);
    const int now = after.compiled().scene().indexOf(node.id);
    if (before.world(index).isApprox(after.world(now), 1e-7))
        return {};
    const QString lead = QString("\"%1\" could not keep its pose exactly, because ").arg(node.name);
    if (isFlat(before.parentWorld(index).linear()) || isFlat(after.parentWorld(now).linear()))
        return lead + "a parent has a scale of zero";
    const Matrix3 local = after.parentWorld(now).linear().inverse() * before.world(index).linear();
    if (!(local.transpose() * local).isDiagonal(1e-7))
        return lead + "a parent's uneven scale shears it";
    return lead + "limits, IK or a muted offset hold it";
}

Result<Scene> rearranged(const Scene &scene, const std::vector<int> &tops, const Place &place)
{
    std::vector<NodePtr> moving;
    for (const int index : tops) {
        Node node = scene.node(index);
        node.parent = place.parent;
        moving.push_back(node == scene.node(index) ? scene.nodePtr(index) : NodePtr(node));
    }
    std::vector<NodePtr> nodes;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene.node(index).id == place.before)
            std::ranges::move(std::exchange(moving, {}), std::back_inserter(nodes));
        if (!std::ranges::binary_search(tops, index))
            nodes.push_back(scene.nodePtr(index));
    }
    std::ranges::move(moving, std::back_inserter(nodes));
    return scene.withNodes(nodes);
}

} // namespace

bool wouldMakeCycle(const Scene &scene, const NodeIds &ids, const NodeId &parent)
{
    const int at = scene.indexOf(parent);
    return std::ranges::any_of(topmost(scene, ids), [&](int top) { return at >= top && at < scene.subtreeEnd(top); });
}

Result<Scene> reparent(const Scene &scene, const eval::Context &context, const NodeIds &ids, const Place &place,
                       double time)
{
    if (wouldMakeCycle(scene, ids, place.parent)) {
        return Diagnostic{QString("a node cannot go under itself or its own descendant: \"%1\" would be in a cycle")
                              .arg(scene.find(place.parent)->name)};
    }
    std::vector<int> tops = topmost(scene, ids);
    Result<Scene> result = rearranged(scene, tops, place);
    if (!result)
        return Diagnostic{result.error().cause};
    if (const Result<> sound = eval::checkReferences(*result, context); !sound)
        return sound.error();
    std::erase_if(tops, [&](int index) {
        return scene.node(index).parent == place.parent || followedPath(scene, index) != Scene::noNode;
    });

    const eval::CompiledScene compiled(scene, context);
    eval::Frame before;
    before.evaluate(compiled, time);
    const Transform parent = place.parent.isEmpty() ? Transform::Identity() : before.world(scene.indexOf(place.parent));
    for (const int index : tops) {
        if (!isFlat(parent.linear()) && !isFlat(before.parentWorld(index).linear()))
            *result = keepPose(*result, before, index, parent);
    }

    const eval::CompiledScene moved(*result, context, &compiled);
    eval::Frame after;
    after.evaluate(moved, time);
    for (const int index : tops) {
        if (const QString why = whyMoved(before, after, index); !why.isEmpty())
            result.warn({why});
    }
    return result;
}

Scene keepWorldPose(const Scene &before, const Scene &after, const eval::Context &context, const NodeId &id,
                    double time)
{
    const eval::CompiledScene old(before, context);
    const eval::CompiledScene changed(after, context, &old);
    eval::Frame was;
    eval::Frame now;
    was.evaluate(old, time);
    now.evaluate(changed, time);
    const int index = before.indexOf(id);
    const Transform parent = now.parentWorld(after.indexOf(id));
    return isFlat(parent.linear()) || isFlat(was.parentWorld(index).linear()) ? after
                                                                              : keepPose(after, was, index, parent);
}

Scene snapToParent(const Scene &scene, const eval::Context &context, const NodeIds &ids, double time)
{
    Scene result = scene;
    for (const NodeId &id : ids) {
        const Node *node = scene.find(id);
        for (int slot = translationSlot; node && slot < scaleSlot; ++slot) {
            const NodeKind &kind = context.catalog().kindOf(*node);
            if (slot < rotationSlot || !kind.property("joint") || !kind.isFree(*node, kind.channels()[slot]))
                result = moveChannel(result, context, slotChannel(context, *node, slot), time, 0);
        }
    }
    return result;
}

} // namespace marey::edit
