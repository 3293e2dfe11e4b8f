#include "app/gui/Banner.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"

namespace export_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class ExportWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void exportsAndSaysWhatIsLost()
    {
        Driver driver;
        Node ball = makeNode("ball", "mesh");
        ball.curves["color.r"] = makeCurve({{0, 0}, {4, 1}});
        driver.document().apply("Make", makeScene({ball}, {.in = 1, .out = 2}));
        const QSignalSpy messages(&driver.workspace(), &document::Workspace::message);
        driver.expectFileDialog(driver.path("ball"));
        driver.choose("Export Motion");
        QVERIFY(readFile(driver.path("ball.glb")).startsWith("glTF"));
        VERIFY_CONTAINS(driver.window().banner().text(), "cannot animate the colour");
        QVERIFY(!messages.isEmpty());
        VERIFY_CONTAINS(messages.last().first().toString(), "frames 30 to 60");

        driver.expectFileDialog(driver.path("ball.fbx"));
        driver.choose("Export Motion");
        VERIFY_CONTAINS(driver.window().banner().text(), "cannot write .fbx");
        QVERIFY(driver.allDialogsCame());
        driver.document().undoStack().undo();
    }
};

QTEST_MAIN(ExportWindowTest)

} // namespace export_window_test

#include "ExportWindowTest.moc"
