#include "app/gui/Panels.h"
#include "model/eval/Frame.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/viewport/ViewportWidget.h"
#include "widgets/viewport/gizmo/Grip.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QMenuBar>
#include <QSpinBox>

namespace figure_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::toDegrees;
using kinematics::toRadians;
using kinematics::Vector3;

namespace {

/// The length of both the upper arm and the forearm.
constexpr double bone = 0.4;
const Vector3 shoulder(0.5, 1, 0);
const Vector3 elbow(0.5, 1 + bone, 0);
/// Where the hand is keyed at frames 0 and 10.
const Vector3 raised(0.9, 1.5, 0);
const Vector3 lowered(1.1, 0.9, 0);

/// Not a number if the picture has no green.
QPointF middleOfGreen(const QImage &picture)
{
    QPointF sum;
    double count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (qGreen(picture.pixel(x, y)) > qBlue(picture.pixel(x, y)) + 25) {
                sum += QPointF(x + 0.5, y + 0.5);
                ++count;
            }
        }
    }
    return sum * (1 / count);
}

} // namespace

/// One sitting, from an empty document to a film, with only the menus, the mouse and the keys. Each step goes on from
/// the one before.
class FigureTest : public QObject
{
    Q_OBJECT

    viewport::ViewportWidget &view() const { return m_app->window().panels().mainViewport(); }
    QPointF at(const Vector3 &point) const { return view().project(point).value_or(QPointF()); }
    /// In metres.
    double pixel() const { return 1 / (at(Vector3::UnitX()) - at(Vector3::Zero())).x(); }
    int indexOf(const char *id) const { return m_app->scene().indexOf(NodeId(id)); }
    Vector3 place(const char *id) const { return m_app->workspace().frame().world(indexOf(id)).translation(); }

    void press(Qt::Key pressed, Qt::KeyboardModifiers modifiers = {}) const
    {
        view().setFocus();
        m_app->press(pressed, modifiers);
    }

    void selectNothing() const { click(view(), at({-1.2, 1.6, 0})); }

    void add(const QStringList &entries) const
    {
        QMenuBar *bar = m_app->window().menuBar();
        QMenu *menu = &m_app->window().panels().addMenu();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(menu->menuAction()).center());
        for (const QString &text : entries) {
            VERIFY_SOON(menu->isVisible());
            QAction &entry = action(*menu, text);
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(&entry).center());
            menu = entry.menu();
        }
        m_app->settle();
    }

    void fill(const std::vector<std::pair<QString, double>> &fields) const
    {
        for (const auto &[name, value] : fields) {
            const auto named = m_app->window().findChildren<QAbstractSpinBox *>(name);
            const auto shown = std::ranges::find_if(named, &QWidget::isVisible);
            QVERIFY2(shown != named.end(), qPrintable(name));
            type(**shown, QString::number(value));
            m_app->settle();
        }
    }

    std::unique_ptr<Driver> m_app;

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void initTestCase() { m_app = std::make_unique<Driver>(); }
    void cleanupTestCase() { m_app.reset(); }

    void build()
    {
        QCOMPARE(m_app->scene().nodeCount(), 0);
        press(Qt::Key_1);
        const QPointF before = at(shoulder);
        add({"Mesh", "Capsule"});
        QCOMPARE(at(shoulder), before);
        fill({{"translation.y", 0.6}});
        add({"Joint", "Ball"});
        fill({{"translation.x", 0.5}, {"translation.y", 0.4}});
        add({"Joint", "Hinge"});
        press(Qt::Key_B);
        drag(view(), at(shoulder), at(elbow), Qt::LeftButton, Qt::ControlModifier);
        press(Qt::Key_B);
        fill({{"limits.angle.min", 0}, {"limits.angle.max", 120}});
        add({"Mesh", "Sphere"});
        fill({{"translation.y", bone}, {"size.x", 0.1}, {"size.y", 0.1}, {"size.z", 0.1}});
        fill({{"color.r", 0}, {"color.g", 1}, {"color.b", 0}});
        VERIFY_NEAR((place("hinge-joint") - elbow).norm(), 0, 1e-9);
        VERIFY_NEAR((place("sphere") - Vector3(0.5, 1.8, 0)).norm(), 0, 1e-9);
    }

    void turnTheElbowToItsLimit()
    {
        selectNothing();
        click(view(), at(elbow + Vector3(0, 0.2, 0)));
        QCOMPARE(m_app->workspace().selection().current(), NodeId("hinge-joint"));
        const auto onRing = [&](double degrees) {
            const double angle = toRadians(degrees);
            return at(elbow) + viewport::ringReach * QPointF(std::cos(angle), -std::sin(angle));
        };
        test::press(view(), onRing(0));
        for (int degrees = 10; degrees <= 160; degrees += 10)
            moveTo(view(), onRing(degrees));
        release(view(), onRing(160));
        const Vector3 hand = elbow + bone * Vector3(-std::sin(toRadians(120)), std::cos(toRadians(120)), 0);
        VERIFY_NEAR((place("sphere") - hand).norm(), 0, 1e-9);
    }

    void dragTheHand()
    {
        press(Qt::Key_T);
        drag(view(), at(place("sphere")), at(raised));
        VERIFY_NEAR((place("sphere") - raised).norm(), 0, 1.5 * pixel());
        const double bend = 2 * std::acos((place("sphere") - shoulder).norm() / (2 * bone));
        VERIFY_NEAR(m_app->workspace().value(channel("hinge-joint", "angle")), toDegrees(bend), 1e-4);
    }

    void keyATarget()
    {
        click(view(), at(place("sphere") + Vector3(0.05, 0.05, 0)), Qt::AltModifier);
        add({"IK Target"});
        press(Qt::Key_K);
        press(Qt::Key_K, Qt::ShiftModifier);
        fill({{"frame", 10}});
        drag(view(), at(place("sphere-target")), at(lowered));
        press(Qt::Key_K, Qt::ShiftModifier);
        VERIFY_NEAR((place("sphere") - lowered).norm(), 0, 1.5 * pixel());
        fill({{"frame", 0}});
        VERIFY_NEAR((place("sphere") - raised).norm(), 0, 1.5 * pixel());
    }

    void pointTheElbowAtAPole()
    {
        selectNothing();
        add({"Group"});
        fill({{"translation.x", 0.5}, {"translation.y", 1}, {"translation.z", -2}});
        click(view(), at(place("sphere-target")));
        QCOMPARE(m_app->workspace().selection().current(), NodeId("sphere-target"));
        auto &pole = m_app->find<QComboBox>("pole");
        pole.showPopup();
        QAbstractItemView &list = *pole.view();
        QVERIFY(QTest::qWaitForWindowExposed(list.window(), patience));
        const QRect row = list.visualRect(list.model()->index(pole.findText("group"), 0));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row.center());
        m_app->settle();
        const Vector3 reach = place("sphere") - shoulder;
        const double back = std::sqrt(bone * bone - reach.squaredNorm() / 4);
        VERIFY_NEAR((place("hinge-joint") - (shoulder + reach / 2 - Vector3(0, 0, back))).norm(), 0, 1e-6);
    }

    void renderThroughACamera()
    {
        selectNothing();
        add({"Light", "Directional"});
        selectNothing();
        add({"Camera", "Perspective"});
        fill({{"translation.y", 1}, {"translation.z", 4}, {"fov", 40}});
        m_app->expectDialog([](QDialog &dialog) {
            dialog.findChild<QComboBox *>("format")->setCurrentText("Numbered PNG pictures");
            dialog.findChild<QSpinBox *>("width")->setValue(320);
            dialog.findChild<QSpinBox *>("height")->setValue(240);
            dialog.findChild<QSpinBox *>("last")->setValue(10);
            dialog.accept();
        });
        m_app->expectFileDialog(m_app->path("wave.png"));
        press(Qt::Key_R, Qt::ControlModifier);

        const double pixelsPerMetre = 120 / std::tan(toRadians(20)) / 4;
        for (int frame = 0; frame <= 10; ++frame) {
            // Two keys with flat ends make a smooth step.
            const double t = frame / 10.0;
            const Vector3 hand = raised + t * t * (3 - 2 * t) * (lowered - raised);
            const QPointF seen = middleOfGreen(QImage(m_app->path(QString::asprintf("wave_%04d.png", frame))));
            VERIFY_NEAR(seen.x(), 160 + pixelsPerMetre * hand.x(), 2);
            VERIFY_NEAR(seen.y(), 120 - pixelsPerMetre * (hand.y() - 1), 2);
        }
    }

    void undoLeavesAnEmptyDocument()
    {
        QCOMPARE(m_app->scene().nodeCount(), 8);
        for (int steps = m_app->document().undoStack().index(); steps > 0; --steps)
            press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_app->scene().nodeCount(), 0);
    }
};

QTEST_MAIN(FigureTest)

} // namespace figure_test

#include "FigureTest.moc"
