#include "model/eval/looks/BoundMesh.h"
#include "model/io/Files.h"
#include "tests/bench/Files.h"
#include "tests/bench/Peers.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"

namespace marey::bench {

namespace {

/// A pose between frames, with every vertex placed.
void skinnedPose(benchmark::State &state)
{
    Progress progress;
    const eval::CompiledScene compiled(*io::readScene(modelPath(), test::catalog(), {}, progress), test::catalog());
    const std::vector<eval::BoundMesh> meshes = eval::bindMeshes(compiled);
    eval::Frame frame;
    std::vector<Eigen::Vector3f> positions;
    for (int number = 0; state.KeepRunning(); ++number) {
        frame.evaluate(compiled, (number % 20 + 0.4) / 24);
        for (const eval::BoundMesh &bound : meshes) {
            const assets::PosedMesh posed = bound.posed(frame);
            for (const assets::Surface &surface : bound.mesh->surfaces)
                posed.place(surface, kinematics::Vector3::Zero(), positions);
            benchmark::DoNotOptimize(positions.data());
        }
    }
    state.counters["poses"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}

void blenderModel(benchmark::State &state, const char *job)
{
    timeInBlender(state, "blender_model.py", "poses", {modelPath(), job});
}

BENCHMARK(skinnedPose)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(blenderModel, pose, "pose")->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(blenderModel, import, "import")->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);

const bool hasModelTargets = addTargets({
    {"A pose with all its vertices skinned, against Blender's frame_set", "skinnedPose", "blenderModel/pose",
     Bound::AtLeast, 50, "poses"},
    {"Reading a character, as a whole process: marey info against assimp info", "mareyModelInfo", "assimpModelInfo",
     Bound::AtMost, 1},
    {"From launch to a character on the screen, against Blender's import alone", "mareyModelStart",
     "blenderModel/import", Bound::AtMost, 1.0 / 3},
    {"A frame of the window with a skinned character, against one with a capsule figure", "play/model", "play/capture",
     Bound::AtMost, 3},
});

} // namespace

} // namespace marey::bench
