#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/nodes/Walker.h"
#include "tests/model/motion/Footage.h"
#include "tests/model/motion/Takes.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

namespace actions_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using kinematics::Vector3;

namespace {

const std::vector<PathPoint> line{{0, {0, 0, 0}}, {8, {0, 0, 9.6}}};

/// It stands with its left arm raised, and bobs.
Scene wave()
{
    return madeStand("wave", {{"LeftArm/rotation.z", {{0, 140}, {1, 120}, {2, 150}, {3, 120}, {4, 140}}},
                              {"Hips/translation.y", {{0, 0}, {1, -0.15}, {2, 0}, {3, -0.15}, {4, 0}}}});
}

Scene withWaveAt(const Scene &scene, double start, bool isUpperBody = false)
{
    const NodeId id = characterIn(scene);
    const Scene more = withTakes(scene, {wave()});
    const Scene placed = *edit::appendClip(more, catalog(), id, more.find(id)->unplayed.back(), start);
    Strip strip = placed.find(id)->strips.back();
    strip.upperBody = isUpperBody;
    return *edit::setStrip(placed, id, static_cast<int>(placed.find(id)->strips.size()) - 1, strip);
}

bool waves(const Footage &footage, double time)
{
    const animation::Positions &pose = footage.poses[static_cast<std::size_t>(time * footage.fps)];
    return pose[footage.figure.humanoid().arms[0].end].y() > pose[footage.figure.humanoid().arms[0].upper].y();
}

/// The metres that feet slide at these times while they are within 3 mm of the floor.
double skating(const Footage &footage, Interval times)
{
    double sum = 0;
    for (int frame = footage.framesIn(times).first; frame <= footage.framesIn(times).last; ++frame) {
        for (int side = 0; side < 2; ++side) {
            if (std::max(footage.height(side, frame), footage.height(side, frame + 1)) < 0.003)
                sum += footage.speed(side, frame) / footage.fps;
        }
    }
    return sum;
}

Scene takeNamed(const QString &name)
{
    if (name.contains('/'))
        return sceneAt(testDataPath(name));
    return name == "wave" ? wave() : madeGait(name, name == "run" ? 3.2 : name == "walk" ? 1.4 : 0.8);
}

} // namespace

class ActionsTest : public QObject
{
    Q_OBJECT

private slots:
    void anActionPlaysWhereItIsPutAndTheWalkResumes_data()
    {
        QTest::addColumn<bool>("isWalker");
        QTest::newRow("a capture") << false;
        QTest::newRow("the walker") << true;
    }

    void anActionPlaysWhereItIsPutAndTheWalkResumes()
    {
        QFETCH(const bool, isWalker);
        const Scene plain =
            walking(isWalker ? edit::addWalker(Scene(), catalog())->scene : madeGait("walk", 1.2), line);
        const Scene scene = withWaveAt(plain, 3);
        QVERIFY(scene.timing().length > 11);
        const Footage shot(scene, {60, 14});
        QVERIFY(!waves(shot, 2.9) && waves(shot, 3.7) && waves(shot, 6.3) && !waves(shot, 7.1));
        VERIFY_NEAR(onGround(shot.hips(230) - shot.hips(370)).norm(), 0, 0.05);
        VERIFY_NEAR(shot.hips(300).z(), 3.4, 0.5);
        VERIFY_NEAR(shot.hips(600).z() - shot.hips(540).z(), 1.2, 0.05);
        VERIFY_NEAR(shot.hips(shot.last()).z(), 9.6, 0.15);
        VERIFY_NEAR(skating(shot, {2, 8}), 0, 0.05);
        QVERIFY(shot.acceleration({2, 8}) < 1.5 * Footage(plain, {60, 8}).acceleration({1, 7}));
    }

    void theUpperBodyWavesWhileTheLegsWalk()
    {
        const Scene plain = walking(madeGait("walk", 1.2), line);
        const Footage before(plain);
        const Footage after(exported(withWaveAt(plain, 3, true).withTiming(plain.timing()), "anim"));
        QVERIFY(!waves(after, 2.9) && waves(after, 3.5) && waves(after, 6.5) && !waves(after, 7.1));
        for (int frame = 0; frame <= before.last(); ++frame) {
            for (const animation::Limb &leg : before.figure.humanoid().legs)
                QVERIFY2((after.poses[frame][leg.end] - before.poses[frame][leg.end]).norm() < 1e-4,
                         QByteArray::number(frame));
        }
    }

    void aNodIsAnActionToo()
    {
        const Scene more = withTakes(walking(madeGait("walk", 1.2), line),
                                     {madeStand("nod", {{"Head/rotation.x", {{0, 0}, {1, 9}, {2, 0}}}})});
        const Footage shot(*edit::appendClip(more, catalog(), characterIn(more), ClipId("nod"), 3));
        VERIFY_NEAR(shot.hips(360).z() - shot.hips(240).z(), 0, 0.05);
    }

    void anActionThatLoopsIsPlayedAgainExactly()
    {
        for (const bool isUpperBody : {false, true}) {
            const Scene once = withWaveAt(walking(madeGait("walk", 1.2), line), 1, isUpperBody);
            const Scene twice = *edit::duplicateStrip(once, catalog(), characterIn(once), 1);
            const Strip &again = twice.find(characterIn(twice))->strips.back();
            VERIFY_NEAR(again.start + again.fade, 5, 1e-4);
            QVERIFY(waves(Footage(twice), 5));
        }
    }

    void aFadeKeepsContactsAndIsNoRougherThanItsTakes_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        const auto row = [](const QString &from, const QString &to) {
            QTest::newRow(qPrintable(from + " to " + to)) << from << to;
        };
        row("stroll", "walk");
        row("walk", "run");
        row("run", "wave");
        row("wave", "walk");
        const QString games = "takes/locomotion/games105_%1.bvh";
        row(games.arg("run"), games.arg("idle"));
        row(games.arg("idle"), games.arg("walk"));
        row(games.arg("walk"), games.arg("run"));
    }

    void aFadeKeepsContactsAndIsNoRougherThanItsTakes()
    {
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        if (from.contains('/'))
            REQUIRE_TEST_DATA();
        const Scene first = takeNamed(from);
        const Scene scene = *edit::appendMotion(first, catalog(), characterIn(first), takeNamed(to));
        const Strip &strip = scene.find(characterIn(scene))->strips[1];
        const Interval fade{strip.start, strip.start + strip.fade};
        const Footage shot(scene);
        const double own = std::max(Footage(first).acceleration(), Footage(takeNamed(to)).acceleration());
        VERIFY_NEAR(shot.acceleration({fade.min - 0.05, fade.max + 0.05}) / own, 0, 1.5);
        if (!from.contains('/'))
            VERIFY_NEAR(skating(shot, fade), 0, 0.03);
        // Nobody stops harder than at half of gravity.
        const auto speedAt = [&](double time) {
            const int frame = std::clamp(static_cast<int>(time * shot.fps), 0, shot.last() - 6);
            return onGround(shot.hips(frame + 6) - shot.hips(frame)).norm() * shot.fps / 6;
        };
        VERIFY_NEAR((speedAt(fade.max) - speedAt(fade.min - 0.1)) / strip.fade, 0, 4.9);
    }

    void aLoopRepeatsExactly()
    {
        const Scene take = madeGait("walk", 1.2);
        for (const bool inPlace : {false, true}) {
            const Scene once = edit::makeLoop(take, catalog(), characterIn(take), inPlace)->scene;
            Scene often = once;
            for (int lap = 1; lap < 5; ++lap)
                often = *edit::duplicateStrip(often, catalog(), characterIn(often), 0);
            const Footage one(once);
            const Footage five(often);
            QCOMPARE(five.last(), 5 * one.last());
            for (int frame = 0; frame < five.last(); ++frame) {
                const int laps = frame / one.last();
                const Vector3 gone = laps * (one.hips(one.last()) - one.hips(0));
                for (std::size_t point = 0; point < one.poses[0].size(); ++point)
                    VERIFY_NEAR((five.poses[frame][point] - one.poses[frame % one.last()][point] - gone).norm(), 0,
                                1e-5);
            }
        }
    }
};

QTEST_GUILESS_MAIN(ActionsTest)

} // namespace actions_test

#include "ActionsTest.moc"
