#include "model/edit/clips/Reduce.h"

#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "model/io/Files.h"
#include "model/scene/Channels.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <random>

namespace reduce_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

const NodeId figure("figure");
constexpr double mm = 0.001;

Result<edit::ReduceEdit> reduced(const Scene &scene, double tolerance)
{
    Progress progress;
    return edit::reduceMotion(scene, catalog(), scene.node(0).id, tolerance, progress);
}

Result<Scene> read(const QString &path)
{
    Progress progress;
    return io::readScene(path, catalog(), {}, progress);
}

/// By brute force: each joint, its tip and its child joints, and the points 10 cm from each in 26 directions.
/// `phase` is the share of a frame by which the times are late.
double furthest(const Scene &before, const Scene &after, double phase = 0)
{
    std::vector<Vector3> around;
    around.reserve(27);
    for (int at = 0; at < 27; ++at)
        around.emplace_back(0.1 * Eigen::Vector3i(at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1).cast<double>().normalized());
    const eval::CompiledScene compiledBefore(before, catalog());
    const eval::CompiledScene compiledAfter(after, catalog());
    const int tip = catalog().kind("joint").slot("tip");
    eval::Frame was;
    eval::Frame now;
    double most = 0;
    for (int frame = 0; frame + phase <= before.timing().lastFrame(); ++frame) {
        was.evaluate(compiledBefore, (frame + phase) / before.timing().fps);
        now.evaluate(compiledAfter, was.time());
        for (int node = 0; node < before.nodeCount(); ++node) {
            if (before.node(node).type != "joint")
                continue;
            const auto compare = [&](const Vector3 &from, const Vector3 &to) {
                const Vector3 shift = now.world(node) * to - was.world(node) * from;
                const Eigen::Matrix3d turn =
                    now.world(node).linear().colwise().normalized() - was.world(node).linear().colwise().normalized();
                for (const Vector3 &offset : around)
                    most = std::max((shift + turn * offset).norm(), most);
            };
            compare(Vector3::Zero(), Vector3::Zero());
            compare(was.vector(node, tip), now.vector(node, tip));
            for (const int child : before.childrenOf(node)) {
                if (before.node(child).type == "joint")
                    compare(was.vector(child, translationSlot), now.vector(child, translationSlot));
            }
        }
    }
    return most;
}

/// The leg of legScene, with these of its thigh's channels given by a function of the frame.
Scene legWith(const std::map<QString, std::function<double(int)>> &channels, int frameCount = 121)
{
    Clip clip = legScene().clips()[0]->cropped({0, frameCount - 1});
    for (const auto &[name, function] : channels) {
        std::vector<double> samples(frameCount);
        for (int frame = 0; frame < frameCount; ++frame)
            samples[frame] = function(frame);
        clip.tracks["thigh"][name] = std::move(samples);
    }
    return legScene().withTiming({clip.fps, clip.length()}).withClip(clip);
}

std::size_t keysOf(const Scene &scene, const QString &node, const QString &name)
{
    const CurvePtr curve = scene.find(NodeId(node))->curve(name);
    return curve ? curve->keys.size() : 0;
}

/// The most that any curve, half way between two frames, lies outside its values at both.
double overshoot(const Scene &scene)
{
    const Timing &timing = scene.timing();
    double most = 0;
    for (const NodePtr &node : scene.nodes()) {
        for (const auto &[name, keys] : node->curves) {
            const eval::CompiledCurve curve(*keys, timing.length, catalog());
            for (int frame = 0; frame < timing.lastFrame(); ++frame) {
                const auto [low, high] =
                    std::minmax({curve.value(timing.timeOf(frame)), curve.value(timing.timeOf(frame + 1))});
                const double between = curve.value((frame + 0.5) / timing.fps);
                most = std::max({most, low - between, between - high});
            }
        }
    }
    return most;
}

QStringList layoutOf(const Scene &scene)
{
    QStringList layout;
    for (const NodePtr &node : scene.nodes()) {
        if (node->type == "joint")
            layout << node->name + ':' + catalog().kindOf(*node).get<QString>(*node, "channels");
    }
    return layout;
}

QStringList sharedCaptures()
{
    QStringList paths;
    for (QDirIterator files(testDataPath("mocap"), {"*.amc", "*.bvh"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths << files.next();
    paths.sort();
    return paths;
}

} // namespace

/// Declares `made`, the reduction, and fails the test unless it keeps its bound and reports its error truly.
#define REDUCE_WITHIN(made, source, tolerance)                                                                         \
    const Result<edit::ReduceEdit> made = reduced(source, tolerance);                                                  \
    VERIFY_OK(made);                                                                                                   \
    QVERIFY((made)->error <= (tolerance));                                                                             \
    VERIFY_NEAR(furthest(source, (made)->scene), 0.95 * (made)->error, 0.05 * (made)->error + 1e-7)

class ReduceTest : public QObject
{
    Q_OBJECT

    /// Written in the format that it came in, it has the same channels and is still within the bound.
    void checkExport(const Scene &source, const Scene &made, const QString &extension, double tolerance)
    {
        const QString path = m_folder.filePath(source.node(0).name + "-reduced." + extension);
        Progress progress;
        const Result<> written = io::writeScene(made, catalog(), path, progress);
        VERIFY_OK(written);
        const NodeKind &kind = catalog().kind("character");
        const bool hasZUp = kind.get<QString>(source.node(0), "up") == "z";
        const Result<Scene> back = io::readScene(path, catalog(),
                                                 {.unit = kind.get<double>(source.node(0), "unit"),
                                                  .up = hasZUp && extension == "bvh" ? UpAxis::Z : UpAxis::Y},
                                                 progress);
        VERIFY_OK(back);
        QCOMPARE(layoutOf(*back), layoutOf(source));
        VERIFY_NEAR(furthest(source, *back), 0, tolerance);
    }

    QTemporaryDir m_folder;

private slots:
    void theMotionMovesToOrdinaryCurves()
    {
        REDUCE_WITHIN(made, legScene(), 1 * mm);
        const Scene &scene = made->scene;
        QVERIFY(scene.clips().empty() && scene.node(0).strips.empty());
        QCOMPARE(made->keysBefore, 5 * 121);
        QCOMPARE(made->keys, countKeys(scene));
        QCOMPARE(made->curves, 4);
        QCOMPARE(keysOf(scene, "hip", "translation.x"), 2U);
        QCOMPARE(keysOf(scene, "thigh", "rotation.y"), 0U);
        QVERIFY(keysOf(scene, "thigh", "rotation.x") <= 121 / 10);
        VERIFY_NEAR(furthest(legScene(), scene, 0.5), 0, 1.5 * mm);
        const Curve &swing = *scene.find(NodeId("thigh"))->curve("rotation.x");
        QCOMPARE(swing.type, "hermite");
        for (const Key &key : swing.keys) {
            QCOMPARE(key.time, scene.timing().snapped(key.time));
            QVERIFY(key.handles == Handles::Aligned && key.slopeIn == key.slopeOut);
        }
    }

    void aChannelThatNeedNotMoveIsStill()
    {
        const Scene scene = legWith({{"rotation.y", [](int frame) { return 25 + 0.1 * std::sin(frame); }}});
        REDUCE_WITHIN(made, scene, 10 * mm);
        QCOMPARE(keysOf(made->scene, "thigh", "rotation.y"), 0U);
        VERIFY_NEAR(std::get<Vec3>(made->scene.find(NodeId("thigh"))->values.at("rotation"))[1], 25, 0.5);
    }

    void awkwardMotionsKeepTheBound_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"noise", "gimbal lock", "slide", "stretch", "scaled", "mirrored", "another rate",
                                 "held limits", "one frame", "two frames", "three frames"})
            QTest::newRow(name) << name;
    }

    void awkwardMotionsKeepTheBound()
    {
        QFETCH(QString, name);
        std::mt19937 random(1);
        const auto noise = [&](int) { return std::uniform_real_distribution(-170.0, 170.0)(random); };
        const auto wave = [](double middle, double size) {
            return [=](int frame) { return middle + size * std::sin(frame / 7.0); };
        };
        const Scene limited = edit::setValue(legScene(), catalog(), NodeId("shin"), "limits.rotation.x", Vec2{5, 20});
        const std::map<QString, Scene> scenes{
            {"noise", legWith({{"rotation.x", noise}, {"rotation.y", noise}, {"rotation.z", noise}})},
            {"gimbal lock", legWith({{"rotation.y", wave(90, 0.5)}, {"rotation.z", wave(0, 120)}})},
            {"slide", legWith({{"translation.y", wave(0, 0.1)}, {"translation.z", wave(0.2, 0.02)}})},
            {"stretch", legWith({{"tip.y", wave(-0.5, 0.1)}})},
            {"scaled", edit::setValue(legScene(), catalog(), figure, "scale", Vec3{20, 20, 20})},
            {"mirrored", edit::setValue(legScene(), catalog(), figure, "scale", Vec3{-1, 1, 1})},
            {"another rate", legWith({{"rotation.y", wave(0, 60)}}).withTiming({25, 2})},
            {"held limits", edit::setValue(limited, catalog(), figure, "clamp", true)},
            {"one frame", legWith({{"rotation.y", noise}}, 1)},
            {"two frames", legWith({{"rotation.y", noise}}, 2)},
            {"three frames", legWith({{"rotation.y", noise}}, 3)},
        };
        for (const double tolerance : {0.01 * mm, 1 * mm, 10 * mm, 200 * mm}) {
            const Result<edit::ReduceEdit> made = reduced(scenes.at(name), tolerance);
            VERIFY_OK(made);
            QVERIFY(made->error <= tolerance);
            VERIFY_NEAR(furthest(scenes.at(name), made->scene), 0, made->error + 1e-7);
        }
    }

    void flipsAndWholeTurnsCostNoKeys()
    {
        // A steady spin about Y, as a program that keeps Y within 90 degrees would write it.
        const auto isOver = [](int frame) { return std::cos(kinematics::toRadians(7 * frame)) < 0; };
        const auto flip = [&](int frame) { return isOver(frame) ? 180.0 : 0.0; };
        const auto folded = [&](int frame) { return std::remainder(isOver(frame) ? 180 - 7 * frame : 7 * frame, 360); };
        const Scene scene = legWith({{"rotation.x", flip}, {"rotation.y", folded}, {"rotation.z", flip}});
        REDUCE_WITHIN(made, scene, 1 * mm);
        QCOMPARE(keysOf(made->scene, "thigh", "rotation.y"), 2U);
        QCOMPARE(keysOf(made->scene, "thigh", "rotation.x"), 0U);
    }

    void aJumpDoesNotRing()
    {
        const Scene scene = legWith({{"rotation.z", [](int frame) { return frame == 0 || frame > 60 ? 0 : 80; }}});
        REDUCE_WITHIN(made, scene, 5 * mm);
        const eval::CompiledCurve curve(*made->scene.find(NodeId("thigh"))->curve("rotation.z"), 2, catalog());
        for (int step = 0; step <= 1200; ++step)
            VERIFY_NEAR(curve.value(step / 600.0), 40, 42);
        QVERIFY(curve.keys().size() <= 8);
    }

    void offsetsAreWorkedInAndLimitsStayOff()
    {
        Scene scene = edit::setValue(legScene(), catalog(), NodeId("shin"), "limits.rotation.x", Vec2{5, 20});
        scene = edit::setCurve(scene, channel("shin", "rotation.x"), makeCurve({{0, 0}, {1, 40}, {2, 0}}));
        REDUCE_WITHIN(made, scene, 1 * mm);
        const eval::CompiledScene compiled(made->scene, catalog());
        eval::Frame frame;
        frame.evaluate(compiled, 1);
        VERIFY_NEAR(frame.value(scene.indexOf(NodeId("shin")), rotationSlot), 60, 0.3);
    }

    void aDuplicateKeepsTheClip()
    {
        const Scene scene = edit::duplicateNodes(legScene(), catalog(), {figure})->scene;
        REDUCE_WITHIN(made, scene, 5 * mm);
        QVERIFY(made->scene.clips() == scene.clips());
        for (int index = scene.subtreeEnd(0); index < scene.nodeCount(); ++index)
            QVERIFY(made->scene.node(index) == scene.node(index));
    }

    void motionBeyondTheEndIsKept()
    {
        const Result<edit::ReduceEdit> made = reduced(legScene().withTiming({60, 0.5}), 1 * mm);
        VERIFY_OK(made);
        VERIFY_NEAR(furthest(legScene(), made->scene), 0, 1 * mm);
    }

    void ikIsNotWorkedInTwice()
    {
        const Node target = makeNode("reach", "ik", {},
                                     {{"effector", QString("shin")}, {"weight", 0.5}, {"translation", Vec3{1, 1, 1}}});
        const Scene scene = edit::addNode(legScene(), target)->scene;
        const Result<edit::ReduceEdit> made = reduced(scene, 0.1 * mm);
        VERIFY_OK(made);
        VERIFY_CONTAINS(made.warnings().at(0).cause, "IK");
        VERIFY_NEAR(furthest(scene, made->scene), 0, 1 * mm);
    }

    void curvesAreReducedAgainOnlyIfThatHelps()
    {
        const Scene dense = reduced(legScene(), 0.01 * mm)->scene;
        REDUCE_WITHIN(made, dense, 10 * mm);
        QVERIFY(made->keys < countKeys(dense));
        const Scene keyed =
            edit::setCurve(made->scene, channel("shin", "rotation.x"), makeCurve({{0, 0}, {1, 9}}, "step"));
        QVERIFY(reduced(keyed, 0.01 * mm)->scene == keyed);
    }

    void travelIsIncluded()
    {
        const Scene take = *read(writeFile(m_folder.filePath("take.bvh"), Human{.zUp = true}.bvh()));
        Node path = makeNode("way", "path", {}, {{"translation", Vec3{1, 0, 2}}, {"scale", Vec3{2, 2, 2}}});
        path.points = std::vector<PathPoint>{{0, {0, 0, 0}}, {0.7, {0.1, 0, 0.3}}, {1.3, {0.4, 0, 0.4}}};
        const Scene scene =
            edit::setValue(edit::addNode(take, path)->scene, catalog(), take.node(0).id, "follow.path", QString("way"));
        QVERIFY(furthest(take, scene) > 1);
        REDUCE_WITHIN(made, scene, 5 * mm);
        QCOMPARE(followedPath(made->scene, 0), Scene::noNode);
    }

    void aCrossFadeIsReducedAsItIsSeen()
    {
        const Scene take = *read(writeFile(m_folder.filePath("take.bvh"), Human{}.bvh()));
        Node character = take.node(0);
        character.strips.push_back({.clip = take.clips()[0]->id, .start = 0.9, .fade = 0.3, .linesUp = true});
        const Scene scene = take.withNode(character).withTiming({30, 2.2});
        REDUCE_WITHIN(made, scene, 2 * mm);
        QVERIFY(made->scene.clips().empty());
    }

    void aWalkerBecomesAKeyedFigure()
    {
        const Scene scene = *read(sourcePath("resources/examples/walker.anim"));
        const int walker = scene::charactersOf(scene).at(0);
        Progress progress;
        const Result<edit::ReduceEdit> made =
            edit::reduceMotion(scene, catalog(), scene.node(walker).id, 5 * mm, progress);
        VERIFY_OK(made);
        QVERIFY(!isWalker(made->scene.node(walker)) && made->curves > 20);
        VERIFY_NEAR(furthest(scene, made->scene), 0, 5 * mm);
    }

    void refusalsNameTheirCause()
    {
        VERIFY_CONTAINS(reduced(ballScene(), 1 * mm).error().cause, "no character");
        for (const double tolerance : {0.0, -1.0, 2.0, std::nan("")})
            VERIFY_CONTAINS(reduced(legScene(), tolerance).error().cause, "tolerance must be");
        const Scene far = legWith({{"translation.x", [](int frame) { return frame == 7 ? 1e200 : 0; }}});
        VERIFY_CONTAINS(reduced(far, 1 * mm).error().toString(), "thigh: its pose at frame 7");
        Progress progress;
        VERIFY_CONTAINS(edit::reduceMotion(legScene(), Catalog(), figure, 1 * mm, progress).error().cause, "hermite");
        progress.cancel();
        QCOMPARE(edit::reduceMotion(legScene(), catalog(), figure, 1 * mm, progress).error(), cancelled());
    }

    void aPersonGoesOutAsItCameIn()
    {
        const Human human{.zUp = true, .startsWithTPose = true, .hasHelpers = true};
        const Scene take = *read(writeFile(m_folder.filePath("take.bvh"), human.bvh()));
        REDUCE_WITHIN(made, take, 5 * mm);
        checkExport(take, made->scene, "bvh", 5 * mm);
    }

    void realCapturesKeepTheBound_data()
    {
        REQUIRE_TEST_DATA();
        QTest::addColumn<QString>("path");
        for (const QString &path : sharedCaptures())
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }

    void realCapturesKeepTheBound()
    {
        QFETCH(QString, path);
        const Result<Scene> take = read(path);
        VERIFY_OK(take);
        for (const double tolerance : {1 * mm, 5 * mm, 10 * mm}) {
            REDUCE_WITHIN(made, *take, tolerance);
            if (tolerance == 10 * mm)
                checkExport(*take, made->scene, QFileInfo(path).suffix().toLower(), tolerance);
        }
    }

    void cmuTakesKeepFewKeysThatDoNotSwing()
    {
        REQUIRE_TEST_DATA();
        std::vector<double> ratios;
        for (const QString &path : sharedCaptures().filter(QRegularExpression(R"(/\d+_\w+\.amc$)"))) {
            const Scene take = *read(path);
            double moving = 0;
            for (const auto &[key, track] : take.clips()[0]->tracks) {
                for (const auto &[name, samples] : test::samplesOf(track))
                    moving += std::ranges::max(*samples) - std::ranges::min(*samples) > 1e-3 ? samples->size() : 0;
            }
            const Scene made = reduced(take, 10 * mm)->scene;
            ratios.push_back(moving / countKeys(made));
            // The angle that 10 mm is worth at 10 cm.
            VERIFY_NEAR(overshoot(made), 0, kinematics::toDegrees(0.1));
        }
        QVERIFY(ratios.size() >= 5);
        std::ranges::sort(ratios);
        QVERIFY2(ratios[(ratios.size() - 1) / 2] >= 15, qPrintable(QString::number(ratios[(ratios.size() - 1) / 2])));
    }
};

QTEST_GUILESS_MAIN(ReduceTest)

} // namespace reduce_test

#include "ReduceTest.moc"
