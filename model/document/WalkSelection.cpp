#include "model/document/WalkSelection.h"

#include "model/document/MotionCommands.h"
#include "model/scene/Body.h"

namespace marey::document {

using namespace scene;

namespace {

/// By node, counted from `top`: how many joints, or for `joints` false nodes, lie above it up to there.
std::vector<int> depthsBelow(const Scene &scene, int top, int end, bool joints)
{
    std::vector<int> depths(end - top);
    for (int index = top; index < end; ++index) {
        const int parent = scene.parentOf(index);
        depths[index - top] =
            parent < top ? 0 : depths[parent - top] + (!joints || isJoint(scene.node(parent)) ? 1 : 0);
    }
    return depths;
}

/// The child of `index` on the way to the deepest joint below it; failing that its first child.
int nodeBelow(const Scene &scene, int index)
{
    const std::vector<int> depths = depthsBelow(scene, index, scene.subtreeEnd(index), true);
    int deepest = index;
    for (int below = index + 1; below < scene.subtreeEnd(index); ++below) {
        if (isJoint(scene.node(below)) && (deepest == index || depths[below - index] > depths[deepest - index]))
            deepest = below;
    }
    if (deepest == index)
        return scene.childrenOf(index).empty() ? index : scene.childrenOf(index).front();
    while (jointAbove(scene, deepest) > index)
        deepest = jointAbove(scene, deepest);
    return deepest;
}

int nodeBeside(const Scene &scene, int index, int step)
{
    const bool joints = isJoint(scene.node(index));
    std::vector<int> row;
    if (joints) {
        const int body = bodyOf(scene, index);
        const std::vector<int> depths = depthsBelow(scene, body, scene.subtreeEnd(body), true);
        for (int other = body; other < scene.subtreeEnd(body); ++other) {
            if (isJoint(scene.node(other)) && depths[other - body] == depths[index - body])
                row.push_back(other);
        }
    }
    if (row.size() < 2 && (!joints || jointAbove(scene, index) == Scene::noNode))
        row.assign(scene.childrenOf(scene.parentOf(index)).begin(), scene.childrenOf(scene.parentOf(index)).end());
    return row[(std::ranges::find(row, index) - row.begin() + step + std::ssize(row)) % std::ssize(row)];
}

} // namespace

void walkSelection(Workspace &workspace, Way way)
{
    const Scene &scene = workspace.scene();
    Selection walked;
    for (const NodeId &id : workspace.selection().nodes) {
        const int index = scene.indexOf(id);
        const int joint = isJoint(scene.node(index)) ? jointAbove(scene, index) : Scene::noNode;
        const int above = joint != Scene::noNode ? joint : scene.parentOf(index);
        const int next = way == Way::Up     ? above
                         : way == Way::Down ? nodeBelow(scene, index)
                                            : nodeBeside(scene, index, way == Way::Next ? 1 : -1);
        walked.nodes.push_back(next == Scene::noNode ? id : scene.node(next).id);
    }
    workspace.setSelection(std::move(walked));
}

void selectAllBelow(Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    Selection all;
    // The selected ones stay last, so that the inspector and the gizmo stay where they are.
    for (const NodeId &id : workspace.selection().nodes) {
        const int top = scene.indexOf(id);
        for (int index = top + 1; index < scene.subtreeEnd(top); ++index) {
            if ((isJoint(scene.node(index)) || !isJoint(scene.node(top))) &&
                scene.node(index).id != workspace.selection().current())
                all.nodes.push_back(scene.node(index).id);
        }
    }
    all.nodes.insert(all.nodes.end(), workspace.selection().nodes.begin(), workspace.selection().nodes.end());
    workspace.setSelection(std::move(all));
}

void selectBody(Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const int body = currentBody(workspace);
    if (body == Scene::noNode)
        return;
    Selection whole;
    for (const int target : targetsFor(scene, body))
        whole.nodes.push_back(scene.node(target).id);
    whole.nodes.push_back(scene.node(body).id);
    workspace.setSelection(std::move(whole));
    // Any other top stands for its joints.
    if (isJoint(scene.node(body)))
        selectAllBelow(workspace);
}

int currentBody(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const int index = scene.indexOf(workspace.selection().nodes.empty() ? currentCharacter(workspace)
                                                                        : workspace.selection().current());
    return index == Scene::noNode ? index : bodyOf(scene, index);
}

} // namespace marey::document
