#include "model/edit/clips/Retarget.h"

#include "model/edit/clips/Library.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/eval/simulation/Dependencies.h"
#include "tests/model/motion/retarget/Cast.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"

namespace retarget_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using Eigen::Vector3f;

namespace {

const NodeId figure("mannequin");

/// Up from 0 to 1 and down again between these times.
double hump(double time, double from, double to)
{
    return time <= from || time >= to ? 0 : std::pow(std::sin(std::numbers::pi * (time - from) / (to - from)), 2);
}

Eigen::AlignedBox3f boxOf(const std::vector<Vector3f> &points)
{
    Eigen::AlignedBox3f box;
    for (const Vector3f &point : points)
        box.extend(point);
    return box;
}

} // namespace

/// What carries over from a motion to a character, and how the result lives in a scene.
class RetargetTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;
    Scene m_walk = walkTake(m_shelf);

private slots:
    void solesStayWhereTheyLand_data()
    {
        QTest::addColumn<double>("legs");
        QTest::addColumn<double>("width");
        QTest::newRow("child") << 0.55 << 0.7;
        QTest::newRow("squat and wide") << 0.6 << 1.8;
        QTest::newRow("giant") << 1.6 << 1.3;
    }

    void solesStayWhereTheyLand()
    {
        QFETCH(const double, legs);
        QFETCH(const double, width);
        const Scene result = performing(mannequin({.legs = legs, .width = width}), m_walk);
        const Planting planting(result, m_walk);
        QVERIFY(planting.steps > 60);
        // Over seven contacts.
        VERIFY_NEAR(planting.drift, 0, 7 * 0.002 * legs);
        VERIFY_NEAR(planting.height, 0, 0.01 * legs);
        const Parts own(result);
        const Parts source(m_walk);
        VERIFY_NEAR(own.errorFrom(source, false), 0, 10);
        VERIFY_NEAR(own.at("hips", 120).z() / source.at("hips", 120).z(), legs, 0.02 * legs);
    }

    void withoutTheLockOnlyThePoseIsCopied()
    {
        const Scene result = edit::setValue(performing(mannequin({.legs = 0.6, .width = 1.8}), m_walk), catalog(),
                                            figure, "footLock", false);
        VERIFY_NEAR(Parts(result).errorFrom(Parts(m_walk), true), 0, 0.01);
        QVERIFY(Planting(result, m_walk).drift > 0.05);
    }

    void realCharactersWalk_data()
    {
        QTest::addColumn<bool>("isHuman");
        for (const char *file :
             {"mixamo_xbot.glb", "ue_names_sintel.glb", "godot_mannequiny.glb", "vrm1_human_male.vrm"})
            QTest::newRow(file) << true;
        for (const char *file : {"kaykit_knight.glb", "quaternius_robot_expressive.glb", "vrm0_cryptovoxels.vrm"})
            QTest::newRow(file) << false;
    }

    void realCharactersWalk()
    {
        REQUIRE_TEST_DATA();
        QFETCH(const bool, isHuman);
        const Scene take = *m_shelf.read(testDataPath("mocap/bvh/mixamo_6ch_walk.bvh"));
        const Scene result =
            performing(*m_shelf.read(testDataPath(QString("characters/") + QTest::currentDataTag())), take);
        const Planting planting(result, take);
        QVERIFY(planting.steps > 5);
        VERIFY_NEAR(planting.drift, 0, 0.006);
        VERIFY_NEAR(planting.height, 0, 0.01);
        if (isHuman)
            VERIFY_NEAR(Parts(result).errorFrom(Parts(take), true), 0, 6);
    }

    void aJumpKeepsItsFlight()
    {
        // Half a second in the air, under gravity.
        const Scene jump = madeTake(m_shelf, 2, [](double time) -> std::map<QString, double> {
            return {{"Hips.translation.y", 0.975 + std::max(0.0, 4.9 * (time - 0.7) * (1.2 - time))}};
        });
        const auto soles = skinOf(performing(mannequin({.legs = 0.5}), jump), "left ankle");
        VERIFY_NEAR(boxOf(soles[5]).min().y(), 0, 0.003);
        VERIFY_NEAR(boxOf(soles[28]).min().y(), 0.5 * 4.9 * (28 / 30.0 - 0.7) * (1.2 - 28 / 30.0), 0.015);
        VERIFY_NEAR(boxOf(soles[55]).min().y(), 0, 0.003);
    }

    void aClapStillMeets_data()
    {
        QTest::addColumn<double>("width");
        QTest::newRow("narrow") << 0.7;
        QTest::newRow("wide") << 1.4;
    }

    void aClapStillMeets()
    {
        QFETCH(const double, width);
        const Scene clap = madeTake(m_shelf, 2, [](double time) -> std::map<QString, double> {
            const double inwards = 24 * hump(time, 0, 2) - 5;
            return {{"LeftArm.rotation.x", -50},      {"RightArm.rotation.x", -50},    {"LeftForeArm.rotation.x", -50},
                    {"RightForeArm.rotation.x", -50}, {"LeftArm.rotation.z", 0},       {"RightArm.rotation.z", 0},
                    {"LeftArm.rotation.y", -inwards}, {"RightArm.rotation.y", inwards}};
        });
        const auto gap = [](const Parts &parts) {
            return (parts.at("left hand", 30) - parts.at("right hand", 30)).norm();
        };
        QVERIFY(gap(Parts(clap)) < 0.08);
        VERIFY_NEAR(gap(Parts(performing(mannequin({.width = width}), clap))), gap(Parts(clap)), 0.02);
    }

    void handsThatBearAreOnTheFloor()
    {
        // On all fours, with straight arms.
        const Scene crawl = madeTake(m_shelf, 1, [](double) -> std::map<QString, double> {
            std::map<QString, double> pose{{"Hips.translation.y", 0.5}, {"Hips.rotation.x", 78}};
            for (const QString &side : QStringList{"Left", "Right"})
                pose.insert({{side + "Arm.rotation.x", -78},
                             {side + "Arm.rotation.z", 0},
                             {side + "Hand.rotation.x", -85},
                             {side + "UpLeg.rotation.x", -78},
                             {side + "Leg.rotation.x", 100},
                             {side + "Foot.rotation.x", 45}});
            return pose;
        });
        QVERIFY(Parts(crawl).at("left hand", 15).y() < 0.1);
        for (const double arms : {0.85, 1.3})
            VERIFY_NEAR(boxOf(skinOf(performing(mannequin({.arms = arms}), crawl), "left hand")[15]).min().y(), 0,
                        0.01);
    }

    void handsStayOutsideAStoutBody()
    {
        const auto depthOf = [](const Scene &scene) {
            const auto hand = skinOf(scene, "left hand");
            const auto thigh = skinOf(scene, "left thigh");
            float most = -1;
            for (std::size_t frame = 0; frame < hand.size(); frame += 3) {
                const Eigen::AlignedBox3f box = boxOf(hand[frame]);
                for (const Vector3f &vertex : thigh[frame]) {
                    if ((vertex - box.center()).tail<2>().norm() < 0.02F)
                        most = std::max(most, vertex.x() - box.center().x());
                }
            }
            return most;
        };
        const Scene result = performing(mannequin({.arms = 1.2, .girth = 2.4}), m_walk);
        QVERIFY(depthOf(edit::setValue(result, catalog(), figure, "footLock", false)) > 0.01);
        QVERIFY(depthOf(result) < 0);
    }

    void twistIsSpreadThroughHalfATurn()
    {
        const Scene screw = madeTake(
            m_shelf, 2, [](double time) -> std::map<QString, double> { return {{"LeftHand.rotation.y", 100 * time}}; });
        const Node twist{.name = "twist",
                         .type = "joint",
                         .parent = NodeId("LeftForeArm"),
                         .values = {{"translation", Vec3{0, -0.153, 0}}}};
        const edit::NodeEdit rig = *edit::addNode(mannequin({.arms = 1.2}), twist);
        const Scene result = edit::setValue(performing(rig.scene, screw), catalog(), figure, "footLock", false);
        const eval::CompiledScene compiled(result, catalog());
        eval::Frame frame;
        const auto turnAt = [&](const NodeId &joint, double time) {
            frame.evaluate(compiled, time);
            return kinematics::Quaternion(frame.world(result.indexOf(joint)).linear());
        };
        // Each covers half of the forearm, and turns as the middle of that does.
        for (const auto &[joint, share] : {std::pair{twist.parent, 0.25}, {rig.nodes[0], 0.75}}) {
            for (int step = 0; step < 58; ++step)
                VERIFY_NEAR(
                    kinematics::toDegrees(turnAt(joint, step / 30.0).angularDistance(turnAt(joint, (step + 1) / 30.0))),
                    share * 100 / 30, 0.05);
        }
    }

    void stanceAndArmSpacingTakeKeys()
    {
        const Scene plain = performing(mannequin({.legs = 0.9}), m_walk);
        Scene keyed = edit::setKey(edit::setKey(plain, catalog(), {figure, "retarget.stance"}, 0, 0), catalog(),
                                   {figure, "retarget.stance"}, 2, 0.2);
        keyed = edit::setValue(keyed, catalog(), figure, "retarget.arms", 20.0);
        const auto width = [](const Parts &parts) {
            return parts.at("left ankle", 100).x() - parts.at("right ankle", 100).x();
        };
        VERIFY_NEAR(width(Parts(keyed)) - width(Parts(plain)), 0.2, 0.03);
        VERIFY_NEAR(Parts(keyed).errorFrom(Parts(m_walk), true), 20, 3);
        VERIFY_NEAR(Planting(keyed, m_walk).drift, 0, 7 * 0.002);
    }

    void itFollowsItsSourceAndItsOwnKeysAdd()
    {
        const Scene live = performing(mannequin({.legs = 0.8}), m_walk);
        const eval::Context context(catalog());
        const eval::CompiledScene before(live, context);
        const NodeId source = motionSourceOf(*live.find(figure));
        const auto joints = jointsOf(live, live.indexOf(source));
        const int arm = *std::ranges::find(joints, "LeftArm", [&](int index) { return live.node(index).name; });
        const Scene raised = edit::setKey(live, catalog(), {live.node(arm).id, "rotation.x"}, 1, -80);
        eval::Frame frame;
        const eval::CompiledScene after(raised, context, &before);
        frame.evaluate(after, 1);
        const auto placeOf = [&](const char *joint) {
            return Vector3(frame.world(raised.indexOf(NodeId(joint))).translation());
        };
        const Vector3 way = (placeOf("LeftForeArm") - placeOf("LeftArm")).normalized();
        VERIFY_NEAR((way - Parts(raised, 1).way("left upper arm", "left forearm", 30)).norm(), 0, 0.05);
        QVERIFY((way - Parts(live).way("left upper arm", "left forearm", 30)).norm() > 0.5);

        VERIFY_NEAR((Parts(edit::setValue(live, catalog(), figure, "scale", Vec3{2, 2, 2})).at("head", 90) -
                     2 * Parts(live).at("head", 90))
                        .norm(),
                    0, 1e-6);
        VERIFY_NEAR(Parts(edit::setValue(live, catalog(), source, "translation", Vec3{5, 1, 2})).gapFrom(Parts(live)),
                    0, 1e-6);

        const Scene crouched =
            edit::setKey(live, catalog(), {NodeId("Hips"), "translation.y"}, 1, Parts(live).at("hips", 30).y() - 0.1);
        VERIFY_NEAR(Parts(crouched).at("hips", 30).y(), Parts(live).at("hips", 30).y() - 0.1, 1e-6);
        VERIFY_NEAR((Parts(crouched).at("left ankle", 30) - Parts(live).at("left ankle", 30)).norm(), 0, 1e-6);
    }

    void itIsSavedExportedAndKeptAsItShows()
    {
        const Scene live = performing(mannequin({.legs = 0.8}), m_walk);
        VERIFY_NEAR(Parts(m_shelf.through(live, "live.anim")).gapFrom(Parts(live)), 0, 1e-9);
        const Scene kept = *edit::keepRetargeted(live, catalog(), figure);
        QCOMPARE(charactersOf(kept).size(), 1U);
        QCOMPARE(kept.clips().at(0)->name, "walk");
        VERIFY_NEAR(Parts(kept).gapFrom(Parts(live)), 0, 1e-6);
        const Scene alone = m_shelf.through(edit::withoutHiddenSources(live, catalog()), "alone.glb");
        QCOMPARE(jointsOf(alone, charactersOf(alone).front()).size(), jointsOf(live, live.indexOf(figure)).size());
        QCOMPARE(charactersOf(alone).size(), 1U);
        VERIFY_NEAR(vertexGap(verticesAt(alone, 1), verticesAt(live, 1)), 0, 1e-4);
        VERIFY_NEAR(vertexGap(verticesAt(m_shelf.through(live, "live.glb"), 1), verticesAt(live, 1)), 0, 1e-4);
        // The mannequin's rest is no T-pose, and a VRM animation has no toes' tips, so only the joints are compared.
        VERIFY_NEAR(Parts(m_shelf.through(live, "live.vrma")).gapFrom(Parts(live)), 0, 0.012);
    }

    void anEmitterInItsHandSeesTheSameMotion()
    {
        const Scene live = performing(mannequin({.legs = 0.8, .girth = 2}), m_walk);
        const edit::NodeEdit added =
            *edit::addNode(live, {.name = "sparks", .type = "particles", .parent = NodeId("LeftHand")});
        const Scene part = eval::simulatedPart(added.scene, catalog(), added.scene.indexOf(added.nodes[0]));
        VERIFY_NEAR(Parts(part).gapFrom(Parts(live)), 0, 1e-9);
    }

    void appendAndReplaceTakeAnyHumanoid()
    {
        const Scene other = *m_shelf.read(
            Human{.unit = 1, .zUp = true, .startsWithTPose = true, .hasHelpers = true}.bvh(), "other.bvh");
        const Result<Scene> appended = edit::appendMotion(m_walk, catalog(), leadOf(m_walk), other);
        VERIFY_OK(appended);
        QCOMPARE(appended->node(0).strips.size(), 2U);
        const Scene replaced = *edit::replaceMotion(mannequin({.legs = 0.7}), catalog(), figure, m_walk);
        QCOMPARE(replaced.nodeCount(), mannequin().nodeCount());
        VERIFY_NEAR(Planting(replaced, m_walk).drift, 0, 7 * 0.002);
    }

    void whatCannotBeDoneIsNamed()
    {
        const Scene armless = edit::assignPart(mannequin(), NodeId("RightArm"), "none");
        VERIFY_CONTAINS(edit::retargetMotion(armless, catalog(), figure, m_walk).error().cause,
                        "no joint is known to be the right upper arm");
        VERIFY_CONTAINS(edit::retargetMotion(mannequin(), catalog(), figure, legScene()).error().cause, "left thigh");
        VERIFY_CONTAINS(edit::setMotionSource(mannequin(), catalog(), figure, figure).error().cause,
                        "comes from itself");
        const Scene live = performing(mannequin(), m_walk);
        VERIFY_CONTAINS(
            edit::setMotionSource(live, catalog(), motionSourceOf(*live.find(figure)), figure).error().cause,
            "comes from itself");
    }

    void feetThatCannotBePlantedAreToldOf()
    {
        const auto warningsFor = [](const Scene &take) {
            return edit::retargetMotion(mannequin(), catalog(), figure, take).warnings();
        };
        QVERIFY(warningsFor(m_walk).empty());
        const NodeId hips = m_walk.node(charactersOf(m_walk).front() + 1).id;
        const Warnings skating =
            warningsFor(edit::setCurve(m_walk, {hips, "translation.z"}, makeCurve({{0, 0}, {4, 3.5}}, "linear")));
        QCOMPARE(skating.size(), 1U);
        VERIFY_CONTAINS(skating.front().cause, "still slide");
    }

    void oneFrameAndTwoWillDo()
    {
        for (const double seconds : {0.0, 1 / 30.0}) {
            const Scene pose = madeTake(
                m_shelf, seconds, [](double) -> std::map<QString, double> { return {{"LeftArm.rotation.z", 90}}; });
            VERIFY_NEAR(Parts(performing(mannequin({.legs = 0.5}), pose)).way("left upper arm", "left hand", 0).x(), 1,
                        1e-3);
        }
    }
};

QTEST_GUILESS_MAIN(RetargetTest)

} // namespace retarget_test

#include "RetargetTest.moc"
