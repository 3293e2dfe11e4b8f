#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "tests/model/motion/repair/Seeder.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"

namespace detection_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class DetectionTest : public QObject
{
    Q_OBJECT

private slots:
    void realMovementsAreNoFaults()
    {
        QStringList alarms;
        for (int action = SmplClip::Walks; action <= SmplClip::Kicks; ++action) {
            for (const auto &[fps, size] : {std::pair{20.0, 1.0}, {30.0, 0.6}, {120.0, 1.0}}) {
                const Scene scene = made({static_cast<SmplClip::Action>(action), fps, 5, size});
                if (const QString faults = faultsOf(scene); !faults.isEmpty() || !(fixed(scene) == scene))
                    alarms << QString("action %1 at %2 fps: %3").arg(action).arg(fps).arg(faults);
            }
        }
        QVERIFY2(alarms.isEmpty(), qPrintable(alarms.join('\n').left(900)));
        for (const Human::Action action : {Human::Sits, Human::Lies}) {
            for (const double lift : {0.02, 0.15})
                QCOMPARE(
                    checked(fromBvh(Human{.action = action, .lift = lift}.bvh(), 0.01)).summary(Kind::Floating).count,
                    0);
        }
    }

    void seededFaultsAreFoundAndMended()
    {
        QStringList failures;
        for (const double fps : {20.0, 30.0, 120.0}) {
            const Scene clean = made({.fps = fps});
            Seeder seeder(clean);
            for (const Kind kind : seededKinds) {
                for (int round = 0; round < 4; ++round) {
                    const Seeded seeded = seeder.seed(kind).value_or(Seeded{clean});
                    // The seeder lifts and sinks the body by 10 cm.
                    const Scene mended = fixed(seeded.scene, {}, {.maxMove = kind == Kind::Slide ? 0.1 : 0.15});
                    const QString what = QString("%1 in %2 at %3, %4 fps: ")
                                             .arg(nameOf(kind), seeded.joint)
                                             .arg(seeded.frames.first)
                                             .arg(fps);
                    if (!isFound(kind, seeded))
                        failures << "missed " + what + faultsOf(seeded.scene).left(150);
                    if (!faultsOf(mended).isEmpty())
                        failures << "left after " + what + faultsOf(mended).left(150);
                    // The body that a slide has moved stays there.
                    const double allowed =
                        isOfFeet(kind) ? meanDistance(posesOf(seeded.scene), posesOf(clean)) / 2 : 0.005;
                    if (const double error = meanDistance(posesOf(mended), posesOf(clean));
                        kind != Kind::Slide && error > allowed)
                        failures << "off after " + what + QString::number(error);
                }
            }
        }
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join('\n')));
    }

    void seededFaultsAreFoundInRealCaptures()
    {
        REQUIRE_TEST_DATA();
        std::map<Kind, std::array<int, 2>> tally;
        for (const char *name : {"05_03.amc", "08_01.amc", "09_06.amc", "131_usc_out.amc", "60_10.amc", "61_10.amc",
                                 "cgspeed_mb_12_01.bvh", "fair_dab.bvh", "rokoko_jesse_dance.bvh"}) {
            const Scene whole = load(capture(name));
            const Scene cut = *edit::trim(whole, catalog(), {1, std::min(whole.timing().lastFrame(), 500)});
            Seeder seeder(*edit::putOnFloor(cut, catalog(), idOf(cut)));
            for (const Kind kind : seededKinds) {
                for (int round = 0; round < 6; ++round) {
                    const std::optional<Seeded> seeded = seeder.seed(kind);
                    const bool found = seeded && isFound(kind, *seeded);
                    tally[kind][0] += found ? 1 : 0;
                    tally[kind][1] += seeded ? 1 : 0;
                    if (seeded && !found)
                        qInfo("missed %s in %s of %s at %d", qPrintable(nameOf(kind)), qPrintable(seeded->joint), name,
                              seeded->frames.first);
                }
            }
        }
        for (const auto &[kind, counts] : tally)
            qInfo("%s: %d of %d", qPrintable(nameOf(kind)), counts[0], counts[1]);
        for (const auto &[kind, counts] : tally)
            QVERIFY2(counts[1] > 20 && counts[0] >= 0.95 * counts[1], qPrintable(nameOf(kind)));
    }

    /// The shapes owe nothing to the detector's templates. The floors are what a user needs, not what it reaches: a
    /// blunt bump at a low rate is only reported, since a body makes those too.
    void spikesOfRandomShapeAreFound()
    {
        REQUIRE_TEST_DATA();
        for (const double fps : {120.0, 30.0}) {
            // By the frames that it lasts: those found, and those seeded.
            std::map<int, std::array<int, 2>> tally;
            for (const char *name :
                 {"05_03.amc", "08_01.amc", "131_usc_out.amc", "61_10.amc", "cgspeed_mb_12_01.bvh"}) {
                const Scene whole = load(capture(name));
                const Scene cut = *edit::trim(whole, catalog(), {1, std::min(whole.timing().lastFrame(), 500)});
                Seeder seeder(*edit::resample(cut, catalog(), fps));
                for (int round = 0; round < 30; ++round) {
                    const int width = 1 + round % 5;
                    tally[width][0] += isFound(Kind::Spike, seeder.seedBump(width), width) ? 1 : 0;
                    ++tally[width][1];
                }
            }
            for (const auto &[width, counts] : tally)
                qInfo("%g fps, %d frames wide: %d of %d", fps, width, counts[0], counts[1]);
            for (const auto &[width, counts] : tally)
                QVERIFY(width > 1 + fps / 60 || counts[0] >= 0.75 * counts[1]);
        }
    }

    void faintFaultsAreFoundAtLowRates()
    {
        REQUIRE_TEST_DATA();
        std::map<Kind, int> found;
        int tries = 0;
        for (const char *name :
             {"05_03.amc", "08_01.amc", "131_usc_out.amc", "61_10.amc", "cgspeed_mb_12_01.bvh", "fair_dab.bvh"}) {
            const Scene whole = load(capture(name));
            const Scene cut = *edit::trim(whole, catalog(), {1, std::min(whole.timing().lastFrame(), 600)});
            Seeder seeder(*edit::resample(cut, catalog(), 30));
            for (int round = 0; round < 10; ++round, ++tries) {
                for (const Kind kind : {Kind::Spike, Kind::Jitter, Kind::Frozen})
                    found[kind] += isFound(kind, seeder.seedFaint(kind), 1) ? 1 : 0;
            }
        }
        for (const auto &[kind, count] : found)
            qInfo("%s: %d of %d", qPrintable(nameOf(kind)), count, tries);
        // Jitter of 1° is no more than many of these joints have of their own.
        for (const auto &[kind, count] : found)
            QVERIFY2(count >= (kind == Kind::Jitter ? 0.5 : 0.7) * tries, qPrintable(nameOf(kind)));
    }

    void smallAndWideSpikesAreFound()
    {
        const auto spiked = [](double fps, const std::vector<double> &shape) {
            const FrameRange frames{40, 39 + static_cast<int>(shape.size())};
            return changed(made({.fps = fps}), "left_elbow", "rotation.y",
                           adding(frames, [=](int frame) { return shape[frame - 40]; }));
        };
        for (const Scene &scene :
             {spiked(20, {10, 10, 10}), spiked(30, {10, 10, 10}), spiked(120, {7, 15, 7}), spiked(30, {6, 12, 6})}) {
            QVERIFY(isFound(Kind::Spike, {scene, "left_elbow", {40, 42}, 9}));
            QCOMPARE(faultsOf(fixed(scene)), "");
        }
        // A flick of a fifth of a second is a movement.
        QCOMPARE(faultsOf(spiked(20, {15, 30, 15})), "");
        QVERIFY(isFound(Kind::Spike, {spiked(20, {25, 50, 25}), "left_elbow", {40, 42}, 40}));
    }

    void aFlickIsLessSuspectIfItsNeighbourSharesIt()
    {
        const auto flick = [](double degrees) {
            return adding({40, 42}, [=](int frame) { return frame == 41 ? degrees : degrees / 2; });
        };
        const Scene alone = changed(made({.fps = 30, .noise = 0.3}), "left_elbow", "rotation.y", flick(10));
        QVERIFY(isFound(Kind::Spike, {alone, "left_elbow", {40, 42}}));
        QVERIFY(
            !isFound(Kind::Spike, {changed(alone, "left_shoulder", "rotation.y", flick(-10)), "left_elbow", {40, 42}}));
    }

    void aKeyedWalkHasNoSpikes()
    {
        REQUIRE_TEST_DATA();
        for (const char *name : {"blender_makehuman_walk.bvh", "mixamo_6ch_walk.bvh", "poser_spaces_in_names.bvh"})
            QCOMPARE(checked(load(capture(name))).summary(Kind::Spike).count, 0);
    }

    void noSpikeIsMoreThanHalfATurn()
    {
        REQUIRE_TEST_DATA();
        const double worst = checked(load(capture("08_01.amc"))).summary(Kind::Spike).size;
        QVERIFY(worst > 90 && worst <= 180);
    }

    void slightJitterIsFoundAtLowRates()
    {
        std::mt19937 random(7);
        std::normal_distribution<double> normal;
        const FrameRange frames{35, 64};
        const Change noise = adding(frames, [&](int) { return normal(random); });
        for (const double fps : {20.0, 30.0}) {
            for (const char *joint : {"left_shoulder", "right_hip", "left_elbow"})
                QVERIFY2(isFound(Kind::Jitter, {changed(made({.fps = fps}), joint, "rotation", noise), joint, frames}),
                         joint);
        }
    }

    void oneJointFrozenInMidSwingIsFound()
    {
        const auto swinging = [](const std::function<double(int)> &angle) {
            return changed(made({.fps = 30}), "left_elbow", "rotation.y", [&](auto &samples) {
                std::ranges::fill(samples, 0);
                adding({0, maxFrames}, angle)(samples);
            });
        };
        const auto swing = [](int frame) { return 3 * std::sin(frame * std::numbers::pi / 30); };
        const Scene frozen = swinging([&](int frame) { return swing(frame > 57 && frame < 64 ? 57 : frame); });
        QVERIFY(isFound(Kind::Frozen, {frozen, "left_elbow", {58, 63}}));
        QCOMPARE(faultsOf(fixed(frozen)), "");
        const Scene spiked =
            swinging([&](int frame) { return frame > 63 && frame < 66 ? 30 : swing(std::min(frame, 57)); });
        QVERIFY(isFound(Kind::Spike, {spiked, "left_elbow", {64, 65}}));
        QCOMPARE(checked(spiked).summary(Kind::Frozen).count, 0);
        // Neither a rest against a limit nor a keyed hold has anything to catch up.
        QCOMPARE(faultsOf(swinging([&](int frame) { return 10 * std::max(swing(frame), -2.0); })), "");
        QCOMPARE(faultsOf(swinging([](int frame) { return frame - std::clamp(frame - 57, 0, 6); })), "");
    }

    void aTurningPointIsNotFrozen()
    {
        const Change swing = [](auto &samples) {
            std::ranges::fill(samples, 0);
            adding({0, 120}, [](int frame) { return std::abs(frame - 60.5); })(samples);
        };
        QCOMPARE(faultsOf(changed(changed(legScene(), {}, "rotation", swing), {}, "translation",
                                  [](auto &samples) { std::ranges::fill(samples, 0); })),
                 "");
    }
};

QTEST_GUILESS_MAIN(DetectionTest)

} // namespace detection_test

#include "DetectionTest.moc"
