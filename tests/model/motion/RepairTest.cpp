#include "model/edit/Repair.h"

#include "model/edit/Curves.h"
#include "model/edit/Nodes.h"
#include "model/edit/Prepare.h"
#include "model/edit/Retime.h"
#include "model/eval/Figure.h"
#include "model/eval/Frame.h"
#include "model/io/Files.h"
#include "model/motion/repair/Butterworth.h"
#include "model/scene/Capture.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

#include <QDirIterator>

#include <random>
#include <ranges>

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using eval::Finding;
using Kind = eval::FaultKind;
using Poses = std::vector<motion::Pose>;

namespace {

Scene load(const QString &path, const io::ReadOptions &options = {})
{
    Progress progress;
    return *io::readScene(path, catalog(), options, progress);
}

Scene fromBvh(const QByteArray &text, double unit = 1)
{
    const QTemporaryDir folder;
    return load(writeFile(folder.filePath("clip.bvh"), text), {.unit = unit});
}

Scene made(const SmplClip &clip)
{
    return fromBvh(clip.bvh());
}

Scene throughFile(const Scene &scene, const QString &extension)
{
    const QTemporaryDir folder;
    Progress progress;
    const QString path = folder.filePath("clip." + extension);
    return io::writeScene(scene, catalog(), path, progress) ? load(path) : Scene();
}

NodeId idOf(const Scene &scene)
{
    return scene.node(0).id;
}

eval::CheckReport checked(const Scene &scene, const eval::CheckOptions &options = {})
{
    Progress progress;
    return *eval::check(scene, catalog(), idOf(scene), options, progress);
}

QString faultsOf(const Scene &scene, const eval::CheckOptions &options = {})
{
    QStringList lines;
    for (const Finding &finding : checked(scene, options).findings)
        lines << QString("%1 at %2-%3").arg(finding.description()).arg(finding.frames.first).arg(finding.frames.last);
    return lines.join("; ");
}

Scene fixed(const Scene &scene, const edit::RepairScope &scope = {}, const eval::CheckOptions &options = {})
{
    Progress progress;
    return *edit::repair(scene, catalog(), idOf(scene), scope, options, progress);
}

Poses posesOf(const Scene &scene)
{
    const eval::Figure figure(scene, catalog(), 0);
    const eval::CompiledScene compiled(scene, catalog());
    Poses poses(scene.timing().allFrames().count());
    eval::Frame frame;
    for (int at = 0; at < std::ssize(poses); ++at) {
        frame.evaluate(compiled, scene.timing().timeOf(at));
        poses[at] = figure.worldPose(frame);
    }
    return poses;
}

/// Over all points and frames.
double meanOf(const Poses &poses, int margin, const std::function<double(int, int)> &value)
{
    double sum = 0;
    for (int frame = margin; frame + margin < std::ssize(poses); ++frame) {
        for (int point = 0; point < std::ssize(poses[0]); ++point)
            sum += value(frame, point);
    }
    return sum / static_cast<double>((std::ssize(poses) - margin - margin) * std::ssize(poses[0]));
}

double meanDistance(const Poses &a, const Poses &b)
{
    return meanOf(a, 0, [&](int frame, int point) { return (a[frame][point] - b[frame][point]).norm(); });
}

double meanAcceleration(const Poses &poses)
{
    return meanOf(poses, 1, [&](int frame, int point) {
        return (poses[frame - 1][point] - 2 * poses[frame][point] + poses[frame + 1][point]).norm();
    });
}

/// What the feet's points do, with no notion of a contact.
struct Footing {
    explicit Footing(const Scene &scene, std::optional<int> side = {})
    {
        const eval::Figure figure(scene, catalog(), 0);
        const Poses poses = posesOf(scene);
        lowest.assign(poses.size(), 1e9);
        slowest.assign(poses.size() - 1, 1e9);
        for (int point = 0; point < std::ssize(poses[0]); ++point) {
            const auto isOn = [&](int leg) {
                return motion::isWithin(figure.skeleton(), point, figure.body().legs[leg].end);
            };
            for (std::size_t at = 0; at < poses.size() && (isOn(side.value_or(0)) || isOn(side.value_or(1))); ++at) {
                lowest[at] = std::min(lowest[at], poses[at][point].y());
                if (at > 0)
                    slowest[at - 1] =
                        std::min(slowest[at - 1],
                                 motion::onGround(poses[at][point] - poses[at - 1][point]).norm() * scene.timing().fps);
            }
        }
    }

    double slide() const { return std::reduce(slowest.begin(), slowest.end()) / static_cast<double>(slowest.size()); }

    std::vector<double> lowest;
    /// Metres a second.
    std::vector<double> slowest;
};

using Change = std::function<void(std::vector<double> &)>;

/// An empty joint is every joint, and `channel` is the start of a name.
Scene changed(const Scene &scene, const QString &joint, const QString &channel, const Change &change)
{
    Clip clip = *scene.clips().front();
    for (auto &[key, track] : clip.tracks) {
        for (auto &[name, samples] : track) {
            std::vector<double> values = *samples;
            if ((joint.isEmpty() || key == joint) && name.startsWith(channel))
                change(values);
            samples = std::move(values);
        }
    }
    return scene.withClip(std::move(clip));
}

Change adding(FrameRange frames, const std::function<double(int)> &amount)
{
    return [=](std::vector<double> &samples) {
        for (int frame = frames.first; frame <= frames.last && frame < std::ssize(samples); ++frame)
            samples[frame] += amount(frame);
    };
}

/// A scene with a fault put in, and what must be found. An empty joint may be any.
struct Seeded {
    Scene scene;
    QString joint;
    FrameRange frames;
    double leastSize = 0;
};

/// Puts faults at random into a scene that is on its floor.
class Seeder
{
public:
    explicit Seeder(const Scene &scene)
        : m_scene(scene), m_figure(scene, catalog(), 0), m_feet{Footing(scene, 0), Footing(scene, 1)}
    {}

    /// Unset if the motion has no place for it.
    std::optional<Seeded> seed(Kind kind)
    {
        if (kind <= Kind::Floating)
            return seedFoot(kind);
        const int first = between(framesIn(0.1), count() - framesIn(0.8));
        const motion::Body &body = m_figure.body();
        const std::array points{body.spine,          body.arms[0].upper, body.arms[1].middle,
                                body.legs[0].middle, body.legs[1].upper, body.legs[1].end};
        const Node &joint = nodeAt(points[between(0, 5)]);
        const Track &track = m_scene.clips().front()->tracks.at(jointKey(joint));
        const QString channel = track.begin()->first;
        if (kind == Kind::Spike) {
            const double size = between(20, 60) * (between(0, 1) == 0 ? -1 : 1);
            return Seeded{changed(m_scene, jointKey(joint), channel, adding({first, first}, [=](int) { return size; })),
                          joint.name,
                          {first, first}};
        }
        const FrameRange frames{first, first + framesIn(kind == Kind::Frozen ? 0.1 : 0.7)};
        if (kind == Kind::Flip)
            return Seeded{changed(m_scene, jointKey(joint), channel, adding(frames, [](int) { return 360; })),
                          joint.name, frames, 300};
        if (kind == Kind::Jitter) {
            // A body's own movement hides more at a low rate.
            std::normal_distribution<double> normal(0, m_scene.timing().fps < 60 ? 6 : 2);
            return Seeded{
                changed(m_scene, jointKey(joint), "rotation", adding(frames, [&](int) { return normal(m_random); })),
                joint.name, frames};
        }
        if (kind == Kind::TPose)
            return Seeded{
                changed(m_scene, {}, "rotation", [&](auto &samples) { samples[first] = 0; }), {}, {first, first}};
        const auto freeze = [&](std::vector<double> &samples) {
            std::fill_n(samples.begin() + first, frames.count(), samples[first - 1]);
        };
        return Seeded{changed(m_scene, {}, {}, freeze), {}, frames};
    }

private:
    int count() const { return m_scene.timing().allFrames().count(); }
    int framesIn(double seconds) const { return m_scene.timing().frameAt(seconds); }
    int between(int least, int most) { return std::uniform_int_distribution(least, most)(m_random); }
    const Node &nodeAt(int point) const { return m_scene.node(m_figure.nodeOf(point)); }

    std::optional<Seeded> seedFoot(Kind kind)
    {
        const int side = between(0, 1);
        const int reach = framesIn(0.15);
        std::vector<int> planted;
        for (int frame = reach; frame + reach + 1 < count(); ++frame) {
            const auto isPlanted = [&](int at) {
                return m_feet[side].slowest[at] < 0.2 && std::abs(m_feet[side].lowest[at]) < 0.05;
            };
            if (std::ranges::all_of(std::views::iota(frame - reach, frame + reach), isPlanted))
                planted.push_back(frame);
        }
        if (planted.empty())
            return std::nullopt;
        const int middle = planted[between(0, static_cast<int>(planted.size()) - 1)];
        const FrameRange frames{middle - reach, middle + reach};
        const auto amount = [&](int frame) {
            if (kind == Kind::Slide)
                return 0.12 * std::clamp((frame - frames.first) / (2.0 * reach), 0.0, 1.0);
            return (kind == Kind::Floating ? 0.1 : -0.1) *
                   std::clamp(4 - std::abs(frame - middle) / (1.0 * reach), 0.0, 1.0);
        };
        const bool isZUp = catalog().kindOf(m_scene.node(0)).get<QString>(m_scene.node(0), "up") == "z";
        const QString channel = kind == Kind::Slide ? "translation.x" : isZUp ? "translation.z" : "translation.y";
        return Seeded{changed(m_scene, jointKey(nodeAt(0)), channel, adding({0, count()}, amount)),
                      nodeAt(m_figure.body().legs[side].end).name, frames, 45};
    }

    Scene m_scene;
    eval::Figure m_figure;
    std::array<Footing, 2> m_feet;
    std::mt19937 m_random{11};
};

constexpr std::array seededKinds{Kind::Slide,  Kind::Penetration, Kind::Floating, Kind::Spike,
                                 Kind::Jitter, Kind::Flip,        Kind::Frozen,   Kind::TPose};

bool isFound(Kind kind, const Seeded &seeded)
{
    return std::ranges::any_of(checked(seeded.scene).findings, [&](const Finding &finding) {
        const bool isExact = kind == Kind::Spike || kind >= Kind::Flip;
        const int shared =
            std::min(finding.frames.last, seeded.frames.last) - std::max(finding.frames.first, seeded.frames.first) + 1;
        return finding.kind == kind && (seeded.joint.isEmpty() || finding.jointName == seeded.joint) &&
               finding.size >= seeded.leastSize &&
               (isExact ? finding.frames == seeded.frames : 2 * shared >= seeded.frames.count());
    });
}

QString capture(const QString &name)
{
    return testDataPath((name.endsWith(".bvh") ? "mocap/bvh/" : "mocap/acclaim/") + name);
}

} // namespace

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

    static void verifyPlanted(const Scene &scene)
    {
        const Footing feet(scene);
        VERIFY_NEAR(feet.slide(), 0, 0.002);
        VERIFY_NEAR(std::ranges::min(feet.lowest), 0, 0.005);
        VERIFY_NEAR(std::ranges::max(feet.lowest), 0, 0.01);
        QCOMPARE(faultsOf(scene), "");
    }

private slots:
    void theFilterIsButterworthAndDelaysNothing()
    {
        for (const double frequency : {0.01, 0.05, 0.2}) {
            std::vector<motion::repair::Sample> wave(600);
            for (int at = 0; at < 600; ++at)
                wave[at] = {std::sin(2 * std::numbers::pi * frequency * at), 3 + 0.5 * at, 0, 0};
            const auto slow = motion::repair::lowPassed(wave, 0.05);
            const double gain =
                1 / (1 + std::pow(std::tan(std::numbers::pi * frequency) / std::tan(std::numbers::pi * 0.05), 4));
            for (int at = 0; at < 600; ++at) {
                VERIFY_NEAR(slow[at].x(), gain * wave[at].x(), at > 100 && at < 500 ? 1e-6 : 2);
                VERIFY_NEAR(slow[at].y(), wave[at].y(), 1e-9);
            }
        }
    }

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

    void contactsAreWhereTheFootStands()
    {
        for (const double fps : {20.0, 120.0}) {
            std::vector<Contact> left = checked(made({.fps = fps})).contacts;
            std::erase_if(left, [](const Contact &contact) { return contact.side != 0; });
            QCOMPARE(left.size(), 5U);
            for (int step = 0; step < 4; ++step) {
                VERIFY_NEAR(left[step].from, step * SmplClip::period, 0.05);
                VERIFY_NEAR(left[step].to, (step + 0.62) * SmplClip::period, 0.05);
            }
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
                    const Scene mended = fixed(seeded.scene);
                    const QString what = QString("%1 in %2 at %3, %4 fps: ")
                                             .arg(nameOf(kind), seeded.joint)
                                             .arg(seeded.frames.first)
                                             .arg(fps);
                    if (!isFound(kind, seeded))
                        failures << "missed " + what + faultsOf(seeded.scene).left(150);
                    if (!faultsOf(mended).isEmpty())
                        failures << "left after " + what + faultsOf(mended).left(150);
                    // The body that a slide has moved stays there.
                    if (const double error = meanDistance(posesOf(mended), posesOf(clean));
                        kind != Kind::Slide && error > 0.005)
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

    void jitterGoesAndTheMotionStays()
    {
        verifySmoothed(made({.fps = 120}));
        QVERIFY(checked(made({.fps = 20, .noise = 1})).summary(Kind::Jitter).count >= 20);
        QCOMPARE(faultsOf(fixed(made({.fps = 20, .noise = 1}))), "");
        REQUIRE_TEST_DATA();
        verifySmoothed(load(capture("08_01.amc")));
    }

    void skatingFeetAreLocked()
    {
        for (const double fps : {20.0, 30.0, 120.0}) {
            const Scene skating = made({.fps = fps, .skate = 0.2});
            VERIFY_NEAR(Footing(skating).slide(), 0.2, 0.02);
            VERIFY_NEAR(checked(skating).summary(Kind::Slide).size, 200 * 0.62 * SmplClip::period, 20);
            verifyPlanted(fixed(skating));
            VERIFY_NEAR(meanDistance(posesOf(fixed(skating)), posesOf(skating)), 0, 0.03);

            const Scene running = made({.action = SmplClip::Runs, .fps = fps, .skate = 0.3});
            QVERIFY(checked(running).summary(Kind::Slide).count >= 10);
            QCOMPARE(faultsOf(fixed(running)), "");
            VERIFY_NEAR(std::ranges::max(Footing(fixed(running)).lowest), std::ranges::max(Footing(running).lowest),
                        0.01);

            verifyPlanted(fixed(made({.action = SmplClip::Spins, .fps = fps, .seconds = 3, .skate = 0.05})));
        }
    }

    void noiseDoesNotBreakUpContactsAtALowRate()
    {
        for (const double noise : {0.3, 0.5, 0.7}) {
            const Scene skating = made({.fps = 20, .skate = 0.4, .noise = noise});
            QCOMPARE(checked(skating).contacts.size(), checked(made({.fps = 20})).contacts.size());
            VERIFY_NEAR(Footing(fixed(skating)).slide(), 0, 0.01);
        }
    }

    void aTiltedFloorIsLevelled()
    {
        const Scene clean = made({.fps = 30});
        Node character = clean.node(0);
        character.values["rotation"] = Vec3{1.5, 40, 0};
        character.values["translation"] = Vec3{2, 0.02, 0};
        character.values["scale"] = Vec3{0.8, 0.8, 0.8};
        const Scene tilted = clean.withNode(character);
        QVERIFY(checked(tilted).summary(Kind::Penetration).size > 60);
        const Scene mended = fixed(tilted);
        verifyPlanted(mended);
        QVERIFY(mended.node(0) == character);
        QVERIFY(mended.clips()[0]->tracks.at("left_shoulder") == clean.clips()[0]->tracks.at("left_shoulder"));
        QCOMPARE(checked(clean, {.floor = -0.05}).summary(Kind::Floating).count, 2);
        VERIFY_NEAR(std::ranges::min(Footing(fixed(clean, {}, {.floor = -0.05})).lowest), -0.05, 0.003);
    }

    void aRealWalkIsPlanted()
    {
        REQUIRE_TEST_DATA();
        const Scene walk = load(capture("08_01.amc"));
        VERIFY_NEAR(Footing(walk).slide(), 0.138, 0.001);
        const Scene mended = fixed(walk);
        for (const char *extension : {"amc", "bvh"})
            verifyPlanted(throughFile(mended, extension));
        QCOMPARE(mended.clips()[0]->tracks.at("lfoot").size(), 2U);
        Progress progress;
        const Scene levelled =
            *edit::applyTool(walk, catalog(), idOf(walk), edit::RepairTool::LevelAndGround, {}, {}, progress);
        VERIFY_NEAR(meanDistance(posesOf(mended), posesOf(levelled)), 0, 0.03);
    }

    void noiseDoesNotHideTheLastStep()
    {
        REQUIRE_TEST_DATA();
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        const Change noise = adding({0, maxFrames}, [&](int) { return normal(random); });
        std::vector<double> slides(5);
        for (double &slide : slides)
            slide = Footing(fixed(changed(load(capture("08_01.amc")), {}, "rotation", noise))).slide();
        VERIFY_NEAR(motion::quantile(slides, 0.5), 0, 0.002);
    }

    void aKeyedWalkHasNoSpikes()
    {
        REQUIRE_TEST_DATA();
        for (const char *name : {"blender_makehuman_walk.bvh", "mixamo_6ch_walk.bvh", "poser_spaces_in_names.bvh"})
            QCOMPARE(checked(load(capture(name))).summary(Kind::Spike).count, 0);
    }

    void aSecondFixChangesNothing()
    {
        REQUIRE_TEST_DATA();
        int count = 0;
        for (QDirIterator files(testDataPath("mocap"), {"*.amc", "*.bvh"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const QString path = files.next();
            const Scene once = fixed(load(path));
            QVERIFY2(faultsOf(once).isEmpty(), qPrintable(path + ": " + faultsOf(once)));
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

    void smallAndWideSpikesAreFound()
    {
        const auto spiked = [](double fps, const std::vector<double> &shape) {
            const FrameRange frames{40, 39 + static_cast<int>(shape.size())};
            return changed(made({.fps = fps}), "left_elbow", "rotation.y",
                           adding(frames, [=](int frame) { return shape[frame - 40]; }));
        };
        for (const Scene &scene : {spiked(20, {10, 10, 10}), spiked(30, {10, 10, 10}), spiked(120, {7, 15, 7})}) {
            QVERIFY(isFound(Kind::Spike, {scene, "left_elbow", {40, 42}, 9}));
            QCOMPARE(faultsOf(fixed(scene)), "");
        }
        // A flick of a fifth of a second is a movement.
        QCOMPARE(faultsOf(spiked(20, {15, 30, 15})), "");
    }

    void aBodyThatGlidesIsNotClean()
    {
        for (const double fps : {20.0, 120.0}) {
            const Scene gliding = made({.fps = fps, .skate = 1.5});
            QVERIFY(checked(gliding).summary(Kind::Slide).count >= 8);
            VERIFY_NEAR(checked(gliding, {.floor = -0.06}).summary(Kind::Floating).size, 60, 5);
            QCOMPARE(faultsOf(gliding, {.floor = -1}), "");
            const Scene mended = fixed(gliding);
            QCOMPARE(faultsOf(mended), "");
            const Scene oneStep = fixed(gliding, {{Kind::Slide}, FrameRange{0, gliding.timing().frameAt(1)}});
            VERIFY_NEAR((posesOf(oneStep).back()[0] - posesOf(gliding).back()[0]).norm(), 0, 1e-6);
            // It walks more slowly, and does not lunge to keep up.
            for (const motion::Pose &pose : posesOf(mended))
                VERIFY_NEAR(pose[0].y(), 0.88, 0.08);
        }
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
        QCOMPARE(std::ranges::max(*fixed(held).clips()[0]->tracks.at("shin").at("rotation.x")), 30.0);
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

    void keysStayAndDuplicatesAreLeftAlone()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        const ChannelRef sink{skating.node(1).id, "translation.y"};
        const Scene keyed = edit::setCurve(skating, sink, makeCurve({{1, 0}, {2, -0.06}, {3, 0}}));
        QVERIFY(checked(keyed).summary(Kind::Penetration).size > 55);
        const Scene both = edit::duplicateNodes(keyed, catalog(), {idOf(keyed)})->scene;
        const Scene mended = fixed(both);
        verifyPlanted(mended);
        QVERIFY(mended.node(1).curves == keyed.node(1).curves);
        QVERIFY(mended.clip(mended.node(mended.subtreeEnd(0)).strips[0].clip) == keyed.clips()[0]);
    }

    void curvesAndSeveralStripsBecomeSamples()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        Scene curved = skating;
        for (int index = 1; index < skating.nodeCount(); ++index) {
            for (const auto &[name, samples] : skating.clips()[0]->tracks.at(jointKey(skating.node(index)))) {
                Curve curve;
                for (int frame = 0; frame < std::ssize(*samples); ++frame)
                    curve.keys.push_back({frame / 30.0, (*samples)[frame]});
                curved = edit::setCurve(curved, {skating.node(index).id, name}, curve);
            }
        }
        Clip empty = *skating.clips()[0];
        empty.tracks.clear();
        Node stripless = skating.node(0);
        stripless.strips.clear();
        Node split = skating.node(0);
        split.strips = {{.clip = empty.id, .lastFrame = 60}, {.clip = empty.id, .start = 2, .firstFrame = 60}};
        for (const Scene &scene : {curved.withClip(empty), curved.withNode(stripless), skating.withNode(split)}) {
            Progress progress;
            const Result<Scene> mended = edit::repair(scene, catalog(), idOf(scene), {}, {}, progress);
            VERIFY_OK(mended);
            QCOMPARE(mended.warnings().size(), 1U);
            VERIFY_NEAR(meanDistance(posesOf(*mended), posesOf(fixed(skating))), 0, 1e-5);
        }
    }

    void theUsersContactsRule()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        const NodeId id = idOf(skating);
        QCOMPARE(faultsOf(edit::setContacts(skating, id, {})), "");
        const Scene one = edit::addContact(skating, id, {{0, 1.2, 1.5}}, {0, 1.7, 1.4});
        QCOMPARE(faultsOf(one), "left_ankle slides 100 mm at 36-51");
        const Footing left(fixed(one), 0);
        VERIFY_NEAR(left.slowest[40], 0, 1e-6);
        VERIFY_NEAR(left.slowest[110], 0.2, 1e-3);
        QVERIFY(edit::resetContacts(one, id) == skating);

        using Spans = std::vector<Contact>;
        QVERIFY(*throughFile(one, "anim").node(0).contacts == (Spans{{0, 1.2, 1.7}}));
        QVERIFY(throughFile(edit::removeContact(one, id, *one.node(0).contacts, 0), "anim").node(0).contacts->empty());
        QVERIFY(*edit::mirrorMotion(one, catalog(), id)->node(0).contacts == (Spans{{1, 1.2, 1.7}}));
        QCOMPARE(faultsOf(*edit::trim(one, catalog(), {30, 90})), "left_ankle slides 100 mm at 6-21");
        QCOMPARE(faultsOf(*edit::trimFirstSample(one, id)), "left_ankle slides 100 mm at 35-50");
    }

    void oddInputIsSafe()
    {
        for (int frames = 1; frames < 20; ++frames) {
            const Scene scene = made({.seconds = (frames - 1) / 20.0, .skate = 0.3, .noise = 5});
            for (const motion::Pose &pose : posesOf(fixed(scene, {}, {.isLoop = true})))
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
#include "RepairTest.moc"
