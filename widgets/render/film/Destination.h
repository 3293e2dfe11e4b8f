#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"
#include "model/sound/Samples.h"

#include <QImage>
#include <QSaveFile>

#include <memory>

namespace marey::render {

enum class Medium { Still, Series, Mp4, Gif };

/// By the path's extension, in any letter case; a PNG with a run of # in its name is a series.
Result<Medium> mediumOf(const QString &path);
/// The series' path with the last run of # replaced by the frame's number, padded with zeros.
QString numberedPath(const QString &path, int frame);
/// The paths of the series' pictures that are there already, whatever their frames.
QStringList existingPictures(const QString &path);

/// Takes a render's pictures in order. Nothing that exists is replaced until `finish`, and destroying it before that
/// leaves nothing behind. A symbolic link is followed, and stays a link. It belongs to the thread that made it.
class Destination
{
public:
    virtual ~Destination() = default;

    virtual Result<> add(const QImage &picture, int frame) = 0;
    virtual Result<> finish() = 0;
};

using OpenedDestination = Result<std::unique_ptr<Destination>>;

OpenedDestination openStill(const QString &path);
OpenedDestination openSeries(const QString &path);
/// What is heard in a video.
struct Soundtrack {
    sound::Samples samples;
    /// The seconds of the sound that go with the pictures. It is silent beyond its ends.
    Interval times;
};

/// Starts ffmpeg. Only an MP4 takes `sound`, which may be null. An MP4's width and height must be even. Waiting ends
/// when `progress` is cancelled.
OpenedDestination openVideo(const QString &path, Medium medium, const QSize &size, double fps, const Soundtrack *sound,
                            bool isDraft, const Progress &progress);

/// A GIF counts time in hundredths of a second, and players slow down frames that last only one.
inline constexpr double maxGifFps = 50;

Diagnostic cannotWrite(const QString &path, const QString &why);
/// Gives an open file all its bytes. A failure names `shownPath`, and the file must then not be committed.
Result<> fill(QSaveFile &file, QByteArrayView bytes, const QString &shownPath);

} // namespace marey::render
