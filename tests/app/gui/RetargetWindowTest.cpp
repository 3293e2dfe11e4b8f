#include "app/gui/files/Opener.h"
#include "model/eval/Frame.h"
#include "model/eval/looks/Drawables.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "tests/support/Support.h"
#include "widgets/mapping/BodyMap.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QCheckBox>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>

namespace retarget_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class RetargetWindowTest : public QObject
{
    Q_OBJECT

    static QString take(const Driver &app)
    {
        return writeFile(app.path("walk.bvh"), Human{.startsWithTPose = true}.bvh());
    }

    static void click(mapping::BodyMap &map, const QString &part)
    {
        const auto joint = std::ranges::find(map.joints(), part, &mapping::BodyMap::Joint::part);
        QVERIFY(joint != map.joints().end());
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.pointOf(*joint).toPoint());
    }

    static void dropAt(Driver &app, const kinematics::Vector3 &place)
    {
        auto &view = app.find<viewport::ViewportWidget>();
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(take(app))});
        const QPoint point = view.mapTo(&app.window(), view.project(place).value().toPoint());
        QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window(), &enter);
        QCoreApplication::sendEvent(&app.window(), &drop);
        app.settle();
    }

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aMotionThatIsDroppedOnACharacterPlaysOnIt()
    {
        Driver app;
        app.choose("New");
        app.choose("Child");
        app.choose("Giant");
        const NodeId giant = app.workspace().selection().nodes.at(0);
        const kinematics::Vector3 place = app.workspace().frame().world(app.scene().indexOf(giant)).translation();
        app.find<viewport::ViewportWidget>().frameAll();
        dropAt(app, place + kinematics::Vector3(0, 1.9, 0));
        QVERIFY(!motionSourceOf(*app.scene().find(giant)).isEmpty());
        QVERIFY(app.window().session().playback.isPlaying());
        QCOMPARE(app.scene().timing().lastFrame(), 38);
        VERIFY_CONTAINS(app.find<QLabel>("quality").text(), "Foot drift");
        QCOMPARE(whyUnsound(app), "");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(charactersOf(app.scene()).size(), 2U);
    }

    void thePanelCorrectsShowsAndKeeps()
    {
        Driver app;
        app.choose("New");
        app.choose("Adult");
        app.expectFileDialog(take(app));
        app.choose("Retarget");
        app.window().session().playback.setPlaying(false);
        QVERIFY(app.workspace().drawables().capsules.empty());
        QTest::mouseClick(&app.find<QCheckBox>("Show source"), Qt::LeftButton, {}, {6, 9});
        QVERIFY(!app.workspace().drawables().capsules.empty());

        auto &own = app.find<mapping::BodyMap>("ownMap");
        click(app.find<mapping::BodyMap>("sourceMap"), "left knee");
        click(own, "right knee");
        QCOMPARE(own.find(NodeId("RightLeg"))->part, "left knee");
        QCOMPARE(own.find(NodeId("LeftLeg"))->part, "");
        VERIFY_CONTAINS(app.find<QLabel>("doubts").text(), "left knee");
        QCOMPARE(whyUnsound(app), "");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(own.find(NodeId("RightLeg"))->part, "right knee");

        QTest::mouseClick(&app.find<QPushButton>("Keep as Clip"), Qt::LeftButton);
        QCOMPARE(app.scene().node(0).strips.size(), 1U);
        QVERIFY(!app.find<QPushButton>("Keep as Clip").isEnabled());
    }
};

QTEST_MAIN(RetargetWindowTest)

} // namespace retarget_window_test

#include "RetargetWindowTest.moc"
