#include "app/gui/Panels.h"
#include "model/document/Problems.h"
#include "model/edit/Timing.h"
#include "model/eval/Frame.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/SmplClip.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/ContactLane.h"
#include "widgets/timeline/FindingLane.h"
#include "widgets/viewport/OriginalGhost.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolTip>
#include <QTreeView>

namespace problems_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// A window with a take open and paused.
struct Desk : Driver {
    explicit Desk(const QByteArray &bvh = SmplClip{.fps = 30}.bvh())
    {
        open(writeFile(path("take.bvh"), bvh));
        window().session().playback.setPlaying(false);
    }

    document::Problems &problems() const { return document::Problems::of(workspace()); }
    bool awaitCheck()
    {
        const bool done = waitUntil([this] { return problems().isUpToDate(); });
        settle();
        return done;
    }

    void spike(const QString &joint, int frame, double degrees)
    {
        Clip clip = *scene().clips()[0];
        Samples &channel = clip.tracks.at(joint)["rotation.z"];
        std::vector<double> samples = *channel;
        samples[frame] += degrees;
        channel = Samples(samples);
        document().apply("Seed", scene().withClip(ClipPtr(clip)));
    }

    /// "Spike left_elbow 40" for each row.
    QString listed() const
    {
        const QAbstractItemModel &model = *find<QTreeView>("findings").model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            const auto cell = [&](int column) { return model.index(row, column).data().toString(); };
            rows << cell(0) + ' ' + cell(1) + ' ' + cell(2);
        }
        return rows.join("; ");
    }

    void clickRow(int row) const
    {
        auto &list = find<QTreeView>("findings");
        click(*list.viewport(), list.visualRect(list.model()->index(row, 1)).center());
    }

    bool push(const QString &name)
    {
        auto &button = find<QPushButton>(name);
        click(button, button.rect().center());
        settle();
        return awaitCheck();
    }

    QString text(const QString &label) const { return find<QLabel>(label).text(); }
    QString selected() const { return scene().find(workspace().selection().current())->name; }
    QUndoStack &steps() const { return document().undoStack(); }
};

std::vector<eval::Capsule> bonesOf(const std::optional<render::Ghost> &ghost)
{
    return ghost ? ghost->bodies.capsules : std::vector<eval::Capsule>();
}

} // namespace

class ProblemsWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void copyingWithNoRowChosenDoesNothing()
    {
        Desk desk;
        desk.spike("left_shoulder", 40, 60);
        desk.press(Qt::Key_F7);
        QVERIFY(desk.awaitCheck());
        auto &list = desk.find<QTreeView>("findings");
        click(*list.viewport(), list.viewport()->rect().center());
        desk.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(list.hasFocus() && !list.currentIndex().isValid());
        QCOMPARE(desk.listed(), "Spike left_shoulder 40");
    }

    void aFaultIsListedMarkedVisitedAndFixed()
    {
        Desk desk;
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck());
        VERIFY_CONTAINS(desk.text("problems.hint"), "clean");
        desk.spike("right_shoulder", 100, 20);
        desk.spike("left_shoulder", 40, 60);
        const Scene seeded = desk.scene();
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.listed(), "Spike left_shoulder 40; Spike right_shoulder 100");

        auto &lane = desk.find<timeline::FindingLane>();
        const common::Axis axis = desk.find<timeline::TimeSlider>().axis();
        const QPoint mark(qRound(axis.pixel(100 / 30.0)), 5);
        const QImage marks = lane.grab().toImage();
        QCOMPARE(marks.pixelColor(qRound(axis.pixel(40 / 30.0)), 5), common::colors::error);
        QCOMPARE(marks.pixelColor(qRound(axis.pixel(70 / 30.0)), 5), common::colors::base);
        QHelpEvent help(QEvent::ToolTip, mark, lane.mapToGlobal(mark));
        QCoreApplication::sendEvent(&lane, &help);
        VERIFY_CONTAINS(QToolTip::text(), "right_shoulder spikes");
        desk.window().session().playback.setPlaying(true);
        click(lane, mark);
        QVERIFY(!desk.window().session().playback.isPlaying());
        QCOMPARE(desk.workspace().frameNumber(), 100);
        QCOMPARE(desk.selected(), "right_shoulder");
        QCOMPARE(desk.find<QTreeView>("findings").currentIndex().row(), 1);
        desk.clickRow(0);
        QCOMPARE(desk.workspace().frameNumber(), 40);
        QCOMPARE(desk.selected(), "left_shoulder");

        QVERIFY(desk.push("Fix This"));
        QCOMPARE(desk.steps().count(), 3);
        QCOMPARE(desk.listed(), "Spike right_shoulder 100");
        QVERIFY(desk.find<QLabel>("figures").isVisible());
        VERIFY_CONTAINS(desk.text("figures"), QRegularExpression(R"(Spike.*2 \(≤ (59|60|61)°\).*1 \((19|20|21)°\))"));

        viewport::ViewportWidget &view = desk.window().panels().mainViewport();
        const QImage haunted = view.grabPicture();
        desk.find<QCheckBox>("ghost").click();
        QVERIFY(view.grabPicture() != haunted);
        desk.find<QCheckBox>("ghost").click();
        viewport::OriginalGhost original(desk.workspace());
        const std::vector<eval::Capsule> ghost = bonesOf(original.ghost());

        desk.steps().undo();
        QVERIFY(desk.scene() == seeded);
        QVERIFY(!original.ghost() && !desk.find<QLabel>("figures").isVisible());
        QVERIFY(std::ranges::equal(ghost, desk.workspace().drawables().capsules,
                                   [](const auto &a, const auto &b) { return a.to.isApprox(b.to); }));
        desk.steps().redo();
        QVERIFY(original.ghost());
        desk.document().reset(Scene(desk.scene()), {}, "Another");
        QVERIFY(!original.ghost());
    }

    void findingsAreGroupedAndFlipsAreQuiet()
    {
        Desk desk;
        desk.spike("left_shoulder", 20, 30);
        desk.spike("left_shoulder", 70, 60);
        desk.spike("right_shoulder", 45, 45);
        for (const int frame : {100, 140})
            desk.spike("neck", frame, 360);
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.listed(), "Spike left_shoulder 2 times; Spike right_shoulder 45; Flip neck 2 times");
        auto &lane = desk.find<timeline::FindingLane>();
        const auto markAt = [&](int frame) {
            return QPoint(qRound(desk.find<timeline::TimeSlider>().axis().pixel(frame / 30.0)), 5);
        };
        QCOMPARE(lane.grab().toImage().pixelColor(markAt(100)), common::colors::base);

        // A mark opens its group, and the group's row stands for all of them.
        click(lane, markAt(20));
        const auto &list = desk.find<QTreeView>("findings");
        QCOMPARE(list.currentIndex().siblingAtColumn(2).data().toString(), "20");
        QVERIFY(list.isExpanded(list.currentIndex().parent()));
        desk.clickRow(0);
        QCOMPARE(desk.workspace().frameNumber(), 70);
        QVERIFY(desk.push("Fix This"));
        QCOMPARE(desk.listed(), "Spike right_shoulder 45; Flip neck 2 times");
    }

    void thePanelSaysWhatARepairDidAndWhatWouldAllowMore()
    {
        Desk desk(SmplClip{.fps = 30, .skate = 0.35}.bvh());
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck() && !desk.find<QLabel>("problems.caveat").isVisible());
        QVERIFY(desk.push("Fix All"));
        VERIFY_CONTAINS(desk.text("effect"), "a Max move of 20 cm");
        desk.choose("Options");
        type(desk.find<QDoubleSpinBox>("check.max move"), "20");
        QVERIFY(desk.awaitCheck() && desk.push("Fix All"));
        QVERIFY2(!desk.listed().contains("Slide"), qPrintable(desk.listed()));
        VERIFY_CONTAINS(desk.text("effect"),
                        QRegularExpression(R"(moved a joint by up to 1\d\d mm \(\w+, frame \d+\))"));

        desk.document().reset(legScene(), {}, "Leg");
        QVERIFY(desk.awaitCheck() && desk.find<QLabel>("problems.caveat").isVisible());
    }

    void theGhostKeepsStepWhenATPoseIsDropped()
    {
        // The first row again, as the last.
        QByteArray text = Human{.startsWithTPose = true}.bvh().replace("Frames: 40", "Frames: 41");
        text += text.mid(text.indexOf("Frame Time")).split('\n')[1] + '\n';
        Desk desk(text);
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.problems().report().summary(eval::FaultKind::TPose).count, 2);
        const std::vector<eval::Finding> &findings = desk.problems().report().findings;
        desk.clickRow(static_cast<int>(std::ranges::find(findings, eval::FaultKind::TPose, &eval::Finding::kind) -
                                       findings.begin()));
        QVERIFY(desk.push("Fix Kind"));
        QCOMPARE(desk.scene().timing().allFrames().count(), 39);
        desk.workspace().setFrameNumber(10);
        const std::vector<eval::Capsule> ghost = bonesOf(viewport::OriginalGhost(desk.workspace()).ghost());
        QVERIFY(std::ranges::equal(ghost, desk.workspace().drawables().capsules,
                                   [](const auto &a, const auto &b) { return a.to.isApprox(b.to, 1e-5); }));
    }

    void repairsKeepToTheMarks()
    {
        Desk desk;
        desk.spike("left_shoulder", 20, 60);
        desk.spike("left_shoulder", 70, 45);
        desk.spike("left_shoulder", 120, 30);
        desk.document().apply("Mark", edit::setOutMark(desk.scene(), 1));
        desk.choose("Remove Spikes");
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.listed(), "Spike left_shoulder 2 times");
        desk.choose("Remove Spikes");
        VERIFY_CONTAINS(desk.text("news"), "did nothing");

        desk.document().apply("Mark", edit::setOutMark(desk.scene(), 3));
        QVERIFY(desk.problems().isUpToDate());
        desk.settle();
        desk.clickRow(0);
        QVERIFY(desk.push("Fix Kind"));
        QCOMPARE(desk.listed(), "Spike left_shoulder 120");
        desk.find<QCheckBox>("withinMarks").click();
        QVERIFY(desk.push("Fix All"));
        QCOMPARE(desk.listed(), "");

        const auto knee = [&](int frame) {
            return desk.scene().clips()[0]->samples("left_knee", "rotation.x")->at(frame);
        };
        const std::array was{knee(45), knee(140)};
        desk.expectDialog([](QDialog &dialog) {
            dynamic_cast<QInputDialog &>(dialog).setDoubleValue(0.5);
            dialog.accept();
        });
        desk.choose("Smooth");
        QCOMPARE(desk.steps().undoText(), "Smooth");
        QVERIFY(std::abs(knee(45) - was[0]) > 1);
        VERIFY_NEAR(knee(140), was[1], 1e-6);
    }

    void eachJointToolMendsItsOwnKind()
    {
        Desk desk;
        Clip clip = *desk.scene().clips()[0];
        for (auto &[joint, track] : clip.tracks) {
            for (const auto &[name, channel] : test::samplesOf(track)) {
                std::vector<double> samples = *channel;
                std::fill_n(samples.begin() + 56, 6, samples[55]);
                track[name] = Samples(samples);
            }
        }
        desk.document().apply("Seed", desk.scene().withClip(ClipPtr(clip)));
        desk.spike("left_shoulder", 100, 360);
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck());
        VERIFY_CONTAINS(desk.listed(), "Frozen pelvis 56");
        desk.choose("Fill Frozen Frames");
        QVERIFY(desk.awaitCheck());
        VERIFY_CONTAINS(desk.listed(), "Flip left_shoulder 100");
        QVERIFY2(!desk.listed().contains("Frozen"), qPrintable(desk.listed()));
        desk.choose("Unwrap Angles");
        QVERIFY(desk.awaitCheck());
        QVERIFY2(!desk.listed().contains("Flip"), qPrintable(desk.listed()));
        QCOMPARE(desk.steps().count(), 4);
    }

    void theToolsGroundAndLockTheFeet()
    {
        Desk desk(SmplClip{.fps = 30, .skate = 0.1}.bvh());
        desk.choose("Check Motion");
        desk.choose("Options");
        type(desk.find<QDoubleSpinBox>("check.floor"), "0.04");
        QVERIFY(desk.awaitCheck());
        VERIFY_CONTAINS(desk.listed(), "Penetration");
        desk.choose("Level and Ground");
        QVERIFY(desk.awaitCheck());
        QVERIFY2(!desk.listed().contains("Penetration") && desk.listed().contains("Slide"), qPrintable(desk.listed()));
        desk.choose("Lock Feet");
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.listed(), "");
        QCOMPARE(desk.steps().count(), 2);
    }

    void staleAndCancelledWorkIsDropped()
    {
        Desk desk;
        desk.spike("left_shoulder", 40, 60);
        QTest::qWait(300);
        QVERIFY(!desk.problems().isUpToDate() && !desk.find<timeline::FindingLane>().isVisible());

        action(desk.window(), "Remove Spikes").trigger();
        desk.window().session().jobs.cancelAll();
        desk.settle();
        QCOMPARE(desk.steps().count(), 1);
        action(desk.window(), "Remove Spikes").trigger();
        desk.spike("right_shoulder", 100, 20);
        desk.settle();
        QCOMPARE(desk.steps().count(), 2);
        VERIFY_CONTAINS(desk.text("news"), "edited while it worked");

        desk.choose("Options");
        type(desk.find<QDoubleSpinBox>("check.spike"), "30");
        type(desk.find<QDoubleSpinBox>("check.jitter"), "30");
        QVERIFY(desk.awaitCheck());
        QCOMPARE(desk.listed(), "Spike left_shoulder 40");
        desk.document().reset({}, {}, "Empty");
        QCOMPARE(desk.listed(), "");
        VERIFY_CONTAINS(desk.text("problems.hint"), "File > Open");
        QVERIFY(!desk.find<timeline::ContactLane>().isVisible());
    }

    void contactsAreDraggedAddedDeletedAndReset()
    {
        Desk desk;
        desk.choose("Check Motion");
        QVERIFY(desk.awaitCheck());
        auto &lane = desk.find<timeline::ContactLane>();
        const std::vector<Contact> detected = desk.problems().contacts();
        QVERIFY(detected.size() > 6);
        const auto contact = [&] { return desk.problems().contacts()[3]; };
        const QPointF frames(desk.find<timeline::TimeSlider>().axis().scale() / 30, 0);

        const QPointF middle = lane.barOf(contact()).center();
        press(lane, middle);
        moveTo(lane, middle + 3 * frames);
        key(lane, Qt::Key_Escape);
        release(lane, middle + 3 * frames);
        QCOMPARE(desk.steps().count(), 0);
        drag(lane, middle, middle + 2 * frames);
        VERIFY_NEAR(contact().from, detected[3].from + 2 / 30.0, 1e-4);
        VERIFY_NEAR(contact().to, detected[3].to + 2 / 30.0, 1e-4);
        const QPointF start(lane.barOf(contact()).left(), middle.y());
        drag(lane, start, start - 2 * frames);
        const QPointF end(lane.barOf(contact()).right(), middle.y());
        drag(lane, end, end + 7 * frames);
        VERIFY_NEAR(contact().from, detected[3].from, 1e-4);
        VERIFY_NEAR(contact().to, detected[3].to + 9 / 30.0, 1e-4);
        // The foot is now said to stand while it swings.
        QVERIFY(desk.awaitCheck());
        VERIFY_CONTAINS(desk.listed(), "Slide");

        const int nodes = desk.scene().nodeCount();
        desk.workspace().setSelection({{desk.scene().node(0).id}});
        click(lane, middle);
        key(lane, Qt::Key_Delete);
        QCOMPARE(desk.problems().contacts().size(), detected.size() - 1);
        QCOMPARE(desk.scene().nodeCount(), nodes);
        drag(lane, middle, middle - 4 * frames);
        QCOMPARE(contact().side, detected[3].side);
        VERIFY_NEAR(contact().to - contact().from, 4 / 30.0, 1e-4);
        QCOMPARE(desk.steps().count(), 5);

        QContextMenuEvent ask(QContextMenuEvent::Mouse, middle.toPoint(), lane.mapToGlobal(middle.toPoint()));
        QCoreApplication::sendEvent(&lane, &ask);
        action(lane, "Reset to Detected").trigger();
        lane.findChild<QMenu *>()->close();
        QVERIFY(desk.awaitCheck());
        QVERIFY(desk.problems().contacts() == detected);
        QCOMPARE(desk.steps().count(), 6);
        desk.steps().undo();
        desk.choose("Reset Contacts to Detected");
        QVERIFY(desk.awaitCheck());
        QVERIFY(desk.problems().contacts() == detected);
    }
};

QTEST_MAIN(ProblemsWindowTest)

} // namespace problems_window_test

#include "ProblemsWindowTest.moc"
