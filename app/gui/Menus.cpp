#include "app/gui/Menus.h"

#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"
#include "app/gui/MenuKeys.h"
#include "app/gui/MotionActions.h"
#include "app/gui/NodeActions.h"
#include "app/gui/Panels.h"
#include "app/gui/PathActions.h"
#include "app/gui/PoseMenu.h"
#include "app/gui/Translate.h"
#include "app/gui/commands/CommandDialogs.h"
#include "app/gui/commands/CommandSearch.h"
#include "app/gui/dialogs/HelpDialogs.h"
#include "app/gui/dialogs/Manual.h"
#include "app/gui/files/CsvExport.h"
#include "app/gui/files/CsvImport.h"
#include "app/gui/files/Examples.h"
#include "app/gui/files/ExportMotion.h"
#include "app/gui/files/Opener.h"
#include "app/gui/files/Render.h"
#include "app/gui/files/Saver.h"
#include "app/gui/files/SoundImport.h"
#include "app/gui/recovery/Offer.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QFileInfo>
#include <QMenuBar>

namespace marey::gui {

namespace {

void add(QMenu &menu, const common::ActionSpec &spec, const std::function<void()> &triggered)
{
    menu.addAction(common::makeAction(&menu, spec, triggered));
}

QString asMenuText(QString name)
{
    return name.replace('&', "&&");
}

void addRecentMenu(QMenu &file, MainWindow &window)
{
    QMenu *menu = file.addMenu(tr("Open &Recent"));
    menu->setObjectName("Open Recent");
    QObject::connect(menu, &QMenu::aboutToShow, &window, [menu, &window] {
        RecentFiles &recent = window.application().recentFiles();
        menu->clear();
        for (const QString &path : recent.paths())
            add(*menu, {asMenuText(QFileInfo(path).fileName()), path}, [&window, path] { window.opener().open(path); });
        menu->addSeparator();
        add(*menu, {tr("&Clear List")}, [&recent] { recent.clear(); });
        menu->actions().last()->setEnabled(!recent.paths().isEmpty());
    });
}

void fillFileMenu(QMenu &menu, MainWindow &window)
{
    add(menu, {tr("&New"), tr("Start an empty document"), {QKeySequence::New}, "new"},
        [&window] { window.opener().startNew(); });
    add(menu, {tr("&Open…"), tr("Open a document or a motion capture"), {QKeySequence::Open}, "open"},
        [&window] { window.opener().askAndOpen(); });
    addRecentMenu(menu, window);
    QMenu &examplesMenu = *menu.addMenu(tr("E&xamples"));
    examplesMenu.setObjectName("Examples");
    for (const Example &example : examples())
        add(examplesMenu, {example.title}, [&window, example] { window.opener().openExample(example); });
    add(menu, {tr("Recover &Unsaved Work…"), tr("Bring back what was autosaved before a crash")}, [&window] {
        if (!offerRecovery(window))
            emit window.session().workspace.message(tr("There is nothing to recover."));
    });
    menu.addSeparator();
    add(menu, {tr("&Save"), tr("Save the document"), {QKeySequence::Save}, "save"},
        [&window] { window.saver().save(); });
    add(menu, {tr("Save &As…"), tr("Save the document under another name"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
        [&window] { window.saver().saveAs(); });
    menu.addSeparator();
    add(menu, {tr("&Import…"), tr("Add a capture or another document to this scene"), {Qt::CTRL | Qt::Key_I}, "import"},
        [&window] { window.opener().askAndImport(); });
    add(menu, {tr("Import CS&V…"), tr("Turn a table's columns into curves")}, [&window] { askAndImportCsv(window); });
    add(menu, {tr("Import Sound…"), tr("Add music or speech to animate to"), {}, "sound"},
        [&window] { askAndImportSound(window); });
    add(menu,
        {tr("Export &Motion…"),
         tr("Write the marked frames as glTF (.glb), BVH or AMC, for other programs"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
         "export"},
        [&window] { exportMotion(window); });
    add(menu, {tr("&Export CSV…"), tr("Write values, keys or positions as a table"), {Qt::CTRL | Qt::Key_E}, "export"},
        [&window] { exportCsv(window); });
    add(menu,
        {tr("Ren&der…"),
         tr("Make an MP4 video, a GIF or PNG pictures of the animation"),
         {Qt::CTRL | Qt::Key_R},
         "render"},
        [&window] { renderDocument(window); });
    menu.addSeparator();
    add(menu, {tr("&Close"), tr("Close this document"), {Qt::CTRL | Qt::Key_W}}, [&window] { window.close(); });
    add(menu, {tr("&Quit"), tr("Close all documents"), {Qt::CTRL | Qt::Key_Q}},
        [&window] { window.application().quit(); });
}

void fillEditMenu(QMenu &menu, MainWindow &window)
{
    QUndoStack &stack = window.session().document.undoStack();
    QAction *undo = stack.createUndoAction(&menu, tr("&Undo"));
    undo->setShortcut(Qt::CTRL | Qt::Key_Z);
    undo->setIcon(common::icon("undo"));
    QAction *redo = stack.createRedoAction(&menu, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    redo->setIcon(common::icon("redo"));
    setOwnName(*undo, tr("Undo"));
    setOwnName(*redo, tr("Redo"));
    menu.addActions({undo, redo});
    menu.addSeparator();
    menu.addActions(window.panels().nodeActions().all());
    add(menu, {tr("&Deselect"), tr("Select nothing"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A}},
        [&window] { window.session().workspace.setSelection({}); });
    menu.addAction(&window.panels().findAction());
}

void fillWindowMenu(QMenu &menu, MainWindow &window)
{
    Panels &panels = window.panels();
    add(menu, {tr("New &Viewport"), tr("Open another view of this document"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}},
        [&panels] { panels.addViewport(); });
    menu.addSeparator();
    for (QDockWidget *dock : panels.docks())
        menu.addAction(dock->toggleViewAction());
    menu.addAction(panels.clipsDock().toggleViewAction());
    menu.addAction(panels.mappingDock().toggleViewAction());
    menu.addAction(panels.posesDock().toggleViewAction());
    menu.addAction(panels.problemsDock().toggleViewAction());
    menu.addSeparator();
    QDockWidget *animation = panels.docks().last();
    QAction *floating = common::makeToggle(
        &menu, {tr("&Float Animation Panel"), tr("Give the graph and the transport a window of their own")}, false,
        [animation](bool on) {
            animation->setFloating(on);
            animation->show();
        });
    QObject::connect(animation, &QDockWidget::topLevelChanged, floating, &QAction::setChecked);
    menu.addAction(floating);
    add(menu, {tr("&Reset Layout"), tr("Put every panel back where it started")}, [&panels] { panels.resetLayout(); });
}

void fillHelpMenu(QMenu &menu, MainWindow &window)
{
    add(menu, {tr("&Manual"), tr("Read how to make a first animation, and all the rest"), {Qt::Key_F1}},
        [&window] { showManual(&window); });
    add(menu,
        {tr("Search &Commands…"),
         tr("Find any command by name, and run it"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
         "search"},
        [&window] { showCommandSearch(window); });
    add(menu, {tr("&Shortcuts"), tr("List the commands that have keys")}, [&window] { showShortcuts(window); });
    menu.addSeparator();
    add(menu, {tr("&Plugins"), tr("List the plugins that were found")},
        [&window] { showPlugins(window.application().catalog(), &window); });
    add(menu, {tr("&About Marey")}, [&window] { showAbout(&window); });
}

} // namespace

void addMenus(MainWindow &window)
{
    QMenuBar &bar = *window.menuBar();
    keepKeysInMenus(bar);
    fillFileMenu(*bar.addMenu(tr("&File")), window);
    fillEditMenu(*bar.addMenu(tr("&Edit")), window);
    bar.addMenu(&window.panels().addMenu());
    bar.addMenu(&window.panels().poseMenu());
    fillMotionMenu(*bar.addMenu(tr("&Motion")), window);
    fillPathMenu(*bar.addMenu(tr("&Path")), window);
    bar.addMenu(tr("&View"))->addActions(window.panels().mainViewport().viewActions());
    fillWindowMenu(*bar.addMenu(tr("&Window")), window);
    fillHelpMenu(*bar.addMenu(tr("&Help")), window);
}

} // namespace marey::gui
