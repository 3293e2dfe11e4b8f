#include "tests/particles/Trial.h"

#include <numbers>

namespace emitter_test {

using namespace marey;
using namespace marey::test;
using plugin::Particle;

namespace {

const QString weightless = "'gravity': [0, 0, 0], ";

QString keyed(const QString &channel, const QString &keys, const QString &type = "linear")
{
    return QString("'curves': {'%1': {'type': '%2', 'keys': %3}}").arg(channel, type, keys);
}

bool haveSameBits(const std::vector<Particle> &a, const std::vector<Particle> &b)
{
    using Bits = std::array<std::uint32_t, 7>;
    const auto bits = [](const Particle &p) {
        return std::pair(p.id, std::bit_cast<Bits>(std::array{p.age, p.position[0], p.position[1], p.position[2],
                                                              p.velocity[0], p.velocity[1], p.velocity[2]}));
    };
    return std::ranges::equal(a, b, {}, bits, bits);
}

} // namespace

/// Births, deaths, free flight, forces and repeatability.
class EmitterTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { qunsetenv("MAREY_SIMD"); }

    void aLargeClothHasTheSameBitsOnAnyThreadsAndLanes()
    {
        const auto cloth = [](int threads) {
            Trial trial("'burst': 0",
                        "{'name': 'c', 'type': 'cloth', 'rows': 99, 'columns': 39}, {'name': 'w', 'type': 'wind'}",
                        {.threads = threads});
            return trial.statesAt(0.03).back().state->particles();
        };
        const std::vector<Particle> fastest = cloth(3);
        QCOMPARE(fastest.size(), 99 * 39);
        for (const char *code : {"baseline", "avx2"}) {
            qputenv("MAREY_SIMD", code);
            QVERIFY2(haveSameBits(cloth(1), fastest), code);
        }
    }

    void anAbandonedStepEndsAndLeavesNoState()
    {
        std::atomic<int> asked = 0;
        Trial trial("'burst': 0", "{'name': 'b', 'type': 'boids', 'count': 100000}",
                    {.isAbandoned = [&] { return ++asked > 1000; }});
        QVERIFY(trial.statesAt(1000).empty());
        QVERIFY(asked < 3000);
    }

    void burstsFallAtExactTimes()
    {
        Trial run("'period': 0.007, 'burst': 3, 'start': 0.25, 'stop': 0.95, 'lifetime': 1");
        QCOMPARE(run.at(0.249).size(), 0);
        QCOMPARE(run.at(0.25).size(), 3);
        QCOMPARE(run.first(0.25).age, 0);
        const std::vector<Particle> all = run.at(1.111);
        QCOMPARE(all.size(), 303);
        for (std::uint64_t id = 0; id < all.size(); ++id) {
            const std::uint64_t burst = id / 3;
            QCOMPARE(all[id].id, id);
            VERIFY_NEAR(all[id].age, 1.111 - 0.25 - 0.007 * burst, 1e-7);
        }
        QCOMPARE(run.first(1.2499).id, 0);
        QCOMPARE(run.first(1.25).id, 3);
        QCOMPARE(run.at(1.95).size(), 0);
        QCOMPARE(Trial("'burst': 2").at(0).size(), 2);
        QCOMPARE(Trial("'burst': 0").at(1).size(), 0);
        QCOMPARE(Trial("'lifetime': 0").at(1).size(), 0);
    }

    void nothingDriftsInAnHour()
    {
        const std::vector<Particle> all = Trial("'period': 0.1, 'lifetime': 1", {}, {.checkpointBytes = 0}).at(3600);
        QCOMPARE(all.size(), 10);
        QCOMPARE(all.back().id, 36000);
        QCOMPARE(all.back().age, 0);
        VERIFY_NEAR(all.front().age, 0.9, 1e-7);
    }

    void aKeyedPeriodIsIntegrated()
    {
        // The integral of 1 / (0.01 + 0.09 t) reaches n at t = (exp(0.09 n) - 1) / 9.
        const std::vector<Particle> ramp = Trial(keyed("period", "[[0, 0.01], [1, 0.1]]")).at(1);
        QCOMPARE(ramp.size(), 26);
        for (const Particle &particle : ramp)
            VERIFY_NEAR(1 - particle.age, std::expm1(0.09 * particle.id) / 9, 1e-6);

        const std::vector<Particle> jump = Trial(keyed("period", "[[0, 0.1], [0.505, 0.01]]", "step")).at(1);
        QCOMPARE(jump.size(), 55);
        VERIFY_NEAR(1 - jump[6].age, 0.505 + 0.0095, 1e-6);
        QCOMPARE(Trial(keyed("period", "[[0, 0.1], [9, 0.1]]")).at(3).size(), 31);
    }

    void keyedSettingsAreReadAtBirth()
    {
        QCOMPARE(Trial("'period': 1, " + keyed("burst", "[[0, 1], [3, 7]]")).at(3).size(), 1 + 3 + 5 + 7);
        for (const Particle &particle :
             Trial(weightless + "'spread': 0, " + keyed("velocity.y", "[[0, 0], [1, 10]]")).at(1))
            VERIFY_NEAR(particle.velocity[1], 10 * (1 - particle.age), 1e-5);
        // Born at t, it dies at 4 - t, so the young die first.
        const std::vector<Particle> left =
            Trial("'period': 0.0001, " + keyed("lifetime", "[[0, 4], [2, 0]]")).at(3.50005);
        QCOMPARE(left.size(), 5000);
        QCOMPARE(left.back().id, 4999);
    }

    void theConeIsFilledEvenlyAndIgnoresScale()
    {
        const QString members = "'stop': 0, 'burst': 20000, 'velocity': [0, 3, 0], 'spread': 40, 'rotation': [0, 0, "
                                "-90], 'scale': [2, 5, 0], ";
        const std::vector<Particle> all = Trial(members + "'seed': 1").at(0);
        const double edge = std::cos(40 * std::numbers::pi / 180);
        Vector mean = Vector::Zero();
        for (const Particle &particle : all) {
            VERIFY_NEAR(velocityOf(particle).norm(), 3, 1e-5);
            QVERIFY(particle.velocity[0] / 3 > edge - 1e-6);
            mean += velocityOf(particle) / 3 / 20000;
        }
        VERIFY_CLOSE(mean, Vector((1 + edge) / 2, 0, 0), 0.007);
        QVERIFY(!haveSameBits(all, Trial(members + "'seed': 2").at(0)));

        double speed = 0;
        for (const Particle &particle : Trial(members + "'variation': 0.5").at(0))
            speed += velocityOf(particle).norm() / 20000;
        VERIFY_NEAR(speed, 2.25, 0.01);
    }

    void aMovingEmitterLeavesATrail()
    {
        const QString arm = "{'name': 'arm', 'type': 'group', " + keyed("rotation.z", "[[0, 0], [2, 720]]") + '}';
        for (const double inherit : {0.0, 0.5}) {
            const std::vector<Particle> all =
                Trial(weightless + QString("'parent': 'arm', 'translation': [1, 0, 0], 'period': 0.003, 'spread': 0, "
                                           "'velocity': [2, 0, 0], 'inherit': %1")
                                       .arg(inherit),
                      arm)
                    .at(0.71);
            QCOMPARE(all.size(), 237);
            for (const Particle &particle : all) {
                const double angle = 2 * std::numbers::pi * 0.003 * particle.id;
                const Vector out(std::cos(angle), std::sin(angle), 0);
                const Vector velocity = 2 * out + inherit * 2 * std::numbers::pi * Vector::UnitZ().cross(out);
                VERIFY_CLOSE(velocityOf(particle), velocity, 1e-4);
                VERIFY_CLOSE(positionOf(particle), out + velocity * particle.age, 1e-4);
            }
        }
    }

    void freeFlightIsAParabola()
    {
        for (const QString integrator : {"midpoint", "rk4"}) {
            const std::vector<Particle> all =
                Trial("'spread': 0, 'velocity': [1, 4, -2], 'mass': 3, 'integrator': '" + integrator + "'").at(1.234);
            QCOMPARE(all.size(), 124);
            for (const Particle &particle : all) {
                const double t = particle.age;
                VERIFY_CLOSE(positionOf(particle), Vector(t, 4 * t - 4.905 * t * t, -2 * t), 2e-5);
                VERIFY_CLOSE(velocityOf(particle), Vector(1, 4 - 9.81 * t, -2), 2e-5);
            }
        }
        // After n steps, these have fallen g h^2 n (n - 1) / 2 and g h^2 n (n + 1) / 2.
        VERIFY_NEAR(Trial(single + "'velocity': [0, 0, 0], 'integrator': 'euler'").first(1).position[1],
                    -4.905 * 59 / 60, 1e-5);
        VERIFY_NEAR(Trial(single + "'velocity': [0, 0, 0]").first(1).position[1], -4.905 * 61 / 60, 1e-5);
    }

    void eachIntegratorHasItsOrder()
    {
        const Vector terminal(0, -9.81 / 2, 0);
        const Vector exact = terminal + (Vector(5, 4, 0) - terminal) * (1 - std::exp(-2.0)) / 2;
        for (const auto &[name, order] :
             std::map<QString, int>{{"euler", 1}, {"semi-implicit", 1}, {"midpoint", 2}, {"rk4", 4}}) {
            const QString members =
                single + "'velocity': [5, 4, 0], 'drag': 1, 'mass': 0.5, 'integrator': '" + name + "', 'step': %1";
            const auto error = [&](double step) {
                return (positionOf(Trial(members.arg(step)).first(1)) - exact).norm();
            };
            const double step = order == 4 ? 0.125 : 0.02;
            VERIFY_NEAR(std::log2(error(step) / error(step / 2)), order, order == 4 ? 0.3 : 0.1);
        }
    }

    void anyDragIsStable()
    {
        for (const QString integrator : {"euler", "semi-implicit", "midpoint", "rk4"})
            VERIFY_CLOSE(
                velocityOf(Trial(single + "'drag': 5, 'mass': 0.001, 'integrator': '" + integrator + "'").first(1)),
                Vector(0, -9.81e-3 / 5, 0), 1e-7);
    }

    void windPushesAlongItsAxis()
    {
        Trial run(single + weightless + "'velocity': [0, 0, 0], 'mass': 2, 'integrator': 'rk4'",
                  "{'name': 'w', 'type': 'wind', 'rotation': [0, 90, 0], 'scale': [3, 3, 3], " +
                      keyed("strength", "[[0, 0], [1, 12]]") + '}');
        VERIFY_CLOSE(velocityOf(run.first(1)), Vector(0, 0, -3), 1e-5);
        VERIFY_CLOSE(positionOf(run.first(1)), Vector(0, 0, -1), 2e-4);
    }

    void anAttractorHoldsACircularOrbit()
    {
        // At twice the radius the pull is 4/5 of the strength, and that is speed^2 / distance.
        Trial run(single + weightless + "'translation': [3, 0, 0], 'velocity': [0, 4, 0], 'integrator': 'rk4'",
                  "{'name': 'a', 'type': 'attractor', 'translation': [1, 0, 0], 'strength': 10, 'radius': 1}");
        VERIFY_CLOSE(positionOf(run.first(2)), Vector(1 + 2 * std::cos(4.0), 2 * std::sin(4.0), 0), 1e-4);
    }

    void aVortexBalancesDrag()
    {
        // Its push cancels the drag at 3 m/s, and its pull is speed^2 / distance.
        Trial run(single + weightless +
                      "'translation': [2, 7, 0], 'velocity': [0, 0, -3], 'drag': 2, 'integrator': 'rk4'",
                  "{'name': 'v', 'type': 'vortex', 'strength': 6, 'pull': 4.5, 'radius': 2}");
        VERIFY_CLOSE(positionOf(run.first(2)), Vector(2 * std::cos(3.0), 7, -2 * std::sin(3.0)), 1e-4);
    }

    void turbulenceHasItsStrengthAndNoDivergence()
    {
        const auto force = [](const Vector &at, int seed = 1) {
            Trial run(single + weightless +
                          QString("'velocity': [0, 0, 0], 'step': 1, 'translation': [%1, %2, %3]")
                              .arg(at.x())
                              .arg(at.y())
                              .arg(at.z()),
                      QString("{'name': 't', 'type': 'turbulence', 'strength': 3, 'seed': %1}").arg(seed));
            return velocityOf(run.first(1));
        };
        double meanSquare = 0;
        for (int sample = 0; sample < 400; ++sample)
            meanSquare += force(20 * Vector::Random()).squaredNorm() / 400;
        VERIFY_NEAR(std::sqrt(meanSquare), 3, 0.3);
        const Vector at(0.3, 0.2, -0.4);
        Eigen::Matrix3d slopes;
        for (int axis = 0; axis < 3; ++axis)
            slopes.col(axis) = (force(at + 0.01 * Vector::Unit(axis)) - force(at - 0.01 * Vector::Unit(axis))) / 0.02;
        QVERIFY(std::abs(slopes.trace()) < 0.002 * slopes.norm());
        QVERIFY((force(at, 2) - force(at)).norm() > 0.1);
    }

    void sizeAndColourChangeOverLife()
    {
        const plugin::Picture picture =
            Trial("'period': 1, 'lifetime': 2, 'radius': 0.1, 'endSize': 3, 'color': [1, 0, "
                  "0], 'colorOverLife': true, 'endColor': [0, 0, 0.8], 'glow': true")
                .pictureAt(1);
        using Color = std::array<std::uint8_t, 4>;
        QVERIFY(picture.glows);
        QCOMPARE(picture.spheres.size(), 2);
        QCOMPARE(picture.spheres[0].radius, 0.2F);
        QCOMPARE(picture.spheres[0].color, (Color{128, 0, 102, 191}));
        QCOMPARE(picture.spheres[1].radius, 0.1F);
        QCOMPARE(picture.spheres[1].color, (Color{255, 0, 0, 255}));
    }

    void tooManyAreRefusedBeforeAnyStep()
    {
        for (const QString &members :
             QStringList{"'burst': 1e15", "'period': 1e-12", "'burst': 10001", "'period': 1e-12, 'burst': 0",
                         keyed("burst", "[[0, 1], [5, 1e9]]"), keyed("period", "[[0, 1], [5, 1e-9]]", "step")}) {
            Trial run(members);
            VERIFY_CONTAINS(run.failureAt(8), "5,000,000");
            QVERIFY2(run.simulations().stepsTaken() <= 1, qPrintable(members));
        }
        QCOMPARE(Trial("'burst': 10000").at(0).size(), 10000);
        QCOMPARE(Trial("'burst': 10000, 'period': 10, 'lifetime': 1e6").at(0).size(), 10000);
        // Too brief for any survey to see.
        VERIFY_CONTAINS(
            Trial("'period': 1, " + keyed("burst", "[[0, 1], [0.9999, 1e12], [1.0001, 1]]", "step")).failureAt(2),
            "5,000,000");
    }

    void aFloodOfIdleBurstsIsRefused()
    {
        for (const QString &idle : QStringList{"'burst': 0", "'lifetime': 0", "'lifetime': 1e-6",
                                               keyed("burst", "[[0, 0], [200, 1]]", "step")}) {
            Trial run("'period': 1e-8, " + idle);
            VERIFY_CONTAINS(run.failureAt(8), "empty or die at once");
            QVERIFY2(run.simulations().stepsTaken() <= 1, qPrintable(idle));
            QCOMPARE(Trial("'period': 1e-6, " + idle).failureAt(0.1), "");
        }
    }

    void aPeriodThatOvershootsIsNamed()
    {
        // Between its low keys the spline is 0.01 - 0.495 u (1 - u), which is zero at u = 0.02.
        const QString dipping = keyed("period", "[[0, 1], [1, 0.01], [2, 0.01], [3, 1]]", "catmull-rom");
        // The survey sees the first; with no particles to count, only a step can see the second.
        for (const QString &members : {dipping, "'burst': 0, " + dipping})
            VERIFY_CONTAINS(Trial(members).failureAt(3), "period's curve reaches zero at about 1.02 s");
    }

    void massesMayDifferWithinABlock()
    {
        // Each falls at its own terminal velocity, mass * gravity / drag.
        Trial run("'period': 0.001, 'stop': 2, 'lifetime': 100, 'drag': 10, " +
                  keyed("mass", "[[0, 1], [1.2505, 2]]", "step"));
        const std::vector<Particle> all = run.at(8);
        QCOMPARE(all.size(), 2001);
        for (const Particle &particle : all)
            VERIFY_NEAR(particle.velocity[1], (particle.id <= 1250 ? -0.981 : -1.962), 1e-4);
    }

    void theUsualCaseGivesTheSameBits()
    {
        const QString members =
            "'translation': [0, 1, 0], 'period': 0.003, 'burst': 13, 'lifetime': 3, 'drag': 0.1, 'friction': %1";
        const QString others =
            "{'name': 'a', 'type': 'plane-collider'}, {'name': 'b', 'type': 'sphere-collider', 'radius': 0.4}, "
            "{'name': 'c', 'type': 'plane-collider', 'translation': [1, 0, 0], 'rotation': [0, 0, 60]}";
        for (const double friction : {0.0, 0.2}) {
            qunsetenv("MAREY_SIMD");
            const std::vector<Particle> fastest = Trial(members.arg(friction), others, {.threads = 2}).at(4.005);
            QCOMPARE(fastest.size(), 13000);
            for (const char *code : {"scalar", "baseline", "avx2"}) {
                qputenv("MAREY_SIMD", code);
                QVERIFY2(haveSameBits(Trial(members.arg(friction), others, {.threads = 1}).at(4.005), fastest), code);
            }
        }
    }

    void aSeekWakesWhatLiesAtRest_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("floor");
        QTest::addColumn<QString>("others");
        QTest::newRow("the floor rises") << "'drag': 0" << keyed("translation.y", "[[3.1, 0], [4, 1]]") << "";
        QTest::newRow("gravity turns") << keyed("gravity.x", "[[3.1, 0], [3.15, 50]]") << "'size': 0" << "";
        QTest::newRow("they swell") << keyed("radius", "[[3.1, 0.02], [4, 0.5]]") << "'size': 0" << "";
        QTest::newRow("a wind gets up") << "'drag': 0" << "'size': 0"
                                        << ", {'name': 'w', 'type': 'wind', " +
                                               keyed("strength", "[[3.1, 0], [3.15, 500]]") + "}";
    }

    void aSeekWakesWhatLiesAtRest()
    {
        QFETCH(const QString, members);
        QFETCH(const QString, floor);
        QFETCH(const QString, others);
        const auto trial = [&] {
            return Trial("'translation': [0, 0.2, 0], 'velocity': [0, 1, 0], 'stop': 0, 'burst': 3000, 'lifetime': 9, "
                         "'restitution': 0, 'friction': 1, " +
                             members,
                         "{'name': 'a', 'type': 'plane-collider', " + floor + "}" + others);
        };
        Trial stepped = trial();
        const Particle resting = stepped.first(3);
        QCOMPARE(velocityOf(resting).norm(), 0);
        for (int step = 720; step < 840; ++step)
            stepped.stateAt(step / 240.0);
        QVERIFY((positionOf(stepped.first(3.5)) - positionOf(resting)).norm() > 0.05);
        QVERIFY(haveSameBits(trial().at(3.5), stepped.at(3.5)));
    }

    void everyWayGivesTheSameBits_data()
    {
        QTest::addColumn<QString>("integrator");
        for (const char *name : {"euler", "semi-implicit", "midpoint", "rk4"})
            QTest::newRow(name) << name;
    }

    void everyWayGivesTheSameBits()
    {
        QFETCH(QString, integrator);
        const QString members = "'translation': [0, 1.5, 0], 'period': 0.003, 'burst': 23, 'spread': 180, 'variation': "
                                "0.9, 'drag': 0.3, 'friction': 0.3, 'endSize': 2, 'integrator': '" +
                                integrator + "', " + keyed("lifetime", "[[0, 2], [1, 0.3], [2, 2]]");
        const QString others =
            "{'name': 'a', 'type': 'plane-collider', 'rotation': [5, 0, 9]}, {'name': 'b', 'type': 'sphere-collider', "
            "'radius': 0.6, " +
            keyed("translation.x", "[[0, -1], [2, 1]]") +
            "}, {'name': 'c', 'type': 'sphere-collider', 'translation': [1, 0.3, 1], 'scale': [1, 0.4, 0.6]}, {'name': "
            "'d', 'type': 'plane-collider', 'size': 1.5, 'translation': [-1, 1, 0], " +
            keyed("rotation.x", "[[0, 0], [2, 400]]") +
            "}, {'name': 'e', 'type': 'character', 'collides': true}, {'name': 'f', 'type': 'joint', 'parent': 'e', "
            "'tip': [0, 1, -1], 'radius': 0.2}, {'name': 'g', 'type': 'wind'}, {'name': 'h', 'type': 'turbulence'}, "
            "{'name': 'i', 'type': 'attractor'}, {'name': 'j', 'type': 'vortex'}";
        constexpr double time = 1.505;
        const std::vector<Particle> cold = Trial(members, others, {.threads = 1}).at(time);
        QVERIFY(cold.size() > 6000);

        Trial played(members, others, {.threads = 3});
        for (int frame = 0; frame < 36; ++frame)
            played.stateAt(frame / 24.0);
        QVERIFY(haveSameBits(played.at(time), cold));
        played.stateAt(1.8);
        QVERIFY(haveSameBits(played.at(time), cold));
        for (const char *code : {"scalar", "baseline", "avx2"}) {
            qputenv("MAREY_SIMD", code);
            QVERIFY2(haveSameBits(Trial(members, others).at(time), cold), code);
        }
    }
};

QTEST_GUILESS_MAIN(EmitterTest)

} // namespace emitter_test

#include "EmitterTest.moc"
