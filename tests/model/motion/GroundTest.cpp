#include "model/paths/Ground.h"

#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/Frame.h"
#include "tests/model/motion/Footage.h"
#include "tests/model/motion/Takes.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QRegularExpression>

namespace ground_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using kinematics::Vector3;

namespace {

constexpr double riser = 0.17;
constexpr double tread = 0.28;
constexpr int risers = 10;
constexpr double incline = kinematics::toRadians(15);

/// Both go up along +Z, and down again.
double stairsAt(double z)
{
    return riser * std::clamp<double>(std::floor(std::min(z - 3, 12 - z) / tread) + 1, 0, risers);
}

double hillAt(double z)
{
    return std::tan(incline) * std::max(0.0, 5 - std::abs(z - 7));
}

Scene withBlock(const Scene &scene, const Vector3 &middle, const Vec3 &halves, double pitch = 0)
{
    const Node block = makeNode("block", "mesh", {},
                                {{"shape", QString("box")},
                                 {"translation", kinematics::toValue(middle)},
                                 {"size", halves},
                                 {"rotation", Vec3{kinematics::toDegrees(pitch), 0, 0}}});
    const edit::NodeEdit added = *edit::addNode(scene, block);
    return *edit::setGround(added.scene, catalog(), added.nodes, true);
}

Scene withStairs(Scene scene)
{
    for (int step = 0; step < risers; ++step)
        scene = withBlock(scene, {0, (step + 0.5) * riser, 7.5}, {2, riser / 2, 4.5 - step * tread});
    return scene;
}

Scene withHill(Scene scene)
{
    constexpr double thickness = 0.01;
    for (const double way : {-1.0, 1.0}) {
        const Vector3 normal(0, std::cos(incline), way * std::sin(incline));
        scene = withBlock(scene, Vector3(0, hillAt(4.5), 7 + 2.5 * way) - thickness * normal,
                          {2, thickness, 2.5 / std::cos(incline)}, way * incline);
    }
    return scene;
}

/// Of the foot's point that is least above the ground.
double clearance(const Footage &walk, int side, int frame, double (*ground)(double))
{
    double least = 9;
    for (int point = 0; point < std::ssize(walk.figure.skeleton()); ++point) {
        if (isWithin(walk.figure.skeleton(), point, walk.figure.humanoid().legs[side].end))
            least = std::min(least, walk.poses[frame][point].y() - ground(walk.poses[frame][point].z()));
    }
    return least;
}

/// Whether any point of the foot is still.
bool isPlanted(const Footage &walk, int side, int frame)
{
    for (int point = 0; point < std::ssize(walk.figure.skeleton()); ++point) {
        if (isWithin(walk.figure.skeleton(), point, walk.figure.humanoid().legs[side].end) &&
            (walk.poses[frame + 1][point] - walk.poses[frame][point]).norm() * walk.fps < 0.002)
            return true;
    }
    return false;
}

Vector3 placeOf(const Scene &scene, const QString &id, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(NodeId(id))).translation();
}

Scene cartOnAPath()
{
    const Scene scene = edit::addPath(Scene(), catalog(), "path", {{0, {0, 0, 0}}, {15, {0, 0, 15}}})->scene;
    return edit::addNode(scene, makeNode("cart", "group", {}, {{"follow.path", QString("path")}}))->scene;
}

} // namespace

class GroundTest : public QObject
{
    Q_OBJECT

private slots:
    void feetKeepToTheGround_data()
    {
        QTest::addColumn<QString>("take");
        QTest::addColumn<bool>("isStairs");
        QTest::addColumn<double>("speed");
        for (const char *take : {"our own", "the walker", "games105_walk", "walks_and_runs"}) {
            QTest::addRow("%s on stairs", take) << take << true << 0.6;
            QTest::addRow("%s hurrying on stairs", take) << take << true << 1.2;
            QTest::addRow("%s on a hill", take) << take << false << 1.2;
        }
    }

    void feetKeepToTheGround()
    {
        QFETCH(const QString, take);
        QFETCH(const bool, isStairs);
        QFETCH(const double, speed);
        if (take.contains('_'))
            REQUIRE_TEST_DATA();
        const Scene capture = take == "our own"      ? madeCapture()
                              : take == "the walker" ? edit::addWalker(Scene(), catalog())->scene
                                                     : sceneAt(testDataPath("takes/locomotion/" + take + ".bvh"));
        const auto ground = isStairs ? stairsAt : hillAt;
        const Footage walk(
            walking(isStairs ? withStairs(capture) : withHill(capture), {{0, {0, 0, 0}}, {15 / speed, {0, 0, 15}}}),
            {60, 15 / speed});
        int planted = 0;
        for (int frame = 1; frame < walk.last(); ++frame) {
            for (int side = 0; side < 2; ++side) {
                QVERIFY(clearance(walk, side, frame, ground) > -0.01);
                if (isPlanted(walk, side, frame)) {
                    VERIFY_NEAR(clearance(walk, side, frame, ground), 0, 0.01);
                    ++planted;
                }
            }
            // A pelvis that went up each riser at once would rise at 10 m/s.
            VERIFY_NEAR((walk.hips(frame + 1) - walk.hips(frame)).y() * walk.fps, 0, 2.5);
            VERIFY_NEAR(walk.hips(frame).y() - ground(walk.hips(frame).z()), 0.85, 0.4);
        }
        QVERIFY(planted > 0.9 * walk.last());
    }

    void feetLieAlongAHillAndTheBodyLeansIntoIt()
    {
        const std::vector<PathPoint> line{{0, {0, 0, 0}}, {15, {0, 0, 15}}};
        // The mean lean of the back, and the greatest tilt at which a foot lies still.
        const auto leansOf = [](const Footage &walk) {
            const animation::HumanoidMap &body = walk.figure.humanoid();
            std::vector<double> backs;
            std::vector<double> feet;
            backs.reserve(180);
            for (int frame = 180; frame < 360; ++frame) {
                const animation::Positions &pose = walk.poses[frame];
                backs.push_back(std::asin((pose[body.head] - pose[body.hips]).normalized().z()));
                if ((walk.poses[frame + 1][body.legs[0].end] - pose[body.legs[0].end]).norm() < 1e-4)
                    feet.push_back(std::asin((pose[body.legs[0].ball] - pose[body.legs[0].end]).normalized().y()));
            }
            return std::pair(mean(backs), mean(feet));
        };
        const auto [back, foot] = leansOf(Footage(walking(madeCapture(), line)));
        const auto [climbingBack, climbingFoot] = leansOf(Footage(walking(withHill(madeCapture()), line)));
        VERIFY_NEAR(climbingFoot - foot, incline, 0.03);
        QVERIFY(climbingBack - back > 0.05 && climbingBack - back < incline);
    }

    void aPathDrapesUnlessToldNotTo()
    {
        const Scene scene = withHill(cartOnAPath());
        for (const double time : {0.5, 4.0, 10.0, 14.0})
            VERIFY_NEAR((placeOf(scene, "cart", time) - Vector3(0, hillAt(time), time)).norm(), 0, 0.01);
        VERIFY_NEAR(placeOf(edit::setValue(scene, catalog(), NodeId("path"), "drapes", false), "cart", 4).y(), 0, 1e-9);
        VERIFY_NEAR(placeOf(withStairs(cartOnAPath()), "cart", 7.5).y(), risers * riser, 0.01);
    }

    void aPathGoesUnderABridge()
    {
        VERIFY_NEAR(
            placeOf(withBlock(withBlock(cartOnAPath(), {0, 3, 7}, {2, 0.1, 1}), {0, -0.1, 7}, {2, 0.1, 9}), "cart", 7)
                .y(),
            0, 1e-6);
    }

    void nobodyWalksInsideABlock()
    {
        VERIFY_NEAR(placeOf(withBlock(cartOnAPath(), {0, 1.5, 7}, {2, 1.5, 9}), "cart", 7).y(), 3, 1e-6);
    }

    void saysWhereTheGroundIsTooSteep()
    {
        const auto warningsOn = [](const Scene &scene) {
            const edit::NodeEdit added = *edit::addPath(scene, catalog(), "path", {{0, {0, 0, 0}}, {15, {0, 0, 15}}});
            return Warnings(edit::walkPath(added.scene, catalog(), characterIn(scene), added.nodes.front()).warnings());
        };
        QVERIFY(warningsOn(withStairs(madeCapture())).empty());
        const Warnings wall = warningsOn(withBlock(madeCapture(), {0, 0.6, 12}, {2, 0.6, 4}));
        QVERIFY(wall.size() == 1 && wall[0].cause.contains(QRegularExpression("^at [78]\\.")));
    }

    void groundMayHangFromThePathThatLiesOnIt()
    {
        const Scene scene =
            edit::addNode(cartOnAPath(),
                          makeNode("slab", "mesh", "path",
                                   {{"shape", QString("box")}, {"size", Vec3{9, 0.1, 20}}, {"ground", true}}))
                ->scene;
        VERIFY_NEAR(placeOf(scene, "cart", 7).y(), 0.1, 1e-6);
        VERIFY_CONTAINS(edit::setGround(scene, catalog(), {NodeId("cart")}, true).error().cause, "mesh");
    }

    void theHierarchyFindsEveryTriangle()
    {
        constexpr int side = 40;
        const auto at = [](int x, int z) { return Vector3(x, 0.3 * x - 0.2 * z, z); };
        std::vector<animation::Ground::Triangle> triangles;
        for (int cell = 0; cell < side * side; ++cell) {
            const int x = cell % side;
            const int z = cell / side;
            triangles.insert(triangles.end(),
                             {{at(x, z), at(x + 1, z), at(x, z + 1)}, {at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)}});
        }
        const animation::Ground ground(triangles);
        for (int probe = 0; probe < 1000; ++probe) {
            const Vector3 place(probe % 79 / 2.0, 30, probe % 157 / 4.0);
            const double height = 0.3 * place.x() - 0.2 * place.z();
            VERIFY_NEAR(ground.floorAt(place, 1).value_or(99), height, 1e-9);
            VERIFY_NEAR(ground.sweep(place, place - Vector3(0, 60, 0), 0).value_or(animation::Ground::Hit()).fraction,
                        (30 - height) / 60, 1e-9);
        }
        QVERIFY(!ground.floorAt({-1, 0, 5}, 1));
    }
};

QTEST_GUILESS_MAIN(GroundTest)

} // namespace ground_test

#include "GroundTest.moc"
