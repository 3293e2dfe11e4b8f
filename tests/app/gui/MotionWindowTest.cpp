#include "app/gui/Banner.h"
#include "model/edit/Timing.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>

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
        QCOMPARE(driver.scene().clips()[0]->tracks.at("joint1").at("translation.x")->front(), -0.3);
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

    void theInspectorShowsAndChangesTheGuesses()
    {
        Driver driver;
        driver.open(writeFile(driver.path("take.bvh"), Human{.startsWithTPose = true}.bvh()));
        driver.workspace().setSelection({{NodeId("take")}});
        driver.settle();
        QTRY_COMPARE(driver.find<QLabel>("guesses").text(), "Guessed unit and up axis");
        auto &unit = driver.find<QComboBox>("unit.name");
        QCOMPARE(unit.currentText(), "cm");
        QTest::keyClick(&unit, Qt::Key_Up);
        VERIFY_NEAR(driver.find<QLabel>("height").text().chopped(2).toDouble(), 17.5, 0.5);
        QCOMPARE(driver.find<QLabel>("guesses").text(), "Guessed up axis");

        auto &trim = driver.find<QPushButton>("Trim");
        QVERIFY(trim.isVisible());
        trim.click();
        QTRY_VERIFY(!trim.isVisible());
        QCOMPARE(driver.document().undoStack().count(), 2);
    }
};

QTEST_MAIN(MotionWindowTest)
#include "MotionWindowTest.moc"
