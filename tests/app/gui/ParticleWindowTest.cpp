#include "app/gui/Banner.h"
#include "app/gui/Panels.h"
#include "model/document/Simulator.h"
#include "model/eval/looks/Drawables.h"
#include "model/io/Files.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QMenu>
#include <QProcess>
#include <QScrollArea>
#include <QSlider>

namespace particle_window_test {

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
    return app.workspace().simulator().status(std::chrono::milliseconds(patience)).states.at(0).state->particles();
}

/// Each step takes many milliseconds, and leaves little behind.
constexpr auto heavy = R"({"format": "marey", "length": 3600, "nodes": [
    {"name": "storm", "type": "particles", "period": 0.01, "burst": 200000, "lifetime": 0.03, "integrator": "rk4"},
    {"name": "gusts", "type": "turbulence"}]})";

scene::Scene heavyScene(const Driver &app)
{
    Progress progress;
    return *io::readScene(writeFile(app.path("heavy.anim"), heavy), catalog(), {}, progress);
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
        app.workspace().setSelection({{NodeId("shower")}});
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
        VERIFY_SOON(view.grabPicture() != before);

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
        QVERIFY(command.waitForFinished(patience) && command.exitCode() == 0);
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
        VERIFY_SOON(app.window().banner().text().contains("shower"));
        QVERIFY(app.workspace().drawables().clouds.empty());
    }

    void addedOneAfterAnotherTheyStandClearOfTheGround()
    {
        Driver app;
        app.open(writeFile(app.path("empty.anim"), R"({"format": "marey", "nodes": []})"));
        QMenu &menu = app.window().panels().addMenu();
        QCOMPARE(std::ranges::count_if(menu.actions(), &QAction::isSeparator), 2);
        for (const char *entry : {"Particles", "Rope", "Cloth", "Boids", "Sphere Collider", "Plane Collider"})
            action(menu, entry).trigger();
        QCOMPARE(std::ranges::distance(app.scene().childrenOf(scene::Scene::noNode)), 6);

        const auto valueOf = [&](int node, const char *name) {
            return app.workspace().value({app.scene().node(node).id, name});
        };
        QVERIFY(valueOf(0, "translation.y") > valueOf(4, "translation.y") + valueOf(4, "radius"));
        QVERIFY(valueOf(1, "translation.y") > valueOf(1, "length"));
        QVERIFY(valueOf(3, "translation.y") > valueOf(3, "startRadius"));
        QCOMPARE(valueOf(4, "translation.y"), valueOf(4, "radius"));
        QCOMPARE(valueOf(5, "translation.y"), 0.0);

        app.workspace().setSelection({});
        action(menu, "Group").trigger();
        action(menu, "Particles").trigger();
        QCOMPARE(app.scene().parentOf(7), 6);
        QCOMPARE(valueOf(7, "translation.y"), 0.0);
    }

    void aJumpOfTheEmitterIsNotInherited()
    {
        Driver app;
        app.open(writeFile(app.path("jump.anim"), R"({"format": "marey", "nodes": [
            {"name": "sparks", "type": "particles", "period": 0.5, "inherit": 1, "velocity": [0, 0, 0], "curves": {
             "translation.x": {"type": "step", "keys": [[0, 0], [0.5000005, 10]]},
             "translation.z": {"type": "linear", "keys": [[0, 0], [2, 6]]}}}]})"));
        app.workspace().setTime(0.75);
        const plugin::Particle second = particlesShown(app).at(1);
        VERIFY_NEAR(second.velocity[0], 0, 1e-4);
        VERIFY_NEAR(second.velocity[2], 3, 1e-4);
    }

    void progressAlsoShowsAfterAStepBack()
    {
        const Driver app;
        const scene::Scene storm = heavyScene(app);
        document::Simulator simulator(catalog());
        simulator.request(storm, 15.0 / 60);
        VERIFY_NEAR(simulator.status(std::chrono::milliseconds(patience)).frontier.value_or(0), 15.0 / 60, 1e-9);

        simulator.request(storm, 14.0 / 60);
        double least = 1;
        document::Simulator::Status status;
        do {
            status = simulator.status(std::chrono::milliseconds(2));
            least = std::min(least, status.frontier.value_or(1));
        } while (status.pending);
        QVERIFY(least < 14.0 / 60);
        VERIFY_NEAR(status.frontier.value_or(0), 15.0 / 60, 1e-9);
    }

    void aLongCatchUpShowsFewGlimpses()
    {
        const Driver app;
        document::Simulator simulator(catalog());
        const scene::Scene storm = heavyScene(app);
        const QDeadlineTimer deadline(std::chrono::seconds(3));
        simulator.request(storm, 3600);
        QSet<double> glimpses;
        while (true) {
            const document::Simulator::Status status = simulator.status(std::chrono::milliseconds(20));
            if (deadline.hasExpired() && !glimpses.isEmpty())
                break;
            if (!status.states.empty())
                glimpses << status.states[0].time;
        }
        // At the soonest after 0.4, 0.8 and 1.6 s.
        QVERIFY(glimpses.size() <= 3);
    }

    void withoutThePluginNothingIsLost()
    {
        const Driver app;
        const scene::Catalog bare;
        Progress progress;
        const auto original = io::readScene(writeFile(app.path("a.anim"), shower), catalog(), {}, progress);
        const auto opened = io::readScene(app.path("a.anim"), bare, {}, progress);
        VERIFY_CONTAINS(opened.warnings().at(0).cause, "particles");
        QVERIFY(io::writeScene(*opened, bare, app.path("b.anim"), progress));
        QVERIFY(*io::readScene(app.path("b.anim"), catalog(), {}, progress) == *original);
    }
};

QTEST_MAIN(ParticleWindowTest)

} // namespace particle_window_test

#include "ParticleWindowTest.moc"
