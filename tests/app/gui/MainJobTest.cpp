#include "model/document/SceneTreeModel.h"
#include "model/eval/Frame.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/timeline/TimeSlider.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QTreeView>

namespace main_job_test {

using namespace marey;
using namespace marey::test;

namespace {

int countDifferentPixels(const QImage &a, const QImage &b)
{
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 20 ? 1 : 0;
    }
    return count;
}

QModelIndex rowCalled(const QTreeView &tree, const QModelIndex &parent, const QString &text)
{
    return tree.model()
        ->match(tree.model()->index(0, 0, parent), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive)
        .value(0);
}

std::vector<double> column(const QString &path, const QByteArray &name)
{
    const QList<QByteArray> lines = readFile(path).trimmed().split('\n');
    const qsizetype index = lines[0].trimmed().split(',').indexOf(name);
    std::vector<double> values;
    for (qsizetype row = 1; index >= 0 && row < lines.size(); ++row)
        values.push_back(lines[row].split(',')[index].toDouble());
    return values;
}

/// The numbers that follow "lfemur" in an AMC file.
std::vector<double> thighAngles(const QString &amc)
{
    std::vector<double> angles;
    for (const QByteArray &line : readFile(amc).split('\n')) {
        if (line.startsWith("lfemur "))
            angles.push_back(line.split(' ')[1].toDouble());
    }
    return angles;
}

} // namespace

class MainJobTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void openPlayKeySaveAndExport_data()
    {
        QTest::addColumn<bool>("real");
        QTest::newRow("our own walk") << false;
        QTest::newRow("a CMU walk") << true;
    }

    void openPlayKeySaveAndExport()
    {
        QFETCH(bool, real);
        if (real)
            REQUIRE_TEST_DATA();
        Driver app;
        const QString take = real ? testDataPath("mocap/acclaim/08_01.amc") : writeWalk(app.path(""));
        for (const auto step : {&MainJobTest::openAndPlay, &MainJobTest::pickTheThigh, &MainJobTest::keyAndDrag,
                                &MainJobTest::saveReopenAndExport}) {
            if (!QTest::currentTestFailed())
                (this->*step)(app, take);
        }
    }

private:
    void openAndPlay(Driver &app, const QString &take)
    {
        app.expectFileDialog(take);
        app.press(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(app.window().session().playback.isPlaying());
        VERIFY_SOON(app.workspace().frameNumber() > 0);
        app.press(Qt::Key_Space);
        QVERIFY(!app.window().session().playback.isPlaying());

        auto &slider = app.find<timeline::TimeSlider>();
        click(slider, {slider.axis().pixel(1), 10});
        QVERIFY(std::abs(app.workspace().frameNumber() - 120) <= 1);
        m_frame = app.workspace().frameNumber();
    }

    void pickTheThigh(Driver &app, const QString &)
    {
        auto &view = app.find<viewport::ViewportWidget>();
        const eval::Frame &frame = app.workspace().frame();
        const auto at = [&](const char *name) {
            return kinematics::Vector3(frame.world(app.scene().indexOf(NodeId(name))).translation());
        };
        const std::optional<QPointF> middle = view.project((at("lfemur") + at("ltibia")) / 2);
        QVERIFY(middle && view.rect().contains(middle->toPoint()));
        click(view, *middle);
        QCOMPARE(app.workspace().selection().current().text(), "lfemur");

        app.press(Qt::Key_C);
        auto &tree = app.find<QTreeView>();
        const QModelIndex row = rowCalled(tree, rowCalled(tree, {}, "lfemur"), "X");
        QVERIFY(tree.visualRect(row).isValid());
        click(*tree.viewport(), tree.visualRect(row).center());
        QVERIFY(app.find<graph::CurveCanvas>().model().channels() == std::vector{m_thigh});
    }

    void keyAndDrag(Driver &app, const QString &take)
    {
        auto &view = app.find<viewport::ViewportWidget>();
        auto &graph = app.find<graph::CurveCanvas>();
        const double captured = thighAngles(take).at(m_frame);
        const QImage before = view.grabPicture();
        app.press(Qt::Key_K);
        const scene::Scene keyed = app.scene();
        QCOMPARE(keyed.find(m_thigh.node)->curve(m_thigh.channel)->keys.size(), 3U);
        QVERIFY(app.window().isWindowModified());
        QCOMPARE(countDifferentPixels(before, view.grabPicture()), 0);

        // The leg follows while the button is still down.
        const QPointF from = graph.position(m_thigh, app.workspace().time(), captured).toPoint();
        const QPointF to = from + QPointF(0, from.y() > graph.plot().center().y() ? -50 : 50);
        press(graph, from);
        moveTo(graph, to);
        QVERIFY(countDifferentPixels(before, view.grabPicture()) > 300);
        release(graph, to);
        m_offset = (to.y() - from.y()) * graph.valuePerPixel(m_thigh);
        VERIFY_NEAR(app.workspace().value(m_thigh), captured + m_offset, 1e-9);

        app.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app.scene() == keyed);
        QCOMPARE(countDifferentPixels(before, view.grabPicture()), 0);
        app.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    }

    void saveReopenAndExport(Driver &app, const QString &take)
    {
        const scene::Scene edited = app.scene();
        app.expectFileDialog(app.path("walk"));
        app.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!app.window().isWindowModified());
        gui::MainWindow &first = app.window();
        app.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(first.close());
        app.expectFileDialog(app.path("walk.anim"));
        app.press(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(app.scene() == edited);

        app.expectDialog([](QDialog &dialog) { dialog.accept(); });
        app.expectFileDialog(app.path("walk.csv"));
        app.press(Qt::Key_E, Qt::ControlModifier);
        const std::vector<double> samples = thighAngles(take);
        const std::vector<double> exported = column(app.path("walk.csv"), "lfemur.rotation.x");
        QCOMPARE(exported.size(), samples.size());
        for (int frame = 0; frame < std::ssize(samples); ++frame) {
            // Between flat keys a quarter of a second apart, the offset is a smoothstep.
            const double near = std::max(0.0, 1 - std::abs(frame - m_frame) / 30.0);
            VERIFY_NEAR(exported[frame], samples[frame] + m_offset * near * near * (3 - 2 * near), 1e-9);
        }
    }

    const ChannelRef m_thigh = channel("lfemur", "rotation.x");
    int m_frame = 0;
    double m_offset = 0;
};

QTEST_MAIN(MainJobTest)

} // namespace main_job_test

#include "MainJobTest.moc"
