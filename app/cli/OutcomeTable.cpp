#include "app/cli/Outcome.h"
#include "app/cli/Table.h"
#include "model/io/Files.h"
#include "model/io/Text.h"
#include "model/io/csv/Labels.h"

#include <QDir>

namespace marey::cli {

using animation::repair::allKinds;

namespace {

/// The first of a report's columns.
QStringList fileColumns()
{
    return {"file", "status", "frames", "fps", "unit", "up"};
}

bool isReport(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.readLine(100).startsWith("file,status,");
}

QString cell(const QString &text)
{
    return io::csv::headerCell(text);
}

QStringList cellsOf(const Outcome &outcome, bool hasAfter)
{
    const auto known = [&](double number) { return outcome.frames > 0 ? QString::number(number, 'g', 10) : QString(); };
    QStringList cells{cell(outcome.file), outcome.status(), known(outcome.frames),
                      known(outcome.fps), outcome.unit,     outcome.up};
    const bool isDone = outcome.error.isEmpty();
    const auto figure = [&](double number) {
        return isDone ? QString::number(std::round(number * 100) / 100 + 0.0, 'g', 10) : QString();
    };
    const auto add = [&](const eval::CheckReport *report, eval::FaultKind kind) {
        const eval::KindSummary summary = report ? report->summary(kind) : eval::KindSummary();
        cells << figure(summary.count) << figure(summary.size);
    };
    for (const eval::FaultKind kind : allKinds) {
        add(&outcome.before, kind);
        if (hasAfter)
            add(outcome.after ? &*outcome.after : nullptr, kind);
    }
    cells << (!isDone ? "" : outcome.before.lacksLegs ? "not checked" : "checked") << figure(outcome.before.ramp);
    if (const eval::RepairEffect &effect = outcome.effect; hasAfter) {
        cells << figure(effect.moved) << cell(effect.jointName)
              << (effect.joint.isEmpty() ? QString() : figure(effect.frame)) << figure(effect.tilt)
              << figure(effect.shift) << figure(effect.shortening) << figure(effect.replacedFrames)
              << figure(effect.droppedFrames);
    }
    return cells << cell(outcome.error);
}

} // namespace

Status checkReportPath(const Invocation &call, const std::vector<Task> &tasks, Scope scope)
{
    const QString table = call.parser.value("report");
    if (!call.parser.isSet("report") || table == "-")
        return Status::Done;
    if (table.isEmpty())
        return wrongUsage("--report must name a .csv file", call.command);
    const OutputGuard guard(call, inputsOf(tasks), scope);
    if (const QString why = whyNoTable(table, guard); !why.isEmpty())
        return wrongUsage("--report: " + why, call.command);
    const QFileInfo folder(QFileInfo(table).absolutePath());
    const bool isYetToCome =
        call.parser.optionNames().contains("to") && folder.filePath() == QDir(call.output()).absolutePath();
    if (!isYetToCome && !(folder.isDir() && folder.isWritable())) {
        return wrongUsage(QString("--report cannot be written: the folder of %1 is missing or read-only").arg(table),
                          call.command);
    }
    const Result<> allowed = guard.mayReplace(table);
    return allowed || isReport(table) ? Status::Done : fail(allowed.error(), table);
}

Status writeReport(const Invocation &call, const std::vector<Outcome> &outcomes, bool hasAfter)
{
    if (!call.parser.isSet("report"))
        return Status::Done;
    QStringList header = fileColumns();
    for (const eval::FaultKind kind : allKinds) {
        for (const QString &when : hasAfter ? QStringList{"_before", "_after"} : QStringList{""})
            header << nameOf(kind) + "_count" + when << nameOf(kind) + "_size" + when;
    }
    header << "feet" << "ramp";
    if (hasAfter)
        header << "moved" << "moved_joint" << "moved_frame" << "tilt" << "shift" << "shortened" << "replaced_frames"
               << "dropped_frames";
    QByteArray text = (header << "error").join(',').toUtf8() + '\n';
    for (const Outcome &outcome : outcomes)
        text += cellsOf(outcome, hasAfter).join(',').toUtf8() + '\n';
    return writeReport(call, text);
}

Status writeReport(const Invocation &call, QByteArray text)
{
    const QString path = call.parser.value("report");
    if (path == "-")
        return print(text);
    return report(writeText(path, [&](QIODevice &file) { return io::flush(text, file); }), path);
}

} // namespace marey::cli
