#include "model/eval/Frame.h"
#include "model/io/Files.h"
#include "model/scene/Capture.h"
#include "tests/model/io/gltf/Glb.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QBuffer>
#include <QDir>

namespace gltf_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

struct Export {
    Glb glb;
    /// The warnings, then any failure.
    QString messages;
};

Export exported(const Scene &scene, bool cancel = false)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    Progress progress;
    if (cancel)
        progress.cancel();
    const Result<> written = io::formatOf("a.glb")->write(scene, catalog(), buffer, progress);
    QString messages;
    for (const Diagnostic &warning : written.warnings())
        messages += warning.toString() + '\n';
    return {Glb(buffer.data()), messages + written.error().toString()};
}

Scene sceneAt(const QString &path)
{
    Progress progress;
    return *io::readScene(path, catalog(), {}, progress);
}

Scene awkward()
{
    return sceneAt(sourcePath("tests/peers/scenes/awkward.anim"));
}

/// The greatest difference in any node's place or, if `axes`, in its whole matrix.
double worstError(const Scene &scene, const Glb &glb, bool axes)
{
    const eval::CompiledScene compiled(scene, catalog());
    const FrameRange frames = scene.timing().markedFrames();
    eval::Frame frame;
    double worst = 0;
    for (int sixth = 0; sixth <= 6; ++sixth) {
        const int at = (frames.count() - 1) * sixth / 6;
        frame.evaluate(compiled, scene.timing().timeOf(frames.first + at));
        for (int node = 0, written = 0; node < scene.nodeCount(); ++node) {
            // A constraint is not written.

            if (isConstraint(scene.node(node)))
                continue;
            const Eigen::MatrixXd error =
                glb.world(written++, scene.timing().timeOf(at)).topRows<3>() - frame.world(node).matrix();
            worst = std::max(worst, error.rightCols(axes ? 4 : 1).cwiseAbs().maxCoeff());
        }
    }
    return worst;
}

Scene named(const Scene &scene, const QString &name)
{
    Clip clip = *scene.clips().front();
    clip.name = name;
    return scene.withClip(clip);
}

QString animationName(const Scene &scene)
{
    return exported(scene).glb.item("animations", 0).value("name").toString();
}

} // namespace

class GltfTest : public QObject
{
    Q_OBJECT

private slots:
    void movesAsTheSceneDoes()
    {
        std::vector<Scene> scenes{legScene(), ballScene(), awkward()};
        for (const QFileInfo &file : QDir(sourcePath("resources/examples")).entryInfoList({"*.anim"}))
            scenes.push_back(sceneAt(file.filePath()));
        for (const Scene &scene : scenes)
            VERIFY_NEAR(worstError(scene, exported(scene).glb, true), 0, 1e-5);
    }

    void skinsRestAndCarryTheirBody()
    {
        const Glb glb = exported(legScene()).glb;
        const QJsonObject skin = glb.item("skins", 0);
        QCOMPARE(skin["joints"].toArray(), (QJsonArray{1, 2, 3}));
        const Eigen::MatrixXd binds = glb.numbers(skin["inverseBindMatrices"]);
        for (int joint = 0; joint < 3; ++joint) {
            QVERIFY((glb.world(joint + 1, {}) * binds.col(joint).reshaped(4, 4)).isIdentity(1e-6));
            QVERIFY(glb.world(joint + 1, {}).topLeftCorner(3, 3).isIdentity());
        }

        // In the shin's axes, each of its vertices is one radius from the bone.
        const int body = glb.nodeNamed("figure_body");
        QVERIFY(glb.item("scenes", 0).value("nodes").toArray().contains(body));
        const QJsonObject mesh = glb.item("meshes", glb.item("nodes", body).value("mesh").toInt());
        const QJsonObject attributes = mesh["primitives"][0]["attributes"].toObject();
        const Eigen::MatrixXd places = glb.numbers(attributes["POSITION"]);
        const Eigen::MatrixXd joints = glb.numbers(attributes["JOINTS_0"]);
        QVERIFY(glb.numbers(attributes["WEIGHTS_0"]).row(0).isOnes());
        QVERIFY((joints.row(0).array() == 2).count() > 50);
        for (Eigen::Index vertex = 0; vertex < places.cols(); ++vertex) {
            const Eigen::Vector4d inBone =
                binds.col(2).reshaped(4, 4) * Eigen::Vector3d(places.col(vertex)).homogeneous();
            const Eigen::Vector4d nearest(0, std::clamp(inBone.y(), -0.4, 0.0), 0, 1);
            if (joints(0, vertex) == 2)
                VERIFY_NEAR((inBone - nearest).norm(), 0.03, 1e-6);
        }
    }

    void standsAZUpCharacterOnY()
    {
        const Scene scene = sceneAt(sourcePath("tests/peers/scenes/z-up.anim"));
        const Glb glb = exported(scene).glb;
        VERIFY_NEAR(worstError(scene, glb, false), 0, 1e-6);
        const Eigen::Matrix4d head = glb.world(glb.nodeNamed("head"), {});
        QVERIFY(head.topLeftCorner(3, 3).isIdentity(1e-6));
        QVERIFY(head.col(3).isApprox(Eigen::Vector4d(0, 1.5, 0, 1), 1e-6));
        QVERIFY(!glb.item("nodes", 0).contains("rotation"));
    }

    void keepsQuaternionsUnitAndOnOneSide()
    {
        const Glb glb = exported(awkward()).glb;
        const Eigen::MatrixXd turns = glb.numbers(glb.sampler(glb.nodeNamed("spinner"), "rotation").value("output"));
        QCOMPARE(turns.cols(), 61);
        for (int key = 0; key <= 60; ++key) {
            const double half = 2 * std::numbers::pi * key / 60;
            VERIFY_NEAR((turns.col(key) - Eigen::Vector4d(0, std::sin(half), 0, std::cos(half))).norm(), 0, 1e-6);
        }
    }

    void spendsNothingOnStillChannels()
    {
        const Glb glb = exported(awkward()).glb;
        QVERIFY(glb.sampler(glb.nodeNamed("spinner"), "translation").isEmpty());
        QCOMPARE(glb.numbers(glb.sampler(glb.nodeNamed("elbow"), "rotation").value("input")).size(), 2);
        QVERIFY(!exported(makeScene({makeNode("a", "mesh")})).glb.json.contains("animations"));
    }

    void holdsShapesColoursCamerasAndLights()
    {
        const Glb glb = exported(awkward()).glb;
        const QJsonObject shape = glb.item("nodes", glb.nodeNamed("crate_shape"));
        QCOMPARE(shape["scale"].toArray(), (QJsonArray{2, 0.5, 1}));
        QVERIFY(glb.world(glb.nodeNamed("lid"), 0).topLeftCorner(3, 3).isIdentity());
        VERIFY_NEAR(glb.world(glb.nodeNamed("lid_shape"), 2)(0, 0), 3, 1e-6);
        const QJsonObject mesh = glb.item("meshes", shape["mesh"].toInt());
        const QJsonObject material = glb.item("materials", mesh["primitives"][0]["material"].toInt());
        VERIFY_NEAR(material["pbrMetallicRoughness"]["baseColorFactor"][0].toDouble(), 0.21404, 1e-5);
        QVERIFY(!glb.item("nodes", glb.nodeNamed("hidden")).contains("mesh"));

        const QJsonObject lens = glb.item("cameras", 0);
        const QJsonObject plan = glb.item("cameras", 1);
        VERIFY_NEAR(lens["perspective"]["yfov"].toDouble(), std::numbers::pi / 3, 1e-9);
        QCOMPARE(plan["orthographic"]["ymag"].toDouble(), 3.0);
        QCOMPARE(glb.json["extensions"]["KHR_lights_punctual"]["lights"][1]["type"].toString(), "point");
        for (int light = 0; light < 2; ++light) {
            const QString name = glb.json["extensions"]["KHR_lights_punctual"]["lights"][light]["name"].toString();
            const QJsonValue node = glb.item("nodes", glb.nodeNamed(name));
            QCOMPARE(node["extensions"]["KHR_lights_punctual"]["light"].toInt(-1), light);
        }
    }

    void namesWhatIsLost()
    {
        const QString messages = exported(awkward()).messages;
        for (const char *part : {"lid: glTF cannot animate the colour", "lens: glTF cannot animate the view angle",
                                 "wave: glTF cannot animate a mesh's shape", "leaning: a parent's uneven scale",
                                 "stranger: no plugin", "piston: the joint moves away"})
            VERIFY_CONTAINS(messages, part);
        const Scene fountain = makeScene({makeNode("fountain", "particles")});
        VERIFY_CONTAINS(exported(fountain).messages,
                        catalog().hasKind("particles") ? "fountain: glTF holds no particles" : "fountain: no plugin");
        QCOMPARE(exported(legScene()).messages, "");
    }

    void startsAtZeroFromTheInMark()
    {
        const Scene scene = legScene().withTiming({.fps = 60, .length = 2, .in = 0.5, .out = 1.5});
        const Glb glb = exported(scene).glb;
        const Eigen::MatrixXd times = glb.numbers(glb.sampler(1, "translation").value("input"));
        QCOMPARE(times.size(), 61);
        QCOMPARE(times(0), 0.0);
        QCOMPARE(times(60), 1.0);
        VERIFY_NEAR(glb.world(1, 0)(0, 3), 0.5, 1e-6);
    }

    void namesAndClosesLoops()
    {
        QCOMPARE(animationName(named(legScene(), "kick")), "kick");
        QCOMPARE(animationName(ballScene()), "animation");
        Node ball = makeNode("ball");
        ball.curves["translation.y"] = makeCurve({{0, 1}, {2, 0}, {4, 1}});
        QCOMPARE(animationName(makeScene({ball})), "animation-loop");

        const auto [glb, messages] = exported(named(legScene(), "kick-loop"));
        QCOMPARE(glb.item("animations", 0).value("name").toString(), "kick-loop");
        VERIFY_CONTAINS(messages, "one frame is added");
        const Eigen::MatrixXd knee = glb.numbers(glb.sampler(3, "rotation").value("output"));
        QCOMPARE(knee.cols(), 122);
        QVERIFY(knee.col(121) == knee.col(0));
        VERIFY_NEAR(glb.world(1, 121 / 60.0)(0, 3), 121 / 60.0, 1e-5);
    }

    void writesStepCurvesAsSteps()
    {
        Node ball = makeNode("ball");
        ball.curves["translation.x"] = makeCurve({{0, 0}, {0.1, 1}, {1.1, 3}}, "step");
        Glb glb = exported(makeScene({ball})).glb;
        const QJsonObject sampler = glb.sampler(0, "translation");
        QCOMPARE(sampler["interpolation"].toString(), "STEP");
        QCOMPARE(glb.numbers(sampler["input"]).size(), 4);
        for (const auto &[time, x] : {std::pair{0.099, 0.0}, {0.1, 1.0}, {1.099, 1.0}, {1.1, 3.0}, {4.0, 3.0}})
            QCOMPARE(glb.world(0, time)(0, 3), x);

        ball.curves["translation.y"] = makeCurve({{0, 0}, {4, 1}});
        glb = exported(makeScene({ball})).glb;
        QCOMPARE(glb.sampler(0, "translation").value("interpolation").toString(), "LINEAR");
        const Scene captured = legScene();
        Node hips = captured.node(1);
        hips.curves["translation.x"] = ball.curves["translation.x"];
        glb = exported(captured.withNode(hips)).glb;
        QCOMPARE(glb.sampler(1, "translation").value("interpolation").toString(), "LINEAR");
    }

    void writesEveryClipWithNoPoseLeaking()
    {
        Scene scene = named(legScene(), "kick");
        Clip grow{.id = ClipId("grow"), .name = "grow", .fps = 2, .frameCount = 3};
        grow.tracks[jointKey(scene.node(2))]["scale.x"] = std::vector<double>{1, 2, 3};
        Node figure = scene.node(0);
        figure.unplayed = {grow.id};
        scene = scene.withClip(grow).withNode(figure);

        Glb glb = exported(scene).glb;
        QCOMPARE(glb.list("animations").size(), 2);
        QCOMPARE(glb.item("animations", 0).value("name").toString(), "kick");
        QCOMPARE(glb.item("animations", 1).value("name").toString(), "grow");
        VERIFY_NEAR(worstError(scene, glb, true), 0, 1e-5);
        QVERIFY(glb.numbers(glb.sampler(2, "scale").value("output")).isOnes());
        glb.playing = 1;
        QCOMPARE(glb.numbers(glb.sampler(3, "rotation").value("input")).maxCoeff(), 1);
        QVERIFY(glb.world(1, 1).isApprox(glb.world(1, {})));
        VERIFY_NEAR(glb.world(2, 0.5).col(0).norm(), 2, 1e-6);

        figure.curves["translation.z"] = makeCurve({{0, 0}, {1, 5}});
        glb = exported(scene.withNode(figure)).glb;
        glb.playing = 1;
        QCOMPARE(glb.numbers(glb.sampler(0, "translation").value("output")).cols(), 2);

        figure.unplayed.clear();
        figure.strips.push_back({.clip = grow.id, .start = 1});
        glb = exported(scene.withNode(figure)).glb;
        QStringList names;
        for (const QJsonValue animation : glb.list("animations"))
            names << animation["name"].toString();
        QCOMPARE(names, (QStringList{"kick+grow", "kick", "grow"}));
    }

    void givesARootAboveTheHipsNoLimb()
    {
        const auto lowest = [](const Scene &scene) {
            const Glb glb = exported(scene).glb;
            const QJsonValue mesh = glb.item("meshes", 0);
            return glb.numbers(mesh["primitives"][0]["attributes"]["POSITION"]).row(1).minCoeff();
        };
        Node root = makeNode("root", "joint");
        Node hips = makeNode("hips", "joint");
        hips.parent = root.id;
        hips.values = {{"translation", Vec3{0, 1, 0}}, {"tip", Vec3{0, 0.1, 0}}};
        QVERIFY(lowest(makeScene({root, hips})) < 0);
        hips.values["part"] = QString("hips");
        QVERIFY(lowest(makeScene({root, hips})) > 0.8);
        hips.curves["translation.x"] = makeCurve({{0, 0}, {1, 5}});
        QCOMPARE(exported(makeScene({root, hips})).messages, "");
    }

    void takesNothingOrOneFrame()
    {
        const Export empty = exported(Scene());
        QCOMPARE(empty.glb.json["asset"]["version"].toString(), "2.0");
        QVERIFY(!empty.glb.json.contains("buffers"));

        const Scene pose = legScene().withTiming({.fps = 60, .length = 2, .in = 0.5, .out = 0.5});
        const Glb glb = exported(pose).glb;
        QCOMPARE(glb.numbers(glb.sampler(2, "rotation").value("input")).size(), 1);
        VERIFY_NEAR(worstError(pose, glb, true), 0, 1e-6);
    }

    void failsWithTheCause()
    {
        QCOMPARE(exported(legScene(), true).messages, "cancelled");
        Node far = makeNode("far");
        far.curves["translation.x"] = makeCurve({{0, 0}, {1, 1e60}}, "step");
        VERIFY_CONTAINS(exported(makeScene({far})).messages, "far: its pose at frame 30 is out of range");
        far.curves["translation.x"] = makeCurve({{0, 0}, {1, 1}}, "wobble");
        VERIFY_CONTAINS(exported(makeScene({far})).messages, "wobble");
    }
};

QTEST_GUILESS_MAIN(GltfTest)

} // namespace gltf_test

#include "GltfTest.moc"
