#include "model/edit/keys/KeyShapes.h"

#include "model/edit/Timing.h"
#include "model/edit/keys/CopyKeys.h"
#include "model/edit/keys/KeyTransforms.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/poses/Posed.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTest>

namespace key_shapes_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

const ChannelRef height = channel("ball", "translation.y");

Scene ballWith(const Curve &curve)
{
    Node ball = makeNode("ball");
    ball.curves["translation.y"] = curve;
    return makeScene({ball});
}

double valueOf(const Scene &scene, double time, const ChannelRef &which = height)
{
    return eval::ChannelFunction(scene, catalog(), which).value(time);
}

/// A joint that takes the shortest turn through these angles, one a second.
Scene turningThrough(const std::vector<Vector3> &poses, Leaving leaves = Leaving::Smooth,
                     Extension extension = Extension::Hold)
{
    Node joint = makeNode("j", "joint", {}, {{"shortestTurn", true}});
    for (int axis = 0; axis < 3; ++axis) {
        Curve curve{.extension = extension};
        for (const Vector3 &pose : poses)
            curve.keys.push_back(
                {.time = static_cast<double>(curve.keys.size()), .value = pose[axis], .leaves = leaves});
        joint.curves[QString("rotation.") + "xyz"[axis]] = curve;
    }
    return makeScene({joint});
}

Quaternion turnAt(const Scene &scene, double time)
{
    return worldRotation(Posed(scene, catalog(), time).frame(), 0);
}

} // namespace

class KeyShapesTest : public QObject
{
    Q_OBJECT

private slots:
    void eachKeySaysHowItLeaves()
    {
        Curve curve = makeCurve({{0, 0}, {1, 4}, {2, 0}, {3, 8}, {4, 2}});
        curve.keys[0].leaves = curve.keys[3].leaves = Leaving::Stepped;
        curve.keys[1].leaves = Leaving::Linear;
        const Scene scene = ballWith(curve);
        // Between two flat keys, a quarter of the time is 5/32 of the way.
        for (const auto &[time, value] :
             {std::pair(0.99, 0.0), {1, 4}, {1.25, 3}, {2.25, 1.25}, {3.99, 8}, {4, 2}, {9, 2}})
            VERIFY_NEAR(valueOf(scene, time), value, 1e-9);

        curve.extension = Extension::Offset;
        for (const auto &[time, value] : {std::pair(4.5, 2.0), {5, 6}, {7.99, 10}, {-0.5, 6}})
            VERIFY_NEAR(valueOf(ballWith(curve), time), value, 1e-9);
        curve.extension = Extension::Wrap;
        VERIFY_NEAR(valueOf(ballWith(curve), 3.99), 8, 1e-9);
        VERIFY_NEAR(valueOf(ballWith(curve), 4.5), 0, 1e-9);
    }

    void aNewKeyLeavesAsTheOneBefore()
    {
        Scene scene = setKey(makeScene({makeNode("ball")}), catalog(), height, 0, 1, {.isStepped = true});
        scene = setKey(setKey(scene, catalog(), height, 2, 5), catalog(), height, 1, 3);
        QCOMPARE(valueOf(scene, 1.9), 3);
        QCOMPARE(valueOf(setLeaving(scene, allKeys(scene, {height}), Leaving::Linear), 1.5), 4);
    }

    void reshapingKeepsSteps()
    {
        Curve curve = makeCurve({{0, 0}, {1, 4}, {3, 0}});
        curve.keys[0].leaves = Leaving::Stepped;
        curve.keys[1].weightIn = curve.keys[1].weightOut = 0.9;
        const Scene scene = ballWith(curve);
        const Scene reversed = scaleKeyTimes(scene, allKeys(scene, {height}), 1.5, -1).scene;
        VERIFY_NEAR(valueOf(reversed, 1.2), valueOf(scene, 1.8), 1e-9);
        QCOMPARE(valueOf(reversed, 2.5), 4);
        const Scene cut = setLength(scene, catalog(), 2)->scene;
        for (const double time : {0.5, 0.999, 1.0, 1.3, 2.0})
            VERIFY_NEAR(valueOf(cut, time), valueOf(scene, time), 1e-6);
    }

    void weightingChangesNothingUntilALengthDoes()
    {
        const Scene scene = ballWith(makeCurve({{0, 0}, {1, 3}, {3, 4}}));
        const KeySet keys = allKeys(scene, {height});
        VERIFY_NEAR(valueOf(setWeighted(scene, keys, true), 0.4), valueOf(scene, 0.4), 1e-12);

        // Control points at thirds of 0, 0, 1/3 and 1 make a parabola: a fall from rest.
        const Scene falling = setEase(scene, catalog(), {{height, {1}}}, {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}});
        VERIFY_NEAR(valueOf(falling, 2), 3.25, 1e-9);
        VERIFY_NEAR(valueOf(falling, 0.4), valueOf(scene, 0.4), 1e-12);
        // CSS's ease-in-out is 0.129162 of the way at a quarter of the time.
        VERIFY_NEAR(valueOf(setEase(scene, catalog(), keys, {{0.42, 0}, {0.58, 1}}), 0.25), 3 * 0.129162, 1e-5);
    }

    void aPasteCanGoOnFromThePlayhead()
    {
        const Scene scene = ballWith(makeCurve({{0, 1}, {1, 3}}, "linear"));
        const auto copied = copyKeys(scene, catalog(), allKeys(scene, {height}));
        const Scene twice = pasteKeys(scene, catalog(), copied, {}, 1, Paste::Relative).scene;
        QCOMPARE(valueOf(twice, 1), 3);
        QCOMPARE(valueOf(twice, 2), 5);
    }

    void aSecondHopLeavesTheFirstOnesLanding()
    {
        Scene hop = ballWith(makeCurve({{0, 0}, {1, 0}, {2, 4}, {3, 0}}));
        hop = setEase(hop, catalog(), {{height, {0, 2}}}, {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}});
        const auto copied = copyKeys(hop, catalog(), allKeys(hop, {height}));
        const Scene twice = pasteKeys(hop, catalog(), copied, {}, 3, Paste::Relative).scene;
        for (const auto &[time, value] : {std::pair(2.5, 3.0), {3.5, 0}, {5.5, 3}})
            VERIFY_NEAR(valueOf(twice, time), value, 1e-9);
    }

    void keysHoldOnAFigureThatStandsStill()
    {
        const ChannelRef arm = channel("LeftArm", "rotation.z");
        const Scene walker = addWalker({}, catalog())->scene;
        const Scene held = setKey(setKey(walker, catalog(), arm, 1, 70), catalog(), arm, 3, 70);
        QCOMPARE(held.find(arm.node)->curve(arm.channel)->keys.size(), 2);
        VERIFY_NEAR(valueOf(held, 2, arm), 70, 1);

        // The take ends at 2 s, and the scene runs on.
        const ChannelRef knee = channel("shin", "rotation.x");
        const Scene leg = legScene().withTiming({30, 8});
        const Scene after = setKey(setKey(leg, catalog(), knee, 4, 90), catalog(), knee, 6, 90);
        VERIFY_NEAR(valueOf(after, 5, knee), 90, 1e-9);
        VERIFY_NEAR(valueOf(after, 1.5, knee), 30, 1e-9);
    }

    void aCorrectionIsLocalOrHeld()
    {
        const ChannelRef knee = channel("shin", "rotation.x");
        const Scene leg = legScene().withTiming({30, 2});
        const Scene local = setKey(leg, catalog(), knee, 1, 50);
        VERIFY_NEAR(valueOf(local, 1.5, knee), 30, 1e-9);
        for (const Key &key : local.find(knee.node)->curve(knee.channel)->keys)
            VERIFY_NEAR(key.time * 30, std::round(key.time * 30), 1e-9);
        VERIFY_NEAR(valueOf(setKey(leg, catalog(), knee, 1, 50, {.holdsCorrections = true}), 1.5, knee), 60, 1e-9);
    }

    void aJointCanTakeTheShortestTurn()
    {
        // The second is 110 degrees about Y, by other angles.
        const Scene scene = turningThrough({{0, 70, 0}, {-180, 70, 180}});
        VERIFY_NEAR(turnAt(scene, 0.5).angularDistance(Quaternion(Eigen::AngleAxisd(toRadians(90), Vector3::UnitY()))),
                    0, 1e-6);
        const Scene plain = setValue(scene, catalog(), NodeId("j"), "shortestTurn", false);
        QVERIFY(turnAt(plain, 0.5).angularDistance(turnAt(scene, 0.5)) > 1);

        const std::vector<Vector3> poses{{10, 20, 30}, {200, -40, 100}, {-70, 80, 300}};
        const Scene linear = turningThrough(poses, Leaving::Linear);
        VERIFY_NEAR(turnAt(linear, 1.3).angularDistance(fromAngles(poses[1]).slerp(0.3, fromAngles(poses[2]))), 0,
                    1e-6);
        VERIFY_NEAR(turnAt(turningThrough(poses, Leaving::Stepped), 1.9).angularDistance(fromAngles(poses[1])), 0,
                    1e-6);
        const Scene wrapped = turningThrough(poses, Leaving::Linear, Extension::Wrap);
        VERIFY_NEAR(turnAt(wrapped, 7).angularDistance(fromAngles(poses[2]).slerp(0.5, fromAngles(poses[0]))), 0, 1e-6);
        const Scene wheel = turningThrough({{0, 0, 0}, {0, 0, 100}}, Leaving::Linear, Extension::Offset);
        VERIFY_NEAR(turnAt(wheel, 3.5).angularDistance(fromAngles({0, 0, 350})), 0, 1e-6);
    }

    void keyingOneAngleOfAShortestTurnKeepsThePose()
    {
        const Scene scene = turningThrough({{10, 20, 30}, {200, -40, 100}});
        const Scene keyed = setKey(scene, catalog(), channel("j", "rotation.x"), 0.4);
        VERIFY_NEAR(turnAt(keyed, 0.4).angularDistance(turnAt(scene, 0.4)), 0, 1e-6);
    }
};

QTEST_GUILESS_MAIN(KeyShapesTest)

} // namespace key_shapes_test

#include "KeyShapesTest.moc"
