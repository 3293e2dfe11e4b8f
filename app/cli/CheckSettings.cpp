#include "app/cli/CheckSettings.h"

#include "app/cli/Table.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Units.h"
#include "model/io/Files.h"
#include "model/io/Text.h"
#include "model/io/csv/Labels.h"

#include <QDir>

namespace marey::cli {

using namespace scene;
using animation::repair::allKinds;

namespace {

QString kindNames()
{
    QStringList names;
    for (const eval::FaultKind kind : allKinds)
        names << nameOf(kind);
    return names.join(", ");
}

QStringList listed(const QCommandLineParser &parser, const QString &option)
{
    return parser.isSet(option) ? parser.values(option).join(',').toLower().remove(' ').split(',') : QStringList();
}

std::optional<double> finiteNumber(const QString &text)
{
    bool ok = false;
    const double number = text.toDouble(&ok);
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> metresIn(const QString &text)
{
    for (const animation::NamedUnit &unit : animation::namedUnits) {
        const QString name(unit.name);
        if (const auto number = text.endsWith(name) ? finiteNumber(text.chopped(name.size())) : std::nullopt)
            return *number * unit.metres;
    }
    return finiteNumber(text);
}

/// The first of a report's columns.
QStringList fileColumns()
{
    return {"file", "status", "frames", "fps", "unit", "up"};
}

bool isReport(const QString &path)
{
    const QByteArray start = fileColumns().join(',').toUtf8();
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(start.size()) == start;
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
    const auto add = [&](const eval::CheckReport *report, eval::FaultKind kind) {
        const eval::KindSummary summary = report ? report->summary(kind) : eval::KindSummary();
        for (const double number : {static_cast<double>(summary.count), std::round(summary.size * 100) / 100})
            cells << (report && outcome.error.isEmpty() ? QString::number(number, 'g', 10) : QString());
    };
    for (const eval::FaultKind kind : allKinds) {
        add(&outcome.before, kind);
        if (hasAfter)
            add(outcome.after ? &*outcome.after : nullptr, kind);
    }
    return cells << cell(outcome.error);
}

} // namespace

QList<QCommandLineOption> checkOptions()
{
    return {
        {"only", "Only these kinds of fault: " + kindNames() + '.', "KIND,..."},
        {"floor", "The floor's height, in metres or with a unit, such as 2cm. Default: 0.", "HEIGHT"},
        {"threshold",
         "The least size that is a fault. Millimetres, for an adult: slide=25, penetration=10, floating=25. Degrees: "
         "spike=5, jitter=0.4, limit=1, seam=3.",
         "KIND=SIZE,..."},
        {"cutoff", "The cutoff in hertz with which fix smooths jitter. Default: chosen for each joint.", "HZ"},
        {"loop", "The motion is meant as a loop. Default: only if it evidently is."},
        {"report", "Writes a table with a row for each file.", "OUT.csv"},
    };
}

Result<CheckSettings> checkSettingsOf(const Invocation &call)
{
    const QCommandLineParser &parser = call.parser;
    CheckSettings chosen;
    for (const QString &name : listed(parser, "only")) {
        const std::optional<eval::FaultKind> kind = animation::repair::kindNamed(name);
        if (!kind)
            return Diagnostic{QString("--only takes %1, not \"%2\"").arg(kindNames(), name)};
        if (std::ranges::count(chosen.kinds, *kind) == 0)
            chosen.kinds.push_back(*kind);
    }
    if (chosen.kinds.empty())
        chosen.kinds.assign(allKinds.begin(), allKinds.end());
    for (const QString &setting : listed(parser, "threshold")) {
        const std::optional<eval::FaultKind> kind = animation::repair::kindNamed(setting.section('=', 0, 0));
        double *threshold = kind ? chosen.options.threshold(*kind) : nullptr;
        const double size = finiteNumber(setting.section('=', 1)).value_or(0);
        if (!threshold || size <= 0)
            return Diagnostic{
                QString("--threshold must be a kind that has one and a size above zero, such as slide=30, not \"%1\"")
                    .arg(setting)};
        *threshold = size;
    }
    if (parser.isSet("floor")) {
        const std::optional<double> floor = metresIn(parser.value("floor").toLower());
        if (!floor || std::abs(*floor) > 1e6)
            return Diagnostic{
                QString("--floor must be a height, such as 0.02 or 2cm, not \"%1\"").arg(parser.value("floor"))};
        chosen.options.floor = *floor;
    }
    if (parser.isSet("cutoff")) {
        chosen.options.cutoff = finiteNumber(parser.value("cutoff").toLower().remove("hz"));
        if (chosen.options.cutoff.value_or(0) < 0.01)
            return Diagnostic{
                QString("--cutoff must be a number of hertz from 0.01 up, not \"%1\"").arg(parser.value("cutoff"))};
    }
    chosen.options.isLoop = parser.isSet("loop");
    return chosen;
}

std::vector<NodeId> figuresOf(const Scene &scene, const Catalog &catalog)
{
    std::vector<NodeId> ids;
    for (const int index : scene::charactersOf(scene)) {
        if (!eval::Binding(scene, catalog, index).skeleton().empty())
            ids.push_back(scene.node(index).id);
    }
    return ids;
}

Result<eval::CheckReport> checkAll(const Scene &scene, const Catalog &catalog, const CheckSettings &settings)
{
    eval::CheckReport all;
    const io::csv::Labels labels(scene);
    for (const NodeId &character : figuresOf(scene, catalog)) {
        Progress progress;
        Result<eval::CheckReport> own = eval::check(scene, catalog, character, settings.options, progress);
        if (!own)
            return own;
        for (eval::Finding &finding : own->findings) {
            finding.jointName = labels.of(scene.indexOf(finding.joint));
            if (std::ranges::count(settings.kinds, finding.kind) > 0)
                all.findings.push_back(finding);
        }
    }
    std::ranges::stable_sort(all.findings, std::greater(), &eval::Finding::severity);
    return all;
}

QString summaryText(const eval::CheckReport &report)
{
    QStringList parts;
    for (const eval::FaultKind kind : allKinds) {
        if (const auto [count, size, unit] = report.summary(kind); count > 0)
            parts << QString("%1 %2 (%3%4)")
                         .arg(count)
                         .arg(nameOf(kind), count > 1 ? "worst " : "", eval::sizeText(size, unit));
    }
    return parts.isEmpty() ? "no faults" : parts.join(", ");
}

QString Outcome::status() const
{
    if (!error.isEmpty())
        return "failed";
    return before.findings.empty() ? "clean" : after && after->findings.empty() ? "fixed" : "faults";
}

void Outcome::describe(const Scene &scene, const Catalog &catalog)
{
    frames = scene.timing().allFrames().count();
    fps = scene.timing().fps;
    const std::vector<NodeId> figures = figuresOf(scene, catalog);
    if (figures.empty()) {
        warn({"there is no character with joints to check"}, file);
        return;
    }
    const Node &character = *scene.find(figures.front());
    const double metres = catalog.kindOf(character).get<double>(character, "unit");
    unit = animation::unitName(metres).isEmpty() ? QString::number(metres) : animation::unitName(metres);
    up = catalog.kindOf(character).get<QString>(character, "up");
}

Status Outcome::attempt(const std::function<Status()> &work)
{
    const Status status = work();
    error = status == Status::Done ? QString() : lastFailure();
    return status;
}

std::vector<Outcome> outcomesFor(const std::vector<Task> &tasks)
{
    std::vector<Outcome> outcomes;
    outcomes.reserve(tasks.size());
    for (const Task &task : tasks)
        outcomes.push_back({task.input, task.refusal.isEmpty() ? "its output could not be written" : task.refusal});
    return outcomes;
}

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
    QByteArray text = (header << "error").join(',').toUtf8() + '\n';
    for (const Outcome &outcome : outcomes)
        text += cellsOf(outcome, hasAfter).join(',').toUtf8() + '\n';
    const QString path = call.parser.value("report");
    if (path == "-")
        return print(text);
    return report(writeText(path, [&](QIODevice &file) { return io::flush(text, file); }), path);
}

} // namespace marey::cli
