#include "model/edit/poses/Constraints.h"

#include "model/animation/ModelPose.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/poses/Handover.h"
#include "model/edit/poses/Posed.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// Seconds: long enough before a key to be on its other side.
constexpr double justBefore = 1e-6;

Result<> checkPair(const Scene &scene, const NodeId &subject, const NodeId &other)
{
    const int index = scene.indexOf(subject);
    const int target = scene.indexOf(other);
    if (index == Scene::noNode || target == Scene::noNode)
        return Diagnostic{"select the node, and then its target"};
    if (target >= index && target < scene.subtreeEnd(index))
        return Diagnostic{QString("\"%1\" carries \"%2\"; select the target last")
                              .arg(scene.node(index).name, scene.node(target).name)};
    return {};
}

std::vector<ChannelRef> gripWeights(const Scene &scene, int subject)
{
    std::vector<ChannelRef> weights;
    for (const int child : scene.childrenOf(subject)) {
        if (scene.node(child).type == parentConstraintType)
            weights.push_back({scene.node(child).id, "weight"});
    }
    return weights;
}

/// The translation and the rotation of a constraint that holds the subject where the frame has it.
std::map<QString, Value> gripOn(const eval::Frame &frame, int subject, int holder)
{
    const Vector3 place = frame.world(holder).inverse() * frame.world(subject).translation();
    return {{"translation", toValue(place.allFinite() ? place : Vector3::Zero())},
            {"rotation", toValue(toAngles(worldRotation(frame, holder).conjugate() * worldRotation(frame, subject)))}};
}

Scene realignedAt(Scene scene, const eval::Context &context, const NodeId &id, double time)
{
    const int subject = scene.indexOf(id);
    const ChannelValues before = valuesAt(scene, context, gripWeights(scene, subject), time - justBefore);
    const ChannelValues after = valuesAt(scene, context, gripWeights(scene, subject), time);
    const Posed posed(scene, context, time, before);
    const auto holds = [](const auto &weight) { return weight.second > 0; };
    if (std::ranges::any_of(before, [](const auto &weight) { return weight.second > 0.5; }) &&
        std::ranges::none_of(after, holds))
        return setKeys(scene, context, placeOf(posed.frame(), subject), time);
    for (const eval::ConstraintBinding &bound : posed.frame().compiled().constraints()) {
        const ChannelRef weight{scene.node(bound.node).id, "weight"};
        if (!before.contains(weight) || before.at(weight) > 0 || after.at(weight) <= 0.5)
            continue;
        for (const auto &[key, value] : gripOn(posed.frame(), subject, bound.target))
            scene = setValue(scene, context, weight.node, key, value);
    }
    return scene;
}

Scene realignedAfter(Scene scene, const eval::Context &context, const NodeId &subject, double time)
{
    std::set<double> switches;
    for (const ChannelRef &weight : gripWeights(scene, scene.indexOf(subject))) {
        const CurvePtr curve = scene.find(weight.node)->curve(weight.channel);
        for (std::size_t at = 1; curve && at < curve->keys.size(); ++at)
            switches.insert(curve->keys[at].time);
    }
    for (auto next = switches.upper_bound(time + sameTime); next != switches.end(); ++next)
        scene = realignedAt(scene, context, subject, *next);
    return scene;
}

/// In the node's own axes.
Vector3 frontOf(const Scene &scene, const eval::Context &context, int index)
{
    if (!isJoint(scene.node(index)))
        return (context.catalog().kindOf(scene.node(index)).facesBack() ? -1 : 1) * Vector3::UnitZ() + Vector3::Zero();
    if (const int character = characterOf(scene, index); character != Scene::noNode) {
        const eval::Binding binding(scene, context, character);
        const animation::Skeleton &skeleton = binding.skeleton();
        const animation::HumanoidMap &body = skeleton.humanoid;
        const int neck = body.neck != animation::noBone ? body.neck : body.head;
        const animation::ModelPose model(skeleton, skeleton.reference());
        for (int bone = 0; neck != animation::noBone && bone < std::ssize(skeleton); ++bone) {
            if (binding.nodeOf(bone) == index && (isWithin(skeleton, bone, neck) || bone == body.chest))
                return model.rotations[bone].conjugate() *
                       directionOr(forwardOf(body, model.positions), Vector3::UnitZ());
        }
    }
    // A hinge's or a slider's own motion is already in its axes.
    return eval::linkDirection(scene, index);
}

} // namespace

Result<NodeEdit> pickUp(const Scene &scene, const eval::Context &context, const NodeId &subject, const NodeId &holder,
                        double time)
{
    if (const Result<> sound = checkPair(scene, subject, holder); !sound)
        return sound.error();
    const int index = scene.indexOf(subject);
    const Posed posed(scene, context, time);
    Scene result = scene;
    bool wasCarried = false;
    // It carries until the subject was next to be picked up or put down.
    double nextSwitch = Interval().max;
    for (const ChannelRef &weight : gripWeights(scene, index)) {
        const eval::ChannelFunction function(scene, context, weight);
        if (function.value(time) > 0)
            result = stepTo(result, context, weight, time, 0);
        wasCarried = wasCarried || function.value(time) > 0;
        for (const plugin::CurveKey &key : function.curve().keys()) {
            if (key.time > time + sameTime && (key.value > 0) != (function.value(time) > 0))
                nextSwitch = std::min(nextSwitch, key.time);
        }
    }
    if (!wasCarried) {
        std::vector<ChannelRef> own;
        for (const auto &[channel, value] : placeOf(posed.frame(), index))
            own.push_back(channel);
        result = sealKeys(result, context, own, time);
    }

    Node constraint{.name = "held by " + scene.find(holder)->name,
                    .type = parentConstraintType,
                    .parent = subject,
                    .values = gripOn(posed.frame(), index, scene.indexOf(holder))};
    constraint.values.insert({{"target", holder.text()}, {"weight", 0.0}});
    Result<NodeEdit> added = addNode(result, std::move(constraint));
    if (!added)
        return added;
    const ChannelRef weight{added->nodes.front(), "weight"};
    added->scene = stepTo(added->scene, context, weight, time, 1);
    if (std::isfinite(nextSwitch))
        added->scene = realignedAfter(stepTo(added->scene, context, weight, nextSwitch, 0), context, subject, time);
    return added;
}

Result<NodeEdit> putDown(const Scene &scene, const eval::Context &context, const NodeId &id, double time,
                         KeyStyle style)
{
    int subject = scene.indexOf(id);
    if (subject != Scene::noNode && isConstraint(scene.node(subject)))
        subject = scene.parentOf(subject);
    if (subject == Scene::noNode)
        return Diagnostic{"select what is being carried"};

    const ChannelValues place = placeOf(Posed(scene, context, time).frame(), subject);
    Scene result = scene;
    for (const auto &[weight, value] : valuesAt(scene, context, gripWeights(scene, subject), time)) {
        if (value <= 0)
            continue;
        result = stepTo(result, context, weight, time, 0);
        // This takes the place of a later putting down.
        const std::vector<Key> keys = result.find(weight.node)->curve(weight.channel)
                                          ? result.find(weight.node)->curve(weight.channel)->keys
                                          : std::vector<Key>();
        const auto next = std::ranges::upper_bound(keys, time + sameTime, {}, &Key::time);
        if (next == keys.end() || next->value > 0)
            continue;
        KeySet stale{{weight, {next->time}}};
        const ChannelValues later = valuesAt(scene, context, gripWeights(scene, subject), next->time);
        for (const auto &[channel, unused] :
             std::ranges::all_of(later, [](const auto &other) { return other.second <= 0; }) ? place : ChannelValues())
            stale[channel] = {next->time};
        result = removeKeys(result, context, stale);
    }
    if (result == scene)
        return Diagnostic{QString("nothing carries \"%1\" now").arg(scene.node(subject).name)};
    const NodeId &own = scene.node(subject).id;
    return NodeEdit{realignedAfter(setKeys(result, context, place, time, style), context, own, time), {own}};
}

Scene realignConstraints(const Scene &scene, const eval::Context &context)
{
    std::set<std::pair<double, NodeId>> switches;
    for (const eval::ConstraintBinding &bound : eval::bindConstraints(scene, context)) {
        const CurvePtr weight = bound.aimAxis ? CurvePtr() : scene.node(bound.node).curve("weight");
        for (std::size_t at = 1; weight && at < weight->keys.size(); ++at)
            switches.emplace(weight->keys[at].time, scene.node(bound.subject).id);
    }
    Scene result = scene;
    for (const auto &[time, subject] : switches)
        result = realignedAt(result, context, subject, time);
    return result;
}

Result<NodeEdit> aimAt(const Scene &scene, const eval::Context &context, const NodeId &subject, const NodeId &target)
{
    if (const Result<> sound = checkPair(scene, subject, target); !sound)
        return sound.error();
    const int index = scene.indexOf(subject);
    for (const int child : scene.childrenOf(index)) {
        if (const Node &known = scene.node(child); known.type == aimConstraintType)
            return NodeEdit{setValue(scene, context, known.id, "target", target.text()), {known.id}};
    }
    Node constraint{.name = scene.node(index).name + "-aim",
                    .type = aimConstraintType,
                    .parent = subject,
                    .values = {{"target", target.text()}}};
    if (!context.catalog().kindOf(scene.node(index)).facesBack())
        constraint.values["axis"] = toValue(frontOf(scene, context, index));
    if (isJoint(scene.node(index)))
        constraint.values["upright"] = false;
    return addNode(scene, std::move(constraint));
}

} // namespace marey::edit
