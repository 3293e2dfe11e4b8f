#include "model/document/Jobs.h"
#include "model/document/Playback.h"
#include "model/document/SelectedChannels.h"
#include "model/document/ValueGesture.h"
#include "model/eval/Frame.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QSignalSpy>
#include <QThread>

namespace workspace_test {

using namespace marey;
using namespace marey::document;
using namespace marey::scene;
using namespace marey::test;

namespace {

const ChannelRef height = channel("ball", "translation.y");

struct Desk {
    void type(const ChannelRef &into, double value)
    {
        ValueGesture gesture(workspace, "Type");
        gesture.preview({{into, value}});
        gesture.commit();
    }
    /// Moves the clock on, and gives the frame that shows after the next tick.
    int frameAt(double moment)
    {
        now = moment;
        const int before = readings;
        return waitUntil([&] { return readings > before; }) ? workspace.frameNumber() : -1;
    }
    double ballHeight() const { return workspace.frame().world(0).translation().y(); }
    int steps() { return document.undoStack().count(); }

    Document document{catalog(), ballScene()};
    Workspace workspace{document};
    double now = 100;
    int readings = 0;
    Playback playback{workspace, [this] {
                          ++readings;
                          return now;
                      }};
};

int runUntilCancelled(Progress &progress)
{
    while (progress.report(0.5))
        QThread::msleep(1);
    return 0;
}

} // namespace

class WorkspaceTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsThePlayheadInside()
    {
        Desk desk;
        desk.workspace.setTime(9);
        desk.workspace.setTime(qQNaN());
        QCOMPARE(desk.workspace.time(), 4.0);
        QCOMPARE(desk.ballHeight(), 2.0);
        desk.document.apply("Shorten", ballScene().withTiming({30, 1}));
        QCOMPARE(desk.workspace.time(), 1.0);
        QCOMPARE(desk.ballHeight(), 3.0);
    }

    void selectsOnlyWhatExists()
    {
        Desk desk;
        desk.workspace.setSelection({{NodeId("stand"), NodeId("gone")}, {height, height, channel("ball", "gone")}});
        QVERIFY((desk.workspace.selection() == Selection{{NodeId("stand"), height.node}, {height}}));
        QCOMPARE(std::ssize(shownChannels(desk.workspace)), 1 + 9);
        QVERIFY(keyedChannelsUnderSelection(desk.workspace) == std::vector{height});
        desk.document.apply("Delete", makeScene({makeNode("stand")}));
        QVERIFY(desk.workspace.selection() == Selection{{NodeId("stand")}});
    }

    void stillChannelsTakeValuesWithinTheirRange()
    {
        Desk desk;
        const ChannelRef red = channel("ball", "color.r");
        desk.type(red, 5);
        QCOMPARE(desk.workspace.value(red), 1.0);
        QVERIFY(desk.workspace.state(red) == ChannelState::Still && desk.steps() == 1);
    }

    void holdsAValueUntilItIsKeyedOrLeft()
    {
        Desk desk;
        desk.type(height, 7);
        QVERIFY(desk.workspace.state(height) == ChannelState::Held && desk.steps() == 0);
        QCOMPARE(desk.ballHeight(), 7.0);
        QVERIFY(channelsToKey(desk.workspace) == std::vector{height});
        desk.workspace.setTime(2);
        QVERIFY(desk.workspace.state(height) == ChannelState::Animated);
        QCOMPARE(desk.ballHeight(), 2.5);

        desk.type(height, 8);
        ValueGesture(desk.workspace, "Dropped").preview({{height, 9}});
        desk.workspace.keyChannels({height});
        QVERIFY(desk.workspace.state(height) == ChannelState::KeyedHere && desk.steps() == 1);
        QCOMPARE(desk.ballHeight(), 8.0);
        desk.workspace.unkeyChannels({height});
        QVERIFY(desk.document.scene() == ballScene());
    }

    void holdsOnlyChannelsThatExist()
    {
        Desk desk;
        desk.workspace.setHeldValues({{height, 7}, {channel("gone", "scale.x"), 1}});
        QCOMPARE(desk.ballHeight(), 7.0);
        desk.document.apply("Delete", makeScene({makeNode("stand")}));
        QVERIFY(desk.workspace.heldValues().empty());
    }

    void autoKeySetsAKey()
    {
        Desk desk;
        desk.workspace.setAutoKey(true);
        desk.workspace.setTime(2);
        desk.type(height, 7);
        QVERIFY(desk.workspace.state(height) == ChannelState::KeyedHere && desk.steps() == 1);
        QCOMPARE(desk.ballHeight(), 7.0);
        desk.document.undoStack().undo();
        QCOMPARE(desk.ballHeight(), 2.5);
    }

    void playsByTheClock()
    {
        Desk desk;
        desk.playback.setPlaying(true);
        QCOMPARE(desk.frameAt(100.02), 0);
        QCOMPARE(desk.frameAt(101.5), 45);
        QCOMPARE(desk.frameAt(104.5), 15);
        desk.workspace.setFrameNumber(60);
        QCOMPARE(desk.frameAt(105.5), 90);
        desk.playback.step(-1);
        QVERIFY(!desk.playback.isPlaying() && desk.workspace.frameNumber() == 89);
    }

    void playsBetweenTheMarks()
    {
        Desk desk;
        desk.document.apply("Mark", ballScene().withTiming({30, 4, 1, 2}));
        desk.playback.setPlaying(true);
        QCOMPARE(desk.frameAt(101.5), 45);
        desk.playback.setLoops(false);
        QCOMPARE(desk.frameAt(109), 60);
        QVERIFY(!desk.playback.isPlaying());
        desk.playback.goToStart();
        QCOMPARE(desk.workspace.frameNumber(), 30);
        desk.playback.goToEnd();
        QCOMPARE(desk.workspace.frameNumber(), 60);
    }

    void jobsWorkElsewhereAndDeliverHere()
    {
        Jobs jobs;
        const QSignalSpy busy(&jobs, &Jobs::busyChanged);
        std::vector<QThread *> threads;
        jobs.start(
            "Look", [](Progress &) { return QThread::currentThread(); },
            [&](QThread *worker) { threads = {worker, QThread::currentThread()}; });
        VERIFY_SOON(!jobs.isBusy());
        QVERIFY(threads.size() == 2 && threads[0] != thread() && threads[1] == thread());
        QCOMPARE(busy.size(), 2);
    }

    void cancelledJobsDeliverNothing()
    {
        int deliveries = 0;
        const auto deliver = [&](int) { ++deliveries; };
        {
            Jobs jobs;
            jobs.start("Wait", runUntilCancelled, deliver);
            VERIFY_SOON(jobs.status()->fraction == 0.5);
            jobs.cancelAll();
            jobs.finishAll();
            QVERIFY(!jobs.status());
            jobs.start("Outlive", runUntilCancelled, deliver);
        }
        QCoreApplication::processEvents();
        QCOMPARE(deliveries, 0);
    }
};

QTEST_GUILESS_MAIN(WorkspaceTest)

} // namespace workspace_test

#include "WorkspaceTest.moc"
