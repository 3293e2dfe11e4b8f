#include "model/document/Playback.h"

#include <QScopedValueRollback>

#include <chrono>
#include <cmath>

namespace marey::document {

namespace {

double steadySeconds()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

Playback::Playback(Workspace &workspace, Clock clock, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_clock(clock ? std::move(clock) : steadySeconds)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(8);
    connect(&m_timer, &QTimer::timeout, this, &Playback::tick);
    connect(&workspace, &Workspace::timeChanged, this, [this] {
        if (!m_ticking)
            anchor();
    });
    connect(&workspace.document(), &Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        if (change.timing)
            anchor();
    });
}

void Playback::setPlaying(bool playing)
{
    if (playing == isPlaying())
        return;
    if (playing) {
        const FrameRange range = m_workspace.scene().timing().markedFrames();
        if (m_workspace.frameNumber() < range.first || m_workspace.frameNumber() >= range.last)
            m_workspace.setFrameNumber(range.first);
        anchor();
        m_timer.start();
    } else {
        m_timer.stop();
    }
    emit playingChanged(playing);
}

void Playback::setLoops(bool loops)
{
    anchor();
    if (std::exchange(m_loops, loops) != loops)
        emit loopsChanged(loops);
}

void Playback::goToStart()
{
    setPlaying(false);
    m_workspace.setFrameNumber(m_workspace.scene().timing().markedFrames().first);
}

void Playback::goToEnd()
{
    setPlaying(false);
    m_workspace.setFrameNumber(m_workspace.scene().timing().markedFrames().last);
}

void Playback::step(int frames)
{
    setPlaying(false);
    // From between two frames, the nearest may itself be the first step.
    const int nearest = m_workspace.frameNumber();
    const double ahead = m_workspace.scene().timing().timeOf(nearest) - m_workspace.time();
    const int direction = std::clamp(frames, -1, 1);
    m_workspace.setFrameNumber(nearest + frames - (ahead * direction > sameTime ? direction : 0));
}

void Playback::anchor()
{
    m_anchorFrame = m_workspace.frameNumber();
    m_anchorMoment = m_clock();
}

void Playback::tick()
{
    const Timing timing = m_workspace.scene().timing();
    const FrameRange range = timing.markedFrames();
    const double elapsed = std::floor((m_clock() - m_anchorMoment + sameTime) * timing.fps);
    const double position = std::max(m_anchorFrame - range.first, 0) + elapsed;
    const double span = range.last - range.first;

    // A loop lasts as long as the range does, so its last frame and its first are one moment.
    const double shown = m_loops && span > 0 ? std::fmod(position, span) : std::min(position, span);
    const QScopedValueRollback ticking(m_ticking, true);
    m_workspace.setFrameNumber(range.first + static_cast<int>(shown));
    if (shown == span)
        setPlaying(false);
}

} // namespace marey::document
