#pragma once

#include "model/scene/Progress.h"
#include "model/scene/Result.h"

#include <QProcess>

namespace marey::render {

/// Runs the ffmpeg program, one run at a time, with no event loop. Destroying it ends any run.
class Ffmpeg
{
public:
    /// It works in `folder`. Waiting ends when `progress` is cancelled.
    Ffmpeg(const QString &folder, const scene::Progress &progress);
    ~Ffmpeg();
    Q_DISABLE_COPY_MOVE(Ffmpeg)

    scene::Result<> start(const QStringList &arguments);
    /// To its standard input; returns when it has taken them all.
    scene::Result<> write(QByteArrayView bytes);
    /// Ends its input, and waits for it to succeed.
    scene::Result<> finish();

private:
    scene::Diagnostic failure();

    QProcess m_process;
    const scene::Progress &m_progress;
};

} // namespace marey::render
