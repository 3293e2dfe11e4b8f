#include "model/io/Numbers.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/bvh/Rate.h"
#include "tests/model/io/bvh/Captures.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QRandomGenerator>
#include <QStringEncoder>

namespace bvh_read_test {

using namespace marey;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

const QByteArray arm = "HIERARCHY\nROOT hip\n{\n OFFSET 7 7 7\n"
                       " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                       " JOINT arm\n {\n  OFFSET 2.0 0 0\n  CHANNELS 2 Yposition Zrotation\n"
                       "  End Site\n  {\n   OFFSET 1 0 0\n  }\n }\n}\n"
                       "MOTION\nFrames: 2\nFrame Time: 0.04\n"
                       "0 0 0 0 0 0 0 0\n"
                       "1.5 -2.5 3 90 90 0 0.5 90.00\n";

/// By hand: the hip's turn takes X to Y, and Y to Z.
const Poses armPoses{{0, {{"hip", {0, 0, 0}}, {"arm", {2, 0, 0}}, {"arm_end", {3, 0, 0}}}},
                     {1, {{"hip", {1.5, -2.5, 3}}, {"arm", {1.5, -0.5, 3.5}}, {"arm_end", {1.5, -0.5, 4.5}}}}};

QByteArray changed(const QByteArray &from, const QByteArray &to, QByteArray text = arm)
{
    return text.replace(from, to);
}

Result<Scene> read(const QByteArray &bytes, const io::ReadOptions &options = {.unit = 1, .up = UpAxis::Y})
{
    Progress progress;
    return io::bvh::read({"take.bvh", bytes}, catalog(), options, progress);
}

/// With a column before the channels that rises by `step` each frame.
QByteArray numbered(double step)
{
    QByteArray text = arm.left(arm.indexOf("0 0 0 0 0"));
    for (int frame = 0; frame < 12; ++frame)
        text += QByteArray::number(frame * step) + " 5 6 7 0 0 0 0 0\n";
    return text;
}

QByteArray encoded(QStringConverter::Encoding encoding, QStringConverter::Flags flags)
{
    return QStringEncoder(encoding, flags)(QString(arm));
}

} // namespace

class BvhReadTest : public QObject
{
    Q_OBJECT

private slots:
    void dialects_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *name, const QByteArray &text, const QString &warning = {}) {
            QTest::newRow(name) << text << warning;
        };
        const qsizetype motion = arm.indexOf("MOTION");
        row("plain", arm);
        row("CRLF", changed("\n", "\r\n"));
        row("CR", changed("\n", "\r"));
        row("blank lines", changed("\n", " \n\n"));
        row("tabs", changed(" ", "\t"));
        row("no-break spaces", changed(" ", "\u00A0"));
        row("lower case", arm.toLower());
        row("byte-order mark", "\xEF\xBB\xBF" + arm);
        row("UTF-16", encoded(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom), "as UTF-16LE");
        row("UTF-16 unmarked", encoded(QStringConverter::Utf16BE, {}), "as UTF-16BE");
        row("braces", changed("\n {", "{", changed("\n{", " {", changed("\n  {\n", " { "))));
        row("one line", arm.left(motion).replace('\n', ' ') + arm.mid(motion));
        row("tight minus", changed(" -", "-"));
        row("decimal commas", changed(".", ","));
        row("exponents", changed("1.5", "+15E-001"));
        row("comments", "# made by hand\n" + changed("MOTION\n", "// rows\nMOTION\n"));
        row("tight colons", changed(": ", ":"));
        row("no last line end", arm.chopped(1));
        row("unknown line", changed("7 7 7\n", "7 7 7\nROT 1 0 0 0\n"), "5: \"ROT\" is not part of BVH");
        row("unknown block", changed("7 7 7\n", "7 7 7\nMARKERS\n{\n left { 1 2 3 }\n}\n"),
            "6: the block that opens here");
        row("long offset", changed("2.0 0 0", "2 0 0 9"), "8: an OFFSET has 4 numbers");
        row("long rows", changed("0 0\n1.5", "0 0 9\n1.5", changed("90.00", "90 9")), "19: this row has 9 numbers");
        row("one long row", changed("90.00", "90 9"), "20: this row has 9 numbers");
        row("long Frames", changed("s: 2", "s: 2 0"), "17: the surplus \"0\"");
        row("long Frame Time", changed("0.04", "0.04 25"), "18: the surplus \"25\"");
        row("row after Frame Time", changed("0.04\n", "0.04 "));
        row("preamble", "Motion by hand\nRoot motion is on\nEnd of notes\n" + arm, "1: \"Motion\" is not part of BVH");
        row("remark among rows", changed("0 0\n1.5", "0 0\nMARK step\n1.5"), "20: \"MARK\" is not a number, so");
        row("colon after OFFSET", changed("OFFSET", "OFFSET:"));
        row("commas between", changed("1.5 -2.5 3 90 90", "1.5,-2.5,3,90,90"));
        row("wrapped rows", changed(" 90 90", "\n90 90"), "read 8 to a frame");
        row("too few rows", changed("s: 2", "s: 2000000000000"), "says 2000000000000 frames, and the 2 whole rows");
        row("too many rows", changed("s: 2", "s: 1"), "says 1 frames, and the 2 whole rows");
        row("cut row", changed("s: 2", "s: 5") + "1 2 3",
            "21: the last row is cut off; the header says 5 frames, and the 2");
        row("cut number", changed("s: 2", "s: 3") + "1 2 3 4 5 6 7 -", "says 3 frames, and the 2 whole rows");
        row("cut last number", changed("0 0\n1.5", "0 0.00\n1.5").chopped(2), "may be cut short");
        row("closing remark", arm + "END\n", "\"END\" after the rows");
    }

    void dialects()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, warning);
        const Result<Scene> scene = read(text);
        VERIFY_OK(scene);
        QCOMPARE(scene->timing().fps, 25.0);
        QCOMPARE(scene->timing().lastFrame(), 1);
        VERIFY_NEAR(furthest(armPoses, posesOf(*scene)), 0, 1e-6);
        VERIFY_CONTAINS(warningsIn(scene.warnings()), warning);
        QCOMPARE(scene.warnings().empty(), warning.isEmpty());
    }

    void gapsAreFilledWithAWarning()
    {
        const QByteArray head = changed("s: 2", "s: 4").left(arm.indexOf("0 0 0 0 0"));
        const Result<Scene> gappy = read(head + "NaN 0 0 170 0 0 nan 0\n"
                                                "1 -nan(ind) 0 nan 0 0 nan 0\n"
                                                "nan nan nan nan nan nan nan nan\n"
                                                "3 6 -1.#IND00 -160 0 0 1.#QNAN 30\n");
        const Result<Scene> whole = read(head + "1 0 0 170 0 0 0 0\n"
                                                "1 2 0 180 0 0 0 0\n"
                                                "2 4 0 190 0 0 0 15\n"
                                                "3 6 0 -160 0 0 0 30\n");
        VERIFY_OK(gappy);
        QVERIFY(*gappy == *whole);
        QCOMPARE(gappy.warnings().size(), whole.warnings().size() + 1);
        VERIFY_CONTAINS(gappy.warnings().front().cause,
                        QRegularExpression("15 numbers are NaN.*\"arm\", at frames 0-3.*rests"));
    }

    void faultsNameTheLineAndTheCause()
    {
        const std::vector<std::tuple<QByteArray, int, QString>> cases{
            {"hello\n", 1, "no ROOT"},
            {changed("2.0 0 0", "2 0"), 8, "needs 3 numbers"},
            {changed("2.0 0 0", "2 nan 0"), 8, "\"nan\" is not a number"},
            {changed("7 7 7", "7 7 7\nOFFSET 1 1 1"), 5, "second OFFSET"},
            {changed("2 Yposition", "1 Yposition"), 9, "says 1 but lists 2"},
            {changed("2 Yposition", "2000000000 Yposition"), 9, "but lists 2"},
            {changed("2 Yposition", "2 Wposition"), 9, "\"Wposition\" is not a channel"},
            {changed("2 Yposition", "3 Yposition Yposition"), 9, "listed twice"},
            {changed("CHANNELS 2", "CHANELS 2"), 19, "\"arm\" has no CHANNELS"},
            {changed("JOINT", "JIONT"), 7, "opening brace follows no"},
            {changed(" }\n}", " }"), 15, "closing brace of \"hip\""},
            {changed(" }\n}", " }\n}}"), 15, "outside every joint"},
            {changed("0.04", "0"), 18, "--source-fps"},
            {changed("Frame Time: 0.04\n", ""), 18, "no Frame Time"},
            {changed("0 0 0 0 0 0 0 0", "0 0 0"), 19, "3 numbers, but the joints have 8"},
            {changed("0.5 90", "1.#INF 90"), 20, "is not a number"},
            {changed("0.5 90", "0,5 90"), 20, "\"0,5\" is not a number"},
            {changed("2.0 0 0", "2.0 -1,5 0"), 8, "\"-1,5\" is not a number"},
            {changed("0 0\n1.5", "0 0\nnil nil\n1.5", changed("s: 2", "s: 3")), 20, "\"nil\" is not a number"},
            {arm + "1 .5 -2.5 3 90 90 0 0.5 90\n", 21, "surplus seems to be inside it"},
            {numbered(1), 19, "frame number or a time"},
            {numbered(0.04), 19, "frame number or a time"},
            {"ROOT a { OFFSET 0 0 0 JOINT b { OFFSET 1 0 0 CHANNELS 1 Xrotation }\nCHANNELS 1 Xposition }", 2,
             "first or last"},
            {arm + arm, 21, "second HIERARCHY"},
            {"ROOT a {" + QByteArray(" JOINT b {").repeated(100'000), 1, "nested more than"},
        };
        for (const auto &[text, line, cause] : cases) {
            const Result<Scene> scene = read(text);
            VERIFY_CONTAINS(scene.error().cause, cause);
            QCOMPARE(scene.error().line, line);
        }
    }

    void everyCutGivesWholeRowsOrAnError()
    {
        for (int size = 1; size < arm.indexOf("90.00"); ++size) {
            const Result<Scene> scene = read(arm.left(size));
            QVERIFY(scene ? !scene.warnings().empty() : scene.error().line > 0);
            QVERIFY(!scene || scene->clips().empty() || scene->clips()[0]->frameCount == 1);
        }
    }

    void namesAreKept()
    {
        for (const QByteArray name : {"Left Arm", "rig:arm.L", "#1 arm #2", "arm{0}", "End", "MOTION", "hip", "take"}) {
            const Result<Scene> scene = read(changed("arm", name));
            VERIFY_OK(scene);
            QCOMPARE(scene->node(2).name, QString(name));
            VERIFY_NEAR(furthest({{1, {{name + "_end", {1.5, -0.5, 4.5}}}}}, posesOf(*scene)), 0, 1e-6);
        }
        QCOMPARE(read(changed("arm", "\xE9paule"))->node(2).name, QString("épaule"));
    }

    void oddSkeletons()
    {
        const Result<Scene> scene = read(
            "ROOT a { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Zrotation JOINT b { OFFSET 1 0 0 CHANNELS 0 } }\n"
            "ROOT c { OFFSET 5 0 0 CHANNELS 3 Zrotation Yposition Xscale End Site { OFFSET 1 0 0 } }\n"
            "MOTION\nFrames: 1\nFrame Time: 0.1\n90 90 90 90 2 3\n");
        VERIFY_OK(scene);
        VERIFY_NEAR(furthest({{0, {{"b", {0, 0, 1}}, {"c", {5, 2, 0}}, {"c_end", {5, 5, 0}}}}}, posesOf(*scene)), 0,
                    1e-6);
        QVERIFY(!scene->node(2).values.contains("tip"));
    }

    void optionsOverride()
    {
        const Result<Scene> scene = read(changed("0.04", "0"), {.unit = 2, .up = UpAxis::Z, .sourceFps = 50});
        VERIFY_OK(scene);
        QCOMPARE(scene->timing().fps, 50.0);
        VERIFY_NEAR(furthest({{1, {{"hip", {3, 6, 5}}}}}, posesOf(*scene)), 0, 1e-6);
    }

    void rates()
    {
        const std::vector<std::pair<const char *, double>> cases{{".0083333", 120},
                                                                 {"0.0083", 120},
                                                                 {"0.00833333376795", 120},
                                                                 {"8.3333e-3", 120},
                                                                 {".033367", 29.97},
                                                                 {"0.004184", 239},
                                                                 {"0.016666", 60},
                                                                 {"0.033", 30},
                                                                 {"0.008", 125},
                                                                 {"0.041708", 23.976},
                                                                 {"0.08", 12.5},
                                                                 {"0.3", 1 / 0.3},
                                                                 {"0.033330", 30.003},
                                                                 {"0.0333666667", 30000.0 / 1001},
                                                                 {"2", 0.5}};
        for (const auto &[text, fps] : cases)
            QCOMPARE(io::bvh::rateOf(text).value_or(0), fps);
        for (const char *text : {"", "0", "-0.04", "fast", "1e-9"})
            QVERIFY(!io::bvh::rateOf(text));
    }

    void aRateWrittenAsFrameTimeIsPointedOut()
    {
        VERIFY_CONTAINS(warningsIn(read(changed("0.04", "30")).warnings()), "18: \"30\" is read as seconds a frame");
    }

    void numbersAreExact()
    {
        QRandomGenerator random(1);
        std::vector<double> numbers;
        for (int i = 0; i < 20'000; ++i) {
            const QByteArray text = QByteArray::number(random.bounded(2000.0) - 1000, 'f', i % 18);
            QVERIFY(io::readNumbers(text.toStdString(), numbers).isEmpty());
            QVERIFY2(numbers == std::vector{text.toDouble()}, text);
        }
    }

    void colladaAndAMisnamedFbxAreRecognised()
    {
        const QTemporaryDir folder;
        const std::vector<std::tuple<QString, QByteArray, QString>> cases{
            {"a.dae", "?", "a Collada"},
            {"a.bvh", QByteArray("Kaydara FBX Binary  \0\x1a\0\xe8", 24), "an FBX"},
            {"a.txt", "; FBX 7.4.0 project file\n", "an FBX"},
            {"a.amc", "<?xml version=\"1.0\"?>\n<COLLADA>", "a Collada"}};
        for (const auto &[name, bytes, what] : cases) {
            const QString cause = readCapture(writeFile(folder.filePath(name), bytes)).error().cause;
            VERIFY_CONTAINS(cause, "this is " + what);
            VERIFY_CONTAINS(cause, what == u"an FBX" ? "extension .fbx" : "(.glb)");
        }
    }

    void realCapturesMatch()
    {
        REQUIRE_TEST_DATA();
        const QFileInfoList files = QDir(testDataPath("mocap/bvh")).entryInfoList({"*.bvh"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo &file : files) {
            const Result<Scene> scene = readCapture(file.filePath(), {.unit = 1, .up = UpAxis::Y});
            VERIFY_OK(scene);
            const Poses expected = posesIn(readFile(testDataPath("expected/" + file.completeBaseName() + ".csv")));
            Eigen::AlignedBox3d body;
            for (const Vector3 &place : expected.first())
                body.extend(place);
            QVERIFY2(furthest(expected, posesOf(*scene)) < 1e-4 * body.sizes().maxCoeff(), qPrintable(file.fileName()));
        }
    }
};

QTEST_GUILESS_MAIN(BvhReadTest)

} // namespace bvh_read_test

#include "BvhReadTest.moc"
