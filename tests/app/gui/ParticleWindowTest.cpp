#include "app/gui/Banner.h"
#include "model/document/Simulator.h"
#include "model/eval/Drawables.h"
#include "model/io/Files.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QProcess>
#include <QScrollArea>
#include <QSlider>

using namespace marey;
using namespace marey::test;

namespace {

/// Drops particles from 1 m onto a floor.
constexpr auto shower = R"({"format": "marey", "nodes": [
    {"name": "shower", "type": "particles", "translation": [0, 1, 0], "velocity": [0, 0, 0], "period": 0.1,
     "restitution": 0.2, "integrator": "rk4", "radius": 0.05},
    {"name": "floor", "type": "plane-collider"}]})";

std::vector<plugin::Particle> particlesShown(Driver &app)
{
    app.workspace().drawables();
    return app.workspace().simulator().status(std::chrono::minutes(1)).states.at(0).state->particles();
}

/// Drags the slider from its middle to this fraction of its travel.
void dragSlider(Driver &app, const QString &name, double fraction)
{
    auto &slider = app.find<QSlider>(name);
    app.find<QScrollArea>().ensureWidgetVisible(&slider);
    drag(slider, slider.rect().center(), {slider.width() * fraction, slider.height() / 2.0});
}

} // namespace

class ParticleWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void theSlidersChangeTheCountAndTheBounce()
    {
        Driver app;
        app.open(writeFile(app.path("shower.anim"), shower));
        app.workspace().setSelection({{scene::NodeId("shower")}});
        app.workspace().setTime(0.85);
        app.settle();
        QCOMPARE(particlesShown(app).size(), 9U);
        auto &view = app.find<viewport::ViewportWidget>();
        const QImage before = view.grabPicture();
        const auto valueOf = [&](const char *name) { return app.workspace().value(channel("shower", name)); };

        dragSlider(app, "period", 0.25);
        QVERIFY(valueOf("period") < 0.05);
        QCOMPARE(particlesShown(app).size(), static_cast<std::size_t>(0.85 / valueOf("period") + 1e-6) + 1);
        QCOMPARE(app.document().undoStack().count(), 1);
        QTRY_VERIFY(view.grabPicture() != before);

        // The first particle fell 0.95 m, and has been rising since.
        QVERIFY(particlesShown(app)[0].position[1] < 0.1);
        dragSlider(app, "restitution", 0.9);
        const double fall = std::sqrt(2 * 0.95 / 9.81);
        const double rise = 0.85 - fall;
        VERIFY_NEAR(particlesShown(app)[0].position[1], 0.05 + 9.81 * rise * (valueOf("restitution") * fall - rise / 2),
                    0.02);
        QCOMPARE(app.document().undoStack().count(), 2);
        app.document().undoStack().setIndex(0);
        QCOMPARE(particlesShown(app).size(), 9U);
    }

    void theCommandGivesWhatTheWindowShows()
    {
        Driver app;
        app.open(writeFile(app.path("shower.anim"), shower));
        app.workspace().setTime(3);
        QCOMPARE(particlesShown(app).size(), 31U);
        app.workspace().setTime(1.23);

        QProcess command;
        command.start(buildPath("marey"), {"particles", app.path("shower.anim"), "-", "--at", "1.23"});
        QVERIFY(command.waitForFinished() && command.exitCode() == 0);
        const QList<QByteArray> rows = command.readAllStandardOutput().trimmed().split('\n');
        const std::vector<plugin::Particle> shown = particlesShown(app);
        QCOMPARE(rows[0], "system,id,age,x,y,z,vx,vy,vz");
        QCOMPARE(rows.size(), 1 + 13);
        for (int i = 0; i < 13; ++i) {
            const QList<QByteArray> cells = rows[i + 1].split(',');
            VERIFY_NEAR(cells[2].toDouble(), 1.23 - 0.1 * i, 1e-5);
            QVERIFY(cells[0] == "shower" && cells[4].toFloat() == shown.at(i).position[1]);
        }
    }

    void tooManyParticlesGetAMessage()
    {
        Driver app;
        app.open(
            writeFile(app.path("flood.anim"), QByteArray(shower).replace("\"period\"", "\"burst\": 1e8, \"period\"")));
        QTRY_VERIFY(app.window().banner().text().contains("shower"));
        QVERIFY(app.workspace().drawables().clouds.empty());
    }

    void withoutThePluginNothingIsLost()
    {
        const Driver app;
        const scene::Catalog bare;
        scene::Progress progress;
        const auto original = io::readScene(writeFile(app.path("a.anim"), shower), catalog(), {}, progress);
        const auto opened = io::readScene(app.path("a.anim"), bare, {}, progress);
        VERIFY_CONTAINS(opened.warnings().at(0).cause, "particles");
        QVERIFY(io::writeScene(*opened, bare, app.path("b.anim"), progress));
        QVERIFY(*io::readScene(app.path("b.anim"), catalog(), {}, progress) == *original);
    }
};

QTEST_MAIN(ParticleWindowTest)
#include "ParticleWindowTest.moc"
