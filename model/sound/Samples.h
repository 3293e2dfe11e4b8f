#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"
#include "model/base/Timing.h"

#include <span>
#include <vector>

namespace marey::sound {

/// Samples a second, in each of two channels.
inline constexpr int sampleRate = 48'000;

/// The longest sound, in seconds.
inline constexpr int maxDuration = 3600;

/// The left and the right channel at one instant.
using Sample = std::array<qint16, 2>;

/// A decoded sound.
class Samples
{
public:
    explicit Samples(std::vector<Sample> samples);

    double duration() const { return static_cast<double>(m_samples.size()) / sampleRate; }

    /// Fills `out` from this sample on, with silence before the first and after the last.
    void copy(qint64 first, std::span<Sample> out) const;

    /// The greatest amplitude between two times in seconds, from 0 to 1. Its cost is at most a thousandth of theirs.
    double peak(Interval times) const;

private:
    std::vector<Sample> m_samples;
    /// Of each block of samples.
    std::vector<int> m_peaks;
};

/// From the bytes of a WAV, FLAC, MP3, Ogg, AAC, AIFF, MP4 or Matroska file, by ffmpeg.
Result<Samples> decode(const QByteArray &file, const Progress &progress);

} // namespace marey::sound
