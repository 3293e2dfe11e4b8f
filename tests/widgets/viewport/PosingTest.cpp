#include "model/io/Files.h"
#include "tests/widgets/viewport/Stage.h"
#include "widgets/viewport/OnionSkin.h"
#include "widgets/viewport/gizmo/Gizmo.h"
#include "widgets/viewport/overlay/Trails.h"

namespace posing_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

/// At 120 fps for 2 s, a captured arm that swings before the camera.
Scene capturedArm()
{
    const auto swing = [](double middle, double by) {
        std::vector<double> samples;
        for (int frame = 0; frame <= 240; ++frame)
            samples.push_back(middle + by * std::sin(frame / 50.0));
        return Samples(std::move(samples));
    };
    Clip clip{.id = ClipId("take"), .name = "take", .fps = 120, .frameCount = 241};
    clip.tracks["upper"]["rotation.z"] = swing(-60, 12);
    clip.tracks["fore"]["rotation.z"] = swing(70, 8);
    Node figure = makeNode("figure", "character");
    figure.strips = {{.clip = clip.id}};
    const auto bone = [](const QString &name, const QString &parent, double from, double length) {
        return makeNode(name, "joint", parent,
                        {{"joint", QString("gimbal")},
                         {"axes", QString(length > 0.2 ? "z" : "none")},
                         {"bind", name},
                         {"translation", Vec3{from, 0, 0}},
                         {"tip", Vec3{length, 0, 0}}});
    };
    return makeScene({figure, bone("upper", "figure", 0, 0.32), bone("fore", "upper", 0.32, 0.28),
                      bone("hand", "fore", 0.28, 0.1)},
                     {.fps = 120, .length = 2})
        .withClip(ClipPtr(std::move(clip)));
}

std::vector<Vector3> pathOf(const Scene &scene, const QString &name)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    std::vector<Vector3> path;
    for (int number = 0; number <= scene.timing().lastFrame(); ++number) {
        frame.evaluate(compiled, scene.timing().timeOf(number));
        path.emplace_back(frame.world(scene.indexOf(NodeId(name))).translation());
    }
    return path;
}

void checkRaisesHand(const Scene &scene, const QString &hand, double yaw)
{
    constexpr int keyed = 120;
    Stage stage(scene, {});
    stage.workspace.setAutoKey(true);
    stage.workspace.setFrameNumber(keyed);
    stage.look(stage.place(hand), yaw, 0, 500);
    key(stage.view, Qt::Key_T);
    const Vector3 tip = stage.world(hand) * kinematics::toVector(std::get<Vec3>(stage.node(hand).values.at("tip")));
    const QPointF from = stage.at((stage.place(hand) + 3 * tip) / 4);
    drag(stage.view, from, from + QPointF(0, -50));
    QCOMPARE(stage.document.undoStack().count(), 1);

    // The short bones of a real hand overlap, so the press may land on any of them.
    const QString pressed = stage.workspace.selection().current().text();
    QVERIFY2((stage.place(pressed) - stage.place(hand)).norm() < 0.12, qPrintable(pressed));
    const std::vector<Vector3> before = pathOf(scene, pressed);
    const std::vector<Vector3> after = pathOf(stage.workspace.scene(), pressed);
    VERIFY_NEAR((after[keyed] - before[keyed] - Vector3(0, 0.1, 0)).norm(), 0, 0.001);
    int changed = 0;
    int visibly = 0;
    double fastest = 0;
    double sharpest = 0;
    const auto offset = [&](int frame) { return Vector3(after[frame] - before[frame]); };
    for (int frame = 0; frame < std::ssize(before); ++frame) {
        changed += offset(frame).norm() > 1e-9 ? 1 : 0;
        visibly += offset(frame).norm() > 0.01 ? 1 : 0;
        if (std::abs(frame - keyed) >= 30)
            VERIFY_NEAR(offset(frame).norm(), 0, 1e-9);
        if (frame >= 2) {
            fastest = std::max(fastest, (offset(frame) - offset(frame - 1)).norm());
            sharpest = std::max(sharpest, (offset(frame) - 2 * offset(frame - 1) + offset(frame - 2)).norm());
        }
    }
    qInfo("%d frames change, %d by over 1 cm; at most %.1f mm a frame, and %.2f mm a frame per frame", changed, visibly,
          1000 * fastest, 1000 * sharpest);
    VERIFY_NEAR(visibly, 42, 10);
    // A smooth step of 100 mm over 30 frames peaks at 5 mm a frame and 0.67 mm a frame per frame, and a real arm's own
    // swing adds to both. A straight ramp would turn by 6.7 mm a frame per frame at its peak.
    QVERIFY(fastest < 0.01);
    QVERIFY(sharpest < 0.003);
}

Scene robot()
{
    const auto hinge = [](const QString &name, const QString &parent, double x, double angle) {
        return makeNode(name, "joint", parent,
                        {{"joint", QString("hinge")}, {"translation", Vec3{x, 0, 0}}, {"angle", angle}});
    };
    return makeScene(
        {hinge("shoulder", {}, 0, 0), hinge("elbow", "shoulder", 1, 90),
         makeNode("fist", "mesh", "elbow", {{"translation", Vec3{1, 0, 0}}, {"size", Vec3{0.2, 0.2, 0.2}}})});
}

} // namespace

class PosingTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { viewport::prepareOpenGL(); }

private slots:
    void oneIkDragRaisesACapturedHand() { checkRaisesHand(capturedArm(), "hand", 0); }

    void oneIkDragRaisesARealCapturedHand()
    {
        REQUIRE_TEST_DATA();
        Progress progress;
        const auto walk = io::readScene(testDataPath("mocap/acclaim/08_01.amc"), catalog(), {}, progress);
        VERIFY_OK(walk);
        checkRaisesHand(*walk, "lhand", 90);
    }

    void ikDragsAMeshUnderAJoint()
    {
        Stage stage(robot(), {});
        key(stage.view, Qt::Key_T);
        stage.dragBy(stage.at({1.1, 1.1, 0}) - stage.at({0, 0, 0}), {50, 50});
        const double a = kinematics::toRadians(stage.value("shoulder", "angle"));
        const double b = kinematics::toRadians(stage.value("elbow", "angle"));
        VERIFY_NEAR(std::cos(a) + std::cos(a + b), 1.5, 1e-3);
        VERIFY_NEAR(std::sin(a) + std::sin(a + b), 0.5, 1e-3);
        QCOMPARE(stage.changed(), "elbow.angle shoulder.angle");

        stage.dragBy({-200, 100}, {40, 0});
        QVERIFY(stage.view.orbit().yaw != 0);
        QCOMPARE(stage.document.undoStack().count(), 1);
    }

    void anIkTargetJustMoves()
    {
        std::vector<NodePtr> nodes = robot().nodes();
        nodes.emplace_back(makeNode("goal", "ik", {}, {{"effector", QString("fist")}, {"translation", Vec3{1, 1, 0}}}));
        Stage stage(*robot().withNodes(nodes), {"goal"});
        key(stage.view, Qt::Key_T);
        stage.dragBy({160, -100}, {30, 0});
        VERIFY_NEAR((stage.place("fist") - Vector3(1.3, 1, 0)).norm(), 0, 1e-3);
        VERIFY_NEAR(stage.value("goal", "translation.x"), 1.3, 1e-6);
        QCOMPARE(stage.changed(), "goal.translation.x");
    }

    void draggingAHeldHandMovesItsTarget()
    {
        std::vector<NodePtr> nodes = robot().nodes();
        nodes.emplace_back(makeNode("goal", "ik", {}, {{"effector", QString("fist")}, {"translation", Vec3{1, 1, 0}}}));
        Stage stage(*robot().withNodes(nodes), {});
        key(stage.view, Qt::Key_T);
        stage.dragBy({112, -112}, {30, 0});
        QCOMPARE(stage.workspace.selection().current(), NodeId("goal"));
        VERIFY_NEAR((stage.place("fist") - Vector3(1.3, 1, 0)).norm(), 0, 1e-3);
        QCOMPARE(stage.changed(), "goal.translation.x");

        QCOMPARE(viewport::OnionSkin(stage.workspace, viewport::OnionSkin::Spacing::Frames)
                     .ghosts()
                     .at(0)
                     .bodies.meshes.size(),
                 1);
        const viewport::Screen screen{stage.view.orbit().camera(), stage.view.size()};
        const viewport::Gizmo elbow(stage.workspace.frame(), {{NodeId("elbow")}}, {}, screen);
        VERIFY_CONTAINS(elbow.note, "goal holds this joint");
    }

    void aKeyOnATrailIsDragged()
    {
        Stage stage(ballScene(), {"ball"});
        stage.look({0, 2, 0}, 0, 0);
        key(stage.view, Qt::Key_T, Qt::ShiftModifier);
        moveTo(stage.view, stage.at({0, 3, 0}));
        drag(stage.view, stage.at({0, 3, 0}), stage.at({1, 3.5, 0}));
        QCOMPARE(stage.document.undoStack().index(), 1);
        for (const auto &[time, place] : {std::pair(0.0, Vector3(0, 1, 0)), {1, {1, 3.5, 0}}, {3, {0, 2, 0}}}) {
            stage.workspace.setTime(time);
            VERIFY_NEAR((stage.place("ball") - place).norm(), 0, 1e-6);
        }
    }

    void onionSkinsShowTheNeighbouringKeys()
    {
        Stage stage(ballScene(), {"ball"});
        stage.look({0, 2, 0}, 0, 0);
        stage.workspace.setTime(0.25);
        const auto colorAt = [&](double height) {
            return stage.view.grabPicture().pixelColor(stage.at({0.1, height, 0}).toPoint());
        };
        const QColor between = colorAt(2.5);
        const QColor next = colorAt(3);
        key(stage.view, Qt::Key_G, Qt::ControlModifier);
        QCOMPARE(colorAt(2.5), between);
        QVERIFY(colorAt(3).blue() > next.blue() + 20);
        QVERIFY(colorAt(1).red() > colorAt(1).blue());
    }

    void aGizmoKeysTheAnglesNearestTheLastKey()
    {
        Node wheel = makeNode("wheel");
        wheel.curves["rotation.z"] = makeCurve({{0, 710}});
        Stage stage(makeScene({wheel}), {"wheel"});
        stage.workspace.setAutoKey(true);
        stage.workspace.setTime(1);
        key(stage.view, Qt::Key_E);
        stage.dragRound(80, 30, 70);
        VERIFY_NEAR(stage.value("wheel", "rotation.z"), 750, 1);
    }

    void trailsFollowThePathAndItsEdits()
    {
        Stage stage(ballScene(), {"ball"});
        viewport::Trails trails(stage.workspace, nullptr);
        QCOMPARE(trails.frames(), (FrameRange{0, 120}));
        VERIFY_NEAR(trails.placesAt(15)[0].y(), 2, 1e-9);
        VERIFY_NEAR(trails.placesAt(60)[0].y(), 2.5, 1e-9);
        stage.look({0, 2, 0}, 0, 0);
        stage.dragBy({60, 100}, {50, 0});
        VERIFY_NEAR(trails.placesAt(60)[0].x(), 0.5, 1e-6);

        QVERIFY(!stage.isMarked({0.5, 2.8, 0}));
        key(stage.view, Qt::Key_T, Qt::ShiftModifier);
        QVERIFY(stage.isMarked({0.5, 2.8, 0}));
        QVERIFY(!stage.isMarked({0.5, 3.2, 0}));

        stage.document.apply("Lengthen", stage.workspace.scene().withTiming({.fps = 30, .length = 100}));
        stage.workspace.setFrameNumber(1000);
        QCOMPARE(trails.frames(), (FrameRange{880, 1120}));
    }
};

QTEST_MAIN(PosingTest)

} // namespace posing_test

#include "PosingTest.moc"
