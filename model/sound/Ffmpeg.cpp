#include "model/sound/Ffmpeg.h"

#include <QStandardPaths>

namespace marey::sound {

namespace {

/// Milliseconds between looks at Cancel.
constexpr int patience = 50;

} // namespace

Ffmpeg::Ffmpeg(const QString &folder, const Progress &progress, QString whenMissing)
    : m_progress(progress), m_whenMissing(std::move(whenMissing))
{
    m_process.setWorkingDirectory(folder);
    m_process.setStandardOutputFile(QProcess::nullDevice());
}

Ffmpeg::~Ffmpeg()
{
    m_process.kill();
    m_process.waitForFinished();
}

Result<> Ffmpeg::start(const QStringList &arguments, OnError onError)
{
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty())
        return Diagnostic{m_whenMissing};

    m_process.start(program, QStringList{"-hide_banner", "-nostdin", "-loglevel", "error"} +
                                 QStringList(onError == OnError::Stop ? 1 : 0, "-xerror") + arguments);
    if (!m_process.waitForStarted())
        return Diagnostic{"ffmpeg could not be started: " + m_process.errorString()};
    return {};
}

Result<> Ffmpeg::write(QByteArrayView bytes)
{
    const auto isListening = [this] {
        return m_process.state() == QProcess::Running && m_process.error() != QProcess::WriteError;
    };
    if (isListening())
        m_process.write(bytes.data(), bytes.size());
    while (isListening() && m_process.bytesToWrite() > 0 && !m_progress.isCancelled())
        m_process.waitForBytesWritten(patience);
    if (m_progress.isCancelled())
        return cancelled();
    return isListening() ? Result<>() : failure();
}

Result<> Ffmpeg::finish()
{
    m_process.closeWriteChannel();
    while (m_process.state() != QProcess::NotRunning && !m_progress.isCancelled())
        m_process.waitForFinished(patience);
    if (m_progress.isCancelled())
        return cancelled();
    return m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0 ? Result<>() : failure();
}

Result<QString> Ffmpeg::answer(const QStringList &arguments)
{
    m_process.setStandardOutputFile({});
    Result<> done = start(arguments);
    done = done ? finish() : done;
    const QString printed = QString::fromLocal8Bit(m_process.readAllStandardOutput());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    return done ? Result<QString>(printed) : done.error();
}

Diagnostic Ffmpeg::failure()
{
    m_process.waitForFinished(20 * patience);
    const QString said = QString::fromLocal8Bit(m_process.readAllStandardError()).trimmed().section('\n', 0, 0);
    if (!said.isEmpty())
        return {"ffmpeg failed: " + said};
    if (m_process.exitStatus() == QProcess::CrashExit)
        return {"ffmpeg crashed or was killed"};
    return {QString("ffmpeg stopped early, with status %1").arg(m_process.exitCode())};
}

} // namespace marey::sound
