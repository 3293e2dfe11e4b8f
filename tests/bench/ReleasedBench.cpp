#include "tests/bench/Files.h"
#include "tests/bench/Peers.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

namespace marey::bench {

// Whole processes, against those of the release that `./dev bench` builds.

using namespace test;

namespace {

/// The time is what `longer` adds to `shorter`, for each of so many things, which leaves out starting and reading.
void timeExtra(benchmark::State &state, const QString &program, const QStringList &shorter, const QStringList &longer,
               double things)
{
    const auto secondsOf = [&](const QStringList &arguments) {
        QProcess process;
        QElapsedTimer clock;
        clock.start();
        process.start(buildPath(program), arguments);
        if (exitStatusOf(process) != 0)
            state.SkipWithError(qPrintable(program + " failed: " + process.readAllStandardError()));
        return 1e-9 * static_cast<double>(clock.nsecsElapsed());
    };
    // The first compiles the shaders.
    secondsOf(shorter);
    while (state.KeepRunning()) {
        const double before = secondsOf(shorter);
        const double seconds = (secondsOf(longer) - before) / things;
        state.SetIterationTime(seconds);
        state.counters["frames"] = 1 / seconds;
    }
}

void render(benchmark::State &state, const QString &program, QString (*input)(), const QStringList &output)
{
    QDir().mkpath(scratch("frames"));
    const QStringList arguments = QStringList{"render", input(), scratch("frames/" + output.front())} + output.mid(1)
                                  << "--frames";
    timeExtra(state, program, arguments + QStringList("70:70"), arguments + QStringList("70:100"), 30);
}

/// For a simulated second.
void simulateLargest(benchmark::State &state, const QString &program, const QByteArray &node, double seconds)
{
    const QStringList arguments{"particles", writeFile(scratch("heavy.anim"), R"({"nodes": [)" + node + "]}"),
                                scratch("heavy.csv"), "--at"};
    timeExtra(state, program, arguments + QStringList("0"), arguments + QStringList(QString::number(seconds)), seconds);
}

/// The release's own, so that both draw the same scene.
QString releasedFountainPath()
{
    return buildPath("released/resources/examples/fountain.anim");
}

void workbench(benchmark::State &state)
{
    timeInBlender(state, "blender_model.py", "frames", {modelPath(), "render"});
}

template <typename... Arguments>
std::string added(const std::string &name, int iterations, const Arguments &...arguments)
{
    benchmark::RegisterBenchmark(name.c_str(), arguments...)
        ->UseManualTime()
        ->Iterations(iterations)
        ->Unit(benchmark::kMillisecond);
    return name;
}

const bool hasReleasedTargets = [] {
    const QString now = "marey";
    const QString then = "released/build/marey";
    for (const auto &[name, input] :
         {std::pair(std::string("figure"), &walkPath), {"fountain", &releasedFountainPath}}) {
        const QStringList pictures("f_###.png");
        const std::string before = added("renderReleased/" + name, 2, &render, then, input, pictures);
        addTargets({{"A 720p picture of the " + name + ": the release against this", before,
                     added("render/" + name, 2, &render, now, input, pictures), Bound::AtLeast, 2},
                    {"The same against a draft", before,
                     added("renderDraft/" + name, 2, &render, now, input, pictures + QStringList("--draft")),
                     Bound::AtLeast, 5}});
        added("renderVideoReleased/" + name, 1, &render, then, input, QStringList("f.mp4"));
        added("renderVideo/" + name, 1, &render, now, input, QStringList("f.mp4"));
    }
    addTargets({{"Frames a second of a skinned character: marey render against Blender's Workbench",
                 added("render/model", 1, &render, now, &modelPath, QStringList{"f_###.png", "--fps", "240"}),
                 added("renderWorkbench", 1, &workbench), Bound::AtLeast, 1, "frames"}});
    for (const auto &[name, node] :
         {std::pair<std::string, QByteArray>("cloth", R"({"type": "cloth", "rows": 128, "columns": 128})"),
          {"flock", R"({"type": "boids", "count": 1000000})"}}) {
        addTargets({{"The largest " + name + ": the release against this",
                     added("largestReleased/" + name, 1, &simulateLargest, then, node, 0.25),
                     added("largest/" + name, 1, &simulateLargest, now, node, 0.25), Bound::AtLeast, 5}});
    }
    return true;
}();

} // namespace

} // namespace marey::bench
