#include "app/gui/Banner.h"
#include "app/gui/Panels.h"
#include "app/gui/commands/CommandSearch.h"
#include "model/document/SceneTreeModel.h"
#include "model/eval/Frame.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/PartNames.h"
#include "widgets/timeline/TransportBar.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeView>

#include <numbers>

namespace first_steps_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

/// The window as it is on a small laptop.
struct Laptop : Driver {
    Laptop() : view(window().panels().mainViewport())
    {
        window().resize(1350, 728);
        flushEvents();
        window().panels().resetLayout();
        settle();
    }

    void fill(const QString &name, const QString &text)
    {
        for (auto *field : window().findChildren<common::NumberField *>(name)) {
            if (field->isVisible())
                type(*field, text);
        }
        settle();
    }

    void openWalk()
    {
        open(writeFile(path("walk.bvh"), Human().bvh()));
        window().session().playback.setPlaying(false);
    }

    /// Right-clicks, and chooses from the menu that comes, through its submenus.
    void chooseAt(QWidget &widget, QPointF at, const QStringList &entries)
    {
        drag(widget, at, at + QPointF(1, 1), Qt::RightButton);
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        for (const QString &text : entries) {
            VERIFY_SOON(menu && menu->isVisible());
            const QList<QAction *> all = menu->actions();
            const auto entry = std::ranges::find(all, text, [](QAction *each) { return each->text().remove('&'); });
            QVERIFY2(entry != all.end(), qPrintable(text));
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*entry).center());
            menu = (*entry)->menu();
        }
        settle();
    }

    Vector3 place(int node) const { return workspace().frame().world(node).translation(); }
    QString news() const { return find<QLabel>("news").isVisible() ? find<QLabel>("news").text() : QString(); }

    /// Whether the top of the viewport has writing in the colour of held values.
    bool warnsOfHeldValues() const
    {
        const QImage top = find<QWidget>("overlay").grab({0, 8, view.width(), 20}).toImage();
        for (int at = 0; at < top.width() * top.height(); ++at) {
            const QColor color = top.pixelColor(at % top.width(), at / top.width());
            if (color.red() > 220 && std::abs(color.hue() - common::colors::held.hue()) < 4)
                return true;
        }
        return false;
    }

    viewport::ViewportWidget &view;
};

} // namespace

/// What someone does who has not read the manual.
class FirstStepsTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    /// As in docs/first-animation.md.
    void aBallBounces()
    {
        Laptop app;
        const ChannelRef height = channel("sphere", "translation.y");
        app.choose("Sphere");
        QCOMPARE(app.workspace().value(height), 0.25);
        for (const auto &[frame, y] : {std::pair("0", "1.5"), std::pair("15", "0.25"), std::pair("30", "1.5")}) {
            app.fill("frame", frame);
            app.fill("translation.y", y);
            QCOMPARE(app.warnsOfHeldValues(), app.workspace().frameNumber() > 0);
            app.press(Qt::Key_K);
            QVERIFY(!app.warnsOfHeldValues());
        }
        auto &graph = app.find<graph::CurveCanvas>();
        QVERIFY(graph.position(height, 1, 1.5).y() > graph.plot().top() + 5);
        app.chooseAt(graph, graph.position(height, 0.5, 0.25), {"Handles", "Linear"});
        app.chooseAt(graph, graph.position(height, 0.5, 0.25), {"Repeat"});

        const auto at = [&](double time) {
            app.workspace().setTime(time);
            return app.place(0).y();
        };
        VERIFY_NEAR(at(3), 1.5, 1e-9);
        VERIFY_NEAR(at(3.5), 0.25, 1e-9);
        // It leaves the ground at the mean speed of its rise, 1.25 m in half a second.
        VERIFY_NEAR((at(3.501) - 0.25) / 0.001, 2.5, 0.05);
    }

    void aRightDragPansAndShowsNoMenu()
    {
        Laptop app;
        auto &graph = app.find<graph::CurveCanvas>();
        const double before = graph.timeAxis().pixel(0);
        drag(graph, {300, 80}, {340, 80}, Qt::RightButton);
        drag(app.view, {300, 80}, {340, 80}, Qt::RightButton);
        VERIFY_NEAR(graph.timeAxis().pixel(0) - before, 40, 1e-6);
        QVERIFY(!QApplication::activePopupWidget());
    }

    void aRightClickActsOnWhatIsUnderIt()
    {
        Laptop app;
        app.chooseAt(app.view, {300, 80}, {"Add", "Mesh", "Box"});
        QCOMPARE(app.scene().nodeCount(), 1);
        app.workspace().setSelection({});
        app.chooseAt(app.view, app.view.project(app.place(0)).value_or(QPointF()), {"Delete"});
        QCOMPARE(app.scene().nodeCount(), 0);
    }

    void bonesMakeAChain()
    {
        Laptop app;
        for (int count = 0; count < 3; ++count)
            app.press(Qt::Key_J);
        QCOMPARE(app.scene().parentOf(2), 1);
        VERIFY_NEAR((app.place(2) - Vector3(0, 0.8, 0)).norm(), 0, 1e-12);
        app.choose("Hinge");
        VERIFY_CONTAINS(app.news(), "Add > Bone");
    }

    void keyingAnArmKeepsEachPose()
    {
        Laptop app;
        for (int count = 0; count < 3; ++count)
            app.press(Qt::Key_J);
        app.workspace().setAutoKey(true);
        activate(app.view);
        app.press(Qt::Key_T);
        const auto dragLastBone = [&](QPointF by) {
            const QPointF at = app.view.project(app.workspace().frame().world(2) * Vector3(0, 0.3, 0)).value();
            drag(app.view, at, at + by);
        };
        dragLastBone({50, 40});
        VERIFY_CONTAINS(app.news(), "Press K for the first key");
        const Vector3 first = app.place(2);
        app.press(Qt::Key_K);
        app.workspace().setFrameNumber(30);
        dragLastBone({-100, 0});
        QVERIFY((app.place(2) - first).norm() > 0.1);
        app.workspace().setFrameNumber(0);
        VERIFY_NEAR((app.place(2) - first).norm(), 0, 1e-9);
    }

    void anEmitterSpraysAlongItsBoneAndShowsInTheTree()
    {
        Laptop app;
        app.document().reset(legScene(), {}, "leg");
        app.press(Qt::Key_F, Qt::ControlModifier);
        auto *filter = qobject_cast<QLineEdit *>(QApplication::focusWidget());
        QTest::keyClicks(filter, "shin");
        app.workspace().setSelection({{NodeId("shin")}});
        app.choose("Particles");
        const Node &emitter = *app.scene().find(app.workspace().selection().current());
        const auto velocity = catalog().kindOf(emitter).get<Vec3>(emitter, "velocity");
        QVERIFY(velocity[0] == 0 && velocity[1] < 0 && velocity[2] == 0);
        QCOMPARE(filter->text(), "");
    }

    void aCaptureIsRepairedAndSavedAsItCame()
    {
        Laptop app;
        app.open(writeFile(app.path("take.bvh"), Human{.startsWithTPose = true}.bvh()));
        VERIFY_CONTAINS(app.window().banner().text(), "T-pose");
        app.choose("Fix All Problems");
        QCOMPARE(app.scene().clips()[0]->frameCount, 39);
        COMPARE_SOON(app.window().banner().text(), "");
        app.expectFileDialog(app.path("clean.bvh"));
        app.choose("Save");
        VERIFY_CONTAINS(readFile(app.path("clean.bvh")), "Frames: 39");
        QVERIFY(app.document().isModified() && app.document().filePath().isEmpty());
    }

    void theManualOpensAndItsLinksLead()
    {
        Laptop app;
        action(app.window(), "Manual").trigger();
        auto &pages = app.find<QTextBrowser>();
        const auto topLine = [&] { return pages.cursorForPosition({30, 12}).block().text(); };
        activate(pages);
        COMPARE_SOON(topLine(), "Manual");
        QVERIFY(pages.find("the limits"));
        click(*pages.viewport(), pages.cursorRect().center() - QPoint(12, 0));
        QVERIFY(pages.toPlainText().contains("Depth of the hierarchy"));
        COMPARE_SOON(topLine(), "Limits");
    }

    void anEmitterIsShownTheWayToAHand()
    {
        Laptop app;
        app.document().reset(legScene(), {}, "leg");
        app.choose("Particles");
        const NodeId emitter = app.workspace().selection().current();
        const auto &tree = *app.window().panels().docks().first()->findChild<QTreeView *>();
        QVERIFY(!tree.isExpanded(static_cast<document::SceneTreeModel *>(tree.model())->indexOf(emitter)));
        app.workspace().setSelection({{emitter, NodeId("shin")}});
        app.press(Qt::Key_P);
        VERIFY_CONTAINS(app.news(), "Snap to Parent");
    }

    void aNodeIsFoundByName()
    {
        Laptop app;
        app.document().reset(legScene(), {}, "leg");
        app.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "thigh");
        const auto &tree = *app.window().panels().docks().first()->findChild<QTreeView *>();
        const auto &model = *static_cast<document::SceneTreeModel *>(tree.model());
        QVERIFY(tree.visualRect(model.indexOf(NodeId("thigh"))).isValid());
        QVERIFY(!tree.visualRect(model.indexOf(NodeId("shin"))).isValid());
    }

    void theGraphFollowsAValueThatHasNoKeys()
    {
        Laptop app;
        app.choose("Sphere");
        app.fill("rotation.x", "90");
        const auto &graph = app.find<graph::CurveCanvas>();
        QVERIFY(graph.plot().contains(graph.position(channel("sphere", "rotation.x"), 1, 90)));
    }

    void aCaptureWalksRoundACircle()
    {
        Laptop app;
        app.openWalk();
        app.expectDialog([](QDialog &dialog) {
            dynamic_cast<QInputDialog &>(dialog).setDoubleValue(2);
            dialog.accept();
        });
        app.choose("Add Circle");
        const double lap = 2 * std::numbers::pi * 2 / 1.4;
        VERIFY_NEAR(app.scene().timing().length, lap, 0.04);
        for (const double part : {0.1, 0.45, 0.8, 0.95}) {
            app.workspace().setTime(part * lap);
            const double angle = 2 * std::numbers::pi * part;
            const Vector3 hips = app.place(1);
            VERIFY_NEAR(std::hypot(hips.x() + 2 * std::cos(angle), hips.z() - 2 * std::sin(angle)), 0, 0.1);
        }

        app.expectFileDialog(writeFile(app.path("other.bvh"), Human{.pace = 1}.bvh()));
        app.choose("Replace Motion");
        const Interval cycle = app.scene().clip(app.scene().node(0).strips[0].clip)->cycle;
        QVERIFY(cycle.min >= 0 && cycle.min < cycle.max && cycle.max <= 40 / 30.0);
    }

    void aPathInCentimetresGetsAWarning()
    {
        Laptop app;
        app.openWalk();
        app.expectFileDialog(writeFile(app.path("way.csv"), "time,x,z\n0,0,0\n2,0,280\n"));
        app.choose("Import Path");
        VERIFY_CONTAINS(app.window().banner().text(), "140 m/s");
    }

    void walkingWithNoPathDrawsOne()
    {
        Laptop app;
        app.openWalk();
        app.choose("Walk Along Path");
        VERIFY_CONTAINS(app.view.statusTip(), "add a point");
        app.choose("Draw Path");
        QCOMPARE(app.news(), "");
        click(app.view, {200, app.view.height() - 40.0});
        click(app.view, {600, app.view.height() - 40.0});
        app.press(Qt::Key_Return);
        VERIFY_CONTAINS(app.news(), "walk follows the new path");
    }

    void aCapturesLanesTakeMostOfTheWidth()
    {
        Laptop app;
        app.openWalk();
        const auto &bar = app.find<timeline::TransportBar>();
        VERIFY_SOON(bar.slider().width() > 0.6 * bar.width());
    }

    void aClickInTheFrameFieldReplacesItsNumber()
    {
        Laptop app;
        app.workspace().setFrameNumber(9);
        auto &field = app.find<QAbstractSpinBox>("frame");
        click(field, QRectF(field.rect()).center());
        app.settle();
        app.press(Qt::Key_5);
        app.press(Qt::Key_Return);
        QCOMPARE(app.workspace().frameNumber(), 5);
    }

    void lettersBelongToAnOpenMenu()
    {
        Laptop app;
        activate(app.view);
        QMenuBar &bar = *app.window().menuBar();
        QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(&action(bar, "Motion")).center());
        VERIFY_SOON(QApplication::activePopupWidget());
        key(app.window(), Qt::Key_S);
        QVERIFY(!action(app.view, "Snap").isChecked());
        while (QWidget *menu = QApplication::activePopupWidget())
            menu->close();
        activate(app.view);
        app.press(Qt::Key_S);
        QVERIFY(action(app.view, "Snap").isChecked());
    }

    void commandsAreFoundByWhatTheyDo()
    {
        Laptop app;
        const gui::Commands all = gui::commandsOf(app.window());
        for (const auto &[word, name] : std::map<QString, QString>{{"video", "Render…"},
                                                                   {"gltf", "Export Motion…"},
                                                                   {"emitter", "Particles"},
                                                                   {"save bvh", "Export Motion…"},
                                                                   {"fix", "Fix All Problems"}}) {
            const gui::Commands found = gui::matching(all, word);
            QCOMPARE(found.empty() ? QString() : found.front().name, name);
        }
    }

    void everyLabelFitsAndNamesItsAxes()
    {
        const Laptop app;
        QWidget row;
        const QWidget &label = *inspector::labelledRow(row, {})->itemAt(0)->widget();
        QStringList cut;
        for (const NodeKind &kind : catalog().kinds()) {
            for (const PropertySpec &spec : kind.properties()) {
                const QString text = inspector::partNames(spec).label;
                if (!spec.hidden && label.fontMetrics().horizontalAdvance(text) > label.maximumWidth())
                    cut << text;
            }
        }
        QCOMPARE(cut.join(", "), "");
        QCOMPARE(inspector::partNames(*catalog().kind("plane-collider").property("size")).tags.join(' '), "X Z");
        QCOMPARE(inspector::partNames(*catalog().kind("cloth").property("size")).tags.join(' '), "X Y");
    }
};

QTEST_MAIN(FirstStepsTest)

} // namespace first_steps_test

#include "FirstStepsTest.moc"
