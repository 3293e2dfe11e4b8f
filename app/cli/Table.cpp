#include "app/cli/Table.h"

#include "app/cli/Meter.h"
#include "model/io/Failure.h"
#include "model/io/Files.h"

#include <QFileInfo>

#include <unistd.h>

namespace marey::cli {

using namespace scene;

QString whyNoTable(const QString &path, const OutputGuard &guard)
{
    if (QString why = guard.whyNever(path); !why.isEmpty())
        return why;
    for (const QString &name : {path, QFileInfo(path).canonicalFilePath()}) {
        if (const io::Format *format = io::formatOf(name); format && !format->extensions.contains("csv"))
            return QString("%1: that is the name of a scene or a capture (%2); give the table one that ends in .csv")
                .arg(path, format->name);
    }
    return {};
}

Operand tableOperand()
{
    return {"OUT.csv", "The table to write, or - for standard output."};
}

Status exportTable(const Invocation &call, const TableWriter &write)
{
    const bool toFile = call.output() != "-";
    const OutputGuard guard(call, {call.input()}, Scope::OneFile);
    if (const QString why = toFile ? whyNoTable(call.output(), guard) : QString(); !why.isEmpty())
        return wrongUsage(why, call.command);
    const std::optional<Scene> scene = call.readInput();
    if (!scene)
        return Status::Failed;
    if (!call.parser.optionNames().contains("keys") && !call.parser.optionNames().contains("at"))
        call.noteMarks(scene->timing());

    const auto fill = [&](QIODevice &device) {
        // A table that goes to the terminal shows its own progress.
        Meter progress(toFile || isatty(STDOUT_FILENO) == 0 ? "working" : "");
        Result<> written = write(*scene, {.frames = call.sampling.frames, .fps = call.sampling.fps}, device, progress);
        const auto *file = qobject_cast<QFileDevice *>(&device);
        const bool outputFailed = file && file->error() != QFileDevice::NoError;
        return outputFailed ? written : io::inFile(std::move(written), call.input());
    };
    if (!toFile)
        return report(writeToStandardOutput(fill), call.input());
    const auto writeTo = [&](const QString &path) { return writeText(path, fill); };
    const Result<> allowed = guard.mayReplace(call.output(), writeTo);
    return report(allowed ? writeTo(call.output()) : allowed, call.input());
}

} // namespace marey::cli
