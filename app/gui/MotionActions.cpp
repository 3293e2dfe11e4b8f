#include "app/gui/MotionActions.h"

#include "app/gui/Banner.h"
#include "app/gui/CharacterAction.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Panels.h"
#include "app/gui/RepairActions.h"
#include "app/gui/StripActions.h"
#include "app/gui/Translate.h"
#include "app/gui/dialogs/ReduceDialog.h"
#include "model/document/Refusal.h"
#include "model/edit/clips/KeysToClip.h"
#include "model/eval/characters/Binding.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QInputDialog>
#include <QMenu>

namespace marey::gui {

using document::Workspace;
using namespace scene;

namespace {

void askAndResample(MainWindow &window, const NodeId &character)
{
    Workspace &workspace = window.session().workspace;
    const std::vector<Strip> &strips = workspace.scene().find(character)->strips;
    const ClipPtr clip = strips.empty() ? ClipPtr() : workspace.scene().clip(strips.front().clip);
    if (!clip) {
        emit workspace.message(tr("The character has no captured motion to resample."));
        return;
    }
    bool accepted = false;
    const double fps = QInputDialog::getDouble(&window, tr("Resample"),
                                               tr("The motion has %1 samples a second. New rate:").arg(clip->fps),
                                               clip->fps == 30 ? 60 : 30, 0.01, validFps.max, 2, &accepted);
    if (accepted)
        document::resampleMotion(workspace, character, fps);
}

void askAndBake(MainWindow &window, const NodeId &character)
{
    Workspace &workspace = window.session().workspace;
    bool accepted = false;
    const QString name = QInputDialog::getText(&window, tr("Bake to Clip"),
                                               tr("The keys and pins between the marks become a clip called:"),
                                               QLineEdit::Normal, {}, &accepted);
    if (!accepted)
        return;
    const Result<Scene> baked =
        edit::bakeToClip(workspace.document().committedScene(), workspace.context(), character, name);
    if (!applyOrSay(workspace, tr("Bake to Clip"), baked))
        return;
    workspace.setSelection({{character}});
    window.banner().showWarnings(baked.warnings());
    window.panels().showClips();
}

/// With no path to walk, it has the user draw one.
void walkOrDraw(MainWindow &window, const NodeId &character)
{
    Workspace &workspace = window.session().workspace;
    for (const NodePtr &node : workspace.scene().nodes()) {
        if (isPath(*node))
            return document::walkPath(workspace, character);
    }
    workspace.setSelection({{character}});
    window.panels().mainViewport().drawPath();
}

} // namespace

void fillMotionMenu(QMenu &menu, MainWindow &window)
{
    Workspace &workspace = window.session().workspace;
    const auto add = [&](const common::ActionSpec &spec, const std::function<void(Workspace &, const NodeId &)> &run) {
        addCharacterAction(menu, workspace, spec, std::bind_front(run, std::ref(workspace)));
    };
    // These move the motion to the origin.
    const auto keptInView = [&window](void (*run)(Workspace &, const NodeId &)) {
        return [&window, run](Workspace &own, const NodeId &character) {
            const Scene before = own.scene();
            run(own, character);
            if (own.scene() != before)
                window.panels().frameTakes();
        };
    };
    addStripActions(menu, window);
    menu.addSeparator();
    addRepairActions(menu, window);
    menu.addSeparator();
    add({tr("Put on &Floor"), tr("Move the character up or down until its feet touch the floor")},
        document::putOnFloor);
    menu.addSeparator();
    add({tr("Trim T-&Pose"), tr("Drop a lone T-pose in the first frame")}, document::trimTPose);
    add({tr("&Trim to Marks"), tr("Keep only the motion between the in and out marks")}, document::trimToMarks);
    add({tr("&Resample…"), tr("Sample the motion again at another rate")},
        [&window](Workspace &, const NodeId &character) { askAndResample(window, character); });
    add({tr("&Mirror"), tr("Swap left and right in the motion")}, document::mirrorMotion);
    menu.addSeparator();
    add({tr("&Walk Along Path"), tr("Walk the motion's best cycle along the selected path, or one that you draw")},
        [&window](Workspace &, const NodeId &character) { walkOrDraw(window, character); });
    add({tr("Make &Loop"), tr("Keep one seamless cycle that faces +Z")}, keptInView(document::makeLoop));
    add({tr("&In Place"), tr("Take the travel and the heading out of the motion, and keep its sway and bob")},
        keptInView(document::putInPlace));
    add({tr("Root on Ground"),
         tr("Move the travel and the heading to a joint on the floor, for root motion in a game")},
        document::putRootOnGround);

    menu.addSeparator();
    add({tr("Reduce to &Curves…"), tr("Turn the motion into few keys that can be edited, within a tolerance")},
        [&window](Workspace &own, const NodeId &character) { (new ReduceDialog(own, character, window))->show(); });

    add({tr("&Bake to Clip…"),
         tr("Turn the keys, pins and constraints into a named clip, and play that in their place")},
        [&window](Workspace &, const NodeId &character) { askAndBake(window, character); });

    // With several characters and none selected they stay enabled, and say what is missing.
    const auto update = [&menu, &workspace] {
        const bool hasCharacter = !scene::charactersOf(workspace.scene()).empty();
        for (QAction *action : menu.actions())
            action->setEnabled(hasCharacter);
    };
    QObject::connect(&workspace.document(), &document::Document::sceneChanged, &menu,
                     [update](const SceneChange &change) {
                         if (change.hierarchy)
                             update();
                     });
    QObject::connect(&workspace.document(), &document::Document::wasReset, &menu, update);
    update();
}

void offerToTrimTPoses(MainWindow &window)
{
    Workspace &workspace = window.session().workspace;
    if (window.banner().text().isEmpty())
        return;
    std::vector<NodeId> posed;
    for (const int index : scene::charactersOf(workspace.scene())) {
        if (const NodeId &id = workspace.scene().node(index).id; document::hasLoneTPose(workspace, id))
            posed.push_back(id);
    }
    if (posed.empty())
        return;
    window.banner().offer(tr("Trim T-Pose"), [&workspace, posed] {
        for (const NodeId &id : posed)
            document::trimTPose(workspace, id);
    });
    // A repair or a trim may take it away too.
    auto *watch = new QObject(&window);
    const auto dismiss = [&window, &workspace, watch, posed, text = window.banner().text()] {
        const bool isShown = window.banner().text() == text;
        if (isShown && std::ranges::any_of(posed, std::bind_front(document::hasLoneTPose, std::cref(workspace))))
            return;
        if (isShown)
            window.banner().showWarnings({});
        watch->deleteLater();
    };
    QObject::connect(&workspace.document().undoStack(), &QUndoStack::indexChanged, watch, dismiss,
                     Qt::QueuedConnection);
}

} // namespace marey::gui
