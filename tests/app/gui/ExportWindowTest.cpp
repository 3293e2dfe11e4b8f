#include "app/gui/Banner.h"
#include "model/edit/clips/Library.h"
#include "tests/app/gui/Driver.h"
#include "tests/model/io/gltf/Glb.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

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

        driver.expectFileDialog(driver.path("ball.dae"));
        driver.choose("Export Motion");
        VERIFY_CONTAINS(driver.window().banner().text(), "cannot write .dae");
        QVERIFY(driver.allDialogsCame());
        driver.document().undoStack().undo();
    }

    void offersAClipARangeAndARate()
    {
        Driver driver;
        const Scene scene = *edit::duplicateClip(legScene(), NodeId("figure"), ClipId("take"));
        driver.document().apply("Make", *edit::renameClip(scene, NodeId("figure"), scene.clips().back()->id, "kick"));
        const Scene before = driver.scene();
        driver.expectDialog([&](QDialog &dialog) {
            dialog.findChild<QComboBox *>("content")->setCurrentIndex(2);
            dialog.findChild<QSpinBox *>("first")->setValue(static_cast<int>(before.clips().back()->fps));
            dialog.findChild<common::NumberField *>("rate")->showValue(10);
            dialog.findChild<QLineEdit *>("fileNameEdit")->setText(driver.path("kick"));
            dialog.accept();
        });
        driver.choose("Export Motion");
        const Glb glb(readFile(driver.path("kick.glb")));
        QCOMPARE(glb.list("animations").size(), 1);
        QCOMPARE(glb.item("animations", 0).value("name").toString(), "kick");
        QCOMPARE(glb.numbers(glb.sampler(1, "translation").value("input")).size(), 11);
        VERIFY_NEAR(glb.world(1, 0)(0, 3), 1, 1e-6);
        QVERIFY(driver.scene() == before);
        driver.document().undoStack().undo();
    }
};

QTEST_MAIN(ExportWindowTest)

} // namespace export_window_test

#include "ExportWindowTest.moc"
