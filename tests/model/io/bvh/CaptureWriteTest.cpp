#include "tests/model/io/bvh/Captures.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QProcess>
#include <QRandomGenerator>

namespace capture_write_test {

using namespace marey;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// Metres.
constexpr double tolerance = 1e-4;
const io::ReadOptions centimetres{.unit = 0.01, .up = UpAxis::Y};
const QString python = "/usr/bin/python3";

/// As we write it. The knee slides, and the root's heading jumps a whole turn.
const QByteArray legBvh = "HIERARCHY\nROOT left hip\n{\n\tOFFSET 1 2 3\n"
                          "\tCHANNELS 6 Yrotation Xrotation Zrotation Zposition Xposition Yposition\n"
                          "\tJOINT knee\n\t{\n\t\tOFFSET 0 -4 0\n\t\tCHANNELS 2 Yposition Xrotation\n"
                          "\t\tJOINT foot\n\t\t{\n\t\t\tOFFSET 0 -4 0\n\t\t\tCHANNELS 0\n"
                          "\t\t\tEnd Site\n\t\t\t{\n\t\t\t\tOFFSET 0 0 1\n\t\t\t}\n\t\t}\n\t}\n}\n"
                          "MOTION\nFrames: 3\nFrame Time: 0.0333667000\n"
                          "170 100 -0.0729532 1 2 9 -4 10\n179 110 5 1.25 2 9 -4.5 120\n-172 120 6 1.5 2 9 -5 130\n";

const QByteArray armAsf = ":units\n length 0.45\n:root\n order TX TY TZ RZ RY RX\n axis ZXY\n:bonedata\n"
                          "begin\n name upper\n direction 2 0 1\n length 6\n axis 10 20 30 ZYX\n dof rz rx\n"
                          " limits (-inf 170) (-90 90)\nend\n"
                          "begin\n name lower\n direction 1 0 0\n length 5\n axis 0 40 0 XYZ\n dof ty ry l\nend\n"
                          "begin\n name hand\n direction 1 1 0\n length 2\n axis 0 0 0 XYZ\nend\n"
                          ":hierarchy\nbegin\n root upper\n upper lower\n lower hand\nend\n";
const QByteArray armAmc = "1\nroot 1 2 3 4 5 6\nupper 10 20\nlower 0 175 0\n"
                          "2\nroot 2 2 3 14 5 6\nupper 15 30\nlower 0.5 -175 1\n";

QByteArray armWithLength(int length)
{
    return QByteArray(armAsf).replace("length 5", "length " + QByteArray::number(length));
}

Scene edited(const Scene &scene, const QString &id, const std::function<void(Node &)> &edit)
{
    Node node = *scene.find(NodeId(id));
    edit(node);
    return scene.withNode(node);
}

Node moving(Node node, const QString &channel, double to)
{
    node.curves[channel] = makeCurve({{0, 0}, {1, to}}, "linear");
    return node;
}

Scene machine()
{
    const auto joint = [](const QString &name, const QString &parent, const QString &type) {
        return makeNode(name, "joint", parent,
                        {{"joint", type}, {"translation", Vec3{0.3, 0.1, 0}}, {"tip", Vec3{0.2, 0, 0.1}}});
    };
    Node hinge = moving(joint("hinge", "ball", "hinge"), "angle", 720);
    hinge.values.insert({{"axis", Vec3{1, 1, 0}}, {"limits.angle", Vec2{0, 600}}});
    return makeScene({moving(makeNode("cart", "group", {}, {{"scale", Vec3{2, 2, 2}}}), "rotation.x", 200),
                      moving(joint("ball", "cart", "ball"), "rotation.y", 400), hinge,
                      moving(makeNode("spacer", "group", "hinge"), "translation.z", 1),
                      moving(joint("slider", "spacer", "prismatic"), "slide", 0.5),
                      moving(joint("glider", "slider", "gliding"), "glide.y", 0.2),
                      moving(joint("other", {}, "gimbal"), "rotation.z", 90), makeNode("prop", "mesh", "ball"),
                      makeNode("eye", "camera")},
                     {.fps = 239, .length = 1});
}

/// What the independent reader makes of a file. Y is up.
Poses peerPoses(const QString &path, const QStringList &options, bool zUp = false)
{
    QProcess peer;
    peer.start(python, QStringList{"-B", testDataPath("tools/mocap.py"), "positions", path, "--every", "3"} + options);
    peer.waitForFinished(patience);
    Poses poses = posesIn(peer.readAllStandardOutput());
    for (Pose &pose : poses) {
        for (Vector3 &place : pose)
            place = zUp ? Vector3(place.x(), place.z(), -place.y()) : place;
    }
    return poses;
}

} // namespace

class CaptureWriteTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_warnings;

    QString path(const QString &name) const { return m_folder->filePath(name); }

    Scene leg(UpAxis up = UpAxis::Y) const
    {
        return *readCapture(writeFile(path("leg.bvh"), legBvh), {.unit = 0.1, .up = up});
    }

    Scene arm() const
    {
        writeFile(path("arm.asf"), armAsf);
        return *readCapture(writeFile(path("arm.amc"), armAmc));
    }

    /// Empty if the take does not open.
    std::optional<Poses> posesAt(const QString &name) const
    {
        const Result<Scene> scene = readCapture(path(name));
        return scene ? std::optional(posesOf(*scene)) : std::nullopt;
    }

    /// How far any joint is from its place once the scene has been written and read.
    double drift(const Scene &scene, const QString &name, const io::ReadOptions &options)
    {
        const Result<> written = writeCapture(scene, path(name));
        const Result<Scene> back = written ? readCapture(path(name), options) : written.error();
        m_warnings = warningsIn(written.warnings());
        if (!back || !back.warnings().empty())
            qWarning() << back.error().toString() << warningsIn(back.warnings());
        const bool isSound = back && largestAngleStep(*back) <= 180 && back->timing().fps == scene.timing().fps &&
                             back->timing().lastFrame() == scene.timing().lastFrame();
        return isSound ? furthest(posesOf(scene), posesOf(*back)) : std::nan("");
    }

private slots:
    void init() { m_folder.emplace(); }

    void aBvhGoesOutAsItCameButContinuous()
    {
        for (const UpAxis up : {UpAxis::Y, UpAxis::Z}) {
            VERIFY_NEAR(drift(leg(up), "out.bvh", {.unit = 0.1, .up = up}), 0, 1e-6);
            QCOMPARE(readFile(path("out.bvh")), QByteArray(legBvh).replace("-172", "188"));
            QCOMPARE(m_warnings, QString());
        }
    }

    void keysAndPlacingAddChannels()
    {
        Scene scene = edited(leg(UpAxis::Z), "knee", [](Node &node) { node = moving(node, "rotation.z", 300); });
        scene = edited(scene, "foot", [](Node &node) { node = moving(node, "translation.x", 3); });
        scene = edited(scene, "leg",
                       [](Node &node) { node = moving(moving(node, "rotation.y", 500), "translation.x", 9); });
        VERIFY_NEAR(drift(scene, "out.bvh", {.unit = 0.1, .up = UpAxis::Z}), 0, 1e-6);
        VERIFY_CONTAINS(m_warnings,
                        "channels are added, because the motion needs more than the source had on: knee, foot");
    }

    void ikIsWritten()
    {
        std::vector<NodePtr> nodes = legScene().nodes();
        nodes.emplace_back(makeNode("toe", "group", "shin", {{"translation", Vec3{0, -0.4, 0}}}));
        nodes.emplace_back(
            makeNode("goal", "ik", {}, {{"effector", QString("toe")}, {"translation", Vec3{1, 0.5, 0.3}}}));
        const Scene scene = *legScene().withNodes(nodes);
        QVERIFY(furthest(posesOf(scene), posesOf(legScene())) > 0.1);
        VERIFY_NEAR(drift(scene, "out.bvh", centimetres), 0, 1e-6);
        VERIFY_CONTAINS(m_warnings, "(ik target): goal");
    }

    void anySkeletonBecomesBvh()
    {
        VERIFY_NEAR(drift(machine(), "out.bvh", centimetres), 0, 1e-6);
        for (const char *part :
             {"(mesh): prop", "(camera): eye", "scale is not written", "limits, so it leaves out those of: hinge",
              "added above: ball, other", "that slide: ball, slider, glider"})
            VERIFY_CONTAINS(m_warnings, part);
        QCOMPARE(readFile(path("out.bvh")).count("ROOT"), 1);
        QVERIFY(largestAngleStep(*readCapture(path("out.bvh"))) < 45);
        VERIFY_NEAR(drift(arm(), "out.bvh", centimetres), 0, 1e-6);

        const Scene mirrored = edited(machine(), "cart", [](Node &node) { node.values["scale"] = Vec3{-1, -1, -1}; });
        VERIFY_NEAR(drift(mirrored, "out.bvh", centimetres), 0, 1e-6);
    }

    void aLimbWithNoTipEndsAtItsHand()
    {
        const Scene scene = makeScene({makeNode("elbow", "joint", {}, {{"rotation", Vec3{0, 0, 90}}}),
                                       makeNode("hand", "group", "elbow", {{"translation", Vec3{0.3, 0, 0}}})});
        QVERIFY(writeCapture(scene, path("out.bvh")));
        const Poses poses = posesOf(*readCapture(path("out.bvh"), centimetres));
        VERIFY_NEAR(furthest({{0, {{"elbow_end", {0, 0.3, 0}}}}}, poses), 0, 1e-6);
    }

    void namesAreMadeSafe()
    {
        Scene scene = edited(machine(), "ball", [](Node &node) { node.name = "root"; });
        for (const char *id : {"hinge", "slider"})
            scene = edited(scene, id, [](Node &node) { node.name = "my {\narm"; });
        VERIFY_CONTAINS(warningsIn(writeCapture(scene, path("out.bvh")).warnings()), "\"my { arm\" to my_arm_2");
        QCOMPARE(posesOf(*readCapture(path("out.bvh")))[0].keys().join(' '),
                 QString("glider glider_end my_arm my_arm_2 other other_end root root_2"));
    }

    void marksLimitWhatIsWritten()
    {
        const Scene scene = legScene().withTiming({.fps = 60, .length = 2, .in = 0.5, .out = 1});
        QVERIFY(writeCapture(scene, path("out.bvh")));
        const Poses poses = posesOf(*readCapture(path("out.bvh"), centimetres));
        QCOMPARE(poses.size(), 31);
        VERIFY_NEAR(furthest({{0, {{"hip", {0.5, 1, 0}}}}}, poses), 0, 1e-6);
    }

    void anAmcKeepsItsNumbers()
    {
        VERIFY_NEAR(drift(arm(), "out.amc", {}), 0, 1e-6);
        QCOMPARE(m_warnings, QString());
        VERIFY_CONTAINS(readFile(path("out.amc")), QByteArray(armAmc).replace("-175", "185"));
        VERIFY_CONTAINS(readFile(path("out.asf")), "length 0.45\n");
        VERIFY_CONTAINS(readFile(path("out.asf")), "limits (-inf 170)");
    }

    void anEditedAsfGainsWhatItNeeds()
    {
        Scene scene = edited(arm(), "hand", [](Node &node) { node = moving(node, "rotation.z", 900); });
        scene = edited(scene, "upper", [](Node &node) { node.values["translation"] = Vec3{0.1, 0.2, 0}; });
        scene = edited(scene, "arm", [](Node &node) { node = moving(node, "rotation.y", 900); });
        VERIFY_NEAR(drift(scene.withTiming({240, 1.0 / 120}), "out.amc", {}), 0, 1e-6);
        for (const char *part : {"hand", "a fixed bone is added to reach: upper"})
            VERIFY_CONTAINS(m_warnings, part);
    }

    void anAmcKeepsItsRate()
    {
        VERIFY_NEAR(drift(arm().withTiming({30000.0 / 1001, 0.1}), "out.amc", {}), 0, 1e-6);
        QCOMPARE(m_warnings, QString());
        VERIFY_CONTAINS(readFile(path("out.amc")), "\n:SAMPLES-PER-SECOND 29.97002997");
        VERIFY_NEAR(drift(arm(), "out.amc", {}), 0, 1e-6);
        QVERIFY(!readFile(path("out.amc")).contains("SAMPLES"));
    }

    void aRootIsWrittenInTheOrderOfItsOrderLine()
    {
        // The joint's own order, X first, is not that of its columns.
        const Scene scene = edited(arm(), "root", [](Node &node) { node.values.erase("order"); });
        VERIFY_NEAR(drift(scene, "out.amc", {}), 0, 1e-6);
        VERIFY_CONTAINS(readFile(path("out.asf")), "order TX TY TZ RZ RY RX\n  axis ZYX\n");

        const auto about = [](int axis, double degrees) {
            return Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Vector3::Unit(axis));
        };
        const QByteArrayList row = readFile(path("out.amc")).split('\n').value(4).split(' ');
        QCOMPARE(row.size(), 7);
        const Quaternion written =
            about(0, row[6].toDouble()) * about(1, row[5].toDouble()) * about(2, row[4].toDouble());
        VERIFY_NEAR(written.angularDistance(about(2, 4) * about(1, 5) * about(0, 6)), 0, 1e-9);
    }

    void aRootKeepsItsOrientationAndGainsChannelsInOrder()
    {
        int number = 0;
        for (const QByteArray order : {"RY", "RY RZ", "RZ RY", "RX RY RZ"}) {
            writeFile(path("arm.asf"), QByteArray(armAsf).replace("RZ RY RX", order + "\n orientation 20 30 40"));
            const QByteArray row = "root 1 2 3" + QByteArray(" 25").repeated(order.count('R')) + '\n';
            const Scene scene = *readCapture(writeFile(path("arm.amc"), "1\n" + row + "2\n" + row));
            VERIFY_NEAR(drift(scene, "arm.amc", {}), 0, 1e-6);

            const Scene tumbling = edited(scene, "arm", [](Node &node) { node = moving(node, "rotation.x", 3000); });
            const QString name = QString("out%1").arg(++number);
            QVERIFY(writeCapture(tumbling, path(name + ".amc")));
            VERIFY_NEAR(furthest(posesOf(tumbling), posesOf(*readCapture(path(name + ".amc")))), 0, 1e-6);
            VERIFY_NEAR(furthest(posesOf(*readCapture(path("arm.asf"), {.up = UpAxis::Y})),
                                 posesOf(*readCapture(path(name + ".asf"), {.up = UpAxis::Y}))),
                        0, 1e-6);
        }
    }

    void anotherSkeletonIsNeverReplaced()
    {
        const Scene scene = arm();
        VERIFY_NEAR(drift(scene, "arm.amc", {}), 0, 1e-6);
        QCOMPARE(readFile(path("arm.asf")), armAsf);
        for (const QByteArray &other : {QByteArray(armAsf).replace("length 5", "length 5.001"),
                                        QByteArray(armAsf).replace("rz rx", "rx rz"), QByteArray("notes")}) {
            writeFile(path("out.ASF"), other);
            VERIFY_CONTAINS(writeCapture(scene, path("out.amc")).error().cause, "out.ASF is a different skeleton");
            QCOMPARE(readFile(path("out.ASF")), other);
            QVERIFY(!QFile::exists(path("out.amc")) && !QFile::exists(path("out.asf")));
        }
    }

    void otherTakesKeepTheirSkeletons_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("output");
        QTest::newRow("the only one") << QStringList{"actor.asf", "run.amc"} << "clean.amc";
        QTest::newRow("a subject's name") << QStringList{"actor.asf", "WALK_01.AMC"} << "walk.amc";
        QTest::newRow("a nearer subject") << QStringList{"a.asf", "b.asf", "a_b_01.amc"} << "a_b.amc";
        QTest::newRow("none at all") << QStringList{"run.amc"} << "clean.amc";
        QTest::newRow("too many") << QStringList{"a.asf", "b.asf", "walk_01.amc"} << "walk.amc";
    }

    void otherTakesKeepTheirSkeletons()
    {
        QFETCH(const QStringList, files);
        QFETCH(const QString, output);
        const Scene scene = arm();
        m_folder.emplace();
        for (const QString &name : files)
            writeFile(path(name), name.endsWith("asf") ? armWithLength(9) : armAmc);
        const std::optional<Poses> before = posesAt(files.back());
        for (int time = 0; time < 2; ++time) {
            VERIFY_NEAR(drift(scene, output, {}), 0, 1e-6);
            QVERIFY(posesAt(files.back()) == before);
        }
        if (!before)
            VERIFY_CONTAINS(readCapture(path(files.back())).error().cause, "only for the motion of the same name");
    }

    void noWriteInAnyFolderChangesAnotherTake()
    {
        const Scene scene = arm();
        const QStringList stems{"a", "A", "a_b", "a_b_1", "a_2", "c"};
        QRandomGenerator random(1);
        int refused = 0;
        for (int trial = 0; trial < 100; ++trial) {
            m_folder.emplace();
            for (int i = 0; i < stems.size(); ++i) {
                if (random.bounded(5) == 0)
                    writeFile(path(stems[i] + ".asf"), armWithLength(6 + i));
                if (random.bounded(3) == 0)
                    writeFile(path(stems[i] + ".amc"), armAmc);
            }
            for (int write = 0; write < 3; ++write) {
                const QString output = stems[random.bounded(stems.size())] + ".amc";
                std::map<QString, std::optional<Poses>> expected;
                for (const QString &take : QDir(path(".")).entryList({"*.amc"}))
                    expected[take] = posesAt(take);
                Progress progress;
                if (io::writeScene(scene, catalog(), path(output), progress, {.replacesSkeleton = write == 1})) {
                    VERIFY_NEAR(furthest(posesOf(scene), posesAt(output).value_or(Poses())), 0, 1e-6);
                    expected.erase(output);
                } else {
                    ++refused;
                }
                for (const auto &[take, poses] : expected)
                    QVERIFY2(posesAt(take) == poses, qPrintable(QString("%1 in trial %2").arg(take).arg(trial)));
            }
        }
        QVERIFY(refused > 0 && refused < 150);
    }

    void aSkeletonThatDisturbsNoTakeServesLaterOnes()
    {
        QVERIFY(writeCapture(arm(), path("walk.amc")));
        QVERIFY(QFile::copy(path("walk.amc"), path("walk_copy.amc")));
        QVERIFY(posesAt("walk_copy.amc").has_value());
    }

    void refusalsLeaveNothing()
    {
        VERIFY_CONTAINS(writeCapture(ballScene(), path("a.bvh")).error().cause, "no joints");
        VERIFY_CONTAINS(writeCapture(machine(), path("a.amc")).error().cause, "came as ASF");
        const Scene odd =
            edited(machine(), "cart", [](Node &node) { node.curves["rotation.x"] = makeCurve({{0, 1}}, "wobble"); });
        VERIFY_CONTAINS(writeCapture(odd, path("a.bvh")).error().cause, "\"wobble\" is missing");
        Progress progress;
        progress.cancel();
        QVERIFY(!io::writeScene(arm(), catalog(), path("a.amc"), progress));
        QCOMPARE(QDir(path(".")).entryList({"a.*"}), QStringList());
    }

    void realCapturesSurvive_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("output");
        REQUIRE_TEST_DATA();
        for (const QFileInfo &file : QDir(testDataPath("mocap/bvh")).entryInfoList({"*.bvh"}))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath() << "out.bvh";
        for (const QFileInfo &file : QDir(testDataPath("mocap/acclaim")).entryInfoList({"*.amc"})) {
            for (const QString output : {"out.bvh", "out.amc"})
                QTest::newRow(qPrintable(file.fileName() + " to " + output)) << file.filePath() << output;
        }
    }

    void realCapturesSurvive()
    {
        QFETCH(QString, input);
        QFETCH(QString, output);
        const Result<Scene> scene = readCapture(input);
        VERIFY_OK(scene);
        const Node &character = scene->node(0);
        io::ReadOptions options = output == "out.amc" ? io::ReadOptions() : centimetres;
        if (input.endsWith(".bvh")) {
            options.unit = std::get<double>(character.values.at("unit"));
            options.up = std::get<QString>(character.values.at("up")) == "z" ? UpAxis::Z : UpAxis::Y;
        }
        VERIFY_NEAR(drift(*scene, output, options), 0, tolerance);
        QVERIFY2(!m_warnings.contains("added"), qPrintable(m_warnings));

        static const bool hasPeer =
            QFile::exists(testDataPath("tools/mocap.py")) && QProcess::execute(python, {"-c", "import scipy"}) == 0;
        if (!hasPeer)
            QSKIP("The independent reader needs tools/mocap.py among the test data, and python3-scipy.");
        const QStringList arguments = options.unit ? QStringList{"--scale", QString::number(*options.unit, 'g', 17)}
                                                   : QStringList{"--skeleton", path("out.asf")};
        VERIFY_NEAR(furthest(peerPoses(path(output), arguments, options.up == UpAxis::Z), posesOf(*scene)), 0,
                    tolerance);
    }
};

QTEST_GUILESS_MAIN(CaptureWriteTest)

} // namespace capture_write_test

#include "CaptureWriteTest.moc"
