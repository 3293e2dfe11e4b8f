#include "model/io/Limits.h"

#include "tests/support/Support.h"

#include <QProcess>
#include <QRegularExpression>

#include <sys/resource.h>

namespace limits_test {

using namespace marey;
using namespace marey::test;

namespace {

constexpr rlim_t twoGigabytes = 2'000'000'000;

struct Outcome {
    /// Negative if it was killed.
    int status = -1;
    QString out;
    QString errors;
};

/// Makes a file's bytes only when its row runs, since some are large.
using Maker = std::function<QByteArray()>;

/// `count` copies, in which each % is the copy's number and each @ the next one's.
QByteArray numbered(const QByteArray &text, int count)
{
    QByteArray all;
    for (int i = 0; i < count; ++i)
        all += QByteArray(text).replace('%', QByteArray::number(i)).replace('@', QByteArray::number(i + 1));
    return all;
}

QByteArray times(const char *text, qint64 count)
{
    return QByteArray(text).repeated(count);
}

/// Takes ' for ".
QByteArray sceneOf(QByteArray nodes)
{
    return "{\"length\": 0.1, \"nodes\": [\n" + nodes.replace('\'', '"') + "]}";
}

/// Each node is the child of the next.
QByteArray chainOf(int depth)
{
    return sceneOf(numbered("{'id': %, 'parent': @, 'type': 'joint', 'translation': [0, 1, 0]},", depth - 1) +
                   "{'id': " + QByteArray::number(depth - 1) + '}');
}

/// The root has three channels, as has each other joint. The rows begin on line 6.
QByteArray bvhOf(int joints, const QByteArray &frames, const QByteArray &rows, const QByteArray &frameTime = "0.01")
{
    const QByteArray body = " { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation ";
    return "HIERARCHY\nROOT root" + body + numbered("JOINT j%" + body + "} ", joints - 1) +
           "}\nMOTION\nFrames: " + frames + "\nFrame Time: " + frameTime + '\n' + rows;
}

/// The bones b0, b1, ... take seven lines each from line 4, with the hierarchy below them.
QByteArray asfOf(int bones, const QByteArray &hierarchy)
{
    return ":root\norder tx\n:bonedata\n" +
           numbered("begin\nname b%\ndirection 0 1 0\nlength 1\naxis 0 0 0\ndof rx ry rz\nend\n", bones) +
           ":hierarchy\n" + hierarchy + '\n';
}

QByteArray fanOf(int bones)
{
    return asfOf(bones, "root" + numbered(" b%", bones));
}

} // namespace

/// Runs the real program with its memory capped.
class LimitsTest : public QObject
{
    Q_OBJECT

    Outcome marey(const QString &line, rlim_t memory = twoGigabytes) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder->path());
        process.setChildProcessModifier([memory] {
            const rlimit cap{memory, memory};
            setrlimit(RLIMIT_AS, &cap);
        });
        process.start(buildPath("marey"), line.split(' '));
        const int status = exitStatusOf(process);
        return {status, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    void write(const QString &name, const QByteArray &bytes) const { writeFile(m_folder->filePath(name), bytes); }

    /// The message begins with the file's name.
    static void refusal(const char *message, const Maker &make) { QTest::newRow(message) << make; }
    static void refusal(const char *message, const QByteArray &bytes)
    {
        refusal(message, [bytes] { return bytes; });
    }

    /// An AMC is for a fan of 200 bones, and path.csv is walked along.
    void expectRefusal()
    {
        QFETCH(Maker, make);
        const QString message = QTest::currentDataTag();
        const QString name = message.section(':', 0, 0);
        write("fan.asf", fanOf(200));
        write(name, make());
        const Outcome outcome = marey(name == "path.csv"      ? "walk " + sourcePath("tests/fuzz/seeds/bvh/human.bvh") +
                                                                    " out.anim --path " + name
                                      : name.endsWith(".amc") ? "info --skeleton fan.asf " + name
                                                              : "info " + name,
                                      name.endsWith(".amc") ? 2 * twoGigabytes : twoGigabytes);
        VERIFY_CONTAINS(outcome.errors, "marey: " + message);
        QCOMPARE(outcome.status, 1);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void refusesWhatIsPastALimit_data()
    {
        QTest::addColumn<Maker>("make");
        refusal("a.anim: nodes: there are more than the limit of 1,000,000 nodes",
                [] { return sceneOf(times("{},", io::maxNodes) + "{}"); });
        refusal("a.anim: nodes: there are more than the limit of 1,000,000 nodes, with the walkers' joints",
                [] { return sceneOf(times("{'type': 'character', 'source': 'walker'},", 60'000) + "{}"); });
        refusal("a.anim: nodes[0]: \"0\" is nested more than 1000 deep", chainOf(io::maxDepth + 1));
        refusal("a.anim:2: there are more than the limit of 100 levels", sceneOf(times("[", 1'000'000)));
        refusal("a.anim:2: there are more than the limit of 10,000,000 keys",
                [] { return sceneOf("{'curves': {'scale': [" + times("[0,1],", io::maxKeys) + "[1,1]]}}"); });
        refusal("a.anim:1: there are more than the limit of 200,000,000 samples", [] {
            return R"({"clips": [{"id": 1, "tracks": {"a": {"angle": [)" + times("0,", maxSamples) + "0]}}}]}";
        });
        refusal("a.anim: length: gives more than the 10000000 frames", R"({"nodes": [], "length": 1e9})");
        refusal("a.anim: clips[0].frames: must be at most 10000000",
                R"({"nodes": [], "clips": [{"id": 1, "frames": 2000000000}]})");

        refusal("a.bvh:1000: joints are nested more than 998 deep", times("JOINT a {\n", 100'000));
        refusal("a.bvh:10000006: there are more than the limit of 10,000,000 frames",
                [] { return bvhOf(1, "1", times("0 0 0\n", maxFrames + 1)); });
        refusal("a.bvh:66672: there are more than the limit of 200,000,000 samples",
                [] { return bvhOf(1000, "1", (times("0 ", 3000) + '\n').repeated(67'000)); });
        refusal("a.bvh:6: there are more than the limit of 200,000,000 samples",
                [] { return bvhOf(1, "1", times("0 ", maxSamples + 1)); });

        refusal("a.asf: \"b998\" is nested more than 1000 deep", asfOf(1001, "root b0\n" + numbered("b% b@\n", 1000)));
        // Every frame but the first leaves out all its bones, so the file is small.
        refusal("a.amc:333535: there are more than the limit of 200,000,000 samples",
                "0\n" + numbered("b% 0 0 0\n", 200) + numbered("@\n", 400'000));

        refusal("a.csv:5000001: there are more than the limit of 10,000,000 cells",
                [] { return "time,a.scale.x\n" + times("0,1\n", io::maxKeys / 2); });
        refusal("a.csv:1002: there are more than the limit of 10,000,000 cells",
                "time" + numbered(",n%.scale.x", 9999) + '\n' + numbered("%\n", 2000));
        refusal("a.csv: it lasts 1e+09 s, which is more than the limit of 10000000 frames",
                "time,a.scale.x\n0,1\n1e9,2\n");
        refusal("a.csv:2: there are more than the limit of 100 levels",
                "node,channel,time,value,parameters\na,scale.x,0,1,{\"a\":" + times("[", 96) + times("]", 96) + "}\n");
        refusal("path.csv:1: there are more than the limit of 10,000,000 cells",
                [] { return "time,x,z" + times(",", 5 * io::maxKeys); });
    }

    void refusesWhatIsPastALimit() { expectRefusal(); }

    void namesThePlaceOfABadValue_data()
    {
        QTest::addColumn<Maker>("make");
        refusal("a.anim:2: not valid JSON (illegal number) near \"{\"scale\": NaN}", sceneOf("{'scale': NaN}"));
        refusal("a.anim:2: not valid JSON (illegal number)", sceneOf("{'scale': 1e999}"));
        refusal("a.anim: nodes[0].scale[1]: must be a number, not the text", sceneOf("{'scale': [1, 'inf', 1]}"));
        refusal("a.anim: nodes[0]: the parents of \"a\" form a cycle", sceneOf("{'id': 'a', 'parent': 'a'}"));
        refusal("a.anim: nodes[1]: the id \"1\" is used twice", sceneOf("{'id': 1}, {'name': '1'}"));
        refusal("a.anim: fps: must be at least 0.001, not 0", R"({"nodes": [], "fps": 0})");
        refusal("a.anim: clips[0].fps: must be at least", R"({"nodes": [], "clips": [{"id": 1, "fps": 0}]})");
        refusal("a.anim: clips[1]: the id \"1\" is used twice", R"({"nodes": [], "clips": [{"id": 1}, {"id": 1}]})");
        refusal("a.anim: clips[0].tracks.a.angle[1]: must be a number, not null",
                R"({"nodes": [], "clips": [{"id": 1, "tracks": {"a": {"angle": [0, null]}}}]})");
        refusal("a.anim: nodes[0].strips[0].speed: must be at least",
                R"({"nodes": [{"strips": [{"clip": 1, "speed": 0}]}], "clips": [{"id": 1}]})");
        refusal("a.anim: nodes[0].period: must be at least", sceneOf("{'type': 'particles', 'period': 0}"));
        refusal("a.anim: nodes[0].step: must be at least", sceneOf("{'type': 'particles', 'step': 0}"));

        refusal("a.bvh:7: \"nil\" is not a number", bvhOf(1, "2", "0 0 0\n0 nil 0\n"));
        refusal("a.bvh:6: \"-inf\" is out of range", bvhOf(1, "1", "0 -inf 0\n"));
        refusal("a.bvh:2: \"inf\" is not a number", bvhOf(1, "1", "0 0 0\n").replace("OFFSET 0 1", "OFFSET 0 inf"));
        refusal("a.bvh:4: \"many\" is not a number of frames", bvhOf(1, "many", "0 0 0\n"));
        refusal("a.bvh:5: \"0\" is not a usable Frame Time", bvhOf(1, "1", "0 0 0\n", "0"));

        refusal("a.asf:7: \"NaN\" is not a number", fanOf(1).replace("length 1", "length NaN"));
        refusal("a.asf:6: \"inf\" is out of range", fanOf(1).replace("0 1 0", "0 inf 0"));
        refusal("a.asf:2: the length unit must be above zero", ":units\nlength 0\n" + fanOf(1));
        refusal("a.asf:11: there is already a bone called \"b0\"", fanOf(2).replace("name b1", "name b0"));
        refusal("a.asf:21: the bone \"b0\" already has a parent", asfOf(2, "root b0\nb0 b1\nb1 b0"));
        refusal("a.asf:13: the root cannot be a child", asfOf(1, "root b0\nb0 root"));

        refusal("a.amc:2: \"nan\" is not a number", "1\nb0 0 nan 0\n");
        refusal("a.amc:2: \"1e999\" is out of range", "1\nb0 0 1e999 0\n");
        refusal("a.amc:3: \"b0\" is given twice in frame 1", "1\nb0 0 0 0\nb0 0 0 0\n");

        refusal("a.csv:3: \"NaN\" in the column \"a.scale.x\" is not a number", "time,a.scale.x\n0,1\n1,NaN\n");
        refusal("a.csv:3: \"inf\" in the column \"time\" is not a number", "time,a.scale.x\n0,1\ninf,1\n");
        refusal("a.csv:1: the table gives \"a.scale.x\" twice", "time,a.scale.x,a.scale.x\n0,1,2\n");
        refusal("a.csv:2: fps must be from 0.001", "node,channel,time,value,fps\na,scale.x,0,1,0\n");
        refusal("path.csv:3: \"nan\" in the column \"z\" is not a number", "time,x,z\n0,0,0\n1,1,nan\n");
        refusal("path.csv:3: \"Infinity\" in the column \"x\" is not a number", "time,x,z\n0,0,0\n1,Infinity,1\n");
        refusal("path.csv:3: the time 0 is on line 2 as well", "time,x,z\n0,0,0\n0,1,1\n");
    }

    void namesThePlaceOfABadValue() { expectRefusal(); }

    /// The manual's table is the source here, so that it stays true.
    void refusesCountsPastTheManuals()
    {
        const QString manual = readFile(sourcePath("docs/file-format.md"));
        for (const auto &[type, key] : std::initializer_list<std::pair<QByteArray, QByteArray>>{{"mesh", "resolution"},
                                                                                                {"boids", "count"},
                                                                                                {"cloth", "rows"},
                                                                                                {"cloth", "columns"},
                                                                                                {"rope", "segments"}}) {
            const QRegularExpression row("\n\\|[^|]*`" + key + R"(`[^|]*\| ([\d,]+) )");
            const int limit = row.match(manual.section("## Limits", 1)).captured(1).remove(',').toInt();
            const QByteArray node = "{'type': '" + type + "', '" + key + "': ";
            write("at.anim", sceneOf(node + QByteArray::number(limit) + '}'));
            write("past.anim", sceneOf(node + QByteArray::number(limit + 1) + '}'));
            QCOMPARE(marey("info at.anim").status, 0);
            VERIFY_CONTAINS(marey("info past.anim").errors, "past.anim: nodes[0]." + key + ": must be at most");
        }
        write("a.anim", sceneOf("{'name': 'flood', 'type': 'particles', 'period': 1e-9}"));
        VERIFY_CONTAINS(marey("particles a.anim - --at 3").errors, "5,000,000");
    }

    void refusesALargeFileUnread()
    {
        QFile file(m_folder->filePath("a.bvh"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(io::maxFileBytes + 1));
        VERIFY_CONTAINS(marey("info a.bvh", 200'000'000).errors,
                        "a.bvh: there are more than the limit of 4,000,000,000 bytes");
    }

    void aHeaderAllocatesNothing()
    {
        write("a.bvh", bvhOf(1, "2000000000", "0 0 0\n1 1 1\n"));
        const Outcome outcome = marey("info a.bvh --json", 200'000'000);
        VERIFY_CONTAINS(outcome.errors, "the header says 2000000000 frames, and the 2 whole rows");
        VERIFY_CONTAINS(outcome.out, "\"frames\": 2,");
    }

    void warningsEnd()
    {
        write("a.asf", times(":odd\n", 100'000) + fanOf(1));
        const Outcome outcome = marey("info a.asf");
        QCOMPARE(outcome.errors.count("is unknown"), io::maxWarnings);
        VERIFY_CONTAINS(outcome.errors, "the rest are left out");
        QCOMPARE(outcome.status, 0);
    }

    void opensALongTake()
    {
        write("a.bvh", bvhOf(32, "100000", (times("-12.3456 ", 96) + '\n').repeated(100'000)));
        QCOMPARE(marey("convert a.bvh a.anim").status, 0);
        const Outcome outcome = marey("info a.anim --json");
        VERIFY_CONTAINS(outcome.out, "\"frames\": 100000,");
        VERIFY_CONTAINS(outcome.out, "\"keys\": 9600000,");
    }

    /// The reader takes a long text in pieces, and must still know its lines.
    void namesTheLineOfAFaultInALongTake()
    {
        const QByteArray row = times("-12.3456 ", 96) + '\n';
        write("a.bvh", bvhOf(32, "50001",
                             row.repeated(20'000) + "\n\n" + row.repeated(29'000) + "1 2 3\n" + row.repeated(1000)));
        VERIFY_CONTAINS(marey("info a.bvh").errors, "a.bvh:49008: this row has 3 numbers");
    }

    void opensLargeAndDeepScenes()
    {
        write("wide.anim",
              sceneOf(numbered("{'name': 'n%', 'type': 'mesh', 'translation': [@, 0, 0]},", 10'000) + "{}"));
        VERIFY_CONTAINS(marey("positions wide.anim - --frames 0:0").out, ",9999,0,0,10000,0,0,");
        write("deep.anim", chainOf(io::maxDepth));
        QVERIFY(marey("positions deep.anim - --frames 0:0").out.endsWith(",0,998,0,0,999,0\n"));
        for (const char *line : {"convert wide.anim a.glb", "convert deep.anim a.glb", "convert deep.anim a.bvh"})
            QCOMPARE(marey(line).status, 0);
    }

    void refusesAHugeExport()
    {
        write("a.anim", chainOf(100).replace("\"length\": 0.1", "\"length\": 300000"));
        VERIFY_CONTAINS(marey("convert a.anim a.bvh").errors, "the limit of 40,000,000 poses");
    }

    void refusesHugeWork()
    {
        write("a.bvh", bvhOf(100, "2", (times("0 ", 300) + '\n').repeated(2), "1"));
        VERIFY_CONTAINS(marey("convert a.bvh a.anim --fps 100000 --source-fps 0.1").errors, "200,000,000 samples");
        write("a.anim", sceneOf("{'type': 'character', 'source': 'walker'}").replace("0.1", "300000"));
        VERIFY_CONTAINS(marey("check a.anim").errors, "40,000,000 poses");
    }

    void runningOutOfMemoryIsAMessage()
    {
        constexpr rlim_t little = 300'000'000;
        write("long.anim", chainOf(100).replace("\"length\": 0.1", "\"length\": 6000"));
        write("long.amc", "0\n" + numbered("b% 0 0 0\n", 200) + numbered("@\n", 80'000) + "80001\nb0 0 0 0\n");
        write("long.asf", fanOf(200));
        write("flocks.anim", sceneOf(times("{'type': 'boids', 'count': 1000000},", 50) + "{}"));
        write("old.bvh", "old");
        for (const auto &[line, message] : std::initializer_list<std::pair<QString, QString>>{
                 {"info long.amc", "marey: long.amc: there is not enough memory"},
                 {"convert long.anim old.bvh", "marey: old.bvh: there is not enough memory"},
                 {"particles flocks.anim old.csv --at 0", "there is not enough memory"}}) {
            const Outcome outcome = marey(line, little);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 1);
        }
        QCOMPARE(readFile(m_folder->filePath("old.bvh")), "old");
    }
};

QTEST_GUILESS_MAIN(LimitsTest)

} // namespace limits_test

#include "LimitsTest.moc"
