#include "tests/particles/Trial.h"

#include <numbers>

namespace collision_test {

using namespace marey;
using namespace marey::test;
using plugin::Particle;

namespace {

const QStringList integrators{"euler", "semi-implicit", "midpoint", "rk4"};
const QString ground = "{'name': 'ground', 'type': 'plane-collider'}";
const QString drifting = single + "'gravity': [0, 0, 0], 'radius': 0.1, ";
constexpr double degree = std::numbers::pi / 180;

QString collider(const QString &shape, const QString &members)
{
    return QString("{'name': 'c%1', 'type': '%2-collider', %3}").arg(qHash(members)).arg(shape, members);
}

QString keyed(const QString &channel, const QString &keys)
{
    return QString("'curves': {'%1': {'type': 'linear', 'keys': %2}}").arg(channel, keys);
}

double energyOf(const Particle &particle)
{
    return velocityOf(particle).squaredNorm() / 2 + 9.81 * particle.position[1];
}

/// The least of `measure` over all particles, at each step and halfway through it.
double leastOf(Trial &run, double until, const std::function<double(const Vector &, double time)> &measure)
{
    double least = std::numeric_limits<double>::infinity();
    for (int half = 0; half <= until * 120; ++half) {
        for (const Particle &particle : run.at(half / 120.0)) {
            const double value = measure(positionOf(particle), half / 120.0);
            least = std::isfinite(value) ? std::min(least, value) : -1e9;
        }
    }
    return std::isfinite(least) ? least : -1e9; // A system without particles proves nothing.
}

} // namespace

class CollisionTest : public QObject
{
    Q_OBJECT

private slots:
    void aMeshThatIsGroundIsLikeAPlane()
    {
        const QString thrown =
            single + "'translation': [0, 2, 0], 'velocity': [1, 0, 0.5], 'restitution': 0.6, 'friction': 0.1";
        const QString tilted = "'name': 'g', 'rotation': [0, 0, 10], ";
        const QString mesh = '{' + tilted + "'type': 'mesh', 'shape': 'plane', 'size': 20, 'ground': %1}";
        Trial onPlane(thrown, '{' + tilted + "'type': 'plane-collider'}");
        Trial onMesh(thrown, mesh.arg("true"));
        for (const double time : {0.5, 1.0, 2.0, 4.0})
            VERIFY_CLOSE(positionOf(onMesh.first(time)), positionOf(onPlane.first(time)), 0.01);
        QVERIFY(Trial(thrown, mesh.arg("false")).first(2).position[1] < -10);
    }

    void nothingFallsThroughStepsThatAreGround()
    {
        Trial run("'translation': [0.6, 2, 0], 'spread': 30, 'velocity': [0, -6, 0], 'period': 0.002, 'stop': 0.5, "
                  "'lifetime': 9",
                  "{'name': 'low', 'type': 'mesh', 'shape': 'plane', 'size': 60, 'ground': true},"
                  "{'name': 'high', 'type': 'mesh', 'shape': 'box', 'translation': [20, 0, 0], 'size': [19.5, 0.3, "
                  "40], 'ground': true}");
        QVERIFY(leastOf(run, 2, [](const Vector &place, double) {
                    return std::min(place.y(), std::max(0.5 - place.x(), place.y() - 0.3));
                }) > -1e-4);
    }

    void aBounceRisesToRestitutionSquared()
    {
        for (const QString integrator : {"midpoint", "rk4"}) {
            for (const double drop : {0.1, 0.77, 5.0}) {
                for (const double restitution : {0.3, 0.6, 1.0}) {
                    Trial run(single + QString("'velocity': [0, 0, 0], 'translation': [0, %1, 0], 'restitution': %2, "
                                               "'integrator': '%3'")
                                           .arg(drop + 0.02)
                                           .arg(restitution)
                                           .arg(integrator),
                              ground);
                    const double rise = run.first(std::sqrt(2 * drop / 9.81) * (1 + restitution)).position[1] - 0.02;
                    VERIFY_NEAR(rise / drop / (restitution * restitution), 1, 0.005);
                }
            }
        }
    }

    void restitutionTakesTheNormalPartAndFrictionTheRest()
    {
        const QString members =
            drifting + "'translation': [0, 1.1, 0], 'velocity': [3, -4, 0], 'restitution': 0.5, 'friction': %1";
        VERIFY_CLOSE(positionOf(Trial(members.arg(0), ground).first(1)), Vector(3, 1.6, 0), 1e-5);
        VERIFY_CLOSE(velocityOf(Trial(members.arg(0.2), ground).first(1)), Vector(3 - 0.2 * 6, 2, 0), 1e-5);
        VERIFY_CLOSE(velocityOf(Trial(members.arg(1), ground).first(1)), Vector(0, 2, 0), 1e-5);
    }

    void energyNeverGrows()
    {
        const QString others = ground + ',' + collider("sphere", "'radius': 0.5, 'translation': [0.1, 0.3, 0]") + ',' +
                               collider("plane", "'translation': [1, 0, 0], 'rotation': [0, 0, 40]") + ',' +
                               collider("sphere", "'translation': [-1, 0.1, 0], 'scale': [0.3, 0.5, 1]") + ',' +
                               collider("plane", "'translation': [0, 1, 0.5], 'size': 0.6, 'rotation': [20, 0, 0]");
        for (const QString &integrator : integrators) {
            // Euler's method gains half the square of a step's change in velocity in flight. A collision adds nothing.
            const double flightGain = integrator == "euler" ? std::pow(9.81 / 60, 2) / 2 : 0;
            for (const char *material : {"'restitution': 1", "'restitution': 0", "'restitution': 0.7, 'friction': 0.4",
                                         "'restitution': 1, 'drag': 1"}) {
                Trial run("'stop': 0, 'burst': 1000, 'translation': [0, 1.5, 0], 'velocity': [0, -2, 0], 'spread': 70, "
                          "'integrator': '" +
                              integrator + "', " + material,
                          others);
                std::vector<Particle> before = run.at(0);
                QCOMPARE(before.size(), 1000);
                double growth = 0;
                for (int step = 1; step < 240; ++step) {
                    const std::vector<Particle> after = run.at(step / 60.0);
                    for (std::size_t index = 0; index < after.size(); ++index)
                        growth = std::max(growth, energyOf(after[index]) - energyOf(before[index]));
                    before = after;
                }
                QVERIFY2(growth < flightGain + 1e-4,
                         qPrintable(QString("%1, %2: %3 J of 17").arg(integrator, material).arg(growth)));
            }
        }
    }

    void eulerGainsNothingInACollision()
    {
        // Without gravity the flight gains nothing, so all that is left is the collisions, in a closed corner.
        const QString others = ground + ',' + collider("sphere", "'radius': 0.5, 'translation': [0.1, 0.3, 0]") + ',' +
                               collider("plane", "'translation': [1, 0, 0], 'rotation': [0, 0, 40]");
        for (const char *material : {"'restitution': 1", "'restitution': 0.7, 'friction': 0.4"}) {
            Trial run(
                QString("'stop': 0, 'burst': 1000, 'translation': [0, 1.5, 0], 'velocity': [0, -5, 0], 'spread': 50, "
                        "'gravity': [0, 0, 0], 'integrator': 'euler', ") +
                    material,
                others);
            std::vector<Particle> before = run.at(0);
            int collisions = 0;
            for (int step = 1; step < 60; ++step) {
                const std::vector<Particle> after = run.at(step / 60.0);
                for (std::size_t index = 0; index < after.size(); ++index) {
                    collisions += after[index].velocity != before[index].velocity ? 1 : 0;
                    QVERIFY(velocityOf(after[index]).norm() < velocityOf(before[index]).norm() + 1e-5);
                }
                before = after;
            }
            QVERIFY(collisions >= 1000);
        }
    }

    void nothingTunnels_data()
    {
        QTest::addColumn<double>("radius");
        QTest::addColumn<double>("restitution");
        QTest::addColumn<double>("height");
        QTest::newRow("half sunk") << 0.02 << 0.6 << 0.3;
        QTest::newRow("just touching") << 0.005 << 1.0 << 1.0;
        QTest::newRow("points that stick") << 0.0 << 0.0 << 0.98;
    }

    void nothingTunnels()
    {
        QFETCH(double, radius);
        QFETCH(double, restitution);
        QFETCH(double, height);
        Trial run(QString("'stop': 0, 'burst': 100000, 'translation': [-3, 0.5, 0], 'velocity': [98, -19.9, 0], "
                          "'spread': 15, 'radius': %1, 'restitution': %2")
                      .arg(radius)
                      .arg(restitution),
                  ground + ',' + collider("sphere", QString("'translation': [0, %1, 0], 'radius': 1").arg(height)));
        const double gap = leastOf(run, 0.2, [&](const Vector &at, double) {
            return std::min(at.y(), (at - Vector(0, height, 0)).norm() - 1);
        });
        QVERIFY2(gap > std::max(0.0, radius - 1e-5), qPrintable(QString::number(gap)));
        QCOMPARE(run.at(0.2).size(), 100000);
    }

    void aNarrowWedgeHolds()
    {
        const Vector normal(-std::sin(4 * degree), -std::cos(4 * degree), 0);
        Trial run("'stop': 0, 'burst': 5000, 'translation': [-3, 0.1, 0], 'velocity': [100, 0, 0], 'restitution': 0.3",
                  ground + ',' + collider("plane", "'rotation': [0, 0, -4]"));
        QVERIFY(leastOf(run, 0.5, [&](const Vector &at, double) { return std::min(at.y(), at.dot(normal)); }) >
                0.02 - 3e-5);
    }

    void restingParticlesLieStill_data()
    {
        QTest::addColumn<QString>("integrator");
        QTest::addColumn<QString>("others");
        QTest::addColumn<double>("friction");
        const QString funnel = collider("plane", "'rotation': [30, 0, 0]") + ',' +
                               collider("plane", "'rotation': [30, 120, 0]") + ',' +
                               collider("plane", "'rotation': [30, 240, 0]");
        for (const QString &name : integrators) {
            QTest::newRow(qPrintable(name + ", level")) << name << ground << 0.5;
            QTest::newRow(qPrintable(name + ", slope")) << name << collider("plane", "'rotation': [10, 0, 12]") << 0.5;
            QTest::newRow(qPrintable(name + ", funnel")) << name << funnel << 0.4;
            QTest::newRow(qPrintable(name + ", hill"))
                << name << collider("sphere", "'radius': 20, 'translation': [0, -20, 0]") << 0.5;
        }
    }

    void restingParticlesLieStill()
    {
        QFETCH(QString, integrator);
        QFETCH(QString, others);
        QFETCH(double, friction);
        Trial run(QString("'stop': 0, 'lifetime': 20, 'burst': 200, 'translation': [0, 1, 0], 'velocity': [0, 1, 0], "
                          "'restitution': 0.6, 'friction': %1, 'integrator': '%2'")
                      .arg(friction)
                      .arg(integrator),
                  others);
        const std::vector<Particle> before = run.at(8);
        const std::vector<Particle> after = run.at(9.51);
        QCOMPARE(after.size(), 200);
        for (std::size_t index = 0; index < after.size(); ++index) {
            VERIFY_CLOSE(positionOf(after[index]), positionOf(before[index]), 1e-5);
            VERIFY_NEAR(velocityOf(after[index]).norm(), 0, 1e-5);
        }
    }

    void bouncingEndsWithoutFriction()
    {
        for (const QString &integrator : integrators) {
            const Particle particle =
                Trial(single + "'translation': [0, 1, 0], 'integrator': '" + integrator + "'", ground).first(8);
            VERIFY_CLOSE(positionOf(particle), Vector(0, 0.02, 0), 3e-6);
            QCOMPARE(velocityOf(particle).norm(), 0);
        }
    }

    void slidingFollowsCoulomb()
    {
        const QString members = single + "'translation': [0, 0.02, 0], 'integrator': 'rk4', 'friction': 0.25, ";
        VERIFY_NEAR(Trial(members + "'velocity': [3, 0, 0]", ground).first(3).position[0], 9 / (2 * 0.25 * 9.81), 1e-3);
        VERIFY_NEAR(Trial(members + "'velocity': [0, 0, 0], 'gravity': [5, -8, 0]", ground).first(2).position[0],
                    (5 - 0.25 * 8) * 2, 1e-3);
        // Without friction, a level crease lets it run on.
        Trial gutter(single + "'translation': [0, 0.1, 0], 'velocity': [0, 0, 2]",
                     collider("plane", "'rotation': [0, 0, 50]") + ',' + collider("plane", "'rotation': [0, 0, -50]"));
        VERIFY_CLOSE(positionOf(gutter.first(3)), Vector(0, 0.02 / std::cos(50 * degree), 6), 1e-4);
    }

    void aPlaneHasTwoSides()
    {
        VERIFY_CLOSE(positionOf(Trial(drifting + "'translation': [0, -1.1, 0]", ground).first(1)), Vector(0, -1.6, 0),
                     1e-5);
        VERIFY_CLOSE(positionOf(Trial(drifting + "'velocity': [0, -4, 0]", ground).first(1)), Vector(0, 2.1, 0), 1e-5);
    }

    void aBoundedPlaneHasARim()
    {
        const QString sheet =
            "{'name': 'g', 'type': 'group', 'scale': [2, 0, 1]}, " + collider("plane", "'parent': 'g', 'size': [1, 4]");
        const auto dropped = [&](double x, double z) {
            return velocityOf(
                Trial(
                    drifting +
                        QString("'translation': [%1, 1, %2], 'velocity': [0, -100, 0], 'restitution': 1").arg(x).arg(z),
                    sheet)
                    .first(0.1));
        };
        VERIFY_CLOSE(dropped(0.99, -1.99), Vector(0, 100, 0), 1e-3);
        VERIFY_CLOSE(dropped(1.11, 0), Vector(0, -100, 0), 1e-3);
        VERIFY_CLOSE(dropped(0, 2.11), Vector(0, -100, 0), 1e-3);
        VERIFY_CLOSE(dropped(1 + 0.1 * std::sqrt(0.5), 0), Vector(100, 0, 0), 0.05);
    }

    void aScaledSphereIsAnEllipsoid()
    {
        // The turn under the scale shears the matrix, but leaves x^2 / 4 + y^2 + z^2 / 9 = 1.
        const QString body = "{'name': 'g', 'type': 'group', 'scale': [4, -2, 6]}, " +
                             collider("sphere", "'parent': 'g', 'radius': 0.5, 'rotation': [20, 30, 40]");
        const Vector touched(1.2, 0.8, 0);
        const Vector normal = Vector(1.2 / 4, 0.8, 0).normalized();
        Trial run(drifting + QString("'translation': [%1, 3, 0], 'velocity': [0, -50, 0], 'restitution': 1")
                                 .arg(touched.x() + 0.1 * normal.x()),
                  body);
        VERIFY_CLOSE(velocityOf(run.first(0.2)), Vector(0, -50, 0) + 100 * normal.y() * normal, 0.01);
    }

    void aColliderScaledToNothingIsHarmless()
    {
        for (const char *shape : {"sphere", "plane"})
            VERIFY_CLOSE(
                positionOf(
                    Trial(drifting + "'translation': [0, -2, 0]", collider(shape, "'scale': [0, 0, 0]")).first(1)),
                Vector(0, 2, 0), 1e-5);
        VERIFY_CLOSE(
            velocityOf(
                Trial(drifting + "'translation': [0, -2, 0]", collider("sphere", "'scale': [1, 0, 1]")).first(1)),
            Vector(0, -2, 0), 1e-4);
    }

    void aMovingColliderBats()
    {
        const QString rising = keyed("translation.y", "[[0, -5], [1, 95]]");
        for (const QString &bat : {collider("plane", rising), collider("plane", "'size': 1, " + rising),
                                   collider("sphere", "'radius': 0.05, " + rising),
                                   "{'name': 'c', 'type': 'character', 'collides': true, " + rising +
                                       "}, {'name': 'j', 'type': 'joint', 'parent': 'c', 'translation': [-1, 0, 0], "
                                       "'tip': [2, 0, 0], 'radius': 0.05}"})
            VERIFY_CLOSE(velocityOf(Trial(drifting + "'velocity': [0, -2, 0]", bat).first(0.2)),
                         Vector(0, 100 + 0.5 * 102, 0), 0.01);
    }

    void aTurningColliderBats()
    {
        const QString turning = keyed("rotation.z", "[[0, -45], [1, 45]]");
        for (const QString &bat : {collider("plane", turning), collider("plane", "'size': 5, " + turning),
                                   "{'name': 'c', 'type': 'character', 'collides': true}, {'name': 'j', 'type': "
                                   "'joint', 'parent': 'c', 'tip': [3, 0, 0], 'radius': 0.01, " +
                                       turning + '}'})
            VERIFY_CLOSE(velocityOf(Trial(single + "'gravity': [0, 0, 0], 'radius': 0.001, 'translation': [2, 0, 0], "
                                                   "'velocity': [0, 0, 0], 'restitution': 1",
                                          bat)
                                        .first(0.6)),
                         Vector(0, 2 * std::numbers::pi, 0), 0.2);
    }

    void frictionCarriesParticlesAlong()
    {
        Trial belt(single + "'translation': [0, 0.02, 0], 'velocity': [0, 0, 0], 'friction': 1",
                   collider("plane", keyed("translation.x", "[[0, 0], [10, 20]]")));
        VERIFY_CLOSE(velocityOf(belt.first(1)), Vector(2, 0, 0), 1e-5);
        Trial wheel(drifting + "'translation': [0, 2, 0], 'velocity': [0, -4, 0], 'friction': 1",
                    collider("sphere", "'radius': 1, " + keyed("rotation.z", "[[0, 0], [1, 90]]")));
        VERIFY_CLOSE(velocityOf(wheel.first(0.5)), Vector(-std::numbers::pi / 2, 2, 0), 1e-3);
    }

    void aSphereCannotPressParticlesThroughTheGround()
    {
        Trial run("'stop': 0, 'burst': 3000, 'translation': [0, 0.3, 0], 'velocity': [0, -2, 0], 'spread': 80, "
                  "'restitution': 0.1, 'friction': 0.8",
                  ground + ',' + collider("sphere", "'radius': 0.5, " + keyed("translation.y", "[[0, 3], [2, -1]]")));
        QVERIFY(leastOf(run, 2, [](const Vector &at, double time) {
                    return std::min(at.y(), (at - Vector(0, 3 - 2 * time, 0)).norm() - 0.5);
                }) > 0.02 - 1e-4);
    }

    void bonesCollideOnlyWhenSwitchedOn()
    {
        const QString figure = "{'name': 'c', 'type': 'character', 'collides': %1}, {'name': 'j', 'type': 'joint', "
                               "'parent': 'c', 'tip': [1, 0, 0], 'radius': 0.2}";
        const QString members = drifting + "'translation': [0.5, -1.3, 0]";
        VERIFY_CLOSE(positionOf(Trial(members, figure.arg("true")).first(1)), Vector(0.5, -1.8, 0), 1e-5);
        VERIFY_CLOSE(positionOf(Trial(members, figure.arg("false")).first(1)), Vector(0.5, 2.7, 0), 1e-5);
    }

    void whatIsBornOrGrowsInsideIsPushedOut()
    {
        VERIFY_NEAR(
            positionOf(Trial(drifting + "'velocity': [0, 0, 0]", collider("sphere", "'radius': 1")).first(0)).norm(),
            1.1, 1e-5);
        VERIFY_NEAR(Trial("'stop': 0, 'velocity': [0, 0, 0], 'lifetime': 2, 'radius': 0.1, 'endSize': 3", ground)
                        .first(1)
                        .position[1],
                    0.2, 1e-5);
    }
};

QTEST_GUILESS_MAIN(CollisionTest)

} // namespace collision_test

#include "CollisionTest.moc"
