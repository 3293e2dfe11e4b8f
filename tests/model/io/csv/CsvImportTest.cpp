#include "model/edit/keys/ImportCurves.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/io/csv/Csv.h"
#include "model/io/csv/Import.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QBuffer>
#include <QStringEncoder>

namespace csv_import_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

Result<Scene> imported(const QByteArray &bytes, const Scene &scene)
{
    Progress progress;
    const Result<CurveSet> set = io::csv::readCurves({"t.csv", bytes}, scene, catalog(), progress);
    if (!set)
        return set.error();
    Result<Scene> result = edit::importCurves(scene, catalog(), *set);
    result.warn(set.warnings());
    return result;
}

Result<Scene> opened(const QByteArray &bytes)
{
    Progress progress;
    return io::csv::read({"t.csv", bytes}, catalog(), {}, progress);
}

QByteArray written(decltype(&io::csv::writeKeys) write, const Scene &scene, const io::csv::Options &options = {})
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    Progress progress;
    return write(scene, catalog(), options, buffer, progress) ? buffer.data() : QByteArray();
}

double valueOf(const Scene &scene, const QString &node, const QString &name, double time)
{
    return eval::ChannelFunction(scene, catalog(), channel(node, name)).value(time);
}

Scene twins()
{
    std::vector nodes{makeNode("left"), makeNode("right"), makeNode("a", "joint", "left"),
                      makeNode("b", "joint", "right")};
    nodes[2].name = nodes[3].name = "arm";
    return makeScene(nodes);
}

} // namespace

class CsvImportTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTablesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char *name, const QByteArray &bytes) { QTest::newRow(name) << bytes; };
        const QByteArray plain = "time,ball.translation.y\n0,-1.5\n0.5,1250.25\n";
        add("plain", plain);
        add("mark", "\xEF\xBB\xBF" + plain);
        add("utf-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(plain)));
        add("semicolons", "time;ball.translation.y\r\n0;-1,5\r\n0,5;1.250,25\r\n");
        add("semicolons and points", "time;ball.translation.y\n0;-1.5\n0.5;1250.25");
        add("tabs", "time\tball.translation.y\t\n0\t\xE2\x88\x92"
                    "1,5\n0,5\t1\xC2\xA0"
                    "250,25\n");
        add("sep", "sep=:\ntime:ball.translation.y\n0:-1.5\n0.5:1'250.25\n");
        add("titles", "My \"best\" take; final\nTime,12:30\n,,\n" + plain + "\n,\n# the end\n");
        add("quoted", "\"time\", \"ball.translation.y\"\n\"0\", \"-1.5\"\n\"0.5\",\"1,250.25\"\n");
        add("case and units", "Time (ms),BALL.Translation.Y [cm]\n0,-150\n500,125025\n");
        add("row of units", "time,ball.translation.y\nms,cm\n0,-150\n500,125025\n");
        add("frames", "Frame,ball.translation.y\n0,-1.5\n15,1.25025E+3\n");
        add("time over frames", "frame,time,ball.translation.y\n7,0,-1.5\n8,.5,+1250.25\n");
        add("gaps and disorder", ",ball.translation.y,time\n,1250.25,0.5\n,,0.2\n,-1.5,0\n,-1.5,0\n");
    }

    void readsTablesAsPeopleSaveThem()
    {
        QFETCH(const QByteArray, bytes);
        const Result<Scene> scene = imported(bytes, ballScene());
        VERIFY_OK(scene);
        QCOMPARE(scene->nodeCount(), 2);
        QVERIFY(*scene->find(NodeId("ball"))->curve("translation.y") ==
                makeCurve({{0, -1.5}, {0.5, 1250.25}}, "linear"));
    }

    void spellingsOfOneNameAreOneNode()
    {
        for (const auto &[one, other] : {std::pair<QByteArray, QByteArray>("Ball", "ball"),
                                         {"T\u00EAte", "Te\u0302te"},
                                         {"\u00C9paule  G", "e\u0301paule g"}}) {
            const Result<Scene> scene =
                opened("time," + one + ".translation.x," + other + ".translation.y\n0,0,0\n1,1,2\n");
            QCOMPARE(scene->nodeCount(), 1);
            QCOMPARE(scene->node(0).name, one);
            QCOMPARE(valueOf(*scene, one, "translation.x", 1), 1);
            QCOMPARE(valueOf(*scene, one, "translation.y", 1), 2);
        }
        const QByteArray keys = "node,channel,time,value\nball,scale.x,0,1\nBALL,scale.x,1,2\nball,scale.x,2,3\n";
        for (const Result<Scene> &scene : {opened(keys), imported(keys, ballScene())}) {
            VERIFY_OK(scene);
            QVERIFY(*scene->node(0).curve("scale.x") == makeCurve({{0, 1}, {1, 2}, {2, 3}}));
        }
        // A scene may have both, and then so has its table.
        const Result<Scene> both = opened("time,A.scale.x,a.scale.y,a.scale.x\n0,1,2,3\n");
        QCOMPARE(both->nodeCount(), 2);
        QCOMPARE(both->node(1).curves.size(), 2);
        VERIFY_CONTAINS(both.warnings().at(0).cause, "a node of its own");
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto add = [](const char *text, const char *message) { QTest::newRow(message) << text << message; };
        add("a,b\n1,2\n", "t.csv:1: there is no header");
        add("PK\x03\x04", "workbook");
        add("time,a.scale.x\n", "t.csv:1: there are no rows");
        add("time,a.scale.x\n0,\"1,250\"\n", "t.csv:2: \"1,250\" in the column \"a.scale.x\" could be 1.25 or 1250");
        add("time;a.scale.x\n0;1.250\n", "could be 1.25 or 1250");
        add("time,a.scale.x\n0,1\n\n1,1,5\n", "t.csv:4: this row has 3 cells");
        add("time,a.scale.x\n0,nan\n", "t.csv:2: \"nan\" in");
        add("time;a.scale.x\n0;1,23,4\n", "is not a number");
        add("time,a.scale.x\n0,1\n,2\n", "t.csv:3: this row has no time");
        add("time,a.scale.x\n0,1\n1,\"2\n", "t.csv:3: a quotation mark");
        add("time,a.scale.x\n0,1\n0,2\n", "t.csv:3: \"a.scale.x\" has another value for the time 0 on line 2");
        add("time,a.scale.x,a.SCALE.x\n0,1,2\n", "twice");
        add("time,Time,a.scale.x\n0,1,2\n", "two columns are named \"time\"");
        add("time,a.rotation.x (cm)\n0,1\n", "does not convert");
        add("time,arm.rotation.x\n0,1\n", "any of the nodes \"left/arm\", \"right/arm\"");
        add("time,speed\n0,1\n", "no channel is called \"speed\"");
        add("time,a.scale.x\n1e12,1\n", "the limit");
        add("node,channel,time,value,repeat\na,scale.x,0,1,twice\n", "t.csv:2: repeat must be one of");
        add("node,channel,time,value,type\na,scale.x,0,1,step\na,scale.x,1,1,c2\n", "t.csv:3: this curve's type");
        add("node,channel,time,value,type,parameters\na,scale.x,0,1,expression,{\"expression\": 0.5}\n",
            "t.csv:2: expression must be text");
        add("node,channel,time,value,type,parameters\na,scale.x,0,1,catmull-rom,{\"tension\": true}\n",
            "t.csv:2: tension must be a number");
    }

    void namesTheCause()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(imported(text.toUtf8(), twins()).error().toString(), message);
    }

    void bindsAddsOrReportsEachColumn()
    {
        const Result<Scene> scene = imported(
            "time,RIGHT/Arm.rotation.x,a.scale.y,lamp.glow,notes\n0,1,2,3,fine\n1,1,2,,\n2,1,2,,\n6,5,2,3,\n", twins());
        VERIFY_OK(scene);
        QVERIFY(*scene->find(NodeId("b"))->curve("rotation.x") == makeCurve({{0, 1}, {2, 1}, {6, 5}}, "linear"));
        QCOMPARE(scene->nodeCount(), 5);
        QCOMPARE(scene->node(4).name, "a");
        QCOMPARE(scene->node(4).type, "group");
        QCOMPARE(valueOf(*scene, scene->node(4).id.text(), "scale.y", 1), 2.0);
        QCOMPARE(scene->timing().length, 6.0);
        VERIFY_CONTAINS(scene.warnings().at(0).toString(), "\"lamp.glow\", \"notes\"");
    }

    void storesOffsetsOverACapture()
    {
        const Scene leg = legScene();
        const Result<Scene> same = imported(written(io::csv::writeCurves, leg), leg);
        VERIFY_OK(same);
        QVERIFY(*same == leg);

        const Result<Scene> bent = imported("time,shin.rotation.x\n0.5,15\n1,30\n", leg);
        VERIFY_OK(bent);
        VERIFY_NEAR(valueOf(*bent, "shin", "rotation.x", 0.5), 15, 1e-9);
        VERIFY_NEAR(valueOf(*bent, "shin", "rotation.x", 1), 30, 1e-9);
        VERIFY_NEAR(valueOf(*bent, "shin", "rotation.x", 2), 40, 1e-9);
        QVERIFY(bent->clips() == leg.clips());
    }

    void keysReadBackExactly()
    {
        Node node = makeNode("=SUM(A1)");
        node.curves.emplace("translation.x", Curve{.type = "catmull-rom",
                                                   .keys = {{-1, 0.1},
                                                            {1.0 / 3, 1.234, Handles::Flat},
                                                            {1, 1e-20, Handles::Linear},
                                                            {2, 1, Handles::Aligned, 0, 0},
                                                            {9, 1, Handles::Broken, 2, -2}},
                                                   .extension = Extension::Wrap,
                                                   .parameters = {{"tension", 0.4}, {"note", "a, \"b\""}}});
        node.curves.emplace("scale.z",
                            Curve{.keys = {{0, 1}, {1, 1}, {2, 1}}, .extension = Extension::Offset, .muted = true});
        const Scene scene = makeScene({node}, {.fps = 24, .length = 5});
        const QByteArray table = written(io::csv::writeKeys, scene);
        VERIFY_CONTAINS(table, "\n'=SUM(A1),scale.z,0,1,automatic,,,hermite,offset,true,,5,24\n");
        const Result<Scene> back = opened(table);
        VERIFY_OK(back);
        QVERIFY(*back == scene);
        QCOMPARE(written(io::csv::writeKeys, scene, {.frames = FrameRange{24, 48}}).count('\n'), 5);
    }

    void howKeysLeaveAndTheirWeightsReadBack()
    {
        Node node = makeNode("ball");
        node.curves["translation.y"] = makeCurve({{.time = 0, .value = 1, .leaves = Leaving::Stepped},
                                                  {.time = 1, .value = 2, .leaves = Leaving::Linear},
                                                  {.time = 2, .value = 0, .weightIn = 0.25, .weightOut = 0.9}});
        const Scene scene = makeScene({node});
        const QByteArray table = written(io::csv::writeKeys, scene);
        VERIFY_CONTAINS(table, ",smooth,0.25,0.9\n");
        const Result<Scene> back = opened(table);
        VERIFY_OK(back);
        QVERIFY(*back == scene);
    }

    void namesAndRatesSurviveSampling()
    {
        for (const QString name :
             {"=SUM(A1)", "'=A1", "-1", "a;b", "a,\"b\"\nc", " pad ", "v1.scale", "x/y (m)", "läufer"}) {
            Node node = makeNode(name);
            node.curves.emplace("translation.y", makeCurve({{0, 1}, {1, 3}}));
            const Scene scene = makeScene({node}, {.fps = 30000.0 / 1001, .length = 1.001});
            const QByteArray table = written(io::csv::writeCurves, scene);
            QVERIFY(!table.contains(",=") && !table.contains(",-"));
            const Result<Scene> back = opened(table);
            VERIFY_OK(back);
            QCOMPARE(back->node(0).name, name);
            VERIFY_NEAR(back->timing().fps, 30000.0 / 1001, 1e-9);
            VERIFY_NEAR(valueOf(*back, name, "translation.y", 0.5005), valueOf(scene, name, "translation.y", 0.5005),
                        1e-12);
        }
        QCOMPARE(opened("time,a.scale.x\n0,1\n0.017,2\n0.033,1\n0.05,2\n")->timing().fps, 60.0);
        QCOMPARE(opened("time,a.scale.x\n0,1\n1,2\n2,1\n")->timing().fps, 30.0);
    }
};

QTEST_GUILESS_MAIN(CsvImportTest)

} // namespace csv_import_test

#include "CsvImportTest.moc"
