#include "app/gui/Banner.h"
#include "app/gui/dialogs/ReduceDialog.h"
#include "model/edit/Timing.h"
#include "model/scene/Channels.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "widgets/timeline/StripLane.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLabel>
#include <QPointer>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace motion_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class MotionWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aCaptureIsPreparedInSingleSteps()
    {
        Driver driver;
        driver.open(writeFile(driver.path("take.bvh"), Human{.startsWithTPose = true, .lift = -0.5}.bvh()));
        const Scene opened = driver.scene();
        const auto frames = [&] { return driver.scene().clips()[0]->frameCount; };
        VERIFY_CONTAINS(driver.window().banner().text(), "T-pose");
        driver.window().banner().findChild<QPushButton *>()->click();
        QCOMPARE(frames(), 39);

        driver.choose("Put on Floor");
        VERIFY_NEAR(std::get<Vec3>(driver.scene().node(0).values.at("translation"))[1], 0.5, 0.03);
        driver.choose("Mirror");
        QCOMPARE(driver.scene().clips()[0]->samples("joint1", "translation.x")->front(), -0.3);
        driver.document().apply("Mark", edit::setOutMark(driver.scene(), 1));
        driver.choose("Trim to Marks");
        QCOMPARE(frames(), 31);
        driver.expectDialog([](QDialog &dialog) {
            dynamic_cast<QInputDialog &>(dialog).setDoubleValue(10);
            dialog.accept();
        });
        driver.choose("Resample");
        QCOMPARE(frames(), 11);
        QCOMPARE(driver.document().undoStack().count(), 6);
        driver.document().undoStack().setIndex(0);
        QVERIFY(driver.scene() == opened);
    }

    void takesAreAppendedArrangedAndReplaced()
    {
        Driver driver;
        driver.open(writeFile(driver.path("walk.bvh"), Human().bvh()));
        driver.window().session().playback.setPlaying(false);
        const Scene opened = driver.scene();
        const auto strips = [&] { return driver.scene().node(0).strips; };
        const auto steps = [&] { return driver.document().undoStack().count(); };
        const QString other = writeFile(driver.path("other.bvh"), Human{.hasHelpers = true}.bvh());
        driver.expectFileDialog(writeWalk(driver.path({})));
        driver.choose("Append Motion");
        VERIFY_CONTAINS(driver.window().banner().text(), "another skeleton");
        driver.expectFileDialog(
            writeFile(driver.path("sit.bvh"), Human{.action = Human::Sits, .startsWithTPose = true}.bvh()));
        driver.choose("Append Motion");
        QCOMPARE(strips().size(), 2U);
        QCOMPARE(driver.window().banner().text(), "");

        // The button that shows the length has changed its width.
        flushEvents();
        auto &lane = driver.find<timeline::StripLane>();
        const common::Axis axis = driver.find<timeline::TimeSlider>().axis();
        const QPointF from(axis.pixel(1.6), 9);
        const QPointF to(axis.pixel(1.8), 9);
        const Scene appended = driver.scene();
        const double moved = strips()[1].start + 0.2;
        press(lane, from);
        moveTo(lane, to);
        VERIFY_NEAR(lane.bars()[1].left(), axis.pixel(moved), 1);
        key(lane, Qt::Key_Escape);
        release(lane, to);
        QVERIFY(driver.scene() == appended);
        drag(lane, from, to);
        VERIFY_NEAR(strips()[1].start, moved, 1e-4);
        VERIFY_NEAR(driver.scene().timing().length, appended.timing().length + 0.2, 1e-4);
        QCOMPARE(steps(), 2);

        VERIFY_SOON(qAbs(driver.find<QDoubleSpinBox>("strip1.start").value() - moved) < 1e-3);
        type(driver.find<QDoubleSpinBox>("strip1.fade"), "0.5");
        type(driver.find<QDoubleSpinBox>("strip1.last"), "20");
        type(driver.find<QDoubleSpinBox>("strip1.first"), "30");
        QCOMPARE(driver.find<QDoubleSpinBox>("strip1.first").value(), 1);
        driver.find<QCheckBox>("strip1.linesUp").click();
        QVERIFY(strips()[1].fade == 0.5 && strips()[1].lastFrame == 20 && !strips()[1].linesUp);
        driver.find<QToolButton>("strip0.repeat").click();
        driver.find<QToolButton>("strip1.remove").click();
        QVERIFY(strips().size() == 2 && driver.scene().clips().size() == 2);

        driver.expectFileDialog(other);
        driver.choose("Replace Motion");
        QVERIFY(strips().size() == 1 && driver.scene().nodeCount() == opened.nodeCount() + 6);
        VERIFY_SOON(!driver.find<QDoubleSpinBox>("strip1.start").isVisible());
        QCOMPARE(steps(), 8);
        driver.document().undoStack().setIndex(0);
        QVERIFY(driver.scene() == opened);
    }

    void reducingIsPreviewedAndMakesOneStep()
    {
        Driver driver;
        driver.open(writeFile(driver.path("take.bvh"), Human{}.bvh()));
        const Scene opened = driver.scene();
        const QUndoStack &steps = driver.document().undoStack();
        const auto preview = [&] {
            driver.choose("Reduce to Curves");
            const QPointer dialog = driver.window().findChildren<gui::ReduceDialog *>().back();
            activate(*dialog->findChild<QDoubleSpinBox *>());
            return waitUntil([&] { return driver.scene().clips().empty(); }) ? dialog : nullptr;
        };
        QPointer dialog = preview();
        QVERIFY(dialog);
        const qint64 few = countKeys(driver.scene());
        QVERIFY(dialog->findChild<QLabel *>("keys")->text().startsWith(QString::number(few) + " on "));
        QTest::keyClick(dialog->findChild<QSlider *>(), Qt::Key_Home);
        VERIFY_SOON(countKeys(driver.scene()) > few);
        VERIFY_CONTAINS(dialog->findChild<QLabel *>("error")->text(), "0.09");
        QTest::keyClick(dialog, Qt::Key_Escape);
        QVERIFY(driver.scene() == opened && steps.count() == 0);

        dialog = preview();
        driver.document().apply("Mark", edit::setOutMark(opened, 1));
        VERIFY_SOON(!dialog);
        driver.document().undoStack().undo();
        QVERIFY(driver.scene() == opened);

        // A tolerance is previewed as it is typed, and Enter accepts it once it has been fitted.
        dialog = preview();
        auto *tolerance = dialog->findChild<QDoubleSpinBox *>();
        tolerance->selectAll();
        QTest::keyClicks(tolerance, "0.1");
        VERIFY_SOON(countKeys(driver.scene()) > few);
        tolerance->selectAll();
        QTest::keyClicks(tolerance, "0.2\r");
        VERIFY_SOON(!dialog);
        QVERIFY(countKeys(driver.document().committedScene()) > few);
        QCOMPARE(steps.count(), 1);
        QCOMPARE(steps.undoText(), "Reduce to Curves");
    }

    void theInspectorShowsAndChangesTheGuesses()
    {
        Driver driver;
        driver.open(writeFile(driver.path("take.bvh"), Human{.startsWithTPose = true}.bvh()));
        driver.workspace().setSelection({{NodeId("take")}});
        driver.settle();
        COMPARE_SOON(driver.find<QLabel>("guesses").text(), "Guessed unit and up axis");
        auto &unit = driver.find<QComboBox>("unit.name");
        QCOMPARE(unit.currentText(), "cm");
        QTest::keyClick(&unit, Qt::Key_Up);
        VERIFY_NEAR(driver.find<QLabel>("height").text().chopped(2).toDouble(), 17.5, 0.5);
        QCOMPARE(driver.find<QLabel>("guesses").text(), "Guessed up axis");

        auto &trim = driver.find<QPushButton>("Trim");
        QVERIFY(trim.isVisible());
        trim.click();
        VERIFY_SOON(!trim.isVisible());
        QCOMPARE(driver.document().undoStack().count(), 2);
    }
};

QTEST_MAIN(MotionWindowTest)

} // namespace motion_window_test

#include "MotionWindowTest.moc"
