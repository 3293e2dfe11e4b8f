#include "app/gui/Banner.h"
#include "app/gui/Panels.h"
#include "app/gui/files/Opener.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Values.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/timeline/TimeSlider.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QThread>

namespace window_test {

using namespace marey;
using namespace marey::test;

namespace {

void drop(Driver &app, const QStringList &paths)
{
    QMimeData data;
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls << QUrl::fromLocalFile(path);
    data.setUrls(urls);
    const QPoint at = app.window().rect().center();
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(app.window().windowHandle(), &enter);
    QDropEvent dropped(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(app.window().windowHandle(), &dropped);
    app.settle();
}

void useBall(Driver &app)
{
    app.document().reset(ballScene(), {}, "ball");
}

void makeAnEdit(Driver &app)
{
    app.document().apply("Rename", edit::rename(app.scene(), NodeId("ball"), "renamed"));
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void everyExampleOpensWithoutWarningsAndPlays()
    {
        Driver app;
        QVERIFY(QFile::exists(gui::firstExample().path));
        for (const gui::Example &example : gui::examples()) {
            action(app.find<QMenu>("Examples"), example.title).trigger();
            app.settle();
            QCOMPARE(app.window().banner().text(), "");
            QVERIFY(app.scene().nodeCount() > 0);
            QVERIFY(app.window().session().playback.isPlaying());
            QCOMPARE(app.application().windows().size(), 1U);
        }
    }

    void aSecondDocumentGetsItsOwnWindow()
    {
        Driver app;
        app.open(writeWalk(app.path("")));
        const QString other = writeFile(app.path("other.anim"), R"({"format": "marey", "nodes": [{"name": "a"}]})");
        app.open(other);
        app.open(other);
        QCOMPARE(app.application().windows().size(), 2U);
        QCOMPARE(app.scene().nodeCount(), 1);
        QCOMPARE(app.application().windows()[0]->session().document.title(), "legs.amc");

        auto &recent = app.find<QMenu>("Open Recent");
        emit recent.aboutToShow();
        QCOMPARE(recent.actions()[0]->text(), "other.anim");
        QCOMPARE(recent.actions()[1]->text(), "legs.amc");
    }

    void importAddsAndLengthensAsOneStep()
    {
        Driver app;
        app.open(writeWalk(app.path("")));
        const scene::Scene one = app.scene();
        app.expectFileDialog(writeWalk(app.path(""), "legs_long.amc", 481));
        app.choose("Import");
        QCOMPARE(app.scene().nodeCount(), 2 * one.nodeCount());
        QCOMPARE(app.scene().timing().length, 4.0);
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app.scene() == one);
    }

    void droppedCapturesShareAScene()
    {
        Driver app;
        drop(app, {writeWalk(app.path("")), writeWalk(app.path(""), "legs_2.amc"), app.path("legs.asf")});
        QCOMPARE(app.scene().childrenOf(scene::Scene::noNode).size(), 2U);
        drop(app, {app.path("legs.amc")});
        QCOMPARE(app.scene().childrenOf(scene::Scene::noNode).size(), 3U);
        QCOMPARE(app.application().windows().size(), 1U);
    }

    void aBadFileLeavesTheDocumentAlone()
    {
        Driver app;
        useBall(app);
        const QString take = writeWalk(app.path(""));
        writeFile(take, readFile(take).replace("ltibia 15", "ltibia 1x5"));
        app.expectFileDialog(take);
        app.choose("Import");
        VERIFY_CONTAINS(app.window().banner().text(), "legs.amc:6:");
        VERIFY_CONTAINS(app.window().banner().text(), "1x5");
        QVERIFY(app.scene() == ballScene());
        QVERIFY(!app.window().isWindowModified());
    }

    void aMissingSkeletonCanBeChosen()
    {
        Driver app;
        QDir().mkpath(app.path("elsewhere"));
        QFile::rename(writeWalk(app.path("elsewhere")), app.path("lost.amc"));
        app.open(app.path("lost.amc"));
        VERIFY_CONTAINS(app.window().banner().text(), "lost.amc");
        app.expectFileDialog(app.path("elsewhere/legs.asf"));
        app.window().banner().findChild<QPushButton *>()->click();
        app.settle();
        QVERIFY(app.scene().find(NodeId("lfemur")));
    }

    void closingAsksAboutChanges()
    {
        Driver app;
        useBall(app);
        makeAnEdit(app);
        app.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!app.window().close());

        // Cancelling the file dialog keeps the window too.
        app.expectQuestion(QMessageBox::Save);
        app.expectDialog([](QDialog &dialog) { dialog.reject(); });
        QVERIFY(!app.window().close());

        app.expectQuestion(QMessageBox::Save);
        app.expectFileDialog(app.path("ball.anim"));
        QVERIFY(app.window().close());
        VERIFY_CONTAINS(readFile(app.path("ball.anim")), "renamed");
    }

    void closingAsksBeforeItStopsWork()
    {
        Driver app;
        const auto untilCancelled = [](Progress &progress) {
            while (progress.report(0.5))
                QThread::msleep(1);
            return 0;
        };
        app.window().session().jobs.start("Rendering", untilCancelled, [](int) { QFAIL("It was not cancelled"); });
        app.expectQuestion(QMessageBox::Cancel);
        QVERIFY(!app.window().close());
        app.expectQuestion(QMessageBox::Close);
        QVERIFY(app.window().close());
    }

    void aFailedSaveKeepsTheWindowAndTheMark()
    {
        Driver app;
        app.document().reset(ballScene(), app.path("gone/ball.anim"), "ball.anim");
        makeAnEdit(app);
        app.expectQuestion(QMessageBox::Save);
        QVERIFY(!app.window().close());
        VERIFY_CONTAINS(app.window().banner().text(), "not saved");
        QVERIFY(app.window().isWindowModified());
    }

    void transportKeysMoveWithinTheMarks()
    {
        Driver app;
        useBall(app);
        const auto frameAfter = [&](Qt::Key pressed) {
            app.press(pressed);
            return app.workspace().frameNumber();
        };
        QCOMPARE(frameAfter(Qt::Key_End), 120);
        QCOMPARE(frameAfter(Qt::Key_Left), 119);
        QCOMPARE(frameAfter(Qt::Key_Comma), 90);
        app.press(Qt::Key_O);
        QCOMPARE(frameAfter(Qt::Key_Home), 0);
        QCOMPARE(frameAfter(Qt::Key_Period), 30);
        QCOMPARE(frameAfter(Qt::Key_Right), 31);
        app.press(Qt::Key_I);
        QCOMPARE(frameAfter(Qt::Key_End), 90);
        QCOMPARE(frameAfter(Qt::Key_Home), 31);

        app.expectDialog([](QDialog &dialog) { dialog.accept(); });
        app.expectFileDialog(app.path("marked.csv"));
        app.choose("Export CSV");
        QCOMPARE(readFile(app.path("marked.csv")).count('\n'), 1 + 60);
    }

    void shorteningSaysHowManyKeysGo()
    {
        Driver app;
        useBall(app);
        app.expectDialog([](QDialog &dialog) { type(*dialog.findChild<QLineEdit *>(), "0,5"); });
        app.choose("Set Length");
        COMPARE_SOON(app.scene().timing().length, 0.5);
        VERIFY_CONTAINS(app.find<QLabel>("news").text(), "2 keys");
        app.settle();
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app.scene() == ballScene());

        app.expectDialog([](QDialog &dialog) { type(*dialog.findChild<QLineEdit *>(), "24"); });
        app.choose("Set FPS");
        COMPARE_SOON(app.scene().timing().fps, 24.0);
        QVERIFY(app.scene().node(0) == ballScene().node(0));
    }

    void aTimingDialogGrowsToHoldWhatItSays()
    {
        Driver app;
        useBall(app);
        int hidden = -1;
        app.expectDialog([&](QDialog &dialog) {
            QLabel &summary = *dialog.findChildren<QLabel *>().first();
            QFont large = summary.font();
            large.setPixelSize(40);
            summary.setFont(large);
            dialog.findChild<QLineEdit *>()->setText("0.5");
            QCoreApplication::sendPostedEvents(&dialog, QEvent::LayoutRequest);
            hidden = std::max(0, summary.heightForWidth(summary.width()) - summary.height());
            dialog.reject();
        });
        app.choose("Set Length");
        COMPARE_SOON(hidden, 0);
    }

    void fGoesToTheViewThatHasTheFocus()
    {
        Driver app;
        useBall(app);
        app.workspace().setSelection({{NodeId("ball")}});
        auto &graph = app.find<graph::CurveCanvas>();
        auto &view = app.find<viewport::ViewportWidget>();
        const double fitted = graph.timeAxis().to;
        wheel(graph, graph.plot().center(), 3);
        view.setFocus();
        const QImage before = view.grabPicture();
        app.press(Qt::Key_F);
        VERIFY_SOON(view.grabPicture() != before);
        QVERIFY(graph.timeAxis().to < fitted);
        graph.setFocus();
        app.press(Qt::Key_F);
        QCOMPARE(graph.timeAxis().to, fitted);
    }

    void aNewWindowStaysOnTheScreen()
    {
        Driver app;
        const QRect room = app.window().screen()->availableGeometry();
        app.window().move(room.bottomRight() - QPoint(100, 100));
        app.settle();
        const gui::MainWindow &second = app.application().newWindow();
        QVERIFY(room.contains(QRect(second.pos(), second.size())));
    }

    void cuttingAndPastingAWholeCurveLosesNothing()
    {
        Driver app;
        useBall(app);
        const ChannelRef height = channel("ball", "translation.y");
        const scene::Curve curve{.type = "catmull-rom",
                                 .keys = {{0, 1}, {1, 3}, {2, 0}},
                                 .extension = scene::Extension::Wrap,
                                 .parameters = {{"tension", 0.5}}};
        app.document().apply("Key", edit::setCurve(app.scene(), height, curve));
        app.workspace().setSelection({.channels = {height}});
        auto &graph = app.find<graph::CurveCanvas>();
        activate(graph);
        key(graph, Qt::Key_A, Qt::ControlModifier);
        key(graph, Qt::Key_X, Qt::ControlModifier);
        QVERIFY(!graph.model().curve(height));
        key(graph, Qt::Key_V, Qt::ControlModifier);
        QVERIFY(graph.model().curve(height) && *graph.model().curve(height) == curve);
    }

    void aDockedViewportSharesTheMainOnesRoom()
    {
        Driver app;
        const QWidget &main = app.window().panels().mainViewport();
        const QSize before = main.size();
        app.choose("New Viewport");
        auto &extra = app.find<QDockWidget>("viewport2");
        extra.setFloating(false);
        VERIFY_SOON(main.height() < before.height() * 6 / 10 && main.height() > before.height() * 4 / 10);
        QCOMPARE(extra.width(), main.width());
    }

    void aPlayheadBetweenFramesSaysSo()
    {
        Driver app;
        useBall(app);
        auto &field = app.find<common::NumberField>("frame");
        app.workspace().setTime(0.25);
        QCOMPARE(field.text(), "7.5");
        QString summary;
        app.expectDialog([&](QDialog &dialog) {
            auto &formats = *dialog.findChild<QComboBox *>("format");
            for (int format = 0; format < formats.count(); ++format) {
                formats.setCurrentIndex(format);
                for (const QLabel *label : dialog.findChildren<QLabel *>())
                    summary += label->text();
            }
            dialog.reject();
        });
        app.choose("Render");
        VERIFY_CONTAINS(summary, "One picture, of frame 7.5.");

        const auto flag = [](double time) { return common::timeLabel(time, 30, common::TimeUnit::Frames); };
        QCOMPARE(flag(0.25), "7.5");
        QCOMPARE(flag(0.11111), "3.33");
        QCOMPARE(flag(0.233333), "7");
        QCOMPARE(flag(100'000), "3000000");

        // A step from between frames skips none.
        for (const char *between : {"7.2", "7.5", "7.8"}) {
            for (const auto &[pressed, reached] : {std::pair{Qt::Key_Right, "8"}, std::pair{Qt::Key_Left, "7"},
                                                   std::pair{Qt::Key_Up, "8"}, std::pair{Qt::Key_Down, "7"}}) {
                type(field, between);
                VERIFY_NEAR(app.workspace().time(), QString(between).toDouble() / 30, 1e-12);
                if (pressed == Qt::Key_Up || pressed == Qt::Key_Down)
                    field.setFocus();
                app.press(pressed);
                QCOMPARE(field.text(), reached);
            }
        }
    }

    void crowdedKeysAreTicksOnTheSlider()
    {
        Driver app;
        useBall(app);
        auto &slider = app.find<timeline::TimeSlider>();
        const common::Axis axis = slider.axis();
        scene::Curve curve;
        for (const int x : {60, 64, 68, 72, 76, 100})
            curve.insert({axis.value(x + 0.5), 0});
        const ChannelRef height = channel("ball", "translation.y");
        app.document().apply("Key", edit::setCurve(app.scene(), height, curve));
        app.workspace().setSelection({.channels = {height}});

        const QImage picture = slider.grab().toImage();
        QList<int> marked;
        for (int x = 50; x < 90; ++x) {
            if (picture.pixelColor(x, slider.height() - 9) == common::colors::key)
                marked << x;
        }
        QCOMPARE(marked, QList<int>({60, 64, 68, 72, 76}));
        QCOMPARE(picture.pixelColor(101, slider.height() - 9), common::colors::key);
    }

    void aFloatingPanelHasAnEdgeAndKeysAllThatItShows()
    {
        Driver app;
        app.open(writeWalk(app.path("")));
        app.window().session().playback.setPlaying(false);
        app.choose("Float Animation Panel");
        const ChannelRef swing = channel("lfemur", "rotation.x");
        app.workspace().setSelection({{swing.node}});
        app.workspace().setFrameNumber(60);
        auto &graph = app.find<graph::CurveCanvas>();
        activate(graph);
        key(graph, Qt::Key_K);
        QVERIFY(!graph.model().channels().empty());
        for (const ChannelRef &shown : graph.model().channels())
            QVERIFY(app.workspace().state(shown) == document::ChannelState::KeyedHere);

        const QImage picture = graph.window()->grab().toImage();
        QVERIFY(picture.pixelColor(0, picture.height() / 2).lightness() > common::colors::line.lightness());
    }

    void floatingPanelsShareTheDocumentAndAreRemembered()
    {
        Driver app;
        useBall(app);
        app.choose("New Viewport");
        app.choose("Float Animation Panel");
        auto &extra = app.find<QDockWidget>("viewport2");
        auto &view = *extra.findChild<viewport::ViewportWidget *>();
        for (const bool floating : {false, true, false}) {
            extra.setFloating(floating);
            QVERIFY(QTest::qWaitForWindowExposed(view.window(), patience));
            app.workspace().setFrameNumber(0);
            const QImage before = view.grabPicture();
            app.workspace().setFrameNumber(4);
            QVERIFY(!before.isNull() && view.grabPicture() != before);
        }

        auto &graph = app.find<graph::CurveCanvas>();
        QVERIFY(graph.window() != &app.window());
        activate(graph);
        key(graph, Qt::Key_Right);
        QCOMPARE(app.workspace().frameNumber(), 5);

        QVERIFY(app.window().close());
        app.application().newWindow();
        QVERIFY(app.find<QDockWidget>("animation").isFloating());
        QVERIFY(!app.find<QDockWidget>("viewport2").isFloating());
        app.choose("Reset Layout");
        QVERIFY(!app.find<QDockWidget>("animation").isFloating());
        QVERIFY(!app.window().findChild<QDockWidget *>("viewport2"));
    }
};

QTEST_MAIN(WindowTest)

} // namespace window_test

#include "WindowTest.moc"
