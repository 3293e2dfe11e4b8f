#include "model/edit/Timing.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/keys/CopyKeys.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/keys/KeyTransforms.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/curves/ChannelFunction.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

namespace edit_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::scene;
using namespace marey::test;

namespace {

const ChannelRef height = channel("ball", "translation.y");
const ChannelRef lift = channel("stand", "translation.y");
const ChannelRef knee = channel("shin", "rotation.x");

CurvePtr curveOf(const Scene &scene, const ChannelRef &of)
{
    return scene.find(of.node)->curve(of.channel);
}

/// "time:value" for each key.
QString keysOf(const Scene &scene, const ChannelRef &of = height)
{
    QStringList keys;
    if (const CurvePtr curve = curveOf(scene, of)) {
        for (const Key &key : curve->keys)
            keys << QString("%1:%2").arg(key.time).arg(key.value);
    }
    return keys.join(' ');
}

double valueOf(const Scene &scene, const ChannelRef &of, double time)
{
    return marey::eval::ChannelFunction(scene, catalog(), of).value(time);
}

} // namespace

class EditTest : public QObject
{
    Q_OBJECT

private:
    const Scene m_ball = ballScene();
    const Scene m_leg = legScene();
    /// The knee is 10 degrees further on at one second.
    const Scene m_bent = setKey(m_leg, catalog(), knee, 1, 30);
    const KeySet m_all = allKeys(m_ball, {height});

private slots:
    void setsValuesAndNames()
    {
        const Scene moved = setStillValue(m_ball, catalog(), lift, 2);
        QVERIFY((moved.node(1).values.at("translation") == Value(Vec3{0, 2, 0})));
        QVERIFY(setStillValue(moved, catalog(), lift, 0) == m_ball);
        QVERIFY(setValue(m_ball, catalog(), height.node, "tube", -1.0) == m_ball);
        QVERIFY(setValue(m_ball, catalog(), height.node, "nothing", 1.0) == m_ball);
        QCOMPARE(rename(m_ball, height.node, " moon ").find(height.node)->name, "moon");
        QVERIFY(rename(m_ball, height.node, " ") == m_ball);
    }

    void setsKeys()
    {
        QCOMPARE(keysOf(setKey(m_ball, catalog(), height, 2)), "0:1 1:3 2:2.5 3:2");
        QCOMPARE(keysOf(setKey(m_ball, catalog(), height, 1, 9)), "0:1 1:9 3:2");
        const ChannelRef scale = channel("ball", "scale.x");
        QCOMPARE(keysOf(setKey(m_ball, catalog(), scale, 2), scale), "2:1");
        QVERIFY(setKey(m_ball, catalog(), height, 2, qQNaN()) == m_ball);
        QVERIFY(setKey(m_ball, catalog(), channel("ball", "resolution"), 2) == m_ball);
        const Scene wrapped = changeCurves(m_ball, {height}, [](Curve &curve) { curve.extension = Extension::Wrap; });
        QCOMPARE(keysOf(setKey(wrapped, catalog(), height, 4, 7)), "0:7 1:3 3:2");
    }

    void keyingAWrappedCurveKeepsEveryKeyInThePeriod()
    {
        const Scene late = setCurve(m_ball, height, {.keys = {{1, 3}, {2, 5}, {4, 2}}, .extension = Extension::Wrap});
        QCOMPARE(keysOf(setKey(late, catalog(), height, 0.5, 7)), "0.5:7 1:3 2:5 4:2");
        QCOMPARE(keysOf(setKey(late, catalog(), height, 0, 7)), "1:3 2:5 4:7");
        const Scene later = setKey(late, catalog(), height, 4.5, 6);
        const Scene keyed = setKey(later, catalog(), height, 0.25, 7);
        QCOMPARE(keysOf(keyed), "1:3 2:5 4:2 4.25:7 4.5:6");
        VERIFY_NEAR(valueOf(keyed, height, 0.25), 7, 1e-9);
        VERIFY_NEAR(valueOf(keyed, height, 0.5), 6, 1e-9);
    }

    void keyingAMutedCurveKeepsWhatShows()
    {
        const auto mute = [](Curve &curve) { curve.muted = true; };
        const Scene keyed = setKey(changeCurves(m_ball, {height}, mute), catalog(), height, 2);
        QCOMPARE(keysOf(keyed), "0:1 1:3 2:0 3:2");
        QVERIFY(!curveOf(keyed, height)->muted);
        VERIFY_NEAR(valueOf(setKey(changeCurves(m_bent, {knee}, mute), catalog(), knee, 1), knee, 1), 20, 1e-9);
    }

    void keysOnACaptureAreLocalOffsets()
    {
        QCOMPARE(keysOf(m_bent, knee), "0.75:0 1:10 1.25:0");
        QVERIFY(m_bent.clips()[0].is(m_leg.clips()[0]));
        VERIFY_NEAR(valueOf(m_bent, knee, 0.875), 17.5 + 5, 1e-9);
        VERIFY_NEAR(valueOf(m_bent, knee, 1.5), 30, 1e-9);
        QCOMPARE(keysOf(setKey(m_bent, catalog(), knee, 1.75, 36), knee), "0.75:0 1:10 1.25:0 1.5:0 1.75:1 2:0");
    }

    void removesKeys()
    {
        QCOMPARE(keysOf(removeKeys(m_ball, catalog(), {{height, {1, 2}}})), "0:1 3:2");
        const Scene bare = removeKeys(m_ball, catalog(), m_all);
        QVERIFY(bare.node(0).curves.empty());
        QCOMPARE(valueOf(bare, height, 2), 1.0);
        QVERIFY(removeKeys(m_bent, catalog(), allKeys(m_bent, {knee})) == m_leg);
    }

    void movesAndScalesKeys()
    {
        const KeyEdit moved = moveKeys(m_ball, {{height, {0}}}, 2, [](const ChannelRef &) { return 4; });
        QCOMPARE(keysOf(moved.scene), "1:3 2:5 3:2");
        QVERIFY((moved.keys == KeySet{{height, {2}}}));
        QCOMPARE(keysOf(moveKeys(m_ball, {{height, {0, 1}}}, 1).scene), "1:1 2:3 3:2");
        QCOMPARE(keysOf(moveKeys(m_ball, {{height, {1}}}, 2).scene), "0:1 3:3");
        QVERIFY(moveKeys(m_ball, m_all, qInf()).scene == m_ball);
        QCOMPARE(keysOf(snapKeysToFrames(moveKeys(m_ball, m_all, 0.11).scene, {{height, {1.11}}}).scene),
                 "0.11:1 1.1:3 3.11:2");
        QCOMPARE(keysOf(scaleKeyTimes(m_ball, m_all, 1, 2).scene), "-1:1 1:3 5:2");
        const auto one = [](const ChannelRef &) { return 1; };
        QCOMPARE(keysOf(scaleKeyValues(m_ball, m_all, one, 2).scene), "0:1 1:5 3:3");
        QCOMPARE(keysOf(scaleKeyValues(m_bent, allKeys(m_bent, {knee}), one, 2).scene, knee), "0.75:0 1:20 1.25:0");
    }

    void reversingMirrorsHandSetSlopes()
    {
        const Scene shaped = setCurve(m_ball, height, makeCurve({{0, 0}, {1, 1, Handles::Broken, 3, -2}, {3, 0}}));
        const Scene reversed = scaleKeyTimes(shaped, m_all, 2, -0.5).scene;
        for (const double time : {0.3, 0.9, 1.4, 2.6})
            VERIFY_NEAR(valueOf(reversed, height, 3 - time / 2), valueOf(shaped, height, time), 1e-9);
    }

    void handlesStartFromTheCurve()
    {
        const KeySet peak{{height, {1}}};
        const Scene pointed = setHandles(m_ball, catalog(), peak, Handles::Linear);
        const auto keyAs = [&](Handles handles) {
            return curveOf(setHandles(pointed, catalog(), peak, handles), height)->keys[1];
        };
        QVERIFY((keyAs(Handles::Broken) == Key{1, 3, Handles::Broken, 2, -0.5}));
        QVERIFY((keyAs(Handles::Aligned) == Key{1, 3, Handles::Aligned, 0.75, 0.75}));
        QVERIFY((keyAs(Handles::Flat) == Key{1, 3, Handles::Flat}));
    }

    void setsCurveParameters()
    {
        const PropertySpec spec{.key = "tension", .valid = {0, 1}};
        const Scene set = setCurveParameter(m_ball, {height}, "linear", spec, 0.5);
        QCOMPARE(curveOf(set, height)->parameters["tension"].toDouble(), 0.5);
        QVERIFY(setCurveParameter(set, {height}, "hermite", spec, 0.7) == set);
        QVERIFY(setCurveParameter(set, {height}, "linear", spec, 2.0) == set);
    }

    void pastesKeys()
    {
        const std::vector<CopiedCurve> copied = copyKeys(m_ball, catalog(), {{height, {0.5, 1, 3}}});
        const auto paste = [&](const std::vector<ChannelRef> &targets) {
            return pasteKeys(m_ball, catalog(), copied, targets, 3).scene;
        };
        QCOMPARE(keysOf(paste({})), "0:1 1:3 3:3 5:2");
        const ChannelRef other = channel("stand", "scale.x");
        QCOMPARE(keysOf(paste({other}), other), "3:3 5:2");
        const Scene several = paste({height, other, lift});
        QCOMPARE(keysOf(several), "0:1 1:3 3:3 5:2");
        QCOMPARE(keysOf(several, lift), "3:3 5:2");
        QCOMPARE(keysOf(several, other), "");
        QVERIFY(paste({channel("ball", "resolution")}) == m_ball);

        const std::vector<CopiedCurve> offset = copyKeys(m_bent, catalog(), {{knee, {1}}});
        QCOMPARE(keysOf(pasteKeys(m_leg, catalog(), offset, {}, 0.5).scene, knee), "0.25:0 0.5:10 0.75:0");
        QCOMPARE(keysOf(pasteKeys(m_ball, catalog(), offset, {lift}, 0).scene, lift), "0:30");
    }

    void mergesScenesThenOffsets()
    {
        const MergeEdit two = *merge(m_bent, catalog(), m_leg.withTiming({24, 5}));
        QVERIFY(two.roots == std::vector{NodeId("figure-2")});
        QVERIFY((two.scene.timing() == Timing{60, 5}));
        QCOMPARE(two.scene.node(4).strips[0].clip.text(), "take-2");
        QCOMPARE(two.scene.node(7).parent.text(), "thigh-2");
        QVERIFY(merge(Scene(), catalog(), m_leg.withTiming({24, 5}))->scene == m_leg.withTiming({24, 5}));
        QVERIFY(!merge(m_leg, catalog(), m_ball.withTiming({1, 1e6})));

        Node second = two.scene.node(4);
        second.strips[0].clip = ClipId("take");
        const Scene merged = mergeOffsets(two.scene.withNode(second), catalog(), {knee});
        QCOMPARE(keysOf(merged, knee), "");
        for (int frame = 0; frame <= 120; ++frame) {
            VERIFY_NEAR(valueOf(merged, knee, frame / 60.0), valueOf(m_bent, knee, frame / 60.0), 1e-9);
            VERIFY_NEAR(valueOf(merged, channel("shin-2", "rotation.x"), frame / 60.0), frame / 3.0, 1e-9);
        }
    }

    void setsLengthRateAndMarks()
    {
        const LengthEdit shorter = *setLength(setOutMark(m_ball, 3), catalog(), 1);
        QCOMPARE(shorter.deletedKeys, 1);
        QCOMPARE(keysOf(shorter.scene), "0:1 1:3");
        QVERIFY((shorter.scene.timing() == Timing{30, 1}));
        QCOMPARE(setLength(m_leg, catalog(), 0.5)->scene.clips()[0]->frameCount, 121);
        VERIFY_CONTAINS(setLength(m_ball, catalog(), -1).error().cause, "less than 0");
        VERIFY_CONTAINS(setLength(m_ball, catalog(), 1e9).error().cause, "limit");
        QVERIFY(*setFps(m_ball, 24) == m_ball.withTiming({24, 4}));
        VERIFY_CONTAINS(setFps(m_ball, 0).error().cause, "frame rate");
        QVERIFY((setInMark(setOutMark(m_ball, 2), 1).timing() == Timing{30, 4, 1, 2}));
        QVERIFY((setInMark(setOutMark(m_ball, 2), 3).timing() == Timing{30, 4, 3}));
        QVERIFY((setOutMark(setInMark(m_ball, 2), 1).timing() == Timing{30, 4, {}, 1}));
    }

    void shorteningKeepsTheMotion_data()
    {
        QTest::addColumn<QString>("type");
        for (const CurveType &type : catalog().curveTypes())
            QTest::newRow(qPrintable(type.info.id)) << type.info.id;
    }

    void shorteningKeepsTheMotion()
    {
        QFETCH(const QString, type);
        const std::vector<std::vector<Key>> keySets{
            {{3, 5}},
            {{0, 0}, {2, 1}, {4, 0}},
            {{0, 0}, {0.5, 1}},
            {{2.5, 1}, {2.8, 4}, {3.2, 2}},
            {{-1, 2}, {0.25, 1, Handles::Linear}, {1, 3, Handles::Linear}, {1.2, -2}, {3.5, 2}},
            {{0.4, 1}, {0.7, 3, Handles::Broken, 1, -4}, {0.9, 4}, {1.5, 6}, {2, -1}, {3, 0}, {3.9, 2}}};
        for (const std::vector<Key> &keys : keySets) {
            for (const Extension extension : {Extension::Hold, Extension::Wrap, Extension::Cycle, Extension::Offset}) {
                const Curve curve{type, keys, extension, false, {{"expression", "sin(2 * t) + t"}, {"tension", 0.3}}};
                const Scene whole = setCurve(m_ball, height, curve);
                const marey::eval::ChannelFunction before(whole, catalog(), height);
                for (const double length : {0.0, 0.3, 1.0, 2.0, 2.6, 3.7}) {
                    const LengthEdit cut = *setLength(whole, catalog(), length);
                    const auto isLate = [&](const Key &key) { return key.time > length + sameTime; };
                    QCOMPARE(cut.deletedKeys, std::ranges::count_if(keys, isLate));
                    if (const CurvePtr left = curveOf(cut.scene, height)) {
                        QVERIFY(std::ranges::none_of(left->keys, isLate) && left->keys.size() < 100);
                        if (type != "catmull-rom" && type != "c2" && type != "b-spline")
                            QCOMPARE(left->type, type);
                        QCOMPARE(cut.retypedCurves, left->type == type ? 0 : 1);
                    }
                    const marey::eval::ChannelFunction after(cut.scene, catalog(), height);
                    for (int step = 0; step <= 97; ++step)
                        VERIFY_NEAR(after.value(length * step / 97), before.value(length * step / 97), 1e-6);
                }
            }
        }
    }

    void shorteningChangesNoMoreThanItMust()
    {
        const Scene hill = setCurve(m_ball, height, makeCurve({{0, 0}, {2, 1}, {4, 0}}));
        const CurvePtr cut = curveOf(setLength(hill, catalog(), 1)->scene, height);
        QCOMPARE(cut->keys.size(), 2);
        QVERIFY(cut->keys[0] == Key() && cut->keys[1].handles == Handles::Aligned);
        VERIFY_NEAR(cut->keys[1].value, 0.5, 1e-12);
        VERIFY_NEAR(cut->keys[1].slopeIn, 0.75, 1e-12);

        // A loop whose period still fits stays a loop.
        const Scene waves =
            setCurve(m_ball, height, {.keys = {{0, 0}, {1, 1}, {2, 0}, {3, 1}}, .extension = Extension::Wrap});
        QCOMPARE(setLength(waves, catalog(), 2)->unloopedCurves, 0);
        QCOMPARE(setLength(waves, catalog(), 2.5)->unloopedCurves, 1);

        // Keys for each of these repeats would outnumber the frames.
        const Scene buzz = setCurve(m_ball, height, {"linear", {{3, 0}, {3.0007, 1}}, Extension::Cycle});
        const Scene baked = setLength(buzz, catalog(), 2)->scene;
        QCOMPARE(curveOf(baked, height)->keys.size(), 61);
        VERIFY_NEAR(valueOf(baked, height, 0.5), valueOf(buzz, height, 0.5), 1e-9);

        const Scene lateOffset = setCurve(m_leg, knee, makeCurve({{1.5, 7}, {2, 0}}));
        VERIFY_NEAR(valueOf(setLength(lateOffset, catalog(), 1)->scene, knee, 0.5), 10 + 7, 1e-9);
    }

    void offsetsStayOnTheirSamplesAtAnotherRate()
    {
        const Scene slow = *setClipFps(m_bent, ClipId("take"), 30);
        QVERIFY((slow.timing() == Timing{30, 4}) && !slow.clips()[0]->fpsAssumed);
        QCOMPARE(keysOf(slow, knee), "1.5:0 2:10 2.5:0");
        VERIFY_NEAR(valueOf(slow, knee, 2), 30, 1e-9);
        QVERIFY(!setClipFps(m_bent, ClipId("take"), -1));
    }

    void resamplesAndTrims()
    {
        const Scene coarse = *resample(m_bent, catalog(), 25);
        QCOMPARE(coarse.clips()[0]->frameCount, 51);
        VERIFY_NEAR(valueOf(coarse, knee, 0.04), 0.8, 1e-9);
        VERIFY_NEAR(valueOf(coarse, knee, 1), 30, 1e-9);

        const Scene cut = *trim(m_bent, catalog(), {54, 90});
        QCOMPARE(cut.clips()[0]->frameCount, 37);
        QCOMPARE(cut.timing().lastFrame(), 36);
        for (int frame = 0; frame <= 36; ++frame)
            VERIFY_NEAR(valueOf(cut, knee, frame / 60.0), valueOf(m_bent, knee, (frame + 54) / 60.0), 1e-9);
        VERIFY_CONTAINS(trim(m_bent, catalog(), {0, 121}).error().cause, "0 to 120");

        const Scene wrapped = changeCurves(m_ball, {height}, [](Curve &curve) { curve.extension = Extension::Wrap; });
        const Result<Scene> end = trim(wrapped, catalog(), {90, 120});
        QVERIFY(end.warnings().size() == 1);
        VERIFY_NEAR(valueOf(*end, height, 0.5), 1.5, 1e-9);
    }
};

QTEST_GUILESS_MAIN(EditTest)

} // namespace edit_test

#include "EditTest.moc"
