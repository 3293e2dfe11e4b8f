#include "tests/widgets/viewport/Stage.h"

namespace gizmo_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Matrix3;
using kinematics::Vector3;

namespace {

using Values = std::map<QString, Value>;

Scene under(const Values &parent, const Values &own = {}, const QString &type = "group")
{
    return makeScene({makeNode("parent", "group", {}, parent), makeNode("n", type, "parent", own)});
}

Scene joint(const QString &type, Values values = {}, const Values &parent = {})
{
    values["joint"] = type;
    values.emplace("tip", Vec3{1, 0, 0});
    return under(parent, values, "joint");
}

Matrix3 aboutZ(double degrees)
{
    return Eigen::AngleAxisd(kinematics::toRadians(degrees), Vector3::UnitZ()).toRotationMatrix();
}

const Values twisted{{"rotation", Vec3{20, -35, 50}}, {"scale", Vec3{2, 2, 2}}};
const Values mirrored{{"rotation", Vec3{20, -35, 50}}, {"scale", Vec3{-0.5, 0.5, 0.5}}};
const Values stretched{{"rotation", Vec3{20, -35, 50}}, {"scale", Vec3{3, -1, 0.5}}};

} // namespace

class GizmoTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { viewport::prepareOpenGL(); }

private slots:
    void movesUnderAnyParent()
    {
        for (const Values &parent : {Values(), twisted, mirrored, stretched}) {
            Stage stage(under(parent), {"n"});
            stage.dragBy({60, 0}, {50, 30});
            VERIFY_NEAR((stage.place("n") - Vector3(0.5, 0, 0)).norm(), 0, 1e-6);
            stage.dragBy({50 + 37, -37}, {-20, -40});
            VERIFY_NEAR((stage.place("n") - Vector3(0.3, 0.4, 0)).norm(), 0, 1e-6);
            stage.dragBy({30, -40}, {-30, 60});
            VERIFY_NEAR((stage.place("n") - Vector3(0, -0.2, 0)).norm(), 0, 1e-6);
            QCOMPARE(stage.document.undoStack().count(), 3);
        }
    }

    void followsThePointerInPerspective()
    {
        Stage stage(under(twisted), {"n"});
        stage.look({0, 0, 0}, 50, 25, 100, render::Projection::Perspective);
        drag(stage.view, stage.at({0, 0, 0.6}), stage.at({0, 0, 1.8}));
        VERIFY_NEAR((stage.place("n") - Vector3(0, 0, 1.2)).norm(), 0, 0.02);
    }

    void movesAlongLocalAxesAndSnaps()
    {
        Stage stage(under({}, {{"rotation", Vec3{0, 0, 90}}}), {"n"});
        key(stage.view, Qt::Key_X);
        stage.dragBy({-60, 0}, {-27, 9}, Qt::ControlModifier);
        QCOMPARE(stage.value("n", "translation.x"), -0.3);
        key(stage.view, Qt::Key_S);
        stage.dragBy({-90, 0}, {-12, 0});
        QCOMPARE(stage.value("n", "translation.x"), -0.4);
        stage.dragBy({-100, 0}, {-12, 0}, Qt::ControlModifier);
        QCOMPARE(stage.value("n", "translation.x"), -0.52);
        QCOMPARE(stage.changed(), "n.translation.x");
    }

    void turnsUnderAnyParentOrderAndFrame()
    {
        for (const Values &parent : {Values(), twisted, mirrored}) {
            const Values own{{"rotation", Vec3{10, 70, -40}}, {"order", QString("zxy")}, {"frame", Vec3{30, 15, -60}}};
            Stage stage(joint("ball", own, parent), {"n"});
            const Matrix3 before = stage.world("n").linear();
            key(stage.view, Qt::Key_E);
            stage.dragRound(80, 45, 135);
            VERIFY_NEAR((stage.world("n").linear() - aboutZ(90) * before).norm(), 0, 1e-6);
            QCOMPARE(stage.changed(), "n.rotation.x n.rotation.y n.rotation.z");
        }
    }

    void turnsAddUpThroughGimbalLock()
    {
        Stage stage(under({}), {"n"});
        stage.look({0, 0, 0}, 0, 90);
        key(stage.view, Qt::Key_E);
        stage.dragRound(80, 45, 45 + 810);
        VERIFY_NEAR(stage.value("n", "rotation.y"), 810, 1e-6);
        QCOMPARE(stage.changed(), "n.rotation.y");
    }

    void anEdgeOnRingRolls()
    {
        Stage stage(under({}), {"n"});
        key(stage.view, Qt::Key_E);
        stage.dragBy({30, 0}, {80, 0});
        VERIFY_NEAR(stage.value("n", "rotation.y"), kinematics::toDegrees(1), 1e-6);
    }

    void scales()
    {
        Stage stage(under({}, {{"rotation", Vec3{0, 0, 90}}, {"scale", Vec3{2, 1, 1}}}), {"n"});
        key(stage.view, Qt::Key_R);
        stage.dragBy({0, -80}, {0, -40});
        QCOMPARE(stage.value("n", "scale.x"), 3.0);
        QCOMPARE(stage.changed(), "n.scale.x");
        stage.dragBy({0, 0}, {92, 0});
        QCOMPARE(stage.value("n", "scale.x"), 6.0);
        QCOMPARE(stage.value("n", "scale.z"), 2.0);
    }

    void worksUnderAFlattenedParent()
    {
        for (const Vec3 &scale : {Vec3{0, 0, 0}, Vec3{1, 0, 1}}) {
            Stage stage(under({{"scale", scale}}), {"n"});
            key(stage.view, Qt::Key_E);
            stage.dragRound(80, 45, 135);
            VERIFY_NEAR(stage.value("n", "rotation.z"), 90, 1e-6);
            key(stage.view, Qt::Key_W);
            stage.dragBy({0, -60}, {0, -50});
            VERIFY_NEAR(stage.value("n", "translation.y"), 0.5, 1e-6);
        }
    }

    void movesASelectionOnce()
    {
        Stage stage(makeScene({makeNode("a"), makeNode("child", "group", "a"), makeNode("b")}), {"b", "a", "child"});
        stage.dragBy({60, 0}, {50, 0});
        QCOMPARE(stage.changed(), "a.translation.x b.translation.x");
        VERIFY_NEAR(stage.place("child").x(), 0.5, 1e-9);
    }

    void escapeSelectAndAltLeaveTheScene()
    {
        Stage stage(under({}), {"n"});
        press(stage.view, {360, 200});
        moveTo(stage.view, {400, 200});
        QCOMPARE(stage.changed(), "n.translation.x");
        key(stage.view, Qt::Key_Escape);
        moveTo(stage.view, {420, 200});
        release(stage.view, {420, 200});
        click(stage.view, {360, 200});
        QVERIFY(stage.workspace.selection().contains(NodeId("n")));
        stage.dragBy({60, 0}, {10, 0}, Qt::AltModifier);
        key(stage.view, Qt::Key_Q);
        stage.dragBy({60, 0}, {10, 0});
        QCOMPARE(stage.changed(), "");
        QCOMPARE(stage.document.undoStack().count(), 0);
    }

    void holdsOrKeysEvenWhileThePlayheadMoves()
    {
        Stage stage(ballScene(), {"ball"});
        stage.look({0, 1, 0}, 0, 0);
        stage.dragBy({0, -60}, {0, -20});
        stage.dragBy({0, -80}, {0, -20});
        VERIFY_NEAR(stage.value("ball", "translation.y"), 1.4, 1e-9);
        QVERIFY(stage.workspace.scene() == stage.start);

        stage.workspace.setAutoKey(true);
        press(stage.view, {300, 100});
        moveTo(stage.view, {300, 70});
        stage.workspace.setTime(2);
        release(stage.view, {300, 70});
        const std::vector<Key> expected{{0, 1}, {1, 3}, {2, 2.8}, {3, 2}};
        QVERIFY(stage.node("ball").curve("translation.y")->keys == expected);
    }

    void aHingeOnlyTurnsAndSpinsOn()
    {
        for (const Qt::Key tool : {Qt::Key_W, Qt::Key_E, Qt::Key_R}) {
            Stage stage(joint("hinge", {}, {{"scale", Vec3{-1, 1, 1}}}), {"n"});
            key(stage.view, tool);
            stage.dragRound(80, 0, 450);
            VERIFY_NEAR(stage.value("n", "angle"), -450, 1e-6);
            QCOMPARE(stage.changed(), "n.angle");
        }
    }

    void slidersOnlySlide()
    {
        Stage slider(joint("prismatic", {{"axis", Vec3{0, 1, 0}}}, {{"scale", Vec3{2, 2, 2}}}), {"n"});
        slider.dragBy({0, -60}, {30, -50});
        VERIFY_NEAR(slider.value("n", "slide"), 0.25, 1e-9);
        QCOMPARE(slider.changed(), "n.slide");

        Stage endOn(joint("prismatic"), {"n"});
        endOn.dragBy({0, 0}, {0, -30});
        VERIFY_NEAR(endOn.value("n", "slide"), 0.3, 1e-9);

        Stage glider(joint("gliding"), {"n"});
        glider.dragBy({37, -37}, {10, -20});
        glider.dragBy({70, -20}, {30, 30});
        VERIFY_NEAR((glider.place("n") - Vector3(0.4, 0.2, 0)).norm(), 0, 1e-9);
        QCOMPARE(glider.changed(), "n.glide.x n.glide.y");
    }

    void eachGimbalRingTurnsItsOwnAngle()
    {
        Stage stage(joint("gimbal", {{"rotation", Vec3{20, 0, 0}}}), {"n"});
        stage.dragRound(80, 45, 135);
        QCOMPARE(stage.changed(), "n.rotation.z");
        // The outer ring has carried the axis of the middle one from Y to -X.
        stage.look({0, 0, 0}, -90, 0);
        stage.dragRound(68, 45, 90);
        VERIFY_NEAR(stage.value("n", "rotation.y"), 45, 1e-6);
        QCOMPARE(stage.changed(), "n.rotation.y n.rotation.z");

        Stage knee(joint("gimbal", {{"axes", QString("x")}}), {"n"});
        knee.dragRound(80, 45, 60);
        QCOMPARE(knee.changed(), "");
    }

    void limitsHoldAndShow()
    {
        Stage hinge(joint("hinge", {{"limits.angle", Vec2{0, 100}}}), {"n"});
        QVERIFY(hinge.isMarked({0.3, 0.3, 0}));
        QVERIFY(!hinge.isMarked({0.3, -0.3, 0}));
        hinge.dragRound(80, 0, 170);
        QCOMPARE(hinge.value("n", "angle"), 100.0);

        Stage slider(joint("prismatic", {{"axis", Vec3{1, 0, 0}}, {"limits.slide", Vec2{-1, 0.2}}}), {"n"});
        QVERIFY(slider.isMarked({-0.9, 0, 0}));
        QVERIFY(!slider.isMarked({-1.1, 0, 0}));
        slider.dragBy({60, 0}, {90, 0});
        VERIFY_NEAR(slider.value("n", "slide"), 0.2, 1e-12);

        Stage ball(joint("ball", {{"limits.swing", 30.0}}), {"n"});
        QVERIFY(ball.isMarked({0.5, 0.15, 0}));
        QVERIFY(!ball.isMarked({0.3, 0.4, 0}));
        ball.dragRound(80, 45, 135);
        VERIFY_NEAR((ball.world("n").linear() - aboutZ(30)).norm(), 0, 1e-6);
    }

    void rigPlacesAJointAndItsTip()
    {
        Stage stage(joint("hinge", {{"angle", 90.0}, {"tip", Vec3{1.5, 0, 0}}}), {"n"});
        key(stage.view, Qt::Key_B);
        stage.dragBy({60, 0}, {50, 0});
        stage.dragBy({50, -150}, {-20, 30});
        VERIFY_NEAR(stage.value("n", "tip.x"), 1.2, 1e-9);
        VERIFY_NEAR(stage.value("n", "tip.y"), 0.2, 1e-9);
        QCOMPARE(stage.changed(), "n.tip.x n.tip.y n.translation.x");
    }

    void aCapturedRootMoves()
    {
        Stage stage(legScene(), {"hip"});
        stage.workspace.setTime(1);
        stage.look({1, 1, 0}, 0, 0);
        stage.dragBy({60, 0}, {50, 0});
        VERIFY_NEAR(stage.place("hip").x(), 1.5, 1e-9);
    }
};

QTEST_MAIN(GizmoTest)

} // namespace gizmo_test

#include "GizmoTest.moc"
