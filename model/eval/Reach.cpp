#include "model/eval/Reach.h"

#include "model/eval/curves/ChannelFunction.h"
#include "model/kinematics/Ik.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

/// The joints that hang together with one, and how far each reaches.
class Skeleton
{
public:
    Skeleton(const Frame &frame, int joint) : m_frame(frame), m_scene(frame.compiled().scene()), m_root(joint)
    {
        while (jointAbove(m_root) != Scene::noNode)
            m_root = jointAbove(m_root);
        m_reaches.resize(m_scene.subtreeEnd(m_root) - m_root);
        for (int node = m_scene.subtreeEnd(m_root) - 1; node >= m_root; --node) {
            if (!isJoint(m_scene.node(node)))
                continue;
            double &own = m_reaches[node - m_root];
            own = std::max(own, (frame.world(node) * tip(node) - at(node)).norm());
            if (const int above = jointAbove(node); above != Scene::noNode)
                m_reaches[above - m_root] = std::max(m_reaches[above - m_root], own + (at(node) - at(above)).norm());
        }
    }

    int jointAbove(int node) const
    {
        do
            node = m_scene.parentOf(node);
        while (node != Scene::noNode && !isJoint(m_scene.node(node)));
        return node;
    }

    Vector3 at(int node) const { return m_frame.world(node).translation(); }

    /// Where the joint's bone ends, in its own axes: at its tip, or else its first child that is elsewhere.
    Vector3 tip(int joint) const
    {
        Vector3 end = m_frame.vector(joint, m_frame.compiled().node(joint).kind->slot("tip"));
        for (const int child : m_scene.childrenOf(joint)) {
            if (end.isZero())
                end = m_frame.vector(child, translationSlot);
        }
        return end;
    }

    /// Whether another limb, and not just a finger, leaves this joint besides the one through `below`.
    bool branches(int joint, int below) const
    {
        for (int node = joint + 1; node < m_scene.subtreeEnd(joint); ++node) {
            if (node != below && isJoint(m_scene.node(node)) && jointAbove(node) == joint &&
                m_reaches[node - m_root] > 0.25 * m_reaches[0])
                return true;
        }
        return false;
    }

private:
    const Frame &m_frame;
    const Scene &m_scene;
    int m_root;
    std::vector<double> m_reaches;
};

/// The index in `joints` of the knee or elbow: the joint between the longest two bones. The last bone ends at `end`.
std::size_t findKnee(const Skeleton &skeleton, const std::vector<int> &joints, const Vector3 &end)
{
    std::size_t knee = 1;
    double best = -1;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const Vector3 next = i + 1 < joints.size() ? skeleton.at(joints[i + 1]) : end;
        const double size =
            (skeleton.at(joints[i]) - skeleton.at(joints[i - 1])).norm() * (next - skeleton.at(joints[i])).norm();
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
    int joint = node;
    while (joint != Scene::noNode && !isJoint(scene.node(joint)))
        joint = scene.parentOf(joint);
    if (joint == Scene::noNode)
        return std::nullopt;

    const Skeleton skeleton(frame, joint);
    Limb limb{.joints = {joint}, .carrier = node};
    bool onFigure = false;
    for (int above = skeleton.jointAbove(joint); above != Scene::noNode && !onFigure;
         above = skeleton.jointAbove(above)) {
        onFigure = skeleton.branches(above, limb.joints.back());
        if (!onFigure)
            limb.joints.push_back(above);
    }
    std::ranges::reverse(limb.joints);
    onFigure |= characterOf(scene, joint) != Scene::noNode;
    std::erase_if(limb.joints,
                  [&](int at) { return onFigure ? !bends(frame.link(at)) : frame.link(at).freedomCount() == 0; });
    if (limb.joints.empty())
        return std::nullopt;

    const Vector3 boneEnd = frame.world(joint) * skeleton.tip(joint);
    if (onFigure && limb.joints.size() > 2) {
        const std::size_t knee = findKnee(skeleton, limb.joints, boneEnd);
        limb.joints = {limb.joints[knee - 1], limb.joints[knee]};
    }
    // A bone that is itself turned is dragged by its far end.
    if (limb.joints.back() == joint && (node == joint || onFigure)) {
        limb.carrier = joint;
        limb.point = skeleton.tip(joint);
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
