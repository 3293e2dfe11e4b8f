#include "app/gui/RepairActions.h"

#include "app/gui/MainWindow.h"
#include "app/gui/Panels.h"
#include "app/gui/Translate.h"
#include "model/document/Problems.h"
#include "model/document/RepairCommands.h"
#include "widgets/common/Actions.h"

#include <QInputDialog>
#include <QMenu>

namespace marey::gui {

using document::Problems;
using edit::RepairTool;

namespace {

void askAndSmooth(MainWindow &window, const QString &step)
{
    Session &session = window.session();
    bool accepted = false;
    const double cutoff =
        QInputDialog::getDouble(&window, step, tr("Take out what is faster than this, in hertz:"),
                                Problems::of(session.workspace).options().cutoff.value_or(6), 0.01, 1000, 2, &accepted);
    if (accepted)
        applyRepairTool(session.workspace, session.jobs, step, RepairTool::Smooth, cutoff);
}

void fillRepairMenu(QMenu &menu, MainWindow &window)
{
    Session &session = window.session();
    const auto add = [&](const common::ActionSpec &spec, const std::function<void(const QString &)> &run) {
        QAction *action = common::makeAction(&menu, spec, {});
        QObject::connect(action, &QAction::triggered, &menu, [&window, run, step = action->objectName()] {
            // The panel has the figures before and after, or else says what is missing.
            window.panels().showProblems();
            document::Workspace &workspace = window.session().workspace;
            if (Problems::of(workspace).character().isEmpty())
                emit workspace.message(tr("Select a character first."));
            else
                run(step);
        });
        menu.addAction(action);
    };
    const auto tool = [&session](RepairTool which) {
        return
            [&session, which](const QString &step) { applyRepairTool(session.workspace, session.jobs, step, which); };
    };
    add({tr("Fix &All Problems"), tr("Check the motion, and repair every problem between the marks")},
        [&session](const QString &) {
            repairFaults(session.workspace, session.jobs, tr("Fix All"),
                         {.frames = framesBetweenMarks(session.workspace)});
        });
    menu.addSeparator();
    add({tr("Level and &Ground"), tr("Tilt and lift the whole motion until its steps lie on the floor")},
        tool(RepairTool::LevelAndGround));
    add({tr("&Unwrap Angles"), tr("Take the flips out of the angles between the marks; the poses stay")},
        tool(RepairTool::Unwrap));
    add({tr("Remove S&pikes"), tr("Bridge the stray samples between the marks")}, tool(RepairTool::RemoveSpikes));
    add({tr("&Fill Frozen Frames"), tr("Bridge the repeated frames between the marks")},
        [&session](const QString &step) {
            repairFaults(session.workspace, session.jobs, step,
                         {{eval::FaultKind::Frozen}, framesBetweenMarks(session.workspace)});
        });
    add({tr("&Smooth…"), tr("Filter the motion between the marks, with no lag")},
        [&window](const QString &step) { askAndSmooth(window, step); });
    add({tr("&Lock Feet"), tr("Hold each foot still on the floor during its contacts between the marks")},
        tool(RepairTool::LockFeet));
    menu.addSeparator();
    add({tr("&Reset Contacts to Detected"), tr("Drop your changes to the foot contacts in the timeline")},
        [&session](const QString &) {
            document::resetContacts(session.workspace, Problems::of(session.workspace).character());
        });
}

} // namespace

void addRepairActions(QMenu &menu, MainWindow &window)
{
    menu.addAction(common::makeAction(
        &menu,
        {tr("C&heck Motion"), tr("List what is wrong with the motion, and mark it in the timeline"), {Qt::Key_F7}},
        [&window] { window.panels().showProblems(); }));
    fillRepairMenu(*menu.addMenu(tr("Repair")), window);
}

} // namespace marey::gui
