#include "app/gui/Banner.h"
#include "app/gui/Panels.h"
#include "model/document/PathSelection.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "model/io/Files.h"
#include "model/scene/Capture.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QCheckBox>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QTableView>
#include <QTreeWidget>

namespace path_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::toVector;
using kinematics::Vector3;

namespace {

/// The window, with a small box selected and the ground seen from above at a slant.
struct Studio : Driver {
    Studio() : view(window().panels().mainViewport())
    {
        const std::map<QString, Value> box{{"size", Vec3{0.1, 0.1, 0.1}}, {"translation", Vec3{0, 1, 0}}};
        document().reset(makeScene({makeNode("cart", "mesh", {}, box)}), {}, "Studio");
        settle();
        workspace().setSelection({{NodeId("cart")}});
        view.setFollowsSelection(false);
        view.setOrbit({.target = Vector3::Zero(), .yaw = 0, .pitch = 50, .distance = 10});
    }

    QPointF at(double x, double z, double y = 0) const { return view.project({x, y, z}).value_or(QPointF()); }
    const std::vector<PathPoint> &points() const { return *scene().find(workspace().selection().current())->points; }
    double miss(int point, const Vector3 &place) const { return (toVector(points()[point].position) - place).norm(); }
    Vector3 cart() const { return workspace().frame().world(0).translation(); }
    int steps() const { return document().undoStack().index(); }

    void drawThreePoints()
    {
        action(window().panels().addMenu(), "Path").trigger();
        for (const QPointF &place : {at(-3, 1), at(-1, -2), at(3, -1)})
            click(view, place);
    }

    void import(const QByteArray &table)
    {
        expectFileDialog(writeFile(path("road.csv"), table));
        choose("Import Path");
    }

    viewport::ViewportWidget &view;
};

} // namespace

class PathWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aPathIsDrawnInOneStepAndFollowed()
    {
        Studio studio;
        studio.drawThreePoints();
        VERIFY_CONTAINS(studio.view.statusTip(), "add a point");
        click(studio.view, studio.at(0, 2));
        key(studio.view, Qt::Key_Backspace);
        doubleClick(studio.view, studio.at(2, 2));
        QCOMPARE(studio.points().size(), 4U);
        QCOMPARE(studio.steps(), 1);
        VERIFY_NEAR(studio.miss(3, {2, 0, 2}), 0, 0.03);
        VERIFY_NEAR(studio.points()[2].time - studio.points()[1].time, std::sqrt(17) / 1.4, 0.03);
        VERIFY_NEAR(studio.scene().timing().length, studio.points()[3].time, 0.04);
        studio.workspace().setTime(studio.points()[1].time);
        VERIFY_NEAR((studio.cart() - Vector3(-1, 0, -2)).norm(), 0, 0.05);

        studio.choose("Stop Following");
        studio.workspace().setTime(0);
        VERIFY_NEAR((studio.cart() - Vector3(-1, 0, -2)).norm(), 0, 0.05);
        studio.workspace().setSelection({{NodeId("cart")}});
        studio.choose("Follow Path");
        VERIFY_NEAR((studio.cart() - Vector3(-3, 0, 1)).norm(), 0, 0.03);
    }

    void aWalkerWalksThePathThatIsDrawnForIt()
    {
        Studio studio;
        studio.choose("Walker");
        const int hips = studio.scene().indexOf(studio.workspace().selection().current()) + 1;
        studio.workspace().setSelection({{studio.scene().node(hips).id}});
        studio.drawThreePoints();
        key(studio.view, Qt::Key_Return);
        drag(studio.view, studio.at(-1, -2), studio.at(0, -2));
        double nearest = 9;
        for (int frame = 0; frame <= studio.scene().timing().lastFrame(); frame += 2) {
            studio.workspace().setTime(studio.scene().timing().timeOf(frame));
            const Vector3 place = studio.workspace().frame().world(hips).translation();
            nearest = std::min(nearest, std::hypot(place.x(), place.z() + 2));
        }
        VERIFY_NEAR(nearest, 0, 0.15);
    }

    void aPathIsDrawnOnWhatIsMarkedAsGround()
    {
        Studio studio;
        const std::map<QString, Value> slab{{"shape", QString("box")}, {"size", Vec3{6, 0.5, 6}}};
        studio.document().reset(makeScene({studio.scene().node(0), makeNode("slab", "mesh", {}, slab)}), {}, "Slab");
        studio.settle();
        studio.view.setOrbit({.target = Vector3::Zero(), .yaw = 0, .pitch = 50, .distance = 10});
        studio.workspace().setSelection({{NodeId("slab")}});
        QVERIFY(studio.isOneStep([&] { studio.choose("Mark as Ground"); }));
        studio.workspace().setSelection({{NodeId("cart")}});
        action(studio.window().panels().addMenu(), "Path").trigger();
        click(studio.view, studio.at(-3, 1, 0.5));
        click(studio.view, studio.at(3, -1, 0.5));
        key(studio.view, Qt::Key_Return);
        studio.workspace().setTime(0);
        VERIFY_NEAR((studio.cart() - Vector3(-3, 0.5, 1)).norm(), 0, 0.05);
    }

    void gaitsAreListedAndSwitched()
    {
        Driver driver;
        driver.open(writeFile(driver.path("walk.bvh"), Human().bvh()));
        driver.window().session().playback.setPlaying(false);
        driver.expectFileDialog(writeFile(driver.path("brisk.bvh"), Human{.pace = 1.1}.bvh()));
        driver.choose("Import Clips");
        auto &gaits = driver.find<QTreeWidget>("gaitList");
        QVERIFY(!gaits.isVisible());
        driver.expectDialog([](QDialog &dialog) { dialog.accept(); });
        driver.choose("Add Circle");
        driver.workspace().setSelection({{driver.scene().node(0).id}});
        VERIFY_SOON(gaits.isVisible() && gaits.topLevelItemCount() == 2);
        const QTreeWidgetItem &row = *gaits.topLevelItem(1);
        QCOMPARE((QStringList{row.text(0), row.text(1), row.text(2)}), (QStringList{"Walk", "1.1", "brisk"}));
        QVERIFY(driver.isOneStep([&] {
            const QRect rect = gaits.visualItemRect(&row);
            QTest::mouseClick(gaits.viewport(), Qt::LeftButton, {}, {rect.left() + 10, rect.center().y()});
            flushEvents();
        }));
        VERIFY_SOON(gaits.topLevelItem(1)->checkState(0) == Qt::Unchecked);
        QCOMPARE(driver.scene().clip(ClipId("brisk"))->gaitsOff.size(), 1U);
    }

    void theOnlyCharacterTakesItsFirstPathUnasked()
    {
        for (const auto action : {Human::Walks, Human::Sits}) {
            Studio studio;
            Progress progress;
            const QString take = writeFile(studio.path("take.bvh"), Human{.action = action}.bvh());
            studio.document().reset(*io::readScene(take, catalog(), {}, progress), {}, "Take");
            studio.settle();
            const auto drawnPath = [&] {
                studio.workspace().setSelection({});
                studio.view.setOrbit({.target = Vector3::Zero(), .yaw = 0, .pitch = 50, .distance = 10});
                studio.drawThreePoints();
                key(studio.view, Qt::Key_Return);
                return studio.scene().indexOf(studio.workspace().selection().current());
            };
            const int first = drawnPath();
            QVERIFY(first != Scene::noNode && drawnPath() != first);
            QCOMPARE(followedPath(studio.scene(), scene::charactersOf(studio.scene()).front()),
                     action == Human::Walks ? first : Scene::noNode);
        }
    }

    void drawingEndsByClosingUndoingOrGivingUp()
    {
        Studio studio;
        const Scene before = studio.scene();
        studio.choose("Draw Path");
        click(studio.view, studio.at(1, 1));
        key(studio.view, Qt::Key_Escape);
        QCOMPARE(studio.steps(), 0);

        studio.drawThreePoints();
        click(studio.view, studio.at(-3, 1));
        QCOMPARE(studio.points().size(), 3U);
        QVERIFY(std::get<bool>(studio.scene().node(1).values.at("closed")));
        studio.document().undoStack().undo();

        studio.drawThreePoints();
        key(studio.view, Qt::Key_Enter);
        studio.find<QCheckBox>("closed").click();
        QVERIFY(!studio.points().front().velocity && !studio.points().back().velocity);
        studio.document().undoStack().setIndex(0);

        studio.drawThreePoints();
        studio.document().undoStack().undo();
        click(studio.view, studio.at(1, 1));
        QVERIFY(studio.scene() == before);
    }

    void pointsAreDraggedInsertedAndDeleted()
    {
        Studio studio;
        studio.drawThreePoints();
        key(studio.view, Qt::Key_Return);
        press(studio.view, studio.at(-3, 1));
        moveTo(studio.view, studio.at(-3, 2));
        VERIFY_NEAR((studio.cart() - Vector3(-3, 0, 2)).norm(), 0, 0.05);
        key(studio.view, Qt::Key_Escape);
        release(studio.view, studio.at(-3, 2));
        QCOMPARE(studio.steps(), 1);

        drag(studio.view, studio.at(-1, -2), studio.at(0, -2));
        VERIFY_NEAR(studio.miss(1, {0, 0, -2}), 0, 0.05);
        drag(studio.view, studio.at(3, -1), studio.at(3, -1, 0.5), Qt::LeftButton, Qt::ShiftModifier);
        VERIFY_NEAR(studio.miss(2, {3, 0.5, -1}), 0, 0.05);
        const Vector3 handle = Vector3(0, 0, -2) + 0.5 * Vector3(6, 0.5, -2) / studio.points()[2].time;
        drag(studio.view, studio.at(handle.x(), handle.z(), handle.y()), studio.at(1, -2, handle.y()));
        VERIFY_NEAR((toVector(studio.points()[1].velocity.value_or(Vec3{})) - Vector3(2, 0, 0)).norm(), 0, 0.2);
        studio.choose("Automatic Velocity");
        QVERIFY(!studio.points()[1].velocity);
        QCOMPARE(studio.steps(), 5);

        studio.workspace().setTime(2);
        const Vector3 onCurve = studio.cart();
        studio.workspace().setTime(0);
        click(studio.view, studio.at(onCurve.x(), onCurve.z(), onCurve.y()));
        QCOMPARE(studio.points().size(), 4U);
        VERIFY_NEAR(studio.miss(1, onCurve), 0, 0.03);
        key(studio.view, Qt::Key_Delete);
        QCOMPARE(studio.points().size(), 3U);
        click(studio.view, studio.at(3, 2, 0.5), Qt::ControlModifier);
        VERIFY_NEAR(studio.miss(3, {3, 0.5, 2}), 0, 0.08);

        studio.workspace().setSelection({});
        click(studio.view, studio.at(onCurve.x(), onCurve.z(), onCurve.y()));
        QCOMPARE(studio.workspace().selection().current().text(), "path");
    }

    void anImportedPathShowsInTheInspectorAndTheGraph()
    {
        Studio studio;
        QVERIFY(!studio.find<QComboBox>("follow.path").isVisible());
        studio.import("time,x,z\n0,0,0\n");
        VERIFY_CONTAINS(studio.window().banner().text(), "at least two points");
        studio.import("time,x,z\n0,0,0\n1,1.5,2\n2,3,4\n");
        QCOMPARE(studio.find<QLabel>("path length").text(), "5.00 m");
        QCOMPARE(studio.find<QLabel>("path mean speed").text(), "2.50 m/s");
        const auto &graph = studio.find<graph::CurveCanvas>();
        VERIFY_NEAR(graph.speeds().at(0).value(0.7), 2.5, 1e-9);

        studio.expectDialog([](QDialog &dialog) {
            dynamic_cast<QInputDialog &>(dialog).setDoubleValue(0.5);
            dialog.accept();
        });
        studio.choose("Constant Speed");
        VERIFY_NEAR(graph.speeds().at(0).value(7), 0.5, 1e-6);
        VERIFY_NEAR(studio.scene().timing().length, 10, 1e-6);

        auto &table = studio.find<QTableView>("points");
        const auto enter = [&](int column, const QString &text) {
            table.model()->setData(table.model()->index(1, column), text);
        };
        table.selectRow(1);
        QCOMPARE(document::PathSelection::of(studio.workspace()).point(), 1);
        enter(2, "0,25");
        enter(3, "far");
        enter(4, "");
        VERIFY_NEAR(studio.miss(1, {1.5, 0.25, 2}), 0, 1e-6);
        QVERIFY(!studio.points()[1].velocity);
        studio.choose("Stop Here");
        QCOMPARE(table.model()->rowCount(), 4);

        studio.document().apply("Add", *studio.scene().withNodes([&] {
            std::vector<NodePtr> nodes = studio.scene().nodes();
            nodes.emplace_back(makeNode("shed"));
            return nodes;
        }()));
        studio.workspace().setSelection({{NodeId("cart")}});
        const QList<QComboBox *> fields = studio.window().findChildren<QComboBox *>("follow.path");
        const auto field = std::ranges::find_if(fields, &QWidget::isVisible);
        QVERIFY(field != fields.end());
        (*field)->showPopup();
        QCOMPARE((*field)->count(), 2);
        (*field)->hidePopup();
    }
};

QTEST_MAIN(PathWindowTest)

} // namespace path_window_test

#include "PathWindowTest.moc"
