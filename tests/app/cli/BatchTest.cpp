#include "tests/support/Humans.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QtEndian>

namespace batch_test {

using namespace marey;
using namespace marey::test;

/// Runs the real program on folders.
class BatchTest : public QObject
{
    Q_OBJECT

    int marey(const QString &line)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder->path());
        process.start(buildPath("marey"), line.split(' '));
        const int status = exitStatusOf(process);
        m_errors = process.readAllStandardError();
        m_output = process.readAllStandardOutput();
        return status;
    }

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QStringList filesIn(const QString &folder) const { return QDir(path(folder)).entryList(QDir::Files, QDir::Name); }

    void put(const QString &name, QByteArray text) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), text.replace('\'', '"'));
    }

    /// Its one node is named after the file.
    void putScene(const QString &name, const QByteArray &more = {}) const
    {
        put(name, "{'format': 'marey', 'version': 1, 'fps': 10, 'length': 2, " + more + "'nodes': [{'name': '" +
                      name.toUtf8() + "', 'curves': {'translation.x': {'keys': [[0, 0], [2, 1]]}}}]}");
    }

    int keysIn(const QString &glb) const
    {
        const QByteArray bytes = readFile(path(glb)).leftJustified(20);
        const QJsonDocument model =
            QJsonDocument::fromJson(bytes.mid(20, qFromLittleEndian<qint32>(bytes.data() + 12)));
        return model["accessors"][model["animations"][0]["samplers"][0]["input"].toInt()]["count"].toInt();
    }

    std::optional<QTemporaryDir> m_folder;
    QString m_errors;
    QByteArray m_output;

private slots:
    void reducesAFileOrAFolder()
    {
        put("in/a.bvh", Human{}.bvh());
        put("in/b.bvh", Human{.action = Human::Sits}.bvh());
        QCOMPARE(marey("reduce in/a.bvh a.anim --tolerance 2mm"), 0);
        VERIFY_CONTAINS(m_errors, "from 2640 keys and samples; the worst error is 1.");
        const QByteArray reduced = readFile(path("a.anim"));
        QVERIFY(reduced.contains("\"keys\"") && !reduced.contains("\"clips\""));
        for (const QString &same : QStringList{"2", "0.2cm", "0.002M"}) {
            QCOMPARE(marey("reduce in out/ --to anim --tolerance " + same), 0);
            QCOMPARE(filesIn("out"), QStringList({"a.anim", "b.anim"}));
            QCOMPARE(readFile(path("out/a.anim")), reduced);
        }
        QCOMPARE(marey("reduce in/a.bvh part.anim --fps 60 --frames 10:19"), 0);
        VERIFY_CONTAINS(readFile(path("part.anim")), "\"length\": 0.15");

        for (const QString &wrong : QStringList{"0", "-1mm", "mm", "3in", "nan", "2m"}) {
            QCOMPARE(marey("reduce in/a.bvh a.anim --tolerance=" + wrong), 2);
            VERIFY_CONTAINS(m_errors, "--tolerance must be a length");
        }
        putScene("ball.anim");
        QCOMPARE(marey("reduce ball.anim a.anim"), 1);
        VERIFY_CONTAINS(m_errors, "ball.anim: there is no character");
        QCOMPARE(readFile(path("a.anim")), reduced);
    }

    void walksAPathThatEndsAfterTheStart()
    {
        put("a.bvh", Human{}.bvh());
        put("line.csv", "time,x,z\n-1,0,0\n2,0,3\n");
        QCOMPARE(marey("walk a.bvh b.bvh --path line.csv"), 0);
        VERIFY_CONTAINS(readFile(path("b.bvh")), "Frames: 61");
        QVERIFY2(!m_errors.contains("warning"), qPrintable(m_errors));
        put("past.csv", "time,x,z\n-3,0,0\n-1,0,3\n");
        QCOMPARE(marey("walk a.bvh b.bvh --path past.csv"), 1);
        VERIFY_CONTAINS(m_errors, "past.csv: the path ends at -1 s");
    }

    void init() { m_folder.emplace(); }

    void screensAndFixesAFolder()
    {
        put("in/broken.bvh", "HIERARCHY");
        put("in/clean.bvh", SmplClip().bvh());
        put("in/skates.bvh", SmplClip{.fps = 30, .skate = 0.2}.bvh());
        const auto rows = [&] { return QString(readFile(path("report.csv"))).split('\n'); };
        QCOMPARE(marey("check in --json --strict --report report.csv"), 1);
        const QJsonDocument found = QJsonDocument::fromJson(m_output);
        const int slides = found["summary"]["slide"]["count"].toInt();
        QVERIFY(slides >= 9);
        QCOMPARE(found["findings"].toArray().size(), slides);
        QCOMPARE(found["findings"][0]["kind"], "slide");
        QCOMPARE(found["findings"][0]["unit"], "mm");
        VERIFY_CONTAINS(found["findings"][0]["joint"].toString(), "_ankle");
        VERIFY_NEAR(found["findings"][0]["size"].toDouble(),
                    200 * (found["findings"][0]["to"].toInt() - found["findings"][0]["from"].toInt()) / 30.0, 10);
        VERIFY_CONTAINS(rows()[0], "file,status,frames,fps,unit,up,slide_count,slide_size,");
        VERIFY_CONTAINS(rows()[1], "in/broken.bvh,failed,,");
        VERIFY_CONTAINS(rows()[1], "in/broken.bvh:1: there is no ROOT");
        VERIFY_CONTAINS(rows()[2], "in/clean.bvh,clean,101,20,m,y,0,0,");

        QCOMPARE(marey("check in/skates.bvh"), 0);
        VERIFY_CONTAINS(m_output, "_ankle slides ");
        QCOMPARE(marey("check in/skates.bvh --strict"), 3);
        QCOMPARE(marey("check in/skates.bvh --strict --only spike,flip"), 0);
        QCOMPARE(marey("check in/skates.bvh --strict --threshold slide=200"), 0);
        QCOMPARE(marey("check in/clean.bvh --strict --floor 3cm"), 3);
        for (const char *wrong : {"--only skid", "--threshold flip=1", "--threshold slide=0", "--floor up",
                                  "--cutoff 0", "--report in/clean.bvh"})
            QCOMPARE(marey(QString("check in/skates.bvh ") + wrong), 2);

        const QByteArray table = "time,a.scale.x\n0,1\n";
        writeFile(path("table.csv"), table);
        QCOMPARE(marey("check table.csv --report table.csv"), 2);
        QCOMPARE(readFile(path("table.csv")), table);

        QCOMPARE(marey("fix in out/ --to bvh --report report.csv"), 1);
        VERIFY_CONTAINS(rows()[3], QString("in/skates.bvh,fixed,151,30,m,y,%1,").arg(slides));
        QCOMPARE(filesIn("out"), QStringList({"clean.bvh", "skates.bvh"}));
        QCOMPARE(marey("check out --strict"), 0);
        QCOMPARE(marey("fix out/skates.bvh again.bvh"), 0);
        QCOMPARE(readFile(path("again.bvh")), readFile(path("out/skates.bvh")));
    }

    void carriesOnPastBadFiles()
    {
        for (const char *name : {"in/a.anim", "in/c.take.ANIM", "in/deeper/d.anim"})
            putScene(name);
        put("in/b.anim", "{");
        put("in/notes.txt", "not a motion");
        QCOMPARE(marey("convert in missing.bvh in/a.anim out/new/ --to .GLB"), 1);
        QCOMPARE(filesIn("out/new"), (QStringList{"a.glb", "c.take.glb"}));
        for (const char *part : {"marey: in/b.anim", "[4/4] ", "in/a.anim -> out/new/a.glb\n",
                                 "converted 2 of 4 files; 2 failed:\n  in/b.anim\n  missing.bvh\n"})
            VERIFY_CONTAINS(m_errors, part);
        QVERIFY(!m_errors.contains('\r'));
        QCOMPARE(marey("convert in/deeper out --to anim"), 0);
        QCOMPARE(marey("convert out/new out --to anim"), 0);
        put("empty/prop.obj", "v 0 0 0");
        QCOMPARE(marey("convert empty out --to anim"), 1);
        VERIFY_CONTAINS(m_errors, "no scene or motion");
    }

    void numbersOutputsThatWouldClash()
    {
        for (const char *name : {"a/walk.anim", "b/Walk.anim", "b/walk-2.anim", "c/run.anim", "c/jog.anim"})
            putScene(name);
        QDir().mkpath(path("out"));
        QVERIFY(QFile::link("jog.glb", path("out/run.glb")));
        QCOMPARE(marey("convert a b c out/ --to glb"), 0);
        const QMap<QString, QString> sources{
            {"walk", "a/walk"}, {"walk-2", "b/walk-2"}, {"Walk-3", "b/Walk"}, {"jog", "c/jog"}, {"run-2", "c/run"}};
        for (const auto [output, input] : sources.asKeyValueRange())
            QVERIFY2(readFile(path("out/" + output + ".glb")).contains((input + ".anim").toUtf8()), qPrintable(output));
        VERIFY_CONTAINS(m_errors, "goes to out/Walk-3.glb");
    }

    void neverReplacesAnInput()
    {
        putScene("in/a.anim");
        putScene("in/b.anim");
        putScene("other/a.anim");
        const QByteArray before = readFile(path("in/a.anim"));
        QDir().mkpath(path("out"));
        QVERIFY(QFile::link("../in/a.anim", path("out/b.anim")));
        QVERIFY(QFile::link("in", path("same")));
        for (const char *line : {"in same/ --to anim", "other in in/ --to anim", "in out/ --to anim",
                                 "in/a.anim same/a.anim", "in/a.anim out/b.anim"}) {
            QCOMPARE(marey(QString("convert --fps 5 ") + line), 1);
            VERIFY_CONTAINS(m_errors, "would replace the input");
            QCOMPARE(readFile(path("in/a.anim")), before);
        }
    }

    void refusesWrongUsage()
    {
        putScene("a.anim");
        putScene("b.anim");
        for (const char *line : {"a.anim b.anim --to glb", "a.anim b.anim c.glb", "a.anim out/", "a.anim out/ --to dae",
                                 "a.anim new.glb --to glb", "a.anim --to glb"})
            QVERIFY2(marey(QString("convert ") + line) == 2, line);
        QCOMPARE(QDir(path(".")).count(), 4);
    }

    void marksLimitAnExport()
    {
        putScene("a.anim", "'in': 0.5, 'out': 1, ");
        QCOMPARE(marey("convert a.anim a.glb"), 0);
        VERIFY_CONTAINS(m_errors, "frames 5 to 10, between the in and out marks");
        QCOMPARE(keysIn("a.glb"), 6);
        QCOMPARE(marey("convert a.anim a.glb --frames 0:20"), 0);
        QCOMPARE(m_errors, "");
        QCOMPARE(keysIn("a.glb"), 21);
        QCOMPARE(marey("convert a.anim b.anim"), 0);
        QCOMPARE(m_errors, "");
    }
};

QTEST_GUILESS_MAIN(BatchTest)

} // namespace batch_test

#include "BatchTest.moc"
