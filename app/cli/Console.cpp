#include "app/cli/Console.h"

#include "model/io/Files.h"
#include "model/io/Text.h"

#include <QFile>
#include <QScopedValueRollback>
#include <QStringDecoder>

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

namespace marey::cli {

using namespace scene;

namespace {

thread_local QString *heldMessages = nullptr;
thread_local QString latestFailure;
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one terminal.
std::atomic<bool> hasStatus = false;

/// Those that override the direction of writing count too: they can make one name look like another.
bool isControlCode(QChar character)
{
    const char16_t code = character.unicode();
    return character.category() == QChar::Other_Control || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

class Terminal : public QFile
{
protected:
    qint64 writeData(const char *data, qint64 size) override
    {
        QStringList lines = QString(m_decoder(QByteArrayView(data, size))).split('\n');
        std::ranges::transform(lines, lines.begin(), printable);
        const QByteArray bytes = lines.join('\n').toUtf8();
        return bytes.isEmpty() || QFile::writeData(bytes.constData(), bytes.size()) == bytes.size() ? size : -1;
    }

private:
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

/// `advice` is the program's own words, on a line of their own.
void say(const QString &text, const QString &advice = {})
{
    const QString line = "marey: " + printable(text) + '\n' + (advice.isEmpty() ? QString() : advice + '\n');
    if (heldMessages)
        *heldMessages += line;
    else
        std::fputs(((hasStatus.exchange(false) ? "\r\033[K" : "") + line).toUtf8().constData(), stderr);
}

QString withOption(const Diagnostic &message)
{
    return message.toString() + (message.option.isEmpty() ? QString() : QString(" (see --%1)").arg(message.option));
}

bool readerHasLeft()
{
    pollfd output{.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

} // namespace

QString printable(const QString &text)
{
    QString shown;
    shown.reserve(text.size());
    for (const QChar character : text) {
        if (isControlCode(character))
            shown += QString::asprintf("\\u%04x", character.unicode());
        else
            shown += character;
    }
    return shown;
}

bool showsStatus()
{
    return !heldMessages && isatty(STDERR_FILENO) != 0 && qgetenv("TERM") != "dumb";
}

void showStatus(const QString &text)
{
    hasStatus = !text.isEmpty();
    std::fputs(("\r\033[K" + text).toUtf8().constData(), stderr);
}

void note(const Diagnostic &message)
{
    say("note: " + message.toString());
}

void warn(Diagnostic warning, const QString &file)
{
    if (warning.file.isEmpty())
        warning.file = file;
    say((warning.isNote ? "note: " : "warning: ") + withOption(warning));
}

Status fail(Diagnostic error, const QString &file)
{
    if (error.file.isEmpty())
        error.file = file;
    latestFailure = withOption(error);
    say(latestFailure);
    return Status::Failed;
}

QString lastFailure()
{
    return latestFailure;
}

Status wrongUsage(const QString &cause, const QString &command)
{
    say(cause, QString("See \"%1 --help\".").arg(("marey " + command).trimmed()));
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
    QFile plain;
    Terminal terminal;
    QFile &output = isatty(STDOUT_FILENO) != 0 ? terminal : plain;
    if (!output.open(STDOUT_FILENO, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return Diagnostic{"cannot write: " + output.errorString(), name};
    Result<> written = write(output);
    if (written || output.error() == QFile::NoError)
        return written;
    return readerHasLeft() ? Result<>() : Diagnostic{written.error().cause, name};
}

Result<> writeText(const QString &path, const std::function<Result<>(QIODevice &)> &write)
{
    return io::writeAtomically(path, [&](QIODevice &device) -> Result<> {
        const auto *file = qobject_cast<QFileDevice *>(&device);
        Terminal terminal;
        const bool isTerminal = file && isatty(file->handle()) != 0 &&
                                terminal.open(file->handle(), QIODevice::WriteOnly | QIODevice::Unbuffered);
        return write(isTerminal ? terminal : device);
    });
}

Status print(QByteArray text)
{
    return report(writeToStandardOutput([&](QIODevice &output) { return io::flush(text, output); }), {});
}

} // namespace marey::cli
