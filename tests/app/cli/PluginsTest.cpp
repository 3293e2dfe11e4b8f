#include "model/eval/curves/CompiledCurve.h"
#include "model/io/Files.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace plugins_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

struct Outcome {
    int status = -1;
    QString out;
    QString errors;
};

Outcome run(const QString &program, const QStringList &arguments, const QString &pluginPath = {})
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MAREY_PLUGIN_PATH", pluginPath);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const int status = exitStatusOf(process);
    return {status, process.readAllStandardOutput(), process.readAllStandardError()};
}

/// It falls for 1 s, and then hops for 1 s and for 0.5 s.
constexpr auto bouncing = R"({"format": "marey", "version": 1, "fps": 4, "length": 2.5, "nodes": [{"name": "ball",
    "curves": {"translation.y": {"type": "bounce", "restitution": 0.5, "keys": [[0, 16], [2.5, 0]]}}}]})";

QList<double> column(const QString &csv, int index)
{
    QList<double> values;
    for (const QString &line : csv.split('\n', Qt::SkipEmptyParts).mid(1))
        values << line.section(',', index, index).toDouble();
    return values;
}

} // namespace

class PluginsTest : public QObject
{
    Q_OBJECT

private slots:
    void matchTheReferenceValues()
    {
        REQUIRE_TEST_DATA();
        const Outcome made = run(buildPath("marey"), {"curves", testDataPath("expected/curve_types.anim"), "-"});
        QVERIFY2(made.status == 0, qPrintable(made.errors));
        const QString expected = readFile(testDataPath("expected/curve_types.csv"));
        const QStringList names = expected.section('\n', 0, 0).trimmed().split(',');
        const QStringList ours = made.out.section('\n', 0, 0).split(',');
        QCOMPARE(ours.size(), names.size());
        for (int i = 0; i < names.size(); ++i) {
            QVERIFY2(ours.contains(names[i]), qPrintable(names[i]));
            const QList<double> wanted = column(expected, i);
            const QList<double> found = column(made.out, static_cast<int>(ours.indexOf(names[i])));
            QCOMPARE(found.size(), wanted.size());
            for (int row = 0; row < wanted.size(); ++row)
                VERIFY_NEAR(found[row], wanted[row], 1e-6);
        }
    }

    void sayWhyTheyAreRejected()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("notes.so"), "Not a library at all");
        writeFile(folder.filePath("readme.txt"), "Not meant as one");
        QVERIFY(QFile::copy(buildPath("tests/plugins/future.so"), folder.filePath("future.so")));
        QVERIFY(QFile::copy(buildPath("plugins/step.so"), folder.filePath("again.so")));
        Catalog loaded;
        loaded.loadPlugins({buildPath("plugins"), folder.path(), folder.filePath("absent"), buildPath("plugins")});

        QMap<QString, QString> rejections;
        for (const PluginReport &report : loaded.pluginReports()) {
            if (!report.rejection.isEmpty())
                rejections[QFileInfo(report.file).fileName()] = report.rejection;
        }
        QCOMPARE(rejections.keys(), QStringList({"again.so", "future.so", "notes.so"}));
        VERIFY_CONTAINS(rejections["again.so"], "already brings the curve type \"step\"");
        VERIFY_CONTAINS(rejections["future.so"], "marey.CurveEvaluator/999");
        VERIFY_CONTAINS(rejections["notes.so"], "not a Qt plugin");
        QCOMPARE(loaded.curveTypes().size(), catalog().curveTypes().size());
    }

    void aMissingOneLosesNothing()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("ball.anim"), bouncing);
        Progress progress;
        const Result<Scene> opened = io::readScene(path, catalog(), {}, progress);
        VERIFY_OK(opened);
        VERIFY_CONTAINS(opened.warnings().at(0).cause, "\"bounce\" is missing");
        VERIFY_NEAR(eval::CompiledCurve(*opened->node(0).curve("translation.y"), 2.5, catalog()).value(1.25), 8, 1e-12);

        QVERIFY(io::writeScene(*opened, catalog(), path, progress));
        const Result<Scene> saved = io::readScene(path, catalog(), {}, progress);
        VERIFY_OK(saved);
        const Curve kept{.type = "bounce", .keys = {{0, 16}, {2.5, 0}}, .parameters = {{"restitution", 0.5}}};
        QVERIFY(*saved->node(0).curve("translation.y") == kept);

        for (const char *command : {"curves", "positions"}) {
            const Outcome outcome = run(buildPath("marey"), {command, path, "-"});
            QCOMPARE(outcome.status, 1);
            QCOMPARE(outcome.out, QString());
            VERIFY_CONTAINS(outcome.errors, "\"bounce\" is missing; add its folder");
        }
    }

    void theExampleBuildsAgainstAnInstallation()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("source"));
        for (const QFileInfo &file : QDir(sourcePath("examples/plugin")).entryInfoList(QDir::Files))
            QVERIFY(QFile::copy(file.filePath(), folder.filePath("source/" + file.fileName())));
        const QString prefix = folder.filePath("my prefix");
        const QString build = folder.filePath("build");
        const QList<QStringList> steps{
            {"--install", buildPath("."), "--prefix", prefix},
            {"-G", MAREY_GENERATOR, "-S", folder.filePath("source"), "-B", build, "-DCMAKE_PREFIX_PATH=" + prefix},
            {"--build", build}};
        for (const QStringList &step : steps) {
            const Outcome outcome = run(MAREY_CMAKE, step);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out + outcome.errors));
        }

        const QString program = prefix + "/bin/marey";
        const QString path = writeFile(folder.filePath("ball.anim"), bouncing);
        QCOMPARE(run(program, {"curves", path, "-"}).status, 1);
        const Outcome outcome = run(program, {"curves", path, "-"}, build);
        QCOMPARE(outcome.errors, QString());
        const QList<double> heights{16, 15, 12, 7, 0, 3, 4, 3, 0, 1, 0};
        QCOMPARE(column(outcome.out, 2).size(), heights.size());
        for (int i = 0; i < heights.size(); ++i)
            VERIFY_NEAR(column(outcome.out, 2)[i], heights[i], 1e-9);

        for (const CurveType &type : catalog().curveTypes()) {
            writeFile(path, QByteArray(bouncing).replace("bounce", type.info.id.toUtf8()));
            QCOMPARE(run(program, {"curves", path, "-"}).status, 0);
        }
    }
};

QTEST_GUILESS_MAIN(PluginsTest)

} // namespace plugins_test

#include "PluginsTest.moc"
