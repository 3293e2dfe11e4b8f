#include "app/gui/Panels.h"
#include "app/gui/files/Examples.h"
#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "tests/bench/Window.h"
#include "tests/support/Support.h"

#include <QEventLoop>
#include <QTimer>

#include <sys/resource.h>

namespace marey::bench {

namespace {

QString firstExamplePath()
{
    return gui::firstExample().path;
}

QString fountainPath()
{
    return test::sourcePath("resources/examples/fountain.anim");
}

/// One frame after another, each until the whole window shows it.
void play(benchmark::State &state, QString (*path)())
{
    Window window;
    window.open(path());
    const int frames = window.scene().timing().lastFrame();
    for (int frame = frames / 4; state.KeepRunning(); ++frame) {
        window.session().workspace.setFrameNumber(frame % frames);
        window.show();
    }
}

/// Unlike QTest::qWait, it does not wake up to poll.
void runEventsFor(std::chrono::seconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// How often any thread of this process has gone to sleep, and for how many seconds they have all run.
std::pair<double, double> usage()
{
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    return {static_cast<double>(used.ru_nvcsw), static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

/// After it has played, with a node selected and the Problems panel open.
void idle(benchmark::State &state, QString (*path)())
{
    constexpr std::chrono::seconds watched(4);
    Window window;
    window.open(path());
    window.session().workspace.setSelection({{window.scene().node(1).id}});
    window.widget().panels().showProblems();
    window.session().playback.setPlaying(true);
    runEventsFor(std::chrono::seconds(1));
    window.session().playback.setPlaying(false);
    runEventsFor(std::chrono::seconds(2));
    while (state.KeepRunning()) {
        const auto [sleepsBefore, secondsBefore] = usage();
        runEventsFor(watched);
        const auto [sleeps, seconds] = usage();
        // The wait itself is one sleep.
        state.counters["wakeUps"] = sleeps - sleepsBefore - 1;
        state.counters["coreShare"] = (seconds - secondsBefore) / watched.count();
    }
}

void asFrames(benchmark::internal::Benchmark *run)
{
    run->MeasureProcessCPUTime()->UseRealTime()->Iterations(40)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(play, capture, walkPath)->Apply(asFrames);
BENCHMARK_CAPTURE(play, model, modelPath)->Apply(asFrames);
BENCHMARK_CAPTURE(play, example, firstExamplePath)->Apply(asFrames);
BENCHMARK_CAPTURE(play, fountain, fountainPath)->Apply(asFrames);
BENCHMARK_CAPTURE(idle, capture, walkPath)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(idle, fountain, fountainPath)->Iterations(1)->Unit(benchmark::kMillisecond);

const bool hasViewportTargets = addTargets({
    {"Wake-ups in 4 s of an idle window with a capture", "idle/capture", {}, Bound::AtMost, 0, "wakeUps"},
    {"Wake-ups in 4 s of an idle window with particles", "idle/fountain", {}, Bound::AtMost, 0, "wakeUps"},
    {"Share of a core that an idle window with a capture uses", "idle/capture", {}, Bound::AtMost, 0.001, "coreShare"},
    {"Share of a core that an idle window with particles uses", "idle/fountain", {}, Bound::AtMost, 0.001, "coreShare"},
});

} // namespace

} // namespace marey::bench
