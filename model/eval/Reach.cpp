#include "model/eval/Reach.h"

#include "model/eval/characters/Binding.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/kinematics/Ik.h"
#include "model/scene/Body.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

/// Where the joint's bone ends, in its own axes: at its tip, or else its first child that is elsewhere.
Vector3 boneEndOf(const Frame &frame, int joint)
{
    Vector3 end = frame.vector(joint, frame.compiled().node(joint).kind->slot("tip"));
    for (const int child : frame.compiled().scene().childrenOf(joint))
        end = end.isZero() && !isConstraint(frame.compiled().scene().node(child)) ? frame.vector(child, translationSlot)
                                                                                  : end;
    return end;
}

/// The joints from this one up to where another limb, and not just a finger, branches off; and whether any does.
std::pair<std::vector<int>, bool> unbranchedFrom(const Frame &frame, int joint)
{
    const Scene &scene = frame.compiled().scene();
    int root = joint;
    while (jointAbove(scene, root) != Scene::noNode)
        root = jointAbove(scene, root);
    std::vector<int> joints;
    for (int node = root; node < scene.subtreeEnd(root); ++node) {
        if (isJoint(scene.node(node)))
            joints.push_back(node);
    }
    const Binding binding(scene, frame.compiled().catalog(), joints, [](int) { return Scene::noNode; });
    const animation::Skeleton &skeleton = binding.skeleton();
    const animation::Positions positions = binding.worldPositions(frame);
    // By bone: how far it reaches, along the bones.
    std::vector<double> reaches(skeleton.size());
    for (int bone = static_cast<int>(skeleton.size()) - 1; bone >= 0; --bone) {
        reaches[bone] =
            std::max(reaches[bone], (frame.world(joints[bone]).linear() * boneEndOf(frame, joints[bone])).norm());
        if (const int parent = skeleton[bone].parent; bone > 0)
            reaches[parent] = std::max(reaches[parent], reaches[bone] + (positions[bone] - positions[parent]).norm());
    }
    std::vector<int> limb;
    for (auto bone = static_cast<int>(std::ranges::find(joints, joint) - joints.begin()); bone >= 0;
         bone = skeleton[bone].parent) {
        limb.insert(limb.begin(), joints[bone]);
        for (int other = 1; other < std::ssize(skeleton); ++other) {
            if (other != bone && skeleton[other].parent == skeleton[bone].parent && reaches[other] > 0.25 * reaches[0])
                return {limb, true};
        }
    }
    return {limb, false};
}

/// The index in `joints` of the knee or elbow: the joint between the longest two bones. The last bone ends at `end`.
std::size_t findKnee(const Frame &frame, const std::vector<int> &joints, const Vector3 &end)
{
    const auto at = [&](int node) { return Vector3(frame.world(node).translation()); };
    std::size_t knee = 1;
    double best = -1;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const Vector3 next = i + 1 < joints.size() ? at(joints[i + 1]) : end;
        const double size = (at(joints[i]) - at(joints[i - 1])).norm() * (next - at(joints[i])).norm();
        if (size > best) {
            best = size;
            knee = i;
        }
    }
    return knee;
}

/// A forearm's twist is a joint, but not one that bends.
bool bends(const Link &link)
{
    if (link.freedomCount() != 1 || link.slides())
        return link.freedomCount() > 0;
    Link turned = link;
    turned.setFreedoms(link.freedoms() + Vector3::UnitX());
    const auto carried = [](const Link &by) { return Vector3(localTransform(by.joint, by.state) * by.state.link); };
    return (carried(turned) - carried(link)).norm() > 0.05;
}

} // namespace

std::optional<Limb> findLimb(const Frame &frame, int node)
{
    const Scene &scene = frame.compiled().scene();
    const int joint = isJoint(scene.node(node)) ? node : jointAbove(scene, node);
    if (joint == Scene::noNode)
        return std::nullopt;

    const auto [joints, branches] = unbranchedFrom(frame, joint);
    Limb limb{.joints = joints, .carrier = node};
    const bool onFigure = branches || characterOf(scene, joint) != Scene::noNode;
    std::erase_if(limb.joints,
                  [&](int at) { return onFigure ? !bends(frame.link(at)) : frame.link(at).freedomCount() == 0; });
    if (limb.joints.empty())
        return std::nullopt;

    const Vector3 boneEnd = frame.world(joint) * boneEndOf(frame, joint);
    if (onFigure && limb.joints.size() > 2) {
        const std::size_t knee = findKnee(frame, limb.joints, boneEnd);
        limb.joints = {limb.joints[knee - 1], limb.joints[knee]};
    }
    // A bone that is itself turned is dragged by its far end.
    if (limb.joints.back() == joint && (node == joint || onFigure)) {
        limb.carrier = joint;
        limb.point = boneEndOf(frame, joint);
    }
    return limb;
}

std::vector<Override> reach(const Frame &frame, const Limb &limb, const Vector3 &target)
{
    Chain chain = frame.chain(limb.joints, limb.carrier, limb.point);
    solveIk(chain, {target});
    std::vector<Override> values;
    for (std::size_t i = 0; i < limb.joints.size(); ++i) {
        const CompiledNode &node = frame.compiled().node(limb.joints[i]);
        std::vector<double> posed = node.stillValues;
        node.store(chain.parts[i].link, posed.data());
        for (const int slot : node.freeSlots())
            values.push_back({limb.joints[i], slot, posed[slot]});
    }
    return values;
}

bool keepWithinLimits(const Scene &scene, const Catalog &catalog, int index, double time, std::map<int, double> &values)
{
    if (!isJoint(scene.node(index)))
        return false;
    const CompiledNode node(scene, catalog, index);
    const std::vector<int> free = node.freeSlots();
    if (node.limits == Limits() || std::ranges::none_of(free, [&](int slot) { return values.contains(slot); }))
        return false;

    std::vector<double> numbers = node.stillValues;
    for (const int slot : free)
        numbers[slot] =
            ChannelFunction(scene, catalog, {node.source->id, node.kind->channels()[slot].name}).value(time);
    const Vector3 direction = linkDirection(scene, index);
    Link before = node.link(numbers.data(), direction);
    if (!node.isClamped)
        before.widenLimits();

    for (const auto &[slot, value] : values)
        numbers[slot] = value;
    Link link = node.link(numbers.data(), direction);
    link.limits = before.limits;
    if (!link.clamp())
        return false;
    const std::vector<double> wanted = numbers;
    node.store(link, numbers.data());
    for (const int slot : free) {
        if (numbers[slot] != wanted[slot])
            values[slot] = numbers[slot];
    }
    return true;
}

} // namespace marey::eval
