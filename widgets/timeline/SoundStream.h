#pragma once

#include "model/sound/Samples.h"

#include <QIODevice>

#include <mutex>

namespace marey::timeline {

/// What a sound device pulls: a stretch of the scene's time, and then silence for ever. One thread may read it while
/// another tells it what to play.
class SoundStream : public QIODevice
{
public:
    /// In the scene's seconds.
    struct Passage {
        std::shared_ptr<const sound::Samples> samples;
        /// When the sound begins.
        double start = 0;
        Interval times{0, 0};
        /// Where it goes on from at the end, if it loops.
        std::optional<double> loopsFrom;
    };

    SoundStream() { open(ReadOnly | Unbuffered); }

    void play(Passage passage);

    /// The scene's time of the next sample; unset once it is silent.
    std::optional<double> time() const;

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return sound::sampleRate * sizeof(sound::Sample); }

protected:
    qint64 readData(char *data, qint64 size) override;
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    mutable std::mutex m_mutex;
    Passage m_passage;
    /// Samples of the scene's time.
    qint64 m_next = 0;
    qint64 m_played = 0;
};

} // namespace marey::timeline
