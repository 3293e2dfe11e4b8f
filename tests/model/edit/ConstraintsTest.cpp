#include "model/edit/poses/Constraints.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/poses/Pins.h"
#include "model/edit/poses/Posed.h"
#include "model/eval/References.h"
#include "model/eval/characters/Isolate.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/eval/simulation/Dependencies.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>
#include <QTest>

namespace constraints_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

const NodeId ball("ball");
const NodeId hand("hand");

/// The ball, 1 m along X from the hand's path, comes first. The hand goes along Z at 1 m/s, and turns a quarter round
/// Y between 1 s and 2 s.
Scene reaching()
{
    Node mover = makeNode("hand");
    mover.curves["translation.z"] = makeCurve({{0, 0}, {4, 4}}, "linear");
    mover.curves["rotation.y"] = makeCurve({{1, 0}, {2, 90}}, "linear");
    return makeScene({makeNode("ball", "mesh", {}, {{"translation", Vec3{1, 0, 1}}}), mover,
                      makeNode("shot", "camera", {}, {{"translation", Vec3{3, 2, 5}}})});
}

Scene carried()
{
    return putDown(pickUp(reaching(), catalog(), ball, hand, 1)->scene, catalog(), ball, 3)->scene;
}

Transform worldOf(const Scene &scene, const NodeId &id, double time)
{
    return Posed(scene, catalog(), time).frame().world(scene.indexOf(id));
}

double jumpAt(const Scene &scene, double time)
{
    return (worldOf(scene, ball, time).matrix() - worldOf(scene, ball, time - 1e-5).matrix()).norm();
}

/// Radians between a node's axis and the way to another.
double missOf(const Scene &scene, const NodeId &id, const Vector3 &axis, const NodeId &target, double time)
{
    const Transform own = worldOf(scene, id, time);
    return Eigen::AngleAxisd(Quaternion::FromTwoVectors(own.linear() * axis,
                                                        worldOf(scene, target, time).translation() - own.translation()))
        .angle();
}

} // namespace

class ConstraintsTest : public QObject
{
    Q_OBJECT

private slots:
    void aCarryCanBeChangedWithNoJump()
    {
        const Scene sooner = putDown(carried(), catalog(), ball, 2)->scene;
        QVERIFY(worldOf(sooner, ball, 3.5).isApprox(worldOf(carried(), ball, 2), 1e-9));
        for (const double time : {0.5, 2.0}) {
            const Scene handed = pickUp(carried(), catalog(), ball, NodeId("shot"), time)->scene;
            for (const double at : {time, 1.0, 3.0})
                VERIFY_NEAR(jumpAt(handed, at), 0, 1e-3);
            QVERIFY(!putDown(handed, catalog(), ball, 3.5));
        }
    }

    void anAimHoldsUnderAnUnevenScale()
    {
        const Scene scene = makeScene(
            {makeNode("rig", "group", {}, {{"scale", Vec3{3, 1, 1}}, {"rotation", Vec3{0, 30, 0}}}),
             makeNode("shot", "camera", "rig"), makeNode("ball", "group", {}, {{"translation", Vec3{0, 1, 3}}})});
        VERIFY_NEAR(
            missOf(aimAt(scene, catalog(), NodeId("shot"), ball)->scene, NodeId("shot"), -Vector3::UnitZ(), ball, 0), 0,
            1e-6);
    }

    void aConstraintCarriesNothingAndCannotReadWhatItMoves()
    {
        const NodeEdit held = *pickUp(reaching(), catalog(), ball, hand, 1);
        const NodeEdit added = *addNode(held.scene, makeNode("spot", "mesh", held.nodes.front().text()));
        QCOMPARE(added.scene.find(added.nodes.front())->parent, ball);
        VERIFY_CONTAINS(eval::checkReferences(
                            setValue(added.scene, catalog(), held.nodes.front(), "target", QString("spot")), catalog())
                            .error()
                            .cause,
                        "cycle");
    }

    void aBallIsPickedUpCarriedAndPutDown()
    {
        const Scene scene = carried();
        for (const auto &[time, place] :
             {std::pair(0.5, Vector3(1, 0, 1)), {2, {0, 0, 1}}, {3, {0, 0, 2}}, {4, {0, 0, 2}}})
            VERIFY_NEAR((worldOf(scene, ball, time).translation() - place).norm(), 0, 1e-9);
        QVERIFY(worldOf(scene, ball, 4).linear().isApprox(worldOf(scene, hand, 4).linear(), 1e-9));
        QVERIFY(jumpAt(scene, 1) < 1e-4 && jumpAt(scene, 3) < 1e-4);
        QVERIFY(!putDown(scene, catalog(), ball, 3.5) && !pickUp(scene, catalog(), ball, ball, 0));
    }

    void pickingUpLeavesTheMotionBeforeIt()
    {
        const Scene rolling =
            setCurve(reaching(), channel("ball", "translation.x"), makeCurve({{0, 5}, {0.4, 3}, {2, 1}}));
        const Scene scene = putDown(pickUp(rolling, catalog(), ball, hand, 1)->scene, catalog(), ball, 1.5)->scene;
        for (const double time : {0.2, 0.6, 0.9})
            QVERIFY(worldOf(scene, ball, time).isApprox(worldOf(rolling, ball, time), 1e-9));
    }

    void itGoesFromHandToHandInAnyOrderOfEdits()
    {
        const NodeId other("shot");
        const Scene late = pickUp(reaching(), catalog(), ball, other, 3)->scene;
        const Scene early = pickUp(reaching(), catalog(), ball, hand, 1)->scene;
        for (const Scene &scene :
             {pickUp(late, catalog(), ball, hand, 1)->scene, pickUp(early, catalog(), ball, other, 3)->scene}) {
            QVERIFY(jumpAt(scene, 1) < 1e-4 && jumpAt(scene, 3) < 1e-4);
            VERIFY_NEAR((worldOf(scene, ball, 4).translation() - Vector3(0, 0, 2)).norm(), 0, 1e-9);
        }
    }

    void realigningTakesOutTheJumpsOfLaterEdits()
    {
        const Scene edited =
            setCurve(carried(), channel("hand", "translation.y"), makeCurve({{0, 0}, {4, 2}}, "linear"));
        QVERIFY(jumpAt(edited, 1) > 0.4 && jumpAt(edited, 3) > 0.4);
        const Scene mended = realignConstraints(edited, catalog());
        QVERIFY(jumpAt(mended, 1) < 1e-4 && jumpAt(mended, 3) < 1e-4);
        VERIFY_NEAR(worldOf(mended, ball, 4).translation().y(), 1, 1e-9);
    }

    void aCameraAimsAtWhatIsCarriedAndStaysLevel()
    {
        const NodeId shot("shot");
        const NodeEdit aimed = *aimAt(carried(), catalog(), shot, ball);
        for (const double time : {0.0, 1.5, 2.5}) {
            VERIFY_NEAR(missOf(aimed.scene, shot, -Vector3::UnitZ(), ball, time), 0, 1e-7);
            VERIFY_NEAR(worldOf(aimed.scene, shot, time).linear()(1, 0), 0, 1e-9);
        }
        const Scene half = setValue(aimed.scene, catalog(), aimed.nodes.front(), "weight", 0.5);
        const auto turnOf = [&](const Scene &scene) {
            return Eigen::AngleAxisd(worldOf(scene, shot, 2).linear()).angle();
        };
        VERIFY_NEAR(turnOf(half), turnOf(aimed.scene) / 2, 1e-9);
    }

    void aHeadLooksWithItsFaceAndAHingeAboutItsAxis()
    {
        const Scene figure =
            aimAt(addMannequin(reaching(), {})->scene, catalog(), NodeId("Head"), NodeId("shot"))->scene;
        VERIFY_NEAR(missOf(figure, NodeId("Head"), Vector3::UnitZ(), NodeId("shot"), 0), 0, 1e-7);

        const Node turret = makeNode("turret", "joint", {},
                                     {{"joint", QString("hinge")}, {"axis", Vec3{0, 1, 0}}, {"tip", Vec3{0, 0, 1}}});
        const Scene scene = aimAt(makeScene({turret, makeNode("ball", "mesh", {}, {{"translation", Vec3{2, 9, 2}}})}),
                                  catalog(), turret.id, ball)
                                ->scene;
        VERIFY_NEAR(Posed(scene, catalog(), 0).frame().value(0, catalog().kind("joint").slot("angle")), 45, 1e-9);
    }

    void aHandMayAimAtWhatItLaterCarries()
    {
        const NodeEdit aimed = *aimAt(carried(), catalog(), hand, ball);
        VERIFY_NEAR(missOf(aimed.scene, hand, Vector3::UnitZ(), ball, 0.5), 0, 1e-7);
        const Scene scene = realignConstraints(aimed.scene, catalog());
        VERIFY_NEAR((worldOf(scene, ball, 2).translation() - worldOf(scene, hand, 2).translation()).norm(), 1, 1e-9);
    }

    void aPinnedHandCarriesAndAWalkerWatches()
    {
        const NodeEdit pinned = *pinLimb(addMannequin(reaching(), {})->scene, catalog(), NodeId("LeftHand"), 0);
        Scene scene = pickUp(pinned.scene, catalog(), ball, NodeId("LeftHand"), 0)->scene;
        const double rest = worldOf(scene, NodeId("LeftHand"), 0).translation().y();
        scene = setCurve(scene, {pinned.nodes.front(), "translation.y"}, makeCurve({{0, rest}, {1, rest + 0.25}}));
        VERIFY_NEAR((worldOf(scene, ball, 1).translation() - Vector3(1, 0.25, 1)).norm(), 0, 1e-7);

        const auto watching = [](const Scene &stage) {
            const NodeEdit walker = *addWalker(stage, catalog());
            return worldOf(setValue(walker.scene, catalog(), walker.nodes.front(), "look.at", ball.text()),
                           NodeId("Head"), 2.5);
        };
        QVERIFY(watching(carried()).isApprox(
            watching(setValue(reaching(), catalog(), ball, "translation", Vec3{0, 0, 1.5})), 1e-7));
    }

    void aSimulationSeesItsCarrier()
    {
        const Scene scene = addNode(carried(), makeNode("sparks", "particles", "ball"))->scene;
        const Scene part = eval::simulatedPart(scene, catalog(), scene.indexOf(NodeId("sparks")));
        QVERIFY(worldOf(part, NodeId("sparks"), 2).isApprox(worldOf(scene, ball, 2), 1e-9));
        QVERIFY(worldOf(eval::isolated(scene, catalog(), 0), ball, 2).isApprox(worldOf(scene, ball, 2), 1e-9));
    }

    void visibilityCanBeKeyed()
    {
        const Scene nested = addNode(reaching(), makeNode("child", "mesh", "ball"))->scene;
        const ChannelRef visible = channel("ball", "visible");
        const Scene scene = setKey(setKey(setValue(nested, catalog(), ball, "visible", false), catalog(), visible, 0),
                                   catalog(), visible, 2, 1);
        eval::DrawableCollector collector(catalog());
        QCOMPARE(collector.collect(Posed(scene, catalog(), 1.9).frame()).meshes.size(), 0);
        QCOMPARE(collector.collect(Posed(scene, catalog(), 2).frame()).meshes.size(), 2);
    }

    void allOfItExports_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"shot.glb", "shot.fbx"})
            QTest::newRow(name) << name;
    }

    void allOfItExports()
    {
        QFETCH(const QString, name);
        const ChannelRef visible = channel("ball", "visible");
        Scene scene = aimAt(carried(), catalog(), NodeId("shot"), ball)->scene;
        scene = setKey(setKey(setKey(scene, catalog(), visible, 0, 0), catalog(), visible, 0.5, 1), catalog(), visible,
                       3.5, 0);
        const QTemporaryDir folder;
        Progress progress;
        VERIFY_OK(io::writeScene(scene, catalog(), folder.filePath(name), progress));
        const Result<Scene> read = io::readScene(folder.filePath(name), catalog(), {}, progress);
        VERIFY_OK(read);
        for (const double time : {0.5, 1.5, 2.5, 3.4}) {
            for (const NodeId &id : {ball, NodeId("shot")})
                QVERIFY(worldOf(*read, id, time).isApprox(worldOf(scene, id, time), 1e-5));
        }
        QVERIFY(worldOf(*read, ball, 0.4).linear().isZero() && worldOf(*read, ball, 3.5).linear().isZero());
    }
};

QTEST_GUILESS_MAIN(ConstraintsTest)

} // namespace constraints_test

#include "ConstraintsTest.moc"
