#include "model/document/MotionCommands.h"

#include "model/document/Refusal.h"
#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/characters/Binding.h"

#include <ranges>

namespace marey::document {

using namespace scene;

namespace {

/// A copy, since applying an edit replaces the document's.
Scene committed(const Workspace &workspace)
{
    return workspace.document().committedScene();
}

void apply(Workspace &workspace, const QString &step, const Result<Scene> &edited, QString news)
{
    if (!applyOrSay(workspace, step, edited))
        return;
    for (const Diagnostic &warning : edited.warnings())
        news += ' ' + warning.toString() + '.';
    emit workspace.message(news);
}

Result<NodeId> chosenPath(const Workspace &workspace)
{
    std::vector<NodeId> paths;
    for (const NodePtr &node : workspace.scene().nodes()) {
        if (!isPath(*node))
            continue;
        if (workspace.selection().contains(node->id))
            return node->id;
        paths.push_back(node->id);
    }
    if (paths.size() == 1)
        return paths.front();
    return Diagnostic{paths.empty() ? Workspace::tr("first draw one, with Add > Path")
                                    : Workspace::tr("select the path as well as the character")};
}

} // namespace

NodeId currentCharacter(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    std::vector<int> characters = scene::charactersOf(scene);
    for (const NodeId &id : std::views::reverse(workspace.selection().nodes)) {
        for (int index = scene.indexOf(id); index != Scene::noNode; index = scene.parentOf(index)) {
            if (std::ranges::binary_search(characters, index))
                return scene.node(index).id;
        }
    }
    // A hidden one, such as the source of a motion, counts only if it is alone.
    if (characters.size() > 1)
        std::erase_if(characters, [&](int index) {
            return !workspace.catalog().kind("character").get<bool>(scene.node(index), "visible");
        });
    return characters.size() == 1 ? scene.node(characters.front()).id : NodeId();
}

bool hasLoneTPose(const Workspace &workspace, const NodeId &character)
{
    const int index = workspace.scene().indexOf(character);
    if (index == Scene::noNode)
        return false;
    const eval::Binding binding(workspace.scene(), workspace.context(), index);
    return binding.startsWithTPose(binding.humanoid());
}

void setCaptureUnit(Workspace &workspace, const NodeId &character, double metres)
{
    apply(workspace, Workspace::tr("Set Capture Unit"),
          edit::setUnit(committed(workspace), workspace.context(), character, metres),
          Workspace::tr("One unit of the capture is now %1 m.").arg(metres));
}

void putOnFloor(Workspace &workspace, const NodeId &character)
{
    const Scene before = committed(workspace);
    const Result<Scene> edited = edit::putOnFloor(before, workspace.context(), character);
    apply(workspace, Workspace::tr("Put on Floor"), edited,
          edited && *edited == before
              ? Workspace::tr("It is on the floor already.")
              : Workspace::tr("Moved the character onto the floor; its samples are as they were."));
}

void trimTPose(Workspace &workspace, const NodeId &character)
{
    apply(workspace, Workspace::tr("Trim T-Pose"),
          hasLoneTPose(workspace, character)
              ? edit::trimFirstSample(committed(workspace), character)
              : Diagnostic{Workspace::tr("the motion does not start with a lone T-pose")},
          Workspace::tr("Dropped the T-pose in frame 0."));
}

void trimToMarks(Workspace &workspace, const NodeId &character)
{
    const Scene before = committed(workspace);
    const FrameRange frames = before.timing().markedFrames();
    apply(workspace, Workspace::tr("Trim to Marks"),
          frames != before.timing().allFrames()
              ? edit::trimMotion(before, workspace.context(), character, frames)
              : Diagnostic{Workspace::tr("first set the in and out marks around the frames to keep")},
          Workspace::tr("Kept frames %1 to %2.").arg(frames.first).arg(frames.last));
}

void resampleMotion(Workspace &workspace, const NodeId &character, double fps)
{
    apply(workspace, Workspace::tr("Resample"),
          edit::resampleMotion(committed(workspace), workspace.context(), character, fps),
          Workspace::tr("The motion now has %1 samples a second.").arg(fps));
}

void mirrorMotion(Workspace &workspace, const NodeId &character)
{
    apply(workspace, Workspace::tr("Mirror"), edit::mirrorMotion(committed(workspace), workspace.context(), character),
          Workspace::tr("Swapped left and right."));
}

void walkPath(Workspace &workspace, const NodeId &character)
{
    const Result<NodeId> path = chosenPath(workspace);
    apply(workspace, Workspace::tr("Walk Along Path"),
          path ? edit::walkPath(committed(workspace), workspace.context(), character, *path) : path.error(),
          Workspace::tr("It walks the path now. Drag the path's points to steer it."));
}

void makeLoop(Workspace &workspace, const NodeId &character)
{
    const Result<edit::MadeLoop> loop = edit::makeLoop(committed(workspace), workspace.context(), character, false);
    apply(workspace, Workspace::tr("Make Loop"), loop ? Result<Scene>(loop->scene) : loop.error(),
          loop ? Workspace::tr("Made a cycle of %1 s at %2 m/s.")
                     .arg(loop->duration, 0, 'f', 3)
                     .arg(loop->speed, 0, 'f', 3)
               : QString());
}

void putInPlace(Workspace &workspace, const NodeId &character)
{
    apply(workspace, Workspace::tr("In Place"),
          edit::moveRoot(committed(workspace), workspace.context(), character, animation::Root::None),
          Workspace::tr("Took out the travel and the heading, and kept the sway and the bob."));
}

void putRootOnGround(Workspace &workspace, const NodeId &character)
{
    apply(workspace, Workspace::tr("Root on Ground"),
          edit::moveRoot(committed(workspace), workspace.context(), character, animation::Root::Ground),
          Workspace::tr("A joint on the floor now has the travel and the heading."));
}

} // namespace marey::document
