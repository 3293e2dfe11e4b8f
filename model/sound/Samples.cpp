#include "model/sound/Samples.h"

#include "model/sound/Ffmpeg.h"

#include <QFile>
#include <QTemporaryDir>

namespace marey::sound {

namespace {

constexpr qint64 blockSize = 1024;

int peakOf(std::span<const Sample> samples)
{
    int peak = 0;
    for (const auto &[left, right] : samples)
        peak = std::max({peak, std::abs(left), std::abs(right)});
    return peak;
}

} // namespace

Samples::Samples(std::vector<Sample> samples) : m_samples(std::move(samples))
{
    for (qint64 first = 0; first + blockSize <= std::ssize(m_samples); first += blockSize)
        m_peaks.push_back(peakOf(std::span(m_samples).subspan(first, blockSize)));
}

void Samples::copy(qint64 first, std::span<Sample> out) const
{
    for (qint64 at = 0; at < std::ssize(out); ++at)
        out[at] = first + at >= 0 && first + at < std::ssize(m_samples) ? m_samples[first + at] : Sample{};
}

double Samples::peak(Interval times) const
{
    const auto sampleAt = [&](double time) {
        return static_cast<qint64>(std::clamp(time * sampleRate, 0.0, static_cast<double>(m_samples.size())));
    };
    const qint64 end = sampleAt(times.max);
    int peak = 0;
    for (qint64 at = sampleAt(times.min); at < end;) {
        const qint64 count = std::min(end - at, blockSize - at % blockSize);
        peak = std::max(peak,
                        count == blockSize ? m_peaks[at / blockSize] : peakOf(std::span(m_samples).subspan(at, count)));
        at += count;
    }
    return peak / 32768.0;
}

Result<Samples> decode(const QByteArray &file, const Progress &progress)
{
    const QTemporaryDir scratch;
    QFile input(scratch.filePath("input"));
    if (!scratch.isValid() || !input.open(QIODevice::WriteOnly) || input.write(file) != file.size() || !input.flush())
        return Diagnostic{"cannot write a temporary file"};

    // Only formats that hold their own sound are allowed: a playlist would have ffmpeg open other files and addresses.
    Ffmpeg ffmpeg(scratch.path(), progress, "sound needs the program ffmpeg, which was not found; install it");
    Result<> done =
        ffmpeg.start(QString("-protocol_whitelist file -format_whitelist wav,w64,flac,mp3,ogg,aac,aiff,mov,matroska "
                             "-i input -map 0:a:0 -t %1 -ac 2 -ar %2 -f s16le samples")
                         .arg(maxDuration + 1)
                         .arg(sampleRate)
                         .split(' '),
                     Ffmpeg::OnError::GoOn);
    if (!done)
        return done.error();
    done = ffmpeg.finish();
    if (progress.isCancelled())
        return cancelled();

    QFile output(scratch.filePath("samples"));
    const qint64 count = output.open(QIODevice::ReadOnly) ? output.size() / static_cast<qint64>(sizeof(Sample)) : 0;
    if (count == 0)
        return Diagnostic{"it holds no sound in a known format: WAV, FLAC, MP3, Ogg, AAC or AIFF" +
                          (done ? QString() : " (" + done.error().cause + ')')};
    if (count > qint64{maxDuration} * sampleRate)
        return Diagnostic{"a sound can last at most an hour"};
    std::vector<Sample> samples(count);
    output.read(reinterpret_cast<char *>(samples.data()), count * static_cast<qint64>(sizeof(Sample)));
    Result<Samples> decoded = Samples(std::move(samples));
    if (!done)
        decoded.warn(Diagnostic{"only its start could be read (" + done.error().cause + ')'});
    return decoded;
}

} // namespace marey::sound
