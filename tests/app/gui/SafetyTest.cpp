#include "app/gui/Banner.h"
#include "app/gui/files/Opener.h"
#include "app/gui/files/Saver.h"
#include "app/gui/recovery/Autosaver.h"
#include "model/edit/nodes/Values.h"
#include "model/io/Files.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"

#include <QApplication>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QThread>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace safety_test {

using namespace marey;
using namespace marey::test;

namespace {

/// Bytes. More than a lock or an origin, and less than any capture here.
constexpr rlim_t littleRoom = 2000;

void renameFirst(document::Document &document, const QString &name)
{
    document.apply("Rename", edit::rename(document.scene(), document.scene().node(0).id, name));
}

QString writeDocument(const QString &path)
{
    Progress progress;
    return io::writeScene(legScene(), catalog(), path, progress) ? path : QString();
}

QStringList entries(const QString &folder, const QString &pattern = "*")
{
    return QDir(folder).entryList({pattern}, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

/// A write past `bytes` fails, as on a full disk; or, with SIG_DFL, the system kills the process there and then.
auto limitFileSize(rlim_t bytes, sighandler_t handler = SIG_IGN)
{
    rlimit old{};
    getrlimit(RLIMIT_FSIZE, &old);
    const rlimit limit{bytes, old.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    return qScopeGuard([old] { setrlimit(RLIMIT_FSIZE, &old); });
}

/// This program as another Marey. It opens a file, renames the first node "first", lets that be autosaved, and meets
/// its fate: to "wait" to be killed, or to die halfway through the next "autosave" or "save".
int runAnotherMarey(const QString &folder, const QString &file, const QString &fate)
{
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder + "/other-settings");
    gui::Application application(catalog(), folder + "/recovery");
    gui::MainWindow &window = application.newWindow();
    window.opener().open(file);
    window.session().jobs.finishAll();
    window.session().playback.setPlaying(false);
    renameFirst(window.session().document, "first");
    if (!waitUntil([&] { return window.autosaver().isIdle(); }))
        return 1;
    std::puts("autosaved");
    std::fflush(stdout);

    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    const auto limit = limitFileSize(littleRoom, SIG_DFL);
    if (fate != "wait")
        renameFirst(window.session().document, "second");
    if (fate == "save")
        window.saver().save();
    QTest::qWait(patience);
    return 1;
}

class OtherProcess : public QProcess
{
public:
    OtherProcess(const Driver &app, const QString &program, const QStringList &arguments)
    {
        QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
        variables.insert("QT_QPA_PLATFORM", "offscreen");
        variables.remove("DISPLAY");
        for (const char *name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            variables.insert(name, app.path("home"));
        setProcessEnvironment(variables);
        start(program, arguments);
    }

    OtherProcess(const Driver &app, const QString &file, const char *fate)
        : OtherProcess(app, QApplication::applicationFilePath(),
                       QStringList{"SafetyTest", "--other", app.path(""), file, fate})
    {}

    ~OtherProcess() override { killNow(); }

    bool hasAutosaved() { return waitForReadyRead(patience) && readAll().contains("autosaved"); }

    void killNow()
    {
        kill();
        waitForFinished(patience);
    }
};

/// Returns what the question said, which is nothing if there was none to ask.
QString answerOffer(Driver &app, QMessageBox::StandardButton answer)
{
    QString said;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &watch, [&] {
        if (auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget())) {
            said += box->text();
            box->button(answer)->click();
        }
    });
    watch.start(10);
    app.choose("Recover Unsaved Work");
    return said;
}

constexpr auto recover = QMessageBox::Open;
constexpr auto later = QMessageBox::Cancel;
constexpr auto overwrite = QMessageBox::Discard;

} // namespace

class SafetyTest : public QObject
{
    Q_OBJECT

private slots:
    void aBackupLastsAsLongAsThereAreUnsavedChanges()
    {
        Driver app;
        gui::Autosaver &autosaver = app.window().autosaver();
        const auto backups = [&] {
            autosaver.flush();
            return entries(app.path("recovery")).size() / 2;
        };
        app.open(writeDocument(app.path("leg.anim")));
        QVERIFY(autosaver.isIdle() && !QFile::exists(app.path("recovery")));

        renameFirst(app.document(), "a");
        QVERIFY(!autosaver.isIdle());
        QCOMPARE(backups(), 1);
        QVERIFY(autosaver.isIdle());
        app.document().undoStack().undo();
        QCOMPARE(backups(), 0);
        app.document().undoStack().redo();
        QCOMPARE(backups(), 1);
        app.choose("Save");
        QCOMPARE(backups(), 0);

        renameFirst(app.document(), "b");
        QCOMPARE(backups(), 1);
        app.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!app.window().close());
        QCOMPARE(backups(), 1);
        app.expectQuestion(QMessageBox::Discard);
        QVERIFY(app.window().close());
        QCOMPARE(entries(app.path("recovery")), QStringList());
    }

    void workSurvivesTheDeathOfItsProcess_data()
    {
        QTest::addColumn<QByteArray>("fate");
        QTest::newRow("killed") << QByteArray("wait");
        QTest::newRow("in the middle of an autosave") << QByteArray("autosave");
        QTest::newRow("in the middle of a save") << QByteArray("save");
    }

    void workSurvivesTheDeathOfItsProcess()
    {
        QFETCH(const QByteArray, fate);
        Driver app;
        const QString file = writeDocument(app.path("leg.anim"));
        const QByteArray original = readFile(file);
        QVERIFY(original.size() > qsizetype(2 * littleRoom));
        OtherProcess other(app, file, fate.constData());
        QVERIFY(other.hasAutosaved());
        if (fate == "wait")
            other.kill();
        other.waitForFinished(patience);
        QCOMPARE(other.exitStatus(), QProcess::CrashExit);
        QCOMPARE(other.exitCode(), fate == "wait" ? SIGKILL : SIGXFSZ);

        app.open(file);
        VERIFY_CONTAINS(answerOffer(app, later), "leg.anim, stays as it is");
        QVERIFY(app.scene() == legScene());
        answerOffer(app, recover);
        QCOMPARE(app.application().windows().size(), 1U);
        QVERIFY(app.scene() == edit::rename(legScene(), legScene().node(0).id, "first"));
        QVERIFY(app.window().isWindowModified());
        QCOMPARE(app.document().filePath(), file);
        QCOMPARE(readFile(file), original);

        // It is safe from a second crash at once, and is not offered twice.
        QCOMPARE(entries(app.path("recovery")).size(), 2);
        QCOMPARE(answerOffer(app, later), "");
        app.choose("Save");
        app.window().autosaver().flush();
        VERIFY_CONTAINS(readFile(file), "\"first\"");
        QCOMPARE(entries(app.path("recovery")), QStringList());
    }

    void twoInstancesKeepApartAndACaptureIsRecovered()
    {
        Driver app;
        OtherProcess other(app, writeWalk(app.path("")), "wait");
        app.document().reset(ballScene(), {}, "Untitled");
        renameFirst(app.document(), "mine");
        app.window().autosaver().flush();
        QVERIFY(other.hasAutosaved());
        for (const QString &name : entries(app.path("recovery"), "*.lock")) {
            QFile lock(app.path("recovery/" + name));
            QVERIFY(lock.open(QFile::ReadWrite));
            QVERIFY(lock.setFileTime(QDateTime::currentDateTime().addDays(-9), QFile::FileModificationTime));
        }
        QCOMPARE(answerOffer(app, QMessageBox::Discard), "");
        QCOMPARE(entries(app.path("recovery")).size(), 4);

        other.killNow();
        QVERIFY(QFile::remove(app.path("legs.amc")) && QFile::remove(app.path("legs.asf")));
        const QString said = answerOffer(app, recover);
        VERIFY_CONTAINS(said, "legs.amc");
        QVERIFY(!said.contains("Untitled"));
        QCOMPARE(app.application().windows().size(), 2U);
        QCOMPARE(app.document().title(), "legs.amc");
        QCOMPARE(app.document().filePath(), "");
        QCOMPARE(app.scene().node(0).name, "first");
        QCOMPARE(app.scene().clips().front()->frameCount, 241);
    }

    void ageDoesNotBreakALock_data()
    {
        QTest::addColumn<QByteArray>("holder");
        QTest::addColumn<bool>("isAbandoned");
        // QLockFile's lines: the process, the program, the host, the machine's id and that of its boot.
        QTest::newRow("another machine that shares the folder") << QByteArray("7\nmarey\nfar\nf00d\nb007\n") << false;
        QTest::newRow("emptied by a power cut") << QByteArray() << true;
    }

    void ageDoesNotBreakALock()
    {
        QFETCH(const QByteArray, holder);
        QFETCH(const bool, isAbandoned);
        const QTemporaryDir folder;
        Progress progress;
        QVERIFY(gui::Backup(folder.path()).write(ballScene(), catalog(), {"ball"}, progress));
        QFile lock(writeFile(folder.filePath(entries(folder.path()).first() + ".lock"), holder));
        QVERIFY(lock.open(QFile::ReadWrite));
        QVERIFY(lock.setFileTime(QDateTime::currentDateTime().addDays(-9), QFile::FileModificationTime));
        QCOMPARE(gui::Backup::takeAbandoned(folder.path()).size(), isAbandoned ? 1U : 0U);
    }

    void theProgramTakesUpABackupWhenItStarts()
    {
        Driver app;
        const QString folder = app.path("home/marey/recovery");
        Progress progress;
        QVERIFY(gui::Backup(folder).write(ballScene(), catalog(), {"ball"}, progress));
        QCOMPARE(entries(folder, "*.lock").size(), 0);
        OtherProcess marey(app, buildPath("marey"), QStringList());
        VERIFY_SOON(!entries(folder, "*.lock").isEmpty());
        VERIFY_SOON(readFile(folder + '/' + entries(folder, "*.lock").value(0)).contains("marey"));
        QCOMPARE(gui::Backup::takeAbandoned(folder).size(), 0U);
        marey.killNow();
        QCOMPARE(gui::Backup::takeAbandoned(folder).size(), 1U);
    }

    void aRecoveredDocumentDoesNotOverwriteNewerWork()
    {
        Driver app;
        const QString file = writeDocument(app.path("leg.anim"));
        Progress progress;
        const gui::Origin origin{"leg.anim", file, gui::FileStamp::of(file)};
        QVERIFY(gui::Backup(app.path("recovery")).write(ballScene(), catalog(), origin, progress));
        writeFile(file, "newer");
        VERIFY_CONTAINS(answerOffer(app, recover), "changed since");
        app.expectQuestion(QMessageBox::Cancel);
        app.choose("Save");
        QVERIFY(app.allDialogsCame());
        QCOMPARE(readFile(file), "newer");
    }

    void aDamagedBackupStaysUntilItIsDiscarded()
    {
        Driver app;
        QDir().mkpath(app.path("recovery/not ours"));
        {
            gui::Backup backup(app.path("recovery"));
            Progress progress;
            QVERIFY(backup.write(ballScene(), catalog(), {"ball"}, progress));
            writeFile(backup.scenePath(), "{\"nodes\": [");
        }
        answerOffer(app, recover);
        VERIFY_CONTAINS(app.window().banner().text(), "could not be read");

        VERIFY_CONTAINS(answerOffer(app, QMessageBox::Discard), "ball");
        QCOMPARE(entries(app.path("recovery")), QStringList{"not ours"});
    }

    void aFullDiskLeavesTheOldFileAndAutosaveSaysSoOnce()
    {
        Driver app;
        QDir().mkpath(app.path("work"));
        const QString file = writeDocument(app.path("work/leg.anim"));
        const QByteArray original = readFile(file);
        app.open(file);
        // Nothing may be printed meanwhile: the test's log may be a file too.
        const auto saidWhenFull = [&](const QString &name, bool saves) {
            app.window().banner().hide();
            const auto limit = limitFileSize(littleRoom);
            renameFirst(app.document(), name);
            app.window().autosaver().flush();
            if (saves)
                app.window().saver().save();
            app.window().saver().finish();
            return app.window().banner().text();
        };
        const QString first = saidWhenFull("a", false);
        VERIFY_CONTAINS(first, "Autosave");
        VERIFY_CONTAINS(first, "too large");
        QVERIFY(app.window().autosaver().isIdle());
        QCOMPARE(saidWhenFull("b", false), "");
        const QString saving = saidWhenFull("c", true);
        VERIFY_CONTAINS(saving, "not saved");
        VERIFY_CONTAINS(saving, "too large");
        QCOMPARE(readFile(file), original);
        QCOMPARE(entries(app.path("work")), QStringList{"leg.anim"});
        QVERIFY(app.window().isWindowModified());

        // Once it has worked again, a failure is news.
        renameFirst(app.document(), "d");
        app.window().autosaver().flush();
        QCOMPARE(saidWhenFull("e", false), first);

        // It is shown for as long as it is true.
        app.window().banner().showError("Something else failed", {"for a reason"});
        app.choose("Save");
        QCOMPARE(app.window().banner().text(), first);
        renameFirst(app.document(), "f");
        app.window().autosaver().flush();
        QCOMPARE(app.window().banner().text(), "");
    }

    void aReadOnlyFolderIsNamedAndSaveAsIsOffered()
    {
        Driver app;
        QDir().mkpath(app.path("locked"));
        const QString file = writeDocument(app.path("locked/leg.anim"));
        const QByteArray original = readFile(file);
        app.open(file);
        renameFirst(app.document(), "changed");
        const QFile::Permissions open = QFile::permissions(app.path("locked")) | QFile::ReadOther | QFile::ExeOther;
        QFile::setPermissions(app.path(""), open);
        QFile::setPermissions(app.path("locked"),
                              QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
        // Permissions do not stop root.
        constexpr uid_t nobody = 65534;
        const bool isRoot = geteuid() == 0;
        if (isRoot && setresuid(nobody, nobody, 0) != 0)
            QSKIP("Root cannot become an ordinary user here.");
        app.window().saver().save();
        app.window().saver().finish();
        QVERIFY(!isRoot || setresuid(0, 0, 0) == 0);
        QFile::setPermissions(app.path("locked"), open);

        VERIFY_CONTAINS(app.window().banner().text(), "locked is read-only");
        QCOMPARE(readFile(file), original);
        app.expectFileDialog(app.path("copy.anim"));
        app.window().banner().findChild<QPushButton *>()->click();
        app.settle();
        VERIFY_CONTAINS(readFile(app.path("copy.anim")), "changed");
    }

    void aFileChangedOnDiskIsNoticed()
    {
        Driver app;
        const QString file = writeDocument(app.path("leg.anim"));
        app.open(file);
        // Its own saves are no surprise.
        for (const char *name : {"one", "two"}) {
            renameFirst(app.document(), name);
            app.choose("Save");
        }
        const QByteArray theirs = readFile(file).replace("\"two\"", "\"six\"");
        QTest::qSleep(20);
        writeFile(file, theirs);
        renameFirst(app.document(), "mine");

        app.expectQuestion(QMessageBox::Save);
        app.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!app.window().close());
        QCOMPARE(readFile(file), theirs);
        app.expectQuestion(overwrite);
        app.choose("Save");
        VERIFY_CONTAINS(readFile(file), "mine");
        QVERIFY(!app.window().isWindowModified());

        writeFile(file, theirs);
        app.expectQuestion(QMessageBox::Save);
        app.expectFileDialog(app.path("copy.anim"));
        app.choose("Save");
        QVERIFY(app.allDialogsCame());
        QCOMPARE(readFile(file), theirs);
        VERIFY_CONTAINS(readFile(app.path("copy.anim")), "mine");

        QVERIFY(QFile::remove(app.path("copy.anim")));
        app.choose("Save");
        VERIFY_CONTAINS(readFile(app.path("copy.anim")), "mine");
    }

    void whatIsBeingTypedIsSavedOrAskedAbout()
    {
        Driver app;
        app.document().reset(ballScene(), app.path("ball.anim"), "ball.anim");
        document::Selection ball;
        ball.nodes.push_back(app.scene().node(0).id);
        app.workspace().setSelection(ball);
        app.settle();
        const auto typeWithoutEnter = [&](const QString &text) {
            auto &field = app.find<common::NumberField>("translation.x");
            activate(field);
            field.selectAll();
            QTest::keyClicks(&field, text);
        };
        typeWithoutEnter("7.125");
        app.choose("Save");
        VERIFY_CONTAINS(readFile(app.path("ball.anim")), "7.125");

        typeWithoutEnter("8");
        app.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!app.window().close());
    }

    void undoingDuringASaveOrAnImportLosesNothing()
    {
        Driver app;
        const QString file = writeDocument(app.path("leg.anim"));
        app.open(file);
        renameFirst(app.document(), "saved");
        app.window().saver().save();
        app.document().undoStack().undo();
        app.settle();
        VERIFY_CONTAINS(readFile(file), "saved");
        QVERIFY(app.scene() == legScene());
        QVERIFY(app.window().isWindowModified());

        const QString table = writeFile(app.path("lift.csv"), "time,figure.translation.y\n0,0\n1,2\n");
        for (const QString &imported : {table, writeWalk(app.path(""))}) {
            const scene::Scene before = app.scene();
            renameFirst(app.document(), "undone");
            app.window().opener().import({imported});
            app.document().undoStack().undo();
            app.settle();
            QVERIFY(app.scene() != before);
            QCOMPARE(app.scene().node(0).name, before.node(0).name);
            app.document().undoStack().undo();
            QVERIFY(app.scene() == before);
        }
    }

    void nothingArrivesAfterTheWindowHasClosed()
    {
        Driver app;
        app.document().reset(ballScene(), {}, "ball");
        renameFirst(app.document(), "changed");
        const QPointer<gui::MainWindow> window = &app.window();
        const auto untilCancelled = [](Progress &progress) {
            while (progress.report(0.5))
                QThread::msleep(1);
            return 0;
        };
        window->session().jobs.start("Working", untilCancelled, [](int) { QFAIL("It was delivered"); });
        app.expectQuestion(QMessageBox::Close);
        app.expectQuestion(QMessageBox::Discard);
        QVERIFY(window->close());
        VERIFY_SOON(!window);
        QCOMPARE(entries(app.path("recovery")), QStringList());
    }
};

int main(int argc, char **argv)
{
    Driver::prepare();
    const QApplication application(argc, argv);
    if (const QStringList words = QApplication::arguments(); words.size() == 5 && words[1] == "--other")
        return runAnotherMarey(words[2], words[3], words[4]);
    SafetyTest test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace safety_test

#include "SafetyTest.moc"
