#pragma once

#include "model/base/Result.h"

#include <QIODevice>

#include <functional>

/// Data goes to standard output, and every message to standard error.
namespace marey::cli {

/// The exit status.
enum class Status { Done = 0, Failed = 1, WrongUsage = 2, FoundFaults = 3 };

/// The text with each control code spelled out, as in \u001b, so that a name cannot steer a terminal or fake a line.
/// The messages below do this themselves.
QString printable(const QString &text);

/// Whether standard error is a terminal whose last line can be rewritten, and this thread's messages go straight there.
bool showsStatus();
/// Rewrites that line, which the next message or an empty text clears.
void showStatus(const QString &text);

void note(const Diagnostic &message);
/// `file` is named if the message names none.
void warn(Diagnostic warning, const QString &file);
Status fail(Diagnostic error, const QString &file);
/// What `fail` last said on this thread.
QString lastFailure();
/// Points to the help of `command`, or of the program.
Status wrongUsage(const QString &cause, const QString &command = {});

/// Runs `work`, and gives the messages that it has for this thread instead of printing them.
QString messagesOf(const std::function<void()> &work);

/// Prints the warnings and any failure.
template <typename T>
Status report(const Result<T> &result, const QString &file)
{
    for (const Diagnostic &warning : result.warnings())
        warn(warning, file);
    return result ? Status::Done : fail(result.error(), file);
}

/// Lends standard output to `write`. It is no failure if the reader closes the pipe early. A file or a pipe
/// gets the text as it is; a terminal gets each line of it made printable.
Result<> writeToStandardOutput(const std::function<Result<>(QIODevice &)> &write);
/// Writes a file, whole or not at all. The path may name a terminal, as /dev/tty does, which gets printable lines.
Result<> writeText(const QString &path, const std::function<Result<>(QIODevice &)> &write);
Status print(QByteArray text);

} // namespace marey::cli
