#include "app/gui/StripActions.h"

#include "app/gui/Banner.h"
#include "app/gui/CharacterAction.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Translate.h"
#include "app/gui/files/Opener.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Strips.h"
#include "widgets/clips/ClipsPanel.h"

namespace marey::gui {

using namespace scene;

namespace {

using TakeEdit = decltype(&edit::appendMotion);

void askAndApply(MainWindow &window, const QString &step, const QString &failure, TakeEdit edit,
                 const NodeId &character)
{
    Session &session = window.session();
    window.opener().askAndRead(step, [&window, &session, character, step, failure, edit](const Result<Scene> &take) {
        const Result<Scene> edited =
            edit(session.document.committedScene(), session.document.context(), character, *take);
        if (!edited)
            return window.banner().showError(failure, edited.error());
        session.document.apply(step, *edited);
        session.workspace.setSelection({{character}});
        // The edit has left out the T-pose that reading warns of.
        Warnings warnings = take.warnings();
        std::erase_if(warnings, [](const Diagnostic &warning) { return warning.cause.contains(u"lone T-pose"); });
        warnings.insert(warnings.end(), edited.warnings().begin(), edited.warnings().end());
        window.banner().showWarnings(warnings);
    });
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

void addStripActions(QMenu &menu, MainWindow &window)
{
    const auto add = [&](const common::ActionSpec &spec, const QString &step, const QString &failure, TakeEdit edit) {
        addCharacterAction(menu, window.session().workspace, spec,
                           std::bind_front(askAndApply, std::ref(window), step, failure, edit));
    };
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
