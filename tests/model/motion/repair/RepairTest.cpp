#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/repair/Butterworth.h"
#include "tests/model/motion/repair/Seeder.h"
#include "tests/support/Scenes.h"

#include <QDirIterator>

namespace repair_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class RepairTest : public QObject
{
    Q_OBJECT

    static void verifySmoothed(const Scene &clean)
    {
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        const Scene noisy = changed(clean, {}, "rotation", adding({0, maxFrames}, [&](int) { return normal(random); }));
        const Poses truth = posesOf(clean);
        const Poses smoothed = posesOf(fixed(noisy, {{Kind::Jitter}}));
        QVERIFY(meanAcceleration(posesOf(noisy)) > 10 * meanAcceleration(truth));
        VERIFY_NEAR(meanAcceleration(smoothed) / meanAcceleration(truth), 1, 0.5);
        VERIFY_NEAR(meanDistance(smoothed, truth), 0, 0.008);
    }

private slots:
    void theFilterIsButterworthAndDelaysNothing()
    {
        for (const double frequency : {0.01, 0.05, 0.2}) {
            std::vector<animation::repair::Sample> wave(600);
            for (int at = 0; at < 600; ++at)
                wave[at] = {std::sin(2 * std::numbers::pi * frequency * at), 3 + 0.5 * at, 0, 0};
            const auto slow = animation::repair::lowPassed(wave, 0.05);
            const double gain =
                1 / (1 + std::pow(std::tan(std::numbers::pi * frequency) / std::tan(std::numbers::pi * 0.05), 4));
            for (int at = 0; at < 600; ++at) {
                VERIFY_NEAR(slow[at].x(), gain * wave[at].x(), at > 100 && at < 500 ? 1e-6 : 2);
                VERIFY_NEAR(slow[at].y(), wave[at].y(), 1e-9);
            }
        }
    }

    void jitterGoesAndTheMotionStays()
    {
        verifySmoothed(made({.fps = 120}));
        QVERIFY(checked(made({.fps = 20, .noise = 1})).summary(Kind::Jitter).count >= 20);
        QCOMPARE(faultsOf(fixed(made({.fps = 20, .noise = 1}))), "");
        REQUIRE_TEST_DATA();
        verifySmoothed(load(capture("08_01.amc")));
    }

    void aSecondFixChangesNothingInWhatCameOutClean()
    {
        REQUIRE_TEST_DATA();
        int count = 0;
        for (QDirIterator files(testDataPath("mocap"), {"*.amc", "*.bvh"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            const Scene once = fixed(load(path));
            // What could not be mended without harm may be tried again.
            if (!faultsOf(once).isEmpty())
                continue;
            ++count;
            QVERIFY2(fixed(once) == once, qPrintable(path));
            const QString after = faultsOf(throughFile(once, path.right(3).toLower()));
            QVERIFY2(after.isEmpty(), qPrintable(path + " read again: " + after));
        }
        QVERIFY(count > 10);
    }

    void aStrayFirstFrameIsDropped()
    {
        const Scene clean = made({});
        const Scene stray = changed(clean, {}, "rotation", [](auto &samples) { samples[0] = 0; });
        QCOMPARE(faultsOf(stray), "pelvis snaps to a T-pose for 1 frame at 0-0");
        QVERIFY(fixed(stray, {{Kind::Spike}}) == stray);
        QVERIFY(fixed(stray) == *edit::trimFirstSample(clean, idOf(clean)));
    }

    void aHeldTPoseIsOneFault()
    {
        const Scene clean = made({.fps = 30});
        const auto held = [](const Scene &scene, FrameRange frames) {
            return changed(scene, {}, "rotation",
                           [=](auto &samples) { std::fill_n(samples.begin() + frames.first, frames.count(), 0); });
        };
        const Scene both = held(held(clean, {0, 4}), {148, 150});
        QCOMPARE(faultsOf(both),
                 "pelvis snaps to a T-pose for 5 frames at 0-4; pelvis snaps to a T-pose for 3 frames at 148-150");
        const Poses whole = posesOf(clean);
        const Poses kept = posesOf(fixed(both));
        QCOMPARE(kept.size(), 143U);
        VERIFY_NEAR(meanDistance(kept, Poses(whole.begin() + 5, whole.end() - 3)), 0, 1e-6);
        QCOMPARE(faultsOf(fixed(both, edit::RepairScope::of(checked(both).findings[1]))),
                 "pelvis snaps to a T-pose for 5 frames at 0-4");

        const Scene middle = held(clean, {70, 72});
        QVERIFY(faultsOf(middle).startsWith("pelvis snaps to a T-pose for 3 frames at 70-72"));
        VERIFY_NEAR(meanDistance(posesOf(fixed(middle)), whole), 0, 0.002);

        // One who stands in a T-pose for a calibration is not stray because two markers glitch.
        Scene glitch = held(clean, {0, 150});
        for (const char *joint : {"left_shoulder", "left_elbow"})
            glitch = changed(glitch, joint, "rotation.z", adding({20, 20}, [](int) { return 40; }));
        QCOMPARE(checked(glitch).summary(Kind::TPose).count, 0);
        QCOMPARE(checked(glitch).summary(Kind::Spike).count, 2);
    }

    void aPauseIsSpreadOut()
    {
        const auto repeat = [](std::vector<double> &samples) {
            std::shift_right(samples.begin() + 40, samples.end(), 2);
            samples[41] = samples[40];
        };
        const Scene paused = changed(made({.fps = 30}), {}, {}, repeat);
        QCOMPARE(faultsOf(paused), "pelvis is frozen for 2 frames at 41-42");
        QCOMPARE(faultsOf(fixed(paused)), "");
        const Poses poses = posesOf(fixed(paused));
        for (std::size_t frame = 1; frame < poses.size(); ++frame)
            VERIFY_NEAR(30 * (poses[frame][0].z() - poses[frame - 1][0].z()), 0.85, 0.2);
    }

    void onlyALoopHasASeam()
    {
        const auto drifting = [](const Scene &scene) {
            const int last = scene.timing().lastFrame();
            return changed(scene, "left_shoulder", "rotation.z",
                           adding({0, last}, [=](int frame) { return 12.0 * frame / last; }));
        };
        for (const int cycles : {1, 3}) {
            const Scene loop = made({.fps = 30, .seconds = cycles * SmplClip::period});
            QCOMPARE(faultsOf(loop), "");
            QCOMPARE(faultsOf(drifting(loop)),
                     QString("left_shoulder jumps 12° where the loop closes at %1-%1").arg(33 * cycles));
            const Poses poses = posesOf(fixed(drifting(loop)));
            for (std::size_t point = 0; point < poses[0].size(); ++point)
                VERIFY_NEAR((poses.back()[point] - poses.back()[0] - poses[0][point] + poses[0][0]).norm(), 0, 0.001);
        }
        QCOMPARE(faultsOf(drifting(made({}))), "");
        QCOMPARE(checked(drifting(made({})), {.isLoop = true}).summary(Kind::Seam).count, 1);
        REQUIRE_TEST_DATA();
        const Change drift = adding({0, 120}, [](int frame) { return frame / 8.0; });
        QVERIFY(isFound(Kind::Seam,
                        {changed(load(capture("08_01_cycle.amc")), "head", "rotation.x", drift), "head", {120, 120}}));
        VERIFY_NEAR(checked(changed(load(capture("08_01_cycle.amc")), "lhumerus", "rotation.x", drift))
                        .summary(Kind::Seam)
                        .size,
                    15, 3);
        QCOMPARE(
            checked(changed(load(capture("08_01.amc")), "lhumerus", "rotation.x", drift)).summary(Kind::Seam).count, 0);
    }

    void aLongLimbsSeamDoesNotHideAHands()
    {
        Scene loop = made({.fps = 30, .seconds = SmplClip::period});
        for (const auto &[joint, degrees] : {std::pair("left_hip", 7.0), std::pair("right_wrist", 14.0)})
            loop = changed(loop, joint, "rotation.z",
                           adding({0, 33}, [by = degrees](int frame) { return by * frame / 33; }));
        VERIFY_CONTAINS(faultsOf(loop), "right_wrist jumps 14°");
    }

    void limitsCountOnlyWhenHeld()
    {
        Node shin = *legScene().find(NodeId("shin"));
        shin.values["limits.rotation.x"] = Vec2{0, 30};
        const Scene free = legScene().withNode(shin);
        QCOMPARE(faultsOf(free), "");
        Node character = free.node(0);
        character.values["clamp"] = true;
        const Scene held = free.withNode(character);
        QCOMPARE(faultsOf(held), "shin is 10° past its limit at 91-120");
        QCOMPARE(std::ranges::max(*fixed(held).clips()[0]->samples("shin", "rotation.x")), 30.0);
    }

    void oneFindingIsMendedAlone()
    {
        Scene scene = made({.fps = 120});
        for (const int frame : {100, 400})
            scene =
                changed(scene, "left_elbow", "rotation.y", adding({frame, frame}, [=](int) { return frame / 5.0; }));
        // The scene shows one sample in four.
        scene = scene.withTiming({30, 5});
        QCOMPARE(faultsOf(scene), "left_elbow spikes by 80° at 100-100; left_elbow spikes by 20° at 25-25");
        QCOMPARE(faultsOf(fixed(scene, edit::RepairScope::of(checked(scene).findings[0]))),
                 "left_elbow spikes by 20° at 25-25");
        QCOMPARE(faultsOf(fixed(scene, {.frames = FrameRange{0, 50}})), "left_elbow spikes by 80° at 100-100");
    }

    void oddInputIsSafe()
    {
        for (int frames = 1; frames < 20; ++frames) {
            const Scene scene = made({.seconds = (frames - 1) / 20.0, .skate = 0.3, .noise = 5});
            for (const animation::Positions &pose : posesOf(fixed(scene, {}, {.isLoop = true})))
                QVERIFY(pose.back().allFinite());
        }
        Progress progress;
        const NodeId figure("figure");
        VERIFY_CONTAINS(
            edit::applyTool(legScene(), catalog(), figure, edit::RepairTool::LockFeet, {}, {}, progress).error().cause,
            "has no legs");
        VERIFY_CONTAINS(eval::check(ballScene(), catalog(), NodeId("ball"), {}, progress).error().cause,
                        "no character");
        progress.cancel();
        QVERIFY(edit::repair(legScene(), catalog(), figure, {}, {}, progress).error() == cancelled());
    }
};

QTEST_GUILESS_MAIN(RepairTest)

} // namespace repair_test

#include "RepairTest.moc"
