#include "app/cli/Outcome.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;

namespace {

QByteArray forPeople(const std::vector<Outcome> &outcomes, const CheckSettings &settings)
{
    QString text;
    for (const Outcome &outcome : outcomes) {
        if (outcome.error.isEmpty())
            text += printable(outcome.file) + ": " + summaryText(outcome.before, settings) + '\n';
        for (const eval::Finding &finding : outcome.before.findings) {
            const auto [first, last] = finding.frames;
            const QString frames =
                first == last ? QString("frame %1").arg(first) : QString("frames %1-%2").arg(first).arg(last);
            text += "  " + nameOf(finding.kind).leftJustified(13) + frames.leftJustified(18) + ' ' +
                    printable(finding.description()) + '\n';
        }
    }
    return text.toUtf8();
}

Status checkOne(const Invocation &call, const CheckSettings &settings, Outcome &outcome)
{
    const std::optional<Scene> scene = call.readInput();
    if (!scene)
        return Status::Failed;
    outcome.describe(*scene, call.catalog);
    const Result<eval::CheckReport> found = checkAll(*scene, call.catalog, settings);
    if (found)
        outcome.before = *found;
    return report(found, call.input());
}

Status check(const Invocation &call)
{
    const Result<CheckSettings> settings = checkSettingsOf(call);
    if (!settings)
        return wrongUsage(settings.error().cause, call.command);
    const bool tableIsOutput = call.parser.value("report") == "-";
    const std::vector<Task> tasks = tasksFor(call.operands);
    const bool isOneFile = call.operands.size() == 1 && !QFileInfo(call.input()).isDir();
    if (const Status status = checkReportPath(call, tasks, isOneFile ? Scope::OneFile : Scope::Batch);
        status != Status::Done)
        return status;
    std::vector<Outcome> outcomes = outcomesFor(tasks);
    const auto work = [&](const Invocation &own, std::size_t at) {
        return outcomes[at].attempt([&] { return checkOne(own, *settings, outcomes[at]); });
    };
    const Status checked = isOneFile ? work(call, 0) : runTasks(call, tasks, "checked", work);

    const bool isSilent = tableIsOutput || (isOneFile && checked != Status::Done);
    const Status printed =
        isSilent ? Status::Done
                 : print(call.parser.isSet("json") ? asJson(outcomes, false) : forPeople(outcomes, *settings));
    if (writeReport(call, outcomes, false) != Status::Done || printed != Status::Done || checked != Status::Done)
        return Status::Failed;
    const auto isClean = [](const Outcome &outcome) { return outcome.before.findings.empty(); };
    return call.parser.isSet("strict") && !std::ranges::all_of(outcomes, isClean) ? Status::FoundFaults : Status::Done;
}

} // namespace

Command checkCommand()
{
    Operand input = inputOperand();
    input.help += " Any number of them, or folders.";
    input.repeats = true;
    const QList<QCommandLineOption> own{{"strict", "Exits with 3 if there is a fault."}};
    return {"check",
            "Lists the faults in a motion, the worst first",
            {input},
            own + checkOptions() + QList{forceOption()} + inputOptions(),
            check};
}

} // namespace marey::cli
