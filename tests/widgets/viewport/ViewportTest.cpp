#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/viewport/Canvas.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QDockWidget>
#include <QOpenGLWidget>
#include <QProcess>
#include <QScreen>

namespace viewport_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;
using viewport::ViewportWidget;

namespace {

/// A viewport on a scene, shown and focused.
struct Rig {
    explicit Rig(Scene scene) : document(catalog(), std::move(scene))
    {
        view.resize(600, 400);
        view.show();
        view.activateWindow();
        view.setFocus();
        if (!QTest::qWaitForWindowActive(&view, patience))
            qFatal("The viewport did not appear");
    }

    QPointF at(const Vector3 &point) const { return view.project(point).value_or(QPointF(-1, -1)); }
    bool shows(const Vector3 &point) const { return QRectF(view.rect()).contains(at(point)); }
    void click(const QPointF &point, Qt::KeyboardModifiers keys = {})
    {
        QTest::mouseClick(&view, Qt::LeftButton, keys, point.toPoint());
    }
    void drag(Qt::MouseButton button, Qt::KeyboardModifiers keys, const QPoint &by)
    {
        const QPoint start(300, 200);
        QTest::mousePress(&view, button, keys, start);
        QTest::mouseMove(&view, start + by / 2);
        QTest::mouseMove(&view, start + by);
        QTest::mouseRelease(&view, button, keys, start + by);
    }
    QString selected() const
    {
        QStringList names;
        for (const NodeId &id : workspace.selection().nodes)
            names << id.text();
        return names.join(' ');
    }
    QString hint() const
    {
        const auto *label = view.findChild<QLabel *>();
        return label->isVisible() ? label->text() : QString();
    }

    document::Document document;
    document::Workspace workspace{document};
    ViewportWidget view{workspace};
};

/// Seen from +Z: a thin bone before a wall, a ring with a hole, and a marker.
Scene stillLife()
{
    const auto mesh = [](const QString &name, const QString &shape, const Vec3 &at, const Vec3 &size) {
        return makeNode(name, "mesh", {},
                        {{"shape", shape}, {"translation", at}, {"size", size}, {"rotation", Vec3{90, 0, 0}}});
    };
    return makeScene(
        {makeNode("bone", "joint", {}, {{"translation", Vec3{0, 2, 0}}, {"tip", Vec3{0, -1, 0}}, {"radius", 0.002}}),
         mesh("wall", "box", {0, 1.5, -1}, {0.5, 0, 0.5}), mesh("ring", "torus", {-1.5, 1.5, 0}, {0.5, 0.5, 0.5}),
         makeNode("mark", "group", {}, {{"translation", Vec3{1.5, 1.5, 0}}})});
}

const render::Orbit frontView{.target = {0, 1.5, 0}, .yaw = 0, .pitch = 0, .distance = 6};

} // namespace

class ViewportTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { viewport::prepareOpenGL(); }

private slots:
    void clicksSelect()
    {
        Rig rig(stillLife());
        rig.view.setOrbit(frontView);
        rig.click(rig.at({0, 1.5, 0}) + QPointF(3, 0));
        QCOMPARE(rig.selected(), "bone");
        rig.click(rig.at({0.3, 1.5, -1}));
        QCOMPARE(rig.selected(), "wall");
        rig.click(rig.at({-1, 1.5, 0}), Qt::ShiftModifier);
        rig.click(rig.at({1.5, 1.5, 0}), Qt::ControlModifier);
        QCOMPARE(rig.selected(), "wall ring mark");
        rig.click(rig.at({-1, 1.5, 0}), Qt::ControlModifier);
        rig.click({5, 5}, Qt::ShiftModifier);
        QCOMPARE(rig.selected(), "wall mark");
        rig.click(rig.at({-1.5, 1.5, 0}));
        QCOMPARE(rig.selected(), "");

        rig.view.setOrbit(frontView.turned(180, 0));
        rig.click(rig.at({0, 1.5, 0}));
        QCOMPARE(rig.selected(), "wall");
        rig.view.setOrbit(frontView.turned(0, 90));
        rig.click(rig.at({0, 2, 0}));
        QCOMPARE(rig.selected(), "bone");
    }

    void dragsOrbitAndPanWithoutSelecting()
    {
        Rig rig(stillLife());
        for (const Qt::KeyboardModifier key : {Qt::NoModifier, Qt::AltModifier}) {
            rig.view.setOrbit(frontView);
            rig.drag(Qt::LeftButton, key, {60, 40});
            QCOMPARE(rig.at({0, 1.5, 0}).toPoint(), QPoint(300, 200));
            const QPointF nearSide = rig.at({0, 1.5, 1});
            QVERIFY(nearSide.x() > 320 && nearSide.y() > 210);
        }
        for (const auto &[button, key] :
             {std::pair{Qt::RightButton, Qt::NoModifier}, std::pair{Qt::MiddleButton, Qt::NoModifier},
              std::pair{Qt::LeftButton, Qt::ShiftModifier}}) {
            rig.view.setOrbit(frontView);
            rig.drag(button, key, {60, -40});
            QCOMPARE(rig.at({0, 1.5, 0}).toPoint(), QPoint(360, 160));
        }
        QCOMPARE(rig.selected(), "");
    }

    void escapeCancelsADrag()
    {
        Rig rig(stillLife());
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
            const QPoint before = rig.at({1, 0, 1}).toPoint();
            QTest::mousePress(&rig.view, button, {}, {100, 100});
            QTest::mouseMove(&rig.view, {200, 150});
            QVERIFY(rig.at({1, 0, 1}).toPoint() != before);
            QTest::keyClick(&rig.view, Qt::Key_Escape);
            QTest::mouseMove(&rig.view, {250, 150});
            QTest::mouseRelease(&rig.view, button, {}, {250, 150});
            QCOMPARE(rig.at({1, 0, 1}).toPoint(), before);
        }
    }

    void wheelZoomsTowardsThePointer()
    {
        Rig rig(stillLife());
        rig.view.setOrbit(frontView);
        const QPointF pointer = rig.at({1.5, 2, 0});
        QWheelEvent wheel(pointer, rig.view.mapToGlobal(pointer), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&rig.view, &wheel);
        VERIFY_NEAR((rig.at({1.5, 2, 0}) - pointer).manhattanLength(), 0, 1e-6);
        QVERIFY(rig.at({0, 1.5, 0}).x() < 250);
    }

    void keysFrame()
    {
        Rig rig(stillLife());
        rig.view.setOrbit(frontView.panned({90, 50}, rig.view.size()));
        rig.workspace.setSelection({.nodes = {NodeId("bone")}});
        QTest::keyClick(&rig.view, Qt::Key_F);
        QCOMPARE(rig.at({0, 1.5, 0}).toPoint(), QPoint(300, 200));
        QVERIFY(rig.shows({0, 1, 0}) && rig.shows({0, 2, 0}) && !rig.shows({-2, 1.5, 0}));
        QVERIFY(rig.at({0, 1, 0}).y() - rig.at({0, 2, 0}).y() > 300);
        QTest::keyClick(&rig.view, Qt::Key_A);
        QVERIFY(rig.shows({-2.1, 1.5, 0}) && rig.shows({1.5, 1.5, 0}));
    }

    void travellingCharacterIsFollowedLevelAndLarge()
    {
        Rig rig(ballScene());
        QVERIFY(!rig.view.followsSelection());
        QVERIFY(rig.shows({0, 0.8, 0}) && rig.shows({0, 3.2, 0}));

        rig.document.reset(legScene(), {}, "leg");
        QVERIFY(rig.view.followsSelection());
        const double height = rig.view.orbit().target.y();
        for (const double time : {0.0, 2.0, 0.5, 1.7}) {
            rig.workspace.setTime(time);
            QVERIFY(rig.shows({time, 1, 0}));
            VERIFY_NEAR(rig.at({time, 1, 0}).x(), 300, 120);
            QVERIFY(rig.at({time, 0.1, 0}).y() - rig.at({time, 1, 0}).y() > 200);
            QCOMPARE(rig.view.orbit().target.y(), height);
        }
        const Vector3 jumpedTo = rig.view.orbit().target;
        for (int frame = 0; frame <= 102; ++frame)
            rig.workspace.setFrameNumber(frame);
        rig.workspace.setSelection({.nodes = {NodeId("shin")}});
        VERIFY_NEAR((rig.view.orbit().target - jumpedTo).norm(), 0, 1e-9);

        QTest::keyClick(&rig.view, Qt::Key_F, Qt::ShiftModifier);
        rig.workspace.setTime(0);
        VERIFY_NEAR((rig.view.orbit().target - jumpedTo).norm(), 0, 1e-9);
    }

    void framesWhenFirstShownEvenAfterASelection()
    {
        document::Document document(catalog(),
                                    makeScene({makeNode("far", "mesh", {}, {{"translation", Vec3{90, 9, 0}}})}));
        document::Workspace workspace(document);
        ViewportWidget view(workspace);
        workspace.setSelection({.nodes = {NodeId("far")}});
        view.resize(600, 400);
        view.show();
        QCOMPARE(view.project({90, 9, 0}).value_or(QPointF()).toPoint(), QPoint(300, 200));
    }

    void everyViewportShowsThePoseAndThenRests()
    {
        Rig rig(ballScene());
        ViewportWidget second(rig.workspace);
        second.show();
        QVERIFY(QTest::qWaitForWindowExposed(&second, patience));
        for (ViewportWidget *view : {&rig.view, &second}) {
            const auto brightness = [&](double height) {
                const QPointF at = view->project({0, height, 0}).value_or(QPointF()) * view->devicePixelRatio();
                return qGray(view->grabPicture().pixel(at.toPoint()));
            };
            rig.workspace.setTime(0);
            QVERIFY(brightness(1) > 110 && brightness(3) < 90);
            const QSignalSpy repaints(view->findChild<viewport::Canvas *>(), &viewport::Canvas::drawn);
            rig.workspace.setTime(1);
            VERIFY_SOON(!repaints.isEmpty());
            QVERIFY(brightness(3) > 110 && brightness(1) < 90);
            const auto rests = [&] {
                const qsizetype before = repaints.size();
                QTest::qWait(200);
                return repaints.size() == before;
            };
            VERIFY_SOON(rests());
        }
    }

    void survivesFloatingAndDocking()
    {
        document::Document document(catalog(), ballScene());
        document::Workspace workspace(document);
        QMainWindow window;
        auto *dock = new QDockWidget(&window);
        auto *view = new ViewportWidget(workspace);
        view->setFixedSize(400, 300);
        dock->setWidget(view);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window, patience));
        const QImage docked = view->grabPicture();
        QVERIFY(qGray(docked.pixel(
                    (view->project({0, 1, 0}).value_or(QPointF()) * view->devicePixelRatio()).toPoint())) > 110);
        for (const bool floats : {true, false, true, false}) {
            dock->setFloating(floats);
            QVERIFY(QTest::qWaitForWindowExposed(view->window(), patience));
            QCOMPARE(view->grabPicture(), docked);
        }
    }

    void emptySceneSaysWhatToDo()
    {
        Rig rig({});
        VERIFY_CONTAINS(rig.hint(), "open a motion capture");
        rig.document.apply("Import", ballScene());
        QCOMPARE(rig.hint(), "");
        QVERIFY(rig.shows({0, 3.2, 0}));
    }

    /// With no graphics card the other tests see only the surface that paints an image.
    void bothSurfacesShowTheSame()
    {
        const auto onScreen = [](bool asGlWidget) {
            Rig rig(ballScene());
            const QSignalSpy repaints(rig.view.findChild<viewport::Canvas *>(), &viewport::Canvas::drawn);
            rig.workspace.setTime(1);
            waitUntil([&] { return !repaints.isEmpty(); });
            flushEvents();
            if ((rig.view.findChild<QOpenGLWidget *>() != nullptr) != asGlWidget)
                return QImage();
            return rig.view.screen()->grabWindow(rig.view.winId()).toImage();
        };
        const QImage asImage = onScreen(false);
        if (asImage.isNull())
            QSKIP("It needs software OpenGL, and a screen that can be read.");
        qputenv("MAREY_SURFACE", "gl");
        const auto restore = qScopeGuard([] { qunsetenv("MAREY_SURFACE"); });
        const QImage asGl = onScreen(true);
        QCOMPARE(asGl.size(), asImage.size());
        int worst = 0;
        int lit = 0;
        for (int y = 0; y < asGl.height(); ++y) {
            for (int x = 0; x < asGl.width(); ++x) {
                worst = std::max(worst, std::abs(qGray(asGl.pixel(x, y)) - qGray(asImage.pixel(x, y))));
                lit += qGray(asGl.pixel(x, y)) > 110 ? 1 : 0;
            }
        }
        VERIFY_NEAR(worst, 0, 40);
        QVERIFY(lit > 500);
        survivesFloatingAndDocking();
    }

    void saysWhyWithoutOpenGL()
    {
        if (qEnvironmentVariable("QT_XCB_GL_INTEGRATION") == "none") {
            Rig rig(ballScene());
            VERIFY_CONTAINS(rig.hint(), "OpenGL 3.3 is needed");
            QVERIFY(rig.view.grabPicture().isNull());
            return;
        }
        if (QGuiApplication::platformName() != "xcb")
            QSKIP("OpenGL can only be switched off under X11.");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_XCB_GL_INTEGRATION", "none");
        QProcess again;
        again.setProcessEnvironment(environment);
        again.start(QCoreApplication::applicationFilePath(), {"ViewportTest", QTest::currentTestFunction()});
        QVERIFY(again.waitForFinished(patience));
        QVERIFY2(again.exitStatus() == QProcess::NormalExit && again.exitCode() == 0, again.readAll());
    }
};

QTEST_MAIN(ViewportTest)

} // namespace viewport_test

#include "ViewportTest.moc"
