#include "widgets/inspector/Inspector.h"

#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"
#include "widgets/common/ValueSlider.h"
#include "widgets/inspector/KeyButton.h"
#include "widgets/inspector/PropertyEditor.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QSignalSpy>

namespace inspector_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using common::NumberField;
using document::ChannelState;

namespace {

struct Rig {
    Rig(const Scene &scene, const QString &node) : document(catalog(), scene)
    {
        workspace.setSelection({{NodeId(node)}});
        panel.resize(panel.minimumSizeHint().width(), 950);
        panel.show();
        panel.activateWindow();
        if (!QTest::qWaitForWindowActive(&panel, patience))
            qFatal("The panel did not become active");
    }

    /// The one that shows, or null.
    template <typename Widget>
    Widget *find(const QString &name) const
    {
        for (QWidget *widget : panel.findChildren<QWidget *>(name)) {
            if (auto *found = dynamic_cast<Widget *>(widget); found && found->isVisible())
                return found;
        }
        return nullptr;
    }

    NumberField *field(const QString &name) const { return find<NumberField>(name); }
    double value(const QString &name) const { return workspace.value({workspace.selection().current(), name}); }
    int steps() { return document.undoStack().count(); }

    void type(const QString &name, const QString &text, Qt::Key last = Qt::Key_Return) const
    {
        NumberField *target = field(name);
        target->setFocus();
        target->selectAll();
        QTest::keyClick(target, Qt::Key_Delete);
        QTest::keyClicks(target, text);
        QTest::keyClick(target, last);
    }

    document::Document document;
    document::Workspace workspace{document};
    inspector::Inspector panel{workspace};
};

} // namespace

class InspectorTest : public QObject
{
    Q_OBJECT

private slots:
    void fieldsTakeSumsChangesAndFrames()
    {
        Rig rig(makeScene({makeNode("sparks", "particles")}, {.fps = 24}), "sparks");
        for (const auto &[typed, value] :
             {std::pair("1.8+0.9", 2.7), {"+=0,9", 3.6}, {"*=2", 7.2}, {"-1", -1}, {"1+", -1}, {"1/0", -1}}) {
            rig.type("translation.y", typed);
            VERIFY_NEAR(rig.value("translation.y"), value, 1e-9);
        }
        QCOMPARE(rig.steps(), 4);
        rig.type("start", "36f");
        QCOMPARE(rig.field("start")->value(), 1.5);
    }

    void standInsShowAsWords()
    {
        const Rig sparks(makeScene({makeNode("sparks", "particles", {}, {{"burst", 1.0}})}), "sparks");
        QCOMPARE(sparks.field("stop")->text(), "never");
        QCOMPARE(sparks.field("burst")->text(), "1");
        sparks.type("stop", "2");
        QCOMPARE(sparks.field("stop")->value(), 2);
        sparks.type("stop", "never");
        QCOMPARE(sparks.field("stop")->text(), "never");
    }

    void initTestCase() { common::applyTheme(); }

    void everyIconDrawsAndFades()
    {
        const QFileInfoList files = QDir(sourcePath("resources/icons")).entryInfoList({"*.svg"});
        QVERIFY(files.size() > 40);
        const QImage unknown = common::icon("no such icon").pixmap(32).toImage();
        for (const QFileInfo &file : files) {
            const QIcon icon = common::icon(file.baseName());
            QCOMPARE(icon.pixmap(32).toImage() == unknown, file.baseName() == "unknown");
            QVERIFY2(icon.pixmap(32).toImage() != icon.pixmap(32, QIcon::Disabled).toImage(),
                     qPrintable(file.baseName()));
        }
    }

    void typingEditsAndHandsBackTheFocus()
    {
        Rig rig(ballScene(), "stand");
        const QSignalSpy messages(&rig.workspace, &document::Workspace::message);
        rig.type("translation.x", "1,25");
        QCOMPARE(rig.value("translation.x"), 1.25);
        QVERIFY(!rig.field("translation.x")->hasFocus());
        rig.type("rotation.y", "720.00001");
        QCOMPARE(rig.value("rotation.y"), 720.00001);
        rig.type("translation.x", "9", Qt::Key_Escape);
        rig.type("translation.x", "far");
        QCOMPARE(messages.count(), 1);
        QCOMPARE(rig.field("translation.x")->text(), "1.250");
        QCOMPARE(rig.steps(), 2);
        rig.document.undoStack().setIndex(0);
        QVERIFY(rig.document.scene() == ballScene());
        QCOMPARE(rig.field("translation.x")->value(), 0);
    }

    void anUntouchedFieldChangesNothing()
    {
        Rig rig(makeScene({makeNode("a", "group", {}, {{"rotation", Vec3{100.0 / 3, 0, 0}}})}), "a");
        NumberField *field = rig.field("rotation.x");
        QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(field, &wheel);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_Return);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_Tab);
        auto *slider = rig.find<QSlider>("rotation.y");
        QTest::mouseClick(slider, Qt::LeftButton);
        QCOMPARE(rig.steps(), 0);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_Up);
        QTest::keyClick(field, Qt::Key_Up);
        VERIFY_NEAR(rig.value("rotation.x"), 100.0 / 3 + 2, 1e-8);
        QCOMPARE(rig.steps(), 1);
    }

    void aDragIsOneStepAndEscapeCancelsIt()
    {
        Rig rig(ballScene(), "stand");
        auto *slider = rig.find<QSlider>("rotation.z");
        const auto dragTo = [&](int x) {
            QTest::mousePress(slider, Qt::LeftButton);
            QTest::mouseMove(slider, {slider->width() / 3, 5});
            QTest::mouseMove(slider, {x, 5});
        };
        dragTo(slider->width() + 20);
        QCOMPARE(rig.value("rotation.z"), 180);
        QCOMPARE(rig.steps(), 0);
        QTest::mouseRelease(slider, Qt::LeftButton);
        QCOMPARE(rig.steps(), 1);
        dragTo(1);
        QCOMPARE(rig.value("rotation.z"), -180);
        QTest::keyClick(&rig.panel, Qt::Key_Escape);
        QTest::mouseMove(slider, {9, 5});
        QTest::mouseRelease(slider, Qt::LeftButton);
        QCOMPARE(rig.value("rotation.z"), 180);
        QCOMPARE(rig.steps(), 1);
    }

    void aLogarithmicSliderHasTheGeometricMeanInTheMiddle()
    {
        common::ValueSlider slider({0.01, 100}, plugin::SliderScale::Logarithmic);
        slider.resize(200, 16);
        slider.show();
        const QSignalSpy dragged(&slider, &common::ValueSlider::dragged);
        QTest::mouseClick(&slider, Qt::LeftButton, {}, {100, 8});
        VERIFY_NEAR(dragged.value(0).value(0).toDouble(), 1, 1e-9);
        slider.showValue(10);
        QCOMPARE(slider.value(), slider.maximum() * 3 / 4);
    }

    void keyButtonsShowAndChangeTheState()
    {
        Rig rig(ballScene(), "ball");
        auto *key = rig.find<inspector::KeyButton>("translation.y");
        QCOMPARE(rig.find<inspector::KeyButton>("translation.x")->state(), ChannelState::Still);
        QCOMPARE(key->state(), ChannelState::KeyedHere);
        rig.workspace.setTime(0.5);
        QCOMPARE(key->state(), ChannelState::Animated);
        rig.type("translation.y", "7");
        QCOMPARE(key->state(), ChannelState::Held);
        QVERIFY(rig.field("translation.y")->property("held").toBool());
        QCOMPARE(rig.steps(), 0);
        QTest::mouseClick(key, Qt::LeftButton);
        QCOMPARE(key->state(), ChannelState::KeyedHere);
        QCOMPARE(rig.value("translation.y"), 7);
        QTest::mouseClick(key, Qt::LeftButton);
        QVERIFY(rig.document.scene() == ballScene());
        rig.workspace.setAutoKey(true);
        rig.type("translation.y", "4");
        QCOMPARE(key->state(), ChannelState::KeyedHere);
    }

    void followsThePlayheadWithoutDisturbingTyping()
    {
        Rig rig(legScene(), "thigh");
        NumberField *typed = rig.field("rotation.z");
        typed->setFocus();
        typed->selectAll();
        QTest::keyClicks(typed, "12.");
        rig.workspace.setTime(0.5);
        VERIFY_NEAR(rig.field("rotation.x")->value(), 30, 1e-6);
        QCOMPARE(typed->text(), "12.");
        rig.workspace.setSelection({{NodeId("shin")}});
        QVERIFY(rig.document.scene() == legScene() && rig.workspace.heldValues().empty());
    }

    void offersOnlyWhatApplies()
    {
        Rig rig(legScene(), "shin");
        QCOMPARE(rig.find<inspector::KeyButton>("rotation.x")->state(), ChannelState::Captured);
        QVERIFY(!rig.field("rotation.y") && !rig.field("limits.rotation.y.min") && !rig.field("angle"));
        rig.workspace.keyChannels({channel("shin", "rotation.y")});
        QVERIFY(rig.field("rotation.y"));
        QTest::keyClick(rig.find<QComboBox>("joint"), Qt::Key_Home);
        QTest::keyClick(rig.find<QComboBox>("joint"), Qt::Key_Down);
        QVERIFY(rig.field("angle") && !rig.find<QComboBox>("axes"));
        QTest::mouseClick(rig.find<QAbstractButton>("Joint"), Qt::LeftButton);
        QVERIFY(!rig.field("angle"));
        QTest::mouseClick(rig.find<QCheckBox>("visible"), Qt::LeftButton, {}, {7, 7});
        QVERIFY(rig.document.scene().find(NodeId("shin"))->values.at("visible") == Value(false));
        QCoreApplication::processEvents();
        QCOMPARE(rig.panel.horizontalScrollBar()->maximum(), 0);
    }

    void rangesHaveOpenEnds()
    {
        Rig rig(legScene(), "shin");
        const auto limits = [&] { return std::get<Vec2>(rig.document.scene().node(3).values.at("limits.rotation.x")); };
        QCOMPARE(rig.field("limits.rotation.x.min")->text(), "none");
        rig.type("limits.rotation.x.max", "90");
        rig.type("limits.rotation.x.min", "100");
        QVERIFY(limits() == Vec2({Interval().min, 90}));
        QCOMPARE(rig.field("limits.rotation.x.min")->text(), "none");
        rig.type("limits.rotation.x.max", "");
        QVERIFY(rig.document.scene() == legScene());
    }

    void picksAColour()
    {
        Rig rig(ballScene(), "ball");
        for (const bool accept : {false, true}) {
            QTest::mouseClick(rig.find<QAbstractButton>("color"), Qt::LeftButton);
            QColorDialog *picker = rig.panel.findChildren<QColorDialog *>().last();
            picker->setCurrentColor(Qt::red);
            QCOMPARE(rig.value("color.r"), 1);
            accept ? picker->accept() : picker->reject();
            QCOMPARE(rig.value("color.r"), accept ? 1 : 0.7);
        }
        QCOMPARE(rig.steps(), 1);
    }

    void aClickOnTheKeyButtonKeysWhatIsBeingTyped()
    {
        for (const bool autoKey : {false, true}) {
            Rig rig(ballScene(), "ball");
            rig.workspace.setAutoKey(autoKey);
            rig.workspace.setTime(0.5);
            rig.type("translation.y", "4", Qt::Key_2);
            auto *key = rig.find<inspector::KeyButton>("translation.y");
            QTest::mouseClick(rig.panel.windowHandle(), Qt::LeftButton, {},
                              key->mapTo(&rig.panel, key->rect().center()));
            QCOMPARE(key->state(), ChannelState::KeyedHere);
            QCOMPARE(rig.value("translation.y"), 42);
            QVERIFY(!rig.field("translation.y")->hasFocus());
        }
    }

    void editsTextAndReferences()
    {
        Rig rig(legScene(), "shin");
        // No built-in kind shows either type, so a joint's hidden text stands in for both.
        const inspector::Subject subject{rig.workspace, catalog().kind("joint"), NodeId("shin")};
        PropertySpec spec = *subject.kind.property("bind");
        const auto stored = [&] { return subject.kind.get<QString>(*subject.node(), "bind"); };
        const std::unique_ptr<inspector::PropertyEditor> text(inspector::makeEditor(subject, spec));
        text->refresh();
        auto *line = text->findChild<QLineEdit *>();
        QTest::keyClicks(line, "x");
        QTest::keyClick(line, Qt::Key_Escape);
        QTest::keyClicks(line, "bone");
        QTest::keyClick(line, Qt::Key_Return);
        QCOMPARE(stored(), "shinbone");

        spec.type = PropertyType::Reference;
        const std::unique_ptr<inspector::PropertyEditor> reference(inspector::makeEditor(subject, spec));
        reference->refresh();
        reference->show();
        auto *box = reference->findChild<QComboBox *>();
        QCOMPARE(box->currentText(), "shinbone (missing)");
        box->showPopup();
        box->hidePopup();
        QTest::keyClick(box, Qt::Key_End);
        QCOMPARE(stored(), "thigh");
    }

    void changesAnAssumedRate()
    {
        Rig rig(legScene(), "figure");
        QCOMPARE(rig.field("clip.fps")->value(), 60);
        QVERIFY(rig.find<QLabel>("clip.assumed"));
        rig.type("clip.fps", "30");
        QCOMPARE(rig.document.scene().clips()[0]->fps, 30);
        QVERIFY(!rig.find<QLabel>("clip.assumed"));
    }

    void explainsUnknownAndMissingNodes()
    {
        Rig rig(makeScene({makeNode("a", "fog")}), "a");
        const auto says = [&](const QString &part) {
            return std::ranges::any_of(rig.panel.findChildren<QLabel *>(), [&](const QLabel *label) {
                return label->isVisible() && label->text().contains(part);
            });
        };
        QVERIFY(says("does not know the type \"fog\"") && !says("Nothing is selected"));
        rig.document.apply("Delete", {});
        QVERIFY(says("Nothing is selected") && !rig.field("translation.x"));
    }
};

QTEST_MAIN(InspectorTest)

} // namespace inspector_test

#include "InspectorTest.moc"
