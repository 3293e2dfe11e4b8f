#include "widgets/timeline/SoundPlayer.h"

#include <QAudioSink>
#include <QMediaDevices>

namespace marey::timeline {

namespace {

/// Seconds: the least that is heard of a frame when scrubbing, and what the device holds ahead.
constexpr double leastScrub = 0.08;
constexpr double bufferTime = 0.04;

/// Seconds that the sound may be out of step, besides one frame, before it is put back. The ear forgives this much.
constexpr double mostDrift = 0.1;

} // namespace

SoundPlayer::SoundPlayer(document::Workspace &workspace, const document::Playback &playback, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_playback(playback), m_track(document::SoundTrack::of(workspace))
{
    m_idle.setSingleShot(true);
    m_idle.setInterval(std::chrono::seconds(2));
    connect(&m_idle, &QTimer::timeout, this, &SoundPlayer::closeDevice);
    connect(&playback, &document::Playback::playingChanged, this, &SoundPlayer::restart);
    connect(&playback, &document::Playback::loopsChanged, this, &SoundPlayer::restart);
    connect(&m_track, &document::SoundTrack::changed, this, &SoundPlayer::restart);
    connect(&workspace, &document::Workspace::timeChanged, this, &SoundPlayer::followTime);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        if (change.timing)
            restart();
    });
}

SoundPlayer::~SoundPlayer()
{
    closeDevice();
}

void SoundPlayer::restart()
{
    const Timing &timing = m_workspace.scene().timing();
    const double first = timing.timeOf(timing.markedFrames().first);
    const double last = m_playback.isPlaying() ? timing.timeOf(timing.markedFrames().last) : 0;
    play({m_workspace.time(), last},
         m_playback.isPlaying() && m_playback.loops() ? std::optional(first) : std::nullopt);
}

void SoundPlayer::followTime()
{
    const Timing &timing = m_workspace.scene().timing();
    const double now = m_workspace.time();
    if (!m_playback.isPlaying())
        return play({now, now + std::max(leastScrub, 1 / timing.fps)}, {});
    const double lap = std::max(timing.timeOf(timing.markedFrames().count() - 1), sameTime);
    const std::optional<double> heard = m_stream.time();
    if (heard ? std::abs(std::remainder(*heard - bufferTime - now, lap)) > mostDrift + 1 / timing.fps
              : now + mostDrift < timing.timeOf(timing.markedFrames().last))
        restart();
}

void SoundPlayer::play(Interval times, std::optional<double> loopsFrom)
{
    const std::optional<scene::Sound> &sound = m_workspace.scene().annotations().sound;
    const bool sounds = sound && !sound->muted && m_track.samples() && times.min < times.max;
    m_stream.play(sounds ? SoundStream::Passage{m_track.samples(), sound->start, times, loopsFrom}
                         : SoundStream::Passage());
    if (sounds)
        openDevice();
    if (sounds && m_playback.isPlaying())
        m_idle.stop();
    else if (m_feeder.isRunning())
        m_idle.start();
}

void SoundPlayer::openDevice()
{
    const QAudioDevice device = m_feeder.isRunning() ? QAudioDevice() : QMediaDevices::defaultAudioOutput();
    if (device.isNull())
        return;
    // It lives on the feeder's thread, and goes with that, taking the sink along.
    auto *owner = new QObject;
    owner->moveToThread(&m_feeder);
    connect(&m_feeder, &QThread::finished, owner, &QObject::deleteLater);
    connect(&m_feeder, &QThread::started, owner, [this, owner, device] {
        QAudioFormat format;
        format.setSampleRate(sound::sampleRate);
        format.setChannelCount(2);
        format.setSampleFormat(QAudioFormat::Int16);
        auto *sink = new QAudioSink(device, format, owner);
        sink->setBufferSize(format.bytesForDuration(static_cast<qint64>(bufferTime * 1e6)));
        sink->start(&m_stream);
    });
    m_feeder.start(QThread::HighPriority);
}

void SoundPlayer::closeDevice()
{
    m_feeder.quit();
    m_feeder.wait();
}

} // namespace marey::timeline
