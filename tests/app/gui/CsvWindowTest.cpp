#include "app/gui/Banner.h"
#include "app/gui/files/Opener.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"

#include <QComboBox>

namespace csv_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

void exportTable(Driver &driver, const QString &content, const QString &path)
{
    driver.expectDialog([content](QDialog &dialog) {
        auto *choice = dialog.findChild<QComboBox *>("content");
        choice->setCurrentIndex(choice->findText(content, Qt::MatchStartsWith));
        dialog.accept();
    });
    driver.expectFileDialog(path);
    driver.press(Qt::Key_E, Qt::ControlModifier);
}

} // namespace

class CsvWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void keysGoOutAndComeBack()
    {
        Driver driver;
        driver.document().apply("Make", ballScene());
        exportTable(driver, "World", driver.path("positions.csv"));
        VERIFY_CONTAINS(readFile(driver.path("positions.csv")), "frame,time,ball.x,");
        exportTable(driver, "Keys", driver.path("keys.csv"));

        const QByteArray edited = "Time;Ball.translation.y;=SUM(A1).scale.x\n0;0,5;1\n6;2,5;2\n";
        driver.window().opener().takeDropped({writeFile(driver.path("edited.csv"), edited)});
        driver.settle();
        QCOMPARE(driver.document().undoStack().count(), 2);
        QCOMPARE(driver.scene().timing().length, 6.0);
        QCOMPARE(driver.scene().node(2).name, "=SUM(A1)");
        QCOMPARE(driver.scene().node(0).curve("translation.y")->keys.back().value, 2.5);

        driver.expectFileDialog(driver.path("keys.csv"));
        driver.choose("Import CSV");
        QVERIFY(driver.scene().node(0) == ballScene().node(0));
        driver.document().undoStack().undo();
        driver.document().undoStack().undo();
        QVERIFY(driver.scene() == ballScene());

        driver.window().opener().import({writeFile(driver.path("bad.csv"), "time,ball.scale.x\n0,big\n")});
        driver.settle();
        VERIFY_CONTAINS(driver.window().banner().text(), "bad.csv:2: \"big\"");
        QVERIFY(driver.scene() == ballScene());
        QVERIFY(driver.allDialogsCame());
    }
};

QTEST_MAIN(CsvWindowTest)

} // namespace csv_window_test

#include "CsvWindowTest.moc"
