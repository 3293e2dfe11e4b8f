#include "tests/support/Support.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace commands_test {

using namespace marey;
using namespace marey::test;

namespace {

struct Outcome {
    int status = -1;
    QString out;
    QString errors;
};

using Columns = QHash<QString, QList<double>>;

Columns columnsOf(const QString &csv)
{
    QStringList lines = csv.split('\n', Qt::SkipEmptyParts);
    const QStringList names = lines.value(0).trimmed().split(',');
    Columns columns;
    for (const QString &line : lines.mid(1)) {
        const QStringList cells = line.split(',');
        for (int i = 0; i < names.size(); ++i)
            columns[names[i]] << cells.value(i).toDouble();
    }
    return columns;
}

} // namespace

/// Runs the real program, with no display.
class CommandsTest : public QObject
{
    Q_OBJECT

    void start(QProcess &process, const QStringList &arguments, const QString &locale = "C") const
    {
        QProcessEnvironment environment;
        environment.insert("LC_ALL", locale);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(buildPath("marey"), arguments);
    }

    Outcome marey(const QStringList &arguments, const QString &locale = "C") const
    {
        QProcess process;
        start(process, arguments, locale);
        const int status = exitStatusOf(process);
        return {status, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    Outcome marey(const char *line) const { return marey(QString(line).split(' ')); }

    /// Takes ' for ".
    void put(const QString &name, QByteArray text) const
    {
        writeFile(m_folder.filePath(name), text.replace('\'', '"'));
    }

    QTemporaryDir m_folder;

private slots:
    void readsTablesAndWritesKeys()
    {
        put("in.csv", "Time;a.scale.x\n0;1,5\n2;3\n");
        VERIFY_CONTAINS(marey("curves in.csv - --fps 1").out, "\n1,1,2.25\n");
        QCOMPARE(marey("curves in.csv keys.csv --keys").status, 0);
        QCOMPARE(marey("convert keys.csv keys.anim").status, 0);
        VERIFY_CONTAINS(marey("curves keys.anim - --keys").out,
                        "\na,scale.x,2,3,automatic,,,linear,hold,false,,2,30\n");
        QCOMPARE(QJsonDocument::fromJson(marey("info in.csv --json").out.toUtf8())["frames"].toInt(), 61);
        QCOMPARE(marey("curves in.csv in.csv").status, 2);
    }

    void initTestCase()
    {
        put("ball.anim", "{'fps': 2, 'length': 1, 'nodes': [{'name': 'ball', 'curves': {"
                         "'rotation.x': [[0, 5]], 'translation.y': {'type': 'linear', 'keys': [[0, 1], [1, 2]]}}}]}");
    }

    void writesCurves()
    {
        const QString all = "frame,time,ball.translation.y,ball.rotation.x\n0,0,1,5\n1,0.5,1.5,5\n2,1,2,5\n";
        QCOMPARE(marey("curves ball.anim -").out, all);
        // Qt honours this locale even where the C library lacks it.
        QCOMPARE(marey({"curves", "ball.anim", "out.csv", "--fps", "2.0"}, "de_DE.UTF-8").status, 0);
        QCOMPARE(QString(readFile(m_folder.filePath("out.csv"))), all);
        QCOMPARE(marey("curves ball.anim - --only *.y --fps 4 --frames 3:4").out,
                 "frame,time,ball.translation.y\n3,0.75,1.75\n4,1,2\n");
    }

    void theManPageHasEveryCommandAndOption()
    {
        const QString page = QString(readFile(sourcePath("resources/desktop/marey.1"))).replace("\\-", "-");
        const QRegularExpression command(R"(^  ([a-z]+) IN)", QRegularExpression::MultilineOption);
        const QRegularExpression option(R"(^  (--[a-z-]+))", QRegularExpression::MultilineOption);
        int options = 0;
        for (const QRegularExpressionMatch &listed : command.globalMatch(marey("--help").out)) {
            QVERIFY2(page.contains("\n.BI " + listed.captured(1) + ' '), qPrintable(listed.captured(1)));
            for (const QRegularExpressionMatch &taken : option.globalMatch(marey({listed.captured(1), "--help"}).out)) {
                QVERIFY2(page.contains(QRegularExpression(taken.captured(1) + "\\s")), qPrintable(taken.captured(1)));
                ++options;
            }
        }
        QVERIFY(options > 50);
    }

    void walksWithMoreTakesOnGround()
    {
        put("walker.anim", "{'fps': 60, 'nodes': [{'name': 'w', 'type': 'character', 'source': 'walker'}]}");
        put("slow.csv", "time,x,z\n0,0,0\n4,0,5\n");
        put("fast.csv", "time,x,z\n0,0,0\n4,0,13\n");
        QVERIFY(QDir(m_folder.path()).mkdir("takes"));
        QCOMPARE(marey("walk walker.anim takes/stroll.bvh --path slow.csv").status, 0);
        QCOMPARE(marey("walk walker.anim takes/dash.bvh --path fast.csv").status, 0);
        put("ramp.obj", "v -2 0 0\nv 2 0 0\nv 2 3 15\nv -2 3 15\nf 1 4 3 2\n");
        const auto outcome = marey("walk takes/stroll.bvh up.bvh --path fast.csv --with takes --ground ramp.obj");
        QCOMPARE(outcome.status, 0);
        QVERIFY2(QString(outcome.errors)
                     .contains(QRegularExpression(R"(walk at 1\.[23] m/s \(stroll\), run at 3\.[23] m/s \(dash\))")),
                 qPrintable(outcome.errors));
        const Columns climbed = columnsOf(marey("positions up.bvh -").out);
        for (int frame = 0; frame <= 240; frame += 20)
            VERIFY_NEAR(climbed["Hips.y"][frame] - climbed["Hips.z"][frame] / 5, 0.92, 0.15);

        put("empty.anim", "{'nodes': [{'name': 'g', 'type': 'group'}]}");
        VERIFY_CONTAINS(marey("walk takes/stroll.bvh out.bvh --path slow.csv --ground empty.anim").errors, "mesh");
        VERIFY_CONTAINS(marey("walk takes/stroll.bvh out.bvh --path slow.csv --with lost.bvh").errors, "lost.bvh");
        QCOMPARE(marey("walk takes/stroll.bvh takes/dash.bvh --path slow.csv --with takes --force").status, 1);
        QVERIFY(!QFile::exists(m_folder.filePath("out.bvh")));
    }

    void walksAndLoops()
    {
        put("line.csv", "time,x,z\n0,0,0\n4,5,0\n");
        put("walker.anim", "{'fps': 60, 'nodes': [{'name': 'w', 'type': 'character', 'source': 'walker'}]}");
        QCOMPARE(marey("walk walker.anim take.bvh --path line.csv").status, 0);
        VERIFY_CONTAINS(marey("loop take.bvh loop.bvh --in-place").out, "speed 1.25");
        QCOMPARE(marey("loop take.bvh coarse.bvh --in-place --fps 25").status, 0);
        for (const QList<double> &column : columnsOf(marey("positions coarse.bvh -").out)) {
            if (column.front() != 0)
                VERIFY_NEAR(column.back(), column.front(), 1e-5);
        }

        put("bend.csv", "Z;Time;X\r\n0;0;0\r\n2,5;2;1\r\n3;4;4\r\n");
        QCOMPARE(marey("walk loop.bvh bend.bvh --path bend.csv --fps 30").status, 0);
        const Columns walked = columnsOf(marey("positions bend.bvh -").out);
        QCOMPARE(walked["Hips.z"].size(), 121);
        VERIFY_NEAR(walked["Hips.z"][60], 2.5, 0.1);

        put("dot.csv", "time,x,z\n0,0,0\n");
        VERIFY_CONTAINS(marey("walk take.bvh out.bvh --path dot.csv").errors, "two points");
        VERIFY_CONTAINS(marey("walk ball.anim out.bvh --path line.csv").errors, "no character");
        VERIFY_CONTAINS(marey("loop take.bvh out.bvh --frames 0:9").errors, "no cycle");
        QCOMPARE(marey("walk take.bvh out.bvh").status, 2);
        QVERIFY(!QFile::exists(m_folder.filePath("out.bvh")));
    }

    void marksAreTheDefaultRange()
    {
        put("marked.anim", "{'fps': 2, 'in': 1, 'out': 1.5, 'nodes': []}");
        const Outcome run = marey("positions marked.anim -");
        QCOMPARE(run.out, "frame,time\n2,1\n3,1.5\n");
        VERIFY_CONTAINS(run.errors, "frames 2 to 3");
    }

    void namesEveryColumnApart()
    {
        put("names.anim", "{'length': 0, 'nodes': [{'name': 'a'}, {'name': 'a', 'id': 'b'},"
                          "{'name': 'j', 'type': 'joint', 'parent': 'a', 'tip': [0, 2, 0], 'scale': 2},"
                          "{'name': 'j', 'id': 'k', 'parent': 'b'}, {'name': 'a/j_end'}, {'name': '=1,2'}]}");
        const QString csv = marey("positions names.anim -").out;
        for (const char *cell : {",a.x,", ",a/j.x,", ",a#2.x,", ",a#2/j.x,", ",a/j_end.x,", ",\"'=1,2.x\","})
            VERIFY_CONTAINS(csv, cell);
        QCOMPARE(columnsOf(csv)["a/j_end#2.y"], QList<double>{4});
    }

    void convertsAndSumsUp()
    {
        QCOMPARE(marey("convert ball.anim cut.anim --fps 4 --frames 1:3").status, 0);
        VERIFY_NEAR(columnsOf(marey("curves cut.anim -").out)["ball.translation.y"].value(0), 1.25, 1e-12);
        const QJsonObject info = QJsonDocument::fromJson(marey("info cut.anim --json").out.toUtf8()).object();
        for (const auto &[key, value] : {std::pair{"frames", 3}, {"fps", 4}, {"joints", 0}, {"keys", 3}, {"unit", 1}})
            QCOMPARE(info[key].toInt(-1), value);
    }

    void failsWithoutTouchingTheOutput()
    {
        put("bad.anim", "{\n'fps' 3}");
        put("odd.anim", "{'nodes': [{'name': 'a', 'curves': {'scale.x': {'type': 'wobble', 'keys': [[0, 1]]}}}]}");
        put("old.csv", "old");
        for (const auto &[line, message] :
             {std::pair{"curves bad.anim old.csv", "marey: bad.anim:2: "},
              {"curves none.anim old.csv", "marey: none.anim: cannot read"},
              {"curves ball.anim old.csv --frames 0:3", "marey: ball.anim: frames 0 to 3"},
              {"curves ball.anim old.csv --only x", "no animated channel matches"},
              {"curves ball.anim none/a.csv", "marey: none/a.csv: cannot write"},
              {"curves odd.anim old.csv", "marey: odd.anim: a.scale.x: the plugin"},
              {"positions odd.anim old.csv", "marey: odd.anim: a.scale.x: the plugin"}}) {
            const Outcome run = marey(line);
            QCOMPARE(run.status, 1);
            VERIFY_CONTAINS(run.errors, message);
            QCOMPARE(readFile(m_folder.filePath("old.csv")), "old");
        }
        QCOMPARE(marey("convert odd.anim kept.anim").status, 0);
    }

    void takesTheEncodingAndTheUpAxis()
    {
        put("one.bvh",
            "HIERARCHY\nROOT T\xEAte\n{\nOFFSET 0 2 0\nCHANNELS 1 Xrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
            "MOTION\nFrames: 1\nFrame Time: 0.1\n0\n");
        VERIFY_CONTAINS(marey("positions one.bvh -").errors, "marey: note: one.bvh: reading the text as WINDOWS-1252");
        const Columns told = columnsOf(marey("positions one.bvh - --encoding cp1250 --up -y --unit m").out);
        VERIFY_NEAR(told["Tęte.y"].value(0), -2, 1e-9);
        QCOMPARE(marey("info one.bvh --encoding klingon").status, 2);
        QCOMPARE(marey("info one.bvh --up x").status, 2);
    }

    void refusesWrongUsage()
    {
        const QByteArray before = readFile(m_folder.filePath("ball.anim"));
        QVERIFY(QFile::link("ball.anim", m_folder.filePath("link.csv")));
        for (const char *line :
             {"inf ball.anim", "info", "info ball.anim --what", "info ball.anim --unit yard", "convert ball.anim a.xyz",
              "curves ball.anim - --fps nan", "curves ball.anim - --frames 2:1", "curves ball.anim ball.anim",
              "curves ball.anim link.csv", "positions ball.anim b.amc"}) {
            const Outcome run = marey(line);
            QVERIFY2(run.status == 2 && run.out.isEmpty() && run.errors.startsWith("marey: "), line);
        }
        QCOMPARE(readFile(m_folder.filePath("ball.anim")), before);
        VERIFY_CONTAINS(marey("--help").out, "positions IN OUT.csv");
        VERIFY_CONTAINS(marey("curves --help").out, "--only <GLOB>");
        QVERIFY(marey("--version").out.startsWith("marey "));
    }

    void survivesAClosedPipe()
    {
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.start("bash",
                    {"-c", "set -o pipefail; \"$0\" curves ball.anim - --fps 100000 | head -1", buildPath("marey")});
        QVERIFY(shell.waitForFinished(patience));
        QCOMPARE(shell.exitCode(), 0);
        QCOMPARE(shell.readAllStandardError(), "");
    }

    void matchesTheRealCaptures()
    {
        REQUIRE_TEST_DATA();
        int compared = 0;
        for (const QFileInfo &amc : QDir(testDataPath("mocap/acclaim")).entryInfoList({"*.amc"})) {
            const Outcome run = marey({"positions", amc.filePath(), "-"});
            QVERIFY2(run.status == 0, qPrintable(run.errors));
            QCOMPARE(marey({"convert", amc.filePath(), "take.anim"}).status, 0);
            QVERIFY(marey("positions take.anim -").out == run.out);

            const Columns ours = columnsOf(run.out);
            const Columns expected = columnsOf(readFile(testDataPath("expected/" + amc.baseName() + ".csv")));
            for (const QString &name : expected.keys()) {
                QVERIFY2(ours.contains(name), qPrintable(name));
                for (int row = 0; row < expected[name].size(); ++row)
                    VERIFY_NEAR(ours[name].value(static_cast<int>(expected["frame"][row])), expected[name][row], 1e-5);
            }
            compared += expected.isEmpty() ? 0 : 1;
        }
        QVERIFY(compared > 0);
    }
};

QTEST_GUILESS_MAIN(CommandsTest)

} // namespace commands_test

#include "CommandsTest.moc"
