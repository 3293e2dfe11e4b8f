#include "app/gui/commands/CommandSearch.h"

#include "app/gui/commands/CommandList.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>

namespace command_search_test {

using namespace marey;
using namespace marey::test;

namespace {

/// Whether some focus would leave both actions listening for their keys.
bool listenTogether(const QAction &one, const QAction &other)
{
    if (one.shortcutContext() != Qt::WidgetWithChildrenShortcut ||
        other.shortcutContext() != Qt::WidgetWithChildrenShortcut)
        return true;
    for (QObject *first : one.associatedObjects()) {
        for (QObject *second : other.associatedObjects()) {
            const auto *a = qobject_cast<QWidget *>(first);
            const auto *b = qobject_cast<QWidget *>(second);
            if (a && b && !qobject_cast<const QMenu *>(a) && (a->isAncestorOf(b) || b->isAncestorOf(a)))
                return true;
        }
    }
    return false;
}

QStringList shortcutClashes(const QWidget &window)
{
    QStringList clashes;
    QMultiMap<QKeySequence, const QAction *> taken;
    for (const QAction *action : window.findChildren<QAction *>()) {
        QList<QKeySequence> keys = action->shortcuts();
        // The titles of every menu bar in the window answer to Alt and their letter.
        if (std::ranges::any_of(action->associatedObjects(),
                                [](QObject *in) { return qobject_cast<QMenuBar *>(in) != nullptr; }))
            keys << QKeySequence::mnemonic(action->text());
        for (const QKeySequence &sequence : keys) {
            for (const QAction *other : taken.values(sequence)) {
                if (!sequence.isEmpty() && other != action && listenTogether(*action, *other))
                    clashes << sequence.toString() + ": " + other->text() + ", " + action->text();
            }
            taken.insert(sequence, action);
        }
    }
    return clashes;
}

QStringList mnemonicClashes(const QWidget &window)
{
    QStringList clashes;
    for (const QMenu *menu : window.findChildren<QMenu *>()) {
        QMap<QKeySequence, QString> taken;
        for (const QAction *action : menu->actions()) {
            const QKeySequence letter = QKeySequence::mnemonic(action->text());
            if (!letter.isEmpty() && taken.contains(letter))
                clashes << menu->title() + ": " + taken[letter] + ", " + action->text();
            taken[letter] = action->text();
        }
    }
    return clashes;
}

QStringList row(const gui::CommandList &list)
{
    const QTreeWidgetItem *item = list.currentItem();
    return item ? QStringList{item->text(0), item->text(1), item->text(2)} : QStringList();
}

/// Opens the search and types in it.
QLineEdit &search(Driver &app, const QString &text)
{
    app.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    auto *field = qobject_cast<QLineEdit *>(QApplication::focusWidget());
    if (!field || field->window() != QApplication::activePopupWidget())
        qFatal("The search has not taken the keyboard");
    QTest::keyClicks(field, text);
    return *field;
}

const gui::CommandList &listOf(const QLineEdit &field)
{
    return *field.window()->findChild<gui::CommandList *>();
}

} // namespace

class CommandSearchTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void noKeyOrMnemonicIsTakenTwice()
    {
        Driver app;
        app.choose("New Viewport");
        app.find<QDockWidget>("viewport2").setFloating(false);
        QVERIFY2(shortcutClashes(app.window()).isEmpty(), qPrintable(shortcutClashes(app.window()).join("; ")));
        QVERIFY2(mnemonicClashes(app.window()).isEmpty(), qPrintable(mnemonicClashes(app.window()).join("; ")));

        // The checks would see one.
        QMenu &file = *app.window().menuBar()->actions().first()->menu();
        file.addAction("&Save Again", Qt::ALT | Qt::Key_K);
        app.window()
            .centralWidget()
            ->addAction("Grid Again", Qt::Key_G)
            ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        QCOMPARE(shortcutClashes(app.window()).size(), 2);
        QCOMPARE(mnemonicClashes(app.window()).size(), 1);
    }

    void findsWhatWasMeant()
    {
        Driver app;
        const gui::Commands all = gui::commandsOf(app.window());
        const auto best = [&](const QString &typed) {
            const gui::Commands found = gui::matching(all, typed);
            return found.empty() ? QString() : found.front().place + " › " + found.front().name;
        };
        QCOMPARE(best("save"), "File › Save");
        QCOMPARE(best("SAVE as"), "File › Save As…");
        QCOMPARE(best("dplct"), "Edit › Duplicate");
        QCOMPARE(best("wap"), "Motion › Walk Along Path");
        QCOMPARE(best("csv export"), "File › Export CSV…");
        QCOMPARE(best("mesh sphere"), "Add › Mesh › Sphere");
        QCOMPARE(best("handles flat"), "Animation › Keys › Handles › Flat");
        QCOMPARE(best("from tree"), "Scene › Frame from Tree");
        QCOMPARE(best("add cone"), "Add › Mesh › Cone");
        QCOMPARE(best("video"), "File › Render…");
        QCOMPARE(best("qqq"), "");
        QCOMPARE(best("\\ (["), "");
        for (const char *typed : {"bezier", "BÉZIER", "be\u0301zier", "bez"})
            QCOMPARE(best(typed), "Animation › Curves › Curve Type › Bézier");
    }

    void lettersScatteredOverAName_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<bool>("fits");
        for (const char *typed : {"stp", "snapto", "sp", "prnt", "rent", "parent snap"})
            QTest::newRow(typed) << typed << true;
        for (const char *typed : {"spot", "note", "sort", "pot", "apart"})
            QTest::newRow(typed) << typed << false;
    }

    void lettersScatteredOverAName()
    {
        QFETCH(const QString, typed);
        QFETCH(const bool, fits);
        QAction snap;
        QCOMPARE(gui::matching({{&snap, "Snap to Parent", "Edit"}}, typed).size(), fits ? 1U : 0U);
    }

    void aSearchRunsTheSameCommandAgain()
    {
        Driver app;
        app.document().reset(legScene(), {}, "leg");
        const QUndoStack &steps = app.document().undoStack();
        const auto run = [&](const QString &typed) {
            app.workspace().setSelection({{NodeId("shin")}});
            QTest::keyClick(&search(app, typed), Qt::Key_Return);
            app.settle();
            return steps.index();
        };
        QCOMPARE(run("add ik target"), 1);
        QCOMPARE(run("add ik target"), 2);
        QCOMPARE(run("undo add ik"), 1);
        QCOMPARE(run("add ik target"), 2);
        QCOMPARE(steps.undoText(), "Add IK Target");
        QCOMPARE(run("undo"), 1);
        QCOMPARE(run("redo"), 2);
    }

    void enterRunsTheCommandUnlessItIsDisabled()
    {
        Driver app;
        app.document().reset(ballScene(), {}, "ball");
        QLineEdit &field = search(app, "duplicate");
        QCOMPARE(row(listOf(field)), QStringList({"Duplicate", "Edit", "Ctrl+D"}));
        const QColor grey = listOf(field).currentItem()->foreground(0).color();
        QTest::keyClick(&field, Qt::Key_Return);
        QVERIFY(field.isVisible());
        QTest::keyClick(&field, Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());

        app.workspace().setSelection({{NodeId("ball")}});
        const QWidget *focus = QApplication::focusWidget();
        QLineEdit &again = search(app, "duplicate");
        QVERIFY(listOf(again).currentItem()->foreground(0).color().lightness() > grey.lightness() + 60);
        QTest::keyClick(&again, Qt::Key_Return);
        COMPARE_SOON(app.scene().nodeCount(), 3);
        QCOMPARE(QApplication::focusWidget(), focus);

        QLineEdit &marks = search(app, "mark ");
        QCOMPARE(row(listOf(marks)).value(0), "Mark In");
        QTest::keyClick(&marks, Qt::Key_Down);
        QTest::keyClick(&marks, Qt::Key_Return);
        VERIFY_SOON(app.scene().timing().out);
        QVERIFY(!app.scene().timing().in);
    }

    void shortcutsListsEveryKeyOnce()
    {
        Driver app;
        app.choose("New Viewport");
        QSet<QString> expected;
        for (const QAction *action : app.window().findChildren<QAction *>()) {
            if (!action->shortcut().isEmpty())
                expected << action->text().remove('&');
        }
        action(app.window(), "Shortcuts").trigger();
        const auto &list = app.find<gui::CommandList>();
        QCOMPARE(list.topLevelItemCount(), expected.size());
        for (int i = 0; i < list.topLevelItemCount(); ++i)
            QVERIFY(expected.remove(list.topLevelItem(i)->text(0)) && !list.topLevelItem(i)->text(2).isEmpty());
    }
};

QTEST_MAIN(CommandSearchTest)

} // namespace command_search_test

#include "CommandSearchTest.moc"
