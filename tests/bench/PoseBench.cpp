#include "model/eval/Frame.h"
#include "model/io/Files.h"
#include "tests/bench/Peers.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"

#include <random>

namespace marey::bench {

namespace {

QString takePath()
{
    return test::testDataPath("mocap/bvh/cgspeed_mb_01_01.bvh");
}

/// Frame::evaluate, as playback and export call it, always between two samples.
void pose(benchmark::State &state, bool shuffled)
{
    Progress progress;
    const Result<scene::Scene> take = io::readScene(takePath(), test::catalog(), {}, progress);
    if (!take) {
        state.SkipWithError(qPrintable(take.error().toString()));
        return;
    }
    std::vector<double> times(take->timing().lastFrame());
    for (int frame = 0; frame < std::ssize(times); ++frame)
        times[frame] = (frame + 0.4) / take->timing().fps;
    if (shuffled)
        std::ranges::shuffle(times, std::mt19937(1));

    const eval::CompiledScene compiled(*take, test::catalog());
    eval::Frame frame;
    while (state.KeepRunningBatch(std::ssize(times))) {
        for (const double time : times) {
            frame.evaluate(compiled, time);
            benchmark::DoNotOptimize(frame.world(take->nodeCount() - 1));
        }
    }
    state.counters["poses"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}

void poseInOrder(benchmark::State &state)
{
    pose(state, false);
}

void poseAtRandom(benchmark::State &state)
{
    pose(state, true);
}

void poseBlender(benchmark::State &state)
{
    timeInBlender(state, "blender_pose.py", "poses", {takePath()});
}

BENCHMARK(poseInOrder)->UseRealTime()->MinTime(1);
BENCHMARK(poseAtRandom)->UseRealTime()->MinTime(1);
BENCHMARK(poseBlender)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

const bool hasPoseTargets = addTargets({
    {"Poses a second: Marey against Blender's frame_set", "poseInOrder", "poseBlender", Bound::AtLeast, 200, "poses"},
    {"Time for a pose: random order against playback order", "poseAtRandom", "poseInOrder", Bound::AtMost, 2},
});

} // namespace

} // namespace marey::bench
