#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Reduce.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Isolate.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/io/anim/Anim.h"
#include "model/sources/RotationTable.h"
#include "tests/model/motion/Footage.h"
#include "tests/model/motion/repair/Motions.h"
#include "tests/support/Scenes.h"

namespace animation_core_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::toRadians;
using kinematics::Vector3;

namespace {

/// Takes ' for ".
Result<Scene> parsed(QByteArray text)
{
    Progress progress;
    return io::anim::read({"test.anim", text.replace('\'', '"')}, catalog(), {}, progress);
}

/// At 10 fps for 2 s: "c" with these strips, then any other nodes, over "root", "arm" and "hand", each 1 m along X.
Result<Scene> arm(const QByteArray &strips, const QByteArray &clips, const QByteArray &above = {})
{
    return parsed("{'fps': 10, 'length': 2, 'nodes': [{'name': 'c', 'type': 'character', 'strips': [" + strips + "]}," +
                  above + "{'name': 'root', 'type': 'joint', 'bind': 'root', 'parent': '" +
                  (above.isEmpty() ? "c" : "armature") +
                  "'}, {'name': 'arm', 'type': 'joint', 'bind': 'arm', 'parent': 'root', 'translation': [1, 0, 0]},"
                  "{'name': 'hand', 'type': 'joint', 'bind': 'hand', 'parent': 'arm', 'translation': [1, 0, 0]}],"
                  "'clips': [" +
                  clips + "]}");
}

/// Two samples a second apart.
QByteArray clipOf(const QByteArray &name, const QByteArray &tracks)
{
    return "{'name': '" + name + "', 'fps': 1, 'frames': 2, 'tracks': {" + tracks + "}}";
}

Vector3 handAt(const Scene &scene, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(NodeId("hand"))).translation();
}

/// Where the hand is when the root is turned about Z.
Vector3 swung(double degrees)
{
    return {2 * std::cos(toRadians(degrees)), 2 * std::sin(toRadians(degrees)), 0};
}

/// With a group between the character and its root that halves it and turns it a quarter, and joints that undo both.
Scene underArmature(const Scene &take)
{
    Node hips = take.node(1);
    hips.parent = NodeId("armature");
    std::vector<NodePtr> nodes = take.nodes();
    nodes[1] = hips;
    nodes.emplace_back(makeNode("armature", "group", take.node(0).id.text(),
                                {{"scale", Vec3{0.5, 0.5, 0.5}}, {"rotation", Vec3{0, 90, 0}}}));
    const Scene grouped = *take.withNodes(nodes);
    return *edit::setUnit(grouped, catalog(), idOf(grouped), 2);
}

Scene walked(const Scene &take)
{
    const edit::NodeEdit path = *edit::addPath(take, catalog(), "path", {{0, {0, 0, 0}}, {5, {0, 0, 5}}});
    return *edit::walkPath(path.scene, catalog(), idOf(take), path.nodes.front());
}

const QByteArray quaternionKeys = "'root': {'rotation': {'times': [0.25, 0.5, 1], 'x': [0, 0, 0], 'y': [0, 0, 0],"
                                  "'z': [0, 0.5, -1], 'w': [1, 0.8660254037844386, 0]}}";

} // namespace

class AnimationCoreTest : public QObject
{
    Q_OBJECT

private slots:
    void aFadeCarriesScaleAndEveryOtherChannel()
    {
        const Result<Scene> scene = arm("{'clip': 'a'}, {'clip': 'b', 'start': 1, 'fade': 0.5}",
                                        clipOf("a", "'root': {'scale.x': [2, 2], 'radius': [0.1, 0.1]}") + ',' +
                                            clipOf("b", "'root': {'scale.x': [3, 3], 'radius': [0.3, 0.3]}"));
        VERIFY_OK(scene);
        const Scene merged = *edit::mergeStrips(*scene, catalog(), NodeId("c"));
        for (const auto &[time, scale] : {std::pair{0.5, 2.0}, {1.25, 2.5}, {1.8, 3.0}}) {
            VERIFY_NEAR(handAt(*scene, time).x(), 2 * scale, 1e-12);
            VERIFY_NEAR(handAt(merged, time).x(), 2 * scale, 1e-9);
            VERIFY_NEAR(eval::ChannelFunction(*scene, catalog(), channel("root", "scale.x")).value(time), scale, 1e-12);
            VERIFY_NEAR(eval::ChannelFunction(*scene, catalog(), channel("root", "radius")).value(time),
                        0.1 + 0.2 * (scale - 2), 1e-12);
        }
    }

    void aGroupAboveTheRootChangesNothing()
    {
        const Result<Scene> scene =
            arm("{'clip': 'a'}, {'clip': 'b', 'start': 1, 'fade': 0.5}",
                clipOf("a", "'root': {'rotation.z': [0, 0]}") + ',' + clipOf("b", "'root': {'rotation.z': [90, 90]}"),
                "{'name': 'armature', 'parent': 'c'},");
        VERIFY_OK(scene);
        VERIFY_NEAR((handAt(*scene, 1.25) - swung(45)).norm(), 0, 1e-12);
    }

    void aJointThatAClipLacksRests()
    {
        for (const QByteArray fade : {"0", "0.2"}) {
            const Result<Scene> scene = arm(
                "{'clip': 'a'}, {'clip': 'b', 'start': 0.5, 'fade': " + fade + "}, {'clip': 'a', 'start': 1.5}",
                clipOf("a", "'root': {'rotation.y': [0, 0]}") + ',' + clipOf("b", "'arm': {'rotation.z': [90, 90]}"));
            VERIFY_OK(scene);
            const eval::ChannelFunction bend(*scene, catalog(), channel("arm", "rotation.z"));
            for (const auto &[time, degrees] : {std::pair{0.2, 0.0}, {1.0, 90.0}, {1.8, 0.0}}) {
                VERIFY_NEAR(handAt(*scene, time).y(), degrees / 90, 1e-12);
                VERIFY_NEAR(bend.value(time), degrees, 1e-9);
            }
        }
    }

    void aScaledBodyWalksOnPlantedFeet_data()
    {
        QTest::addColumn<bool>("hasArmature");
        QTest::newRow("hips scaled by 1.2") << false;
        QTest::newRow("under a scaled and turned group") << true;
    }

    void aScaledBodyWalksOnPlantedFeet()
    {
        QFETCH(const bool, hasArmature);
        const Scene take = made({.fps = 60});
        const Footage walk(
            walked(hasArmature ? underArmature(take)
                               : edit::setValue(take, catalog(), take.node(1).id, "scale", Vec3{1.2, 1.2, 1.2})));
        VERIFY_NEAR(mean(walk.slides()), 0, 0.002);
        for (int frame = 0; frame <= walk.last(); ++frame)
            VERIFY_NEAR(std::min(walk.height(0, frame), walk.height(1, frame)), 0, 0.02);
        VERIFY_NEAR(walk.hips(walk.last()).z(), 5, 0.15);
    }

    void aTakeUnderAGroupIsCheckedFixedAndMirrored()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        const Scene grouped = underArmature(skating);
        QCOMPARE(checked(grouped).summary(Kind::Slide).count, checked(skating).summary(Kind::Slide).count);
        QVERIFY(checked(grouped).summary(Kind::Slide).count > 3);
        const Scene mended = fixed(grouped);
        QCOMPARE(faultsOf(mended), "");
        VERIFY_NEAR(test::Footing(mended).slide(), 0, 0.005);

        const Footage before(grouped);
        const Footage after(*edit::mirrorMotion(grouped, catalog(), idOf(grouped)));
        const auto &legs = before.figure.humanoid().legs;
        for (int frame = 0; frame <= before.last(); frame += 10) {
            const Vector3 reflected = before.poses[frame][legs[0].end].cwiseProduct(Vector3(-1, 1, 1));
            VERIFY_NEAR((after.poses[frame][legs[1].end] - reflected).norm(), 0, 1e-9);
        }
    }

    void keysPlayAsTheirInterpolationSays_data()
    {
        QTest::addColumn<QByteArray>("tracks");
        QTest::addColumn<double>("time");
        QTest::addColumn<Vector3>("hand");
        QTest::newRow("before the first key") << quaternionKeys << 0.1 << swung(0);
        QTest::newRow("quaternions") << quaternionKeys << 0.3 << swung(12);
        QTest::newRow("the shorter way to a negated one") << quaternionKeys << 0.75 << swung(120);
        QTest::newRow("after the last key") << quaternionKeys << 1.5 << swung(180);
        const QByteArray steps =
            "'root': {'rotation': {'interpolation': 'step', 'times': [0, 0.30000001], 'z': [10, 50]}}";
        QTest::newRow("a step holds") << steps << 0.29 << swung(10);
        QTest::newRow("a step in single precision") << steps << 0.3 << swung(50);
        QTest::newRow("one key") << QByteArray("'root': {'rotation': {'times': [0.5], 'z': [30]}}") << 0.7 << swung(30);
        const double half = toRadians(40);
        QTest::newRow("an axis that is left out stays at rest")
            << QByteArray("'root': {'rotation': {'times': [0, 1], 'x': [0, 80], 'y': [0, 80]}}") << 0.5
            << Vector3(2 * std::cos(half), 0, -2 * std::sin(half));
        // y = t^3, which has the slope 3 at 1.
        QTest::newRow("cubic") << QByteArray(
                                      "'root': {'translation': {'interpolation': 'cubic', 'y': [0, 1], 'yIn': [0, 3],"
                                      "'yOut': [0, 3]}}")
                               << 0.6 << Vector3(2, 0.216, 0);
    }

    void keysPlayAsTheirInterpolationSays()
    {
        QFETCH(const QByteArray, tracks);
        QFETCH(const double, time);
        QFETCH(const Vector3, hand);
        const Result<Scene> scene = arm("{'clip': 'a'}", clipOf("a", tracks));
        VERIFY_OK(scene);
        QVERIFY(throughFile(*scene, "anim") == *scene);
        VERIFY_NEAR((handAt(*scene, time) - hand).norm(), 0, 1e-9);

        // Edits leave keys as they are.
        const Scene resampled = *edit::resample(*scene, catalog(), 10);
        VERIFY_NEAR((handAt(resampled, time) - hand).norm(), 0, 1e-9);
        VERIFY_NEAR((handAt(*edit::trim(resampled, catalog(), {1, 20}), time - 0.1) - hand).norm(), 0, 1e-9);
        VERIFY_NEAR((handAt(*edit::setUnit(*scene, catalog(), NodeId("c"), 3), time) - 3 * hand).norm(), 0, 1e-9);
    }

    void badKeysAreNamed_data()
    {
        QTest::addColumn<QByteArray>("track");
        const auto row = [](const char *message, const char *track) { QTest::newRow(message) << QByteArray(track); };
        row("rotation.times: each time must be later", "'rotation': {'times': [1, 1], 'x': [0, 0]}");
        row("rotation.x: has 1 numbers, but the track has 2 times", "'rotation': {'times': [0, 1], 'x': [0]}");
        row("rotation.x: must have from 1", "'rotation': {'times': [], 'x': []}");
        row("rotation.y: is missing", "'rotation': {'x': [0, 0], 'w': [1, 1]}");
        row("scale.xIn: is missing", "'scale': {'interpolation': 'cubic', 'x': [1, 1]}");
        row("scale.interpolation: must be", "'scale': {'interpolation': 'smooth', 'x': [1, 1]}");
        row("scale.w: this member has no place", "'scale': {'x': [1, 1], 'w': [1, 1]}");
        row("scale: a track needs", "'scale': {}");
        row(R"(scale: a track needs "x")", "'scale': {'value': [1, 2]}");
        row("rotaton: a track needs", "'rotaton': {'x': [0, 90]}");
        row(R"(["rotation.z"]: a track needs)", "'rotation.z': {'x': [0, 90]}");
        row("four zeros", "'rotation': {'x': [0, 0], 'y': [0, 0], 'z': [0, 0], 'w': [1, 0]}");
        row("for the same property", "'scale': {'times': [0], 'x': [1]}, 'scale.y': [1, 1]");
    }

    void badKeysAreNamed()
    {
        QFETCH(const QByteArray, track);
        VERIFY_CONTAINS(arm("{'clip': 'a'}", clipOf("a", "'root': {" + track + '}')).error().toString(),
                        QTest::currentDataTag());
    }

    void aListThatNamesNoAxisIsKeptAndDoesNothing()
    {
        const Result<Scene> scene =
            arm("{'clip': 'a'}", clipOf("a", "'root': {'rotation': [5, 6], 'rotation.z': [0, 90]}"));
        VERIFY_OK(scene);
        QCOMPARE(scene.warnings().size(), 1U);
        VERIFY_NEAR((handAt(*scene, 1) - swung(90)).norm(), 0, 1e-9);
        QCOMPARE(*throughFile(*scene, "anim").clips().front()->samples("root", "rotation.unused"),
                 std::vector<double>({5, 6}));
    }

    void aTakeOfQuaternionsIsMendedAsOneOfAngles()
    {
        const Scene angles = made({.fps = 30, .skate = 0.2});
        const animation::Skeleton skeleton = eval::Binding(angles, catalog(), 0).skeleton();
        Clip clip = *angles.clips().front();
        for (const animation::Bone &bone : skeleton.bones) {
            animation::Track &track = clip.tracks.at(bone.key).byProperty.at("rotation");
            std::array<std::vector<double>, 4> parts;
            for (int frame = 0; frame < clip.frameCount; ++frame) {
                const kinematics::Quaternion rotation =
                    track.rotationAt(frame, clip.fps, bone.axes.order, Vector3::Zero());
                for (int part = 0; part < 4; ++part)
                    parts[part].push_back(rotation.coeffs()[part]);
            }
            track = {animation::Track::Type::Quaternion, {parts[0], parts[1], parts[2], parts[3]}};
        }
        const Scene quaternions = angles.withClip(clip);
        VERIFY_NEAR(meanDistance(posesOf(quaternions), posesOf(angles)), 0, 1e-12);
        VERIFY_NEAR(meanDistance(posesOf(fixed(quaternions)), posesOf(fixed(angles))), 0, 1e-6);
        VERIFY_NEAR(meanDistance(posesOf(throughFile(quaternions, "bvh")), posesOf(angles)), 0, 1e-6);
        VERIFY_NEAR(meanDistance(posesOf(*edit::mirrorMotion(quaternions, catalog(), idOf(angles))),
                                 posesOf(*edit::mirrorMotion(angles, catalog(), idOf(angles)))),
                    0, 1e-9);
    }

    void storedRowsChangeNoBit()
    {
        using animation::RotationTable;
        const Scene take = made({.action = SmplClip::Spins, .noise = 5});
        const RotationTable::Source source(eval::Binding(take, catalog(), 0).skeleton(), *take.clips().front());
        const RotationTable stored(source, RotationTable::Rows::Stored);
        const RotationTable onDemand(source, RotationTable::Rows::OnDemand);
        std::vector<kinematics::Quaternion> one;
        std::vector<kinematics::Quaternion> other;
        for (int quarter = 0; quarter <= 4 * (source.frameCount - 1); ++quarter) {
            stored.sample(quarter / 4.0, one);
            onDemand.sample(quarter / 4.0, other);
            QCOMPARE(one.size(), source.columns.size());
            for (std::size_t bone = 0; bone < one.size(); ++bone)
                QVERIFY(one[bone].coeffs() == other[bone].coeffs() || one[bone].coeffs() == -other[bone].coeffs());
        }
    }

    void aCharacterIsWorkedOnWithoutTheOthers()
    {
        const Scene one = made({.fps = 30, .skate = 0.2});
        const Scene two = edit::merge(walked(made({})), catalog(), one)->scene.withTiming(one.timing());
        const int second = charactersOf(two).back();
        const Scene part = eval::isolated(two, catalog(), second);
        QCOMPARE(part.nodeCount(), one.nodeCount());
        QCOMPARE(part.clips().size(), 1U);
        QVERIFY(eval::isolated(two, catalog(), 0).find(NodeId("path")));

        Progress progress;
        const NodeId &id = two.node(second).id;
        const eval::CheckReport report = *eval::check(two, catalog(), id, {}, progress);
        QCOMPARE(report.findings.size(), checked(one).findings.size());
        QVERIFY(two.indexOf(report.findings.at(0).joint) > second);
        const Scene mended = edit::repair(two, catalog(), id, {}, {}, progress)->scene;
        VERIFY_NEAR(meanDistance(posesOf(eval::isolated(mended, catalog(), second)), posesOf(fixed(one))), 0, 1e-12);
        QCOMPARE(edit::reduceMotion(two, catalog(), id, 0.01, progress)->keys,
                 edit::reduceMotion(one, catalog(), idOf(one), 0.01, progress)->keys);
    }
};

QTEST_GUILESS_MAIN(AnimationCoreTest)

} // namespace animation_core_test

#include "AnimationCoreTest.moc"
