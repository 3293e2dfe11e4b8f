#include "model/eval/Viewpoint.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/common/NumberField.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QComboBox>

namespace camera_window_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;
using render::Projection;

namespace {

/// A green ball that rises from 1 m to 3 m in a second, and a camera on a turned, scaled rig, 6 m before it.
Scene studio()
{
    Node ball = makeNode("ball", "mesh", {}, {{"size", Vec3{0.1, 0.1, 0.1}}, {"color", Vec3{0, 1, 0}}});
    ball.curves.emplace("translation.y", makeCurve({{0, 1}, {1, 3}}, "linear"));
    return makeScene({ball, makeNode("rig", "group", {}, {{"rotation", Vec3{0, 90, 0}}, {"scale", Vec3{2, 2, 2}}}),
                      makeNode("shot", "camera", "rig", {{"translation", Vec3{0, 1, 3}}})},
                     {.fps = 10, .length = 1});
}

} // namespace

class CameraWindowTest : public QObject
{
    Q_OBJECT

    viewport::ViewportWidget &view() const { return m_app->find<viewport::ViewportWidget>(); }
    viewport::Navigator &navigator() const { return view().navigator(); }
    QPointF at(const Vector3 &point) const { return view().project(point).value_or(QPointF()); }

    std::unique_ptr<Driver> m_app;

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void init()
    {
        m_app = std::make_unique<Driver>();
        m_app->document().apply("Build", studio());
        activate(view());
    }

    void cleanup() { m_app.reset(); }

    void standardViewsAreOrthographicUntilTurned()
    {
        const std::vector<std::pair<Qt::Key, Vector3>> views{
            {Qt::Key_1, {0, 0, -1}}, {Qt::Key_3, {-1, 0, 0}}, {Qt::Key_7, {0, -1, 0}}};
        for (const auto &[pressed, forward] : views) {
            m_app->press(pressed);
            QVERIFY(navigator().camera().forward().isApprox(forward));
            QCOMPARE(view().orbit().projection, Projection::Orthographic);
        }
        drag(view(), {40, 240}, {90, 200});
        QCOMPARE(view().orbit().projection, Projection::Perspective);
        m_app->press(Qt::Key_5);
        drag(view(), {40, 240}, {90, 200});
        QCOMPARE(view().orbit().projection, Projection::Orthographic);
    }

    void theGuideHoldsWhatTheCameraSees()
    {
        m_app->press(Qt::Key_0);
        QVERIFY(navigator().cameraView());
        const QRectF frame = navigator().cameraView()->frameIn(view().size());
        VERIFY_NEAR(frame.width() / frame.height(), 16.0 / 9, 1e-9);
        VERIFY_NEAR(at({0, 2 + 6 * std::tan(std::numbers::pi / 9), 0}).y(), frame.top(), 1e-6);

        drag(view(), {40, 240}, {60, 240});
        QVERIFY(!navigator().cameraView());
        QVERIFY(!action(view(), "Look Through Camera").isChecked());
        VERIFY_NEAR(view().orbit().yaw, 90, 10);

        m_app->press(Qt::Key_0);
        m_app->document().undoStack().undo();
        QVERIFY(!navigator().cameraView());
    }

    void aCameraMovesToTheView()
    {
        view().setOrbit({.target = {1, 2, 3}, .yaw = -130, .pitch = 25});
        const render::Camera wanted = navigator().camera();
        m_app->press(Qt::Key_0, Qt::ControlModifier);
        const eval::Viewpoint moved = eval::viewpointOf(m_app->workspace().frame(), 2);
        QVERIFY(moved.position.isApprox(wanted.position, 1e-9));
        VERIFY_NEAR(moved.orientation.angularDistance(wanted.orientation), 0, 1e-7);
        m_app->document().undoStack().undo();
        QVERIFY(m_app->scene() == studio());

        m_app->document().apply("Replace", ballScene());
        m_app->choose("Move Camera to View");
        QCOMPARE(eval::camerasIn(m_app->scene()).size(), 1);
    }

    void aFrustumSelectsItsCameraWhoseLensCanBeTyped()
    {
        view().setOrbit({.target = {5, 2, 0}, .yaw = 0, .pitch = 0, .projection = Projection::Orthographic});
        // The far edge of the frustum is 63 cos 20° pixels from its apex.
        click(view(), at({6, 2, 0}) - QPointF(59, 0));
        QCOMPARE(m_app->workspace().selection().current(), NodeId("shot"));

        auto &focalLength = m_app->find<common::NumberField>("Focal length");
        VERIFY_NEAR(focalLength.value(), 32.97, 0.01);
        type(focalLength, "12");
        VERIFY_NEAR(m_app->workspace().value(channel("shot", "fov")), 90, 1e-6);
        QCOMPARE(m_app->scene().node(2).values.size(), 2);
    }

    void onionSkinTintsPastAndFuture()
    {
        view().setOrbit({.target = {0, 2, 0}, .yaw = 0, .pitch = 0});
        m_app->workspace().setTime(0.5);
        m_app->workspace().setSelection({{NodeId("ball")}});
        const auto warmthAt = [&](double height) {
            const QRgb color = view().grabPicture().pixel((at({0, height, 0}) * view().devicePixelRatio()).toPoint());
            return qRed(color) - qBlue(color);
        };
        VERIFY_NEAR(warmthAt(1.8), 0, 15);
        m_app->press(Qt::Key_G, Qt::ShiftModifier);
        QVERIFY(warmthAt(1.8) > 20);
        QVERIFY(warmthAt(2.2) < -40);
    }

    void theWindowRendersASeriesAndGoesOnDrawing()
    {
        const QImage before = view().grabPicture();
        m_app->expectDialog([](QDialog &dialog) {
            dialog.findChild<QComboBox *>("format")->setCurrentText("Numbered PNG pictures");
            dialog.findChild<QSpinBox *>("width")->setValue(200);
            dialog.findChild<QSpinBox *>("height")->setValue(150);
            dialog.findChild<QSpinBox *>("first")->setValue(5);
            dialog.accept();
        });
        m_app->expectFileDialog(m_app->path("shot.png"));
        m_app->press(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(QDir(m_app->path({})).entryList({"shot*"}).size(), 6);
        const QImage picture(m_app->path("shot_0005.png"));
        QCOMPARE(picture.size(), QSize(200, 150));
        QVERIFY(qGreen(picture.pixel(100, 75)) > qRed(picture.pixel(100, 75)) + 50);
        QCOMPARE(view().grabPicture(), before);
    }
};

QTEST_MAIN(CameraWindowTest)

} // namespace camera_window_test

#include "CameraWindowTest.moc"
