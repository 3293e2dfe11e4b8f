#include "model/edit/clips/Retarget.h"
#include "model/io/Files.h"
#include "tests/bench/Files.h"
#include "tests/bench/Peers.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"

#include <QFileInfo>
#include <QProcess>

namespace marey::bench {

namespace {

scene::Scene opened(const QString &path)
{
    Progress progress;
    return *io::readScene(path, test::catalog(), {}, progress);
}

/// The real capture of 2,752 frames, or without it the Walker example.
QString humanTakePath()
{
    static const QString real = test::testDataPath("mocap/bvh/cgspeed_mb_01_01.bvh");
    static const QString made = scratch("walker.bvh");
    if (!QFileInfo::exists(real) && !QFileInfo::exists(made))
        QProcess::execute(test::buildPath("marey"),
                          {"convert", test::sourcePath("resources/examples/walker.anim"), made, "--fps", "120"});
    return QFileInfo::exists(real) ? real : made;
}

/// From one clip to the other, with the fitting of shapes to the skin. The take is played there and back, so many
/// times.
void retargetClip(benchmark::State &state)
{
    const scene::Scene take = opened(humanTakePath());
    const scene::Scene model = opened(modelPath());
    const eval::Binding binding(take, test::catalog(), 0);
    const animation::Motion once = *binding.motionOf({{.firstFrame = 1}, take.clips()[0]});
    animation::Motion motion(once.fps, once.frameCount * static_cast<int>(state.range()), once.pose(0));
    for (int frame = 0; frame < motion.frameCount; ++frame)
        motion.setPose(frame,
                       once.pose(frame / once.frameCount % 2 == 0 ? frame % once.frameCount
                                                                  : once.frameCount - 1 - frame % once.frameCount));
    const scene::Clip clip = edit::clipOf(binding.skeleton(), motion, "take");
    while (state.KeepRunning())
        benchmark::DoNotOptimize(
            edit::retargetedClip({take, test::catalog(), 0}, clip, {model, test::catalog(), 0})->frameCount);
    state.counters["frames"] = {static_cast<double>(state.iterations() * clip.frameCount), benchmark::Counter::kIsRate};
}

void threeRetargetClip(benchmark::State &state)
{
    timeInPeer(state, "node",
               {test::sourcePath("tests/bench/three_retarget.js"), test::buildPath("peers/node_modules/three"),
                humanTakePath(), modelPath()},
               "frames");
}

BENCHMARK(retargetClip)->Arg(1)->Arg(10)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(threeRetargetClip)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

const bool hasRetargetTargets = addTargets({
    {"Frames a second of retargeting with contacts, against three.js's retargetClip without", "retargetClip/1",
     "threeRetargetClip", Bound::AtLeast, 5, "frames"},
    {"Retargeting ten times the frames", "retargetClip/10", "retargetClip/1", Bound::AtMost, 12},
});

} // namespace

} // namespace marey::bench
