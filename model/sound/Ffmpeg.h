#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"

#include <QProcess>

namespace marey::sound {

/// Runs the ffmpeg program, one run at a time, with no event loop. Destroying it ends any run.
class Ffmpeg
{
public:
    /// If it goes on, a damaged frame is passed over, but a file whose end did not fit on the disk counts as a success.
    enum class OnError { Stop, GoOn };

    /// It works in `folder`. Waiting ends when `progress` is cancelled. `whenMissing` is the failure if there is no
    /// ffmpeg.
    Ffmpeg(const QString &folder, const Progress &progress, QString whenMissing);
    ~Ffmpeg();
    Q_DISABLE_COPY_MOVE(Ffmpeg)

    Result<> start(const QStringList &arguments, OnError onError = OnError::Stop);
    /// To its standard input; returns when it has taken them all.
    Result<> write(QByteArrayView bytes);
    /// Ends its input, and waits for it to succeed.
    Result<> finish();
    /// Runs it to its end, and gives what it printed.
    Result<QString> answer(const QStringList &arguments);

private:
    Diagnostic failure();

    QProcess m_process;
    const Progress &m_progress;
    QString m_whenMissing;
};

} // namespace marey::sound
