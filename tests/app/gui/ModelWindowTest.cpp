#include "app/gui/files/Opener.h"
#include "app/gui/recovery/Backup.h"
#include "model/edit/nodes/Values.h"
#include "tests/app/gui/Driver.h"
#include "tests/model/io/gltf/Models.h"
#include "widgets/clips/ClipList.h"
#include "widgets/common/NumberField.h"

namespace model_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class ModelWindowTest : public QObject
{
    Q_OBJECT

    static void drop(Driver &app)
    {
        app.window().opener().takeDropped({writeFile(app.path("arm.gltf"), ModelFile::arm().bytes())});
        app.settle();
    }

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aDroppedModelPlaysWithItsClipsInAList()
    {
        Driver app;
        drop(app);
        QVERIFY(app.window().session().playback.isPlaying());
        QCOMPARE(app.workspace().drawables().models.size(), 1U);
        QVERIFY(app.find<clips::ClipList>().isVisible());
        QCOMPARE(app.find<clips::ClipList>().model()->rowCount(), 3);
        QCOMPARE(whyUnsound(app), "");

        QVERIFY(app.workspace().drawables().lines.empty());
        app.document().apply("Bones", edit::setValue(app.scene(), catalog(), NodeId("arm"), "show.bones", true));
        QVERIFY(!app.workspace().drawables().lines.empty());
    }

    void aMorphWeightHasAField()
    {
        Driver app;
        drop(app);
        app.window().session().playback.setPlaying(false);
        app.workspace().setFrameNumber(15);
        app.workspace().setSelection({{NodeId("sleeve")}});
        type(app.find<common::NumberField>("morph.bulge"), "2");
        VERIFY_NEAR(app.workspace().drawables().models[0].posed.weights[0], 2, 1e-6);
    }

    void autosaveWritesAModelOnce()
    {
        const Shelf shelf;
        const Scene scene = *shelf.read(ModelFile::arm());
        gui::Backup backup(shelf.folder.filePath("recovery"));
        Progress progress;
        VERIFY_OK(backup.write(scene, catalog(), {"arm"}, progress));
        const QDir folder = QFileInfo(backup.scenePath()).dir();
        QFile model(folder.filePath(folder.entryList({"*.glb"}).at(0)));
        const QDateTime past = QDateTime::fromSecsSinceEpoch(1'000'000);
        QVERIFY(model.open(QFile::Append) && model.setFileTime(past, QFile::FileModificationTime));

        const Scene renamed = edit::rename(scene, NodeId("elbow"), "hinge");
        VERIFY_OK(backup.write(renamed, catalog(), {"arm"}, progress));
        QCOMPARE(folder.entryList({"*.glb"}).size(), 1);
        QCOMPARE(QFileInfo(model.fileName()).lastModified(), past);
        QVERIFY(*shelf.read(backup.scenePath()) == renamed);
    }

    void aMannequinIsAddedFromTheMenu()
    {
        Driver app;
        app.choose("New");
        app.choose("Child");
        QCOMPARE(app.workspace().drawables().models.size(), 1U);
        VERIFY_NEAR(app.workspace().drawables().bounds().max().y(), 1.15, 0.15);
    }
};

QTEST_MAIN(ModelWindowTest)

} // namespace model_window_test

#include "ModelWindowTest.moc"
