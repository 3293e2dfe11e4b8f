#include "model/edit/poses/Poses.h"

#include "model/edit/clips/KeysToClip.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/poses/Pins.h"
#include "model/io/Files.h"
#include "model/scene/Capture.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTest>

namespace poses_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

Scene mannequin()
{
    return addMannequin({}, {})->scene;
}

Transform worldOf(const Scene &scene, const NodeId &id, double time = 0, const ChannelValues &values = {})
{
    return Posed(scene, catalog(), time, values).frame().world(scene.indexOf(id));
}

Vector3 placeOf(const Scene &scene, const QString &id, double time = 0, const ChannelValues &values = {})
{
    return worldOf(scene, NodeId(id), time, values).translation();
}

/// How far the furthest joint of `before` is from where it was.
double jump(const Scene &before, const Scene &after, double time)
{
    const Posed was(before, catalog(), time);
    const Posed now(after, catalog(), time);
    double most = 0;
    for (const int joint : jointsOf(before, 0))
        most = std::max(
            most, (was.frame().world(joint).matrix() - now.frame().world(after.indexOf(before.node(joint).id)).matrix())
                      .norm());
    return most;
}

NodeId partOf(const Scene &scene, const QString &part)
{
    for (const NodePtr &node : scene.nodes()) {
        if (node->values.contains("part") && node->values.at("part") == Value(part))
            return node->id;
    }
    return {};
}

/// The hips sink 30 cm in the first second.
Scene squatting(const Scene &scene)
{
    return setCurve(scene, channel("Hips", "translation.y"), makeCurve({{0, 0.975}, {1, 0.675}}));
}

} // namespace

class PosesTest : public QObject
{
    Q_OBJECT

private slots:
    void aPinnedFootStaysFlatAndItsKneeGoesForward_data()
    {
        QTest::addColumn<QString>("clicked");
        for (const char *joint : {"LeftUpLeg", "LeftLeg", "LeftFoot", "LeftToeBase"})
            QTest::newRow(joint) << joint;
    }

    void aPinnedFootStaysFlatAndItsKneeGoesForward()
    {
        QFETCH(const QString, clicked);
        const Scene scene = squatting(pinLimb(mannequin(), catalog(), NodeId(clicked), 0)->scene);
        for (const double time : {0.0, 0.05, 0.5, 1.0})
            QVERIFY(worldOf(scene, NodeId("LeftFoot"), time).isApprox(worldOf(mannequin(), NodeId("LeftFoot")), 1e-7));
        // Bones of 0.425 and 0.415 m over a gap of 0.54 m, by Heron's formula.
        const Vector3 knee = placeOf(scene, "LeftLeg", 1);
        VERIFY_NEAR(knee.x(), 0.085, 1e-7);
        VERIFY_NEAR(knee.z(), 2 * std::sqrt(0.69 * 0.265 * 0.275 * 0.15) / 0.54, 1e-7);
    }

    void aPinnedElbowGoesBack()
    {
        const NodeEdit pinned = *pinLimb(mannequin(), catalog(), NodeId("RightHand"), 0);
        const ChannelRef height{pinned.nodes.front(), "translation.y"};
        const double raised = placeOf(mannequin(), "RightHand").y() + 0.2;
        QVERIFY(placeOf(pinned.scene, "RightForeArm", 0, {{height, raised}}).z() < -0.15);
    }

    void everyRealCharacterSquatsOnFlatFeet_data()
    {
        QTest::addColumn<QString>("file");
        for (const char *file :
             {"characters/mixamo_xbot.glb", "characters/kaykit_knight.glb", "characters/rigify_def_50_anims.glb",
              "characters/vrm0_cryptovoxels.vrm", "characters/cc_base_skeleton_only.glb", "mocap/acclaim/08_01.amc",
              "mocap/bvh/fair_dab.bvh"})
            QTest::newRow(file) << file;
    }

    void everyRealCharacterSquatsOnFlatFeet()
    {
        REQUIRE_TEST_DATA();
        QFETCH(const QString, file);
        Progress progress;
        const Result<Scene> read = io::readScene(testDataPath(file), catalog(), {}, progress);
        VERIFY_OK(read);
        const NodeId ankle = partOf(*read, "left ankle");
        const Scene pinned = pinLimb(*read, catalog(), ankle, 0)->scene;
        VERIFY_NEAR(jump(*read, pinned, 0), 0, 1e-6);

        const auto at = [&](const Scene &scene, const QString &part, const ChannelValues &values = {}) {
            return Vector3(worldOf(scene, partOf(scene, part), 0, values).translation());
        };
        const double leg = (at(*read, "left thigh") - at(*read, "left ankle")).norm();
        const ChannelValues lower{
            {{read->node(0).id, "translation.y"}, worldOf(*read, read->node(0).id).translation().y() - 0.35 * leg}};
        QVERIFY(worldOf(pinned, ankle, 0, lower).translation().isApprox(worldOf(*read, ankle).translation(), 1e-4));
        const Vector3 forward =
            (at(*read, "left thigh") - at(*read, "right thigh")).cross(Vector3::UnitY()).normalized();
        const Vector3 out =
            at(pinned, "left knee", lower) - (at(pinned, "left thigh", lower) + at(pinned, "left ankle", lower)) / 2;
        QVERIFY(out.normalized().dot(forward) > 0.7);
    }

    void theStartingPoseOutlastsTheFirstKeys()
    {
        const Scene still = mannequin().withTiming({.length = 0.2});
        const NodeEdit pinned =
            *pinLimb(*startFromPose(still, catalog(), still.node(0).id, 0), catalog(), NodeId("LeftFoot"), 0);
        Scene scene = setKey(pinned.scene, catalog(), {pinned.nodes.front(), "translation.y"}, 1, 0.4);
        scene = setKey(scene, catalog(), channel("Hips", "translation.y"), 1, 0.7);
        VERIFY_NEAR(jump(still, scene, 0), 0, 1e-6);
        QCOMPARE(scene.timing().length, 4);
        VERIFY_CONTAINS(bakeToClip(scene.withTiming({.in = 0.5}), catalog(), still.node(0).id, "part").error().cause,
                        "outside the marks");
    }

    void switchingBetweenIkAndFkMakesNoJump()
    {
        const NodeId foot("LeftFoot");
        Scene moving = setCurve(mannequin(), channel("Hips", "translation.y"),
                                makeCurve({{0, 0.975}, {1, 0.7}, {2, 0.9}, {3, 0.6}}));
        moving = setCurve(moving, channel("LeftUpLeg", "rotation.x"), makeCurve({{0, 0}, {0.3, -20}, {2.5, -50}}));
        const Scene pinned = pinLimb(moving, catalog(), foot, 0.5)->scene;
        const Scene released = releaseLimb(pinned, catalog(), foot, 1.2)->scene;
        const Scene again = pinLimb(released, catalog(), foot, 2.2)->scene;
        for (const double time : {0.1, 0.4, 0.5})
            VERIFY_NEAR(jump(moving, pinned, time), 0, 1e-6);
        for (const double time : {0.1, 0.4, 1.2})
            VERIFY_NEAR(jump(pinned, released, time), 0, 1e-6);
        for (const double time : {0.4, 0.9, 1.7, 2.2})
            VERIFY_NEAR(jump(released, again, time), 0, 1e-6);
        QVERIFY(placeOf(again, "LeftFoot", 1.1).isApprox(placeOf(moving, "LeftFoot", 0.5), 1e-6));
        QVERIFY(placeOf(again, "LeftFoot", 3).isApprox(placeOf(again, "LeftFoot", 2.2), 1e-6));
        QVERIFY((placeOf(again, "LeftFoot", 2) - placeOf(again, "LeftFoot", 1.2)).norm() > 0.05);
        QVERIFY(!releaseLimb(released, catalog(), foot, 2) && !pinLimb(ballScene(), catalog(), NodeId("ball"), 0));
    }

    void aFlippedPoseIsItsMirrorImage()
    {
        Scene scene = setValue(mannequin(), catalog(), NodeId("LeftArm"), "rotation", Vec3{-40, 25, 70});
        scene = setValue(scene, catalog(), NodeId("Spine"), "rotation", Vec3{10, 30, -15});
        scene = setValue(scene, catalog(), NodeId("RightLeg"), "rotation", Vec3{60, 0, 0});
        const Posed posed(scene, catalog(), 0);
        const ChannelValues flipped =
            pastedPose(posed.frame(), {}, poseOf(posed.frame(), jointsOf(scene, 0)), 0, Flip::LeftForRight);
        for (const auto &[from, to] : {std::pair("LeftHand", "RightHand"),
                                       {"RightHand", "LeftHand"},
                                       {"Head", "Head"},
                                       {"RightToeBase", "LeftToeBase"}})
            QVERIFY2(
                placeOf(scene, to, 0, flipped).isApprox(placeOf(scene, from).cwiseProduct(Vector3(-1, 1, 1)), 1e-9),
                from);
    }

    void hingesAreFlippedToo()
    {
        const auto wing = [](const QString &side, double x, double angle) {
            return makeNode("wing_" + side, "joint", "body",
                            {{"joint", QString("hinge")}, {"translation", Vec3{x, 0, 0}}, {"angle", angle}});
        };
        const Scene bird = makeScene({makeNode("body", "joint"), wing("L", 1, 30), wing("R", -1, 5)});
        const Posed posed(bird, catalog(), 0);
        const ChannelValues flipped = pastedPose(posed.frame(), {}, poseOf(posed.frame(), {1}), 0, Flip::LeftForRight);
        QVERIFY(flipped == ChannelValues({{channel("wing_R", "angle"), -30}}));
    }

    void aPastedPoseTakesItsPinsAlong()
    {
        const Scene kicking = setValue(mannequin(), catalog(), NodeId("LeftUpLeg"), "rotation", Vec3{-60, 10, 0});
        const PoseValues kick = poseOf(Posed(kicking, catalog(), 0).frame(), jointsOf(kicking, 0));
        const Scene pinned = squatting(pinLimb(mannequin(), catalog(), NodeId("LeftFoot"), 0)->scene);
        const Posed posed(pinned, catalog(), 1);
        QVERIFY(placeOf(pinned, "LeftToeBase", 1, pastedPose(posed.frame(), {}, kick, 0, Flip::No))
                    .isApprox(placeOf(kicking, "LeftToeBase"), 1e-7));
        QVERIFY(placeOf(pinned, "LeftLeg", 1, restPose(posed.frame(), {}, jointsOf(pinned, 0)))
                    .isApprox(placeOf(mannequin(), "LeftLeg"), 1e-7));
    }

    void aBreakdownLiesBetweenItsNeighbours()
    {
        Scene scene = makeScene({makeNode("ball")});
        scene = setKeys(scene, catalog(),
                        {{channel("ball", "translation.x"), 2},
                         {channel("ball", "rotation.x"), 0},
                         {channel("ball", "rotation.y"), 0},
                         {channel("ball", "rotation.z"), 0}},
                        1);
        scene = setKeys(scene, catalog(),
                        {{channel("ball", "translation.x"), 6},
                         {channel("ball", "rotation.x"), 80},
                         {channel("ball", "rotation.y"), 60},
                         {channel("ball", "rotation.z"), 0}},
                        3);
        const Transform between =
            worldOf(scene, NodeId("ball"), 2.5, breakdownPose(Posed(scene, catalog(), 2.5).frame(), {0}, 0.25));
        VERIFY_NEAR(between.translation().x(), 3, 1e-9);
        VERIFY_NEAR(
            Quaternion(between.linear()).angularDistance(Quaternion::Identity().slerp(0.25, fromAngles({80, 60, 0}))),
            0, 1e-6);
        QVERIFY(breakdownPose(Posed(scene, catalog(), 3.5).frame(), {0}, 0.25).empty());
    }

    void aBakedClipPlaysAsTheKeysAndPinsDid()
    {
        const Scene scene = squatting(pinLimb(mannequin(), catalog(), NodeId("LeftFoot"), 0)->scene);
        const Result<Scene> baked = bakeToClip(scene, catalog(), scene.node(0).id, " squat ");
        VERIFY_OK(baked);
        QCOMPARE(baked->clips().front()->name, "squat");
        QCOMPARE(baked->nodeCount(), mannequin().nodeCount());
        for (const double time : {0.0, 0.5, 2.0})
            VERIFY_NEAR(jump(scene, *baked, time), 0, 1e-6);

        const Scene restarted = *startFromPose(*baked, catalog(), scene.node(0).id, 2);
        QVERIFY(restarted.node(0).strips.empty() && restarted.clips().size() == 1);
        QVERIFY(placeOf(restarted, "LeftLeg").isApprox(placeOf(scene, "LeftLeg", 2), 1e-6));
    }
};

QTEST_GUILESS_MAIN(PosesTest)

} // namespace poses_test

#include "PosesTest.moc"
