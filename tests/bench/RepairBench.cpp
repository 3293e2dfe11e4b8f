#include "model/edit/clips/Repair.h"
#include "model/io/Files.h"
#include "tests/bench/Target.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace marey::bench {

using namespace scene;
using namespace test;

namespace {

/// A 120 Hz walk of this many seconds that skates, and jitters in every joint.
Scene faultyWalk(double seconds)
{
    const QTemporaryDir folder;
    const SmplClip clip{.fps = 120, .seconds = seconds, .skate = 0.15, .noise = 1};
    Progress progress;
    return *io::readScene(writeFile(folder.filePath("walk.bvh"), clip.bvh()), catalog(), {}, progress);
}

/// `work` says whether it succeeded.
void measure(benchmark::State &state, const std::function<bool(const Scene &, Progress &)> &work)
{
    const auto seconds = static_cast<double>(state.range(0));
    const Scene scene = faultyWalk(seconds);
    for ([[maybe_unused]] const auto iteration : state) {
        Progress progress;
        if (!work(scene, progress))
            state.SkipWithError("It found nothing to do");
    }
    state.counters["speed"] = {seconds, benchmark::Counter::kIsIterationInvariantRate};
}

void checkMotion(benchmark::State &state)
{
    measure(state, [](const Scene &scene, Progress &progress) {
        return !eval::check(scene, catalog(), scene.node(0).id, {}, progress)->findings.empty();
    });
}

void fixMotion(benchmark::State &state)
{
    measure(state, [](const Scene &scene, Progress &progress) {
        return edit::repair(scene, catalog(), scene.node(0).id, {}, {}, progress)->scene != scene;
    });
}

/// The yardstick: a motion plays one of its seconds in a second.
void playingSpeed(benchmark::State &state)
{
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["speed"] = 1;
}

BENCHMARK(checkMotion)->Arg(20)->Arg(200)->UseRealTime()->MinTime(3)->Unit(benchmark::kMillisecond);
BENCHMARK(fixMotion)->Arg(20)->Arg(200)->UseRealTime()->MinTime(3)->Unit(benchmark::kMillisecond);
BENCHMARK(playingSpeed)->Iterations(1);

const bool hasRepairTargets = addTargets({
    {"Checking a motion, against playing it", "checkMotion/20", "playingSpeed", Bound::AtLeast, 20, "speed"},
    {"Fixing a motion, against playing it", "fixMotion/20", "playingSpeed", Bound::AtLeast, 20, "speed"},
    {"Checking a take ten times as long", "checkMotion/200", "checkMotion/20", Bound::AtMost, 14},
    {"Fixing a take ten times as long", "fixMotion/200", "fixMotion/20", Bound::AtMost, 14},
});

} // namespace

} // namespace marey::bench
