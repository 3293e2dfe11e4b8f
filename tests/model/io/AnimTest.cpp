#include "model/io/anim/Anim.h"

#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QBuffer>
#include <QDir>
#include <QJsonDocument>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <random>

namespace anim_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// Takes ' for ", which keeps the JSON in these tests readable.
Result<Scene> read(QByteArray text)
{
    Progress progress;
    return io::anim::read({"a.anim", text.replace('\'', '"')}, catalog(), {}, progress);
}

QByteArray written(const Scene &scene)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    Progress progress;
    return io::anim::write(scene, catalog(), buffer, progress) ? buffer.data() : QByteArray();
}

bool survives(const Scene &scene)
{
    const Result<Scene> again = read(written(scene));
    return again && *again == scene && written(*again) == written(scene);
}

QByteArray withNode(const QByteArray &members)
{
    return "{'nodes': [{'name': 'a', " + members + "}]}";
}

QByteArray withCurve(const QByteArray &members)
{
    return withNode("'curves': {'scale.x': {" + members + "}}");
}

} // namespace

class AnimTest : public QObject
{
    Q_OBJECT

private slots:
    void readsWhatAPersonWrites()
    {
        const Result<Scene> scene =
            read("{'fps': 24, 'in': 1, 'nodes': ["
                 "{'id': 7, 'parent': 'ball', 'type': 'Joint', 'limits': {'angle': [null, 150]}},"
                 "{'name': 'ball', 'type': 'mesh', 'scale': 2, 'parent': null, 'curves': {"
                 "'color.y': {'keys': [[2, 1], [0, 0.5]], 'wrap': true}, 'size': [[0, 3]]}},"
                 "{'type': 'mesh'}]}");
        VERIFY_OK(scene);
        QVERIFY(scene.warnings().empty());
        QVERIFY(scene->timing() == (Timing{24, 4, 1}));
        const Node &ball = scene->node(0);
        QVERIFY(ball.values == (std::map<QString, Value>{{"scale", Vec3{2, 2, 2}}}));
        QVERIFY(*ball.curve("color.g") == (Curve{.keys = {{0, 0.5}, {2, 1}}, .extension = Extension::Wrap}));
        QCOMPARE(ball.curve("size.z")->keys[0].value, 3);
        QCOMPARE(scene->node(1).name, "7");
        QVERIFY(scene->node(1).values.at("limits.angle") == Value(Vec2{Interval().min, 150}));
        QCOMPARE(scene->node(2).name, "mesh 1");
        QVERIFY(survives(*scene));
    }

    void aKeysDotsMayOpenObjects()
    {
        for (const char *limits : {"'limits': {'rotation.x': [-1, 2]}", "'limits': {'rotation': {'x': [-1, 2]}}",
                                   "'limits.rotation.x': [-1, 2]"}) {
            const Result<Scene> scene = read(withNode("'type': 'joint', " + QByteArray(limits)));
            VERIFY_OK(scene);
            QVERIFY(scene.warnings().empty() && scene->node(0).extra.isEmpty());
            QVERIFY(scene->node(0).values.at("limits.rotation.x") == Value(Vec2{-1, 2}));
        }
        const Result<Scene> odd = read(withNode("'type': 'joint', 'limits': {'glide': {'y': [0, 1], 'w': 1}, 'v': 2}"));
        VERIFY_OK(odd);
        QCOMPARE(odd.warnings().size(), 2);
        VERIFY_CONTAINS(odd.warnings().back().toString(), "limits.glide.w");
        QVERIFY(survives(*odd));
    }

    void warnsOfATargetThatMovesNothing()
    {
        const Result<Scene> scene =
            read("{'nodes': [{'name': 'a', 'type': 'joint'}, {'type': 'ik', 'effector': 'a'}]}");
        VERIFY_OK(scene);
        QCOMPARE(scene.warnings().size(), 1);
        VERIFY_CONTAINS(scene.warnings().front().cause, "\"a\" has no joint above it");
    }

    void writesForPeople()
    {
        const Curve curve = makeCurve({{0, 0.1}, {1, -0.0, Handles::Flat}});
        Node node = makeNode("a", "mesh", {}, {{"translation", Vec3{0, 100000, 1e-7}}});
        node.curves["scale.x"] = curve;
        QCOMPARE(written(makeScene({node})).replace('"', '\''),
                 "{\n"
                 "  'format': 'marey', 'version': 1, 'fps': 30, 'length': 4,\n"
                 "  'nodes': [\n"
                 "    {'name': 'a', 'type': 'mesh', 'translation': [0, 100000, 1e-07],\n"
                 "      'curves': {\n"
                 "        'scale.x': {'type': 'hermite', 'keys': [[0, 0.1], [1, 0, 0, 0]]}\n"
                 "      }}\n"
                 "  ]\n"
                 "}\n");
    }

    void keepsEveryHandleAndNumber()
    {
        Curve curve = makeCurve({{0, 1},
                                 {1, 1, Handles::Flat},
                                 {2, 1, Handles::Linear},
                                 {3, 1, Handles::Aligned, 2, 2},
                                 {4, 1, Handles::Aligned, 0, 0},
                                 {5, 1, Handles::Broken, 1, 2},
                                 {6, 1, Handles::Broken, 2, 2},
                                 {7, 1, Handles::Broken, 0, 0}});
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> spread(-1, 1);
        for (int exponent = -1000; exponent < 1000; ++exponent)
            curve.keys.push_back({exponent + 1010.1, std::ldexp(spread(random), exponent)});
        curve.muted = true;
        curve.extension = Extension::Offset;
        Node node = makeNode("\"é\\\n");
        node.id = NodeId("other");
        node.curves["rotation.x"] = curve;
        QVERIFY(survives(makeScene({node}, {29.97, 1.0 / 3, 0.1, 0.2})));
        QVERIFY(survives(Scene()));
    }

    void keepsClipsAndStrips()
    {
        const Scene leg = legScene();
        Node figure = leg.node(0);
        figure.strips.push_back({figure.strips[0].clip, 2.5, 10, 100, 0.5, 0.25, true});
        QVERIFY(survives(leg.withNode(figure)));
    }

    void keepsWhatItDoesNotKnow()
    {
        QByteArray text = "{'format': 'marey', 'version': 1, 'fps': 30, 'length': 4, 'top': [9007199254740993, null],"
                          "'nodes': [{'name': 'a', 'type': 'lamp', 'watts': 40, 'translation': [1, 2, 3]},"
                          "{'name': 'b', 'type': 'joint', 'limits': {'angle': [0, 1], 'sway': [2, 3]}, 'tag': {'x': 1},"
                          "'strips': [{'clip': 'c', 'mood': 0.2}], 'curves': {"
                          "'angle': {'type': 'wobble', 'keys': [[0, 1]], 'gain': 2},"
                          "'glow': {'type': 'linear', 'keys': [[0, 1]]}}}],"
                          "'clips': [{'name': 'c', 'fps': 60, 'frames': 1, 'note': 'n', 'tracks': {'j': {'q': [1]}}}]}";
        const Result<Scene> scene = read(text);
        VERIFY_OK(scene);
        QCOMPARE(QJsonDocument::fromJson(written(*scene)), QJsonDocument::fromJson(text.replace('\'', '"')));
        QVERIFY(survives(*scene));
        QString warnings;
        for (const Diagnostic &warning : scene.warnings())
            warnings += warning.toString();
        for (const char *part :
             {"\"lamp\"", "plugin for the curve type \"wobble\"", "no channel \"glow\"", "limits.sway"})
            VERIFY_CONTAINS(warnings, part);
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray &text, const char *message) { QTest::newRow(message) << text << message; };
        row("{\r'fps': 30,\r'length' 4\r}", "line 3: not valid JSON");
        row("{'nodes': [],\n'fps': NaN}", "must be finite");
        row("{'nodes': [],\n'fps': 1e999}", "line 2: not valid JSON");
        row("{'nodes': [],\n'nodes': []}", "line 2: \"nodes\" is given twice");
        row("animVersion 1.1;\nmayaVersion 2020;", "Maya");
        row("%YAML 1.1\n--- !u!74", "Unity");
        row("{'layers': []}", "not a Marey scene");
        row("{'version': 2, 'nodes': 5}", "format version 2");
        row("{'nodes': [], 'fps': 0}", "fps: must be at least");
        row("{'nodes': [], 'length': 1e300}", "length: gives more than");
        row("{'nodes': [{'name': 'a'}, {'name': 'a'}]}", "nodes[1]: the id \"a\" is used twice");
        row(withNode("'parent': 'a'"), "cycle");
        row(withNode("'rotation': [0, '1', 0]"), "nodes[0].rotation[1]: must be a number");
        row(withNode("'rotation': 5"), "nodes[0].rotation: must be a list of 3");
        row(withNode("'type': 'mesh', 'shape': 'blob'"), "nodes[0].shape: must be one of");
        row(withNode("'strips': [{'clip': 'c'}]"), "nodes[0].strips[0].clip: the clip \"c\" does not exist");
        row(withCurve("'keys': [[1, 0], [0, 0], [1, 2]]"), "two keys are at the time 1");
        row(withCurve("'keys': [[0, 0], [1]]"), "nodes[0].curves[\"scale.x\"].keys[1]: must be [time, value]");
        row(withCurve("'keys': [[0, 0, 1, 2, 'aligned']]"), "aligned slopes must be equal");
        row(withCurve("'keys': [[0, 0]], 'wrap': true, 'repeat': 'cycle'"), "not both");
        row("{'nodes': [], 'clips': [{'id': 1, 'frames': 3, 'tracks': {'j': {'x': [1]}}}]}",
            "clips[0].tracks.j.x: has 1 samples, but the clip has 3");
    }

    void namesTheCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const Result<Scene> scene = read(text);
        QVERIFY(!scene);
        VERIFY_CONTAINS(scene.error().toString(), message);
    }

    void readsAnyEncoding()
    {
        using Encoder = QStringEncoder;
        for (const auto encoding : {Encoder::Utf8, Encoder::Latin1, Encoder::Utf16LE, Encoder::Utf16BE}) {
            for (const auto flag : {Encoder::Flag::Default, Encoder::Flag::WriteBom}) {
                const Result<Scene> scene = read(Encoder(encoding, flag)(u"{'nodes':\r\n[{'name': 'café'}]}"));
                VERIFY_OK(scene);
                QCOMPARE(scene->node(0).name, "café");
            }
        }
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("a.ANIM"), "old");
        Progress cancelled;
        cancelled.cancel();
        QVERIFY(!io::writeScene(ballScene(), catalog(), path, cancelled));
        Progress progress;
        const Scene bad = makeScene({makeNode("a", "group", {}, {{"scale", Vec3{1, std::nan(""), 1}}})});
        VERIFY_CONTAINS(io::writeScene(bad, catalog(), path, progress).error().toString(), "a.ANIM: a.scale");
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"a.ANIM"});

        QVERIFY(io::writeScene(ballScene(), catalog(), path, progress));
        QVERIFY(*io::readScene(path, catalog(), {}, progress) == ballScene());
    }
};

QTEST_GUILESS_MAIN(AnimTest)

} // namespace anim_test

#include "AnimTest.moc"
