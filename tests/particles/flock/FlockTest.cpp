#include "particles/flock/NeighborGrid.h"
#include "tests/particles/Run.h"

namespace flock_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using Eigen::Vector3d;
using marey::particles::Boid;
using marey::particles::NeighborGrid;
using marey::particles::Vec3f;

namespace {

Node flock(const Values &values = {}, const Vec3 &place = {})
{
    return placed("flock", "boids", place, values);
}

/// 1 if all head the same way, and near 0 if at random.
double order(Points velocities)
{
    for (Vector3d &velocity : velocities)
        velocity.normalize();
    return mean(velocities).norm();
}

double meanGap(const Points &points)
{
    double sum = 0;
    for (const Vector3d &point : points) {
        double nearest = INFINITY;
        for (const Vector3d &other : points)
            nearest = &other == &point ? nearest : std::min(nearest, (other - point).norm());
        sum += nearest;
    }
    return sum / static_cast<double>(points.size());
}

std::vector<Boid> scattered(int count, float reach)
{
    std::mt19937 random(count);
    std::uniform_real_distribution<float> along(-reach, reach);
    std::vector<Boid> boids(count);
    for (std::uint32_t id = 0; id < boids.size(); ++id)
        boids[id] = {.position = {along(random), along(random), along(random)}, .id = id};
    return boids;
}

} // namespace

class FlockTest : public QObject
{
    Q_OBJECT

private slots:
    void theGridFindsWhatBruteForceDoes()
    {
        constexpr float radius = 0.7F;
        std::size_t pairs = 0;
        // The wider ones wrap round the grid several times.
        for (const auto &[count, reach] : {std::pair{1, 1.0F}, {12, 0.5F}, {40, 3.0F}, {1500, 5.0F}, {1500, 20.0F}}) {
            const std::vector<Boid> boids = scattered(count, reach);
            const NeighborGrid grid(boids, radius);
            NeighborGrid::Lookout lookout(grid, 5);
            for (const Boid &boid : boids) {
                std::multiset<std::uint32_t> found;
                const NeighborGrid::Sample &sample = lookout.around(boid.position);
                QCOMPARE(sample.stride, 1);
                for (int at = 0; at < sample.count; ++at) {
                    if (length(Vec3f{sample.x[at], sample.y[at], sample.z[at]} - boid.position) < radius)
                        found.insert(static_cast<std::uint32_t>(sample.id[at]));
                }
                std::multiset<std::uint32_t> expected;
                for (std::uint32_t other = 0; other < boids.size(); ++other) {
                    if (length(boids[other].position - boid.position) < radius)
                        expected.insert(other);
                }
                QVERIFY(found == expected);
                pairs += found.size() - 1;
            }
        }
        QVERIFY(pairs > 2000);
    }

    void aCrowdIsSampledWithinTheBudgetAndInTurn()
    {
        const std::vector<Boid> boids = scattered(5000, 0.2F);
        const NeighborGrid grid(boids, 1);
        std::vector<int> visits(boids.size());
        for (int turn = 0, stride = 1; turn < stride; ++turn) {
            NeighborGrid::Lookout lookout(grid, turn);
            const NeighborGrid::Sample &sample = lookout.around({});
            stride = sample.stride;
            QVERIFY(sample.count <= NeighborGrid::budget);
            for (int at = 0; at < sample.count && sample.id[at] >= 0; ++at)
                ++visits[static_cast<std::size_t>(sample.id[at])];
        }
        QVERIFY(visits == std::vector<int>(boids.size(), 1));
    }

    void alignmentBringsOrder()
    {
        Run aligned({flock({{"range", 1000.0}})});
        QVERIFY(order(aligned.velocities(0)) < 0.25);
        const Values close{{"range", 1000.0}, {"sight", 4.0}};
        VERIFY_NEAR(order(Run({flock(close)}).velocities(8)), 1, 0.1);
        VERIFY_NEAR(order(Run({flock(with(close, {{"alignment", 0.0}, {"cohesion", 0.0}}))}).velocities(8)), 0, 0.3);
    }

    void separationKeepsTheSpacing()
    {
        for (const double spacing : {0.25, 0.5})
            VERIFY_NEAR(meanGap(Run({flock({{"spacing", spacing}})}).positions(8)), 0.8 * spacing, 0.2 * spacing);
        VERIFY_NEAR(meanGap(Run({flock({{"separation", 0.0}})}).positions(8)), 0, 0.15);
        VERIFY_NEAR(meanGap(Run({flock({{"startRadius", 0.0}, {"minSpeed", 0.0}, {"wander", 0.0}})}).positions(8)),
                    0.32, 0.08);
    }

    void cohesionKeepsThemTogether()
    {
        const auto spread = [](double cohesion) {
            const Points points =
                Run({flock({{"cohesion", cohesion}, {"alignment", 0.0}, {"sight", 5.0}, {"range", 1000.0}})})
                    .positions(8);
            return distances(points, mean(points)).max;
        };
        QVERIFY(spread(4) < 4);
        QVERIFY(spread(0) > 10);
    }

    void levellingFlattensTheirFlight()
    {
        const auto climb = [](double levelling) {
            return boxOf(Run({flock({{"levelling", levelling}, {"alignment", 0.0}})}).velocities(4)).sizes().y();
        };
        QVERIFY(climb(4) < climb(0) / 2);
    }

    void theyStayInRangeAndWithinTheirSpeeds()
    {
        Run run({flock({}, {10, 3, 0}), placed("wind", "wind", {})});
        for (int half = 0; half < 40; ++half) {
            VERIFY_NEAR(distances(run.positions(half / 2.0), {10, 3, 0}).max, 0, 4.5);
            const auto [slowest, fastest] = distances(run.velocities(half / 2.0));
            QVERIFY(slowest > 1 - 1e-5 && fastest < 3 + 1e-5);
        }
    }

    void theyReachAGoalAndFollowIt()
    {
        const Node goal = keyed(placed("goal", "group", {15, 4, 0}), "translation.z", {{12, 0}, {16, -8}});
        Run run({flock({{"goal", QString("goal")}}), goal});
        // No sooner than their top speed allows.
        QVERIFY(mean(run.positions(4)).x() < 12.1);
        VERIFY_NEAR(distances(run.positions(12), {15, 4, 0}).max, 0, 3);
        VERIFY_NEAR(distances(run.positions(22), {15, 4, -8}).max, 0, 3);

        Run alone({flock({{"goal", QString("goal")}, {"count", 1.0}, {"minSpeed", 0.0}, {"wander", 0.0}}), goal});
        VERIFY_NEAR(distances(alone.positions(30), {15, 4, -8}).max, 0, 0.01);
    }

    void theySteerRoundASphere()
    {
        const auto closest = [](double avoidDistance, double &reached) {
            Run run({flock({{"goal", QString("goal")}, {"avoidDistance", avoidDistance}}, {-6, 0, 0}),
                     placed("goal", "group", {7, 0, 0}), placed("ball", "sphere-collider", {}, {{"radius", 1.5}})});
            double least = INFINITY;
            for (int frame = 0; frame < 600; ++frame)
                least = std::min(least, distances(run.positions(frame / 60.0)).min);
            reached = boxOf(run.positions(10)).min().x();
            return least;
        };
        double reached = 0;
        VERIFY_NEAR(closest(0, reached), 1.5 + 0.07, 1e-4);
        VERIFY_NEAR(closest(1, reached), 2.1, 0.45);
        VERIFY_NEAR(reached, 7, 3);
    }

    void noSettingLetsThemIntoACollider()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 90; ++trial) {
            const Values fixed{{"count", 40.0}, {"goal", QString(trial % 2 == 0 ? "ball" : "")}};
            const Values values =
                trial % 3 == 2 ? randomExtremes("boids", random, with(fixed, {{"size", 0.1}, {"startRadius", 1.0}}))
                               : randomSliders("boids", random, trial % 3 == 0, fixed);
            Run run({flock(values, {0, 1, 0}),
                     keyed(placed("ball", "sphere-collider", {0, 0.4, 0}, {{"radius", 1.0}}), "translation.x",
                           {{0, -1}, {2, 3}}),
                     placed("floor", "plane-collider", {})});
            for (int frame = 0; frame < 40; ++frame) {
                const double time = frame / 31.0;
                const Points points = run.positions(time);
                const auto [nearest, furthest] = distances(points, {2 * time - 1, 0.4, 0});
                QVERIFY2(nearest >= 1 && boxOf(points).min().y() >= 0, describe(values) + QByteArray::number(frame));
                QVERIFY2(furthest < 30 + std::get<double>(values.at("maxSpeed")) * time, describe(values));
            }
        }
    }

    void anyWayToATimeGivesTheSameBits()
    {
        QVERIFY(isRepeatable({flock({{"count", 1500.0}}), placed("ball", "sphere-collider", {1, 0, 0}),
                              placed("gusts", "turbulence", {})},
                             0.613));
        QVERIFY(Run({flock({{"seed", 2.0}})}).positions(1) != Run({flock()}).positions(1));
    }

    void tooManyAreRefused() { VERIFY_CONTAINS(Run({flock({{"count", 5e9}})}).failure(), "from 1 to 1000000 boids"); }
};

QTEST_GUILESS_MAIN(FlockTest)

} // namespace flock_test

#include "FlockTest.moc"
