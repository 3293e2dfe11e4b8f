#include "model/eval/Reach.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <random>

namespace rig_test {

using namespace marey;
using namespace marey::test;
using namespace marey::scene;
using kinematics::Vector3;

namespace {

struct Posed {
    explicit Posed(const Scene &scene, double time = 0) : compiled(scene, catalog()) { frame.evaluate(compiled, time); }

    int index(const QString &name) const { return compiled.scene().indexOf(NodeId(name)); }
    Vector3 at(const QString &name) const { return frame.world(index(name)).translation(); }
    double value(const QString &name, const QString &of) const
    {
        return frame.value(index(name), compiled.node(index(name)).kind->channel(of)->slot);
    }

    eval::CompiledScene compiled;
    eval::Frame frame;
};

Node hinge(const QString &name, const QString &parent, double x, double angle = 0)
{
    return makeNode(name, "joint", parent,
                    {{"joint", QString("hinge")}, {"translation", Vec3{x, 0, 0}}, {"angle", angle}});
}

Node target(const QString &name, const QString &effector, Vec3 at, const QString &parent = {})
{
    return makeNode(name, "ik", parent, {{"effector", effector}, {"translation", at}});
}

std::vector<Node> arm(double shoulder = 0, double elbow = 0)
{
    return {hinge("shoulder", {}, 0, shoulder), hinge("elbow", "shoulder", 1, elbow),
            makeNode("hand", "group", "elbow", {{"translation", Vec3{0.7, 0, 0}}})};
}

Scene with(const Scene &scene, const QString &id, const QString &key, const Value &value)
{
    Node node = *scene.find(NodeId(id));
    node.values[key] = value;
    return scene.withNode(node);
}

using Eigen::Matrix4d;

/// The textbook's matrix for a turn about X, Y or Z.
Matrix4d turnAbout(int axis, double degrees)
{
    const double angle = degrees * std::numbers::pi / 180;
    const int a = (axis + 1) % 3;
    const int b = (axis + 2) % 3;
    Matrix4d matrix = Matrix4d::Identity();
    matrix(a, a) = matrix(b, b) = std::cos(angle);
    matrix(b, a) = std::sin(angle);
    matrix(a, b) = -std::sin(angle);
    return matrix;
}

Matrix4d shiftBy(const Vec3 &by)
{
    Matrix4d matrix = Matrix4d::Identity();
    matrix.col(3) << by[0], by[1], by[2], 1;
    return matrix;
}

/// Gives the node a random type and pose, and returns its local matrix as plain products.
Matrix4d randomise(Node &node, std::mt19937 &random)
{
    const auto within = [&](double least, double most) { return std::uniform_real_distribution(least, most)(random); };
    const auto three = [&](double least, double most) {
        return Vec3{within(least, most), within(least, most), within(least, most)};
    };
    const Vec3 translation = three(-1, 1);
    const Vec3 rotation = three(-180, 180);
    const Vec3 scale = three(0.6, 1.5);
    const QString order = QStringList{"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"}.at(qsizetype(random() % 6));
    node.values = {{"translation", translation}, {"rotation", rotation}, {"scale", scale}, {"order", order}};
    Matrix4d turn = Matrix4d::Identity();
    for (const QChar letter : order)
        turn = turnAbout(letter.unicode() - 'x', rotation[letter.unicode() - 'x']) * turn;

    // The joint's axis is Z, tilted and then swung round.
    const Matrix4d aim = turnAbout(1, within(-180, 180)) * turnAbout(0, within(-90, 90));
    const double amount = within(-2, 2);
    const QString type = QStringList{"", "ball", "gimbal", "hinge", "prismatic"}.at(qsizetype(random() % 5));
    if (!type.isEmpty()) {
        node.type = "joint";
        node.values.insert({{"joint", type}, {"axis", Vec3{aim(0, 2), aim(1, 2), aim(2, 2)}}});
    }
    if (type == "hinge") {
        node.values["angle"] = 200 * amount;
        turn *= aim * turnAbout(2, 200 * amount) * aim.transpose();
    } else if (type == "prismatic") {
        node.values["slide"] = amount;
        turn *= aim * shiftBy({0, 0, amount}) * aim.transpose();
    }
    return shiftBy(translation) * turn * Eigen::Vector4d(scale[0], scale[1], scale[2], 1).asDiagonal();
}

} // namespace

class RigTest : public QObject
{
    Q_OBJECT

private slots:
    void aTwoLinkArmsTipIsWhereTheTextbookSays()
    {
        for (int a = -170; a < 180; a += 37) {
            for (int b = -170; b < 180; b += 41) {
                const Vector3 tip = Posed(makeScene(arm(a, b))).at("hand");
                using kinematics::toRadians;
                VERIFY_NEAR(tip.x(), std::cos(toRadians(a)) + 0.7 * std::cos(toRadians(a + b)), 1e-12);
                VERIFY_NEAR(tip.y(), std::sin(toRadians(a)) + 0.7 * std::sin(toRadians(a + b)), 1e-12);
            }
        }
    }

    void randomChainsMatchPlainMatrixProducts()
    {
        std::mt19937 random(4); // NOLINT(bugprone-random-generator-seed): every run must try the same chains.
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<Node> nodes;
            std::vector<Matrix4d> expected;
            for (int at = 0; at < 2 + trial % 9; ++at) {
                nodes.push_back(makeNode(QString::number(at), "group", at > 0 ? QString::number(at - 1) : QString()));
                const Matrix4d local = randomise(nodes.back(), random);
                expected.push_back(at > 0 ? Matrix4d(expected.back() * local) : local);
            }
            const Posed posed(makeScene(nodes));
            for (int at = 0; at < std::ssize(nodes); ++at)
                VERIFY_NEAR((posed.frame.world(at).affine() - expected[at].topRows<3>()).norm(), 0, 1e-10);
        }
    }

    void limitsHoldUnderCurves()
    {
        std::vector<Node> nodes = arm();
        nodes[1].values["limits.angle"] = Vec2{0, 150};
        nodes[1].curves["angle"] = makeCurve({{0, -100}, {3, 200}}, "linear");
        QCOMPARE(Posed(makeScene(nodes), 0).value("elbow", "angle"), 0.0);
        VERIFY_NEAR(Posed(makeScene(nodes), 2).value("elbow", "angle"), 100, 1e-9);
        QCOMPARE(Posed(makeScene(nodes), 3).value("elbow", "angle"), 150.0);
    }

    void aBallStaysInItsConeAndTwistRange()
    {
        const Node ball = makeNode("ball", "joint", {},
                                   {{"tip", Vec3{0, 1, 0}}, {"limits.swing", 30.0}, {"limits.twist", Vec2{-10, 20}}});
        const Posed tilted(with(makeScene({ball}), "ball", "rotation", Vec3{80, 0, 0}));
        VERIFY_NEAR(tilted.value("ball", "rotation.x"), 30, 1e-9);
        const Posed twisted(with(makeScene({ball}), "ball", "rotation", Vec3{0, 50, 0}));
        VERIFY_NEAR(twisted.value("ball", "rotation.y"), 20, 1e-9);
    }

    void samplesAreClampedOnlyOnRequest()
    {
        const Scene free = with(legScene(), "shin", "limits.rotation.x", Vec2{0, 10});
        const Posed before(free, 1);
        VERIFY_NEAR(before.value("shin", "rotation.x"), 20, 1e-9);
        const eval::CompiledScene clamped(with(free, "figure", "clamp", true), catalog(), &before.compiled);
        eval::Frame frame;
        frame.evaluate(clamped, 1);
        QCOMPARE(frame.value(before.index("shin"), rotationSlot), 10.0);

        // By hand it can come back from where the capture has it, but not go further.
        std::map<int, double> values{{rotationSlot, 15}};
        QVERIFY(!eval::keepWithinLimits(free, catalog(), before.index("shin"), 1, values));
        values[rotationSlot] = 40;
        QVERIFY(eval::keepWithinLimits(free, catalog(), before.index("shin"), 1, values));
        VERIFY_NEAR(values[rotationSlot], 20, 1e-9);
    }

    void aKeyedTargetIsReachedWhateverWasPlayedBefore()
    {
        std::vector<Node> nodes = arm(0, 20);
        nodes.push_back(target("reach", "hand", {0, 0.5, 0}));
        nodes.back().curves["translation.x"] = makeCurve({{0, -1.5}, {3, 1.5}}, "linear");
        Posed played(makeScene(nodes));
        for (const double time : {3.0, 0.1, 2.0, 1.0}) {
            played.frame.evaluate(played.compiled, time);
            VERIFY_NEAR((played.at("hand") - Vector3(time - 1.5, 0.5, 0)).norm(), 0, 1e-9);
            QVERIFY(played.at("elbow") == Posed(makeScene(nodes), time).at("elbow"));
        }
        QCOMPARE(Posed(with(makeScene(nodes), "reach", "weight", 0.0)).value("elbow", "angle"), 20.0);
    }

    void aTargetIsSolvedAfterThoseThatMoveIt()
    {
        std::vector<Node> nodes{hinge("base", {}, 3), hinge("boom", "base", 2, 10),
                                makeNode("hook", "group", "boom", {{"translation", Vec3{2, 0, 0}}}),
                                target("follow", "hand", {0, 0, 0}, "hook"), target("lift", "hook", {0.5, 1, 0})};
        std::ranges::copy(arm(), std::back_inserter(nodes));
        VERIFY_NEAR((Posed(makeScene(nodes)).at("hand") - Vector3(0.5, 1, 0)).norm(), 0, 1e-9);

        nodes[4].parent = NodeId("hand");
        VERIFY_CONTAINS(eval::bindIkTargets(makeScene(nodes), catalog()).error().cause, "cycle of references");
    }

    void draggingAHandMovesItsArmAndNotTheTrunk()
    {
        const auto ball = [](const QString &name, const QString &parent, Vec3 at) {
            return makeNode(name, "joint", parent, {{"translation", at}});
        };
        std::vector<Node> nodes{ball("hips", {}, {0, 1, 0}), ball("chest", "hips", {0, 0.4, 0})};
        for (const double side : {-1.0, 1.0}) {
            const QString s = side < 0 ? "r" : "l";
            nodes.insert(nodes.end(),
                         {ball(s + "collar", "chest", {0, 0.1, 0}), ball(s + "arm", s + "collar", {0.19 * side, 0, 0}),
                          ball(s + "forearm", s + "arm", {0.28 * side, 0, -0.02}),
                          ball(s + "hand", s + "forearm", {0.26 * side, 0, 0.05}),
                          ball(s + "thumb", s + "hand", {0.03 * side, 0, 0.03}),
                          ball(s + "finger", s + "hand", {0.09 * side, 0, 0})});
        }
        Posed figure(makeScene(nodes));
        for (const char *picked : {"lhand", "lthumb", "lforearm"}) {
            figure.frame.evaluate(figure.compiled, 0);
            const std::optional<eval::Limb> limb = eval::findLimb(figure.frame, figure.index(picked));
            QVERIFY(limb && limb->joints == (std::vector{figure.index("larm"), figure.index("lforearm")}));
            const Vector3 goal = limb->position(figure.frame) + Vector3(-0.2, 0.1, 0.1);
            figure.frame.evaluate(figure.compiled, 0, eval::reach(figure.frame, *limb, goal));
            VERIFY_NEAR((limb->position(figure.frame) - goal).norm(), 0, 1e-9);
        }
        QVERIFY(!eval::findLimb(Posed(ballScene()).frame, 0));
    }
};

QTEST_GUILESS_MAIN(RigTest)

} // namespace rig_test

#include "RigTest.moc"
