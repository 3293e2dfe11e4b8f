#include "model/document/NodeCommands.h"
#include "model/io/Files.h"
#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "tests/bench/Window.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <random>

namespace marey::bench {

using namespace scene;
using namespace test;

namespace {

QString saved(const Scene &scene, const QString &path)
{
    Progress progress;
    if (const Result<> result = io::writeScene(scene, catalog(), path, progress); !result)
        qFatal("%s", qPrintable(result.error().toString()));
    return path;
}

/// Spheres, boxes and joints in turn, each with five keys, and all in view. `parentOf` gives -1 for the first alone.
QString writeNodes(const QString &name, int count, double spread, int (*parentOf)(int))
{
    std::mt19937 random(1);
    std::uniform_real_distribution<double> place(-spread, spread);
    std::vector<Node> nodes;
    for (int i = 0; i < count; ++i) {
        Node node = makeNode(QString::number(i), i % 3 == 2 ? "joint" : "mesh",
                             i == 0 ? QString() : QString::number(parentOf(i)),
                             {{"translation", Vec3{place(random), 0, place(random)}}});
        if (node.type == u"mesh") {
            node.values["shape"] = QString(i % 3 == 0 ? "sphere" : "box");
            node.values["size"] = Vec3{0.2, 0.2, 0.2};
        } else {
            node.values["tip"] = Vec3{0, 0.4, 0};
        }
        std::vector<Key> keys(5);
        for (int second = 0; second < 5; ++second)
            keys[second] = {1.0 * second, 0.02 * (spread + place(random))};
        node.curves["translation.y"] = makeCurve(keys);
        nodes.push_back(std::move(node));
    }
    return saved(makeScene(nodes), scratch(QString("%1%2.anim").arg(name).arg(count)));
}

using Writer = QString (*)(int size);

/// Ten children to a node.
QString nodes(int count)
{
    return writeNodes("tree", count, 8, [](int i) { return (i - 1) / 10; });
}

/// All under one node.
QString siblings(int count)
{
    return writeNodes("siblings", count, 16, [](int) { return 0; });
}

/// Chains of 900, which is near the greatest depth allowed.
QString chains(int count)
{
    return writeNodes("chains", count, 0.5, [](int i) { return i % 900 == 1 ? 0 : i - 1; });
}

/// Shows the file, with an animated node selected, so that the inspector and the graph have work to do.
class Opened : public Window
{
public:
    Opened(const benchmark::State &state, Writer write)
    {
        open(write(static_cast<int>(state.range(0))));
        session().workspace.setSelection({{scene().node(2).id}});
        show();
    }
};

/// From the file on disk to its first picture, in a window that was empty.
void open(benchmark::State &state, Writer write)
{
    const QString path = write(static_cast<int>(state.range(0)));
    Window window;
    while (state.KeepRunning()) {
        window.open(path);
        state.PauseTiming();
        window.session().document.reset({}, {}, {});
        window.show();
        state.ResumeTiming();
    }
}

/// A jump of the playhead to any frame.
void scrub(benchmark::State &state, Writer write)
{
    const Opened window(state, write);
    std::mt19937 random(1);
    std::uniform_int_distribution<int> frame(0, window.scene().timing().lastFrame());
    while (state.KeepRunning()) {
        window.session().workspace.setFrameNumber(frame(random));
        window.show();
    }
}

/// Of the costliest step that there is: it brings back everything.
void undo(benchmark::State &state, Writer write)
{
    Opened window(state, write);
    const Scene whole = window.scene(); // NOLINT(performance-unnecessary-copy-initialization): edits replace it.
    while (state.KeepRunning()) {
        state.PauseTiming();
        window.session().workspace.setSelection({{whole.node(0).id}});
        document::deleteSelection(window.session().workspace);
        window.show();
        const bool wasEmpty = window.scene().nodeCount() == 0;
        state.ResumeTiming();
        window.session().document.undoStack().undo();
        window.show();
        if (!wasEmpty || window.scene() != whole)
            state.SkipWithError("Undo did not bring back a deleted scene");
    }
}

/// Select All, then a step of the playhead, then Delete, each until it is on the screen.
void selectAndDelete(benchmark::State &state, Writer write)
{
    Opened window(state, write);
    while (state.KeepRunning()) {
        window.choose("Select All");
        window.session().playback.step(1);
        window.show();
        document::deleteSelection(window.session().workspace);
        window.show();
        state.PauseTiming();
        if (window.scene().nodeCount() != 0)
            state.SkipWithError("Not all was deleted");
        window.session().document.undoStack().undo();
        window.show();
        state.ResumeTiming();
    }
}

void save(benchmark::State &state, Writer write)
{
    const Opened window(state, write);
    while (state.KeepRunning())
        saved(window.scene(), scratch("saved.anim"));
}

/// Registers a job at a size and at ten times that size, and the target between them.
void addJob(const std::string &name, const std::string &claim, void (*job)(benchmark::State &, Writer), Writer write,
            int size, int iterations)
{
    benchmark::RegisterBenchmark(name.c_str(), job, write)
        ->Arg(size)
        ->Arg(10L * size)
        ->MeasureProcessCPUTime()
        ->UseRealTime()
        ->Iterations(iterations)
        ->Unit(benchmark::kMillisecond);
    addTargets({{claim, name + '/' + std::to_string(10 * size), name + '/' + std::to_string(size), Bound::AtMost, 12}});
}

void addJobs(const std::string &name, const std::string &sizes, Writer write, int size)
{
    addJob("open" + name, "Opening " + sizes, open, write, size, 3);
    addJob("scrub" + name, "Scrubbing " + sizes, scrub, write, size, 10);
    addJob("undo" + name, "Undoing a deletion of " + sizes, undo, write, size, 3);
    addJob("delete" + name, "Selecting all and deleting " + sizes, selectAndDelete, write, size, 2);
    addJob("save" + name, "Saving " + sizes, save, write, size, 6);
}

const bool hasWindowTargets = [] {
    addJobs("LargeTake", "100,000 frames against 10,000", writeTake, 10'000);
    addJobs("LargeTree", "10,000 nodes against 1,000, ten to a parent", nodes, 1000);
    addJobs("LargeRow", "10,000 nodes against 1,000, all siblings", siblings, 1000);
    addJobs("LargeChains", "10,000 nodes against 1,000, 900 deep", chains, 1000);
    return true;
}();

} // namespace

} // namespace marey::bench
