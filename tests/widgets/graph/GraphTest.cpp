#include "tests/widgets/graph/Graph.h"

#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/DopeSheet.h"
#include "widgets/graph/Legend.h"
#include "widgets/graph/tools/HandleTool.h"

#include <QDialog>

#include <numbers>
#include <random>

namespace graph_test {

using namespace marey;
using namespace marey::test;
using scene::Handles;
using scene::Key;

namespace {

bool hasColorNear(const QImage &picture, QPointF at, const QColor &color)
{
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const QColor found = picture.pixelColor(at.toPoint() + QPoint(x, y));
            if (std::abs(found.red() - color.red()) + std::abs(found.green() - color.green()) < 90)
                return true;
        }
    }
    return false;
}

scene::Scene twoKeyedNodes()
{
    scene::Node ball = makeNode("ball");
    ball.curves["translation.x"] = makeCurve({{0, 0}, {1, 1000}});
    ball.curves["translation.y"] = makeCurve({{0, 0}, {1, 1}, {2, 0}});
    scene::Node stand = makeNode("stand");
    stand.curves["rotation.z"] = makeCurve({{1, 10}, {3, 20}});
    return makeScene({ball, stand});
}

} // namespace

class GraphTest : public QObject
{
    Q_OBJECT

private slots:
    void curvesAreDrawnWhereTheyAreInTheirAxisColour()
    {
        Graph g;
        const QImage picture = g.canvas.grab().toImage();
        QVERIFY(hasColorNear(picture, g.at(0.5, 2), common::colors::axes[1]));
        QVERIFY(hasColorNear(picture, g.at(3.7, 2), common::colors::axes[1]));
        QVERIFY(!hasColorNear(picture, g.at(2, 2), common::colors::axes[1]));
    }

    void aOneSampleSpikeShowsInADenseCapture()
    {
        scene::Clip clip = *legScene().clips()[0];
        clip.frameCount = 30'001;
        std::vector<double> samples(clip.frameCount, 0);
        samples[12'345] = 50;
        clip.tracks.clear();
        clip.tracks["shin"]["rotation.x"] = samples;
        Graph g(legScene().withClip(clip).withTiming({60, 500}), channel("shin", "rotation.x"));
        const QImage picture = g.canvas.grab().toImage();
        QVERIFY(hasColorNear(picture, g.at(12'345 / 60.0, 49), common::colors::axes[0]));
        QVERIFY(hasColorNear(picture, g.at(400, 0), common::colors::axes[0]));
        QVERIFY(!hasColorNear(picture, g.at(400, 25), common::colors::axes[0]));
    }

    void sampleBoundsMatchAPlainSearch()
    {
        std::mt19937 random(1);
        std::vector<double> samples(301);
        std::ranges::generate(samples, [&] { return static_cast<double>(random() % 100'000); });
        const graph::SampleBounds bounds(samples);
        for (int from = 0; from <= 300; ++from) {
            for (int to = from; to <= 300; ++to) {
                const auto [least, greatest] = std::minmax_element(samples.begin() + from, samples.begin() + to + 1);
                QVERIFY(bounds.between(from, to) == (Interval{*least, *greatest}));
            }
        }
    }

    void keysOnACaptureAreALocalOffsetThatCanBeMutedAndMerged()
    {
        Graph g(legScene(), channel("shin", "rotation.x"));
        g.workspace.setTime(1);
        key(g.canvas, Qt::Key_K);
        QCOMPARE(g.times(), (QList{0.75, 1.0, 1.25}));
        drag(g.canvas, g.at(1, 20), g.at(1.1, 35));
        g.workspace.setTime(1.1);
        VERIFY_NEAR(g.workspace.value(g.shown), 35, 0.2);
        QVERIFY(hasColorNear(g.canvas.grab().toImage(), g.at(1.5, 30), common::colors::axes[0]));

        key(g.canvas, Qt::Key_M);
        VERIFY_NEAR(g.workspace.value(g.shown), 22, 1e-9);
        VERIFY_CONTAINS(g.canvas.notes().join(' '), "Muted");
        key(g.canvas, Qt::Key_M);
        action(g.panel, "Merge Offsets into Capture").trigger();
        QVERIFY(g.document.scene().find(g.shown.node)->curves.empty());
        VERIFY_NEAR(g.workspace.value(g.shown), 35, 0.2);
    }

    void handlesTurnTogetherUntilBroken()
    {
        Graph g(twoKeyedNodes());
        click(g.canvas, g.at(1, 1));
        QCOMPARE(g.canvas.handles().size(), 2U);
        QVERIFY(action(g.panel, "Automatic").isChecked());
        drag(g.canvas, g.canvas.handles()[1].at, g.at(1.5, 0.5));
        QVERIFY(g.curve().keys[1].handles == Handles::Aligned);
        VERIFY_NEAR(g.curve().keys[1].slopeOut, -1, 0.03);
        QCOMPARE(g.curve().keys[1].slopeIn, g.curve().keys[1].slopeOut);

        drag(g.canvas, g.canvas.handles()[0].at, g.at(0.75, 0.5), Qt::LeftButton, Qt::ControlModifier);
        QVERIFY(action(g.panel, "Broken").isChecked());
        VERIFY_NEAR(g.curve().keys[1].slopeIn, 2, 0.08);
        VERIFY_NEAR(g.curve().keys[1].slopeOut, -1, 0.03);
        action(g.panel, "Flat").trigger();
        QVERIFY(g.curve().keys[1] == (Key{1, 1, Handles::Flat}));
        QCOMPARE(g.steps(), 3);
    }

    void theTypeMenuListsThePluginsAndSwitchingBackLosesNothing()
    {
        scene::Node node = makeNode("ball");
        node.curves["translation.y"] = makeCurve({{0, 0}, {1, 1, Handles::Broken, 2, -3}, {2, 0}});
        Graph g(makeScene({node}));
        for (const scene::CurveType &type : catalog().curveTypes()) {
            if (!type.evaluator)
                continue;

            for (QAction *entry : action(g.panel, "Curve Type").menu()->actions()) {
                if (entry->text() == type.info.label)
                    entry->trigger();
            }
            QCOMPARE(g.curve().type, type.info.id);
        }
        action(g.panel, "Hermite").trigger();
        QVERIFY(g.document.scene() == makeScene({node}));
    }

    void wrappingSaysWhenItOverridesTheLastKey()
    {
        Graph g(ballScene().withTiming({30, 3}));
        QVERIFY(g.canvas.notes().isEmpty());
        action(g.panel, "Wrap Curve").trigger();
        VERIFY_CONTAINS(g.canvas.notes().join(' '), "overrides the last key");
        action(g.panel, "Repeat with Offset").trigger();
        QVERIFY(g.curve().extension == scene::Extension::Offset);
        QVERIFY(!action(g.panel, "Wrap Curve").isChecked());
    }

    void fieldsSetExactTimesAndValues()
    {
        Graph g;
        click(g.canvas, g.at(1, 3));
        auto &time = *g.panel.findChild<common::NumberField *>("keyTime");
        QCOMPARE(time.value(), 30.0);
        type(time, "45");
        type(*g.panel.findChild<common::NumberField *>("keyValue"), "2,25");
        QVERIFY(g.curve().keys[1] == (Key{1.5, 2.25}));
        g.panel.setTimeUnit(common::TimeUnit::Seconds);
        QCOMPARE(time.value(), 1.5);
    }

    void gripsAndTheDialogScaleASelection()
    {
        Graph g;
        key(g.canvas, Qt::Key_A, Qt::ControlModifier);
        const QPointF grip(13, 0);
        drag(g.canvas, g.at(3, 2) + grip, g.at(1.5, 2) + grip);
        QCOMPARE(g.times(), (QList{0.0, 0.5, 1.5}));
        drag(g.canvas, g.at(0.75, 3) - grip.transposed(), g.at(0.75, 2) - grip.transposed());
        QCOMPARE(g.curve().keys[0].value, 1.0);
        VERIFY_NEAR(g.curve().keys[2].value, 1.5, 0.01);
        g.document.undoStack().setIndex(0);

        action(g.panel, "Scale Keys").trigger();
        auto &dialog = *g.panel.findChild<QDialog *>();
        const QList<common::NumberField *> fields = dialog.findChildren<common::NumberField *>();
        fields[0]->stepBy(10);
        fields[1]->stepBy(-20);
        dialog.accept();
        QCOMPARE(g.times(), (QList{0.0, 2.0, 6.0}));
        VERIFY_NEAR(g.curve().keys[0].value, 3, 1e-9);
        QCOMPARE(g.steps(), 1);
    }

    void normalisingGivesEveryCurveTheSameHeight()
    {
        Graph g(twoKeyedNodes());
        g.workspace.setSelection({{g.shown.node}});
        const ChannelRef x = channel("ball", "translation.x");
        QVERIFY(g.at(1, 1).y() - g.canvas.position(x, 1, 1000).y() > 200);
        key(g.canvas, Qt::Key_N);
        VERIFY_NEAR(g.at(1, 1).y(), g.canvas.position(x, 1, 1000).y(), 1);
        drag(g.canvas, g.at(2, 0), g.at(2, 0.5));
        VERIFY_NEAR(g.curve().keys[2].value, 0.5, 0.01);
    }

    void theLegendNamesCurvesUnderTheirNodesAndBesideTheGraph()
    {
        Graph g(legScene(), channel("hip", "translation.x"));
        g.workspace.setSelection({{NodeId("hip"), NodeId("shin")}});
        const auto &legend = *g.panel.findChild<graph::Legend *>();
        QCOMPARE(legend.labels(), QStringList({"hip", "Translation X", "shin", "Rotation X"}));
        QVERIFY(legend.mapToGlobal(legend.rect().topRight()).x() < g.canvas.mapToGlobal(QPoint()).x());
    }

    void theLegendPicksAChannel()
    {
        Graph g(twoKeyedNodes());
        auto &legend = *g.panel.findChild<graph::Legend *>();
        click(legend, legend.placeOf(channel("ball", "translation.x")).center());
        QVERIFY(g.canvas.model().channels() == std::vector{channel("ball", "translation.x")});
        click(legend, legend.placeOf(channel("ball", "translation.x")).center());
        QCOMPARE(g.canvas.model().channels().size(), 2U);
    }

    void overlaysDrawTheDerivatives()
    {
        const graph::ShownCurve thigh(legScene(), catalog(), channel("thigh", "rotation.x"));
        using std::numbers::pi;
        VERIFY_NEAR(thigh.derivatives(0.25).velocity, 30 * pi * std::cos(pi / 4), 0.1);
        VERIFY_NEAR(thigh.derivatives(0.25).acceleration, -30 * pi * pi * std::sin(pi / 4), 0.1);

        Graph g(twoKeyedNodes());
        for (const char *overlay : {"Velocity", "Acceleration"}) {
            const QRect above = g.canvas.plot().adjusted(0, 30, 0, -60).toRect();
            const QImage before = g.canvas.grab(above).toImage();
            action(g.panel, overlay).trigger();
            QVERIFY(g.canvas.grab(above).toImage() != before);
        }
    }

    void theDopeSheetRetimesManyChannels()
    {
        Graph g(twoKeyedNodes());
        g.workspace.setSelection({});
        key(g.canvas, Qt::Key_D);
        graph::DopeSheet &sheet = g.panel.dopeSheet();
        QCOMPARE(sheet.rowLabels(), (QStringList{"All keys", "ball", "stand"}));
        drag(sheet, sheet.position(0, 1), sheet.position(0, 1.5) + QPointF(0, 40));
        QVERIFY(g.curve().keys == (std::vector<Key>{{0, 0}, {1.5, 1}, {2, 0}}));
        QVERIFY(g.document.scene().node(1).curve("rotation.z")->keys[0] == (Key{1.5, 10}));
        QCOMPARE(g.steps(), 1);

        click(sheet, {40, sheet.position(1, 0).y()});
        QCOMPARE(sheet.rowLabels(), (QStringList{"All keys", "ball", "Translation X", "Translation Y", "stand"}));
        click(sheet, sheet.position(3, 1.5));
        key(sheet, Qt::Key_Delete);
        QCOMPARE(g.times(), (QList{0.0, 2.0}));
        QCOMPARE(g.document.scene().node(0).curve("translation.x")->keys.size(), 2U);
    }

    void removingTheShownNodeInMidDragIsSurvived()
    {
        Graph g;
        press(g.canvas, g.at(1, 3));
        moveTo(g.canvas, g.at(2, 2));
        g.document.apply("Delete", makeScene({makeNode("stand")}));
        moveTo(g.canvas, {300, 200});
        release(g.canvas, {300, 200});
        QVERIFY(!g.canvas.grab().isNull());
        QCOMPARE(g.document.scene().nodeCount(), 1);
        g.document.undoStack().undo();
        QVERIFY(g.document.scene() == ballScene());
    }
};

QTEST_MAIN(GraphTest)

} // namespace graph_test

#include "GraphTest.moc"
