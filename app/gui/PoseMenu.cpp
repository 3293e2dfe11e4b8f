#include "app/gui/PoseMenu.h"

#include "app/gui/CharacterAction.h"
#include "model/document/MotionCommands.h"
#include "model/document/PoseCommands.h"
#include "model/document/Refusal.h"
#include "model/document/WalkSelection.h"
#include "model/edit/clips/KeysToClip.h"
#include "widgets/common/Actions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QMimeData>

namespace marey::gui {

using common::makeAction;
using document::Workspace;

namespace {

/// Poses go by the system's clipboard, so that they can go from one document to another.
constexpr auto poseMimeType = "application/x-marey-pose";

void copyPose(Workspace &workspace)
{
    QJsonObject nodes;
    for (const auto &[node, channels] : document::selectedPose(workspace)) {
        QJsonObject values;
        for (const auto &[channel, value] : channels)
            values.insert(channel, value);
        nodes.insert(node, values);
    }
    if (nodes.isEmpty())
        return;
    auto *data = new QMimeData;
    data->setData(poseMimeType, QJsonDocument(nodes).toJson(QJsonDocument::Compact));
    QGuiApplication::clipboard()->setMimeData(data);
    emit workspace.message(nodes.size() == 1
                               ? PoseMenu::tr("Copied the pose of one node. Ctrl+B selects its whole body.")
                               : PoseMenu::tr("Copied the pose of %1 nodes.").arg(nodes.size()));
}

void pastePose(Workspace &workspace, const QString &step, edit::Flip flip)
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    const QJsonObject nodes = QJsonDocument::fromJson(data ? data->data(poseMimeType) : QByteArray()).object();
    scene::PoseValues pose;
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
        const QJsonObject values = node->toObject();
        for (auto value = values.begin(); value != values.end(); ++value)
            pose[node.key()][value.key()] = value->toDouble();
    }
    if (pose.empty())
        emit workspace.message(PoseMenu::tr("There is no pose on the clipboard."));
    else
        document::applyPose(workspace, step, pose, flip);
}

} // namespace

PoseMenu::PoseMenu(Workspace &workspace, QWidget *parent) : QMenu(tr("P&ose"), parent), m_workspace(workspace)
{
    addPoseActions();
    addSeparator();
    addSolverActions();
    addSeparator();
    addSelectionActions();
}

void PoseMenu::addPoseActions()
{
    addCharacterAction(
        *this, m_workspace,
        {tr("Start from &This Pose"), tr("Stop the character's clips, and key the pose that it has now at frame 0")},
        [this](const NodeId &character) {
            const scene::Scene scene = m_workspace.document().committedScene();
            if (applyOrSay(m_workspace, tr("Start from This Pose"),
                           edit::startFromPose(scene, m_workspace.context(), character, m_workspace.time(),
                                               m_workspace.keyStyle())))
                emit started();
        });
    addAction(makeAction(this,
                         {tr("&Key Body"),
                          tr("Key every joint and target of the selected body at the playhead"),
                          {Qt::CTRL | Qt::Key_K},
                          "key-add"},
                         [this] { document::keyBody(m_workspace); }));
    addAction(makeAction(this, {tr("Breakdown…"), tr("Show the slider that keys a pose between its neighbouring keys")},
                         [this] { emit breakdownWanted(); }));
    addSeparator();
    m_viewActions = {
        makeAction(
            this,
            {tr("&Copy Pose"), tr("Copy the pose of the selected joints, or of a selected body"), {QKeySequence::Copy}},
            [this] { copyPose(m_workspace); }),
        makeAction(this, {tr("&Paste Pose"), tr("Give the copied pose to the selected body"), {QKeySequence::Paste}},
                   [this] { pastePose(m_workspace, tr("Paste Pose"), edit::Flip::No); }),
        makeAction(this,
                   {tr("Paste &Flipped"),
                    tr("Paste the pose with left and right swapped"),
                    {Qt::CTRL | Qt::SHIFT | Qt::Key_V}},
                   [this] { pastePose(m_workspace, tr("Paste Flipped"), edit::Flip::LeftForRight); })};
    for (QAction *action : std::as_const(m_viewActions))
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addActions(m_viewActions);
    addAction(makeAction(this,
                         {tr("&Reset to Rest"),
                          tr("Put the selected joints, or a selected body, in their rest pose"),
                          {Qt::SHIFT | Qt::Key_R}},
                         [this] { document::resetToRest(m_workspace); }));
    addAction(makeAction(this, {tr("&Save Pose"), tr("Keep the selection's pose in the scene, under a name")},
                         [this] { emit saveWanted(); }));
}

void PoseMenu::addSolverActions()
{
    const auto add = [this](const common::ActionSpec &spec, void (*run)(Workspace &)) {
        addAction(makeAction(this, spec, [this, run] { run(m_workspace); }));
    };
    add({tr("P&in Limb (IK)"),
         tr("Hold the selected hand or foot where it is from now on, with a target to move it by"),
         {Qt::SHIFT | Qt::Key_I},
         "ik"},
        document::pinLimbs);
    add({tr("Re&lease Limb (FK)"),
         tr("Key the limb's joints as they are, and pose it by them from now on"),
         {Qt::SHIFT | Qt::Key_U}},
        document::releaseLimbs);
    addSeparator();
    add({tr("Pick &Up"), tr("From now on, the last selected node carries the others"), {Qt::SHIFT | Qt::Key_H}, "hold"},
        document::pickUp);
    add({tr("Put &Down"), tr("Let go of the selected node here, and key it where it is"), {Qt::SHIFT | Qt::Key_D}},
        document::putDown);
    add({tr("&Aim at Last Selected"),
         tr("Keep the other selected nodes pointing at the last"),
         {Qt::SHIFT | Qt::Key_A},
         "aim"},
        document::aimAtLast);
    add({tr("Realign Constraints"),
         tr("Take out the jumps that later edits have left where things are picked up and put down")},
        document::realignConstraints);
}

void PoseMenu::addSelectionActions()
{
    using document::Way;
    QMenu &menu = *addMenu(tr("S&elect"));
    const auto add = [&](const common::ActionSpec &spec, const std::function<void(Workspace &)> &run) {
        menu.addAction(makeAction(&menu, spec, [this, run] { run(m_workspace); }));
    };
    const auto walk = [](Way way) { return [way](Workspace &workspace) { document::walkSelection(workspace, way); }; };
    add({tr("Select &Body"), tr("Select the whole character or rig, with its targets"), {Qt::CTRL | Qt::Key_B}},
        document::selectBody);
    add({tr("Select &All Below"), tr("Add all that hangs from the selection"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Down}},
        document::selectAllBelow);
    menu.addSeparator();
    add({tr("Select &Parent"), tr("Go up the hierarchy"), {Qt::CTRL | Qt::Key_Up}}, walk(Way::Up));
    add({tr("Select &Child"), tr("Go down the hierarchy"), {Qt::CTRL | Qt::Key_Down}}, walk(Way::Down));
    add({tr("Select P&revious"),
         tr("Go across to the previous joint or node at this depth"),
         {Qt::CTRL | Qt::Key_Left}},
        walk(Way::Previous));
    add({tr("Select &Next"), tr("Go across to the next joint or node at this depth"), {Qt::CTRL | Qt::Key_Right}},
        walk(Way::Next));
}

} // namespace marey::gui
