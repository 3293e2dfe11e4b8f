#include "widgets/timeline/SoundStream.h"

namespace marey::timeline {

namespace {

qint64 samplesIn(double seconds)
{
    return std::llround(seconds * sound::sampleRate);
}

} // namespace

void SoundStream::play(Passage passage)
{
    const std::scoped_lock lock(m_mutex);
    m_passage = std::move(passage);
    m_next = samplesIn(m_passage.times.min);
    m_played = 0;
}

std::optional<double> SoundStream::time() const
{
    const std::scoped_lock lock(m_mutex);
    const bool sounds = m_passage.samples && m_next < samplesIn(m_passage.times.max);
    return sounds ? std::optional(static_cast<double>(m_next) / sound::sampleRate) : std::nullopt;
}

qint64 SoundStream::readData(char *data, qint64 size)
{
    // A wave that is cut off clicks. A millisecond's ramp stops that, and is too short to blunt a beat.
    constexpr double ramp = sound::sampleRate / 1000.0;
    const std::scoped_lock lock(m_mutex);
    std::vector<sound::Sample> out(size / sizeof(sound::Sample));
    const qint64 end = samplesIn(m_passage.times.max);
    for (qint64 done = 0; m_passage.samples && m_next < end && done < std::ssize(out);) {
        const std::span part = std::span(out).subspan(done, std::min(std::ssize(out) - done, end - m_next));
        m_passage.samples->copy(m_next - samplesIn(m_passage.start), part);
        for (sound::Sample &sample : part) {
            const double gain = std::min(
                1.0, static_cast<double>(m_passage.loopsFrom ? m_played : std::min(m_played, end - m_next)) / ramp);
            sample = {static_cast<qint16>(sample[0] * gain), static_cast<qint16>(sample[1] * gain)};
            ++m_played;
            ++m_next;
        }
        done += std::ssize(part);
        if (m_next == end && m_passage.loopsFrom)
            m_next = samplesIn(*m_passage.loopsFrom);
    }
    const std::span bytes = std::as_bytes(std::span(out));
    std::ranges::copy(bytes, reinterpret_cast<std::byte *>(data));
    return std::ssize(bytes);
}

} // namespace marey::timeline
