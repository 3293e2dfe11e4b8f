#include "model/edit/clips/Library.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/io/Files.h"
#include "tests/bench/Target.h"
#include "tests/support/Support.h"
#include "widgets/render/OffscreenContext.h"
#include "widgets/render/Orbit.h"
#include "widgets/render/Renderer.h"

#include <benchmark/benchmark.h>

namespace marey::bench {

using namespace scene;

namespace {

constexpr int walkSeconds = 30;
const NodeId path("path");

/// A raw take on a winding path, at about its own speed.
Result<Scene> walkScene()
{
    Progress progress;
    Result<Scene> take = io::readScene(test::testDataPath("mocap/acclaim/08_01.amc"), test::catalog(), {}, progress);
    if (!take)
        return take;
    std::vector<PathPoint> points;
    for (int second = 0; second <= walkSeconds; second += 2)
        points.push_back(
            {static_cast<double>(second), {2 * std::sin(second * 0.6), 0, 1.3 * (second - walkSeconds / 2.0)}});
    const NodeId character = take->node(scene::charactersOf(*take).front()).id;
    return edit::walkPath(edit::addPath(*take, test::catalog(), path.text(), points)->scene, test::catalog(), character,
                          path);
}

/// The same with a run and an idle in its library, at changing speeds, over a rolling field of 20,000 triangles.
Result<Scene> hikeScene()
{
    Result<Scene> scene = walkScene();
    const NodeId character = scene ? scene->node(scene::charactersOf(*scene).front()).id : NodeId();
    for (const char *file : {"mocap/acclaim/09_06.amc", "takes/locomotion/games105_idle.bvh"}) {
        Progress progress;
        const Result<Scene> take =
            scene ? io::readScene(test::testDataPath(file), test::catalog(), {}, progress) : scene;
        scene = take ? edit::importClips(*scene, test::catalog(), character, *take) : take;
    }
    if (!scene)
        return scene;
    Node way = *scene->find(path);
    std::vector<PathPoint> points = *way.points;
    for (PathPoint &point : points)
        point.position[2] = 1.9 * (point.time - walkSeconds / 2.0) + 6 * std::sin(point.time / 4);
    way.points = points;
    const Node field{.name = "field",
                     .type = "mesh",
                     .values = {{"shape", QString("formula")},
                                {"x", QString("16*u - 8")},
                                {"y", QString("0.5 * sin(40*v) * cos(3*u)")},
                                {"z", QString("80*v - 40")},
                                {"resolution", 100.0},
                                {"ground", true}}};
    return edit::addNode(scene->withNode(std::move(way)), field)->scene;
}

/// From the edit of one point to the first pose, as in a drag. With `posesAll`, to every frame of the animation.
void resolve(benchmark::State &state, const Result<Scene> &scene, bool posesAll)
{
    if (!scene) {
        state.SkipWithError(qPrintable(scene.error().toString()));
        return;
    }
    // One for all edits, as a document has.
    const eval::Context context(test::catalog());
    auto compiled = std::make_unique<eval::CompiledScene>(*scene, context);
    eval::Frame frame;
    static double nudge = 0;
    while (state.KeepRunning()) {
        const Scene moved = *edit::movePoint(*scene, context, path, 7, {nudge += 1e-5, 0, -1});
        compiled = std::make_unique<eval::CompiledScene>(moved, context, compiled.get());
        for (int number = 0; number <= (posesAll ? moved.timing().lastFrame() : 0); ++number)
            frame.evaluate(*compiled, moved.timing().timeOf(number));
        benchmark::DoNotOptimize(frame.world(1));
    }
}

void walkResolve(benchmark::State &state)
{
    resolve(state, walkScene(), false);
}

void walkResolveAndPose(benchmark::State &state)
{
    resolve(state, walkScene(), true);
}

void walkResolveOnGround(benchmark::State &state)
{
    resolve(state, hikeScene(), false);
}

void walkDuration(benchmark::State &state)
{
    while (state.KeepRunning())
        state.SetIterationTime(walkSeconds);
}

/// Copies side by side, each with its own time offset and speed.
Scene crowdOf(const Scene &one, int count)
{
    const int character = scene::charactersOf(one).front();
    std::vector<NodePtr> nodes{one.nodePtr(one.indexOf(path))};
    for (int copy = 0; copy < count; ++copy) {
        const auto own = [&](const NodeId &id) {
            return id.isEmpty() ? id : NodeId(id.text() + '#' + QString::number(copy));
        };
        for (int index = character; index < one.subtreeEnd(character); ++index) {
            Node node = one.node(index);
            node.id = own(node.id);
            node.parent = own(node.parent);
            if (index == character) {
                node.values["translation"] = Vec3{copy % 40 - 20.0, 0, 0};
                node.values["follow.delay"] = -0.17 * (copy % 97);
                node.values["follow.speed"] = 0.8 + 0.4 * copy / count;
            }
            nodes.emplace_back(std::move(node));
        }
    }
    return *one.withNodes(nodes);
}

/// A frame, from posing to pixels.
void walkCrowd(benchmark::State &state)
{
    const Result<Scene> one = walkScene();
    const auto context = render::OffscreenContext::create();
    const auto renderer = context ? render::Renderer::create() : context.error();
    if (!one || !renderer) {
        state.SkipWithError(qPrintable(one ? renderer.error().toString() : one.error().toString()));
        return;
    }
    const eval::CompiledScene compiled(crowdOf(*one, static_cast<int>(state.range())), test::catalog());
    eval::DrawableCollector collector(test::catalog());
    eval::Frame frame;
    const render::Camera camera = render::Orbit{kinematics::Vector3::Zero(), 20, 35, 60}.camera();
    const QSize size(960, 540);
    double time = 1;
    while (state.KeepRunning()) {
        frame.evaluate(compiled, time += 1.0 / 30);
        const auto draw = [&] {
            state.counters["draws"] = (*renderer)->render(collector.collect(frame), camera, size).drawCalls;
        };
        benchmark::DoNotOptimize((*context)->capture(size, draw));
    }
}

BENCHMARK(walkResolve)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(walkResolveOnGround)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(walkResolveAndPose)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(walkDuration)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(walkCrowd)->Arg(100)->Arg(1000)->UseRealTime()->Iterations(10)->Unit(benchmark::kMillisecond);

const bool hasWalkTargets = addTargets({
    {"A 30 s walk's duration against re-solving it after a path edit", "walkDuration", "walkResolve", Bound::AtLeast,
     500},
    {"The same, with all of its frames posed", "walkDuration", "walkResolveAndPose", Bound::AtLeast, 500},
    {"Re-solving it with three gaits, over hilly ground", "walkDuration", "walkResolveOnGround", Bound::AtLeast, 500},
    {"Time for a frame: 1,000 walking characters against 100", "walkCrowd/1000", "walkCrowd/100", Bound::AtMost, 12},
    {"Draw calls: 1,000 walking characters against 100", "walkCrowd/1000", "walkCrowd/100", Bound::AtMost, 1, "draws"},
});

} // namespace

} // namespace marey::bench
