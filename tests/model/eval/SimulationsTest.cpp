#include "model/eval/simulation/Simulations.h"

#include "model/base/WorkerPool.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

#include <cstring>

namespace simulations_test {

using namespace marey;
using namespace marey::test;
using namespace marey::scene;

namespace {

/// A fountain on the captured shin, a keyed collider in a group, an arm with IK that carries a wind, and a bystander.
Scene stage()
{
    std::vector<NodePtr> nodes = legScene().nodes();
    Node boulder = makeNode("boulder", "sphere-collider", "props");
    boulder.curves["translation.x"] = makeCurve({{0, 0}, {2, 1}});
    nodes.insert(nodes.end(),
                 {makeNode("fountain", "particles", "shin", {{"burst", 20.0}}), makeNode("props"), boulder,
                  makeNode("floor", "plane-collider"), makeNode("bystander", "mesh", "props"),
                  makeNode("foot", "joint", "shin"), makeNode("arm", "joint"),
                  makeNode("fan", "wind", "arm", {{"translation", Vec3{1, 0, 0}}}),
                  makeNode("reach", "ik", {}, {{"effector", QString("fan")}, {"translation", Vec3{0, 1, 0}}})});
    return *legScene().withNodes(nodes);
}

Scene changed(const Scene &scene, const QString &id, const std::function<void(Node &)> &change)
{
    Node node = *scene.find(NodeId(id));
    change(node);
    return scene.withNode(node);
}

Scene with(const QString &id, const QString &key, const Value &value)
{
    return changed(stage(), id, [&](Node &node) { node.values[key] = value; });
}

QByteArray bitsAt(eval::Simulations &simulations, double time)
{
    Progress progress;
    const Result<std::vector<eval::SystemState>> states = simulations.at(time, progress);
    QByteArray bits;
    for (const plugin::Particle &particle : states->at(0).state->particles()) {
        bits.append(reinterpret_cast<const char *>(particle.position.data()), sizeof particle.position);
        bits.append(reinterpret_cast<const char *>(particle.velocity.data()), sizeof particle.velocity);
    }
    return bits;
}

QByteArray coldBits(const Scene &scene, double time)
{
    eval::Simulations cold(catalog(), {.checkpointBytes = 0, .threads = 1});
    cold.setScene(scene);
    return bitsAt(cold, time);
}

} // namespace

class SimulationsTest : public QObject
{
    Q_OBJECT

private slots:
    void anyOrderOfSeekingGivesTheSameBits()
    {
        eval::Simulations warm(catalog(), {.threads = 2});
        warm.setScene(stage());
        for (const double time : {1.9, 0.005, 1.0, 0.99, 0.0, 1.2345, 1.24, 1.9}) {
            const QByteArray bits = bitsAt(warm, time);
            QVERIFY(!bits.isEmpty() && bits == coldBits(stage(), time));
        }
    }

    void goingBackCostsFewStepsAndStaysUnderTheCap()
    {
        for (const std::size_t cap : {std::size_t{300'000}, std::size_t{1} << 28}) {
            eval::Simulations simulations(catalog(), {.checkpointBytes = cap});
            simulations.setScene(stage());
            bitsAt(simulations, 2);
            QCOMPARE(simulations.stepsTaken(), 120);
            VERIFY_NEAR(simulations.frontier(), 2, 1e-9);
            QVERIFY(simulations.checkpointBytes() > 0 && simulations.checkpointBytes() <= cap);
            QVERIFY(bitsAt(simulations, 1.5) == coldBits(stage(), 1.5));
            QVERIFY(simulations.stepsTaken() - 120 < (cap > 300'000 ? 16 : 64));
        }
    }

    void onlyWhatItDependsOnInvalidatesIt()
    {
        Clip faster = *stage().clips()[0];
        faster.fps *= 2;
        std::vector<NodePtr> more = stage().nodes();
        more.insert(more.begin(), makeNode("newcomer", "mesh"));
        const auto keyed = [](const char *channel) {
            return [channel](Node &node) { node.curves[channel] = makeCurve({{0, 0}, {1, 0.5}}); };
        };
        const std::vector<std::tuple<const char *, Scene, bool>> edits{
            {"its period", with("fountain", "period", 0.02), true},
            {"an ancestor", with("figure", "translation", Vec3{0, 1, 0}), true},
            {"an ancestor's offset", changed(stage(), "thigh", keyed("rotation.x")), true},
            {"its clip", stage().withClip(faster), true},
            {"a collider's curve", changed(stage(), "boulder", keyed("translation.x")), true},
            {"a collider's parent", with("props", "scale", Vec3{2, 2, 2}), true},
            {"the IK of a force", with("reach", "translation", Vec3{0, 0, 1}), true},
            {"bones that collide", with("figure", "collides", true), true},
            {"its colour", changed(stage(), "fountain", keyed("color.r")), false},
            {"a name", changed(stage(), "shin", [](Node &node) { node.name = "calf"; }), false},
            {"a bone's thickness", with("shin", "radius", 0.1), false},
            {"hiding a collider", with("boulder", "visible", false), false},
            {"a sibling", changed(stage(), "foot", keyed("rotation.x")), false},
            {"a bystander", changed(stage(), "bystander", keyed("translation.x")), false},
            {"a new node", *stage().withNodes(more), false},
            {"the rate and length", stage().withTiming({24, 9}), false},
        };
        for (const auto &[what, edited, invalidates] : edits) {
            eval::Simulations simulations(catalog());
            simulations.setScene(stage());
            bitsAt(simulations, 0.5);
            simulations.setScene(edited);
            QVERIFY2((simulations.frontier() == 0) == invalidates, what);
            QVERIFY2(bitsAt(simulations, 0.5) == coldBits(edited, 0.5), what);
        }
    }

    void stoppingEarlyLosesNothing()
    {
        eval::Simulations simulations(catalog());
        simulations.setScene(stage());
        const double reached = simulations.towards(2, [](double fraction) { return fraction < 0.25; })[0].time;
        QVERIFY2(reached >= 0.5 && reached < 1, qPrintable(QString::number(reached)));

        QVERIFY(bitsAt(simulations, 2) == coldBits(stage(), 2));
        QCOMPARE(simulations.stepsTaken(), 120);
    }

    void aFailureNamesItsNode()
    {
        eval::Simulations simulations(catalog());
        simulations.setScene(with("fountain", "burst", 1e9));
        Progress progress;
        QCOMPARE(simulations.at(1, progress).error().place, "fountain");
    }

    void thePoolRunsEveryTaskOnce()
    {
        WorkerPool pool(3);
        std::vector<int> runs(40, 0);
        for (int count = 0; count <= 40; ++count)
            pool.run(count, [&](int task) { ++runs[task]; });
        for (int task = 0; task < 40; ++task)
            QCOMPARE(runs[task], 40 - task);
    }
};

QTEST_GUILESS_MAIN(SimulationsTest)

} // namespace simulations_test

#include "SimulationsTest.moc"
