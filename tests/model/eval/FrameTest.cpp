#include "model/eval/characters/Binding.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/curves/Flatten.h"
#include "model/eval/looks/DrawableBoxes.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/sources/RotationTable.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <cstdlib>
#include <random>

namespace {

thread_local int allocations = 0;

} // namespace

// TSan, which runs other tests of this program, has its own and lets nothing replace them.
#ifndef __SANITIZE_THREAD__
[[gnu::noinline]] void *operator new(std::size_t size)
{
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void *memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void *memory, std::size_t) noexcept
{
    std::free(memory);
}
#endif

namespace frame_test {

using namespace marey;
using namespace marey::eval;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

struct Posed {
    Posed(const Scene &scene, double time) : compiled(scene, catalog()) { frame.evaluate(compiled, time); }
    double miss(int node, const Vector3 &point, const Vector3 &expected) const
    {
        return (frame.world(node) * point - expected).norm();
    }

    CompiledScene compiled;
    Frame frame;
};

Scene withCurve(const Scene &scene, int index, const QString &name, Curve curve)
{
    Node node = scene.node(index);
    node.curves[name] = std::move(curve);
    return scene.withNode(node);
}

/// One joint, with two samples a second apart.
Scene twoSamples(const std::map<QString, std::vector<double>> &channels)
{
    Clip clip{.id = ClipId("take"), .fps = 1, .frameCount = 2};
    for (const auto &[name, samples] : channels)
        clip.tracks["bone"][name] = samples;
    Node figure = makeNode("figure", "character");
    figure.strips.push_back({clip.id});
    return makeScene({figure, makeNode("bone", "joint", "figure", {{"bind", QString("bone")}})}).withClip(clip);
}

Scene editedAtRandom(const Scene &scene, std::mt19937 &random)
{
    const auto pick = [&](int count) { return static_cast<int>(random() % count); };
    const auto number = [&] { return pick(2000) / 1000.0; };
    Node node = scene.node(pick(scene.nodeCount()));
    const QStringList channels{"rotation.x", "rotation.y", "translation.x", "scale.z", "radius", "frame.x"};
    switch (pick(9)) {
    case 0:
        return scene.withTiming({60, 1 + number()});
    case 1: {
        Clip clip = *scene.clips()[0];
        std::vector<double> samples(clip.frameCount);
        std::ranges::generate(samples, [&] { return 40 * number(); });
        clip.tracks[pick(2) ? "shin" : "hip"][channels[pick(3)]] = samples;
        return scene.withClip(clip);
    }
    case 2: {
        std::vector<NodePtr> nodes = scene.nodes();
        const QString name = QString::number(random());
        nodes.emplace(nodes.begin(), makeNode(name, "joint", node.id.text(), {{"bind", QString("shin")}}));
        return scene.nodeCount() < 9 ? *scene.withNodes(nodes) : scene;
    }
    case 3:
        node.strips.assign(pick(3), {.clip = ClipId("take"), .start = number() / 2, .speed = 0.5 + number()});
        if (node.strips.size() == 2)
            node.strips[1].start += 1;
        break;
    case 4:
        node.values["order"] = QString(pick(2) ? "zyx" : "yxz");
        break;
    case 5:
        node.values["rotation"] = Vec3{20 * number(), 20 * number(), 0};
        break;
    case 6:
        node.values["bind"] = QString(pick(2) ? "thigh" : "hip");
        break;
    case 7:
        node.curves.clear();
        break;
    default:
        node.curves[channels[pick(6)]] = Curve{.keys = {{0, number() - 1}, {0.7, number()}},
                                               .extension = static_cast<Extension>(pick(4)),
                                               .muted = pick(5) == 0};
    }
    return scene.withNode(node);
}

Eigen::AlignedBox3d boundsOf(const Drawables &drawables, int node)
{
    Eigen::AlignedBox3d box;
    forEachBox(drawables, [&](int owner, const Eigen::AlignedBox3d &own) {
        if (owner == node)
            box.extend(own);
    });
    return box;
}

} // namespace

class FrameTest : public QObject
{
    Q_OBJECT

private slots:
    void posesALeg()
    {
        // At half a second the thigh is at 30 degrees about X then 5 about Z, and the knee at 10 more about X.
        const double down = 0.5 * std::cos(toRadians(30)) + 0.4 * std::cos(toRadians(40));
        const double back = 0.5 * std::sin(toRadians(30)) + 0.4 * std::sin(toRadians(40));
        const Vector3 foot(0.5 + down * std::sin(toRadians(5)), 1 - down * std::cos(toRadians(5)), -back);
        VERIFY_NEAR(Posed(legScene(), 0.5).miss(3, {0, -0.4, 0}, foot), 0, 1e-12);
        VERIFY_NEAR(Posed(legScene(), -1).miss(3, {0, -0.4, 0}, {0, 0.1, 0}), 0, 1e-12);
        VERIFY_NEAR(Posed(legScene(), 9).miss(1, {0, 0, 0}, {2, 1, 0}), 0, 1e-12);
    }

    void movesEveryTypeOfJoint()
    {
        const auto posed = [](const QString &type, const QString &key, const Value &value) {
            return makeScene({makeNode("a", "joint", {}, {{"joint", type}, {key, value}, {"tip", Vec3{0, 1, 0}}})});
        };
        VERIFY_NEAR(Posed(posed("hinge", "angle", 90.0), 0).miss(0, {1, 0, 0}, {0, 1, 0}), 0, 1e-12);
        VERIFY_NEAR(Posed(posed("prismatic", "slide", 2.0), 0).miss(0, {1, 0, 0}, {1, 0, 2}), 0, 1e-12);
        VERIFY_NEAR(Posed(posed("gliding", "glide", Vec2{2, 3}), 0).miss(0, {0, 0, 0}, {-3, 2, 0}), 0, 1e-12);
        const Scene zUp = makeScene({makeNode("a", "character", {}, {{"up", QString("z")}})});
        VERIFY_NEAR(Posed(zUp, 0).miss(0, {0, 0, 1}, {0, 1, 0}), 0, 1e-12);
    }

    void unknownNodesMoveTheirChildren()
    {
        const Scene scene = makeScene({makeNode("a", "hologram", {}, {{"rotation", Vec3{0, 0, 90}}}),
                                       makeNode("b", "mesh", "a", {{"translation", Vec3{1, 0, 0}}})});
        const Posed posed(withCurve(scene, 0, "translation.z", makeCurve({{0, 0}, {2, 4}}, "linear")), 1);
        VERIFY_NEAR(posed.miss(1, {0, 0, 0}, {0, 1, 2}), 0, 1e-12);
    }

    void takesTheShortestArcBetweenSamples()
    {
        const Posed wrapped(twoSamples({{"rotation.z", {170, -170}}}), 0.25);
        VERIFY_NEAR(wrapped.frame.value(1, rotationSlot + 2), 175, 1e-9);
        VERIFY_NEAR(wrapped.miss(1, {1, 0, 0}, {std::cos(toRadians(175)), std::sin(toRadians(175)), 0}), 0, 1e-12);

        // From 80 to 100 degrees about Y, the second written the other way round.
        const Scene flip = twoSamples({{"rotation.x", {0, 180}}, {"rotation.y", {80, 80}}, {"rotation.z", {0, 180}}});
        for (const Scene &scene : {flip, withCurve(flip, 1, "rotation.x", makeCurve({{0, 0}}))}) {
            for (const double time : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Matrix3 expected(Eigen::AngleAxisd(toRadians(80 + 20 * time), Vector3::UnitY()));
                VERIFY_NEAR((Posed(scene, time).frame.world(1).linear() - expected).norm(), 0, 1e-9);
            }
            QCOMPARE(Posed(scene, 1).frame.value(1, rotationSlot), 180.0);
        }
    }

    void aZeroCurveLeavesATwoRingGimbalAlone()
    {
        const Scene scene = twoSamples({{"rotation.x", {0, 60}}, {"rotation.y", {0, 70}}});
        for (const char *name : {"rotation.x", "rotation.z"}) {
            const Posed keyed(withCurve(scene, 1, name, makeCurve({{0, 0}})), 0.4);
            QVERIFY(keyed.frame.world(1).isApprox(Posed(scene, 0.4).frame.world(1), 1e-9));
            VERIFY_NEAR(keyed.frame.value(1, rotationSlot + 2), 0, 0);
        }
    }

    void addsOffsetsToSamples()
    {
        Curve offset = makeCurve({{0, 0}, {2, 8}}, "linear");
        const Posed added(withCurve(legScene(), 3, "rotation.x", offset), 1);
        VERIFY_NEAR(added.frame.value(3, rotationSlot), 24, 1e-9);
        const Transform knee = added.frame.parentWorld(3).inverse() * added.frame.world(3);
        VERIFY_NEAR(knee(2, 1), std::sin(toRadians(24)), 1e-12);
        offset.muted = true;
        VERIFY_NEAR(Posed(withCurve(legScene(), 3, "rotation.x", offset), 1).frame.value(3, rotationSlot), 20, 1e-9);
    }

    void overridesLastForOneEvaluation()
    {
        Posed posed(legScene(), 1);
        const std::array overrides{Override{1, translationSlot, 7}, Override{2, rotationSlot + 2, 90}};
        posed.frame.evaluate(posed.compiled, 1, overrides);
        VERIFY_NEAR(posed.miss(3, {0, 0, 0}, {7.5, 1, 0}), 0, 1e-12);
        posed.frame.evaluate(posed.compiled, 0);
        VERIFY_NEAR(posed.miss(3, {0, 0, 0}, {0, 0.5, 0}), 0, 1e-12);
    }

    void dependsOnlyOnTheSceneAndTheTime()
    {
        std::mt19937 random(1);
        Scene scene;
        std::unique_ptr<CompiledScene> compiled;
        Frame reused;
        for (int round = 0; round < 1500; ++round) {
            scene = round % 60 == 0 ? legScene() : editedAtRandom(scene, random);
            compiled = std::make_unique<CompiledScene>(scene, catalog(), compiled.get());
            const double time = std::uniform_real_distribution(-0.5, 3.0)(random);
            reused.evaluate(*compiled, time);
            const Posed fresh(scene, time);
            for (int index = 0; index < scene.nodeCount(); ++index) {
                QVERIFY(reused.world(index).matrix() == fresh.frame.world(index).matrix());
                for (const ChannelSpec &spec : compiled->node(index).kind->channels()) {
                    const double expected =
                        ChannelFunction(scene, catalog(), {scene.node(index).id, spec.name}).value(time);
                    if (!std::isinf(expected))
                        VERIFY_NEAR(reused.value(index, spec.slot), expected, 1e-9);
                }
            }
        }
    }

    void recompilesOnlyWhatChanged()
    {
        const CompiledScene first(legScene(), catalog());
        const CompiledScene second(withCurve(first.scene(), 3, "rotation.x", makeCurve({{0, 1}})), catalog(), &first);
        QCOMPARE(&second.node(2), &first.node(2));

        // A clip's compiled rotations are kept by the context, for whatever plays them next.
        const eval::Context context(catalog());
        const CompiledScene playing(legScene(), context);
        const animation::RotationTable::Source key(Binding(legScene(), catalog(), 0).skeleton(),
                                                   *legScene().clips()[0]);
        const auto none = [] { return std::shared_ptr<const animation::RotationTable>(); };
        QVERIFY(context.remembered<animation::RotationTable>(key, none));
        QVERIFY(!eval::Context(catalog()).remembered<animation::RotationTable>(key, none));
    }

    void evaluatesAgainWithoutAllocating()
    {
        const int atStart = allocations;
        Posed posed(withCurve(legScene(), 3, "rotation.x", makeCurve({{0, 0}, {2, 8}})), 0);
        const int warm = allocations;
        for (int step = 0; step < 100; ++step)
            posed.frame.evaluate(posed.compiled, step * 0.023);
        const int more = allocations - warm;
        QVERIFY(warm > atStart);
        QCOMPARE(more, 0);
    }

    void drawsBonesOfAnyLength()
    {
        DrawableCollector collector(catalog());
        const Posed posed(legScene(), 0);
        const Drawables &drawn = collector.collect(posed.frame);
        QVERIFY(drawn.capsules.size() == 3 && drawn.markers.empty());
        QVERIFY(drawn.capsules[0].from == Vector3(0, 1, 0) && drawn.capsules[0].to == Vector3(0, 1, 0));
        QVERIFY(drawn.capsules[2].node == 3 && drawn.capsules[2].to.isApprox(Vector3(0, 0.1, 0)));
        QVERIFY(drawn.bounds().min().isApprox(Vector3(-0.03, 0.07, -0.03)));
        VERIFY_NEAR(boundsOf(drawn, 3).max().y(), 0.53, 1e-12);

        Node thigh = legScene().node(2);
        thigh.values["visible"] = false;
        QVERIFY(collector.collect(Posed(legScene().withNode(thigh), 0).frame).capsules.size() == 1);
    }

    void drawsMeshesAndMarkers()
    {
        DrawableCollector collector(catalog());
        const Drawables first = collector.collect(Posed(ballScene(), 1).frame);
        QVERIFY(first.meshes.size() == 1 && first.markers.size() == 1);
        VERIFY_NEAR(boundsOf(first, 0).max().y(), 3.2, 1e-6);
        QVERIFY(collector.collect(Posed(ballScene(), 2).frame).meshes[0].mesh == first.meshes[0].mesh);
    }

    void flattensWithinTheTolerance()
    {
        const CompiledCurve curve(makeCurve({{0, 0}, {1, 1}}), 4, catalog());
        const std::vector<CurvePoint> points = flatten(curve, {-1, 2, 500, 500});
        QVERIFY(points.front().time == -1 && points.back().time == 2 && points.size() < 100);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const CurvePoint middle = 0.5 * (points[i - 1] + points[i]);
            const double t = std::clamp(middle.time, 0.0, 1.0);
            VERIFY_NEAR(500 * middle.value, 500 * t * t * (3 - 2 * t), 0.2 * std::hypot(1, 1.5));
        }
        VERIFY_NEAR(valueRange(curve, 0.5, 3).min, 0.5, 1e-3);
        VERIFY_NEAR(valueRange(curve, 0.5, 3).max, 1, 1e-3);
    }
};

QTEST_GUILESS_MAIN(FrameTest)

} // namespace frame_test

#include "FrameTest.moc"
