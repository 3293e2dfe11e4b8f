#include "app/gui/files/Opener.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "tests/bench/Window.h"
#include "tests/support/Support.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

namespace marey::bench {

// How long input has to wait, with the most that a scene may hold.

using namespace scene;
using namespace test;

namespace {

/// The longest that the event loop is kept from a timer in these milliseconds.
double longestWait(int milliseconds, const std::function<void()> &start)
{
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticks;
    ticks.callOnTimeout([&] { longest = std::max(longest, sinceTick.restart()); });
    QEventLoop loop;
    QTimer::singleShot(0, &loop, start);
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    ticks.start(5);
    sinceTick.start();
    loop.exec();
    return 1e-3 * static_cast<double>(std::max(longest, sinceTick.elapsed()));
}

/// Opens so many copies of a node, plays them, and closes the window.
void heavy(benchmark::State &state, const QByteArray &node, int count)
{
    QByteArrayList nodes;
    for (int at = 0; at < count; ++at)
        nodes << QByteArray(node).replace('#', QByteArray::number(at));
    const QString path = writeFile(scratch("heavy.anim"), R"({"length": 6, "nodes": [)" + nodes.join(',') + "]}");
    while (state.KeepRunning()) {
        auto window = std::make_unique<Window>();
        // Its first pictures compile the shaders.
        window->open(sourcePath("resources/examples/fountain.anim"));
        window->session().workspace.setTime(1);
        longestWait(1000, [] {});
        window->session().document.reset({}, {}, {});
        state.counters["wait"] = longestWait(8000, [&] { window->widget().opener().open(path); });
        QElapsedTimer closing;
        closing.start();
        window.reset();
        state.counters["quit"] = 1e-3 * static_cast<double>(closing.elapsed());
    }
}

/// Every curve of a walk of five minutes, with both overlays.
void overlays(benchmark::State &state)
{
    const edit::NodeEdit path = *edit::addPath(Scene(), catalog(), "path", {{0, {0, 0, 0}}, {300, {0, 0, 400}}});
    Window window;
    window.session().document.reset(edit::addWalker(path.scene, catalog(), path.nodes.front())->scene, {}, {});
    document::Selection joints;
    for (const NodePtr &node : window.scene().nodes()) {
        if (isJoint(*node))
            joints.nodes.push_back(node->id);
    }
    window.show();
    while (state.KeepRunning()) {
        double longest = longestWait(500, [&] { window.session().workspace.setSelection(joints); });
        for (const char *overlay : {"Velocity", "Acceleration"})
            longest = std::max(longest, longestWait(500, [&] { window.choose(overlay); }));
        state.counters["wait"] =
            std::max(longest, longestWait(2000, [&] { window.session().playback.setPlaying(true); }));
    }
}

const bool hasWaitTargets = [] {
    const auto add = [](const std::string &name, const auto &...arguments) {
        benchmark::RegisterBenchmark(("wait/" + name).c_str(), arguments...)
            ->Iterations(1)
            ->UseRealTime()
            ->Unit(benchmark::kSecond);
        addTargets({{"Seconds that input waits with the " + name, "wait/" + name, {}, Bound::AtMost, 0.2, "wait"}});
    };
    for (const auto &[name, node, count] :
         {std::tuple<std::string, QByteArray, int>("cloth", R"({"type": "cloth", "rows": 128, "columns": 128})", 1),
          {"flock", R"({"type": "boids", "count": 1000000})", 1},
          {"emitters", R"({"name": "p#", "type": "particles", "burst": 9000})", 40},
          {"formulas",
           R"({"name": "f#", "type": "mesh", "shape": "formula", "resolution": 1024, "y": "noise(u,v,t)+#"})", 40}}) {
        add(name, &heavy, node, count);
        addTargets({{"Seconds to close the window then", "wait/" + name, {}, Bound::AtMost, 1, "quit"}});
    }
    add("overlays", &overlays);
    return true;
}();

} // namespace

} // namespace marey::bench
