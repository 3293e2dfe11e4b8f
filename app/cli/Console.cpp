#include "app/cli/Console.h"

#include "model/io/Text.h"

#include <QFile>
#include <QScopedValueRollback>

#include <poll.h>
#include <unistd.h>

#include <cstdio>

namespace marey::cli {

using namespace scene;

namespace {

thread_local QString *heldMessages = nullptr;
thread_local QString latestFailure;

void say(const QString &text)
{
    const QString line = "marey: " + text + '\n';
    if (heldMessages)
        *heldMessages += line;
    else
        std::fputs(line.toUtf8().constData(), stderr);
}

bool readerHasLeft()
{
    pollfd output{.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

} // namespace

void note(const Diagnostic &message)
{
    say("note: " + message.toString());
}

void warn(Diagnostic warning, const QString &file)
{
    if (warning.file.isEmpty())
        warning.file = file;
    say("warning: " + warning.toString());
}

Status fail(Diagnostic error, const QString &file)
{
    if (error.file.isEmpty())
        error.file = file;
    latestFailure = error.toString();
    say(latestFailure);
    return Status::Failed;
}

QString lastFailure()
{
    return latestFailure;
}

Status wrongUsage(const QString &cause, const QString &command)
{
    say(QString("%1\nSee \"%2 --help\".").arg(cause, ("marey " + command).trimmed()));
    return Status::WrongUsage;
}

QString messagesOf(const std::function<void()> &work)
{
    QString messages;
    const QScopedValueRollback holding(heldMessages, &messages);
    work();
    return messages;
}

Result<> writeToStandardOutput(const std::function<Result<>(QIODevice &)> &write)
{
    const QString name = "standard output";
    QFile output;
    if (!output.open(STDOUT_FILENO, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return Diagnostic{"cannot write: " + output.errorString(), name};
    Result<> written = write(output);
    if (written || output.error() == QFile::NoError)
        return written;
    return readerHasLeft() ? Result<>() : Diagnostic{written.error().cause, name};
}

Status print(QByteArray text)
{
    return report(writeToStandardOutput([&](QIODevice &output) { return io::flush(text, output); }), {});
}

} // namespace marey::cli
