#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPixmap>
#include <QProcess>
#include <QScreen>
#include <QThread>

namespace marey::bench {

using namespace test;

namespace {

const QString &take()
{
    static const QString real = testDataPath("mocap/bvh/cgspeed_mb_01_01.bvh");
    static const QString path = QFileInfo::exists(real) ? real : writeTake(2752);
    return path;
}

/// From its start to its exit.
void timeProcess(benchmark::State &state, const QString &program, const QStringList &arguments)
{
    const auto succeeds = [&] {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setStandardErrorFile(QProcess::nullDevice());
        process.start(program, arguments);
        return process.waitForFinished() && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    };
    // The first reads the program from the disk.
    succeeds();
    while (state.KeepRunning()) {
        if (!succeeds())
            state.SkipWithError(qPrintable(program + " is missing, or failed"));
    }
}

void mareyInfo(benchmark::State &state)
{
    timeProcess(state, buildPath("marey"), {"info", take()});
}

/// One of the real FBX files, or without them the Walker example.
QString fbxFile(const QString &name)
{
    const QString real = testDataPath("fbx/" + name + ".fbx");
    const QString made = scratch("walker.fbx");
    if (!QFileInfo::exists(real) && !QFileInfo::exists(made))
        QProcess::execute(buildPath("marey"), {"convert", sourcePath("resources/examples/walker.anim"), made});
    return QFileInfo::exists(real) ? real : made;
}

void mareyFbxInfo(benchmark::State &state, const char *name)
{
    timeProcess(state, buildPath("marey"), {"info", fbxFile(name)});
}

void assimpFbxInfo(benchmark::State &state, const char *name)
{
    timeProcess(state, "assimp", {"info", fbxFile(name), "-r"});
}

void assimpInfo(benchmark::State &state)
{
    timeProcess(state, "assimp", {"info", take(), "-r"});
}

void mareyModelInfo(benchmark::State &state)
{
    timeProcess(state, buildPath("marey"), {"info", modelPath()});
}

void assimpModelInfo(benchmark::State &state)
{
    timeProcess(state, "assimp", {"info", modelPath(), "-r"});
}

void mareyConvert(benchmark::State &state)
{
    timeProcess(state, buildPath("marey"), {"convert", take(), scratch("marey.glb")});
}

void assimpExport(benchmark::State &state)
{
    timeProcess(state, "assimp", {"export", take(), scratch("assimp.glb"), "-fglb2"});
}

/// The takes are tiny, so that the time is that of handling the files. Each subject has ten.
void convertAmcFolder(benchmark::State &state)
{
    const QDir folder(scratch(QString("amc%1").arg(state.range())));
    folder.mkpath(".");
    for (int take = 0; take < state.range(); ++take) {
        writeFile(folder.filePath(QString("%1.asf").arg(take / 10)), ":root\n order TX TY TZ RX RY RZ\n");
        writeFile(folder.filePath(QString("%1_%2.amc").arg(take / 10).arg(take % 10)), "1\nroot 0 1 0 0 0 0\n");
    }
    timeProcess(state, buildPath("marey"), {"convert", folder.path(), folder.filePath("out"), "--to", "amc"});
}

void blenderStart(benchmark::State &state)
{
    timeProcess(state, "blender", {"--background", "--factory-startup"});
}

/// Whether the part of the screen where a new window has its viewport shows bones: nothing else there is light and
/// warm.
bool screenShowsFigure()
{
    QScreen &screen = *QGuiApplication::primaryScreen();
    const QSize size = screen.size();
    const QImage picture =
        screen.grabWindow(0, size.width() * 2 / 5, size.height() / 5, size.width() / 5, size.height() / 5)
            .toImage()
            .convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb *>(picture.constBits()), picture.sizeInBytes() / sizeof(QRgb));
    return std::ranges::count_if(pixels, [](QRgb pixel) { return qRed(pixel) > std::max(150, qBlue(pixel) + 5); }) >
           200;
}

/// Looks every few milliseconds, for up to half a minute.
bool waitForScreen(bool showsFigure)
{
    for (const QDeadlineTimer deadline(30'000); !deadline.hasExpired(); QThread::msleep(4)) {
        if (screenShowsFigure() == showsFigure)
            return true;
    }
    return false;
}

/// From the start of the process until the display's own pixels show the capture.
void timeLaunch(benchmark::State &state, const QString &capture, bool keepsShaders)
{
    const auto launch = [&] {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", scratch("config"));
        environment.insert("XDG_DATA_HOME", scratch("data"));
        environment.insert("MESA_SHADER_CACHE_DISABLE", keepsShaders ? "false" : "true");
        QProcess marey;
        marey.setProcessEnvironment(environment);

        const bool wasBlank = waitForScreen(false);
        QElapsedTimer clock;
        clock.start();
        marey.start(buildPath("marey"), {capture});
        const bool isShown = wasBlank && waitForScreen(true);
        const double seconds = 1e-9 * static_cast<double>(clock.nsecsElapsed());
        marey.kill();
        marey.waitForFinished();
        return isShown ? std::optional(seconds) : std::nullopt;
    };
    // The first fills the caches.
    launch();
    while (state.KeepRunning()) {
        if (const std::optional<double> seconds = launch())
            state.SetIterationTime(*seconds);
        else
            state.SkipWithError("The capture did not appear on the screen");
    }
}

void mareyStart(benchmark::State &state)
{
    timeLaunch(state, walkPath(), true);
}

void mareyModelStart(benchmark::State &state)
{
    timeLaunch(state, modelPath(), true);
}

/// As the very first time, when the graphics driver has yet to compile the shaders.
void mareyFirstStart(benchmark::State &state)
{
    timeLaunch(state, walkPath(), false);
}

void asProcess(benchmark::internal::Benchmark *run)
{
    run->UseRealTime()->Iterations(20)->Unit(benchmark::kMillisecond);
}

BENCHMARK(mareyInfo)->Apply(asProcess);
BENCHMARK(assimpInfo)->Apply(asProcess);
BENCHMARK(mareyModelInfo)->Apply(asProcess);
BENCHMARK(assimpModelInfo)->Apply(asProcess);
BENCHMARK_CAPTURE(mareyFbxInfo, skin, "mixamo_flair_skin")->Apply(asProcess);
BENCHMARK_CAPTURE(assimpFbxInfo, skin, "mixamo_flair_skin")->Apply(asProcess);
BENCHMARK_CAPTURE(mareyFbxInfo, takes, "ozz_locomotions")->Apply(asProcess);
BENCHMARK_CAPTURE(assimpFbxInfo, takes, "ozz_locomotions")->Apply(asProcess);
BENCHMARK(mareyConvert)->Apply(asProcess);
BENCHMARK(assimpExport)->Apply(asProcess);
BENCHMARK(convertAmcFolder)->Arg(200)->Arg(2000)->UseRealTime()->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(mareyStart)->UseManualTime()->Iterations(8)->Unit(benchmark::kMillisecond);
BENCHMARK(mareyModelStart)->UseManualTime()->Iterations(8)->Unit(benchmark::kMillisecond);
BENCHMARK(mareyFirstStart)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(blenderStart)->UseRealTime()->Iterations(5)->Unit(benchmark::kMillisecond);

const bool hasProcessTargets = addTargets({
    {"Reading a BVH, as a whole process: marey info against assimp info", "mareyInfo", "assimpInfo", Bound::AtMost,
     0.5},
    {"Reading a skinned FBX, as a whole process: assimp info against marey info", "assimpFbxInfo/skin",
     "mareyFbxInfo/skin", Bound::AtLeast, 1.5},
    {"Reading an FBX of three takes, as a whole process: assimp info against marey info", "assimpFbxInfo/takes",
     "mareyFbxInfo/takes", Bound::AtLeast, 1.5},
    {"BVH to .glb, as a whole process: marey convert against assimp export", "mareyConvert", "assimpExport",
     Bound::AtMost, 0.5},
    {"Converting a folder of 2,000 AMC files, against one of 200", "convertAmcFolder/2000", "convertAmcFolder/200",
     Bound::AtMost, 12},
    {"From launch to a capture on the screen, against Blender's start with no window", "mareyStart", "blenderStart",
     Bound::AtMost, 0.5},
});

} // namespace

} // namespace marey::bench
