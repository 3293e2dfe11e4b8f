#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "widgets/clips/ClipList.h"
#include "widgets/timeline/StripLane.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSpinBox>

namespace clips_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

/// A window with the take "walk" open, and "other" imported as a clip.
struct Library {
    Library()
    {
        driver.open(writeFile(driver.path("walk.bvh"), Human().bvh()));
        driver.window().session().playback.setPlaying(false);
        driver.expectFileDialog(writeFile(driver.path("other.bvh"), Human{.lift = 0.1}.bvh()));
        driver.choose("Import Clips");
    }

    clips::ClipList &list() const { return driver.find<clips::ClipList>(); }
    std::vector<Strip> strips() const { return driver.scene().node(0).strips; }

    void click(int row) const
    {
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {},
                          list().visualRect(list().model()->index(row, 0)).center());
    }

    Driver driver;
};

class ClipsWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aClickPlaysAClipButKeepsASequence()
    {
        const Library library;
        QVERIFY(library.list().isVisible());
        QCOMPARE(library.list().model()->rowCount(), 2);
        library.click(1);
        QVERIFY(library.strips() == std::vector<Strip>{{.clip = ClipId("other")}});
        QVERIFY(library.driver.window().session().playback.isPlaying());
        library.driver.window().session().playback.setPlaying(false);

        auto &lane = library.driver.find<timeline::StripLane>();
        const std::unique_ptr<QMimeData> dragged(
            library.list().model()->mimeData({library.list().model()->index(0, 0)}));
        const QPoint middle = lane.bars().at(0).center().toPoint();
        QDragEnterEvent enter(middle, Qt::CopyAction, dragged.get(), Qt::LeftButton, {});
        QDropEvent drop(middle, Qt::CopyAction, dragged.get(), Qt::LeftButton, {});
        const double half = library.driver.scene().timing().length / 2;
        QCoreApplication::sendEvent(&lane, &enter);
        QCoreApplication::sendEvent(&lane, &drop);
        const std::vector<Strip> sequence = library.strips();
        QCOMPARE(sequence.size(), 2U);
        VERIFY_NEAR(sequence[1].start, half, 0.04);

        library.click(0);
        QVERIFY(library.strips() == sequence);
        VERIFY_NEAR(library.driver.workspace().time(), sequence[1].start, 1e-6);
    }

    void choosingAClipToAppendOrDeleteItLosesNothing()
    {
        const Library library;
        const Scene imported = library.driver.scene();
        library.click(1);
        library.driver.find<QPushButton>("Append Clip").click();
        QVERIFY(library.strips().size() == 2 && library.strips()[0] == imported.node(0).strips[0]);

        library.driver.document().undoStack().setIndex(1);
        library.click(1);
        library.driver.find<QPushButton>("Delete Clip").click();
        QVERIFY(library.strips() == imported.node(0).strips && library.driver.scene().clips().size() == 1);
    }

    void clipsAreEditedInSingleSteps()
    {
        Library library;
        Driver &driver = library.driver;
        const Scene imported = driver.scene();
        library.click(0);
        driver.find<QPushButton>("Duplicate Clip").click();
        QCOMPARE(library.list().chosen().text(), "walk-2");

        library.list().setFocus();
        QTest::keyClick(&library.list(), Qt::Key_F2);
        auto *editor = library.list().findChild<QLineEdit *>();
        QVERIFY(editor);
        editor->setText("stroll");
        QTest::keyClick(editor, Qt::Key_Return);
        COMPARE_SOON(driver.scene().clips().back()->name, "stroll");

        driver.expectDialog([](QDialog &dialog) {
            dialog.findChildren<QSpinBox *>().last()->setValue(9);
            dialog.accept();
        });
        driver.find<QPushButton>("Trim Clip").click();
        QCOMPARE(driver.scene().clips().back()->frameCount, 10);

        driver.settle();
        library.list().setFocus();
        QTest::keyClick(&library.list(), Qt::Key_Delete);
        QVERIFY(driver.scene() == imported);
        QCOMPARE(driver.document().undoStack().count(), 5);
    }
};

QTEST_MAIN(ClipsWindowTest)

} // namespace clips_window_test

#include "ClipsWindowTest.moc"
