#include "tests/app/cli/Shell.h"
#include "tests/support/Humans.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace survival_test {

using namespace marey;
using namespace marey::test;

namespace {

bool hasOnlyNumbers(const QString &text)
{
    static const QRegularExpression notANumber(R"(\b(nan|inf)\b)", QRegularExpression::CaseInsensitiveOption);
    return !text.contains(notANumber);
}

/// The scene that has every type of node. `members` go into each node, or into a new parent of them all.
QByteArray everyNodeWith(const QByteArray &members, bool inParent)
{
    QJsonObject scene = QJsonDocument::fromJson(readFile(sourcePath("tests/data/version-1.anim"))).object();
    const QJsonObject given = QJsonDocument::fromJson('{' + members + '}').object();
    const auto changed = [&](QJsonObject node) {
        for (const QString &key : given.keys())
            node[key] = given[key];
        return node;
    };
    QJsonArray nodes;
    if (inParent)
        nodes << changed({{"name", "top"}, {"rotation", QJsonArray{10, 20, 30}}});
    for (const auto &value : scene["nodes"].toArray()) {
        QJsonObject node = value.toObject();
        if (inParent && !node.contains("parent"))
            node["parent"] = "top";
        nodes << (inParent ? node : changed(node));
    }
    scene["nodes"] = nodes;
    return QJsonDocument(scene).toJson();
}

} // namespace

/// The real program, when the system or the scene is against it.
class SurvivalTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;

private slots:
    void init()
    {
        m_shell.emplace();
        writeFile(m_shell->path("ball.anim"), readFile(sourcePath("resources/examples/bouncing-ball.anim")));
        writeFile(m_shell->path("take.bvh"), Human().bvh());
        writeFile(m_shell->path("way.csv"), "time,x,z\n0,0,0\n2,0,2\n");
    }

    void aFileSizeLimitLeavesTheOldFile_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("file");
        for (const char *file : {"old.anim", "old.bvh", "old.glb"})
            QTest::newRow(file) << QString("convert --force take.bvh ") + file << file;
        QTest::newRow("table") << "positions take.bvh old.csv" << "old.csv";
        // The small ones fail only as they are closed.
        QTest::newRow("small picture") << "render ball.anim old.png --size 64x48" << "old.png";
        QTest::newRow("large picture") << "render ball.anim old.png --size 480x360" << "old.png";
        QTest::newRow("series") << "render ball.anim old#.png --size 64x48 --frames 0:1" << "old0.png";
        QTest::newRow("mp4") << "render ball.anim old.mp4 --size 64x48 --frames 0:1" << "old.mp4";
        QTest::newRow("gif") << "render ball.anim old.gif --size 64x48 --frames 0:1" << "old.gif";
    }

    void aFileSizeLimitLeavesTheOldFile()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, file);
        writeFile(m_shell->path(file), "old");
        const QStringList before = m_shell->files();
        const Shell::Outcome outcome = m_shell->run("ulimit -f 1; marey " + line);
        QCOMPARE(readFile(m_shell->path(file)), "old");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, file);
        VERIFY_CONTAINS(outcome.errors, "too large");
        QCOMPARE(m_shell->files(), before);
    }

    void runningOutOfMemoryLeavesTheOldFile()
    {
        writeFile(m_shell->path("old.anim"), "old");
        const Shell::Outcome outcome = m_shell->run("ulimit -d 30000; marey convert take.bvh old.anim --fps 100000");
        VERIFY_CONTAINS(outcome.errors, "not enough memory");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(readFile(m_shell->path("old.anim")), "old");
    }

    void ffmpegMayDieAtAnyTime()
    {
        const std::vector<std::pair<QByteArray, QString>> fates{
            {"head -c 100000 >result; kill -9 $$", "crashed or was killed"},
            {"head -c 100000 >result", "stopped early"},
            {"cat >result; exit 3", "status 3"},
            {"cat >/dev/null", "without making a video"},
        };
        writeFile(m_shell->path("old.mp4"), "old");
        for (const auto &[script, message] : fates) {
            writeFile(m_shell->path("ffmpeg"),
                      "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' V libx264 x'; exit;; esac\n" + script + '\n');
            const QStringList before = m_shell->files();
            const Shell::Outcome outcome = m_shell->run("chmod +x ffmpeg; TMPDIR=$PWD PATH=$PWD:$PATH marey render "
                                                        "ball.anim old.mp4 --size 160x120 --frames 0:9");
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 1);
            QCOMPARE(readFile(m_shell->path("old.mp4")), "old");
            QCOMPARE(m_shell->files(), before);
        }
    }

    void namesStayText()
    {
        for (const QString name : {"-y.mp4", "concat:a.mp4", "a%03d.gif"}) {
            const QStringList before = m_shell->files();
            QCOMPARE(m_shell->run("marey render --size 32x32 --frames 0:1 -- ball.anim " + name).status, 0);
            QCOMPARE(m_shell->files().size(), before.size() + 1);
            VERIFY_CONTAINS(readFile(m_shell->path(name)).first(8).replace('\0', ' '),
                            name.endsWith("gif") ? "GIF" : "ftyp");
        }
        m_shell->run("marey convert '" + sourcePath("resources/examples/walker.anim") + "' %1%2.bvh");
        VERIFY_CONTAINS(m_shell->run("marey loop %1%2.bvh out --to bvh").out, "%1%2.bvh: speed");
    }

    void noFileIsPassedOverForItsName()
    {
        QCOMPARE(m_shell->run("cp take.bvh :a.bvh; marey info :a.bvh").status, 0);
        const Shell::Outcome outcome = m_shell->run(
            R"(mkdir in; cp take.bvh in; cp take.bvh in/$'caf\xe9.bvh'; marey convert in out --to glb; s=$?; rm -r in; exit $s)");
        VERIFY_CONTAINS(outcome.errors, "not UTF-8");
        VERIFY_CONTAINS(outcome.errors, "1 of 2 files");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(m_shell->run(R"(marey convert take.bvh $'caf\xe9.glb')").errors, "not UTF-8");
    }

    void aReportThatCannotBeWrittenStopsTheWorkFirst()
    {
        writeFile(m_shell->path("old.bvh"), "old");
        VERIFY_CONTAINS(m_shell->run("marey fix take.bvh old.bvh --force --report missing/a.csv").errors,
                        "missing/a.csv");
        QCOMPARE(readFile(m_shell->path("old.bvh")), "old");
        QCOMPARE(m_shell->run("marey fix take.bvh new/ --to bvh --report new/a.csv && test -s new/a.csv").status, 0);
    }

    void withoutOpenGLOrADisplayItSaysWhy()
    {
        const std::vector<std::pair<QString, QString>> cases{
            {"MESA_GL_VERSION_OVERRIDE=2.1 marey render ball.anim a.png", "OpenGL 3.3"},
            {"__EGL_VENDOR_LIBRARY_DIRS=$PWD marey render ball.anim a.png", "EGL is not installed"},
            {"marey ball.anim", "there is no display"},
            {"DISPLAY=none marey ball.anim", "the display cannot be used"},
        };
        for (const auto &[line, message] : cases) {
            const Shell::Outcome outcome = m_shell->run(line);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 1);
        }
        QVERIFY(!QFile::exists(m_shell->path("a.png")));
    }

    void aClosedPipeIsNoFailure()
    {
        // The reader has left before the command starts.
        for (const QString command : {"--help", "info take.bvh --json", "check take.bvh", "curves ball.anim - --keys",
                                      "positions take.bvh - --fps 100000"}) {
            const Shell::Outcome outcome = m_shell->run("exec 3> >(:); wait $!; marey " + command + " >&3");
            QVERIFY2(outcome.status == 0 && !outcome.errors.contains("write"), qPrintable(command + outcome.errors));
        }
    }

    void impossibleFramesAreRefused()
    {
        QCOMPARE(m_shell->run("marey convert take.bvh take.anim").status, 0);
        const QStringList before = m_shell->files();
        for (const QString command : {"curves take.anim a.csv", "curves take.anim a.csv --keys",
                                      "positions take.anim a.csv", "convert take.anim a.glb", "fix take.anim a.bvh",
                                      "reduce take.anim a.anim", "loop take.anim a.bvh", "render take.anim a#.png"}) {
            for (const QString frames : {"0:40", "2147483647:2147483647", "0:2147483647"}) {
                const Shell::Outcome outcome = m_shell->run("marey " + command + " --frames " + frames);
                VERIFY_CONTAINS(command + outcome.errors, "frames, 0 to 39");
                QCOMPARE(outcome.status, 1);
            }
        }
        for (const QString frames : {"9:3", "-1:3", "0:99999999999", "1.5:3", "7", ":"})
            QCOMPARE(m_shell->run("marey convert take.anim a.glb --frames=" + frames).status, 2);
        QCOMPARE(m_shell->run("marey render take.anim a.png --frames 0:2147483647").status, 2);
        QCOMPARE(m_shell->files(), before);
    }

    void aTakeMayHaveOneFrame()
    {
        QCOMPARE(m_shell->run("marey convert take.bvh one.bvh --frames 7:7").status, 0);
        for (const QString command :
             {"info one.bvh", "check one.bvh", "curves one.bvh -", "positions one.bvh -", "particles one.bvh - --at 1",
              "convert one.bvh a.glb", "render one.bvh a.mp4 --size 32x32", "render one.bvh a.gif --size 32x32"}) {
            const Shell::Outcome outcome = m_shell->run("marey " + command);
            QVERIFY2(outcome.status == 0 && hasOnlyNumbers(outcome.out), qPrintable(command + outcome.errors));
        }
        for (const QString command : {"convert --fps 7", "fix", "reduce"}) {
            const Shell::Outcome outcome =
                m_shell->run("marey " + command + " one.bvh a.anim && marey positions a.anim -");
            QVERIFY2(outcome.out.count('\n') == 2 && hasOnlyNumbers(outcome.out), qPrintable(command + outcome.errors));
        }
        for (const QString command : {"loop one.bvh a.bvh", "walk one.bvh a.bvh --path way.csv"})
            VERIFY_CONTAINS(m_shell->run("marey " + command).errors, "no cycle");
    }

    void aScaleOfZeroGivesOnlyNumbers_data()
    {
        QTest::addColumn<QByteArray>("scene");
        const QByteArray passing = R"({"type": "linear", "keys": [[0, 1], [1, 0], [1.5, 0], [2, -1]]})";
        const QByteArray keyed = R"("curves": {"scale.x": )" + passing + R"(, "scale.y": )" + passing + '}';
        for (const QByteArray &members : {QByteArray(R"("scale": 0)"), QByteArray(R"("scale": [1, 0, 1])"), keyed}) {
            QTest::addRow("%.18s in a parent", members.constData()) << everyNodeWith(members, true);
            QTest::addRow("%.18s in each", members.constData()) << everyNodeWith(members, false);
        }
    }

    void aScaleOfZeroGivesOnlyNumbers()
    {
        QFETCH(const QByteArray, scene);
        writeFile(m_shell->path("flat.anim"), scene);
        for (const QString command :
             {"positions flat.anim - --fps 4", "curves flat.anim - --fps 4", "particles flat.anim - --at 2.3",
              "check flat.anim", "convert flat.anim a.bvh --fps 4 && cat a.bvh",
              "convert flat.anim a.glb --fps 4 && wc -c a.glb"}) {
            const Shell::Outcome outcome = m_shell->run("marey " + command);
            QVERIFY2(outcome.status == 0 && !outcome.out.isEmpty(), qPrintable(command + outcome.errors));
            QVERIFY2(hasOnlyNumbers(outcome.out + outcome.errors), qPrintable(command));
        }
    }

    /// Particles that lost their numbers might merely be left out, so these are counted and measured.
    void particlesOutliveAColliderOfNoSize()
    {
        for (const QByteArray type : {"sphere-collider", "plane-collider"}) {
            for (const QByteArray scale : {"0", "[1, 0, 1]", "[0, 1, 1]"}) {
                writeFile(m_shell->path("flat.anim"),
                          R"({"nodes": [{"name": "c", "type": ")" + type + R"(", "scale": )" + scale + R"(},
                    {"name": "p", "type": "particles", "translation": [0, 1, 0], "velocity": [0, 0, 0], "period": 0.25}]})");
                const QStringList rows =
                    m_shell->run("marey particles flat.anim - --at 1.1").out.trimmed().split('\n').mid(1);
                QCOMPARE(rows.size(), 5);
                // None is further from its start than a free fall would take it, give or take the solver's step.
                for (const QString &row : rows) {
                    const double age = row.section(',', 2, 2).toDouble();
                    VERIFY_NEAR(row.section(',', 4, 4).toDouble(), 1, 9.81 * age * age / 2 + 0.1);
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(SurvivalTest)

} // namespace survival_test

#include "SurvivalTest.moc"
