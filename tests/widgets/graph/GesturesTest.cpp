#include "model/edit/keys/Curves.h"
#include "tests/widgets/graph/Graph.h"
#include "widgets/graph/tools/HandleTool.h"

namespace gestures_test {

using namespace marey;
using namespace marey::test;

/// One test or more for each row of the table of gestures in docs/curves.md. The ball's keys are (0, 1), (1, 3), (3,
/// 2).
class GesturesTest : public QObject
{
    Q_OBJECT

private slots:
    void clickSelectsAndChangesNothing()
    {
        Graph g;
        click(g.canvas, g.at(1, 3) + QPointF(3, 2));
        QCOMPARE(g.selectedTimes(), QList{1.0});
        click(g.canvas, g.at(3, 2));
        QCOMPARE(g.selectedTimes(), QList{3.0});
        click(g.canvas, g.at(2, 1.2));
        QVERIFY(g.selectedTimes().isEmpty());
        QCOMPARE(g.steps(), 0);
    }

    void dragMovesByWholeFramesAsOneStep()
    {
        Graph g;
        drag(g.canvas, g.at(1, 3), g.at(1.51, 2.5));
        QCOMPARE(g.times(), (QList{0.0, 1.5, 3.0}));
        VERIFY_NEAR(g.curve().keys[1].value, 2.5, 0.01);
        QCOMPARE(g.steps(), 1);
        g.document.undoStack().undo();
        QVERIFY(g.document.scene() == ballScene());
        QCOMPARE(g.selectedTimes(), QList{1.0});
    }

    void onePartIsSplinedWhileTheRestIsBlocked()
    {
        Graph g(edit::setCurve(ballScene(), channel("ball", "translation.y"), makeCurve({{0, 1}, {1, 3}, {3, 2}})));
        const auto valueAt = [&](double time) {
            g.workspace.setTime(time);
            return g.workspace.value(g.shown);
        };
        key(g.canvas, Qt::Key_S, Qt::ShiftModifier);
        QCOMPARE(valueAt(1.5), 3);
        click(g.canvas, g.at(1, 3));
        key(g.canvas, Qt::Key_L, Qt::ShiftModifier);
        QCOMPARE(valueAt(1.5), 2.75);
        key(g.canvas, Qt::Key_E, Qt::ShiftModifier);
        VERIFY_NEAR(valueAt(1.5), 3 - 5.0 / 32, 1e-9);
        action(g.panel, "Slow Start").trigger();
        VERIFY_NEAR(valueAt(1.5), 3 - 1.0 / 16, 1e-9);
        QCOMPARE(valueAt(0.9), 1);
        QCOMPARE(g.steps(), 4);
    }

    void aWeightedHandlesLengthCounts()
    {
        Graph g(edit::setCurve(ballScene(), channel("ball", "translation.y"), makeCurve({{0, 1}, {1, 3}, {3, 2}})));
        click(g.canvas, g.at(1, 3));
        action(g.panel, "Weighted").trigger();
        drag(g.canvas, g.canvas.handles().back().at, g.at(2.8, 3));
        QCOMPARE(g.steps(), 2);
        // Half way along the Bezier curve through times 1, 2.8, 7/3 and 3.
        g.workspace.setTime((1 + 3 * 2.8 + 7 + 3) / 8);
        VERIFY_NEAR(g.workspace.value(g.shown), 2.5, 0.01);
    }

    void aPasteWithOffsetGoesOnFromTheLastValue()
    {
        Graph g;
        click(g.canvas, g.at(0, 1));
        click(g.canvas, g.at(1, 3), Qt::ShiftModifier);
        key(g.canvas, Qt::Key_C, Qt::ControlModifier);
        g.workspace.setTime(3);
        key(g.canvas, Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(g.curve().keys == (std::vector<scene::Key>{{0, 1}, {1, 3}, {3, 2}, {4, 4}}));
        QCOMPARE(g.steps(), 1);
    }

    void shiftLocksADragToOneAxis()
    {
        Graph g;
        drag(g.canvas, g.at(1, 3), g.at(2, 3) + QPointF(0, 30), Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(g.curve().keys[1] == (scene::Key{2, 3}));
        drag(g.canvas, g.at(2, 3), g.at(2, 2) + QPointF(30, 0), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(g.curve().keys[1].time, 2.0);
        VERIFY_NEAR(g.curve().keys[1].value, 2, 0.01);
    }

    void controlDragsBetweenFrames()
    {
        Graph g;
        drag(g.canvas, g.at(1, 3), g.at(1.55, 3), Qt::LeftButton, Qt::ControlModifier);
        VERIFY_NEAR(g.curve().keys[1].time, 1.55, 0.006);
    }

    void aKeyDraggedPastOrOntoAnotherIsUndoneWithIt()
    {
        Graph g;
        press(g.canvas, g.at(1, 3));
        moveTo(g.canvas, g.at(3, 3));
        QCOMPARE(g.times(), (QList{0.0, 3.0}));
        moveTo(g.canvas, g.at(3.5, 3));
        release(g.canvas, g.at(3.5, 3));
        QVERIFY(g.curve().keys == (std::vector<scene::Key>{{0, 1}, {3, 2}, {3.5, 3}}));
        g.document.undoStack().undo();

        drag(g.canvas, g.at(1, 3), g.at(3, 3));
        QVERIFY(g.curve().keys == (std::vector<scene::Key>{{0, 1}, {3, 3}}));
        g.document.undoStack().undo();
        QVERIFY(g.document.scene() == ballScene());
    }

    void shiftClickAddsAndTakesAway()
    {
        Graph g;
        click(g.canvas, g.at(0, 1));
        click(g.canvas, g.at(3, 2), Qt::ShiftModifier);
        QCOMPARE(g.selectedTimes(), (QList{0.0, 3.0}));
        click(g.canvas, g.at(0, 1), Qt::ShiftModifier);
        QCOMPARE(g.selectedTimes(), QList{3.0});
    }

    void aRectangleSelectsKeysThatThenMoveTogether()
    {
        Graph g;
        drag(g.canvas, g.at(3.5, 1.5), g.at(0.5, 3.1));
        QCOMPARE(g.selectedTimes(), (QList{1.0, 3.0}));
        drag(g.canvas, g.at(3, 2), g.at(3.5, 2));
        QCOMPARE(g.times(), (QList{0.0, 1.5, 3.5}));
    }

    void rightAndMiddleDragsPan()
    {
        for (const Qt::MouseButton button : {Qt::RightButton, Qt::MiddleButton}) {
            Graph g;
            const QPointF before = g.at(1, 3);
            drag(g.canvas, before, before + QPointF(40, 24), button);
            QCOMPARE(g.at(1, 3), before + QPointF(40, 24));
            QCOMPARE(g.steps(), 0);
        }
    }

    void theWheelZoomsAboutThePointer()
    {
        using Row = std::tuple<Qt::KeyboardModifier, double, double>;
        for (const auto &[modifier, inTime, inValue] :
             {Row{Qt::NoModifier, 1.44, 1.44}, Row{Qt::ShiftModifier, 1.44, 1}, Row{Qt::ControlModifier, 1, 1.44}}) {
            Graph g;
            const QPointF fixed = g.canvas.position(g.shown, 1, 3);
            const QPointF apart = g.canvas.position(g.shown, 3, 2) - fixed;
            wheel(g.canvas, fixed, 2, modifier);
            QCOMPARE(g.canvas.position(g.shown, 1, 3), fixed);
            QCOMPARE(g.canvas.position(g.shown, 3, 2) - fixed, QPointF(apart.x() * inTime, apart.y() * inValue));
        }
    }

    void fFitsTheSelectionOrAll()
    {
        Graph g;
        const QPointF whole = g.at(3, 2);
        drag(g.canvas, g.at(3.5, 1.5), g.at(0.5, 3.1));
        key(g.canvas, Qt::Key_F);
        const QRectF filled = QRectF(g.at(1, 3), g.at(3, 2));
        QVERIFY(g.canvas.plot().contains(filled));
        QVERIFY(filled.width() > 0.8 * g.canvas.plot().width() && filled.height() > 0.6 * g.canvas.plot().height());
        key(g.canvas, Qt::Key_Escape);
        key(g.canvas, Qt::Key_F);
        QCOMPARE(g.at(3, 2), whole);
    }

    void choosingAFlatOrOneKeyChannelFitsIt()
    {
        scene::Node node = makeNode("ball", "group", {}, {{"translation", scene::Vec3{-700, 0, 0}}});
        node.curves["translation.y"] = makeCurve({{0, 1}, {1, 3}});
        node.curves["translation.z"] = makeCurve({{2, 5000}});
        Graph g(makeScene({node}));
        for (const auto &[name, value] : {std::pair{"translation.x", -700.0}, std::pair{"translation.z", 5000.0}}) {
            g.shown.channel = name;
            g.workspace.setSelection({.channels = {g.shown}});
            QVERIFY(g.canvas.plot().adjusted(0, 100, 0, -100).contains(g.at(2, value)));
            QVERIFY(g.canvas.valuePerPixel(g.shown) < 0);
        }
    }

    void kKeysAtThePlayheadAndADoubleClickAtThePointer()
    {
        Graph g;
        drag(g.canvas, {g.at(0.5, 0).x(), 8}, {g.at(2, 0).x(), 8});
        QCOMPARE(g.workspace.frameNumber(), 60);
        key(g.canvas, Qt::Key_K);
        VERIFY_NEAR(g.curve().keys[2].value, 2.5, 1e-12);
        QCOMPARE(g.selectedTimes(), QList{2.0});

        doubleClick(g.canvas, g.at(3.5, 1.4));
        QCOMPARE(g.times(), (QList{0.0, 1.0, 2.0, 3.0, 3.5}));
        VERIFY_NEAR(g.curve().keys[4].value, 1.4, 0.01);
        QCOMPARE(g.steps(), 2);
    }

    void deleteAndBackspaceRemove()
    {
        Graph g;
        click(g.canvas, g.at(1, 3));
        key(g.canvas, Qt::Key_Delete);
        click(g.canvas, g.at(3, 2));
        key(g.canvas, Qt::Key_Backspace);
        QCOMPARE(g.times(), QList{0.0});
    }

    void copyCutAndPasteAtThePlayhead()
    {
        Graph g;
        key(g.canvas, Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(g.selectedTimes(), (QList{0.0, 1.0, 3.0}));
        key(g.canvas, Qt::Key_C, Qt::ControlModifier);
        g.workspace.setTime(0.5);
        key(g.canvas, Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(g.times(), (QList{0.0, 0.5, 1.0, 1.5, 3.0, 3.5}));
        QCOMPARE(g.selectedTimes(), (QList{0.5, 1.5, 3.5}));
        key(g.canvas, Qt::Key_X, Qt::ControlModifier);
        QVERIFY(g.document.scene() == ballScene());

        g.shown = channel("stand", "scale.x");
        g.workspace.setSelection({.channels = {g.shown}});
        key(g.canvas, Qt::Key_V, Qt::ControlModifier);
        QVERIFY(g.curve() == makeCurve({{0.5, 1}, {1.5, 3}, {3.5, 2}}, "linear"));
    }

    void arrowsNudge()
    {
        Graph g;
        click(g.canvas, g.at(1, 3));
        key(g.canvas, Qt::Key_Right, Qt::ShiftModifier);
        key(g.canvas, Qt::Key_Left);
        QCOMPARE(g.curve().keys[1].time, 1.3);
        key(g.canvas, Qt::Key_Up);
        VERIFY_NEAR(g.curve().keys[1].value, 3.01, 1e-12);
        key(g.canvas, Qt::Key_Down, Qt::ShiftModifier);
        VERIFY_NEAR(g.curve().keys[1].value, 2.91, 1e-12);
        click(g.canvas, g.at(0, 1));
        key(g.canvas, Qt::Key_Left);
        QCOMPARE(g.curve().keys[0].time, 0.0);
    }

    void escapeCancelsADrag()
    {
        Graph g;
        press(g.canvas, g.at(1, 3));
        moveTo(g.canvas, g.at(2, 2));
        QVERIFY(g.document.scene() != ballScene());
        key(g.canvas, Qt::Key_Escape);
        moveTo(g.canvas, g.at(2.5, 2));
        release(g.canvas, g.at(2.5, 2));
        QVERIFY(g.document.scene() == ballScene());
        QCOMPARE(g.steps(), 0);
        QCOMPARE(g.selectedTimes(), QList{1.0});
    }
};

QTEST_MAIN(GesturesTest)

} // namespace gestures_test

#include "GesturesTest.moc"
