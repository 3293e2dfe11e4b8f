#include "tests/support/Support.h"

#include <QDir>
#include <QImage>
#include <QJsonDocument>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace render_command_test {

using namespace marey;
using namespace marey::test;

namespace {

/// A green ball of radius 0.25 m, 2 m up, that crosses from x = -1 to 1 in a second.
const QString ball = R"({"name": "ball", "type": "mesh", "size": 0.25, "color": [0, 1, 0], "translation": [0, 2, 0],
                         "curves": {"translation.x": {"type": "linear", "keys": [[0, -1], [1, 1]]}}})";

QString camera(const QString &name, double distance, const QString &more = {})
{
    return QString(R"(, {"name": "%1", "type": "camera", "translation": [0, 2, %2] %3})")
        .arg(name)
        .arg(distance)
        .arg(more);
}

struct Blob {
    /// Of a disc with its area, in pixels.
    double diameter = 0;
    QRect bounds;
};

Blob greenBlob(const QImage &image)
{
    Blob blob;
    int area = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (qGreen(image.pixel(x, y)) > qBlue(image.pixel(x, y)) + 25) {
                ++area;
                blob.bounds |= QRect(x, y, 1, 1);
            }
        }
    }
    blob.diameter = 2 * std::sqrt(area / std::numbers::pi);
    return blob;
}

} // namespace

/// Runs the real program, with no display.
class RenderCommandTest : public QObject
{
    Q_OBJECT

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QStringList files() const
    {
        return QDir(m_folder->path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    void writeScene(const QString &nodes, const QString &timing = R"("fps": 10, "length": 1)") const
    {
        writeFile(path("in.anim"),
                  QString(R"({"format": "marey", "version": 1, %1, "nodes": [%2]})").arg(timing, nodes).toUtf8());
    }

    void start(QProcess &process, const QStringList &arguments) const
    {
        QProcessEnvironment environment;
        environment.insert("PATH", m_searchPath);
        environment.insert("XDG_CACHE_HOME", m_cache.path());
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder->path());
        process.start(buildPath("marey"), QStringList{"render"} + arguments);
    }

    int render(const QStringList &arguments)
    {
        QProcess process;
        start(process, arguments);
        const int status = exitStatusOf(process);
        m_errors = process.readAllStandardError();
        return status;
    }

    int render(const char *line) { return render(QString(line).split(' ')); }

    QImage still(const QString &options = {}, const QString &input = "in.anim")
    {
        const QStringList arguments =
            QStringList{input, "out.png", "--size", "480x360"} + options.split(' ', Qt::SkipEmptyParts);
        return render(arguments) == 0 ? QImage(path("out.png")) : QImage();
    }

    QString probe(const QString &name) const
    {
        QProcess process;
        process.start("ffprobe", {"-count_frames", "-show_streams", "file:" + path(name)});
        process.waitForFinished(patience);
        return process.readAllStandardOutput();
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    QTemporaryDir m_cache;
    QString m_searchPath;
    QString m_errors;

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_searchPath = qEnvironmentVariable("PATH");
        writeScene(ball);
    }

    void sizeIsInverseToDistance()
    {
        writeScene(ball + camera("f", 4) + camera("twice", 8) + camera("half", 2));
        const double atF = greenBlob(still("--at 0.5")).diameter;
        VERIFY_NEAR(atF, 360 * std::tan(std::asin(0.25 / 4)) / std::tan(std::numbers::pi / 9), 1);
        VERIFY_NEAR(greenBlob(still("--at 0.5 --camera twice")).diameter / atF, 0.5, 0.01);
        VERIFY_NEAR(greenBlob(still("--at 0.5 --camera half")).diameter / atF, 2, 0.03);
    }

    void orthographicSizeIgnoresDistance()
    {
        const QString lens = R"(, "projection": "orthographic", "height": 2)";
        writeScene(ball + camera("near", 1, lens) + camera("far", 300, lens) + camera("past", -1, lens));
        VERIFY_NEAR(greenBlob(still("--at 0.5 --camera near")).diameter, 90, 1);
        VERIFY_NEAR(greenBlob(still("--at 0.5 --camera far")).diameter, 90, 1);
        QCOMPARE(greenBlob(still("--at 0.5 --camera past")).diameter, 0);
    }

    void fieldOfViewIsKeyableAndScaleIsIgnored()
    {
        writeScene(ball + camera("zoom", 4, R"(, "scale": [3, 1, 0.5], "visible": false,
                                                "curves": {"fov": {"type": "linear", "keys": [[0, 120], [1, 60]]}})"));
        VERIFY_NEAR(greenBlob(still("--at 0.5")).diameter, 360 * std::tan(std::asin(0.25 / 4)), 1);
    }

    void motionBlurSmearsAsFarAsItMoves()
    {
        writeScene(ball + camera("shot", 4, R"(, "projection": "orthographic", "height": 2)"));
        // At 180 pixels a metre, it goes 36 in a frame.
        VERIFY_NEAR(greenBlob(still("--at 0.5")).bounds.width(), 90, 2);
        const QRect smear = greenBlob(still("--at 0.5 --motion-blur 360")).bounds;
        // Its ends are too faint to count.
        QVERIFY(smear.width() > 90 + 18 && smear.width() <= 90 + 36);
        VERIFY_NEAR(smear.center().x(), 240 + 18, 3);
        VERIFY_NEAR(smear.height(), 90, 2);
        VERIFY_NEAR(greenBlob(still("--at 0.5 --draft")).diameter, 90, 1.5);
    }

    void motionBlurLeavesAStepSharp()
    {
        writeScene(
            R"({"type": "mesh", "color": [0, 1, 0], "size": [0.5, 0.5, 0.5], "translation": [0, 1, 0], "curves": {
                       "translation.x": {"type": "step", "keys": [[0, -0.6], [0.5, 0.6], [1, 0]]}}})" +
            camera("shot", 4));
        QVERIFY(still("--at 0.5 --motion-blur 360") == still("--at 0.5"));
    }

    void aSkysFloorHidesWhatIsUnderIt()
    {
        const auto seen = [&](const QString &sky) {
            writeScene(R"({"type": "mesh", "shape": "sphere", "size": 0.5, "color": [0, 1, 0], "emission": 1})" +
                       camera("shot", 4, R"(, "projection": "orthographic", "height": 6)") + sky);
            return greenBlob(still("--at 0")).bounds.height();
        };
        // At 60 pixels a metre.
        VERIFY_NEAR(seen(R"(, {"type": "sky"})"), 30, 2);
        VERIFY_NEAR(seen(R"(, {"type": "sky", "solid": false})"), 60, 2);
    }

    void theBackgroundIsTheSkysOrTransparent()
    {
        writeScene(ball + camera("shot", 9) + R"(, {"type": "sky", "color": [1, 0, 0], "horizon": [1, 0, 0]})");
        QCOMPARE(still("--at 0.5").pixel(5, 5), qRgb(255, 0, 0));
        writeScene(ball + camera("shot", 9));
        const QImage clear = still("--at 0.5 --transparent");
        QCOMPARE(qAlpha(clear.pixel(5, 5)) + qAlpha(clear.pixel(5, 355)), 0);
        QVERIFY(qAlpha(clear.pixel(240, 180)) == 255 && qGreen(clear.pixel(240, 180)) > 100);
        // Its shadow, at (0.3, 0, -1.45).
        const int shadow = qAlpha(clear.pixel(254, 275));
        QVERIFY(shadow > 20 && shadow < 220);
    }

    void anotherEncoderIsUsedOrAskedFor()
    {
        m_searchPath = m_folder->path();
        const auto offer = [&](const QByteArray &encoder) {
            writeFile(path("ffmpeg"), "#!/bin/sh\ncase \"$*\" in *-encoders*) echo ' V " + encoder +
                                          " x';; *) echo \"$*\" >&2; exit 1;; esac\n");
            return QFile::setPermissions(path("ffmpeg"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner) &&
                   render("in.anim out.mp4 --size 32x32") == 1;
        };
        QVERIFY(offer("libopenh264"));
        VERIFY_CONTAINS(m_errors, "-c:v libopenh264");
        QVERIFY(offer("mpeg4"));
        VERIFY_CONTAINS(m_errors, "install one with libx264");
    }

    void aTerminalShowsTheTimeLeft()
    {
        writeScene(ball, R"("fps": 30, "length": 3000)");
        QProcess terminal;
        terminal.setWorkingDirectory(m_folder->path());
        terminal.start(
            "script",
            {"-qfec", "TERM=xterm exec '" + buildPath("marey") + "' render in.anim s_#.png --size 32x32", "/dev/null"});
        QString shown;
        VERIFY_SOON((shown += terminal.readAllStandardOutput())
                        .contains(QRegularExpression(R"(rendering, \d+%, about \d+ \w+ left)")));
        terminal.write("\003");
        QCOMPARE(exitStatusOf(terminal), 1);
    }

    void tooManyLightsGetAWarning()
    {
        for (const int count : {8, 9}) {
            writeScene(ball + QString(R"(, {"type": "light"})").repeated(count));
            QVERIFY(!still().isNull());
            QCOMPARE(m_errors.contains("only 8 of the"), count == 9);
        }
    }

    void markersDoNotShow()
    {
        writeScene(ball + camera("shot", 4));
        const QImage plain = still();
        QVERIFY(!plain.isNull());
        writeScene(ball + camera("shot", 4) + camera("other", 2) + R"(, {"name": "mark", "translation": [0, 2, 1]})");
        QCOMPARE(still(), plain);
    }

    void theAutomaticCameraHoldsTheWholeAnimation()
    {
        QCOMPARE(render("in.anim all_##.png --size 240x180"), 0);
        QRect swept;
        for (int frame = 0; frame <= 10; ++frame) {
            const Blob blob = greenBlob(QImage(path(QString::asprintf("all_%02d.png", frame))));
            QVERIFY(blob.diameter > 20);
            swept |= blob.bounds;
        }
        QVERIFY(QRect(2, 2, 236, 176).contains(swept));
        QVERIFY(swept.width() > 130);
        QCOMPARE(render("in.anim part_#.png --size 240x180 --frames 9:10"), 0);
        QCOMPARE(QImage(path("part_9.png")), QImage(path("all_09.png")));
        QCOMPARE(QImage(path("part_10.png")), QImage(path("all_10.png")));
    }

    void aSeriesKeepsToTheMarks()
    {
        writeScene(ball, R"("fps": 10, "length": 1, "in": 0.4, "out": 0.5)");
        QCOMPARE(render("in.anim s_####.png --size 32x32 --fps 20"), 0);
        QCOMPARE(files(), QStringList({"in.anim", "s_0008.png", "s_0009.png", "s_0010.png"}));
    }

    void videosHaveEveryFrame()
    {
        if (QStandardPaths::findExecutable("ffprobe").isEmpty())
            QSKIP("ffmpeg is not installed.");
        QCOMPARE(render({"--size", "65x49", "--", "in.anim", "-take 1:a%d.mp4"}), 0);
        VERIFY_CONTAINS(m_errors, "66x50");
        for (const char *fact : {"pix_fmt=yuv420p", "width=66\nheight=50", "nb_read_frames=11", "r_frame_rate=10/1",
                                 "color_transfer=bt709", "color_primaries=bt709"})
            VERIFY_CONTAINS(probe("-take 1:a%d.mp4"), fact);
        QCOMPARE(render("in.anim out.gif --size 65x49"), 0);
        for (const char *fact : {"codec_name=gif", "width=65\nheight=49", "nb_read_frames=11"})
            VERIFY_CONTAINS(probe("out.gif"), fact);
    }

    void aVideoHasTheSoundInStep_data()
    {
        QTest::addColumn<double>("start");
        QTest::addColumn<QString>("frames");
        QTest::addColumn<double>("heardAt");
        QTest::newRow("from the start") << 0.0 << "0:10" << 0.5;
        QTest::newRow("late") << 0.2 << "0:10" << 0.7;
        QTest::newRow("early") << -0.3 << "0:10" << 0.2;
        QTest::newRow("a range") << 0.1 << "4:10" << 0.2;
    }

    void aVideoHasTheSoundInStep()
    {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed.");
        QFETCH(const double, start);
        QFETCH(const QString, frames);
        QFETCH(const double, heardAt);
        writeFile(path("beat.wav"), beeps(0.6, {0.5}));
        writeScene(ball, QString(R"("fps": 10, "length": 1, "sound": {"file": "beat.wav", "start": %1})").arg(start));
        QCOMPARE(render({"in.anim", "out.mp4", "--size", "64x48", "--frames", frames}), 0);
        VERIFY_CONTAINS(probe("out.mp4"), "codec_name=aac");
        VERIFY_CONTAINS(probe("out.mp4"), QString("nb_read_frames=%1\n").arg(11 - frames.section(':', 0, 0).toInt()));

        QProcess decoder;
        decoder.start("ffmpeg", {"-i", path("out.mp4"), "-ac", "1", "-ar", "8000", "-f", "s8", "-"});
        QCOMPARE(exitStatusOf(decoder), 0);
        const QByteArray heard = decoder.readAllStandardOutput();
        const auto loud = std::ranges::find_if(heard, [](char level) { return static_cast<signed char>(level) > 30; });
        VERIFY_NEAR(static_cast<double>(loud - heard.begin()) / 8000, heardAt, 0.005);
    }

    void troubleWithFfmpegKeepsTheOldFile()
    {
        writeFile(path("old.mp4"), "old");
        m_searchPath = m_folder->path();
        QCOMPARE(render("in.anim old.mp4"), 1);
        VERIFY_CONTAINS(m_errors, "ffmpeg, which was not found");

        writeFile(path("ffmpeg"), "#!/bin/sh\necho 'No space left' >&2\nexit 1\n");
        QVERIFY(QFile::setPermissions(path("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner));
        QCOMPARE(render("in.anim old.mp4 --size 320x240"), 1);
        VERIFY_CONTAINS(m_errors, "ffmpeg failed: No space left");
        QCOMPARE(readFile(path("old.mp4")), "old");
        QCOMPARE(files(), QStringList({"ffmpeg", "in.anim", "old.mp4"}));
    }

    void cancellingKeepsTheOldSeries()
    {
        writeScene(ball, R"("fps": 30, "length": 1000)");
        writeFile(path("s_0.png"), "old");
        QProcess process;
        start(process, {"in.anim", "s_#.png", "--size", "32x32"});
        VERIFY_SOON(QFile::exists(path(files().front() + "/1")));
        process.terminate();
        QVERIFY(process.waitForFinished(patience));
        QCOMPARE(process.exitCode(), 1);
        QCOMPARE(readFile(path("s_0.png")), "old");
        QCOMPARE(files(), QStringList({"in.anim", "s_0.png"}));
    }

    void mistakesAreNamed()
    {
        writeScene(ball + camera("wide", 4) + camera("close", 2));
        const std::vector<std::tuple<const char *, int, const char *>> cases{
            {"in.anim a.png --camera ball", 1, R"(has "wide", "close")"},
            {"in.anim a.png --at 2", 1, "0 to 1 s"},
            {"in.anim a_#.png --frames 5:11", 1, "0 to 10"},
            {"in.anim nowhere/a.png", 1, "cannot be written"},
            {"in.anim nowhere/a_#.png", 1, "cannot be written"},
            {"in.anim a.avi", 2, ".mp4"},
            {"in.anim a.png --size 640", 2, "1920x1080"},
            {"in.anim a.png --size 0x10", 2, "1 to 8192"},
            {"in.anim a.png --size 8000x8000", 2, "7680x4320"},
            {"in.anim a.png --at nan", 2, "--at"},
            {"in.anim a.mp4 --at 1", 2, "one picture"},
            {"in.anim a.png --frames 0:5", 2, "series"},
            {"in.anim a.png --motion-blur 400", 2, "shutter angle"},
            {"in.anim a.mp4 --transparent", 1, "only a PNG"},
        };
        for (const auto &[line, status, message] : cases) {
            QVERIFY2(render(line) == status, line);
            VERIFY_CONTAINS(m_errors, message);
        }
        QCOMPARE(files(), QStringList{"in.anim"});
    }

    void everyExampleMovesAndLoops_data()
    {
        QTest::addColumn<QString>("file");
        for (const QFileInfo &file : QDir(sourcePath("resources/examples")).entryInfoList({"*.anim"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void everyExampleMovesAndLoops()
    {
        QFETCH(QString, file);
        const auto countChanges = [](const QImage &a, const QImage &b) {
            int count = 0;
            for (int at = 0; at < a.width() * a.height(); ++at) {
                const QPoint point(at % a.width(), at / a.width());
                count += std::abs(qGray(a.pixel(point)) - qGray(b.pixel(point))) > 30 ? 1 : 0;
            }
            return count;
        };
        const QImage first = still({}, file);
        QVERIFY2(!first.isNull() && m_errors.isEmpty(), qPrintable(m_errors));
        QVERIFY(countChanges(first, still("--at 1.1", file)) > 500);
        // A simulation does not end where it began, and nor does a story.
        if (QString(readFile(file)).contains(QRegularExpression("-collider\"|\"markers\"")))
            return;
        const double length = QJsonDocument::fromJson(readFile(file))["length"].toDouble();
        // Footprints fade with their age.
        const QString plain =
            writeFile(path("plain.anim"), readFile(file).replace(R"("footprints": true)", R"("footprints": false)"));
        QVERIFY(countChanges(still({}, plain), still(QString("--at %1").arg(length), plain)) < 20);
    }
};

QTEST_GUILESS_MAIN(RenderCommandTest)

} // namespace render_command_test

#include "RenderCommandTest.moc"
