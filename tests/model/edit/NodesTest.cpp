#include "model/edit/nodes/Reparent.h"
#include "model/eval/Frame.h"
#include "model/scene/ExpressionType.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <random>

namespace nodes_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

kinematics::Transform worldOf(const Scene &scene, const QString &id, double time = 0)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(NodeId(id)));
}

double distance(const kinematics::Transform &a, const kinematics::Transform &b)
{
    return (a.matrix() - b.matrix()).norm();
}

QString outline(const Scene &scene, int index = Scene::noNode)
{
    QStringList parts;
    for (const int child : scene.childrenOf(index))
        parts << scene.node(child).name + (scene.childrenOf(child).empty() ? "" : '(' + outline(scene, child) + ')');
    return parts.join(' ');
}

edit::NodeIds ids(const QStringList &texts)
{
    return {texts.begin(), texts.end()};
}

Result<Scene> under(const Scene &scene, const QString &child, const QString &parent, double time = 0)
{
    return edit::reparent(scene, catalog(), ids({child}), {NodeId(parent)}, time);
}

} // namespace

class NodesTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewNameIsNobodysNameOrId()
    {
        Node renamed = makeNode("box-2");
        renamed.name = "lid";
        const auto added = edit::addNode(makeScene({makeNode("box"), renamed}), makeNode("box", "mesh", "box"));
        QCOMPARE(outline(added->scene), "box(box-3) lid");
        QVERIFY(added->nodes == ids({"box-3"}));
    }

    void aDuplicatePlaysTheSameClipUntilTheLastPlayerGoes()
    {
        const auto copied = edit::duplicateNodes(legScene(), catalog(), ids({"thigh", "figure"}));
        QCOMPARE(outline(copied->scene), "figure(hip(thigh(shin))) figure-2(hip(thigh(shin)))");
        QCOMPARE(copied->scene.clips().size(), 1);
        VERIFY_NEAR(distance(worldOf(copied->scene, "shin-2", 0.7), worldOf(legScene(), "shin", 0.7)), 0, 1e-12);
        QVERIFY(edit::deleteNodes(copied->scene, catalog(), copied->nodes) == legScene());
        QVERIFY(edit::deleteNodes(legScene(), catalog(), ids({"figure"})).clips().empty());
    }

    void referencesFollowCopiesAndAreClearedByDeletion()
    {
        const Scene scene = makeScene({makeNode("rig"), makeNode("hand", "group", "rig"),
                                       makeNode("reach", "ik", "rig", {{"effector", QString("hand")}})});
        const auto effector = [](const Scene &in, const char *id) {
            return catalog().kind("ik").get<QString>(*in.find(NodeId(id)), "effector");
        };
        QCOMPARE(effector(edit::duplicateNodes(scene, catalog(), ids({"rig"}))->scene, "reach-2"), "hand-2");
        QCOMPARE(effector(edit::duplicateNodes(scene, catalog(), ids({"reach"}))->scene, "reach-2"), "hand");
        QCOMPARE(effector(edit::deleteNodes(scene, catalog(), ids({"hand"})), "reach"), "");
    }

    void reparentingKeepsThePoseOfEveryJointType()
    {
        std::mt19937 random(4);
        const auto any = [&](double size) { return std::uniform_real_distribution(-size, size)(random); };
        const auto vector = [&](double size) { return Vec3{any(size), any(size), any(size)}; };
        const auto parent = [&](const QString &name) {
            const double scale = 1.5 + any(1);
            return makeNode(name, "group", {},
                            {{"translation", vector(3)},
                             {"rotation", vector(180)},
                             {"scale", Vec3{scale, scale, any(1) < 0 ? -scale : scale}}});
        };
        const QStringList types{"ball", "hinge", "gliding", "prismatic", "gimbal"};
        for (int round = 0; round < 200; ++round) {
            Node child = makeNode("child", "joint", "old",
                                  {{"joint", types[round % 5]},
                                   {"order", QString(round % 2 == 0 ? "zxy" : "xyz")},
                                   {"translation", vector(2)},
                                   {"rotation", vector(400)},
                                   {"scale", Vec3{0.5, -2, 1}},
                                   {"frame", vector(90)},
                                   {"axis", vector(1)},
                                   {"angle", any(90)},
                                   {"slide", any(1)},
                                   {"glide", Vec2{any(1), any(1)}}});
            for (const char *keyed : {"translation.x", "rotation.y", "scale.z"})
                child.curves[keyed] = makeCurve({{0, 1}, {2, 3 + any(1)}});
            Curve formula{.type = "expression"};
            setExpression(formula, "t < 9 ? 2 * t : 0");
            child.curves["translation.z"] = formula;
            const Scene scene = makeScene({parent("old"), parent("new"), child});
            const Result<Scene> moved = under(scene, "child", "new", 1.25);
            QCOMPARE(outline(*moved), "old new(child)");
            QVERIFY(moved.warnings().empty());
            VERIFY_NEAR(distance(worldOf(*moved, "child", 1.25), worldOf(scene, "child", 1.25)), 0, 1e-8);
            QCOMPARE(moved->find(NodeId("child"))->curve("translation.x")->keys.size(), 2);
        }
    }

    void theNewNumbersAreThoseWorkedByHand()
    {
        const Scene scene = makeScene(
            {makeNode("base", "group", {},
                      {{"translation", Vec3{1, 0, 0}}, {"rotation", Vec3{0, 0, 90}}, {"scale", Vec3{2, 4, 1}}}),
             makeNode("ball", "mesh", {}, {{"translation", Vec3{1, 3, 0}}})});
        const Node ball = *under(scene, "ball", "base")->find(NodeId("ball"));
        QVERIFY(ball.values.at("translation") == Value(Vec3{1.5, 0, 0}));
        QVERIFY(ball.values.at("rotation") == Value(Vec3{0, 0, -90}));
        QVERIFY(ball.values.at("scale") == Value(Vec3{0.25, 0.5, 1}));
    }

    void aCapturedJointKeepsItsPoseInsideAndOutsideItsCharacter()
    {
        for (const char *parent : {"hip", ""}) {
            const Result<Scene> moved = under(legScene(), "shin", parent, 0.4);
            VERIFY_NEAR(distance(worldOf(*moved, "shin", 0.4), worldOf(legScene(), "shin", 0.4)), 0, 1e-8);
        }
    }

    void whatCannotBeKeptIsSaid()
    {
        const Scene scene =
            makeScene({makeNode("long", "group", {}, {{"scale", Vec3{3, 1, 1}}}),
                       makeNode("flat", "group", {}, {{"scale", Vec3{1, 0, 1}}}),
                       makeNode("box", "mesh", {}, {{"translation", Vec3{1, 2, 3}}, {"rotation", Vec3{0, 0, 30}}})});
        const Result<Scene> sheared = under(scene, "box", "long");
        VERIFY_CONTAINS(sheared.warnings().at(0).cause, "shears");
        VERIFY_NEAR((worldOf(*sheared, "box").translation() - kinematics::Vector3(1, 2, 3)).norm(), 0, 1e-9);
        const Result<Scene> flattened = under(scene, "box", "flat");
        VERIFY_CONTAINS(flattened.warnings().at(0).cause, "scale of zero");
        QVERIFY(flattened->find(NodeId("box"))->values == scene.find(NodeId("box"))->values);
        VERIFY_CONTAINS(under(legScene(), "hip", "shin").error().cause, "cycle");
        VERIFY_CONTAINS(under(legScene(), "hip", "hip").error().cause, "cycle");
    }

    void reorderingChangesOnlyTheOrder()
    {
        const Scene scene = makeScene({makeNode("a"), makeNode("b"), makeNode("c"), makeNode("d")});
        const auto before = [&](const QStringList &moved, const char *next) {
            return outline(*edit::reparent(scene, catalog(), ids(moved), {{}, NodeId(next)}, 0));
        };
        QCOMPARE(before({"d", "c"}, "a"), "c d a b");
        QCOMPARE(before({"a"}, ""), "b c d a");
        QCOMPARE(before({"b", "d"}, "b"), "a b d c");
    }

    void snappingMovesAKeyedChannelsWholeCurve()
    {
        const Scene snapped = edit::snapToParent(ballScene(), catalog(), ids({"ball"}), 1);
        VERIFY_NEAR(worldOf(snapped, "ball", 1).translation().norm(), 0, 1e-12);
        VERIFY_NEAR(worldOf(snapped, "ball", 0).translation().y(), -2, 1e-12);
    }
};

QTEST_GUILESS_MAIN(NodesTest)

} // namespace nodes_test

#include "NodesTest.moc"
