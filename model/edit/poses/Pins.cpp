#include "model/edit/poses/Pins.h"

#include "model/animation/ModelPose.h"
#include "model/edit/poses/Handover.h"
#include "model/eval/Reach.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/scene/Body.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// What a new target is to move.
struct PinnedLimb {
    int top = 0;
    /// The knee or the elbow, if the limb has two bones.
    int middle = Scene::noNode;
    /// The limb ends at `point`, in this node's axes.
    int end = 0;
    Vector3 point = Vector3::Zero();
    /// In the top's axes.
    Vector3 bendAxis = Vector3::Zero();
};

bool liesWithin(const Scene &scene, int node, int top)
{
    return node >= top && node < scene.subtreeEnd(top);
}

/// A knee bends towards the body's front and an elbow towards its back, as it stands in its reference pose.
std::optional<PinnedLimb> humanLimbAt(const eval::Frame &frame, int node)
{
    const Scene &scene = frame.compiled().scene();
    const int character = characterOf(scene, node);
    if (character == Scene::noNode)
        return std::nullopt;
    const eval::Binding binding(scene, frame.compiled().catalog(), character);
    const animation::Skeleton &skeleton = binding.skeleton();
    const animation::HumanoidMap &body = skeleton.humanoid;
    for (const auto &[limb, forwards] :
         {std::pair(body.legs[0], 1), {body.legs[1], 1}, {body.arms[0], -1}, {body.arms[1], -1}}) {
        if (!limb.isWhole() || !isWithin(skeleton, limb.end, limb.middle) ||
            !liesWithin(scene, node, binding.nodeOf(limb.upper)))
            continue;
        const animation::ModelPose model(skeleton, skeleton.reference());
        const Vector3 along = model.positions[limb.end] - model.positions[limb.upper];
        const Vector3 axis = directionOr(forwards * forwardOf(body, model.positions).cross(along), Vector3::Zero());
        return PinnedLimb{binding.nodeOf(limb.upper), binding.nodeOf(limb.middle), binding.nodeOf(limb.end),
                          skeleton[limb.end].isTip() ? skeleton.rest.translations[limb.end] : Vector3::Zero(),
                          model.rotations[limb.upper].conjugate() * axis};
    }
    return std::nullopt;
}

std::optional<PinnedLimb> anyLimbAt(const eval::Frame &frame, int node)
{
    const Scene &scene = frame.compiled().scene();
    std::optional<eval::Limb> limb = eval::findLimb(frame, node);
    if (!limb)
        return std::nullopt;
    // With two joints to place it, the last one is a hand.
    if (limb->joints.size() > 2 && (limb->carrier == limb->joints.back() || scene.node(node).type == u"mesh")) {
        limb = {limb->joints, limb->joints.back()};
        limb->joints.pop_back();
    }
    const int last = limb->joints.back();
    // On a figure, the hand is the joint that follows the two long bones.
    while (limb->joints.size() == 2 && limb->carrier != last && jointAbove(scene, limb->carrier) != last)
        limb->carrier = jointAbove(scene, limb->carrier);
    for (const int child : scene.childrenOf(last)) {
        if (limb->carrier == last && isJoint(scene.node(child)) && limb->joints.size() > 1 &&
            limb->position(frame).isApprox(frame.world(child).translation()))
            limb = {limb->joints, child};
    }
    return PinnedLimb{limb->joints.front(), limb->joints.size() == 2 ? last : Scene::noNode, limb->carrier,
                      limb->point};
}

/// One that is clearly bent keeps the plane that it is bent in.
void takeBendAxis(PinnedLimb &limb, const eval::Frame &frame)
{
    // The sine of a bend that is more than a modeller's hint or a capture's noise.
    const double clearly = std::sin(toRadians(limb.bendAxis.isZero() ? 1 : 20));
    const Vector3 knee = frame.world(limb.middle).translation();
    const Vector3 bent = directionOr(knee - frame.world(limb.top).translation(), Vector3::Zero())
                             .cross(directionOr(frame.world(limb.end) * limb.point - knee, Vector3::Zero()));
    if (bent.norm() > clearly)
        limb.bendAxis = worldRotation(frame, limb.top).conjugate() * bent.normalized();
}

Node targetFor(const PinnedLimb &limb, const eval::Frame &frame, const NodeId &effector)
{
    const Scene &scene = frame.compiled().scene();
    Node target{
        .name = scene.node(limb.end).name + "-target",
        .type = "ik",
        .values = {{"effector", effector.text()}, {"translation", toValue(frame.world(limb.end) * limb.point)}}};
    int chain = 0;
    for (int joint = limb.point.isZero() ? jointAbove(scene, limb.end) : limb.end; joint >= limb.top;
         joint = jointAbove(scene, joint))
        ++chain;
    if (chain != 2)
        target.values["chain"] = static_cast<double>(chain);
    if (chain > 2 && limb.middle != Scene::noNode)
        target.values["middle"] = scene.node(limb.middle).id.text();
    if (!limb.bendAxis.isZero())
        target.values["bend"] = toValue(limb.bendAxis);
    if (limb.point.isZero() && isJoint(scene.node(limb.end)))
        target.values.insert({{"orient", true}, {"endRotation", toValue(toAngles(worldRotation(frame, limb.end)))}});
    return target;
}

/// The target that is this node, or else the innermost whose limb has it. Null if there is none.
const eval::IkBinding *targetAt(const eval::CompiledScene &compiled, int node)
{
    const eval::IkBinding *found = nullptr;
    for (const eval::IkBinding &binding : compiled.ikBindings()) {
        if (binding.target == node || binding.pole == node)
            return &binding;
        if (liesWithin(compiled.scene(), node, binding.joints.front()) &&
            (!found || binding.joints.front() > found->joints.front()))
            found = &binding;
    }
    return found;
}

bool movesBefore(const eval::Frame &frame, int node)
{
    for (; node != Scene::noNode; node = frame.compiled().scene().parentOf(node)) {
        const eval::CompiledScene::Entry &entry = frame.compiled().entries()[node];
        const auto changes = [](const eval::BoundCurve &bound) { return bound.source->keys.size() != 1; };
        if (entry.follower >= 0 || !entry.node->capture.takes().empty() ||
            !motionSourceOf(*entry.node->source).isEmpty() || std::ranges::any_of(entry.node->curves, changes))
            return frame.time() > sameTime;
    }
    return false;
}

/// The limb's freedoms, with those of an end that its target turns.
ChannelValues limbValues(const eval::Frame &frame, const eval::IkBinding &binding)
{
    ChannelValues values;
    for (const int joint : binding.joints)
        putFreedoms(values, frame, joint);
    if (binding.endRotation)
        putFreedoms(values, frame, binding.effector);
    return values;
}

std::vector<ChannelRef> channelsIn(const ChannelValues &values)
{
    std::vector<ChannelRef> channels;
    channels.reserve(values.size());
    for (const auto &[channel, value] : values)
        channels.push_back(channel);
    return channels;
}

Scene switchedToIk(const eval::Frame &frame, const eval::IkBinding &binding, KeyStyle style)
{
    const eval::Context &context = frame.compiled().context();
    ChannelValues onLimb;
    putTargetOnLimb(onLimb, frame, binding);
    Scene scene = sealKeys(frame.compiled().scene(), context, channelsIn(limbValues(frame, binding)), frame.time());
    scene = setKeys(scene, context, onLimb, frame.time(), style);
    return stepTo(scene, context, channelAt(frame, binding.target, binding.weightSlot), frame.time(), 1);
}

Diagnostic noLimb(const Scene &scene, int node)
{
    return {node == Scene::noNode ? QString("select a hand or a foot")
                                  : QString("\"%1\" is not part of a limb").arg(scene.node(node).name)};
}

} // namespace

Result<NodeEdit> addIkTarget(const Scene &scene, const eval::Context &context, const NodeId &id, double time)
{
    const int node = scene.indexOf(id);
    if (node == Scene::noNode)
        return noLimb(scene, node);
    const Posed posed(scene, context, time);
    std::optional<PinnedLimb> limb = humanLimbAt(posed.frame(), node);
    if (!limb)
        limb = anyLimbAt(posed.frame(), node);
    if (!limb || (limb->end == limb->top && limb->point.isZero()))
        return noLimb(scene, node);
    if (limb->middle != Scene::noNode)
        takeBendAxis(*limb, posed.frame());

    const Node &end = scene.node(limb->end);
    Result<NodeEdit> effector = NodeEdit{scene, {end.id}};
    if (!limb->point.isZero())
        effector = addNode(
            scene, {.name = end.name + "-tip", .parent = end.id, .values = {{"translation", toValue(limb->point)}}});
    // It goes at the top level, to stay put whatever the body does.
    return effector ? addNode(effector->scene, targetFor(*limb, posed.frame(), effector->nodes.front())) : effector;
}

Result<NodeEdit> pinLimb(const Scene &scene, const eval::Context &context, const NodeId &id, double time,
                         KeyStyle style)
{
    const int node = scene.indexOf(id);
    const Posed posed(scene, context, time);
    if (const eval::IkBinding *binding = node == Scene::noNode ? nullptr : targetAt(posed.frame().compiled(), node)) {
        const bool holds = posed.frame().value(binding->target, binding->weightSlot) >= 1;
        return NodeEdit{holds ? scene : switchedToIk(posed.frame(), *binding, style), {scene.node(binding->target).id}};
    }

    Result<NodeEdit> added = addIkTarget(scene, context, id, time);
    if (!added)
        return added;
    const Posed idle(added->scene, context, time, {{{added->nodes.front(), "weight"}, 0}});
    const eval::IkBinding *binding = targetAt(idle.frame().compiled(), added->scene.indexOf(added->nodes.front()));
    if (binding && movesBefore(idle.frame(), binding->effector)) {
        const ChannelRef weight{added->nodes.front(), "weight"};
        const Scene sealed = sealKeys(added->scene, context, channelsIn(limbValues(idle.frame(), *binding)), time);
        added->scene = stepTo(stepTo(sealed, context, weight, 0, 0), context, weight, time, 1);
    }
    // On a limb that is keyed, a first move of the pin must not also move it at the frames before.
    if (binding && !added->scene.node(binding->joints.front()).curves.empty())
        added->scene = setKeys(added->scene, context, placeOf(idle.frame(), binding->target), time, style);
    return added;
}

Result<NodeEdit> releaseLimb(const Scene &scene, const eval::Context &context, const NodeId &id, double time,
                             KeyStyle style)
{
    const Posed posed(scene, context, time);
    const eval::Frame &frame = posed.frame();
    const eval::IkBinding *binding = scene.find(id) ? targetAt(frame.compiled(), scene.indexOf(id)) : nullptr;
    if (!binding || frame.value(binding->target, binding->weightSlot) <= 0)
        return Diagnostic{"no target holds this limb now"};

    ChannelValues own;
    putTargetOnLimb(own, frame, *binding);
    Scene result = sealKeys(scene, context, channelsIn(own), time);
    result = setKeys(result, context, limbValues(frame, *binding), time, style);
    NodeEdit edited{stepTo(result, context, channelAt(frame, binding->target, binding->weightSlot), time, 0)};
    for (const int joint : binding->joints)
        edited.nodes.push_back(scene.node(joint).id);
    if (binding->endRotation)
        edited.nodes.push_back(scene.node(binding->effector).id);
    return edited;
}

void putTargetOnLimb(ChannelValues &values, const eval::Frame &fk, const eval::IkBinding &binding)
{
    const auto putAt = [&](int node, const Vector3 &place) {
        if (const Vector3 local = fk.parentWorld(node).inverse() * place; local.allFinite())
            putVector(values, fk, node, translationSlot, local);
    };
    const Vector3 end = fk.world(binding.effector).translation();
    putAt(binding.target, end);
    if (binding.endRotation) {
        const Quaternion parent(eval::rigidAxes(fk.parentWorld(binding.target).linear()));
        putRotation(values, fk, binding.target,
                    parent.conjugate() * worldRotation(fk, binding.effector) * binding.endRotation->conjugate());
    }
    if (fk.value(binding.target, binding.swivelSlot) != 0)
        values[channelAt(fk, binding.target, binding.swivelSlot)] = 0;
    if (binding.pole != Scene::noNode) {
        const Vector3 top = fk.world(binding.joints.front()).translation();
        const Vector3 knee = fk.world(binding.joints.back()).translation();
        const Vector3 line = directionOr(end - top, Vector3::UnitY());
        const Vector3 toPole = fk.world(binding.pole).translation() - knee;
        putAt(binding.pole,
              knee + toPole.norm() * directionOr(knee - top - line * line.dot(knee - top), directionOr(toPole, line)));
    }
}

} // namespace marey::edit
