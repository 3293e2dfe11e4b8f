#include "model/edit/paths/Paths.h"

#include "model/edit/Timing.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Reparent.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/eval/travel/Paths.h"
#include "model/io/Files.h"
#include "model/io/csv/PathTable.h"
#include "model/paths/Pace.h"
#include "model/paths/PathLength.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace paths_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;
using animation::Path;
using Points = std::vector<PathPoint>;

namespace {

const NodeId road("road");
const NodeId cart("cart");

Points circle(double radius, double gap)
{
    const double speed = 1.657 * radius / gap;
    return {{0, {radius, 0, 0}, Vec3{0, 0, speed}},
            {gap, {0, 0, radius}, Vec3{-speed, 0, 0}},
            {2 * gap, {-radius, 0, 0}, Vec3{0, 0, -speed}},
            {3 * gap, {0, 0, -radius}, Vec3{speed, 0, 0}}};
}

Points uneven()
{
    return {{0.5, {0, 0, 0}}, {0.9, {1, 0, 0.5}}, {4, {3, 0.5, 3}}, {5, {1, 0, 5}}, {7.5, {-2, 0, 3}}};
}

/// Along X at 2 m/s.
Points line()
{
    return {{0, {0, 0, 0}}, {4, {8, 0, 0}}};
}

Node pathNode(const Points &points, std::map<QString, Value> values = {}, const QString &parent = {})
{
    Node node = makeNode("road", "path", parent, std::move(values));
    node.points = points;
    return node;
}

Node follower(const QString &name, const QString &type = "group", std::map<QString, Value> values = {})
{
    values["follow.path"] = QString("road");
    return makeNode(name, type, {}, std::move(values));
}

Scene pathScene(const Points &points, bool isClosed = false)
{
    return makeScene({pathNode(points, {{"closed", isClosed}})});
}

Path splineOf(const Result<Scene> &scene)
{
    return eval::PathSource(*scene->find(road), catalog()).spline();
}

Transform worldOf(const Scene &scene, const NodeId &id, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(id));
}

std::vector<double> timesOn(const Path &path, int steps)
{
    std::vector<double> times(steps + 1);
    for (int step = 0; step <= steps; ++step)
        times[step] = std::lerp(path.start(), path.end(), static_cast<double>(step) / steps);
    return times;
}

/// The furthest that `path` gets from the fine polygon of `other`.
double straying(const Path &path, const Path &other)
{
    std::vector<Vector3> corners;
    std::ranges::transform(timesOn(other, 2000), std::back_inserter(corners),
                           [&](double time) { return other.position(time); });
    double most = 0;
    for (const double time : timesOn(path, 301)) {
        const Vector3 place = path.position(time);
        double least = 1e9;
        for (std::size_t at = 1; at < corners.size(); ++at) {
            const Vector3 run = corners[at] - corners[at - 1];
            const double share = std::clamp((place - corners[at - 1]).dot(run) / (run.squaredNorm() + 1e-30), 0.0, 1.0);
            least = std::min(least, (corners[at - 1] + share * run - place).norm());
        }
        most = std::max(most, least);
    }
    return most;
}

} // namespace

class PathsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Progress m_progress;

    Result<Points> readTable(const QByteArray &text)
    {
        return io::csv::readPath(writeFile(m_folder.filePath("path.csv"), text));
    }

    Result<Scene> readNodes(const QByteArray &nodes)
    {
        const QString file = writeFile(m_folder.filePath("in.anim"), R"({"nodes": [)" + nodes + "]}");
        return io::readScene(file, catalog(), {}, m_progress);
    }

private slots:
    void fourPointsMakeACircle()
    {
        const Path path(circle(2, 1.5), true);
        for (int step = -300; step < 1500; ++step)
            VERIFY_NEAR(path.position(step / 100.0).norm(), 2, 0.002);
        VERIFY_NEAR(animation::PathLength(path).total(), 4 * std::numbers::pi, 0.01);
    }

    void theDerivativeMatchesFiniteDifferences()
    {
        for (const bool isClosed : {false, true}) {
            const Path path(uneven(), isClosed, 0.7);
            for (int step = 51; step < (isClosed ? 2000 : 750); ++step) {
                const double time = step / 100.0;
                const Vector3 difference = (path.position(time + 1e-7) - path.position(time - 1e-7)) / 2e-7;
                VERIFY_NEAR((path.velocity(time) - difference).norm(), 0, 1e-5);
            }
            QVERIFY(path.position(4).isApprox(Vector3(3, 0.5, 3)));
            QVERIFY(path.velocity(4).isApprox(Vector3(0, 0, 4.5 / 4.1)));
        }
    }

    void aTableIsReadAsPeopleSaveIt()
    {
        const Result<Points> read =
            readTable("\xEF\xBB\xBFMy walk\r\nZ (cm);note;Time;X;DX;dz\r\n300;end;3;4,5;;\r\n0;;0;0;0;0\r\n"
                      "100;;1;0,5;2;\r\n");
        VERIFY_OK(read);
        QVERIFY(*read == (Points{{0, {0, 0, 0}, Vec3{0, 0, 0}}, {1, {0.5, 0, 1}, Vec3{2, 0, 1}}, {3, {4.5, 0, 3}}}));
        QVERIFY(read.warnings().empty());
    }

    void aBadTableIsRefused_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("none") << "time,x,z\n" << ":1: there are no rows";
        QTest::newRow("one") << "time,x,z\n0,1,2\n" << ":2: a path needs at least two points";
        QTest::newRow("twice") << "time,x,z\n1,0,0\n0,1,1\n1,2,2\n" << ":4: the time 1 is on line 2";
        QTest::newRow("no z") << "time,x,y\n0,0,0\n1,1,1\n" << ":1: there is no column \"z\"";
        QTest::newRow("no time") << "x,z\n0,0\n1,1\n" << ":1: there is no column \"time\"";
        QTest::newRow("blank") << "time,x,z\n0,0,0\n1,,1\n" << ":3: this row has no x";
        QTest::newRow("nan") << "time,x,z\n0,0,0\n1,NaN,1\n" << ":3: \"NaN\"";
        QTest::newRow("infinite") << "time,x,z\n0,0,inf\n1,1,1\n" << ":2: \"inf\"";
        QTest::newRow("vast") << "time,x,z,dx\n0,0,0,1e30\n1,1,1\n" << ":2: the dx of 1e+30 m/s is too large";
    }

    void aBadTableIsRefused()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(readTable(text.toUtf8()).error().toString(), "path.csv" + message);
    }

    void aPauseThatOvershootsGetsAWarning()
    {
        const Result<Points> loose = readTable("time,x,z\n0,0,0\n2,0,3\n4,0,3\n6,0,6\n");
        QCOMPARE(loose.warnings().size(), 1U);
        QCOMPARE(loose.warnings()[0].line, 4);
        QVERIFY(readTable("time,x,z,dx,dz\n0,0,0\n2,0,3,0,0\n4,0,3,0,0\n6,0,6\n").warnings().empty());
    }

    void pointsAreSavedAndRead()
    {
        const Result<Scene> read = readNodes(R"({"name": "road", "type": "path", "closed": true,
            "points": [[2, 1, 0, 0.1, 0, 0, 3], [0, 0, 0, 0]]}, {"name": "cart", "follow": {"path": "road"}})");
        VERIFY_OK(read);
        QVERIFY(read.warnings().empty());
        QVERIFY(*read->find(road)->points == (Points{{0, {0, 0, 0}}, {2, {1, 0, 0.1}, Vec3{0, 0, 3}}}));
        const QString saved = m_folder.filePath("out.anim");
        QVERIFY(io::writeScene(*read, catalog(), saved, m_progress));
        VERIFY_CONTAINS(readFile(saved), " [2, 1, 0, 0.1, 0, 0, 3]\n");
        QVERIFY(*io::readScene(saved, catalog(), {}, m_progress) == *read);

        const auto error = [&](const QByteArray &points) {
            return readNodes(R"({"type": "path", "points": )" + points + '}').error().toString();
        };
        VERIFY_CONTAINS(error("[[0, 0, 0, 0], [1, 2, 3]]"), "nodes[0].points[1]: must be [time, x, y, z]");
        VERIFY_CONTAINS(error("[[0, 0, 1e9, 0]]"), "nodes[0].points[0][2]: must be at most");
        VERIFY_CONTAINS(error("[[1, 0, 0, 0], [1, 2, 3, 4]]"), "two points are at the time 1");
    }

    void followersFaceAlongAMovingPathThatComesAfterThem()
    {
        Node lift = makeNode("lift");
        lift.curves["translation.y"] = makeCurve({{0, 0}, {4, 4}}, "linear");
        const Scene scene = makeScene(
            {follower("cart"), follower("shot", "camera", {{"translation", Vec3{0, 0, 3}}}),
             follower("late", "group", {{"follow.face", false}, {"follow.delay", 0.5}, {"follow.speed", 3.0}}), lift,
             pathNode(line(), {}, "lift")});
        QVERIFY(worldOf(scene, cart, 1).translation().isApprox(Vector3(2, 1, 0)));
        QVERIFY(worldOf(scene, cart, 1).linear().col(2).isApprox(Vector3::UnitX()));
        QVERIFY(worldOf(scene, NodeId("shot"), 1).translation().isApprox(Vector3(-1, 1, 0)));
        QVERIFY(worldOf(scene, NodeId("shot"), 1).linear().col(2).isApprox(-Vector3::UnitX()));
        QVERIFY(worldOf(scene, NodeId("late"), 1).isApprox(Transform(Eigen::Translation3d(3, 1, 0))));
    }

    void cyclesAreRefused()
    {
        VERIFY_CONTAINS(readNodes(R"({"name": "cart", "follow": {"path": "road"}},
                                     {"name": "road", "type": "path", "parent": "cart"})")
                            .error()
                            .cause,
                        "cycle");
        const Scene carried = makeScene({makeNode("cart"), pathNode(line(), {}, "cart")});
        VERIFY_CONTAINS(followPath(carried, catalog(), {cart}, road).error().cause, "cycle");
        VERIFY_CONTAINS(followPath(carried, catalog(), {road}, road).error().cause, "cycle");
        const Scene followed = makeScene({follower("cart"), pathNode(line())});
        VERIFY_CONTAINS(reparent(followed, catalog(), {road}, {cart}, 0).error().cause, "cycle");
    }

    void followersStayOnTheirPathThroughOtherEdits()
    {
        const std::map<QString, Value> aside{{"translation", Vec3{1, 2, 3}}, {"rotation", Vec3{0, 40, 0}}};
        const Scene apart =
            makeScene({makeNode("cart", "group", {}, aside), makeNode("shed", "group", {}, aside), pathNode(uneven())});
        const Scene scene = *followPath(apart, catalog(), {cart}, road);
        const Transform pose = worldOf(scene, cart, 3);
        QVERIFY(pose.translation().isApprox(Path(uneven(), false).position(3)));
        QVERIFY(worldOf(*trim(scene, catalog(), {30, 110}), cart, 2).isApprox(pose));
        QVERIFY(worldOf(*reparent(scene, catalog(), {cart}, {NodeId("shed")}, 1), cart, 3).isApprox(pose));
        QVERIFY(worldOf(*reparent(scene, catalog(), {road}, {NodeId("shed")}, 1), cart, 3).isApprox(pose, 1e-9));
        QVERIFY(worldOf(stopFollowing(scene, catalog(), {cart}, 3), cart, 0).isApprox(pose, 1e-9));
        for (const Scene &doubled :
             {duplicateNodes(scene, catalog(), {cart, road})->scene, merge(scene, catalog(), scene)->scene})
            QCOMPARE(std::get<QString>(doubled.find(NodeId("cart-2"))->values.at("follow.path")), "road-2");
    }

    void aClipOnAPathKeepsItsSamplesAndTheScenesLength()
    {
        const Scene both = addPath(legScene(), catalog(), "road", line())->scene;
        const Scene scene = setValue(both, catalog(), NodeId("figure"), "follow.path", QString("road"));
        QCOMPARE(scene.timing().length, 4.0);
        QCOMPARE(trim(scene, catalog(), {30, 60})->clips()[0]->frameCount, 121);
        QCOMPARE(setClipFps(scene, ClipId("take"), 10)->timing().length, 4.0);
    }

    void insertingKeepsTheMotion()
    {
        for (const bool isClosed : {false, true}) {
            const Path before(uneven(), isClosed);
            for (const double time : {0.6, 2.0, 7.0, isClosed ? 8.0 : 4.5}) {
                const Path after = splineOf(insertPoint(pathScene(uneven(), isClosed), catalog(), road, time));
                QCOMPARE(after.knots().size(), before.knots().size() + 1);
                for (int step = 0; step < 200; ++step)
                    VERIFY_NEAR((after.position(step / 10.0) - before.position(step / 10.0)).norm(), 0, 1e-9);
            }
        }
        VERIFY_CONTAINS(insertPoint(pathScene(uneven()), catalog(), road, 4).error().cause, "same time");
    }

    void constantSpeedKeepsTheShape()
    {
        const std::vector<Vec3> places{{0, 0, 0}, {3, 0, 1}, {4, 0, 4}, {1, 0, 5}, {0, 0, 9}};
        const Scene paced = pathScene(animation::pacedPoints(places, false));
        const Scene pausing =
            *stopAtPoint(pathScene({{0, {0, 0, 0}}, {1, {2, 0, 0}}, {5, {3, 0, 0}}}), catalog(), road, 1);
        for (const Scene &scene : {pathScene(uneven()), pathScene(uneven(), true), paced, pausing}) {
            const Path before = splineOf(scene);
            const Path after = splineOf(setConstantSpeed(scene, catalog(), road, 1.5));
            for (const double time : timesOn(after, 3000))
                VERIFY_NEAR(after.velocity(time).norm(), 1.5, 0.015);
            VERIFY_NEAR(std::max(straying(after, before), straying(before, after)), 0, 0.002);
            QVERIFY2(after.knots().size() < 50, qPrintable(QString::number(after.knots().size())));
            VERIFY_NEAR(splineOf(setConstantSpeed(scene, catalog(), road)).end(), before.end(), 1e-9);
        }
        const Path straight = splineOf(setConstantSpeed(pathScene(line()), catalog(), road, 0.5));
        QCOMPARE(straight.knots().size(), 2U);
        VERIFY_NEAR(straight.end(), 16, 1e-9);
        VERIFY_CONTAINS(setConstantSpeed(pathScene({{0, {}}, {1, {}}}), catalog(), road).error().cause, "no length");
    }

    void constantSpeedTurnsBackOnItself()
    {
        const Scene scene = pathScene({{0, {0, 0, 0}}, {1, {2, 0, 0}}, {3, {0, 0, 0}}});
        const Path after = splineOf(setConstantSpeed(scene, catalog(), road, 1));
        VERIFY_NEAR(after.end(), 4, 1e-6);
        for (const double time : timesOn(after, 1000))
            VERIFY_NEAR(after.position(time).x(), 2 - std::abs(time - 2), 0.003);
    }

    void aStopIsStillAndMovesAsOne()
    {
        const Scene stopped = *stopAtPoint(pathScene(uneven()), catalog(), road, 2, 1.5);
        const Path path = splineOf(movePoint(stopped, catalog(), road, 3, {3, 0, 4}));
        VERIFY_NEAR(path.knots()[3].time - path.knots()[2].time, 1.5, 1e-12);
        for (const double waited : {0.0, 0.4, 1.5})
            QVERIFY(path.position(path.knots()[2].time + waited).isApprox(Vector3(3, 0, 4)));
    }

    void aDrawnWalkStartsAndEndsGently()
    {
        const std::vector<Vec3> places{{0, 0, 0}, {0, 0, 2.8}, {0, 0, 5.6}, {0, 0, 8.4}};
        const Scene scene = pathScene(animation::pacedPoints(places, false));
        for (const Path &path : {splineOf(scene), splineOf(appendPoint(scene, catalog(), road, {0, 0, 11})),
                                 splineOf(deletePoint(scene, catalog(), road, 0))}) {
            QVERIFY(path.velocity(path.start()).isZero() && path.velocity(path.end()).isZero());
            QVERIFY(path.velocity((path.start() + path.end()) / 2).z() > 1);
        }
        for (const double time : timesOn(splineOf(scene), 100))
            VERIFY_NEAR(splineOf(scene).velocity(time).z(), 0.8, 0.8 + 1e-9);
    }

    void timesStayInOrderAndLapsStayWhole()
    {
        const Path pushed = splineOf(setPointTime(pathScene(uneven()), catalog(), road, 2, 6));
        QCOMPARE(pushed.knots()[1].time, 0.9);
        QCOMPARE(pushed.end(), 9.5);
        QCOMPARE(splineOf(setPointTime(pathScene(uneven()), catalog(), road, 2, 4.5)).end(), 7.5);
        const Path lap = splineOf(deletePoint(pathScene(circle(1, 2), true), catalog(), road, 0));
        QCOMPARE(lap.end() - lap.start(), 8.0);

        Points round = circle(1, 2);
        round.push_back({9, round[0].position});
        const Path closed = splineOf(setPathClosed(pathScene(round), catalog(), road, true));
        QCOMPARE(closed.knots().size(), 5U);
        QCOMPARE(closed.end(), 9.0);
        VERIFY_CONTAINS(deletePoint(pathScene(line()), catalog(), road, 0).error().cause, "two points");
        VERIFY_CONTAINS(movePoint(pathScene(line()), catalog(), road, 2, {}).error().cause, "no such point");
        VERIFY_CONTAINS(movePoint(pathScene(line()), catalog(), road, 1, {1e7, 0, 0}).error().cause, "million");
    }

    void theLookIsTheCurveAndAnArrow()
    {
        const Scene scene = makeScene({pathNode(circle(2, 1), {{"closed", true}, {"translation", Vec3{0, 1, 0}}})});
        eval::DrawableCollector collector(catalog());
        const auto collect = [&](const Scene &shown) {
            const eval::CompiledScene compiled(shown, catalog());
            eval::Frame frame;
            frame.evaluate(compiled, 1);
            return collector.collect(frame);
        };
        const eval::Drawables drawn = collect(scene);
        QVERIFY(drawn.bounds().isApprox(Eigen::AlignedBox3d(Vector3(-2, 1, -2), Vector3(2, 1, 2))));
        for (const eval::Line &piece : drawn.lines) {
            if (piece.role == eval::Line::Role::Body)
                VERIFY_NEAR(((piece.from + piece.to) / 2 - Vector3::UnitY()).norm(), 2, 0.002);
        }
        QVERIFY(std::ranges::any_of(drawn.lines, [](const eval::Line &piece) {
            return piece.from.isApprox(Vector3(0, 1, 2)) && piece.to.isApprox(Vector3(-3.314, 1, 2));
        }));
        VERIFY_NEAR(collect(*movePoint(scene, catalog(), road, 0, {5, 0, 0})).bounds().max().x(), 5, 1e-9);
        QVERIFY(collect(setVisible(scene, catalog(), {road}, false)).lines.empty());
    }
};

QTEST_GUILESS_MAIN(PathsTest)

} // namespace paths_test

#include "PathsTest.moc"
