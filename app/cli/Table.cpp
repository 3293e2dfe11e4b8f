#include "app/cli/Table.h"

#include "model/io/Failure.h"
#include "model/io/Files.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;

namespace {

/// Empty unless the table would replace an input, or what looks like one: `marey curves *.amc` with two takes.
QString whyUnsafe(const Invocation &call)
{
    const QFileInfo output(call.output());
    for (const QString &input : {call.input(), call.readOptions.skeleton}) {
        if (output.exists() && output == QFileInfo(input))
            return "the table would replace its own input";
    }
    for (const QString &path : {call.output(), output.canonicalFilePath()}) {
        if (const io::Format *format = io::formatOf(path); format && !format->extensions.contains("csv"))
            return QString("that is the name of a scene or a capture (%1); give the table one that ends in .csv")
                .arg(format->name);
    }
    return {};
}

} // namespace

Operand tableOperand()
{
    return {"OUT.csv", "The table to write, or - for standard output."};
}

Status exportTable(const Invocation &call, const TableWriter &write)
{
    const bool toFile = call.output() != "-";
    if (const QString why = toFile ? whyUnsafe(call) : QString(); !why.isEmpty())
        return wrongUsage(call.output() + ": " + why, call.command);
    const std::optional<Scene> scene = call.readInput();
    if (!scene)
        return Status::Failed;
    if (!call.parser.optionNames().contains("keys") && !call.parser.optionNames().contains("at"))
        call.noteMarks(scene->timing());

    const auto fill = [&](QIODevice &device) {
        Progress progress;
        Result<> written = write(*scene, {.frames = call.sampling.frames, .fps = call.sampling.fps}, device, progress);
        const auto *file = qobject_cast<QFileDevice *>(&device);
        const bool outputFailed = file && file->error() != QFileDevice::NoError;
        return outputFailed ? written : io::inFile(std::move(written), call.input());
    };
    return report(toFile ? io::writeAtomically(call.output(), fill) : writeToStandardOutput(fill), call.input());
}

} // namespace marey::cli
