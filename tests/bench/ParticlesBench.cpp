#include "model/eval/simulation/Simulations.h"
#include "tests/bench/Peers.h"
#include "tests/bench/Target.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::bench {

using namespace test;
using plugin::Vec3;

namespace {

// blender_particles.py builds the same scene.
constexpr double lifetime = 4;
constexpr int stepsPerSecond = 60;

/// A fountain over a sphere on a floor. Once it is full it has particles in flight, bouncing and sliding, and as many
/// are born as die.
scene::Scene fountain(double count)
{
    return makeScene(
        {makeNode("fountain", "particles", {},
                  {{"translation", Vec3{0, 2, 0}},
                   {"velocity", Vec3{0, 4, 0}},
                   {"spread", 15.0},
                   {"period", 100 * lifetime / count},
                   {"burst", 100.0},
                   {"lifetime", lifetime},
                   {"drag", 0.1},
                   {"restitution", 0.6},
                   {"radius", 0.02}}),
         makeNode("floor", "plane-collider"),
         makeNode("boulder", "sphere-collider", {}, {{"translation", Vec3{0.3, 0.5, 0}}, {"radius", 0.5}})});
}

/// Each iteration is a seek of ten seconds, with its births, its deaths and the copy that is handed out.
void simulate(benchmark::State &state, const char *code, int threads)
{
    constexpr int seconds = 10;
    const auto count = static_cast<double>(state.range(0));
    qputenv("MAREY_SIMD", code);
    eval::Simulations simulations(catalog(), {.checkpointBytes = 0, .threads = threads});
    simulations.setScene(fountain(count));
    qunsetenv("MAREY_SIMD");
    const auto seek = [&](double time) { return simulations.towards(time, [](double) { return true; }).at(0).state; };
    double time = lifetime;
    auto latest = seek(time);
    for ([[maybe_unused]] auto iteration : state)
        latest = seek(time += seconds);
    if (!latest || std::ssize(latest->particles()) != state.range(0)) {
        state.SkipWithError("The fountain does not hold the particles that it should");
        return;
    }
    state.counters["particleSteps"] = {count * seconds * stepsPerSecond, benchmark::Counter::kIsIterationInvariantRate};
    state.counters["bytes"] = static_cast<double>(latest->bytes());
}

void particles(benchmark::State &state)
{
    simulate(state, "", 0);
}
void particlesScalar(benchmark::State &state)
{
    simulate(state, "scalar", 0);
}
void particlesBaseline(benchmark::State &state)
{
    simulate(state, "baseline", 0);
}
void particlesAvx2(benchmark::State &state)
{
    simulate(state, "avx2", 0);
}

void particlesOneThread(benchmark::State &state)
{
    simulate(state, "", 1);
}

void particlesBlender(benchmark::State &state)
{
    timeInBlender(state, "blender_particles.py", "particleSteps");
}

BENCHMARK(particles)->Arg(100'000)->Arg(1'000'000)->UseRealTime()->MinTime(2)->Unit(benchmark::kMillisecond);
BENCHMARK(particlesScalar)->Arg(100'000)->UseRealTime()->MinTime(2)->Unit(benchmark::kMillisecond);
BENCHMARK(particlesBaseline)->Arg(100'000)->UseRealTime()->MinTime(1)->Unit(benchmark::kMillisecond);
BENCHMARK(particlesAvx2)->Arg(100'000)->UseRealTime()->MinTime(1)->Unit(benchmark::kMillisecond);
BENCHMARK(particlesOneThread)->Arg(100'000)->UseRealTime()->MinTime(1)->Unit(benchmark::kMillisecond);
BENCHMARK(particlesBlender)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

const bool hasParticlesTargets = addTargets({
    {"Particle steps a second: Marey against Blender", "particles/100000", "particlesBlender", Bound::AtLeast, 350,
     "particleSteps"},
    {"Particle steps a second: vector against scalar code", "particles/100000", "particlesScalar/100000",
     Bound::AtLeast, 5, "particleSteps"},
    {"Time for 1,000,000 particles against 100,000", "particles/1000000", "particles/100000", Bound::AtMost, 12},
    {"Memory for 1,000,000 particles against 100,000", "particles/1000000", "particles/100000", Bound::AtMost, 11,
     "bytes"},
});

} // namespace

} // namespace marey::bench
