#include "app/gui/AnimationPanel.h"
#include "tests/bench/Target.h"
#include "tests/support/Input.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/inspector/Inspector.h"
#include "widgets/tree/TreePanel.h"

#include <QApplication>

#include <malloc.h>

#include <numbers>
#include <random>

namespace marey::bench {

using namespace scene;
using namespace test;

namespace {

/// 32 joints with three angles each at 120 Hz, swinging about once a second, with a little noise.
Scene capture(int samples)
{
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    Clip clip{.id = ClipId("take"), .frameCount = samples};
    std::vector<Node> nodes{makeNode("figure", "character")};
    nodes[0].strips.push_back({clip.id});
    for (int joint = 0; joint < 32; ++joint) {
        const QString name = QString::number(joint);
        nodes.push_back(makeNode(name, "joint", "figure", {{"bind", name}}));
        for (const char *axis : {"rotation.x", "rotation.y", "rotation.z"}) {
            const double middle = 60 * unit(random);
            const double swing = 30 * unit(random);
            const double phase = 3 * unit(random);
            std::vector<double> values(samples);
            for (int frame = 0; frame < samples; ++frame)
                values[frame] =
                    middle + swing * std::sin(2 * std::numbers::pi * frame / 130 + phase) + 0.3 * unit(random);
            clip.tracks[name][axis] = values;
        }
    }
    return makeScene(nodes, {120, clip.length()}).withClip(clip);
}

void repaintGraph(benchmark::State &state)
{
    gui::Session session(catalog());
    session.document.reset(capture(static_cast<int>(state.range(0))), {}, {});
    gui::AnimationPanel panel(session);
    panel.resize(1200, 420);
    auto &canvas = *panel.findChild<graph::CurveCanvas *>();
    activate(canvas);
    document::Selection joints;
    for (const int index : session.document.scene().childrenOf(0))
        joints.nodes.push_back(session.document.scene().node(index).id);
    session.workspace.setSelection(joints);

    double direction = 1;
    while (state.KeepRunning()) {
        // Panning makes it draw the curves again, instead of the picture that it keeps.
        canvas.pan({direction = -direction, 0});
        canvas.repaint();
    }
    state.counters["channels"] = static_cast<double>(canvas.model().channels().size());
}

/// Every view but the viewport, whose picture has the whole scene in it, showing one of many keyed nodes.
struct KeyedScene {
    explicit KeyedScene(int count)
    {
        std::vector<Key> keys(40);
        for (int i = 0; i < std::ssize(keys); ++i)
            keys[i] = {i / 10.0, std::sin(i)};
        std::vector<Node> nodes;
        for (int i = 0; i < count; ++i) {
            nodes.push_back(makeNode(QString::number(i), "group", i < 10 ? QString() : QString::number(i / 10 - 1)));
            nodes.back().curves[dragged.channel] = makeCurve(keys);
        }
        session.document.reset(makeScene(nodes), {}, {});
        session.workspace.setSelection({.channels = {dragged}});
        panel.resize(1200, 420);
        tree.show();
        inspector.show();
        activate(canvas);
    }

    QPointF keyPosition() const
    {
        const Key &key = session.document.scene().find(dragged.node)->curve(dragged.channel)->keys[20];
        return canvas.position(dragged, key.time, key.value);
    }

    const ChannelRef dragged = channel("5", "translation.y");
    gui::Session session{catalog()};
    tree::TreePanel tree{session.workspace};
    inspector::Inspector inspector{session.workspace};
    gui::AnimationPanel panel{session};
    graph::CurveCanvas &canvas = *panel.findChild<graph::CurveCanvas *>();
};

void dragKey(benchmark::State &state)
{
    KeyedScene keyed(static_cast<int>(state.range(0)));
    const QPointF start = keyed.keyPosition();
    press(keyed.canvas, start);
    for (int move = 0; state.KeepRunning(); ++move) {
        moveTo(keyed.canvas, start + QPointF(0, 10 + move % 20));
        QApplication::processEvents();
    }
    release(keyed.canvas, start);

    // What the heap gives back when the history is dropped is what the history held.
    constexpr int drags = 200;
    keyed.session.document.undoStack().clear();
    for (int i = 0; i < drags; ++i)
        drag(keyed.canvas, keyed.keyPosition(), keyed.keyPosition() + QPointF(0, i % 2 == 0 ? 24 : -24));
    const int steps = keyed.session.document.undoStack().count();
    const std::size_t held = mallinfo2().uordblks;
    keyed.session.document.undoStack().clear();
    state.counters["bytesPerStep"] = static_cast<double>(held - mallinfo2().uordblks) / steps;
    if (steps != drags)
        state.SkipWithError("The drags did not each make an undo step");
}

BENCHMARK(repaintGraph)->Arg(2700)->Arg(27'000)->UseRealTime()->MinTime(2)->Unit(benchmark::kMillisecond);
BENCHMARK(dragKey)->Arg(100)->Arg(10'000)->UseRealTime()->Iterations(300)->Unit(benchmark::kMillisecond);

const bool hasGraphTargets = addTargets({
    {"Repainting 96 channels: 27,000 samples against 2,700", "repaintGraph/27000", "repaintGraph/2700", Bound::AtMost,
     2},
    {"A move of a dragged key: 10,000 nodes against 100", "dragKey/10000", "dragKey/100", Bound::AtMost, 1.5},
    {"Undo memory of a drag: 10,000 nodes against 100", "dragKey/10000", "dragKey/100", Bound::AtMost, 1.5,
     "bytesPerStep"},
});

} // namespace

} // namespace marey::bench
