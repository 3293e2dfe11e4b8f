#include "model/edit/Timing.h"
#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Walks.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/simulation/Dependencies.h"
#include "model/eval/travel/Travel.h"
#include "model/io/Files.h"
#include "tests/model/motion/Footage.h"
#include "tests/model/motion/Takes.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace walk_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using kinematics::Vector3;

namespace {

constexpr double pi = std::numbers::pi;

std::vector<PathPoint> pathOf(const QString &shape, double speed)
{
    const Vec3 ahead{0, 0, speed};
    if (shape == "line")
        return {{0, {0, 0, 0}}, {8, {0, 0, 8 * speed}}};
    if (shape == "stop") {
        return {{0, {0, 0, 0}, ahead},
                {4, {0, 0, 4 * speed}, ahead},
                {5, {0, 0, 4.5 * speed}, Vec3{}},
                {7, {0, 0, 4.5 * speed}, Vec3{}},
                {8, {0, 0, 5 * speed}, ahead},
                {12, {1, 0, 9 * speed}, ahead}};
    }
    // The eight is fastest where it crosses.
    const double rate = shape == "circle" ? speed / 2 : speed / 4.25;
    std::vector<PathPoint> points;
    for (int at = 0; at <= 16; ++at) {
        const double angle = at * pi / 8;
        const double sine = std::sin(angle);
        const double cosine = std::cos(angle);
        points.push_back(
            shape == "circle"
                ? PathPoint{angle / rate, {2 * cosine, 0, 2 * sine}, Vec3{-speed * sine, 0, speed * cosine}}
                : PathPoint{angle / rate,
                            {3 * sine, 0, 3 * sine * cosine},
                            Vec3{3 * rate * cosine, 0, 3 * rate * std::cos(2 * angle)}});
    }
    return points;
}

Scene captureNamed(const QString &file)
{
    return file.isEmpty() ? madeCapture() : sceneAt(testDataPath("mocap/" + file));
}

void addCaptures()
{
    QTest::addColumn<QString>("file");
    QTest::newRow("our own") << QString();
    for (const char *file : {"acclaim/08_01_cycle.amc", "acclaim/08_01.amc", "acclaim/09_06.amc",
                             "bvh/cgspeed_mb_12_01.bvh", "bvh/mixamo_6ch_walk.bvh", "bvh/blender_makehuman_walk.bvh"})
        QTest::newRow(file) << file;
}

} // namespace

class WalkTest : public QObject
{
    Q_OBJECT

private slots:
    void walksAnyPath_data() { addCaptures(); }
    void walksAnyPath()
    {
        QFETCH(const QString, file);
        if (!file.isEmpty())
            REQUIRE_TEST_DATA();
        const Scene capture = captureNamed(file);
        const edit::MadeLoop loop = *edit::makeLoop(capture, catalog(), characterIn(capture), false);
        const Footage captured(capture, capture.timing(), file.contains("cgspeed") ? 1 : 0);

        for (const QString shape : {"line", "circle", "eight", "stop"}) {
            const std::vector<PathPoint> points = pathOf(shape, loop.speed);
            const Footage walk(exported(walking(capture, points)));
            const QByteArray where = shape.toUtf8();
            if (!file.contains("09_06")) {
                QVERIFY2(mean(walk.slides()) <= 0.002, where);
                QVERIFY2(animation::quantile(walk.slides(), 0.99) <= 0.02, where);
            }

            const animation::Path path(points, false);
            double steps = 0;
            for (int frame = 0; frame < walk.last(); ++frame) {
                const Vector3 place = path.position(frame / walk.fps);
                // Stride and cadence share a change of speed.
                steps += 2 * std::sqrt(path.velocity(frame / walk.fps).norm() / loop.speed) / loop.duration / walk.fps;
                QVERIFY2(onGround(walk.hips(frame) - place).norm() <= 0.1, where);
                QVERIFY2(std::min(walk.height(0, frame), walk.height(1, frame)) >= -0.005, where);
            }

            const std::vector<Footage::Contact> contacts = walk.contacts();
            VERIFY_NEAR(walk.stepCount() / steps, 1, 0.3);
            for (std::size_t at = 0; at < contacts.size(); ++at) {
                const auto [side, first, last] = contacts[at];
                QVERIFY2(at < 2 || side != contacts[at - 1].side, where);
                QVERIFY2(last == walk.last() || first == 0 || walk.speed(side, (first + last - 1) / 2) < 0.002, where);
            }
            VERIFY_NEAR(walk.swingHeight() / Footage(loop.scene).swingHeight(), 1, 0.2);
            QVERIFY2(walk.kneeAcceleration() <= 1.5 * captured.kneeAcceleration(),
                     where + ' ' + QByteArray::number(walk.kneeAcceleration() / captured.kneeAcceleration()));
        }
    }

    void aLoopHasNoSeam_data() { addCaptures(); }
    void aLoopHasNoSeam()
    {
        QFETCH(const QString, file);
        if (!file.isEmpty())
            REQUIRE_TEST_DATA();
        const Scene capture = captureNamed(file);
        const edit::MadeLoop loop = *edit::makeLoop(capture, catalog(), characterIn(capture), true);
        const Footage still(exported(loop.scene));
        const Footage take(exported(capture));
        const int last = still.last();
        for (std::size_t point = 0; point < still.poses[0].size(); ++point) {
            const auto at = [&](int frame) { return still.poses[frame][point]; };
            VERIFY_NEAR((at(0) - at(last)).norm(), 0, 1e-5);
            // The cycle was joined somewhere, and is nowhere much rougher than the take.
            double roughest = 1e-4;
            for (int frame = 2; frame < take.last(); ++frame)
                roughest = std::max(roughest, (take.poses[frame + 1][point] - 2 * take.poses[frame][point] +
                                               take.poses[frame - 1][point])
                                                  .norm());
            for (int frame = 0; frame < last; ++frame)
                VERIFY_NEAR((at(frame + 1) - 2 * at(frame) + at((frame + last - 1) % last)).norm(), 0, 1.5 * roughest);
        }
        double facing = 0;
        for (int frame = 0; frame < last; ++frame) {
            QVERIFY(onGround(still.hips(frame)).norm() < 0.1);
            facing += animation::headingOf(still.figure.humanoid(), still.poses[frame]) / last;
        }
        VERIFY_NEAR(facing, 0, 0.15);

        const Footage moving(edit::makeLoop(capture, catalog(), characterIn(capture), false)->scene);
        VERIFY_NEAR((moving.hips(last) - moving.hips(0) - Vector3(0, 0, loop.speed * loop.duration)).norm(), 0, 1e-6);
    }

    void findsTheSpeedOfALoop()
    {
        const Scene made = madeCapture();
        const edit::MadeLoop loop = *edit::makeLoop(made, catalog(), characterIn(made), true);
        VERIFY_NEAR(loop.speed, 0.9 * std::numbers::sqrt2, 0.01);
        // Now it is one cycle that walks in place.
        const Scene treadmill = exported(loop.scene);
        const edit::MadeLoop again = *edit::makeLoop(treadmill, catalog(), characterIn(treadmill), true);
        VERIFY_NEAR(again.duration, loop.duration, 1e-4);
        VERIFY_NEAR(again.speed, loop.speed, 0.04);

        REQUIRE_TEST_DATA();
        const Scene cycle = captureNamed("acclaim/08_01_cycle.amc");
        VERIFY_NEAR(edit::makeLoop(cycle, catalog(), characterIn(cycle), true)->speed, 1.555, 0.005);
        const Scene mixamo = captureNamed("bvh/mixamo_6ch_walk.bvh");
        VERIFY_NEAR(edit::makeLoop(mixamo, catalog(), characterIn(mixamo), true)->duration, mixamo.timing().length,
                    1e-9);
    }

    void inPlaceKeepsSwayAndBob()
    {
        const Scene made = madeCapture();
        const Footage before(made);
        const Footage after(*edit::moveRoot(made, catalog(), characterIn(made), animation::Root::None));
        double sway = 0;
        for (int frame = 0; frame <= before.last(); ++frame) {
            VERIFY_NEAR(after.hips(frame).y(), before.hips(frame).y(), 1e-9);
            sway = std::max(sway, onGround(after.hips(frame)).norm());
        }
        QVERIFY(sway > 0.01 && sway < 0.08);
    }

    void standsOnBothFeetAtAStop()
    {
        const Footage walk(walking(madeCapture(), pathOf("stop", 1.2)));
        for (int frame = 306; frame < 414; ++frame) {
            for (int side = 0; side < 2; ++side) {
                VERIFY_NEAR(walk.height(side, frame), 0, 1e-6);
                VERIFY_NEAR(walk.speed(side, frame), 0, 1e-6);
                QVERIFY(onGround(walk.poses[frame][walk.figure.humanoid().legs[side].end] - walk.hips(frame)).norm() <
                        0.25);
            }
            VERIFY_NEAR(animation::headingOf(walk.figure.humanoid(), walk.poses[frame]), 0, 0.1);
        }
    }

    void takesAStepMoreForEachStopAndQuarterTurn()
    {
        const Scene capture = madeCapture();
        const edit::MadeLoop loop = *edit::makeLoop(capture, catalog(), characterIn(capture), false);
        const Footage walk(walking(capture, {{0, {0, 0, 0}, Vec3{}},
                                             {5, {0, 0, 4}, Vec3{}},
                                             {7, {0, 0, 4}, Vec3{}},
                                             {11, {3, 0, 4}, Vec3{}},
                                             {13, {3, 0, 4}, Vec3{}},
                                             {18, {3, 0, 0}, Vec3{}},
                                             {20, {3, 0, 0}, Vec3{}}}));
        const int stops = 3;
        const int turns = 2;
        // An eased leg has the speed 6u(1-u) times its mean, whose root averages pi / 8 times the root of 6.
        const double strides =
            pi / 8 * std::sqrt(6 / loop.speed) * (2 * std::sqrt(4 * 5) + std::sqrt(3 * 4)) / loop.duration;
        VERIFY_NEAR(walk.stepCount(), 2 * strides + stops + turns, 2.5);
    }

    void aJointThatFlipsForAnInstantIsPutRight()
    {
        const Scene capture = madeCapture();
        const int character = scene::charactersOf(capture).front();
        const eval::Binding figure(capture, catalog(), character);
        const animation::Skeleton &rig = figure.skeleton();
        const animation::Loop clean = eval::loopOf(capture, character, figure)->loop;
        const int last = static_cast<int>(clean.inPlace.size()) - 1;
        const int hand = rig.humanoid.arms[0].end;
        std::vector<animation::Pose> flipping = clean.travelling();
        for (const int frame : {20, 21, 22, 23, 24, last})
            flipping[frame].rotations[hand] *= animation::yaw(3);
        const animation::Loop loop(rig, {clean.fps, flipping}, {0, last});
        for (int frame = 0; frame <= last; ++frame) {
            VERIFY_NEAR(loop.inPlace[frame].rotations[hand].angularDistance(clean.inPlace[frame].rotations[hand]), 0,
                        0.01);
        }
    }

    void theCycleStaysOnItsSamples()
    {
        const Scene walk = walking(madeCapture(), pathOf("line", 1.2));
        const NodeId id = characterIn(walk);
        const auto verifyCycle = [&](const Scene &scene, int dropped) {
            const auto frames = [&](const Scene &of) {
                const Interval cycle = of.clips().front()->cycle;
                return Eigen::Array2d(Eigen::Array2d(cycle.min, cycle.max) * of.clips().front()->fps);
            };
            VERIFY_NEAR((frames(scene) + dropped - frames(walk)).abs().maxCoeff(), 0, 1e-9);
        };
        verifyCycle(*edit::setClipFps(walk, walk.clips().front()->id, 40), 0);
        verifyCycle(*edit::trimFirstSample(walk, id), 1);
        verifyCycle(*edit::trim(edit::stopFollowing(walk, catalog(), {id}, 0), catalog(), {7, 170}), 7);
        verifyCycle(*edit::replaceMotion(walk, catalog(), id, madeCapture()), 0);
    }

    void theCycleGoesWithItsClip()
    {
        const Scene capture = madeCapture();
        const NodeId id = characterIn(capture);
        const Scene both = *edit::appendMotion(walking(capture, pathOf("line", 1.2)), catalog(), id,
                                               *edit::trimFirstSample(capture, id));
        const auto walkedCycle = [&](const Scene &scene) { return scene.clip(scene.find(id)->strips[0].clip)->cycle; };
        QVERIFY(std::isfinite(walkedCycle(*edit::removeStrip(both, id, 1)).max));
        QVERIFY(walkedCycle(*edit::removeStrip(both, id, 0)) == Interval());
    }

    void warnsOfAPathInCentimetres()
    {
        const auto warnings = [](double length) {
            const Scene capture = madeCapture();
            const edit::NodeEdit added =
                *edit::addPath(capture, catalog(), "path", {{0, {0, 0, 0}}, {4, {0, 0, length}}});
            return Warnings(
                edit::walkPath(added.scene, catalog(), characterIn(capture), added.nodes.front()).warnings());
        };
        QVERIFY(warnings(20).empty());
        VERIFY_CONTAINS(warnings(500).at(0).cause, "125 m/s");
        VERIFY_CONTAINS(warnings(500).at(0).cause, "centimetres");
    }

    void staysPlantedOnAwkwardPaths_data()
    {
        QTest::addColumn<std::vector<PathPoint>>("points");
        const auto row = [](const char *name, const std::vector<PathPoint> &points) { QTest::newRow(name) << points; };
        row("there and back", {{0, {0, 0, 0}}, {3, {0, 0, 3}}, {6, {0, 0, 0}}});
        row("an overshoot", {{0, {0, 0, 0}}, {3, {0, 0, 4}}, {6, {0, 0, 4}}, {9, {0, 0, 8}}});
        row("a corner", {{0, {0, 0, 0}}, {3, {0, 0, 3}, Vec3{}}, {6, {3, 0, 3}}});
        row("a creep", {{0, {0, 0, 0}}, {40, {0.8, 0, 0}}});
        row("nowhere", {{0, {1, 0, 1}}, {2, {1, 0, 1}}});
        row("a late start", {{2, {0, 0, 0}}, {5, {0, 0, 4}}});
        row("a hill", {{0, {0, 0, 0}}, {3, {0, 0.5, 3}}, {6, {0, 0, 6}}});
    }
    void staysPlantedOnAwkwardPaths()
    {
        QFETCH(const std::vector<PathPoint>, points);
        const Scene scene = walking(madeCapture(), points);
        const Footage walk(scene.withTiming({.fps = 97, .length = points.back().time + 2}));
        QVERIFY(animation::quantile(walk.slides(), 0.99) <= 0.02);
        for (int frame = 0; frame < walk.last(); ++frame) {
            for (std::size_t point = 0; point < walk.poses[0].size(); ++point)
                QVERIFY((walk.poses[frame + 1][point] - walk.poses[frame][point]).norm() * walk.fps < 9);
            const animation::Limb &leg = walk.figure.humanoid().legs[0];
            VERIFY_NEAR(leg.length(walk.poses[frame]), leg.length(walk.poses[0]), 1e-9);
        }
        VERIFY_NEAR(walk.speed(0, walk.last() - 1) + walk.speed(1, walk.last() - 1), 0, 1e-6);
    }

    void locksEvenACrudeWalkUnlessToldNotTo()
    {
        const QTemporaryDir folder;
        const Scene crude = sceneAt(writeFile(folder.filePath("crude.bvh"), Human{.zUp = true}.bvh()));
        const Scene locked = walking(crude, pathOf("circle", 0.9));
        QVERIFY(mean(Footage(locked).slides()) < 0.002);
        QVERIFY(mean(Footage(edit::setValue(locked, catalog(), characterIn(locked), "footLock", false)).slides()) >
                0.05);
    }

    void keysAddToAWalkAndLeaveItsFeet()
    {
        const Scene plain = walking(madeCapture(), pathOf("circle", 1.2));
        const Footage before(plain);
        Node hips = plain.node(before.figure.nodeOf(before.figure.humanoid().hips));
        hips.curves["translation.y"] = makeCurve({{0, -0.1}});
        const Scene crouching = plain.withNode(hips);
        const Footage after(crouching);
        const eval::ChannelFunction shown(crouching, catalog(), {hips.id, "translation.y"});
        const int ankle = before.figure.humanoid().legs[1].end;
        for (int frame = 0; frame < before.last(); frame += 7) {
            VERIFY_NEAR(after.hips(frame).y(), before.hips(frame).y() - 0.1, 1e-9);
            VERIFY_NEAR(shown.value(frame / after.fps), after.hips(frame).y(), 1e-9);
            VERIFY_NEAR((after.poses[frame][ankle] - before.poses[frame][ankle]).norm(), 0, 1e-6);
        }
    }

    void isTheSameInEveryFormatAndWhenTrimmed()
    {
        const Scene scene = walking(madeCapture(), pathOf("eight", 1.2));
        const Footage whole(scene);
        const Footage saved(exported(scene, "anim"));
        const Footage cut(*edit::trim(scene, catalog(), {200, 300}));
        for (int frame = 0; frame <= 100; frame += 10) {
            QVERIFY(saved.poses[frame] == whole.poses[frame]);
            VERIFY_NEAR((cut.poses[frame].back() - whole.poses[200 + frame].back()).norm(), 0, 1e-6);
        }

        REQUIRE_TEST_DATA();
        const Footage acclaim(exported(walking(captureNamed("acclaim/08_01.amc"), pathOf("circle", 1.5)), "amc"));
        QVERIFY(mean(acclaim.slides()) <= 0.002);
    }

    void aClosedPathLoops()
    {
        std::vector<PathPoint> points = pathOf("circle", pi / 2);
        points.pop_back();
        const Scene open = walking(madeCapture(), points);
        const Scene closed = edit::setValue(open, catalog(), NodeId("path"), "closed", true);
        const Footage walk(closed.withTiming({.fps = 10, .length = 17}));
        for (int frame = 0; frame < 90; ++frame)
            VERIFY_NEAR((walk.poses[frame].back() - walk.poses[frame + 80].back()).norm(), 0, 0.002);
    }

    void duplicatesShareOnePlan()
    {
        const Scene one = walking(madeCapture(), pathOf("line", 1.2)).withTiming({.length = 5});
        const edit::NodeEdit two = *edit::duplicateNodes(one, catalog(), {characterIn(one)});
        const Scene scene = edit::setValue(two.scene, catalog(), two.nodes.front(), "follow.delay", -1.0);
        const eval::CompiledScene compiled(scene, catalog());
        const std::vector<eval::Player> &performers = compiled.travel().players();
        QVERIFY(performers.at(0).role.source == performers.at(1).role.source);
        eval::Frame frame;
        frame.evaluate(compiled, 2);
        VERIFY_NEAR(frame.world(performers[0].character).translation().z(), 2.4, 1e-6);
        VERIFY_NEAR(frame.world(performers[1].character).translation().z(), 3.6, 1e-6);
    }

    void particlesSeeAWalkingHand()
    {
        const Scene walk = walking(madeCapture(), pathOf("circle", 1.2));
        const eval::Binding figure(walk, catalog(), scene::charactersOf(walk).front());
        const NodeId hand = walk.node(figure.nodeOf(figure.humanoid().arms[0].end)).id;
        const Scene scene = edit::addNode(walk, makeNode("sparks", "particles", hand.text()))->scene;
        const auto emitterIn = [](const Scene &in) {
            const eval::CompiledScene compiled(in, catalog());
            eval::Frame frame;
            frame.evaluate(compiled, 3.21);
            return Vector3(frame.world(in.indexOf(NodeId("sparks"))).translation());
        };
        const auto partOf = [](const Scene &whole) {
            return eval::simulatedPart(whole, catalog(), whole.indexOf(NodeId("sparks")));
        };
        QVERIFY(emitterIn(partOf(scene)) == emitterIn(scene));
        QVERIFY(partOf(*edit::movePoint(scene, catalog(), NodeId("path"), 3, {1, 0, 1})) != partOf(scene));
        QVERIFY(partOf(edit::setValue(scene, catalog(), characterIn(scene), "show.footprints", true)) == partOf(scene));
    }

    void aWalkInPlaceGoesForwardsThoughItsToesDrag()
    {
        const Scene capture = madeCapture();
        const int character = scene::charactersOf(capture).front();
        const eval::Binding figure(capture, catalog(), character);
        const animation::Skeleton &rig = figure.skeleton();
        const animation::Loop clean = eval::loopOf(capture, character, figure)->loop;
        const std::vector<animation::ModelPose> poses = animation::modelPoses(rig, clean.inPlace);
        const int last = static_cast<int>(clean.inPlace.size()) - 1;
        std::vector<animation::Pose> dragging = clean.inPlace;
        for (int frame = 0; frame <= last; ++frame) {
            for (const animation::Limb &leg : rig.humanoid.legs) {
                if (poses[frame % last + 1].positions[leg.end].z() > poses[frame % last].positions[leg.end].z())
                    dragging[frame].translations[leg.ball].y() -= 0.25;
            }
        }
        const animation::Loop loop(rig, {clean.fps, dragging}, {0, last});
        VERIFY_NEAR(animation::headingOf(rig.humanoid, animation::ModelPose(rig, loop.inPlace[0]).positions),
                    animation::headingOf(rig.humanoid, poses[0].positions), 0.1);
        VERIFY_NEAR(loop.stride, clean.stride, 0.1 * clean.stride);
    }

    void saysWhyItCannotWalk()
    {
        const QTemporaryDir folder;
        const auto whyNot = [](const Scene &capture, double end = 4) {
            const edit::NodeEdit added = *edit::addPath(capture, catalog(), "path", {{0, {0, 0, 0}}, {end, {0, 0, 4}}});
            return edit::walkPath(added.scene, catalog(), characterIn(capture), added.nodes.front()).error().cause;
        };
        VERIFY_CONTAINS(whyNot(legScene()), "no legs");
        VERIFY_CONTAINS(whyNot(sceneAt(writeFile(folder.filePath("sits.bvh"), Human{.action = Human::Sits}.bvh()))),
                        "no cycle");
        VERIFY_CONTAINS(whyNot(*edit::trim(madeCapture(), catalog(), {0, 0})), "no cycle");
        VERIFY_CONTAINS(whyNot(madeCapture(), 5000), "the most is 3600 s");
        VERIFY_CONTAINS(whyNot(sceneAt(writeFile(folder.filePath("dance.bvh"), Human{.pace = 0.2}.bvh()))),
                        "as in a dance");
    }
};

QTEST_GUILESS_MAIN(WalkTest)

} // namespace walk_test

#include "WalkTest.moc"
