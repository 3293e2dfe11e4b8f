#pragma once

#include "model/document/Playback.h"
#include "model/document/SoundTrack.h"
#include "widgets/timeline/SoundStream.h"

#include <QThread>
#include <QTimer>

namespace marey::timeline {

/// Plays the scene's sound in step with the playhead, and a moment of it wherever the playhead is put. With no sound
/// device it is silent.
class SoundPlayer : public QObject
{
    Q_OBJECT

public:
    SoundPlayer(document::Workspace &workspace, const document::Playback &playback, QObject *parent);
    ~SoundPlayer() override;

    SoundStream &stream() { return m_stream; }

private:
    void restart();
    void followTime();
    void play(Interval times, std::optional<double> loopsFrom);
    void openDevice();
    void closeDevice();

    const document::Workspace &m_workspace;
    const document::Playback &m_playback;
    const document::SoundTrack &m_track;
    SoundStream m_stream;
    /// The device is fed from a thread of its own, since drawing a frame can take longer than its buffer lasts.
    QThread m_feeder;
    /// Closes the device after a pause, so that an idle window never wakes.
    QTimer m_idle;
};

} // namespace marey::timeline
