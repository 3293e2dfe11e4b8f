#include "tests/particles/Run.h"

#include <numbers>

namespace springs_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using Eigen::Vector3d;

namespace {

constexpr double gravity = 9.81;

Node rope(const Values &values)
{
    return placed("rope", "rope", {0, 0, 0}, values);
}

/// A level square of a metre and a half, centred over the origin.
Node sheet(double height, const Values &values = {})
{
    return placed("cloth", "cloth", {-0.75, height, 0.75},
                  with({{"size", Vec2{1.5, 1.5}},
                        {"columns", 21.0},
                        {"rows", 21.0},
                        {"rotation", Vec3{-90, 0, 0}},
                        {"pin", QString("none")}},
                       values));
}

/// Of a default rope of 0.3 kg, 1.5 m and 2000 N/m, from its own node's height.
double ropeEnergy(Run &run, double time)
{
    const Points points = run.positions(time);
    const Points velocities = run.velocities(time);
    const auto segments = static_cast<double>(points.size() - 1);
    double energy = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double mass = 0.3 / segments * (i + 1 == points.size() ? 0.5 : 1);
        const double stretch = (points[i] - points[i - 1]).norm() - 1.5 / segments;
        energy += mass * (gravity * points[i].y() + velocities[i].squaredNorm() / 2) +
                  2000 * segments * stretch * stretch / 2;
    }
    return energy;
}

/// The time between the first and the second time that `value` turns negative.
double period(const std::function<double(double)> &value)
{
    constexpr double step = 1.0 / 240;
    std::vector<double> crossings;
    double before = value(0);
    for (int i = 1; crossings.size() < 2 && i < 2400; ++i) {
        const double now = value(i * step);
        if (before > 0 && now <= 0)
            crossings.push_back((i - now / (now - before)) * step);
        before = now;
    }
    return crossings.size() == 2 ? crossings[1] - crossings[0] : 0;
}

/// A jerking node, a gale and things to hit.
std::vector<Node> ordeal(const Node &system)
{
    return {keyed(system, "translation.z", {{0, 0}, {0.2, 0.5}, {0.3, -0.3}, {0.5, 0}}),
            placed("hook", "group", {1, 0.3, 0}), placed("wind", "wind", {}, {{"strength", 5.0}}),
            placed("ball", "sphere-collider", {0.5, -0.7, 0.1}, {{"radius", 0.5}}),
            placed("floor", "plane-collider", {0, -1, 0})};
}

} // namespace

class SpringsTest : public QObject
{
    Q_OBJECT

private slots:
    void aHangingRopeObeysHooke()
    {
        for (const auto &[segments, stiffness, load] :
             {std::array{32.0, 20.0, 0.0}, {1.0, 100.0, 2.0}, {80.0, 100.0, 2.0}, {32.0, 2000.0, 5.0}}) {
            Run run({rope({{"direction", Vec3{0, -1, 0}},
                           {"segments", segments},
                           {"stiffness", stiffness},
                           {"endMass", load},
                           {"damping", 1.0}})});
            const double stretch = (0.3 / 2 + load) * gravity / stiffness;
            VERIFY_NEAR(-run.positions(3).back().y() - 1.5, stretch, 0.01 * stretch);
        }
    }

    void aSlackRopeHangsInACatenary()
    {
        // Of y = a cosh(x / a), between x = -1 and 1.
        constexpr double a = 0.8;
        const double length = 2 * a * std::sinh(1 / a);
        const Node stiff = rope({{"length", length}, {"stiffness", 1e6}, {"drag", 5.0}, {"end", QString("hook")}});
        const Node hook = placed("hook", "group", {2, 0, 0});
        Run still({stiff, hook});
        Run slackened({stiff, keyed(hook, "translation.x", {{0, length}, {0.5, 2}})});
        for (const Points &points : {still.positions(0), still.positions(1), slackened.positions(4)}) {
            QCOMPARE(points.back(), Vector3d(2, 0, 0));
            for (const Vector3d &point : points)
                VERIFY_NEAR(point.y(), a * (std::cosh((point.x() - 1) / a) - std::cosh(1 / a)), 0.002);
        }
    }

    void aRopeStartsAtItsLengthWhereverItsEndIs()
    {
        for (const Vec3 &end : {Vec3{0, 0, 0}, Vec3{0, -0.75, 0}, Vec3{0.3, 1.2, -0.4}, Vec3{1.49, 0, 0}}) {
            const Points points = Run({rope({{"end", QString("hook")}}), placed("hook", "group", end)}).positions(0);
            for (std::size_t i = 1; i < points.size(); ++i)
                VERIFY_NEAR((points[i] - points[i - 1]).norm(), 1.5 / 32, 0.002);
        }
    }

    void weightsKeepTime()
    {
        const Values light{{"mass", 0.01}, {"endMass", 5.0}, {"segments", 4.0}, {"drag", 0.0}, {"damping", 0.0}};
        Run pendulum({rope(with(light, {{"stiffness", 1e6}, {"direction", Vec3{0.05, -1, 0}}}))});
        VERIFY_NEAR(period([&](double time) { return pendulum.positions(time).back().x(); }),
                    2 * std::numbers::pi * std::sqrt(1.5 / gravity), 0.005);

        Run spring({rope(with(light, {{"stiffness", 200.0}, {"direction", Vec3{0, -1, 0}}}))});
        VERIFY_NEAR(period([&](double time) { return spring.positions(time).back().y() + 1.5 + 5 * gravity / 200; }),
                    2 * std::numbers::pi * std::sqrt(5.0 / 200), 0.003);
    }

    void dampingIsAShareOfCritical()
    {
        constexpr double ratio = 0.3;
        Run run({rope({{"mass", 0.01},
                       {"endMass", 5.0},
                       {"segments", 4.0},
                       {"drag", 0.0},
                       {"damping", ratio},
                       {"stiffness", 200.0},
                       {"direction", Vec3{0, -1, 0}}})});
        const double slowing = std::sqrt(1 - ratio * ratio);
        const double overshoot = std::exp(-std::numbers::pi * ratio / slowing);
        const double lowest = run.positions(std::numbers::pi * std::sqrt(5.0 / 200) / slowing).back().y();
        VERIFY_NEAR(-lowest - 1.5, 5 * gravity / 200 * (1 + overshoot), 0.002);
    }

    void energyOnlyDecays()
    {
        Run free({rope({{"drag", 0.0}, {"damping", 0.0}})});
        Run damped({rope({{"drag", 3.0}})});
        const double atRest = -0.3 * gravity * 1.5 / 2;
        VERIFY_NEAR(ropeEnergy(free, 0.4), 0, -0.01 * atRest);
        for (Run *run : {&free, &damped}) {
            double before = ropeEnergy(*run, 0);
            for (int tenth = 1; tenth <= 60; ++tenth) {
                const double now = ropeEnergy(*run, tenth / 10.0);
                QVERIFY2(now < before + 1e-3, qPrintable(QString::number(tenth)));
                before = now;
            }
        }
        VERIFY_NEAR(ropeEnergy(damped, 6), atRest, 0.002);
    }

    void pinsAndKeysAreFollowed()
    {
        const Node winch = keyed(rope({{"direction", Vec3{0, -1, 0}}, {"drag", 5.0}}), "length", {{0, 1.5}, {1, 0.5}});
        Run run({keyed(winch, "translation.x", {{0, 0}, {1, 2}})});
        VERIFY_NEAR(run.positions(0.3333).front().x(), 0.6666, 1e-6);
        VERIFY_NEAR((run.positions(5).back() - Vector3d(2, -0.5, 0)).norm(), 0, 0.002);
    }

    void windLeansARope()
    {
        Run run({rope({{"drag", 5.0}}), placed("wind", "wind", {}, {{"strength", gravity}})});
        VERIFY_NEAR((run.positions(5).back().normalized() - Vector3d(1, -1, 0).normalized()).norm(), 0, 0.002);
    }

    void aBoneCatchesARope()
    {
        const Node figure = makeNode("figure", "character", {}, {{"collides", true}});
        const Node bone =
            makeNode("arm", "joint", "figure", {{"translation", Vec3{0.6, -0.2, -0.5}}, {"tip", Vec3{0, 0, 1}}});
        const Values fine{{"drag", 4.0}, {"segments", 60.0}};
        VERIFY_NEAR(Run({rope(fine), figure, bone}).positions(4).back().x(), 0.66, 0.06);
    }

    void aHangingClothObeysHookeAtAnyResolution()
    {
        for (const double count : {6.0, 24.0}) {
            Run run({placed("cloth", "cloth", {0, -1, 0},
                            {{"pin", QString("top-edge")},
                             {"columns", 7.0},
                             {"rows", count},
                             {"density", 2.0},
                             {"stiffness", 50.0},
                             {"shear", 0.0},
                             {"damping", 1.0}})});
            const double stretch = 2 * gravity / (2 * 50);
            VERIFY_NEAR(-1 - run.positions(4)[3].y(), stretch, 0.01 * stretch);
        }
    }

    void aLevelClothFallsAtItsTerminalSpeed()
    {
        Run run({sheet(0, {{"drag", 0.0}, {"columns", 6.0}, {"rows", 6.0}})});
        VERIFY_NEAR(-mean(run.velocities(0.8)).y(), std::sqrt(2 * 0.15 * gravity / (1.2 * 1.2)), 0.01);
    }

    void aClothComesToRestOnASphere()
    {
        Run run({sheet(0.6, {{"drag", 2.0}}), placed("ball", "sphere-collider", {}, {{"radius", 0.5}})});
        for (int frame = 0; frame < 120; ++frame)
            QVERIFY(distances(run.positions(frame / 30.0)).min > 0.51 - 1e-4);
        const Points points = run.positions(4);
        VERIFY_NEAR((points[points.size() / 2] - Vector3d(0, 0.51, 0)).norm(), 0, 0.01);
        QVERIFY(points.front().y() < -0.1);
        VERIFY_NEAR(distances(run.velocities(4)).max, 0, 0.05);
    }

    void frictionIsCoulombs()
    {
        const auto speedOnSlope = [](double friction) {
            const Values values{{"friction", friction}, {"gravity", Vec3{4, -8, 0}},
                                {"drag", 0.0},          {"airCatch", 0.0},
                                {"columns", 5.0},       {"rows", 5.0}};
            Run run({sheet(0.01, values), placed("floor", "plane-collider", {})});
            return mean(run.velocities(1)).x();
        };
        VERIFY_NEAR(speedOnSlope(0), 4, 0.01);
        VERIFY_NEAR(speedOnSlope(0.3), 4 - 0.3 * 8, 0.02);
        VERIFY_NEAR(speedOnSlope(0.55), 0, 0.002);
    }

    void aMovingTableCarriesAClothAndStopsAFastOne()
    {
        const Node table = placed("table", "plane-collider", {}, {{"size", Vec2{4, 4}}});
        const Values coarse{{"columns", 5.0}, {"rows", 5.0}, {"airCatch", 0.0}, {"drag", 0.0}};
        Run carried({sheet(0.01, coarse),
                     keyed(keyed(table, "translation.x", {{0, 0}, {2, 1}}), "translation.y", {{0, 0}, {2, 0.5}})});
        VERIFY_NEAR((mean(carried.velocities(1)) - Vector3d(0.5, 0.25, 0)).norm(), 0, 0.002);
        VERIFY_NEAR(mean(carried.positions(1)).y(), 0.26, 1e-4);

        Run hurled({sheet(5, with(coarse, {{"gravity", Vec3{0, -1000, 0}}})), table});
        VERIFY_NEAR(boxOf(hurled.positions(0.5)).min().y(), 0.01, 1e-4);
    }

    void whatStartsInsideAColliderIsEasedOut()
    {
        Run run({sheet(0.3), placed("ball", "sphere-collider", {}, {{"radius", 0.5}})});
        for (int frame = 0; frame < 30; ++frame)
            QVERIFY(boxOf(run.positions(frame / 30.0)).max().y() < 0.75);
        QVERIFY(distances(run.positions(1)).min > 0.505);
    }

    void whatWouldStartUnderTheFloorLiesOnIt()
    {
        const Node floor = placed("floor", "plane-collider", {0, -0.5, 0});
        const Node slack = rope({{"length", 4.0}, {"end", QString("hook")}});
        const Node curtain = placed("cloth", "cloth", {0, -1, 0}, {{"pin", QString("top-edge")}});
        for (const Node &system : {slack, rope({{"direction", Vec3{0, -1, 0}}}), curtain}) {
            Run run({system, placed("hook", "group", {1, 0, 0}), floor});
            for (int frame = 0; frame < 15; ++frame) {
                VERIFY_NEAR(boxOf(run.positions(frame / 30.0)).min().y(), -0.49, 0.005);
                VERIFY_NEAR(distances(run.velocities(frame / 30.0)).max, 0, 2);
            }
        }
    }

    void cornersGoToTheirNodesCalmly()
    {
        Run run({sheet(0, {{"topLeft", QString("a")}, {"topRight", QString("b")}}), placed("a", "group", {5, 2, 0}),
                 keyed(placed("b", "group", {6, 2, 0}), "translation.z", {{0.5, 0}, {1, 0.5}})});
        QCOMPARE(run.positions(0)[20 * 21], Vector3d(5, 2, 0));
        for (int frame = 0; frame < 15; ++frame)
            VERIFY_NEAR(distances(run.velocities(frame / 30.0)).max, 0, 4);
        QCOMPARE(run.positions(1.5).back(), Vector3d(6, 2, 0.5));
    }

    void windMakesAFlagFlyAndWave()
    {
        const Node flag = placed("flag", "cloth", {}, {{"pin", QString("left-edge")}});
        constexpr int tip = 11 * 31 - 1;
        QVERIFY(Run({flag}).positions(3)[tip].y() < -0.5);

        // Across the flag, so that it must turn to follow.
        Run run({flag, placed("wind", "wind", {}, {{"direction", Vec3{0, 0, 1}}})});
        Points tips;
        for (int frame = 60; frame < 120; ++frame)
            tips.push_back(run.positions(frame / 30.0)[tip]);
        QVERIFY2(mean(tips).z() > 1.25, qPrintable(QString::number(mean(tips).z())));
        QVERIFY(boxOf(tips).sizes().x() > 0.1);
    }

    void everySliderSettingIsStable()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 56; ++trial) {
            const bool isRope = trial % 2 == 0;
            const QString type = isRope ? "rope" : "cloth";
            Values fixed = isRope ? Values{{"end", QString(trial % 8 < 4 ? "hook" : "")}}
                                  : Values{{"pin", QString(trial % 8 < 4 ? "left-edge" : "top-corners")}};
            if (!isRope && trial > 8)
                fixed = with(fixed, {{"columns", 2.0 + trial % 13}, {"rows", 2.0 + trial % 11}});
            const Values values = randomSliders(type, random, trial % 4 < 2, fixed);
            const auto number = [&](const char *key) { return std::get<double>(values.at(key)); };
            // Its own size, twice what gravity and the gale would stretch it by at rest, and the pins' travel.
            const double reach =
                isRope ? number("length") + 2 * 35 * (number("mass") + number("endMass")) / number("stiffness") + 2
                       : 4 + 2 * 3000 / number("stiffness");
            Run run(ordeal(placed("system", type, {}, values)));
            for (int tenth = 1; tenth <= 10; ++tenth) {
                QVERIFY2(distances(run.positions(tenth / 10.0)).max < reach, describe(values));
                QVERIFY2(boxOf(run.positions(tenth / 10.0)).min().y() >= -1, describe(values));
            }
        }
    }

    void noSliderSettingKeepsItselfShaking()
    {
        std::mt19937 random(2);
        for (int trial = 0; trial < 48; ++trial) {
            const bool isRope = trial % 2 == 0;
            const QString type = isRope ? "rope" : "cloth";
            const Values fixed = isRope ? Values{{"end", QString("hook")}, {"segments", 2.0 + trial}}
                                        : Values{{"columns", 3.0 + trial % 9}, {"rows", 3.0 + trial % 7}};
            const Values values = randomSliders(type, random, trial % 4 < 2, with(fixed, {{"drag", 10.0}}));
            Run run({placed("system", type, {}, values), placed("hook", "group", {1, 0.3, 0})});
            // Nothing that only falls can pass gravity over drag.
            QVERIFY2(distances(run.velocities(2)).max < 1.05 * gravity / 10,
                     describe(values) + QByteArray::number(distances(run.velocities(2)).max));
        }
    }

    void everyTypedExtremeStaysFinite()
    {
        std::mt19937 random(3);
        for (int trial = 0; trial < 120; ++trial) {
            const QString type = trial % 2 == 0 ? "rope" : "cloth";
            const Values values = randomExtremes(
                type, random, trial % 2 == 0 ? Values{{"segments", 5.0}} : Values{{"columns", 5.0}, {"rows", 4.0}});
            Run run(ordeal(placed("system", type, {}, values)));
            QVERIFY2(distances(run.positions(0.4)).max < 2e5, describe(values));
        }
    }

    void anyWayToATimeGivesTheSameBits()
    {
        QVERIFY(isRepeatable(ordeal(rope({{"end", QString("hook")}})), 1.013));
        QVERIFY(
            isRepeatable(ordeal(sheet(0, {{"pin", QString("left-corners")}, {"topRight", QString("hook")}})), 0.613));
    }

    void tooFineIsRefused()
    {
        VERIFY_CONTAINS(Run({rope({{"segments", 1e6}})}).failure(), "from 1 to 500 segments");
        VERIFY_CONTAINS(Run({sheet(0, {{"rows", 5000.0}})}).failure(), "from 2 to 128 columns and rows");
    }
};

QTEST_GUILESS_MAIN(SpringsTest)

} // namespace springs_test

#include "SpringsTest.moc"
