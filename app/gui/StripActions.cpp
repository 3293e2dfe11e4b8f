#include "app/gui/StripActions.h"

#include "app/gui/Banner.h"
#include "app/gui/CharacterAction.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Translate.h"
#include "app/gui/files/Opener.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/clips/Strips.h"
#include "widgets/clips/ClipsPanel.h"
#include "widgets/mapping/MappingPanel.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/ViewportWidget.h"

namespace marey::gui {

using namespace scene;

namespace {

using TakeEdit = decltype(&edit::appendMotion);

/// False if the edit is refused.
bool applyTake(MainWindow &window, const QString &step, const QString &failure, TakeEdit edit, const NodeId &character,
               const Result<Scene> &take)
{
    Session &session = window.session();
    const Result<Scene> edited = edit(session.document.committedScene(), session.document.context(), character, *take);
    if (!edited) {
        window.banner().showError(failure, edited.error());
        return false;
    }
    session.document.apply(step, *edited);
    session.workspace.setSelection({{character}});
    // The edit has left out the T-pose that reading warns of.
    Warnings warnings = take.warnings();
    std::erase_if(warnings, [](const Diagnostic &warning) { return warning.cause.contains(u"lone T-pose"); });
    warnings.insert(warnings.end(), edited.warnings().begin(), edited.warnings().end());
    window.banner().showWarnings(warnings);
    return true;
}

void askAndApply(MainWindow &window, const QString &step, const QString &failure, TakeEdit edit,
                 const NodeId &character)
{
    window.opener().askAndRead(step, std::bind_front(applyTake, std::ref(window), step, failure, edit, character));
}

void deleteUnplayedClips(document::Workspace &workspace, const NodeId &character)
{
    const Scene scene = workspace.document().committedScene();
    QStringList names;
    for (const ClipId &clip : scene.find(character)->unplayed)
        names << scene.clip(clip)->name;
    workspace.document().apply(tr("Delete Unplayed Clips"),
                               edit::withoutUnplayedClips(scene, scene.indexOf(character)));
    emit workspace.message(names.isEmpty() ? tr("The character plays all of its clips.")
                                           : tr("Deleted %1.").arg(names.join(", ")));
}

} // namespace

void giveMotion(MainWindow &window, const NodeId &character, const Result<Scene> &take)
{
    if (take->clips().size() > 1) {
        if (applyTake(window, tr("Import Clips"), tr("The clips were not imported"), edit::importClips, character,
                      take))
            window.panels().showClips();
    } else if (applyTake(window, tr("Retarget"), tr("The motion was not retargeted"), edit::retargetMotion, character,
                         take)) {
        window.panels().showMapping();
        window.panels().mainViewport().navigator().frameTake();
        window.session().playback.setPlaying(true);
    }
}

void addStripActions(QMenu &menu, MainWindow &window)
{
    const auto add = [&](const common::ActionSpec &spec, const QString &step, const QString &failure, TakeEdit edit) {
        addCharacterAction(menu, window.session().workspace, spec,
                           std::bind_front(askAndApply, std::ref(window), step, failure, edit));
    };
    const auto retarget = [&window](const NodeId &character) {
        window.opener().askAndRead(tr("Retarget"), std::bind_front(giveMotion, std::ref(window), character));
    };
    addCharacterAction(menu, window.session().workspace,
                       {tr("Retarget…"), tr("Have the character perform any humanoid's motion, with its feet planted")},
                       retarget);
    QObject::connect(&window.panels().mappingPanel(), &mapping::MappingPanel::fileWanted, &window, retarget);
    add({tr("Appe&nd Motion…"), tr("Play another take after the character's last, faded in and lined up")},
        tr("Append Motion"), tr("The motion was not appended"), edit::appendMotion);
    add({tr("R&eplace Motion…"), tr("Swap the character's take, and keep its path and attachments")},
        tr("Replace Motion"), tr("The motion was not replaced"), edit::replaceMotion);

    document::Workspace &workspace = window.session().workspace;
    const auto import = [&window](const NodeId &character) {
        window.panels().showClips();
        askAndApply(window, tr("Import Clips"), tr("The clips were not imported"), edit::importClips, character);
    };
    addCharacterAction(menu, workspace,
                       {tr("Import Clips…"), tr("Add takes to the character's clips, and play none of them yet")},
                       import);
    QObject::connect(&window.panels().clipsPanel(), &clips::ClipsPanel::importWanted, &window, import);
    addCharacterAction(menu, workspace,
                       {tr("&Delete Unplayed Clips"), tr("Drop the clips that the character keeps and no strip plays")},
                       std::bind_front(deleteUnplayedClips, std::ref(workspace)));
}

} // namespace marey::gui
