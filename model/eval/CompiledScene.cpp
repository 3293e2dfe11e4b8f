#include "model/eval/CompiledScene.h"

#include "model/eval/travel/Travel.h"
#include "model/scene/SceneChange.h"

#include <algorithm>
#include <atomic>

namespace marey::eval {

using namespace scene;

namespace {

quint64 nextSerial()
{
    static std::atomic<quint64> last = 0;
    return ++last;
}

/// Whether the node can be in a PoseRun.
bool isPlain(const CompiledScene::Entry &entry)
{
    const CompiledNode &node = *entry.node;
    const auto isScaled = [&](int slot) { return node.stillValues[slot] != 1 || node.capture.captures(slot); };
    return entry.player >= 0 && entry.plays < 0 && entry.follower < 0 && entry.extraCount == 0 && node.curves.empty() &&
           !node.isClamped && !node.jointSlots &&
           std::ranges::none_of(std::array{scaleSlot, scaleSlot + 1, scaleSlot + 2}, isScaled);
}

/// Whether every node has the index that it had, and every joint gets from its character what it got.
bool playsAlike(const SceneChange &change)
{
    return !change.captures && std::ranges::all_of(change.nodes, [&](int index) {
        return clampsCapture(change.before, index) == clampsCapture(change.after, index);
    });
}

} // namespace

CompiledScene::CompiledScene(Scene scene, const Context &context, const CompiledScene *previous)
    : m_scene(std::move(scene)), m_context(context), m_serial(nextSerial())
{
    const bool sameLength = previous && previous->m_scene.timing().length == m_scene.timing().length;
    const bool samePlay = previous && playsAlike(SceneChange(previous->m_scene, m_scene));

    m_entries.reserve(m_scene.nodeCount());
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        const Node &node = m_scene.node(index);
        const int was = !sameLength ? Scene::noNode : samePlay ? index : previous->m_scene.indexOf(node.id);
        const CompiledNode *before = was == Scene::noNode ? nullptr : &previous->node(was);
        const bool unchanged = before && before->source.get() == &node && (samePlay || jointKey(node).isEmpty());

        Entry entry{.node = unchanged ? previous->m_entries[was].node
                                      : std::make_shared<const CompiledNode>(m_scene, context, index, before),
                    .parent = m_scene.parentOf(index),
                    .firstValue = static_cast<int>(m_stillValues.size())};
        entry.blinks = entry.node->blinks || (entry.parent != Scene::noNode && m_entries[entry.parent].blinks);
        entry.visible = (entry.node->blinks || entry.node->stillValues[visibleSlot] != 0) &&
                        (entry.parent == Scene::noNode || m_entries[entry.parent].visible);
        if (isJoint(node))
            entry.link = linkDirection(m_scene, index);

        m_stillValues.insert(m_stillValues.end(), entry.node->stillValues.begin(), entry.node->stillValues.end());
        m_entries.push_back(std::move(entry));
    }
    if (Result<std::vector<IkBinding>> bindings = bindIkTargets(m_scene, context))
        m_ikBindings = *std::move(bindings);
    m_constraints = bindConstraints(m_scene, context);
    for (const ConstraintBinding &bound : m_constraints)
        m_entries[bound.node].heldBy = bound.target;
    m_solvers = orderSolvers(m_scene, context, m_ikBindings, m_constraints);
    bindTravel(previous);
    findPoseRuns();
}

void CompiledScene::bindTravel(const CompiledScene *previous)
{
    m_travel = std::make_shared<const Travel>(m_scene, m_context, previous ? previous->m_travel.get() : nullptr);
    for (int at = 0; at < std::ssize(m_travel->followers()); ++at)
        m_entries[m_travel->followers()[at].node].follower = at;
    for (int at = 0; at < std::ssize(m_travel->players()); ++at) {
        const Player &player = m_travel->players()[at];
        const animation::Skeleton &skeleton = player.role.source->skeleton();
        m_entries[player.character].plays = at;
        m_entries[player.character].performs = player.role.performs;
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            if (!skeleton[bone].isJoint())
                continue;
            Entry &entry = m_entries[player.nodes[bone]];
            const auto extras = std::ranges::equal_range(skeleton.extras, bone, {}, &animation::Extra::bone);
            entry.player = at;
            entry.bone = bone;
            entry.firstExtra = static_cast<int>(extras.begin() - skeleton.extras.begin());
            entry.extraCount = static_cast<int>(extras.size());
            entry.performs = player.role.performs;
        }
    }
}

void CompiledScene::findPoseRuns()
{
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        const Entry &entry = m_entries[index];
        if (!isPlain(entry))
            continue;
        if (m_poseRuns.empty() || m_poseRuns.back().end() != index || m_poseRuns.back().player != entry.player ||
            std::ssize(m_poseRuns.back().joints) == kinematics::PlainJoint::mostAtOnce)
            m_poseRuns.push_back({index, entry.player});
        m_poseRuns.back().joints.push_back({entry.parent - m_poseRuns.back().first, entry.bone});
    }
}

} // namespace marey::eval
