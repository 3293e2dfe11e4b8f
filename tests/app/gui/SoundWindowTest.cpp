#include "model/document/SoundTrack.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Scenes.h"
#include "widgets/timeline/MarkerLane.h"
#include "widgets/timeline/SoundLane.h"
#include "widgets/timeline/SoundPlayer.h"
#include "widgets/timeline/StripNames.h"
#include "widgets/timeline/TimeSlider.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QStandardPaths>

namespace sound_window_test {

using namespace marey;
using namespace marey::test;

namespace {

/// When the first sound comes in the next `seconds` that a device would be given; -1 if none does.
double firstSound(timeline::SoundStream &stream, double seconds)
{
    std::vector<sound::Sample> samples(static_cast<std::size_t>(seconds * sound::sampleRate));
    stream.read(reinterpret_cast<char *>(samples.data()), std::ssize(std::as_bytes(std::span(samples))));
    const auto loud = std::ranges::find_if(samples, [](const sound::Sample &sample) { return sample[0] > 5000; });
    return loud == samples.end() ? -1 : static_cast<double>(loud - samples.begin()) / sound::sampleRate;
}

} // namespace

class SoundWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_app = std::make_unique<Driver>();
        m_app->document().reset(ballScene(), {}, "ball");
    }

    void cleanup() { m_app.reset(); }

    void markersAreAddedNamedMovedAndVisited()
    {
        auto &lane = m_app->find<timeline::MarkerLane>();
        const std::function markers = [&] { return m_app->scene().annotations().markers; };
        QVERIFY(!lane.isVisible());
        for (const double time : {1.0, 3.0}) {
            scrubTo(time);
            QVERIFY(m_app->isOneStep([&] { m_app->press(Qt::Key_M, Qt::ShiftModifier); }));
        }
        QVERIFY(m_app->isOneStep([&] { drag(lane, {pixel(1), 7}, {pixel(1.5), 7}); }));
        m_app->expectDialog([](QDialog &dialog) { type(*dialog.findChild<QLineEdit *>(), "<b>land</b>"); });
        doubleClick(lane, lane.placeOf(0).center());
        COMPARE_SOON(markers().at(0).name, "<b>land</b>");
        m_app->settle();

        m_app->press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(m_app->workspace().time(), 3);
        m_app->press(Qt::Key_Comma, Qt::ControlModifier);
        QCOMPARE(m_app->workspace().time(), 1.5);
        QCOMPARE(whyUnsound(*m_app), "");
    }

    void aSoundIsDrawnScrubbedMovedAndPlayed()
    {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed.");
        m_app->expectFileDialog(writeFile(m_app->path("beat.wav"), beeps(3, {1, 2})));
        QVERIFY(m_app->isOneStep([&] { m_app->choose("Import Sound"); }));
        VERIFY_SOON(document::SoundTrack::of(m_app->workspace()).samples());
        m_app->settle();
        auto &lane = m_app->find<timeline::SoundLane>();
        const auto colorAt = [&](double time) {
            return lane.grab().toImage().pixel(qRound(pixel(time)), lane.height() / 4);
        };
        QVERIFY(colorAt(1.025) != colorAt(1.5) && colorAt(1.025) == colorAt(2.025));

        timeline::SoundStream &stream = m_app->find<timeline::SoundPlayer>().stream();
        scrubTo(0.5);
        QCOMPARE(firstSound(stream, 1), -1);
        scrubTo(2);
        VERIFY_NEAR(firstSound(stream, 1), 0, 0.003);

        QVERIFY(m_app->isOneStep([&] { drag(lane, {pixel(1), 9}, {pixel(1.5), 9}); }));
        scrubTo(1.2);
        m_app->window().session().playback.setPlaying(true);
        VERIFY_NEAR(firstSound(stream, 1), 0.3, 0.003);
        QVERIFY(m_app->isOneStep([&] { m_app->choose("Mute Sound"); }));
        QCOMPARE(firstSound(stream, 4), -1);
        QVERIFY(m_app->isOneStep([&] { m_app->choose("Remove Sound"); }));
        QVERIFY(!lane.isVisible());
    }

    void aFileThatIsNoSoundChangesNothing()
    {
        m_app->expectFileDialog(writeFile(m_app->path("beat.wav"), "one, two, three"));
        m_app->choose("Import Sound");
        VERIFY_CONTAINS(m_app->window().banner().text(), "beat.wav");
        QVERIFY(m_app->scene() == ballScene());
    }

    void stripNamesKeepThePartInWhichTheyDiffer()
    {
        const QFontMetrics metrics = m_app->window().fontMetrics();
        const QStringList names{"Armature|session_walk_left_take", "Armature|session_walk_right_take"};
        const int width = metrics.horizontalAdvance("Armature|");
        VERIFY_CONTAINS(timeline::fittedName(names[0], names, metrics, width), "left");
        VERIFY_CONTAINS(timeline::fittedName(names[1], names, metrics, width), "right");
        QCOMPARE(timeline::fittedName(names[0], names, metrics, 10 * width), names[0]);
    }

private:
    timeline::TimeSlider &slider() const { return m_app->find<timeline::TimeSlider>(); }
    double pixel(double time) const { return slider().axis().pixel(time); }
    void scrubTo(double time) const { click(slider(), {pixel(time), 10}); }

    std::unique_ptr<Driver> m_app;

public:
    static void initMain()
    {
        // These tests listen in place of a device.
        qputenv("PULSE_SERVER", "unix:/dev/null");
        Driver::prepare();
    }
};

QTEST_MAIN(SoundWindowTest)

} // namespace sound_window_test

#include "SoundWindowTest.moc"
