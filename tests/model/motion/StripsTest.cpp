#include "model/edit/clips/Strips.h"

#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Sources.h"
#include "model/io/Files.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace strips_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

const NodeId hero("hero");

Scene read(const QString &path)
{
    Progress progress;
    return *io::readScene(path, catalog(), {}, progress);
}

/// The character "hero" on a clip of that name, or as named.
Scene capture(const Human &human, const QString &name = "hero")
{
    const QTemporaryDir folder;
    return read(writeFile(folder.filePath(name + ".bvh"), human.bvh()));
}

Scene through(const Scene &scene, const QString &extension)
{
    const QTemporaryDir folder;
    Progress progress;
    const QString path = folder.filePath("hero." + extension);
    return io::writeScene(scene, catalog(), path, progress) ? read(path) : Scene();
}

/// One joint that goes straight ahead for two seconds from (x, height, 0), facing `heading` degrees from +Z.
Scene glider(double x, double height, double heading, double speed, double fps = 60)
{
    Clip clip{.id = ClipId("glide"), .name = "glide", .fps = fps, .frameCount = static_cast<int>(2 * fps) + 1};
    std::vector<double> xs(clip.frameCount);
    std::vector<double> zs(clip.frameCount);
    for (int frame = 0; frame < clip.frameCount; ++frame) {
        xs[frame] = x + speed * frame / fps * std::sin(toRadians(heading));
        zs[frame] = speed * frame / fps * std::cos(toRadians(heading));
    }
    JointTracks &body = clip.tracks["body"];
    body["translation.x"] = xs;
    body["translation.y"] = std::vector(xs.size(), height);
    body["translation.z"] = zs;
    body["rotation.y"] = std::vector(xs.size(), heading);
    Node character = makeNode("hero", "character");
    character.strips = {{.clip = clip.id}};
    return makeScene({character, makeNode("body", "joint", "hero", {{"bind", QString("body")}})}, {fps, 2})
        .withClip(std::move(clip));
}

Scene appended(const Scene &scene, const Scene &take)
{
    return *appendMotion(scene, catalog(), scene.node(0).id, take);
}

Scene changed(const Scene &scene, int index, const std::function<void(Strip &)> &change, const NodeId &id = hero)
{
    Strip strip = scene.find(id)->strips[index];
    change(strip);
    return *setStrip(scene, id, index, strip);
}

Scene withNodes(Scene scene, const std::vector<Node> &nodes)
{
    for (const Node &node : nodes)
        scene = addNode(scene, node)->scene;
    return scene;
}

/// A character as frames show it.
class Watch
{
public:
    explicit Watch(const Scene &scene, int character = 0)
        : m_compiled(scene, catalog()), m_figure(scene, catalog(), character)
    {}

    animation::Positions pose(double time)
    {
        m_frame.evaluate(m_compiled, time);
        return m_figure.worldPositions(m_frame);
    }
    Vector3 root(double time) { return pose(time)[0]; }
    Vector3 velocity(double time, double step = 1e-4) { return (root(time + step) - root(time - step)) / (2 * step); }
    double heading(double time) { return toDegrees(animation::headingOf(body(), pose(time))); }
    const animation::HumanoidMap &body() const { return m_figure.humanoid(); }

private:
    eval::CompiledScene m_compiled;
    eval::Binding m_figure;
    eval::Frame m_frame;
};

/// The farthest that any point of one is from the other's, over the first scene's frames.
double furthest(const Scene &scene, const Scene &other, double delay = 0)
{
    Watch one(scene);
    Watch two(other);
    double most = 0;
    for (int frame = 0; frame <= scene.timing().lastFrame(); ++frame) {
        const animation::Positions a = one.pose(scene.timing().timeOf(frame));
        const animation::Positions b = two.pose(scene.timing().timeOf(frame) + delay);
        for (std::size_t point = 0; point < a.size(); ++point)
            most = std::max(most, (a[point] - b.at(point)).norm());
    }
    return most;
}

/// How far the slower ankle goes over the ground, in metres.
double skating(const Scene &scene, const animation::HumanoidMap &body, double from, double to)
{
    Watch watch(scene);
    constexpr int steps = 36;
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        const animation::Positions a = watch.pose(std::lerp(from, to, 1.0 * step / steps));
        const animation::Positions b = watch.pose(std::lerp(from, to, (step + 1.0) / steps));
        const auto moved = [&](const animation::Limb &leg) {
            return animation::onGround(b[leg.end] - a[leg.end]).norm();
        };
        sum += std::min(moved(body.legs[0]), moved(body.legs[1]));
    }
    return sum;
}

/// The same scene, in which no joint is known to be part of a leg.
Scene legless(Scene scene)
{
    for (int index = 1; index < scene.nodeCount(); ++index) {
        if (catalog().kind("joint").get<QString>(scene.node(index), "part").endsWith("knee"))
            scene = setValue(scene, catalog(), scene.node(index).id, "part", QString("none"));
    }
    return scene;
}

QString textOf(const Warnings &warnings)
{
    QString text;
    for (const Diagnostic &warning : warnings)
        text += warning.toString() + '\n';
    return text;
}

QStringList names(const QString &space = {})
{
    QStringList all{"Hips",      "Spine",  "Chest",   "Neck",  "Head",   "%1Shoulder", "%1Arm",
                    "%1ForeArm", "%1Hand", "%1UpLeg", "%1Leg", "%1Foot", "%1ToeBase"};
    for (QString &name : all)
        name.prepend(space);
    return all;
}

} // namespace

class StripsTest : public QObject
{
    Q_OBJECT

private slots:
    void aFadeBlendsVelocities()
    {
        // The second is elsewhere, higher, faster, at another rate, and heads another way.
        const Scene scene = appended(glider(0, 1, 90, 1), glider(-7, 1.2, -130, 3, 25));
        const Strip second = scene.node(0).strips[1];
        QVERIFY(second.linesUp && second.fade == 0.3);
        VERIFY_NEAR(second.start, 1.7, 1e-9);
        VERIFY_NEAR(scene.timing().length, 3.7, 1e-9);
        Watch watch(scene);
        for (int step = 0; step < 100; ++step) {
            const double time = 1.5 + 0.007 * step;
            const double share = std::clamp((time - 1.7) / 0.3, 0.0, 1.0);
            const double weight = 3 * share * share - 2 * share * share * share;
            VERIFY_NEAR(watch.velocity(time).x(), 1 + 2 * weight, 0.05);
            VERIFY_NEAR(watch.root(time).y(), 1 + 0.2 * weight, 1e-9);
            VERIFY_NEAR(watch.root(time).z(), 0, 1e-9);
        }
        // 1.7 s at 1 m/s, 0.3 s at a mean of 2, and 1.7 s at 3.
        VERIFY_NEAR(watch.root(9).x(), 7.4, 1e-4);
    }

    void cutsGapsAndOverlapsNeverJump_data()
    {
        QTest::addColumn<double>("start");
        QTest::addColumn<double>("fade");
        QTest::addColumn<double>("end");
        QTest::newRow("cut") << 2.5 << 0.0 << 4.5;
        QTest::newRow("the outgoing strip has ended") << 5.0 << 0.5 << 5.45;
        QTest::newRow("inside the fade before") << 1.8 << 1.0 << 3.8;
        QTest::newRow("at the same time") << 1.7 << 0.1 << 3.7;
    }

    void cutsGapsAndOverlapsNeverJump()
    {
        QFETCH(double, start);
        QFETCH(double, fade);
        QFETCH(double, end);
        const Scene three = appended(appended(glider(0, 1, 0, 1), glider(5, 1, 70, 1)), glider(-3, 1, 200, 1));
        Watch watch(changed(three, 2, [&](Strip &strip) {
            strip.start = std::max(start, three.node(0).strips[1].start);
            strip.fade = fade;
        }));
        for (int step = 0; step < 800; ++step) {
            const Vector3 velocity = watch.velocity(0.01 * step, 0.005);
            QVERIFY(velocity.z() > -0.01 && velocity.z() < 1.01);
            VERIFY_NEAR(velocity.x(), 0, 1e-6);
        }
        VERIFY_NEAR(watch.root(20).z(), end, 1e-4);
    }

    void withoutLiningUpATakeStaysWhereItWasCaptured()
    {
        const Scene scene = appended(glider(0, 1, 0, 1), glider(5, 1, 0, 1));
        Watch watch(changed(scene, 1, [](Strip &strip) { strip.linesUp = false; }));
        VERIFY_NEAR(watch.root(1.85).x(), 2.5, 1e-9);
        QVERIFY(watch.root(2.7).isApprox(Vector3(5, 1, 1)));
    }

    void aTakeSplitInTwoIsTheSameTake()
    {
        for (const bool zUp : {false, true}) {
            const Scene whole = capture({.zUp = zUp});
            const Scene split = changed(*duplicateStrip(whole, catalog(), hero, 0), 1, [](Strip &strip) {
                strip.firstFrame = 15;
                strip.start = 0.5;
            });
            VERIFY_NEAR(furthest(whole, split), 0, 1e-4);
        }
    }

    void aJointThatOneClipLacksGoesToRest()
    {
        Scene take = capture({}, "other");
        Clip clip = *take.clips()[0];
        clip.tracks.erase("joint8");
        const Scene scene = changed(appended(capture({}), take.withClip(clip)), 1, [](Strip &strip) {
            strip.start = 1;
            strip.fade = 0.3;
        });
        const eval::CompiledScene compiled(scene, catalog());
        eval::Frame frame;
        const auto bend = [&](double time) {
            frame.evaluate(compiled, time);
            return frame.value(scene.indexOf(NodeId("joint8")), rotationSlot + 1);
        };
        VERIFY_NEAR(bend(1), 15 - 5 * std::sin(6), 1e-3);
        VERIFY_NEAR(bend(1.15), (15 - 5 * std::sin(6.9)) / 2, 0.1);
        VERIFY_NEAR(bend(2), 0, 1e-9);
    }

    void aTakeIsFittedToTheCharacter()
    {
        const Scene own = capture({.names = names("mixamorig:")});
        const Scene plain = *duplicateStrip(own, catalog(), hero, 0);
        const Scene other = capture({.names = names("mixamorig1:"), .unit = 0.0254, .zUp = true}, "other");
        VERIFY_NEAR(furthest(plain, appended(own, other)), 0, 1e-3);
        VERIFY_NEAR(furthest(plain, appended(own, *setUnit(other, catalog(), NodeId("other"), 3))), 0, 1e-3);
        QCOMPARE(appended(own, own).clips().size(), 1U);
        const Scene posed = capture({.names = names("mixamorig:"), .startsWithTPose = true}, "posed");
        QCOMPARE(appended(own, posed).node(0).strips[1].firstFrame, 1);
    }

    void anotherSkeletonIsRefusedByNameIfItCannotBeRetargeted()
    {
        const Scene own = setValue(capture({.names = names()}), catalog(), NodeId("LeftArm"), "part", QString("none"));
        const auto why = [&](const Scene &take) { return appendMotion(own, catalog(), hero, take).error().cause; };
        VERIFY_CONTAINS(why(capture({.names = names().replaceInStrings("Neck", "Throat")})),
                        "the take lacks Neck; the character lacks Throat");
        VERIFY_CONTAINS(why(capture({.names = names(), .hasHelpers = true})), "\"RightShoulder\" hangs from \"Chest\"");
        VERIFY_CONTAINS(why(setValue(own, catalog(), NodeId("LeftLeg"), "translation", Vec3{0.43, 0, 0})),
                        "\"LeftLeg\" points 90°");
        VERIFY_CONTAINS(why(capture({.hasHelpers = true})), "As for the character, it is no humanoid");
        VERIFY_CONTAINS(why(ballScene()), "no captured motion");
    }

    void stripsAreChangedAndRemoved()
    {
        const Scene scene = *duplicateStrip(appended(glider(0, 1, 0, 1), glider(5, 1, 0, 2)), catalog(), hero, 0);
        const std::vector<Strip> &strips = scene.node(0).strips;
        const auto why = [&](const Strip &strip) { return setStrip(scene, hero, 0, strip).error().cause; };
        VERIFY_CONTAINS(why({.clip = strips[0].clip, .lastFrame = 121}), "frames 0 to 120");
        VERIFY_CONTAINS(why({.clip = strips[0].clip, .firstFrame = 9, .lastFrame = 8}), "before the first");
        VERIFY_CONTAINS(why({.clip = strips[0].clip, .speed = 0}), "speed");
        VERIFY_CONTAINS(why({.clip = strips[0].clip, .fade = -1}), "fade");
        VERIFY_CONTAINS(why({.clip = strips[0].clip, .start = 1e12}), "limit");
        VERIFY_CONTAINS(removeStrip(scene, hero, 3).error().cause, "no strip 4");

        const Scene reordered = changed(scene, 0, [](Strip &strip) { strip.start = 2; });
        QCOMPARE(reordered.node(0).strips[0].clip.text(), "glide-2");
        QVERIFY(reordered.node(0).strips[1].linesUp);
        VERIFY_NEAR(moveStrips(scene, hero, 1, 1)->timing().length, 6.4, 1e-9);
        const Scene shorter = *removeStrip(scene, hero, 1);
        QVERIFY(shorter.node(0).unplayed == std::vector{strips[1].clip});
        QCOMPARE(shorter.node(0).strips[1].start, strips[1].start);
    }

    void filesAndEditsKeepTheBlend()
    {
        const Scene scene =
            *duplicateStrip(appended(capture({}), capture({.action = Human::Sits}, "sit")), catalog(), hero, 0);
        QVERIFY(through(scene, "anim") == scene);
        VERIFY_NEAR(furthest(scene, through(scene, "bvh")), 0, 1e-3);
        VERIFY_NEAR(furthest(scene, *mergeStrips(scene, catalog(), hero)), 0, 1e-5);
        VERIFY_NEAR(furthest(scene, *resampleMotion(scene, catalog(), hero, 60)), 0, 5e-3);
        VERIFY_NEAR(furthest(*trim(scene, catalog(), {50, 64}), scene, 50 / scene.timing().fps), 0, 1e-9);

        const Scene pair = duplicateNodes(scene, catalog(), {hero})->scene;
        Watch whole(scene);
        Watch trimmed(*trimMotion(pair, catalog(), hero, {45, 75}));
        VERIFY_NEAR((trimmed.root(0) - whole.root(1.5)).norm(), 0, 1e-4);
        VERIFY_NEAR((trimmed.root(9) - whole.root(2.5)).norm(), 0, 1e-4);
        Watch mirrored(*mirrorMotion(scene, catalog(), hero));
        VERIFY_NEAR((mirrored.root(3) - whole.root(3).cwiseProduct(Vector3(-1, 1, 1))).norm(), 0, 1e-6);
    }

    void duplicatesShareTheirDataAndKeepTheirOwnTime()
    {
        const Scene one = appended(glider(0, 1, 0, 1), glider(5, 1, 40, 1));
        const NodeEdit two = *duplicateNodes(one, catalog(), {hero});
        const NodeId twin = two.nodes[0];
        const int index = two.scene.indexOf(twin);
        const Scene late = *moveStrips(two.scene, twin, 0, 0.25);
        QVERIFY(std::ranges::equal(late.clips(), one.clips(), &ClipPtr::is));
        const eval::Context context(catalog());
        const auto performance = [&](int character) {
            return eval::roleOf(late, context, character, {late, catalog(), character})->source;
        };
        QVERIFY(performance(0) && performance(0) == performance(index));
        VERIFY_NEAR(Watch(late, index).root(3).z(), 2.75, 1e-6);

        const Scene fast = changed(late, 1, [](Strip &strip) { strip.speed = 2; }, twin);
        QVERIFY(std::ranges::equal(fast.clips(), one.clips(), &ClipPtr::is));
        VERIFY_NEAR(Watch(fast, index).velocity(2.5).z(), 2, 1e-6);
        VERIFY_NEAR(Watch(fast).velocity(2.5).z(), 1, 1e-6);
    }

    void aNameStaysAsItIsInAMessage()
    {
        QCOMPARE(removeStrip(rename(glider(0, 1, 0, 1), hero, "50%2"), hero, 6).error().cause,
                 "\"50%2\" has no strip 7");
    }

    void replacingOnOneSkeletonSwapsOnlyTheTake()
    {
        Scene scene = changed(capture({}), 0, [](Strip &strip) {
            strip.start = 1;
            strip.speed = 2;
        });

        const Scene sitting = capture({.action = Human::Sits}, "sit");
        const Result<Scene> replaced = replaceMotion(scene, catalog(), hero, sitting);
        VERIFY_OK(replaced);
        QVERIFY(replaced->nodesChangedFrom(scene) == std::vector{0} && replaced->node(0).unplayed.size() == 1);
        QVERIFY(Watch(*replaced).pose(1.5).back().isApprox(Watch(sitting).pose(1).back(), 1e-9));
    }

    void replacingTheSkeletonKeepsPathAndAttachments()
    {
        Scene scene = withNodes(capture({.names = names(), .hasHelpers = true}),
                                {makeNode("way", "path"), makeNode("sword", "mesh", "RightHand"),
                                 makeNode("watch", "mesh", "joint10"), makeNode("hat", "mesh", "Head"),
                                 makeNode("reach", "ik", {}, {{"effector", QString("LeftHand")}}),
                                 makeNode("twist", "ik", {}, {{"effector", QString("joint10")}})});
        scene = setValue(scene, catalog(), hero, "follow.path", QString("way"));
        scene = setValue(scene, catalog(), hero, "follow.delay", 2.0);
        const Scene take = capture({.names = names("rig:").replaceInStrings("rig:Head", "Head"), .zUp = true}, "new");
        const Result<Scene> replaced = replaceMotion(scene, catalog(), hero, take);
        VERIFY_OK(replaced);
        const auto text = [&](const char *id, const char *key) {
            const Node &node = *replaced->find(NodeId(id));
            return catalog().kindOf(node).get<QString>(node, key);
        };
        const auto parent = [&](const char *id) { return replaced->find(replaced->find(NodeId(id))->parent)->name; };
        QCOMPARE(parent("sword"), "rig:RightHand");
        QCOMPARE(parent("hat"), "Head");
        QCOMPARE(parent("watch"), "rig:RightForeArm");
        QCOMPARE(replaced->find(NodeId(text("reach", "effector")))->name, "rig:LeftHand");
        QCOMPARE(text("twist", "effector"), "");
        QCOMPARE(text("hero", "follow.path"), "way");
        QCOMPARE(std::get<double>(replaced->node(0).values.at("follow.delay")), 2);
        VERIFY_CONTAINS(textOf(replaced.warnings()), "twist: no new joint matches");
        VERIFY_CONTAINS(textOf(replaceMotion(scene, catalog(), hero, glider(0, 1, 0, 1)).warnings()),
                        "hero: it cannot walk its path");
        VERIFY_CONTAINS(textOf(replaced.warnings()), "watch: no new joint matches \"joint10\"");
        QCOMPARE(replaced->nodeCount(), take.nodeCount() + 6);
        const Scene bare = deleteNodes(*replaced, catalog(), {NodeId("way"), NodeId("reach")});
        VERIFY_NEAR(furthest(take, bare), 0, 1e-9);
    }

    void duplicatesOnAPathKeepTheirOwnTime()
    {
        REQUIRE_TEST_DATA();
        Node way = makeNode("way", "path");
        way.points = std::vector<PathPoint>{{0, {0, 0, 0}}, {10, {0, 0, 15}}};
        Scene scene = withNodes(read(testDataPath("mocap/acclaim/08_01.amc")), {way});
        scene = setValue(scene, catalog(), scene.node(0).id, "follow.path", QString("way"));
        const NodeEdit two = *duplicateNodes(scene, catalog(), {scene.node(0).id});
        scene = setValue(two.scene, catalog(), two.nodes[0], "follow.delay", 1.0);
        scene = setValue(scene, catalog(), two.nodes[0], "follow.speed", 0.5);
        QCOMPARE(scene.clips().size(), 1U);
        VERIFY_NEAR(Watch(scene).root(5).z(), 7.5, 0.1);
        VERIFY_NEAR(Watch(scene, scene.indexOf(two.nodes[0])).root(11).z(), 7.5, 0.1);

        const Scene other = read(testDataPath("mocap/bvh/cgspeed_mb_12_01.bvh"));
        VERIFY_NEAR(Watch(*replaceMotion(scene, catalog(), scene.node(0).id, other)).root(5).z(), 7.5, 0.1);
    }

    void walkDanceWalk()
    {
        REQUIRE_TEST_DATA();
        const Scene walk = read(testDataPath("mocap/acclaim/08_01.amc"));
        const Scene scene = appended(appended(walk, read(testDataPath("mocap/acclaim/05_03.amc"))), walk);
        QCOMPARE(scene.clips().size(), 2U);
        Watch watch(scene);
        constexpr double step = 1.0 / 120;
        const auto jolt = [](Watch &one, double time) {
            return (one.velocity(time + step, step) - one.velocity(time, step)).norm();
        };
        Watch alone(walk);
        double walking = 0;
        for (int frame = 2; frame < walk.timing().lastFrame() - 2; ++frame)
            walking = std::max(walking, jolt(alone, frame * step));
        for (const Strip &strip : std::span(scene.node(0).strips).subspan(1)) {
            for (int frame = -2; frame < 38; ++frame) {
                const double time = strip.start + frame * step;
                QVERIFY(watch.velocity(time, step).norm() < 2);
                QVERIFY(jolt(watch, time) <= walking);
                VERIFY_NEAR(std::remainder(watch.heading(time + step) - watch.heading(time), 360), 0, 3);
            }
            const double planted = skating(scene, watch.body(), strip.start, strip.start + strip.fade);
            const double blended = skating(legless(scene), watch.body(), strip.start, strip.start + strip.fade);
            QVERIFY(planted < blended);
        }
        VERIFY_NEAR(furthest(scene, through(scene, "amc")), 0, 1e-3);
    }
};

QTEST_GUILESS_MAIN(StripsTest)

} // namespace strips_test

#include "StripsTest.moc"
