#include "app/gui/Panels.h"
#include "model/document/SceneTreeModel.h"
#include "model/eval/Frame.h"
#include "model/eval/looks/Drawables.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QTreeView>

namespace scene_graph_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

QString outline(const Scene &scene, int index = Scene::noNode)
{
    QStringList parts;
    for (const int child : scene.childrenOf(index))
        parts << scene.node(child).name + (scene.childrenOf(child).empty() ? "" : '(' + outline(scene, child) + ')');
    return parts.join(' ');
}

QTreeView &treeOf(Driver &app)
{
    return *app.window().panels().docks().first()->findChild<QTreeView *>();
}

QRect rowOf(Driver &app, const char *id)
{
    QTreeView &tree = treeOf(app);
    return tree.visualRect(static_cast<document::SceneTreeModel *>(tree.model())->indexOf(NodeId(id)));
}

void select(Driver &app, const QStringList &ids)
{
    app.workspace().setSelection({{ids.begin(), ids.end()}});
    QApplication::processEvents();
}

void add(Driver &app, const QString &entry)
{
    action(app.window().panels().addMenu(), entry).trigger();
    QApplication::processEvents();
}

template <typename Widget>
Widget &shown(Driver &app, const QString &name)
{
    for (Widget *found : app.window().findChildren<Widget *>(name)) {
        if (found->isVisible())
            return *found;
    }
    qFatal("Nothing called %s shows", qPrintable(name));
}

void useThreeGroups(Driver &app)
{
    app.document().reset(
        makeScene({makeNode("a", "group", {}, {{"translation", Vec3{1, 0, 0}}}), makeNode("b"), makeNode("c")}), {},
        "abc");
    QApplication::processEvents();
}

} // namespace

class SceneGraphTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void addsAWalkerOnTheSelectedPath()
    {
        Driver app;
        scene::Node path{.id = NodeId("way"), .name = "way", .type = "path"};
        path.points = std::vector<PathPoint>{{0, {0, 0, 0}}, {4, {5, 0, 0}}};
        app.document().reset(*scene::Scene().withNodes({path}), {}, "way");
        app.workspace().setSelection({{path.id}});
        add(app, "Walker");
        QCOMPARE(app.workspace().selection().current().text(), "walker");
        app.workspace().setTime(2);
        VERIFY_NEAR(app.workspace().frame().world(app.scene().indexOf(NodeId("Hips"))).translation().x(), 2.5, 0.1);
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.scene().nodeCount(), 1);
    }

    void theMenusBuildAnArmAndUndoTakesItApart()
    {
        Driver app;
        QMenu &menu = app.window().panels().addMenu();
        menu.popup(app.window().mapToGlobal(QPoint(80, 30)));
        QVERIFY(QTest::qWaitForWindowExposed(&menu, patience));
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&action(menu, "Group")).center());
        app.settle();
        add(app, "Ball");
        add(app, "Hinge");
        add(app, "Capsule");
        QCOMPARE(outline(app.scene()), "group(ball-joint(hinge-joint(capsule)))");
        select(app, {"hinge-joint"});
        const auto top = [&](const char *name) {
            return shown<common::NumberField>(app, name).mapToGlobal(QPoint()).y();
        };
        QVERIFY(top("angle") < top("translation.x") && top("translation.x") < top("rotation.x"));
        app.press(Qt::Key_D, Qt::ControlModifier);
        select(app, {"ball-joint"});
        QVERIFY(top("rotation.x") < top("translation.x"));
        QCOMPARE(shown<QLabel>(app, "freedom").text(), "3 here, 5 in its subtree");
        select(app, {"hinge-joint-2", "group"});
        app.press(Qt::Key_P);
        QCOMPARE(outline(app.scene()), "group(ball-joint(hinge-joint(capsule)) hinge-joint-2(capsule))");
        select(app, {"ball-joint"});
        app.press(Qt::Key_P, Qt::ShiftModifier);
        app.press(Qt::Key_H);
        QVERIFY(app.scene().find(NodeId("ball-joint"))->values.at("visible") == Value(false));
        app.press(Qt::Key_F2);
        type(*treeOf(app).findChild<QLineEdit *>(), "shoulder");
        COMPARE_SOON(outline(app.scene()), "group(hinge-joint-2(capsule)) shoulder(hinge-joint(capsule))");
        QCOMPARE(app.document().undoStack().index(), 9);
        app.document().undoStack().setIndex(0);
        QCOMPARE(app.scene().nodeCount(), 0);
    }

    void camerasAndTargetsStartWhereTheyAreWanted()
    {
        Driver app;
        add(app, "Perspective");
        const render::Camera view = app.window().panels().mainViewport().orbit().camera();
        VERIFY_NEAR(
            (app.workspace().frame().world(0) * kinematics::Vector3(0, 0, -view.focusDistance) - view.focus()).norm(),
            0, 1e-9);
        app.document().reset(legScene(), {}, "leg");
        select(app, {"shin"});
        add(app, catalog().kind("ik").label());
        QCOMPARE(outline(app.scene()), "figure(hip(thigh(shin(shin-tip)))) shin-target");
        QVERIFY(app.scene().node(5).values.at("effector") == Value(app.scene().node(4).id.text()));
        VERIFY_NEAR((app.workspace().frame().world(5).translation() - kinematics::Vector3(0, 0.1, 0)).norm(), 0, 1e-9);
    }

    void aForearmsTargetHoldsItsTip()
    {
        Driver app;
        const QSignalSpy messages(&app.workspace(), &document::Workspace::message);
        add(app, "IK Target");
        VERIFY_CONTAINS(messages.value(0).value(0).toString(), "moves nothing");
        app.document().undoStack().undo();
        add(app, "Ball");
        add(app, "Hinge");
        type(shown<common::NumberField>(app, "translation.y"), "0.4");
        add(app, "IK Target");
        QCOMPARE(outline(app.scene()), "ball-joint(hinge-joint(hinge-joint-tip)) hinge-joint-target");
        type(shown<common::NumberField>(app, "translation.y"), "0.5");
        VERIFY_NEAR((app.workspace().frame().world(2).translation() - kinematics::Vector3(0, 0.5, 0)).norm(), 0, 1e-6);
        QCOMPARE(app.document().undoStack().index(), 5);
    }

    void newLightsShineOnTheGroundAndTooManyAreMentioned()
    {
        Driver app;
        const QSignalSpy messages(&app.workspace(), &document::Workspace::message);
        add(app, "Directional");
        for (int count = 2; count <= 9; ++count) {
            QVERIFY(messages.isEmpty());
            select(app, {});
            add(app, "Point");
        }
        VERIFY_CONTAINS(messages.value(0).value(0).toString(), "Only 8 of the 9 lights");
        const auto &lights = app.workspace().drawables().lights;
        QVERIFY(lights[0].direction.value_or(kinematics::Vector3::Zero()).y() < -0.5);
        QVERIFY(lights[1].position.y() > 1);
    }

    void deleteAndSelectAllMeanKeysInTheGraph()
    {
        Driver app;
        app.document().reset(ballScene(), {}, "ball");
        select(app, {"ball"});
        app.find<graph::CurveCanvas>().setFocus();
        app.press(Qt::Key_Delete);
        QVERIFY(app.scene() == ballScene());
        app.press(Qt::Key_A, Qt::ControlModifier);
        app.press(Qt::Key_Delete);
        QVERIFY(app.scene().nodeCount() == 2 && app.scene().node(0).curves.empty());
        click(app.window().panels().mainViewport(), {40, 200});
        app.press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(app.workspace().selection().nodes.size(), 2);
        treeOf(app).setFocus();
        app.press(Qt::Key_Delete);
        QCOMPARE(app.scene().nodeCount(), 0);
    }

    void draggingRowsReparentsAndReorders()
    {
        Driver app;
        useThreeGroups(app);
        QWidget &rows = *treeOf(app).viewport();
        drag(rows, rowOf(app, "c").center(), rowOf(app, "a").topLeft() + QPoint(40, 1));
        QCOMPARE(outline(app.scene()), "c a b");
        click(rows, rowOf(app, "b").center(), Qt::ControlModifier);
        drag(rows, rowOf(app, "c").center(), rowOf(app, "a").center());
        QCOMPARE(outline(app.scene()), "a(c b)");
        QVERIFY(app.scene().node(1).values.at("translation") == Value(Vec3{-1, 0, 0}));
        app.choose("Snap to Parent");
        QVERIFY(app.scene().node(1).values.empty());

        const QSignalSpy messages(&app.workspace(), &document::Workspace::message);
        select(app, {"a"});
        drag(rows, rowOf(app, "a").center(), rowOf(app, "b").center());
        VERIFY_CONTAINS(messages.value(0).value(0).toString(), "cycle");
        press(rows, rowOf(app, "c").center());
        moveTo(rows, rowOf(app, "b").center());
        key(rows, Qt::Key_Escape);
        release(rows, rowOf(app, "b").center());
        QCOMPARE(app.document().undoStack().index(), 3);
        drag(rows, rowOf(app, "c").center(), {60, rows.height() - 30.0});
        QCOMPARE(outline(app.scene()), "a(b) c");
    }

    void theEyeHidesAndAnEditReachesAllOfAKind()
    {
        Driver app;
        useThreeGroups(app);
        select(app, {"a", "b"});
        click(*treeOf(app).viewport(), QPoint(rowOf(app, "c").right() - 10, rowOf(app, "c").center().y()));
        QVERIFY(app.scene().node(2).values.at("visible") == Value(false));
        type(shown<common::NumberField>(app, "translation.y"), "2");
        QVERIFY(app.scene().node(0).values.at("translation") == Value(Vec3{1, 2, 0}));
        QVERIFY(app.scene().node(1).values.at("translation") == Value(Vec3{0, 2, 0}));
        QCOMPARE(app.document().undoStack().index(), 2);
    }

    void aWrongFormulaIsMarkedAndTheShapeStays()
    {
        Driver app;
        add(app, "Formula");
        auto &field = shown<QLineEdit>(app, "y");
        type(field, "u * v");
        const Scene good = app.scene();
        type(field, "u * w");
        app.workspace().setFrameNumber(5);
        VERIFY_CONTAINS(shown<QLabel>(app, "y error").text(), "Unknown name \"w\"");
        QVERIFY(field.text() == "u * w" && app.scene() == good);
        key(field, Qt::Key_Escape);
        QVERIFY(field.text() == "u * v" && !field.property("wrong").toBool());
    }

    void aChannelWithNoKeysTakesAnExpression()
    {
        Driver app;
        useThreeGroups(app);
        const Scene start = app.scene();
        const ChannelRef x = channel("a", "translation.x");
        app.workspace().setSelection({.channels = {x}});
        app.choose("Expression");
        QCOMPARE(app.workspace().value(x), 1);
        auto &field = shown<QLineEdit>(app, "expression");
        type(field, "3 * t");
        const auto &canvas = app.find<graph::CurveCanvas>();
        QVERIFY(canvas.rect().contains(canvas.position(x, 3.9, 11.7).toPoint()));
        type(field, "3 * ");
        QVERIFY(field.property("wrong").toBool());
        key(field, Qt::Key_Escape);
        app.workspace().setTime(2);
        QCOMPARE(app.workspace().value(x), 6);
        const QSignalSpy messages(&app.workspace(), &document::Workspace::message);
        app.press(Qt::Key_K);
        app.workspace().setAutoKey(true);
        type(shown<common::NumberField>(app, "translation.x"), "2");
        QVERIFY(messages.size() >= 2);
        VERIFY_CONTAINS(messages.last().value(0).toString(), "follows an expression");
        QCOMPARE(app.document().undoStack().index(), 2);
        app.choose("Delete Curve");
        QVERIFY(app.scene() == start);
    }
};

QTEST_MAIN(SceneGraphTest)

} // namespace scene_graph_test

#include "SceneGraphTest.moc"
