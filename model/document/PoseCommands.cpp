#include "model/document/PoseCommands.h"

#include "model/document/Refusal.h"
#include "model/document/ValueGesture.h"
#include "model/document/WalkSelection.h"
#include "model/edit/poses/Constraints.h"
#include "model/edit/poses/Pins.h"
#include "model/scene/Body.h"
#include "model/scene/Channels.h"

namespace marey::document {

using namespace scene;

namespace {

void setPose(Workspace &workspace, const QString &step, ChannelValues values)
{
    // Auto-Key also keys a keyed channel that stays as it is, since that makes a hold.
    std::erase_if(values, [&](const auto &wanted) {
        const auto &[channel, value] = wanted;
        return std::abs(value - workspace.value(channel)) < 1e-9 &&
               !(workspace.autoKey() && workspace.scene().find(channel.node)->curve(channel.channel));
    });
    ValueGesture gesture(workspace, step);
    gesture.preview(values);
    gesture.commit();
}

using NodeChange = std::function<Result<edit::NodeEdit>(const Scene &, const NodeId &)>;

/// Makes one step of a change to each node, and selects what those give. It fails only if all do.
void changeEach(Workspace &workspace, const QString &step, const edit::NodeIds &ids, const NodeChange &change)
{
    Scene scene = edit::setKeys(workspace.document().committedScene(), workspace.context(), workspace.heldValues(),
                                workspace.time(), workspace.keyStyle());
    Selection made;
    Diagnostic failure;
    for (const NodeId &id : ids.empty() ? edit::NodeIds(1) : ids) {
        const Result<edit::NodeEdit> edited = change(scene, id);
        failure = failure.cause.isEmpty() ? edited.error() : failure;
        if (edited) {
            scene = edited->scene;
            made.nodes.insert(made.nodes.end(), edited->nodes.begin(), edited->nodes.end());
        }
    }
    if (applyOrSay(workspace, step, made.nodes.empty() ? Result<Scene>(failure) : scene))
        workspace.setSelection(std::move(made));
}

/// A target stands for its limb.
std::vector<int> posedNodesWithLimbs(Workspace &workspace)
{
    std::vector<int> nodes = posedNodes(workspace);
    for (const eval::IkBinding &binding : workspace.frame().compiled().ikBindings()) {
        if (std::ranges::count(nodes, binding.target) > 0) {
            nodes.insert(nodes.end(), binding.joints.begin(), binding.joints.end());
            nodes.push_back(binding.effector);
        }
    }
    return nodes;
}

edit::NodeIds allButLast(const Workspace &workspace)
{
    const edit::NodeIds &selected = workspace.selection().nodes;
    return {selected.begin(), selected.end() - (selected.empty() ? 0 : 1)};
}

} // namespace

std::vector<int> posedNodes(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    std::vector<int> chosen;
    for (const NodeId &id : workspace.selection().nodes)
        chosen.push_back(scene.indexOf(id));
    if (chosen.empty() && currentBody(workspace) != Scene::noNode)
        chosen.push_back(currentBody(workspace));

    std::set<int> nodes;
    for (const int top : chosen) {
        bool hasJoints = false;
        for (int index = top; !isJoint(scene.node(top)) && index < scene.subtreeEnd(top); ++index) {
            if (isJoint(scene.node(index))) {
                nodes.insert(index);
                hasJoints = true;
            }
        }
        if (!hasJoints)
            nodes.insert(top);
    }
    return {nodes.begin(), nodes.end()};
}

PoseValues selectedPose(Workspace &workspace)
{
    PoseValues pose = edit::poseOf(workspace.frame(), posedNodesWithLimbs(workspace));
    if (pose.empty())
        emit workspace.message(Workspace::tr("Select some joints, or a whole body, to take a pose from."));
    return pose;
}

void applyPose(Workspace &workspace, const QString &step, const PoseValues &pose, edit::Flip flip)
{
    const Scene &scene = workspace.scene();
    int body = currentBody(workspace);
    if (const int own = pose.empty() ? Scene::noNode : scene.indexOf(NodeId(pose.begin()->first));
        body == Scene::noNode && own != Scene::noNode)
        body = bodyOf(scene, own);
    const ChannelValues values =
        body == Scene::noNode
            ? ChannelValues()
            : edit::pastedPose(workspace.frame(), workspace.heldValues(), pose, body, flip,
                               scene.indexOf(workspace.selection().current()), posedNodesWithLimbs(workspace));
    if (values.empty())
        emit workspace.message(Workspace::tr("%1 did nothing: select a body that has the pose's joints.").arg(step));
    else
        setPose(workspace, step, values);
}

void resetToRest(Workspace &workspace)
{
    const std::vector<int> nodes = posedNodes(workspace);
    if (nodes.empty())
        emit workspace.message(Workspace::tr("Select some joints, or a whole body, to reset."));
    else
        setPose(workspace, Workspace::tr("Reset to Rest"),
                edit::restPose(workspace.frame(), workspace.heldValues(), nodes));
}

void keyBody(Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const int body = currentBody(workspace);
    if (body == Scene::noNode) {
        emit workspace.message(Workspace::tr("Select any part of a body to key all of it."));
        return;
    }
    std::vector<ChannelRef> channels;
    for (int index = body; index < scene.subtreeEnd(body); ++index) {
        const Node &node = scene.node(index);
        const bool isPosed = isJoint(node) || (index == body && !isCharacter(node));
        for (const ChannelRef &channel : poseChannels(scene, workspace.catalog(), index)) {
            if (node.curves.contains(channel.channel) ||
                (isPosed &&
                 workspace.catalog().kindOf(node).isFree(node, *findChannel(scene, workspace.catalog(), channel))))
                channels.push_back(channel);
        }
    }
    for (const int target : targetsFor(scene, body)) {
        if (!isIkTarget(scene.node(target)) || workspace.value({scene.node(target).id, "weight"}) > 0)
            std::ranges::copy(poseChannels(scene, workspace.catalog(), target), std::back_inserter(channels));
    }
    // A switch keeps only the keys at which it switches.
    std::erase_if(channels, [&](const ChannelRef &channel) {
        const CurvePtr curve = scene.find(channel.node)->curve(channel.channel);
        return (channel.channel == u"weight" || channel.channel == u"visible") && (!curve || curve->type == u"step");
    });
    for (const auto &[channel, value] : workspace.heldValues())
        channels.push_back(channel);
    workspace.keyChannels(channels);
}

void pinLimbs(Workspace &workspace)
{
    changeEach(workspace, Workspace::tr("Pin Limb"), workspace.selection().nodes,
               [&](const Scene &scene, const NodeId &id) {
                   return edit::pinLimb(scene, workspace.context(), id, workspace.time(), workspace.keyStyle());
               });
}

void releaseLimbs(Workspace &workspace)
{
    changeEach(workspace, Workspace::tr("Release Limb"), workspace.selection().nodes,
               [&](const Scene &scene, const NodeId &id) {
                   return edit::releaseLimb(scene, workspace.context(), id, workspace.time(), workspace.keyStyle());
               });
}

void pickUp(Workspace &workspace)
{
    changeEach(workspace, Workspace::tr("Pick Up"), allButLast(workspace), [&](const Scene &scene, const NodeId &id) {
        return edit::pickUp(scene, workspace.context(), id, workspace.selection().current(), workspace.time());
    });
}

void putDown(Workspace &workspace)
{
    changeEach(workspace, Workspace::tr("Put Down"), workspace.selection().nodes,
               [&](const Scene &scene, const NodeId &id) {
                   return edit::putDown(scene, workspace.context(), id, workspace.time(), workspace.keyStyle());
               });
}

void aimAtLast(Workspace &workspace)
{
    changeEach(workspace, Workspace::tr("Aim"), allButLast(workspace), [&](const Scene &scene, const NodeId &id) {
        return edit::aimAt(scene, workspace.context(), id, workspace.selection().current());
    });
}

void realignConstraints(Workspace &workspace)
{
    workspace.document().apply(Workspace::tr("Realign Constraints"),
                               edit::realignConstraints(workspace.document().committedScene(), workspace.context()));
    emit workspace.message(Workspace::tr("Nothing jumps where it is picked up or put down."));
}

Breakdown::Breakdown(Workspace &workspace)
    : m_workspace(workspace),
      m_gesture(workspace.document(), Workspace::tr("Breakdown")),
      m_start(m_gesture.start(), workspace.context(), workspace.time()),
      m_nodes(posedNodes(workspace))
{
    // A whole body's own keys, and its targets', are part of its poses.
    const Scene &scene = m_gesture.start();
    const int body = currentBody(workspace);
    if (body != Scene::noNode &&
        (workspace.selection().nodes.empty() || workspace.selection().contains(scene.node(body).id))) {
        m_nodes.push_back(body);
        std::ranges::copy(targetsFor(scene, body), std::back_inserter(m_nodes));
    }
}

void Breakdown::preview(double share)
{
    const ChannelValues values = edit::breakdownPose(m_start.frame(), m_nodes, share);
    if (values.empty())
        emit m_workspace.message(Workspace::tr("Select something that has keys before and after the playhead."));
    m_gesture.preview(edit::setKeys(m_gesture.start(), m_workspace.context(), values, m_start.frame().time(),
                                    m_workspace.keyStyle()));
}

} // namespace marey::document
