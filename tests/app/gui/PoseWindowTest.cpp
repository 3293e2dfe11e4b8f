#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/poses/Posed.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"
#include "widgets/common/ValueSlider.h"
#include "widgets/graph/Legend.h"
#include "widgets/inspector/KeyButton.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeView>

namespace pose_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

constexpr Qt::KeyboardModifiers control = Qt::ControlModifier;
constexpr Qt::KeyboardModifiers shift = Qt::ShiftModifier;

/// A cart that goes 1 m a second along X, a ball, and a camera before them.
Scene yard()
{
    Node cart = makeNode("cart", "mesh", {}, {{"translation", Vec3{0, 1, 0}}, {"size", Vec3{0.2, 0.2, 0.2}}});
    cart.curves.emplace("translation.x", makeCurve({{0, 0}, {4, 4}}, "linear"));
    return makeScene({cart,
                      makeNode("ball", "mesh", {}, {{"translation", Vec3{1, 0.2, 0}}, {"size", Vec3{0.2, 0.2, 0.2}}}),
                      makeNode("shot", "camera", {}, {{"translation", Vec3{0, 2, 5}}})},
                     {.fps = 30, .length = 4});
}

} // namespace

class PoseWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_app = std::make_unique<Driver>();
        show(edit::addMannequin({}, {})->scene);
    }

    void cleanup() { m_app.reset(); }

    void aClickOnFleshSelectsItsJoint()
    {
        show(makeScene(
            {makeNode("arm", "joint", {}, {{"tip", Vec3{0, 1, 0}}}),
             makeNode("flesh", "mesh", "arm", {{"translation", Vec3{0.5, 1, 0}}, {"size", Vec3{0.2, 0.2, 0.2}}})}));
        const QPointF flesh = at(place("flesh") + Vector3(0.1, 0.1, 0));
        click(view(), flesh);
        QCOMPARE(selected(), "arm");
        click(view(), flesh, Qt::AltModifier);
        QCOMPARE(selected(), "flesh");

        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_L, control); }));
        click(view(), flesh, Qt::AltModifier);
        QCOMPARE(selected(), "");
    }

    void keysWalkTheHierarchy()
    {
        clickBone("LeftUpLeg", "LeftLeg");
        for (const auto &[pressed, reached] : {std::pair(Qt::Key_Down, "LeftLeg"),
                                               {Qt::Key_Right, "RightLeg"},
                                               {Qt::Key_Left, "LeftLeg"},
                                               {Qt::Key_Up, "LeftUpLeg"}}) {
            m_app->press(pressed, control);
            QCOMPARE(selected(), reached);
        }
        m_app->press(Qt::Key_Down, control | shift);
        QCOMPARE(selected(), "LeftLeg LeftFoot LeftToeBase LeftUpLeg");
        QCOMPARE(steps(), 0);
    }

    void aPoseIsCopiedFlippedResetAndPasted()
    {
        const Vector3 rest = place("LeftFoot");
        kick();
        const Vector3 kicked = place("LeftFoot");
        m_app->press(Qt::Key_C, control);
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_V, control | shift); }));
        QVERIFY(place("RightFoot").isApprox(kicked.cwiseProduct(Vector3(-1, 1, 1)), 1e-9));
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_R, shift); }));
        QVERIFY(place("LeftFoot").isApprox(rest, 1e-9));
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_V, control); }));
        QVERIFY(place("LeftFoot").isApprox(kicked, 1e-9));
    }

    void aPastedPoseGoesToTheSelectionAndHolds()
    {
        const ChannelRef height = channel("Hips", "translation.y");
        show(edit::setCurve(m_app->scene(), height, makeCurve({{0, 0.7}, {2, 0.9}}, "step")));
        for (const auto &[pressed, modifiers] :
             {std::pair(Qt::Key_K, shift), {Qt::Key_B, control}, {Qt::Key_C, control}})
            m_app->press(pressed, modifiers);
        fill("frame", "30");
        m_app->press(Qt::Key_V, control);
        QVERIFY(m_app->scene().find(height.node)->curve(height.channel)->keyAt(1));
        fill("frame", "90");
        select("Head");
        m_app->press(Qt::Key_V, control);
        QCOMPARE(m_app->workspace().value(height), 0.9);
    }

    void aNamedPoseIsSavedAndUsedAgain()
    {
        kick();
        const Vector3 kicked = place("LeftFoot");
        m_app->choose("Save Pose");
        QCOMPARE(m_app->document().undoStack().undoText(), "Save Pose");
        auto &list = m_app->find<QListWidget>("poseList");
        type(*list.findChild<QLineEdit *>(), "kick");
        COMPARE_SOON(m_app->scene().annotations().poses.at(0).name, "kick");

        m_app->press(Qt::Key_R, shift);
        QVERIFY(!place("LeftFoot").isApprox(kicked, 0.01));
        QVERIFY(m_app->isOneStep([&] { doubleClick(*list.viewport(), list.visualItemRect(list.item(0)).center()); }));
        QVERIFY(place("LeftFoot").isApprox(kicked, 1e-9));
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_Delete); }));
        QVERIFY(m_app->scene().annotations().poses.empty() && m_app->scene().find(NodeId("LeftUpLeg")));
    }

    void theBreakdownSliderKeysAPoseBetweenTwo()
    {
        const ChannelRef thigh = channel("LeftUpLeg", "rotation.x");
        show(edit::setCurve(m_app->scene(), thigh, makeCurve({{0, 0}, {1, -80}})));
        clickBone("LeftUpLeg", "LeftLeg");
        fill("frame", "6");
        m_app->choose("Breakdown");
        auto &slider = m_app->find<common::ValueSlider>("breakdown");
        const QPointF middle = QRectF(slider.rect()).center();
        // Its far end is a quarter of the way beyond the next key.
        QVERIFY(m_app->isOneStep([&] { drag(slider, middle, middle + QPointF(slider.width(), 0)); }));
        QCOMPARE(m_app->scene().find(thigh.node)->curve(thigh.channel)->keys.size(), 3U);
        VERIFY_NEAR(m_app->workspace().value(thigh), -100, 1e-6);
    }

    void aSquatOnPinnedFeetIsBlockedSplinedAndBaked()
    {
        const Vector3 foot = place("LeftFoot");
        clickBone("LeftLeg", "LeftFoot");
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_I, shift); }));
        QVERIFY(m_app->scene().find(NodeId("LeftFoot-target")));
        m_app->choose("New Keys Are Stepped");
        m_app->press(Qt::Key_K, shift);
        select("Hips");
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_K, control); }));
        fill("frame", "1s");
        fill("translation.y", "-=0.3");
        VERIFY_NEAR(place("Hips", 0.5).y(), 0.975, 1e-9);

        m_app->press(Qt::Key_B, control);
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_E, shift); }));
        m_app->expectDialog([](QDialog &dialog) { type(*dialog.findChild<QLineEdit *>(), "squat"); });
        QVERIFY(m_app->isOneStep([&] { m_app->choose("Bake to Clip"); }));
        QCOMPARE(m_app->scene().clips().size(), 1U);
        VERIFY_NEAR(place("Hips", 0.5).y(), 0.825, 1e-6);
        for (const double time : {0.2, 0.5, 1.0})
            QVERIFY(place("LeftFoot", time).isApprox(foot, 1e-5));
    }

    void aReleasedLimbStaysAsItWas()
    {
        show(edit::setCurve(m_app->scene(), channel("Hips", "translation.y"),
                            makeCurve({{0, 0.975}, {2, 0.575}}, "linear")));
        clickBone("LeftLeg", "LeftFoot");
        m_app->press(Qt::Key_I, shift);
        fill("frame", "30");
        const Vector3 knee = place("LeftLeg");
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_U, shift); }));
        QVERIFY(place("LeftLeg").isApprox(knee, 1e-6));
        QVERIFY(place("LeftLeg", 2).isApprox(knee - Vector3(0, 0.2, 0), 1e-6));
    }

    void aBallIsPickedUpCarriedAndPutDown()
    {
        show(yard());
        fill("frame", "30");
        click(view(), at(place("ball")));
        click(view(), at(place("cart")), shift);
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_H, shift); }));
        fill("frame", "90");
        m_app->press(Qt::Key_A);
        click(view(), at(place("ball")));
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_D, shift); }));
        for (const auto &[time, x] : {std::pair(0.5, 1.0), {1, 1}, {2, 2}, {3, 3}, {4, 3}})
            QVERIFY(place("ball", time).isApprox(Vector3(x, 0.2, 0), 1e-9));
    }

    void aLockedCameraMovesWithTheViewAndKeepsItsAim()
    {
        show(yard());
        select("shot");
        click(view(), at(place("cart")), shift);
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_A, shift); }));
        m_app->press(Qt::Key_C, shift);
        const Vector3 before = place("shot");
        QVERIFY(m_app->isOneStep([&] { drag(view(), {70, 240}, {150, 240}); }));
        QVERIFY(view().navigator().cameraView());
        QVERIFY((place("shot") - before).norm() > 1);
        VERIFY_NEAR((place("shot") - place("cart")).norm(), (before - place("cart")).norm(), 1e-6);
        fill("frame", "90");
        VERIFY_NEAR(QLineF(at(place("cart")), QRectF(view().rect()).center()).length(), 0, 1e-3);
    }

    void visibleIsKeyed()
    {
        show(yard());
        click(view(), at(place("ball")));
        QWidget &key = *m_app->window().findChildren<QWidget *>("visible").back();
        QVERIFY(dynamic_cast<inspector::KeyButton *>(&key));
        QVERIFY(m_app->isOneStep([&] { QTest::mouseClick(&key, Qt::LeftButton); }));
        m_app->press(Qt::Key_K, shift);
        fill("frame", "30");
        QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_H); }));
        QCOMPARE(m_app->workspace().drawables().meshes.size(), 1U);
        QVERIFY(!m_app->find<QCheckBox>("visible").isChecked());
        fill("frame", "29");
        QCOMPARE(m_app->workspace().drawables().meshes.size(), 2U);
    }

    void aClickOnANodesRowShowsAllItsCurvesAgain()
    {
        show(yard());
        select("cart");
        m_app->settle();
        auto &legend = m_app->find<graph::Legend>();
        click(legend, legend.placeOf(channel("cart", "translation.x")).center());
        QCOMPARE(m_app->workspace().selection().channels.size(), 1U);
        auto &tree = m_app->find<QTreeView>();
        click(*tree.viewport(), tree.visualRect(tree.model()->index(0, 0)).center());
        QVERIFY(m_app->workspace().selection().channels.empty());
    }

    void frameAllKeepsClearOfTheToolStrip()
    {
        show(makeScene({makeNode("beam", "mesh", {}, {{"shape", QString("box")}, {"size", Vec3{8, 0.1, 0.1}}})}));
        int edge = 0;
        for (const QAbstractButton *button : view().findChildren<QAbstractButton *>())
            edge = std::max(edge, button->isVisible() ? button->mapTo(&view(), button->rect().topRight()).x() : 0);
        QVERIFY(edge > 0);
        QVERIFY(at({-8, 0, 0}).x() > edge);
    }

private:
    viewport::ViewportWidget &view() const { return m_app->find<viewport::ViewportWidget>(); }
    QPointF at(const Vector3 &point) const { return view().project(point).value_or(QPointF()); }
    int steps() const { return m_app->document().undoStack().index(); }
    void select(const QString &name) const { m_app->workspace().setSelection({{NodeId(name)}}); }

    Vector3 place(const QString &name, std::optional<double> time = {}) const
    {
        const edit::Posed posed(m_app->scene(), catalog(), time.value_or(m_app->workspace().time()));
        return posed.frame().world(m_app->scene().indexOf(NodeId(name))).translation();
    }

    QString selected() const
    {
        QStringList names;
        for (const NodeId &id : m_app->workspace().selection().nodes)
            names << m_app->scene().find(id)->name;
        return names.join(' ');
    }

    /// From the front, with no gizmo in the way.
    void show(const Scene &scene) const
    {
        m_app->document().reset(scene, {}, "shot");
        activate(view());
        for (const Qt::Key pressed : {Qt::Key_Q, Qt::Key_1, Qt::Key_A})
            m_app->press(pressed);
    }

    void clickBone(const QString &from, const QString &to) const { click(view(), at((place(from) + place(to)) / 2)); }

    void fill(const QString &field, const QString &text) const
    {
        m_app->settle();
        for (common::NumberField *found : m_app->window().findChildren<common::NumberField *>(field)) {
            if (found->isVisible())
                type(*found, text);
        }
        activate(view());
    }

    void kick() const
    {
        clickBone("LeftUpLeg", "LeftLeg");
        fill("rotation.x", "-2*30");
        fill("rotation.z", "+=15");
    }

    std::unique_ptr<Driver> m_app;

public:
    static void initMain() { Driver::prepare(); }
};

QTEST_MAIN(PoseWindowTest)

} // namespace pose_window_test

#include "PoseWindowTest.moc"
