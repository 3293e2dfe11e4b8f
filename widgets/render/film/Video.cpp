#include "model/sound/Ffmpeg.h"
#include "widgets/render/film/Destination.h"

#include <QTemporaryDir>

namespace marey::render {

namespace {

QStringList words(const QString &line)
{
    return line.split(' ');
}

/// ffmpeg works in a scratch folder on files that are named here. It never sees the user's path, which it might take
/// for an option or a protocol.
class Video : public Destination
{
public:
    Video(const QString &path, Medium medium, const Progress &progress)
        : m_file(path),
          m_medium(medium),
          m_ffmpeg(m_scratch.path(), progress,
                   "a video needs the program ffmpeg, which was not found; install it, or render a series of pictures "
                   "such as shot_####.png")
    {}

    Result<> open(const QSize &size, double fps, const Soundtrack *sound, bool isDraft)
    {
        if (!m_file.open(QIODevice::WriteOnly))
            return cannotWrite(m_file.fileName(), m_file.errorString());
        if (!m_scratch.isValid())
            return Diagnostic{"cannot make a temporary folder: " + m_scratch.errorString()};
        QStringList input = words(QString("-f rawvideo -pixel_format rgb0 -video_size %1x%2 -framerate %3 -i pipe:0")
                                      .arg(size.width())
                                      .arg(size.height())
                                      .arg(fps, 0, 'g', 12));
        if (m_medium == Medium::Mp4) {
            if (sound && !writeSound(*sound))
                return Diagnostic{"cannot write the sound to a temporary folder"};
            if (sound)
                input << words(QString("-f s16le -ar %1 -ac 2 -i sound -c:a aac -b:a 192k").arg(sound::sampleRate));
            const Result<QString> encoder = encoderOptions(size, fps, isDraft);
            if (!encoder)
                return encoder.error();
            // Newer ffmpegs take the tags from the frames, and older ones from the options.
            return m_ffmpeg.start(
                input + words("-vf "
                              "scale=out_color_matrix=bt709,format=yuv420p,setparams=color_primaries=bt709:color_trc="
                              "bt709:colorspace=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 " +
                              *encoder + " -movflags +faststart -f mp4 result"));
        }
        // A GIF's palette depends on every frame, and they wait for it on disk instead of in memory.
        const QStringList slower =
            fps > maxGifFps ? words(QString("-vf fps=%1:eof_action=pass").arg(maxGifFps)) : QStringList();
        return m_ffmpeg.start(input + slower + words("-c:v ffv1 frames.nut -vf palettegen -update 1 palette.png"));
    }

    Result<> add(const QImage &picture, int /*frame*/) override
    {
        const QImage pixels = picture.convertToFormat(QImage::Format_RGBX8888);
        return m_ffmpeg.write({pixels.constBits(), pixels.sizeInBytes()});
    }

    Result<> finish() override
    {
        Result<> done = m_ffmpeg.finish();
        if (done && m_medium == Medium::Gif) {
            done = m_ffmpeg.start(words("-i frames.nut -i palette.png -lavfi "
                                        "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif result"));
            if (done)
                done = m_ffmpeg.finish();
        }
        return done ? keepResult() : done;
    }

private:
    Result<QString> encoderOptions(const QSize &size, double fps, bool isDraft)
    {
        Result<QString> known = m_ffmpeg.answer({"-encoders"});
        if (!known)
            return known;
        if (known->contains(" libx264 "))
            return QString(isDraft ? "-c:v libx264 -preset ultrafast -crf 22"
                                   : "-c:v libx264 -preset veryfast -crf 16");
        // It has no steady quality, so it gets a third of a bit for each pixel.
        if (known->contains(" libopenh264 "))
            return QString("-c:v libopenh264 -b:v %1")
                .arg(std::llround(std::clamp(size.width() * fps * size.height() / 3, 1e5, 1e8)));
        return Diagnostic{"this ffmpeg has no H.264 encoder; install one with libx264 or libopenh264, or render a GIF "
                          "or a series of pictures"};
    }

    bool writeSound(const Soundtrack &sound) const
    {
        QFile file(m_scratch.filePath("sound"));
        bool isWritten = file.open(QIODevice::WriteOnly);
        const qint64 end = std::llround(sound.times.max * sound::sampleRate);
        std::vector<sound::Sample> second;
        for (qint64 at = std::llround(sound.times.min * sound::sampleRate); isWritten && at < end;
             at += sound::sampleRate) {
            second.resize(std::min<qint64>(sound::sampleRate, end - at));
            sound.samples.copy(at, second);
            const auto bytes = std::ssize(std::as_bytes(std::span(second)));
            isWritten = file.write(reinterpret_cast<const char *>(second.data()), bytes) == bytes;
        }
        return isWritten && file.flush();
    }

    Result<> keepResult()
    {
        QFile result(m_scratch.filePath("result"));
        const uchar *bytes = result.open(QIODevice::ReadOnly) ? result.map(0, result.size()) : nullptr;
        if (!bytes)
            return Diagnostic{"ffmpeg ended without making a video"};
        Result<> copied = fill(m_file, {bytes, result.size()}, m_file.fileName());
        return !copied || m_file.commit() ? copied : cannotWrite(m_file.fileName(), m_file.errorString());
    }

    QSaveFile m_file;
    Medium m_medium;
    QTemporaryDir m_scratch;
    sound::Ffmpeg m_ffmpeg;
};

} // namespace

OpenedDestination openVideo(const QString &path, Medium medium, const QSize &size, double fps, const Soundtrack *sound,
                            bool isDraft, const Progress &progress)
{
    auto video = std::make_unique<Video>(path, medium, progress);
    if (const Result<> open = video->open(size, fps, sound, isDraft); !open)
        return open.error();
    return {std::move(video)};
}

} // namespace marey::render
