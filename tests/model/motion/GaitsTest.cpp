#include "model/eval/characters/Gaits.h"

#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "tests/model/motion/Footage.h"
#include "tests/model/motion/Takes.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <ranges>

namespace gaits_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using kinematics::Vector3;
using Kind = animation::FoundGait::Kind;

namespace {

constexpr double rampTime = 22;

double rampSpeed(double time)
{
    return 3.5 * std::pow(std::sin(std::numbers::pi * std::clamp((time - 1) / (rampTime - 2), 0.0, 1.0)), 2);
}

/// A winding way from rest up to 3.5 m/s and back.
std::vector<PathPoint> ramp()
{
    constexpr double step = 0.01;
    std::vector<PathPoint> points;
    Vector3 place = Vector3::Zero();
    double gone = 0;
    for (int at = 0; at * step <= rampTime; ++at) {
        const Vector3 velocity = animation::yaw(0.9 * std::sin(gone / 6)) * Vector3(0, 0, rampSpeed(at * step));
        if (at % 50 == 0)
            points.push_back({at * step, kinematics::toValue(place), kinematics::toValue(velocity)});
        place += step * velocity;
        gone += step * velocity.norm();
    }
    return points;
}

std::vector<PathPoint> line(double speed, double seconds = 6)
{
    return {{0, {0, 0, 0}}, {seconds, {0, 0, seconds * speed}}};
}

Scene shared(const QString &name)
{
    return sceneAt(testDataPath("takes/locomotion/" + name + ".bvh"));
}

/// It nods, so that it can be told from the stand that has no clip.
Scene idle()
{
    return madeStand("idle", {{"Head/rotation.x", {{0, 0}, {2, 12}, {4, 0}}}});
}

Scene setNamed(const QString &name)
{
    if (name == "ours")
        return withTakes(madeGait("walk", 1.3), {madeGait("run", 3.2), idle()});
    if (name == "a walk alone" || name == "a run alone")
        return madeGait("take", name == "a walk alone" ? 1.3 : 3.2);
    if (name == "the walker")
        return edit::addWalker(Scene(), catalog())->scene;
    if (name == "games105")
        return withTakes(shared("games105_walk"), {shared("games105_idle"), shared("games105_run"),
                                                   shared("games105_turn_left"), shared("games105_turn_right")});
    if (name == "two skeletons")
        return withTakes(sceneAt(testDataPath("mocap/acclaim/08_01.amc")),
                         {shared("games105_run"), shared("games105_idle")});
    return shared(name);
}

std::shared_ptr<const eval::Locomotion> locomotionIn(const Scene &scene)
{
    const int character = charactersOf(scene).front();
    return eval::locomotionOf(scene, catalog(), character, {scene, catalog(), character});
}

/// Against the first frame, in which it stands: a foot's joints may lie above its sole.
double liftOf(const Footage &footage, int side, int frame)
{
    return footage.height(side, frame) - std::max(footage.height(0, 0), footage.height(1, 0));
}

bool flies(const Footage &footage, int frame)
{
    return std::min(liftOf(footage, 0, frame), liftOf(footage, 1, frame)) > 0.01;
}

/// The frames at which a foot comes down to stay.
std::vector<int> landings(const Footage &footage)
{
    std::vector<int> frames;
    for (int frame = 1; frame + 3 < footage.last(); ++frame) {
        for (int side = 0; side < 2; ++side) {
            const auto isDown = [&](int at) { return liftOf(footage, side, at) < 0.002; };
            if (!isDown(frame - 1) && isDown(frame) && isDown(frame + 1) && isDown(frame + 2))
                frames.push_back(frame);
        }
    }
    return frames;
}

/// Over the standing ankle, since captured toes go through the floor.
double meanHipHeight(const Footage &footage)
{
    std::vector<double> hips(footage.last());
    std::vector<double> ankles(footage.last());
    for (int frame = 0; frame < footage.last(); ++frame) {
        hips[frame] = footage.hips(frame).y();
        const std::array<animation::Limb, 2> &legs = footage.figure.humanoid().legs;
        ankles[frame] = std::min(footage.poses[frame][legs[0].end].y(), footage.poses[frame][legs[1].end].y());
    }
    return mean(hips) - animation::quantile(ankles, 0.25);
}

} // namespace

class GaitsTest : public QObject
{
    Q_OBJECT

private slots:
    void goesFromRestToARunAndBack_data()
    {
        QTest::addColumn<QString>("set");
        QTest::addColumn<bool>("isShared");
        for (const char *set : {"ours", "a walk alone", "a run alone", "the walker"})
            QTest::newRow(set) << set << false;
        for (const char *set : {"games105", "walks_and_runs", "two skeletons"})
            QTest::newRow(set) << set << true;
    }

    void goesFromRestToARunAndBack()
    {
        QFETCH(const QString, set);
        QFETCH(const bool, isShared);
        if (isShared)
            REQUIRE_TEST_DATA();
        const Footage walk(walking(setNamed(set), ramp()), {60, rampTime});
        const animation::Path path(ramp(), false);
        std::vector<double> slides;
        for (int frame = 1; frame < walk.last(); ++frame) {
            QVERIFY(onGround(walk.hips(frame) - path.position(frame / walk.fps)).norm() < 0.15);
            QVERIFY(!flies(walk, frame) || rampSpeed(frame / walk.fps) > 1.6);
            for (int side = 0; side < 2; ++side) {
                QVERIFY(walk.height(side, frame) > -0.005);
                if (std::max({liftOf(walk, side, frame - 1), liftOf(walk, side, frame),
                              liftOf(walk, side, frame + 1)}) < 0.001)
                    slides.push_back(walk.speed(side, frame));
            }
        }
        VERIFY_NEAR(mean(slides), 0, 0.002);

        const std::vector<int> steps = landings(walk);
        VERIFY_NEAR(std::ssize(steps), 40, 12);
        for (std::size_t at = 2; at < steps.size(); ++at) {
            const double speed = rampSpeed(steps[at - 1] / walk.fps);
            if (speed > 0.3)
                VERIFY_NEAR(2 * walk.fps / (steps[at] - steps[at - 2]), 2.4, 1.2);
            const auto inFlight = [&](int frame) { return flies(walk, frame); };
            QVERIFY(speed < 3 || std::ranges::any_of(std::views::iota(steps[at - 1], steps[at]), inFlight));
        }
        // It changes gait from 1.7 m/s to 2.7.
        const double running = walk.acceleration({8.5, 13.5});

        VERIFY_NEAR(std::max(walk.acceleration({5.9, 7.9}), walk.acceleration({14.1, 16.1})) / running, 0, 1.5);
    }

    void atItsOwnSpeedAGaitIsItself_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("our own") << QString();
        for (const char *file : {"mocap/acclaim/08_01_cycle.amc", "mocap/bvh/mixamo_6ch_walk.bvh",
                                 "takes/locomotion/games105_walk.bvh", "takes/locomotion/games105_run.bvh"})
            QTest::newRow(file) << file;
    }

    void atItsOwnSpeedAGaitIsItself()
    {
        QFETCH(const QString, file);
        if (!file.isEmpty())
            REQUIRE_TEST_DATA();
        const Scene capture = file.isEmpty() ? madeCapture() : sceneAt(testDataPath(file));
        const edit::MadeLoop loop = *edit::makeLoop(capture, catalog(), characterIn(capture), false);
        const Footage take(loop.scene);
        const Footage walk(walking(capture, line(loop.speed)));
        VERIFY_NEAR(meanHipHeight(walk), meanHipHeight(take), 0.02);
        VERIFY_NEAR(walk.straightestKnee(), take.straightestKnee(), 5);
        VERIFY_NEAR(walk.swingHeight() / take.swingHeight(), 1, 0.15);
    }

    void strideAndCadenceShareAChangeOfSpeed()
    {
        const Scene take = madeGait("walk", 1.2);
        const auto stepsAt = [&](double speed) { return Footage(walking(take, line(speed, 20))).stepCount(); };
        VERIFY_NEAR(1.0 * stepsAt(1.6) / stepsAt(0.8), std::numbers::sqrt2, 0.15);
    }

    void findsEachGaitOfALongTake()
    {
        const std::vector<PathPoint> points{{0, {0, 0, 0}, Vec3{}},
                                            {3, {0, 0, 0}, Vec3{}},
                                            {4, {0, 0, 0.5}, Vec3{0, 0, 1}},
                                            {9, {0, 0, 5.5}, Vec3{0, 0, 1}},
                                            {11, {0, 0, 10}, Vec3{0, 0, 3.5}},
                                            {15, {0, 0, 24}, Vec3{0, 0, 3.5}}};
        const auto found = locomotionIn(exported(walking(setNamed("the walker"), points)));
        const auto has = [&](Kind kind, double speed, Interval times) {
            return std::ranges::any_of(found->gaits, [&](const eval::OfferedGait &gait) {
                return gait.isUsed && gait.found->kind == kind && std::abs(gait.found->speed() - speed) < 0.1 &&
                       times.contains(gait.times.min) && times.contains(gait.times.max);
            });
        };
        QVERIFY(has(Kind::Idle, 0, {0, 3.2}) && has(Kind::Walk, 1, {3.8, 9.2}) && has(Kind::Run, 3.5, {10.8, 15.1}));

        REQUIRE_TEST_DATA();
        const auto real = locomotionIn(shared("walks_and_runs"));
        for (const Kind kind : {Kind::Idle, Kind::Walk, Kind::Run})
            QVERIFY(std::ranges::any_of(
                real->gaits, [&](const eval::OfferedGait &gait) { return gait.isUsed && gait.found->kind == kind; }));
    }

    void aGaitThatIsSwitchedOffIsNotUsed()
    {
        const Scene walk = madeGait("walk", 1.3);
        const Scene both = walking(withTakes(walk, {madeGait("run", 3.2)}), line(3));
        const auto switched = [](const Scene &scene, std::size_t number, bool isOn) {
            const eval::OfferedGait gait = locomotionIn(scene)->gaits.at(number);
            return edit::switchGait(scene, gait.clip->id, gait.times, isOn);
        };
        const Scene off = exported(switched(both, 1, false), "anim");
        const Vector3 hand = Footage(walking(walk, line(3))).poses[100].back();
        VERIFY_NEAR((Footage(off).poses[100].back() - hand).norm(), 0, 1e-3);
        QVERIFY((Footage(both).poses[100].back() - hand).norm() > 0.02);
        QVERIFY(switched(off, 1, true) == both);
        VERIFY_NEAR(Footage(switched(both, 0, false)).hips(120).z(), 6, 0.15);
        VERIFY_CONTAINS(locomotionIn(switched(off, 0, false))->repertoire.error().cause, "switched off");
    }

    void atRestItIdlesOrBreathes()
    {
        const std::vector<PathPoint> late{{0, {0, 0, 0}, Vec3{}}, {9, {0, 0, 0}, Vec3{}}, {13, {0, 0, 4}, Vec3{}}};
        const auto nodOf = [](const Footage &rest) {
            const int head = rest.figure.humanoid().head;
            const auto tip = [&](const animation::Positions &pose) {
                return (pose[head + 1] - pose[head]).normalized().z();
            };
            const auto [least, most] = std::ranges::minmax(std::span(rest.poses).first(500), {}, tip);
            return kinematics::toDegrees(tip(most) - tip(least));
        };
        const Footage plain(walking(madeGait("walk", 1.3), late));
        // The idle comes first, and the walk is only in its library.
        const Footage idling(walking(withTakes(idle(), {madeGait("walk", 1.3)}), late));
        VERIFY_NEAR(nodOf(idling), 12, 3);
        VERIFY_NEAR(nodOf(plain), 2, 1.5);
        const Footage walker(walking(setNamed("the walker"), late), {60, 13});
        const auto head = [&](const animation::Positions &pose) { return pose[walker.figure.humanoid().head].x(); };
        const auto [left, right] = std::ranges::minmax(std::span(walker.poses).first(500), {}, head);
        VERIFY_NEAR(head(right) - head(left), 0.04, 0.035);
        for (const Footage *rest : {&plain, &idling, &walker}) {
            for (int frame = 0; frame < 500; ++frame)
                VERIFY_NEAR(rest->speed(0, frame) + rest->speed(1, frame), 0, 1e-4);
            QVERIFY(rest->stepCount() >= 5 && mean(rest->slides()) < 0.002);
        }
    }

    void turnedItUsesTheGaitThatGoesThatWay()
    {
        Scene back = madeGait("back", 0.8, 180);
        Node arm = *back.find(NodeId("LeftArm"));
        arm.curves["rotation.z"] = makeCurve({{0, 80}});
        back = exported(back.withNode(arm), "bvh", "back");
        const Scene scene = walking(withTakes(madeGait("walk", 1.3), {back}), line(0.8));
        for (const double turn : {0.0, 180.0}) {
            const Footage walk(edit::setValue(scene, catalog(), characterIn(scene), "turn", turn));
            const animation::HumanoidMap &body = walk.figure.humanoid();
            VERIFY_NEAR(std::cos(animation::headingOf(body, walk.poses[150])), turn == 0 ? 1 : -1, 0.05);
            QCOMPARE(walk.poses[150][body.arms[0].end].y() > 1.1, turn != 0);
            VERIFY_NEAR(mean(walk.slides()), 0, 0.002);
        }
    }

    void aCharacterThatPlaysNoWalkTakesOneFromItsLibrary()
    {
        const Scene nod = withTakes(madeStand("nod", {{"Head/rotation.x", {{0, 0}, {1, 9}, {2, 0}}}}),
                                    {idle(), madeGait("walk", 1.3)});
        for (const Scene &scene : {nod, *edit::removeStrip(nod, characterIn(nod), 0)}) {
            const Scene walked = walking(scene, line(1.3));
            VERIFY_NEAR(Footage(walked).hips(120).z(), 2.6, 0.1);
            QStringList used;
            for (const auto found = locomotionIn(walked); const eval::OfferedGait &gait : found->gaits)
                used << QStringList(gait.isUsed ? 1 : 0, gait.clip->name);
            QCOMPARE(used, (QStringList{"walk", "idle"}));
        }
    }

    void generatedMotionIsPutOnTheFloor()
    {
        REQUIRE_TEST_DATA();
        for (const char *file : {"faults/false_bob.bvh", "takes/hard/generated_walk.bvh"}) {
            const Footage walk(walking(sceneAt(testDataPath(file)), line(1)));
            for (int frame = 0; frame <= walk.last(); ++frame)
                VERIFY_NEAR(std::min(walk.height(0, frame), walk.height(1, frame)), 0, 0.01);
        }
    }

    void aKickIsNoGait()
    {
        Scene kicking = madeGait("kick", 0.6);
        const double cycle = edit::makeLoop(kicking, catalog(), characterIn(kicking), false)->duration;
        Node thigh = *kicking.find(NodeId("LeftUpLeg"));
        Curve kick = makeCurve({{0, 0}, {0.7 * cycle, 0}, {0.85 * cycle, -85}, {cycle, 0}});
        for (int lap = 1; lap * cycle < 4; ++lap) {
            for (int at = 1; at < 4; ++at)
                kick.keys.push_back({kick.keys[at].time + lap * cycle, kick.keys[at].value});
        }
        thigh.curves["rotation.x"] = kick;
        VERIFY_CONTAINS(locomotionIn(exported(kicking.withNode(thigh)))->repertoire.error().cause,
                        "no cycle of a walk or a run");
    }

    void anEvenPathKeepsOneSpeed()
    {
        const Scene drawn = walking(
            madeGait("walk", 1.3),
            {{0, {0, 0, 0}, Vec3{}}, {1.5, {1, 0, 1}}, {6, {0, 0, 7}}, {7, {2, 0, 8}}, {11, {6, 0, 8}, Vec3{}}});
        const auto surgeOf = [](const Footage &walk) {
            std::vector<double> speeds;
            speeds.reserve(28);
            for (int frame = 120; frame < 540; frame += 15) {
                double gone = 0;
                for (int at = frame - 30; at < frame + 30; at += 15)
                    gone += onGround(walk.hips(at + 15) - walk.hips(at)).norm();
                speeds.push_back(gone);
            }
            return std::ranges::max(speeds) / std::ranges::min(speeds);
        };
        const Scene even = edit::setValue(drawn, catalog(), NodeId("path"), "even", true);
        QVERIFY(surgeOf(Footage(drawn)) > 1.5);
        VERIFY_NEAR(surgeOf(Footage(even)), 1, 0.1);
        VERIFY_NEAR(onGround(Footage(even).hips(660) - Vector3(6, 0, 8)).norm(), 0, 0.1);
        // A time that is typed is meant.
        QVERIFY(surgeOf(Footage(*edit::setPointTime(even, catalog(), NodeId("path"), 2, 3))) > 1.5);
    }
};

QTEST_GUILESS_MAIN(GaitsTest)

} // namespace gaits_test

#include "GaitsTest.moc"
