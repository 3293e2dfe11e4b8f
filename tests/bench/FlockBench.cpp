#include "model/eval/simulation/Simulations.h"
#include "tests/bench/Target.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::bench {

using namespace scene;
using namespace test;

namespace {

/// Half a second from a cold start, on one thread.
void simulate(benchmark::State &state, const Scene &scene)
{
    while (state.KeepRunning()) {
        eval::Simulations simulations(catalog(), {.checkpointBytes = 0, .threads = 1});
        simulations.setScene(scene);
        Progress progress;
        const auto systems = simulations.at(0.5, progress);
        if (!systems || systems->empty()) {
            state.SkipWithError("The scene could not be simulated");
            return;
        }
        state.counters["bytes"] = static_cast<double>(systems->front().state->bytes());
    }
}

void simulateFlock(benchmark::State &state, double radius)
{
    const auto count = static_cast<double>(state.range(0));
    simulate(state,
             makeScene({makeNode("flock", "boids", {}, {{"count", count}, {"startRadius", radius}, {"range", radius}}),
                        makeNode("ball", "sphere-collider")}));
}

/// As far apart as they like to be, however many there are.
void spreadFlock(benchmark::State &state)
{
    simulateFlock(state, 0.22 * std::cbrt(state.range(0)));
}

/// All within two metres, however many there are.
void crowdedFlock(benchmark::State &state)
{
    simulateFlock(state, 2);
}

void flag(benchmark::State &state)
{
    simulate(state,
             makeScene({makeNode("flag", "cloth", {}, {{"pin", QString("left-edge")}}), makeNode("wind", "wind")}));
}

BENCHMARK(spreadFlock)->Arg(5000)->Arg(50'000)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(crowdedFlock)->Arg(5000)->Arg(50'000)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(flag)->UseRealTime()->Unit(benchmark::kMillisecond);

const bool hasFlockTargets = addTargets({
    {"Time for a flock: 50,000 boids against 5,000", "spreadFlock/50000", "spreadFlock/5000", Bound::AtMost, 13},
    {"Time for a crowded flock: 50,000 boids against 5,000", "crowdedFlock/50000", "crowdedFlock/5000", Bound::AtMost,
     13},
    {"Memory of a flock: 50,000 boids against 5,000", "spreadFlock/50000", "spreadFlock/5000", Bound::AtMost, 10.5,
     "bytes"},
});

} // namespace

} // namespace marey::bench
