#include "model/edit/clips/Loops.h"
#include "tests/model/motion/retarget/Cast.h"

namespace game_clips_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using animation::Root;

namespace {

using Channels = std::map<QString, double>;

double headingIn(const Parts &parts, int frame)
{
    return animation::headingOf(parts.way("right thigh", "left thigh", frame).cross(Vector3::UnitY()));
}

/// A leap of this length in the half second from `start`, with the knees drawn up.
void leap(Channels &pose, double time, double start, double length)
{
    const double share = std::clamp(2 * (time - start), 0.0, 1.0);
    const double arc = 4 * share * (1 - share);
    pose["Hips.translation.z"] += length * share;
    pose["Hips.translation.y"] += 0.306 * arc;
    for (const QString &side : QStringList{"Left", "Right"}) {
        pose[side + "UpLeg.rotation.x"] -= 40 * arc;
        pose[side + "Leg.rotation.x"] += 60 * arc;
    }
}

} // namespace

/// Root motion and loops.
class GameClipsTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;

    static Scene rooted(const Scene &take, Root root) { return *edit::moveRoot(take, catalog(), leadOf(take), root); }
    static edit::MadeLoop looped(const Scene &take) { return *edit::makeLoop(take, catalog(), leadOf(take), false); }

private slots:
    void eitherRootGivesTheOriginalBack()
    {
        const Scene take = walkTake(m_shelf, {{0, {0, 0, 0}}, {2, {0.3, 0, 2.4}}, {4, {2.6, 0, 3}}, {6, {4, 0, 1}}});
        const Scene ground = rooted(take, Root::Ground);
        const Parts original(take);
        VERIFY_NEAR(Parts(ground).gapFrom(original), 0, 1e-6);
        VERIFY_NEAR(Parts(m_shelf.through(ground, "ground.bvh")).gapFrom(original), 0, 0.001);

        const Parts none(rooted(take, Root::None));
        const eval::CompiledScene compiled(ground, catalog());
        eval::Frame frame;
        for (int number = 0; number < none.count(); ++number) {
            frame.evaluate(compiled, number / 30.0);
            const kinematics::Transform &root = frame.world(ground.indexOf(NodeId("root")));
            VERIFY_NEAR(root.translation().y(), 0, 1e-9);
            VERIFY_NEAR(root.linear()(1, 1), 1, 1e-9);
            VERIFY_NEAR((root * none.at("left hand", number) - original.at("left hand", number)).norm(), 0, 1e-6);
            VERIFY_NEAR(headingIn(none, number), 0, 0.35);
            VERIFY_NEAR(onGround(none.at("hips", number)).norm(), 0, 0.15);
        }
        QCOMPARE(rooted(ground, Root::Ground).nodeCount(), ground.nodeCount());
    }

    void aJumpInPlaceKeepsItsToesStill()
    {
        const Parts jump(rooted(madeTake(m_shelf, 2.5,
                                         [](double time) {
                                             Channels pose{{"Hips.translation.y", 0.975}};
                                             leap(pose, time, 1, 1.2);
                                             return pose;
                                         }),
                                Root::None));
        for (const auto &[first, last] : {std::pair{0, 29}, {47, 75}})
            VERIFY_NEAR((jump.at("left ball", last) - jump.at("left ball", first)).norm(), 0, 0.001);
        VERIFY_NEAR(jump.at("hips", 75).z(), 0, 0.01);
    }

    void hopsLoop()
    {
        const edit::MadeLoop loop = looped(madeTake(m_shelf, 3.3, [](double time) {
            Channels pose{{"Hips.translation.y", 0.975}};
            for (const double start : {0.2, 1.0, 1.8, 2.6})
                leap(pose, time, start, 0.4);
            return pose;
        }));
        VERIFY_NEAR(loop.duration, 0.8, 1e-4);
        VERIFY_NEAR(loop.speed, 0.5, 0.01);
        QCOMPARE(loop.scene.clips()[0]->name, "made-loop");
    }

    void anIdleLoopsFacingAhead()
    {
        const edit::MadeLoop loop = looped(madeTake(m_shelf, 6, [](double time) {
            return Channels{{"Hips.rotation.y", 70},
                            {"Spine.rotation.x", 2 * std::sin(1.7 * time) + std::sin(0.45 * time * time)}};
        }));
        const Parts parts(loop.scene);
        QVERIFY(loop.duration > 1 && loop.speed == 0);
        VERIFY_NEAR(headingIn(parts, 0), 0, 0.01);
        VERIFY_NEAR((parts.at("head", 0) - parts.at("head", parts.count() - 1)).norm(), 0, 1e-6);
    }

    void aTurnKeepsTurning()
    {
        // A circle of 2 m, at 1.2 m/s.
        std::vector<PathPoint> circle;
        for (int step = 0; step <= 12; ++step)
            circle.push_back({0.5 * step, {2 - 2 * std::cos(0.3 * step), 0, 2 * std::sin(0.3 * step)}});
        const edit::MadeLoop loop = looped(walkTake(m_shelf, circle));
        const Parts parts(loop.scene);
        VERIFY_NEAR(headingIn(parts, parts.count() - 1) - headingIn(parts, 0), 0.6 * loop.duration, 0.12);
        const Parts still(rooted(loop.scene, Root::None));
        VERIFY_NEAR((still.at("left hand", 0) - still.at("left hand", still.count() - 1)).norm(), 0, 1e-4);
    }

    void aGaitStartsAsTheLeftHeelLands()
    {
        const Scene loop = looped(walkTake(m_shelf)).scene;
        const Parts parts(loop);
        QVERIFY(parts.at("left ankle", 0).z() > parts.at("right ankle", 0).z() + 0.4);
        VERIFY_NEAR((parts.at("left ankle", 8) - parts.at("left ankle", 4)).norm(), 0, 0.01);

        // It is still a loop once it is retargeted.
        const Parts other(performing(mannequin({.legs = 0.6, .girth = 2}), loop));
        const int last = other.count() - 1;
        for (const char *part : {"left ankle", "right knee", "left hand"})
            VERIFY_NEAR(
                (other.at(part, last) - other.at(part, 0) - 0.6 * (parts.at("hips", last) - parts.at("hips", 0)))
                    .norm(),
                0, 1e-4);
    }

    void realGaitsGoTheirOwnWay_data()
    {
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("z");
        QTest::newRow("faults/walk_backward.bvh") << 0.0 << -1.0;
        QTest::newRow("faults/side_steps.bvh") << 1.0 << 0.0;
        QTest::newRow("takes/locomotion/mixamo_strafe_left.bvh") << 1.0 << 0.0;
        QTest::newRow("takes/locomotion/bandai_walk_back.bvh") << 0.0 << -1.0;
        QTest::newRow("takes/locomotion/bandai_run.bvh") << 0.0 << 1.0;
        QTest::newRow("takes/locomotion/games105_run.bvh") << 0.0 << 1.0;
    }

    void realGaitsGoTheirOwnWay()
    {
        REQUIRE_TEST_DATA();
        QFETCH(const double, x);
        QFETCH(const double, z);
        const Parts parts(looped(*m_shelf.read(testDataPath(QTest::currentDataTag()))).scene);
        const Vector3 travel = (parts.at("hips", parts.count() - 1) - parts.at("hips", 0)).normalized();
        VERIFY_NEAR((travel - Vector3(x, 0, z)).norm(), 0, 0.01);
        VERIFY_NEAR(headingIn(parts, 0), 0, 0.6);
        QVERIFY((parts.at("left ankle", 0) - parts.at("right ankle", 0)).dot(travel) > 0.15);
    }
};

QTEST_GUILESS_MAIN(GameClipsTest)

} // namespace game_clips_test

#include "GameClipsTest.moc"
