#include "model/edit/clips/Reduce.h"
#include "model/io/Files.h"
#include "tests/bench/Target.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

namespace marey::bench {

using namespace scene;

namespace {

/// The take played forwards and backwards in turn, this many times in all.
Result<Scene> longTake(int times)
{
    Progress progress;
    Result<Scene> take =
        io::readScene(test::testDataPath("mocap/bvh/cgspeed_mb_01_01.bvh"), test::catalog(), {}, progress);
    if (!take)
        return take;
    Clip clip = *take->clips().front();
    for (auto &[key, track] : clip.tracks) {
        for (const auto &[channel, samples] : test::samplesOf(track)) {
            std::vector<double> once = *samples;
            std::vector<double> all;
            for (int time = 0; time < times; ++time, std::ranges::reverse(once))
                all.insert(all.end(), once.begin(), once.end());
            track[channel] = std::move(all);
        }
    }
    clip.frameCount *= times;
    return take->withTiming({clip.fps, clip.length()}).withClip(clip);
}

/// The arguments are the take's repeats and the tolerance in millimetres.
void reduce(benchmark::State &state)
{
    const Result<Scene> take = longTake(static_cast<int>(state.range(0)));
    Progress progress;
    while (state.KeepRunning()) {
        const Result<edit::ReduceEdit> made =
            take ? edit::reduceMotion(*take, test::catalog(), take->node(0).id, 1e-3 * state.range(1), progress)
                 : take.error();
        if (!made) {
            state.SkipWithError(qPrintable(made.error().toString()));
            return;
        }
        state.counters["keys"] = static_cast<double>(made->keys);
    }
}

/// Stands for the time that the take plays for.
void reducedTake(benchmark::State &state)
{
    const Result<Scene> take = longTake(1);
    if (!take)
        state.SkipWithError(qPrintable(take.error().toString()));
    while (state.KeepRunning())
        state.SetIterationTime(take->timing().length);
}

BENCHMARK(reduce)->Args({1, 10})->Args({1, 1})->Args({10, 10})->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(reducedTake)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

const bool hasReduceTargets = addTargets({
    {"Playing a take against reducing it to 10 mm", "reducedTake", "reduce/1/10", Bound::AtLeast, 20},
    {"Playing a take against reducing it to 1 mm", "reducedTake", "reduce/1/1", Bound::AtLeast, 20},
    {"Time to reduce a take ten times as long", "reduce/10/10", "reduce/1/10", Bound::AtMost, 13},
});

} // namespace

} // namespace marey::bench
