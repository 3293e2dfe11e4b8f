#include "model/document/MotionCommands.h"

#include "model/edit/Prepare.h"
#include "model/eval/Figure.h"

namespace marey::document {

using namespace scene;

namespace {

QString tr(const char *text)
{
    return Workspace::tr(text);
}

/// A copy, since applying an edit replaces the document's.
Scene committed(const Workspace &workspace)
{
    return workspace.document().committedScene();
}

void apply(Workspace &workspace, const QString &step, const Result<Scene> &edited, QString news)
{
    if (!edited) {
        emit workspace.message(tr("%1 did nothing: %2.").arg(step, edited.error().cause));
        return;
    }
    workspace.document().apply(step, *edited);
    for (const Diagnostic &warning : edited.warnings())
        news += ' ' + warning.toString() + '.';
    emit workspace.message(news);
}

} // namespace

NodeId currentCharacter(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const std::vector<int> characters = eval::charactersOf(scene);
    const int current =
        workspace.selection().nodes.empty() ? Scene::noNode : scene.indexOf(workspace.selection().current());
    for (int index = current; index != Scene::noNode; index = scene.parentOf(index)) {
        if (std::ranges::binary_search(characters, index))
            return scene.node(index).id;
    }
    return characters.size() == 1 ? scene.node(characters.front()).id : NodeId();
}

bool hasLoneTPose(const Workspace &workspace, const NodeId &character)
{
    const int index = workspace.scene().indexOf(character);
    if (index == Scene::noNode)
        return false;
    const eval::Figure figure(workspace.scene(), workspace.catalog(), index);
    return figure.startsWithTPose(figure.body());
}

void setCaptureUnit(Workspace &workspace, const NodeId &character, double metres)
{
    apply(workspace, tr("Set Capture Unit"),
          edit::setUnit(committed(workspace), workspace.catalog(), character, metres),
          tr("One unit of the capture is now %1 m.").arg(metres));
}

void putOnFloor(Workspace &workspace, const NodeId &character)
{
    const Scene before = committed(workspace);
    const Result<Scene> edited = edit::putOnFloor(before, workspace.catalog(), character);
    apply(workspace, tr("Put on Floor"), edited,
          edited && *edited == before ? tr("It is on the floor already.")
                                      : tr("Moved the character onto the floor; its samples are as they were."));
}

void trimTPose(Workspace &workspace, const NodeId &character)
{
    apply(workspace, tr("Trim T-Pose"),
          hasLoneTPose(workspace, character) ? edit::trimFirstSample(committed(workspace), character)
                                             : Diagnostic{tr("the motion does not start with a lone T-pose")},
          tr("Dropped the T-pose in frame 0."));
}

void trimToMarks(Workspace &workspace, const NodeId &character)
{
    const Scene before = committed(workspace);
    const FrameRange frames = before.timing().markedFrames();
    apply(workspace, tr("Trim to Marks"),
          frames != before.timing().allFrames()
              ? edit::trimMotion(before, workspace.catalog(), character, frames)
              : Diagnostic{tr("first set the in and out marks around the frames to keep")},
          tr("Kept frames %1 to %2.").arg(frames.first).arg(frames.last));
}

void resampleMotion(Workspace &workspace, const NodeId &character, double fps)
{
    apply(workspace, tr("Resample"), edit::resampleMotion(committed(workspace), workspace.catalog(), character, fps),
          tr("The motion now has %1 samples a second.").arg(fps));
}

void mirrorMotion(Workspace &workspace, const NodeId &character)
{
    apply(workspace, tr("Mirror"), edit::mirrorMotion(committed(workspace), workspace.catalog(), character),
          tr("Swapped left and right."));
}

} // namespace marey::document
