#include "model/edit/nodes/Walker.h"

#include "model/eval/characters/Binding.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/eval/travel/Travel.h"
#include "model/humanoid/Balance.h"
#include "model/io/Files.h"
#include "tests/model/motion/Footage.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace walker_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::onGround;
using kinematics::toDegrees;
using kinematics::Vector3;

namespace {

constexpr double pi = std::numbers::pi;
const QStringList footJoints{"LeftFoot", "LeftToeBase", "RightFoot", "RightToeBase"};

Scene pathScene(const QString &shape, double speed)
{
    std::vector<PathPoint> points{{0, {0, 0, 0}}, {10, {0, 0, 10 * speed}}};
    if (shape == "stop") {
        points = {{0, {0, 0, 0}, Vec3{}},
                  {2, {0, 0, speed}, Vec3{0, 0, speed}},
                  {4, {0, 0, 2 * speed}, Vec3{}},
                  {6.5, {0, 0, 2 * speed}, Vec3{}},
                  {8, {0.75 * speed, 0, 2 * speed}, Vec3{speed, 0, 0}},
                  {10, {2.75 * speed, 0, 2 * speed}}};
    } else if (shape != "line") {
        points.clear();
        for (int at = 0; at < 16; ++at) {
            const double angle = at * pi / 8;
            points.push_back(shape == "circle"
                                 ? PathPoint{2 * angle / speed, {2 * std::sin(angle), 0, 2 * std::cos(angle)}}
                                 : PathPoint{3 * angle / speed, {3 * std::sin(angle), 0, 1.5 * std::sin(2 * angle)}});
        }
    }
    Node path = makeNode("path", "path", {}, {{"closed", points.size() == 16}});
    path.points = points;
    return makeScene({path, makeNode("target"), makeNode("other")}, {.length = 10});
}

Scene walkerScene(const QString &shape = {}, double speed = 1.3)
{
    return edit::addWalker(pathScene(shape, speed), catalog(), NodeId(shape.isEmpty() ? "" : "path"))->scene;
}

Scene with(const Scene &scene, const QString &id, const std::map<QString, Value> &values)
{
    Node node = *scene.find(NodeId(id));
    for (const auto &[key, value] : values)
        node.values[key] = value;
    return scene.withNode(std::move(node));
}

Scene keyed(const Scene &scene, const QString &id, const QString &channel, std::vector<Key> keys)
{
    Node node = *scene.find(NodeId(id));
    node.curves[channel] = makeCurve(std::move(keys));
    return scene.withNode(std::move(node));
}

/// A scene, played.
class Stage
{
public:
    explicit Stage(const Scene &scene)
        : m_compiled(scene, catalog()), m_figure(scene, catalog(), scene.indexOf(NodeId("walker")))
    {}

    const eval::Frame &at(double time)
    {
        m_frame.evaluate(m_compiled, time);
        return m_frame;
    }
    kinematics::Transform world(const QString &id, double time)
    {
        return at(time).world(m_compiled.scene().indexOf(NodeId(id)));
    }
    Vector3 place(const QString &id, double time) { return world(id, time).translation(); }
    animation::Positions pose(double time) { return m_figure.worldPositions(at(time)); }
    const eval::Binding &figure() const { return m_figure; }
    const eval::Travel &travel() const { return m_compiled.travel(); }

    /// The joints of the feet and the tips of the toes.
    std::vector<Vector3> feet(double time)
    {
        std::vector<Vector3> points;
        const animation::Positions all = pose(time);
        for (const animation::Limb &leg : m_figure.humanoid().legs)
            points.insert(points.end(), {all[leg.end], all[leg.ball], all[leg.ball + 1]});
        return points;
    }

    /// Over ten seconds.
    std::vector<double> slides(double fps) const { return Footage(m_compiled.scene(), {fps, 10}).slides(); }

    /// The furthest that any joint goes in a 240th of a second.
    double greatestJump()
    {
        double jump = 0;
        animation::Positions before = pose(0);
        for (int frame = 1; frame <= 2400; ++frame) {
            const animation::Positions now = pose(frame / 240.0);
            for (std::size_t at = 0; at < now.size(); ++at)
                jump = now[at].allFinite() ? std::max(jump, (now[at] - before[at]).norm()) : 1e9;
            before = now;
        }
        return jump;
    }

    double kneeBend(double time)
    {
        const Vector3 knee = place("LeftLeg", time);
        return toDegrees(std::acos(
            (knee - place("LeftUpLeg", time)).normalized().dot((place("LeftFoot", time) - knee).normalized())));
    }

    bool isBalanced(double time)
    {
        const animation::Positions now = pose(time);
        return animation::isOver(animation::centreOfMass(m_figure.humanoid(), now),
                                 animation::supportPolygon(m_figure.skeleton(), m_figure.humanoid(), now, 0));
    }

private:
    eval::CompiledScene m_compiled;
    eval::Binding m_figure;
    eval::Frame m_frame;
};

/// The least and the greatest value in these seconds.
Interval rangeOf(double from, double to, const std::function<double(double)> &value)
{
    Interval range{value(from), value(from)};
    for (int frame = 1; frame <= 60 * (to - from); ++frame) {
        const double now = value(from + frame / 60.0);
        range = {std::min(range.min, now), std::max(range.max, now)};
    }
    return range;
}

/// How often the feet pass each other on a walk along Z.
int countSteps(Stage &stage, double from, double to)
{
    const auto leads = [&](double time) {
        return stage.place("LeftFoot", time).z() > stage.place("RightFoot", time).z();
    };
    int steps = 0;
    for (int frame = 1; frame <= 30 * (to - from); ++frame)
        steps += leads(from + frame / 30.0) != leads(from + (frame - 1) / 30.0) ? 1 : 0;
    return steps;
}

} // namespace

class WalkerTest : public QObject
{
    Q_OBJECT

private slots:
    void plantsItsFeet_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("speed");
        for (const char *shape : {"line", "circle", "eight", "stop"}) {
            for (const double speed : {0.3, 1.3, 1.8})
                QTest::addRow("%s at %g", shape, speed) << shape << speed;
        }
    }

    void plantsItsFeet()
    {
        QFETCH(QString, shape);
        QFETCH(double, speed);
        // It would run across the middle of the eight, where it is faster by this much.
        const double top = shape == "eight" ? std::numbers::sqrt2 : 1;
        const Scene scene = with(walkerScene(shape, speed / top), "target", {{"follow.path", QString("path")}});
        Stage stage(scene);
        for (const double fps : {24, 30, 120}) {
            const std::vector<double> slides = stage.slides(fps);
            VERIFY_NEAR(mean(slides), 0, 0.002);
            VERIFY_NEAR(animation::quantile(slides, 0.99), 0, 0.02);
        }
        const Interval lowest = rangeOf(0, 10, [&](double time) {
            return std::ranges::min(stage.feet(time), {}, [](const Vector3 &point) { return point.y(); }).y();
        });
        QVERIFY(lowest.min > -0.005 && lowest.max < 0.01);
        VERIFY_NEAR(rangeOf(0, 10,
                            [&](double time) {
                                return onGround(stage.place("Hips", time) - stage.place("target", time)).norm();
                            })
                        .max,
                    0, 0.1);
        QVERIFY(rangeOf(0, 10, [&](double time) { return stage.kneeBend(time); }).min > 5);
    }

    /// The norms are from Perry, Gait Analysis, for a free speed of 1.37 m/s.
    void walksAsPeopleDo()
    {
        Stage stage(walkerScene("line", 1.37));
        VERIFY_NEAR(countSteps(stage, 0, 10) * 6, 113, 10);
        VERIFY_NEAR(rangeOf(3, 7, [&](double time) { return stage.kneeBend(time); }).max, 62, 10);
        const Interval bob = rangeOf(3, 7, [&](double time) { return stage.place("Hips", time).y(); });
        VERIFY_NEAR(bob.max - bob.min, 0.04, 0.015);
        const Interval sway = rangeOf(3, 7, [&](double time) { return stage.place("Hips", time).x(); });
        VERIFY_NEAR(sway.max - sway.min, 0.04, 0.015);
        for (int frame = 90; frame < 150; ++frame) {
            const auto lead = [&](const QString &joint) {
                return (stage.place("Left" + joint, frame / 30.0) - stage.place("Right" + joint, frame / 30.0)).z();
            };
            QVERIFY(std::abs(lead("Foot")) < 0.5 ||
                    (lead("Foot") * lead("Hand") < 0 && lead("Foot") * lead("UpLeg") > 0 &&
                     lead("Foot") * lead("Arm") < 0));
            // The weight is towards the foot that the other is swinging past.
            const double raised = (stage.place("RightFoot", frame / 30.0) - stage.place("LeftFoot", frame / 30.0)).y();
            QVERIFY(std::abs(lead("Foot")) > 0.2 || raised * stage.place("Hips", frame / 30.0).x() > 0);
        }
    }

    void standsStillOnBothFeet()
    {
        Stage stopped(walkerScene("stop"));
        Stage alone(with(walkerScene(), "walker", {{"translation", Vec3{3, 0, 1}}}));
        VERIFY_NEAR(onGround(alone.place("Hips", 1) - Vector3(3, 0, 1)).norm(), 0, 0.01);
        for (Stage *stage : {&stopped, &alone}) {
            QVERIFY(stage->isBalanced(5));
            for (const QString &joint : footJoints)
                VERIFY_NEAR((stage->place(joint, 4.8) - stage->place(joint, 5.2)).norm(), 0, 1e-6);
            VERIFY_NEAR(stage->place("LeftFoot", 5).y(), stage->place("RightFoot", 5).y(), 1e-4);
            VERIFY_NEAR((stage->place("LeftFoot", 5) - stage->place("RightFoot", 5)).norm(), 0.16, 0.04);
        }
    }

    void turnsOnTheSpotByStepping()
    {
        Stage stage(keyed(walkerScene(), "walker", "turn", {{2, 0}, {5, 180}}));
        VERIFY_NEAR(std::ranges::max(stage.slides(30)), 0, 0.002);
        VERIFY_NEAR(rangeOf(0, 10, [&](double time) { return onGround(stage.place("Hips", time)).norm(); }).max, 0,
                    0.1);
        QVERIFY(rangeOf(0, 10, [&](double time) {
                    return (stage.place("LeftToeBase", time) - stage.place("RightToeBase", time)).norm();
                }).min > 0.07);
        for (const char *joint : {"Hips", "LeftFoot", "RightFoot", "Head"})
            QVERIFY((stage.world(joint, 9).linear() * Vector3::UnitZ()).z() < -0.9);
        QVERIFY(stage.isBalanced(9));
    }

    void eachSettingCanBeKeyed()
    {
        // With a delay, the keys still go by the scene's time.
        const auto changed = [](const QString &channel, double from, double to) {
            return keyed(with(walkerScene("line"), "walker", {{"follow.delay", 20.0}}), "walker", channel,
                         {{24.5, from}, {25.5, to}});
        };
        const auto growth = [](const std::function<double(double)> &value) {
            const Interval before = rangeOf(21, 23.5, value);
            const Interval after = rangeOf(26.5, 29, value);
            return (after.max - after.min) / (before.max - before.min);
        };
        Stage height(changed("height", 1.75, 1.05));
        VERIFY_NEAR((height.world("Skull", 22) * Vector3(0, 0.115, 0)).y(), 1.73, 0.04);
        VERIFY_NEAR(height.place("Head", 28).y() / height.place("Head", 22).y(), 0.6, 0.03);
        QVERIFY(countSteps(height, 26, 30) > countSteps(height, 20, 24) + 1);
        Stage stride(changed("stride", 1, 0.5));
        VERIFY_NEAR(countSteps(stride, 26, 30), 2 * countSteps(stride, 20, 24), 2);
        Stage lift(changed("stepHeight", 1, 4));
        const auto clearance = [&](double time) {
            const std::vector<Vector3> feet = lift.feet(time);
            return std::min({feet[0].y() - 0.074, feet[1].y(), feet[2].y()});
        };
        VERIFY_NEAR(growth(clearance), 4, 1);
        Stage bounce(changed("bounce", 1, 2));
        VERIFY_NEAR(growth([&](double time) { return bounce.place("Hips", time).y(); }), 2, 0.3);
        Stage glide(changed("bounce", 1, 0));
        VERIFY_NEAR(growth([&](double time) { return glide.place("Hips", time).y(); }), 0, 0.1);
        Stage arms(changed("armSwing", 1, 2));
        VERIFY_NEAR(growth([&](double time) { return (arms.place("LeftHand", time) - arms.place("Hips", time)).z(); }),
                    2, 0.3);
    }

    void staysPlantedAsItShrinks()
    {
        Stage stage(keyed(walkerScene("circle"), "walker", "height", {{0, 1.9}, {10, 1.1}}));
        VERIFY_NEAR(mean(stage.slides(30)), 0, 0.001);
        QVERIFY(rangeOf(0, 10, [&](double time) { return stage.place("LeftToeBase", time).y(); }).min > 0);
    }

    void staysPlantedAtTheEndsOfItsSliders()
    {
        const NodeKind &kind = catalog().kind("character");
        for (const char *key : {"height", "stride", "stepHeight", "bounce", "armSwing", "turn"}) {
            for (const double value : {kind.property(key)->slider->min, kind.property(key)->slider->max}) {
                Stage stage(with(walkerScene("circle", 1), "walker", {{key, value}}));
                QVERIFY2(std::ranges::max(stage.slides(60)) < 0.002, key);
            }
        }
    }

    void reachesWithoutLosingItsBalance_data()
    {
        QTest::addColumn<Vec3>("target");
        QTest::addColumn<bool>("withBoth");
        QTest::newRow("near") << Vec3{0.2, 1.2, 0.35} << false;
        QTest::newRow("overhead") << Vec3{0.25, 1.88, 0.1} << false;
        QTest::newRow("across") << Vec3{-0.35, 1.3, 0.4} << false;
        QTest::newRow("far ahead") << Vec3{0.1, 1.2, 0.75} << false;
        QTest::newRow("far aside") << Vec3{0.8, 1.25, 0.05} << false;
        QTest::newRow("low") << Vec3{0.2, 0.25, 0.35} << false;
        QTest::newRow("a box") << Vec3{0.2, 0.45, 0.45} << true;
    }

    void reachesWithoutLosingItsBalance()
    {
        QFETCH(Vec3, target);
        QFETCH(bool, withBoth);
        Scene scene = with(walkerScene(), "walker",
                           {{"reach.left", QString("target")}, {"reach.right", QString(withBoth ? "other" : "")}});
        scene = with(with(scene, "target", {{"translation", target}}), "other",
                     {{"translation", Vec3{-target[0], target[1], target[2]}}});
        Stage stage(keyed(keyed(scene, "walker", "reach.leftWeight", {{1, 0}, {3, 1}}), "walker", "reach.rightWeight",
                          {{1, 0}, {3, 1}}));
        VERIFY_NEAR((stage.place("LeftHand", 4) - stage.place("target", 4)).norm(), 0, 0.002);
        QVERIFY(!withBoth || (stage.place("RightHand", 4) - stage.place("other", 4)).norm() < 0.002);

        const animation::Skeleton &skeleton = stage.figure().skeleton();
        const animation::Positions rest = stage.figure().restPositions();
        for (int frame = 0; frame <= 40; ++frame) {
            QVERIFY(stage.isBalanced(frame / 10.0));
            for (const QString &joint : footJoints)
                VERIFY_NEAR((stage.place(joint, frame / 10.0) - stage.place(joint, 0)).norm(), 0, 1e-6);
            const animation::Positions pose = stage.pose(frame / 10.0);
            for (std::size_t point = 1; point < pose.size(); ++point)
                VERIFY_NEAR((pose[point] - pose[skeleton[point].parent]).norm(),
                            (rest[point] - rest[skeleton[point].parent]).norm(), 1e-9);
        }
    }

    void passesItsTargetsWithoutAJerk()
    {
        const std::map<QString, Value> attends{
            {"reach.left", QString("target")}, {"reach.right", QString("target")}, {"look.at", QString("target")}};
        for (const Vec3 &place : {Vec3{0.5, 1, 3}, Vec3{0, 2.1, 3}, Vec3{-0.6, 0.2, 3}}) {
            Stage stage(with(with(walkerScene("line", 0.6), "walker", attends), "target", {{"translation", place}}));
            // No faster than a hand that is dropped briskly from overhead.
            VERIFY_NEAR(stage.greatestJump() * 240, 0, 8);
            VERIFY_NEAR(std::ranges::max(stage.slides(30)), 0, 0.002);
        }
        Scene circled = with(with(walkerScene(), "walker", attends), "target", {{"translation", Vec3{0, 1.5, -0.8}}});
        Stage stage(keyed(circled, "target", "translation.x", {{0, -2}, {10, 2}}));
        VERIFY_NEAR(stage.greatestJump() * 240, 0, 8);
    }

    void looksAtWhatItCanTurnTo()
    {
        const auto facing = [](const Vec3 &place) {
            Stage stage(with(with(walkerScene(), "walker", {{"look.at", QString("target")}}), "target",
                             {{"translation", place}}));
            return Vector3(stage.world("Head", 0).linear() * Vector3::UnitZ());
        };
        for (const Vector3 &sight : {Vector3(4, 0, 3), Vector3(-2, 2, 4), Vector3(0, -1.6, 3)})
            QVERIFY(facing({sight.x(), sight.y() + 1.64, sight.z()}).dot(sight.normalized()) > 0.999);
        QVERIFY(facing({0, 1.6, -3}).z() > 0.99);
    }

    void weighsAndSupportsABodyAsTheBooksDo()
    {
        Stage stage(walkerScene());
        const animation::HumanoidMap &body = stage.figure().humanoid();
        animation::Positions pose = stage.pose(0);
        VERIFY_NEAR(animation::centreOfMass(body, pose).y() / 1.75, 0.56, 0.02);
        const auto supports = [&](const QString &joint) {
            return animation::isOver(stage.place(joint, 0),
                                     animation::supportPolygon(stage.figure().skeleton(), body, pose, 0));
        };
        QVERIFY(supports("LeftFoot") && supports("RightToeBase") && supports("Hips") && !supports("LeftHand"));
        const auto lift = [&](const animation::Limb &leg) {
            for (const int point : {leg.end, leg.ball, leg.ball + 1})
                pose[point].y() += 0.2;
        };
        lift(body.legs[0]);
        QVERIFY(supports("RightFoot") && !supports("LeftFoot") && !supports("Hips"));
        lift(body.legs[1]);
        QVERIFY(animation::supportPolygon(stage.figure().skeleton(), body, pose, 0).empty());
    }

    void drawsFootprintsUnderItsFeetAndItsBalance()
    {
        eval::DrawableCollector collector(catalog());
        const auto marks = [&](Stage &stage, double time) {
            std::vector<eval::Line> lines = collector.collect(stage.at(time)).lines;
            std::erase_if(lines,
                          [&](const eval::Line &line) { return line.node != stage.travel().players()[0].character; });
            return lines;
        };
        const Scene scene =
            with(walkerScene("stop"), "path", {{"translation", Vec3{5, 0, 2}}, {"rotation", Vec3{0, 40, 0}}});
        Stage plain(scene);
        QVERIFY(marks(plain, 5).empty());

        Stage printed(with(scene, "walker", {{"show.footprints", true}}));
        int strong = 0;
        for (const eval::Line &line : marks(printed, 5)) {
            const QString ball = line.color.z() > line.color.x() ? "LeftToeBase" : "RightToeBase";
            strong += line.opacity == 1 ? 1 : 0;
            QVERIFY(line.from.y() == 0 && (line.opacity < 1 || (line.from - printed.place(ball, 5)).norm() < 0.21));
        }
        QVERIFY(strong > 6 && std::ssize(marks(printed, 5)) > 4 * strong);

        Stage weighed(with(scene, "walker", {{"show.balance", true}}));
        const Vector3 centre = animation::centreOfMass(weighed.figure().humanoid(), weighed.pose(5));
        QVERIFY(std::ranges::any_of(marks(weighed, 5), [&](const eval::Line &line) {
            return line.from.isApprox(centre) && line.to.isApprox(onGround(centre));
        }));
    }

    void duplicatesShareAPlan()
    {
        const Scene two = edit::duplicateNodes(with(walkerScene("line"), "walker", {{"follow.delay", 1.0}}), catalog(),
                                               {NodeId("walker")})
                              ->scene;
        const auto shares = [](const Scene &scene) {
            const Stage stage(scene);
            return stage.travel().players().at(0).role.source == stage.travel().players().at(1).role.source;
        };
        QVERIFY(shares(with(two, "walker-2", {{"follow.delay", 2.0}})));
        QVERIFY(!shares(with(two, "walker-2", {{"bounce", 2.0}})));
    }

    void saysWhatIsWrongWithItsBody()
    {
        const Scene scene = walkerScene("line");
        const auto failure = [](const Scene &broken) {
            Stage stage(broken);
            stage.at(1);
            return stage.travel().failures().empty() ? QString() : stage.travel().failures().front().cause;
        };
        for (int index = 0; index < scene.nodeCount(); ++index) {
            if (const Node &node = scene.node(index); node.parent != NodeId())
                QCOMPARE(failure(edit::deleteNodes(scene, catalog(), {node.id})).contains("body part"),
                         node.type == "joint");
        }
        VERIFY_CONTAINS(failure(with(scene, "LeftLeg", {{"translation", Vec3{}}})), "left knee must be between 1 mm");
        VERIFY_CONTAINS(failure(with(with(scene, "LeftLeg", {{"part", QString("right knee")}}), "RightLeg",
                                     {{"part", QString("left knee")}})),
                        "left knee must hang from its left thigh");
    }

    void getsItsBodyWhenRead()
    {
        const QTemporaryDir folder;
        Progress progress;
        const Result<Scene> read = io::readScene(writeFile(folder.filePath("in.anim"), R"({"nodes": [
            {"name": "walker", "type": "character", "source": "walker"}, {"name": "hat", "parent": "Head"},
            {"name": "twin", "type": "character", "source": "walker"}, {"name": "cap", "parent": "twin/Head"}]})"),
                                                 catalog(), {}, progress);
        VERIFY_OK(read);
        Stage stage(*read);
        QCOMPARE(stage.travel().players().size(), 2U);
        VERIFY_NEAR(stage.place("cap", 0).y(), 1.56, 0.02);
        VERIFY_OK(io::writeScene(*read, catalog(), folder.filePath("out.anim"), progress));
        QVERIFY(*io::readScene(folder.filePath("out.anim"), catalog(), {}, progress) == *read);
    }

    void staysWithoutTheJointsThatWereDeleted()
    {
        const QTemporaryDir folder;
        Progress progress;
        const Scene bare = edit::deleteNodes(walkerScene("line"), catalog(), {NodeId("Hips")});
        VERIFY_OK(io::writeScene(bare, catalog(), folder.filePath("bare.anim"), progress));
        const Result<Scene> read = io::readScene(folder.filePath("bare.anim"), catalog(), {}, progress);
        VERIFY_OK(read);
        QVERIFY(*read == bare);
        QCOMPARE(read.warnings().size(), 1U);
        VERIFY_CONTAINS(read.warnings().front().cause, "body part");
    }

    void theExampleLoops()
    {
        Progress progress;
        const Result<Scene> scene =
            io::readScene(sourcePath("resources/examples/walker.anim"), catalog(), {}, progress);
        VERIFY_OK(scene);
        Stage stage(*scene);
        for (const char *joint : {"Hips", "Head", "LeftToeBase", "RightHand"})
            VERIFY_NEAR((stage.place(joint, 0) - stage.place(joint, scene->timing().length)).norm(), 0, 0.001);
    }
};

QTEST_GUILESS_MAIN(WalkerTest)

} // namespace walker_test

#include "WalkerTest.moc"
