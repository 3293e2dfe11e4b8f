#include "model/scene/Capture.h"
#include "model/scene/Channels.h"
#include "model/scene/SceneChange.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

#include <numeric>
#include <random>

namespace scene_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

QString refusal(const std::vector<Node> &nodes)
{
    return Scene().withNodes({nodes.begin(), nodes.end()}).error().toString();
}

std::vector<Node> chain(int length)
{
    std::vector<Node> nodes{makeNode("0")};
    for (int i = 1; i < length; ++i)
        nodes.push_back(makeNode(QString::number(i), "group", QString::number(i - 1)));
    return nodes;
}

QString names(const std::vector<ChannelRef> &channels)
{
    QStringList all;
    for (const ChannelRef &each : channels)
        all << each.channel;
    return all.join(' ');
}

} // namespace

class SceneTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersNodesDepthFirst()
    {
        const Scene scene = makeScene({makeNode("d", "group", "c"), makeNode("a"), makeNode("e"),
                                       makeNode("c", "group", "a"), makeNode("b", "group", "a")});
        const std::array parents{-1, 0, 1, 0, -1};
        const std::array ends{4, 3, 3, 4, 5};
        for (int index = 0; index < 5; ++index) {
            QCOMPARE(scene.indexOf(NodeId(QChar("acdbe"[index]))), index);
            QCOMPARE(scene.parentOf(index), parents[index]);
            QCOMPARE(scene.subtreeEnd(index), ends[index]);
        }
        QVERIFY(std::ranges::equal(scene.childrenOf(Scene::noNode), std::array{0, 4}));
        QVERIFY(std::ranges::equal(scene.childrenOf(0), std::array{1, 3}));
        QVERIFY(!scene.find(NodeId("f")));
        QVERIFY(Scene().childrenOf(Scene::noNode).empty());
    }

    void refusesBadHierarchies()
    {
        VERIFY_CONTAINS(refusal({makeNode("")}), "nodes[0]: a node needs a name");
        VERIFY_CONTAINS(refusal({makeNode("a"), makeNode("a")}), "nodes[1]: the id \"a\" is used twice");
        VERIFY_CONTAINS(refusal({makeNode("a", "group", "b")}), "the parent \"b\" of \"a\" does not exist");
        VERIFY_CONTAINS(refusal({makeNode("a", "group", "a")}), "cycle");
        VERIFY_CONTAINS(refusal({makeNode("a", "group", "b"), makeNode("b", "group", "a")}), "cycle");
        QCOMPARE(refusal(chain(maxDepth)), "");
        VERIFY_CONTAINS(refusal(chain(maxDepth + 1)), "nested more than 1000 deep");
    }

    void sharesWhatAnEditLeaves()
    {
        const Scene before = makeScene(chain(300));
        Node node = before.node(270);
        QVERIFY(before.withNode(node).nodePtr(270).is(before.nodePtr(270)));
        node.name = "other";
        const Scene after = before.withNode(node);
        QCOMPARE(before.node(270).name, "270");
        QVERIFY(after != before);
        for (int index = 0; index < 300; ++index)
            QCOMPARE(after.nodePtr(index).is(before.nodePtr(index)), index != 270);
        const SceneChange change(before, after);
        QCOMPARE(change.nodes, std::vector{270});
        QVERIFY(!change.hierarchy && !change.timing && !change.captures);
    }

    void comparesByValue()
    {
        const Scene leg = legScene();
        QVERIFY(leg == legScene());
        QVERIFY(leg != leg.withTiming({}));
        QVERIFY(leg != leg.withClips({}));
        QVERIFY(leg != leg.withExtra({{"later", 1}}));
        QVERIFY(makeScene({makeNode("a"), makeNode("b")}) != makeScene({makeNode("b"), makeNode("a")}));
    }

    void saysWhatChanged()
    {
        const Scene leg = legScene();
        QVERIFY(SceneChange(leg, leg.withTiming({})).timing);
        QVERIFY(SceneChange(leg, leg.withClips({})).captures);
        Node shin = leg.node(3);
        shin.values["bind"] = QString("thigh");
        QVERIFY(SceneChange(leg, leg.withNode(shin)).captures);
        std::vector<NodePtr> nodes = leg.nodes();
        nodes.insert(nodes.begin(), makeNode("new"));
        const SceneChange added(leg, *leg.withNodes(nodes));
        QVERIFY(added.hierarchy);
        QCOMPARE(added.nodes, std::vector{0});
    }

    void sharedVectorActsAsAVector()
    {
        std::mt19937 random(1);
        for (const int size : {1, 15, 16, 17, 256, 257, 4096, 4097}) {
            std::vector<int> plain(size);
            std::iota(plain.begin(), plain.end(), 0);
            const SharedVector<int> original(plain);
            SharedVector<int> edited = original;
            for (int round = 1; round <= 5; ++round) {
                const int at = round == 1 ? size - 1 : static_cast<int>(random() % size);
                plain[at] = -round;
                edited = edited.with(at, -round);
            }
            std::set<int> unshared;
            edited.forEachUnshared(original, [&](int index) { unshared.insert(index); });
            QVERIFY(unshared.size() <= 80);
            QCOMPARE(edited.size(), size);
            for (int index = 0; index < size; ++index) {
                QCOMPARE(edited[index], plain[index]);
                QCOMPARE(original[index], index);
                QVERIFY(plain[index] == index || unshared.contains(index));
            }
        }
    }

    void roundsTimesToFrames()
    {
        for (const double fps : {23.976, 29.97, 30.0, 120.0, 1000.0}) {
            for (int frame = -20; frame < 5000; ++frame) {
                QCOMPARE(Timing{fps}.frameAt(frame / fps), frame);
                QCOMPARE(Timing{fps}.frameAt((frame + 0.49) / fps), frame);
                QCOMPARE(Timing{fps}.frameAt((frame + 0.5) / fps), frame + 1);
            }
        }
        QVERIFY((Timing{30, 4, 1, 9}.markedFrames() == FrameRange{30, 120}));
        QVERIFY((Timing{30, 4, 3, 1}.markedFrames() == FrameRange{90, 90}));
        QVERIFY((Timing{30, 0}.isValid()));
        for (const Timing &bad : {Timing{0, 1}, Timing{30, -1}, Timing{30, 1e300}, Timing{30, qQNaN()}})
            QVERIFY(!bad.isValid());
    }

    void keepsKeysInOrder()
    {
        Curve curve;
        for (const Key &key : {Key{2, 20}, Key{0.3, 1}, Key{1, 10}, Key{0.1 + 0.2, 3}})
            curve.insert(key);
        QVERIFY((curve.keys == std::vector<Key>{{0.1 + 0.2, 3}, {1, 10}, {2, 20}}));
        QVERIFY(curve.keyAt(0.3) == 0 && curve.keyAt(2) == 2 && !curve.keyAt(1.001));
    }

    void stripsHoldTheirEnds()
    {
        const Clip clip{.fps = 10, .frameCount = 50};
        const Strip strip{.start = 1, .firstFrame = 10, .lastFrame = 30, .speed = 2};
        QCOMPARE(strip.frameAt(clip, 0), 10.0);
        QCOMPARE(strip.frameAt(clip, 1.125), 12.5);
        QCOMPARE(strip.frameAt(clip, 9), 30.0);
        QCOMPARE(strip.endTime(clip), 2.0);
    }

    void everyKindIsSound()
    {
        QVERIFY(catalog().kinds().size() >= 4);
        for (const NodeKind &kind : catalog().kinds()) {
            QCOMPARE(kind.slot("translation"), translationSlot);
            QCOMPARE(kind.slot("rotation"), rotationSlot);
            QCOMPARE(kind.slot("scale"), scaleSlot);
            for (const PropertySpec &spec : kind.properties()) {
                QCOMPARE(kind.property(spec.key), &spec);
                QCOMPARE(whyInvalid(spec, spec.defaultValue), "");
                QVERIFY(spec.visibleWhen.key.isEmpty() || kind.property(spec.visibleWhen.key));
            }
        }
        QVERIFY(!catalog().hasKind("hologram"));
        QVERIFY(catalog().kind("hologram").channel("rotation.z"));
    }

    void reportsOnPlugins()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("broken.so"), "text");
        QVERIFY(QFile::copy(buildPath("plugins/linear.so"), folder.filePath("copy.so")));
        Catalog loaded;
        QVERIFY(!loaded.curveType("linear"));
        loaded.loadPlugins({buildPath("plugins"), buildPath("plugins"), folder.path()});
        QVERIFY(loaded.curveType("linear") && loaded.curveType("hermite"));
        const std::vector<PluginReport> &reports = loaded.pluginReports();
        QCOMPARE(reports.size(), catalog().pluginReports().size() + 2);
        VERIFY_CONTAINS(reports[reports.size() - 2].rejection, "not a Qt plugin");
        VERIFY_CONTAINS(reports.back().rejection, "already brings the curve type \"linear\"");
    }

    void saysWhyAValueIsInvalid()
    {
        const auto why = [](const char *type, const char *key, const Value &value) {
            return whyInvalid(*catalog().kind(type).property(key), value);
        };
        QCOMPARE(why("mesh", "size", 1.0), "has the wrong type");
        QCOMPARE(why("mesh", "size", Vec3{1, qInf(), 1}), "must be a finite number");
        QCOMPARE(why("mesh", "tube", -1.0), "must be at least 0, not -1");
        QCOMPARE(why("mesh", "color", Vec3{0, 0, 2}), "must be at most 1, not 2");
        QCOMPARE(why("mesh", "resolution", 3.5), "must be a whole number, not 3.5");
        VERIFY_CONTAINS(why("mesh", "shape", QString("teapot")), "not \"teapot\"");
        QCOMPARE(why("joint", "limits.angle", Vec2{1, 0}), "must have its least value first");
        QCOMPARE(why("joint", "limits.angle", Vec2{0, qInf()}), "");
    }

    void listsChannels()
    {
        const Scene leg = legScene();
        QCOMPARE(names(animatedChannels(leg, catalog())), "translation.x rotation.x rotation.y rotation.z rotation.x");
        QCOMPARE(names(listedChannels(leg, catalog(), 3)), "rotation.x");
        const Scene hinge = makeScene({makeNode("a", "joint", {}, {{"joint", QString("hinge")}})});
        QCOMPARE(names(listedChannels(hinge, catalog(), 0)), "angle");
        QVERIFY(isCaptured(leg, channel("shin", "rotation.x")) && !isAnimated(leg, channel("shin", "rotation.y")));
        QCOMPARE(countKeys(leg), 5 * 121);
        QCOMPARE(countKeys(ballScene()), 3);
    }
};

QTEST_GUILESS_MAIN(SceneTest)

} // namespace scene_test

#include "SceneTest.moc"
