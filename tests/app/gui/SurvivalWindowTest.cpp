#include "app/gui/Panels.h"
#include "app/gui/commands/Commands.h"
#include "app/gui/files/Opener.h"
#include "app/gui/files/Saver.h"
#include "model/document/Simulator.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Frame.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QTextDocument>
#include <QThread>
#include <QWindow>

namespace survival_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// HTML, a mnemonic, a placeholder of QString::arg and one of a window's title.
const QString oddName = "<b>a&b %2 [*]";

/// Takes ' for ". Returns the path.
QString writeScene(const Driver &app, const QString &name, QString members)
{
    return writeFile(app.path(name), ('{' + members.replace('\'', '"') + '}').toUtf8());
}

void renameFirst(const Driver &app, const QString &name)
{
    app.document().apply("Rename", edit::rename(app.scene(), app.scene().node(0).id, name));
}

void openAndStop(Driver &app, const QString &path)
{
    app.open(path);
    app.window().session().playback.setPlaying(false);
}

/// Accepts a dialog as it comes, unless it asks for a file or cannot be accepted.
void answerAnyDialog(const QWidget &window)
{
    for (QDialog *dialog : window.findChildren<QDialog *>()) {
        if (!dialog->isVisible())
            continue;
        const auto *buttons = dialog->findChild<QDialogButtonBox *>();
        QPushButton *ok = buttons ? buttons->button(QDialogButtonBox::Ok) : nullptr;
        if (ok && ok->isEnabled())
            ok->click();
        else
            dialog->reject();
    }
}

bool showsDialog(const QWidget &window)
{
    return std::ranges::any_of(window.findChildren<QDialog *>(), &QDialog::isVisible);
}

/// The texts under `top` that have the odd name in them, as the user sees them.
QStringList oddTexts(const QWidget &top)
{
    const auto seen = [](const QString &text, Qt::TextFormat format) {
        if (format == Qt::PlainText || (format == Qt::AutoText && !Qt::mightBeRichText(text)))
            return text;
        QTextDocument page;
        page.setHtml(text);
        return page.toPlainText().replace(QChar::Nbsp, ' ');
    };
    QStringList texts;
    for (const QWidget *widget : top.findChildren<QWidget *>()) {
        texts << seen(widget->toolTip(), Qt::AutoText);
        if (const auto *label = qobject_cast<const QLabel *>(widget))
            texts << seen(label->text(), label->textFormat());
    }
    return texts.filter("a&b");
}

} // namespace

class SurvivalWindowTest : public QObject
{
    Q_OBJECT

    /// Starts a job that would take many minutes, and write over the file.
    static void startWriting(Driver &app, const QString &command, const QString &file)
    {
        if (command != "Export Motion")
            app.expectDialog([](QDialog &dialog) { dialog.accept(); });
        app.expectFileDialog(file);
        action(app.window(), command).trigger();
        writeFile(file, "old");
    }

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void closingStopsAWriteAndLeavesTheOldFile_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("name");
        QTest::newRow("render") << "Render" << "old.mp4";
        QTest::newRow("table") << "Export CSV" << "old.csv";
    }

    void closingStopsAWriteAndLeavesTheOldFile()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, name);
        Driver app;
        QStringList nodes;
        for (int node = 0; node < 100; ++node)
            nodes << QString("{'name': 'n%1', 'curves': {'rotation.x': {'keys': [[0, 0], [30000, 1]]}}}").arg(node);
        app.open(writeScene(app, "long.anim", "'length': 30000, 'nodes': [" + nodes.join(',') + ']'));
        QDir().mkpath(app.path("out"));
        renameFirst(app, "changed");
        startWriting(app, command, app.path("out/" + name));
        const QPointer<gui::MainWindow> window = &app.window();
        const document::Jobs &jobs = window->session().jobs;
        VERIFY_SOON(jobs.isBusy() && jobs.status()->fraction > 0);
        app.document().undoStack().undo();
        QVERIFY(jobs.isBusy());

        app.expectQuestion(QMessageBox::Close);
        QVERIFY(window->close());
        VERIFY_SOON(!window);
        QCOMPARE(readFile(app.path("out/" + name)), "old");
        QCOMPARE(QDir(app.path("out")).entryList(QDir::Files | QDir::Hidden), QStringList{name});
    }

    void anExportHasTheSceneFromItsStart()
    {
        Driver app;
        openAndStop(app, writeFile(app.path("take.bvh"), Human().bvh()));
        app.document().apply("Rename", edit::rename(app.scene(), app.scene().node(1).id, "undone"));
        app.expectFileDialog(app.path("out.bvh"));
        action(app.window(), "Export Motion").trigger();
        QVERIFY(app.window().session().jobs.isBusy());
        app.document().undoStack().undo();
        app.settle();
        VERIFY_CONTAINS(readFile(app.path("out.bvh")), "ROOT undone");
        QCOMPARE(app.scene().node(1).name, "joint1");
    }

    void workThatEditsIsDroppedByUndoAndByClosing_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("repair") << "Lock Feet";
        QTest::newRow("reduce") << "Reduce to Curves";
    }

    void workThatEditsIsDroppedByUndoAndByClosing()
    {
        QFETCH(const QString, command);
        Driver app;
        openAndStop(app, writeFile(app.path("take.bvh"), Human().bvh()));
        const Scene before = app.scene();
        const auto start = [&] {
            action(app.window(), command).trigger();
            if (showsDialog(app.window()))
                VERIFY_SOON(app.scene() != app.document().committedScene());
            else
                QVERIFY(app.window().session().jobs.isBusy());
        };
        renameFirst(app, "undone");
        start();
        action(app.window(), "Undo Rename").trigger();
        app.settle();
        QVERIFY(app.scene() == before);
        QVERIFY(!showsDialog(app.window()) && app.document().undoStack().canRedo());

        start();
        const QPointer<gui::MainWindow> window = &app.window();
        // The second question comes only if the work ends while the first is open.
        app.expectQuestion(QMessageBox::Close);
        app.expectQuestion(QMessageBox::Discard);
        QVERIFY(window->close());
        VERIFY_SOON(!window);
    }

    void aSimulationDoesNotHoldUpUndoOrClosing()
    {
        Driver app;
        app.open(writeScene(app, "long.anim",
                            "'length': 30000, 'nodes': [{'name': 'p', 'type': 'particles', 'period': 0.0001}]"));
        const auto isCatchingUp = [&] {
            app.workspace().drawables();
            const document::Simulator::Status status = app.workspace().simulator().status();
            return status.pending && status.frontier > 0;
        };
        app.workspace().setTime(30000);
        renameFirst(app, "undone");
        VERIFY_SOON(isCatchingUp());
        app.document().undoStack().undo();
        VERIFY_SOON(isCatchingUp());
        const QPointer<gui::MainWindow> window = &app.window();
        QVERIFY(window->close());
        VERIFY_SOON(!window);
    }

    void savingDoesNotWaitForOtherWork()
    {
        Driver app;
        app.open(writeScene(app, "a.anim", "'nodes': [{'name': 'a'}]"));
        const auto untilCancelled = [](Progress &progress) {
            while (progress.report(0.5))
                QThread::msleep(5);
            return 0;
        };
        for (int core = 0; core < QThread::idealThreadCount(); ++core)
            app.window().session().jobs.start("Rendering", untilCancelled, [](int) {});
        renameFirst(app, "saved");
        app.window().saver().save();
        VERIFY_SOON(readFile(app.path("a.anim")).contains("saved"));
    }

    void onlyAnUntouchedExampleMakesWay()
    {
        Driver app;
        app.window().opener().openExample(gui::firstExample());
        app.settle();
        app.choose("New");
        QCOMPARE(app.application().windows().size(), 1U);
        QCOMPARE(app.scene().nodeCount(), 0);

        app.window().opener().openExample(gui::firstExample());
        app.settle();
        app.expectFileDialog(app.path("mine.anim"));
        app.window().saver().saveAs();
        app.choose("New");
        QCOMPARE(app.application().windows().size(), 2U);
        QCOMPARE(app.document().filePath(), "");
    }

    void everyCommandLeavesASoundScene_data()
    {
        QTest::addColumn<QString>("selected");
        QTest::newRow("a take of one frame") << "joint1";
        QTest::newRow("a take under a scale of zero") << "joint15";
        QTest::newRow("an IK target under a scale of zero") << "reach";
    }

    void everyCommandLeavesASoundScene()
    {
        QFETCH(const QString, selected);
        Driver app;
        openAndStop(app, writeFile(app.path("take.bvh"), Human().bvh()));
        Scene scene = *edit::trim(app.scene(), catalog(), {0, selected == "joint1" ? 0 : 39});
        if (selected == "joint15") {
            scene = edit::setValue(scene, catalog(), scene.node(0).id, "scale", Vec3{0, 0, 0});
        } else if (selected == "reach") {
            scene =
                makeScene({makeNode("flat", "group", {}, {{"scale", Vec3{0, 0, 0}}}), makeNode("arm", "joint", "flat"),
                           makeNode("hand", "group", "arm", {{"translation", Vec3{1, 0, 0}}}),
                           makeNode("reach", "ik", "flat", {{"effector", QString("hand")}})});
        }
        const std::vector<NodePtr> nodes = scene.nodes();
        const NodeId id = (*std::ranges::find(nodes, selected, &Node::name))->id;
        app.document().reset(scene, {}, "Odd");
        app.window().resize(app.window().minimumSizeHint());
        QTimer watch;
        connect(&watch, &QTimer::timeout, &watch, [&] { answerAnyDialog(app.window()); });
        watch.start(10);

        int edits = 0;
        QWidget &view = app.window().panels().mainViewport();
        for (const gui::Command &command : gui::commandsOf(app.window())) {
            const bool staysHere =
                !command.place.startsWith("File") || command.name.contains(QRegularExpression("Export|Render"));
            app.workspace().setSelection({{id}});
            if (!staysHere || command.place == "Window" || !command.action || !command.action->isEnabled())
                continue;
            command.action->trigger();
            QVERIFY2(waitUntil([&] { return !showsDialog(app.window()); }), qPrintable(command.name));
            app.window().session().jobs.finishAll();
            app.window().session().playback.setPlaying(false);
            // It may have chosen a tool.
            const auto place =
                app.window().panels().mainViewport().project(app.workspace().frame().world(0).translation());
            if (command.action && command.action->isCheckable() && place)
                drag(view, *place + QPointF(3, 2), *place + QPointF(40, 25));
            if (app.scene() == scene)
                continue;
            ++edits;
            QCOMPARE(command.name + ": " + whyUnsound(app), command.name + ": ");
            app.document().undoStack().setIndex(0);
            QVERIFY2(app.scene() == scene, qPrintable(command.name));
        }
        QVERIFY(edits > 20);
    }

    void namesStayText()
    {
        Driver app;
        const QString path = writeScene(app, oddName + ".anim",
                                        QString("'nodes': [{'name': '@', 'type': '@'}, {'name': '@', 'id': 'c', "
                                                "'type': 'character', 'strips': [{'clip': '@'}]},"
                                                "{'name': '@', 'id': 'm', 'type': 'mesh', 'shape': 'formula'}],"
                                                "'clips': [{'name': '@', 'fps': 30, 'frames': 2, 'tracks': {}}]")
                                            .replace('@', oddName));
        app.open(path);
        QCOMPARE(app.scene().nodeCount(), 3);
        QStringList texts{app.window().windowHandle()->title()};
        for (const NodePtr &node : app.scene().nodes()) {
            app.workspace().setSelection({{node->id}});
            app.settle();
            texts << oddTexts(app.window());
        }
        app.choose("Save");
        texts << oddTexts(app.window());

        const auto readAndRefuse = [&](QDialog &box) {
            const QStringList asked = oddTexts(box);
            texts << (asked.isEmpty() ? QStringList{"a question without the name"} : asked);
            box.reject();
        };
        renameFirst(app, "changed");
        app.expectDialog(readAndRefuse);
        QVERIFY(!app.window().close());
        // The file dialog's own question comes while it is being accepted, so it needs a timer of its own.
        app.expectDialog([&](QDialog &dialog) {
            QTimer::singleShot(0, &dialog, [&] { readAndRefuse(*dialog.findChild<QMessageBox *>()); });
            dialog.accept();
            dialog.reject();
        });
        app.choose("Save As");
        writeFile(app.path(oddName + "0.png"), "old");
        app.expectDialog([](QDialog &dialog) { dialog.accept(); });
        app.expectFileDialog(app.path(oddName + "#.png"));
        app.expectDialog(readAndRefuse);
        app.choose("Render");
        QVERIFY(app.allDialogsCame());

        const gui::Commands commands = gui::commandsOf(app.window());
        QVERIFY(
            std::ranges::any_of(commands, [](const gui::Command &recent) { return recent.name == oddName + ".anim"; }));
        QVERIFY(texts.size() > 10);
        for (const QString &text : texts)
            VERIFY_CONTAINS(text, oddName);
    }

    void withoutOpenGLTheRestWorks_data()
    {
        QTest::addColumn<QByteArray>("variable");
        QTest::addColumn<QString>("value");
        QTest::newRow("none") << QByteArray("QT_XCB_GL_INTEGRATION") << "none";
        QTest::newRow("old") << QByteArray("MESA_GL_VERSION_OVERRIDE") << "2.1";
    }

    void withoutOpenGLTheRestWorks()
    {
        QFETCH(const QByteArray, variable);
        QFETCH(const QString, value);
        // A process chooses its OpenGL once, so this starts itself again.
        if (qEnvironmentVariable(variable) != value) {
            QProcess again;
            again.start("env", {variable + '=' + value, QApplication::applicationFilePath(), "SurvivalWindowTest",
                                QString("%1:%2").arg(QTest::currentTestFunction(), QTest::currentDataTag())});
            QVERIFY(again.waitForFinished(patience));
            QVERIFY2(again.exitStatus() == QProcess::NormalExit && again.exitCode() == 0, again.readAll());
            return;
        }
        Driver app;
        app.open(writeWalk(app.path("")));
        viewport::ViewportWidget &view = app.window().panels().mainViewport();
        VERIFY_SOON(std::ranges::any_of(view.findChildren<QLabel *>(), [](const QLabel *label) {
            return label->isVisible() && label->text().contains("OpenGL 3.3 is needed");
        }));
        VERIFY_SOON(app.workspace().time() > 0);
        drag(view, {200, 200}, {260, 230});
        for (const char *command : {"Frame All", "Onion Skin", "Show Grid", "New Viewport", "Mirror"})
            app.choose(command);
        app.expectFileDialog(app.path("out.glb"));
        app.choose("Export Motion");
        QVERIFY(readFile(app.path("out.glb")).startsWith("glTF"));
        QCOMPARE(app.document().undoStack().undoText(), "Mirror");
    }
};

QTEST_MAIN(SurvivalWindowTest)

} // namespace survival_window_test

#include "SurvivalWindowTest.moc"
