#include "app/cli/CheckSettings.h"
#include "model/edit/clips/Repair.h"

namespace marey::cli {

using namespace scene;

namespace {

Status fixOne(const Invocation &call, const CheckSettings &settings, Outcome &outcome)
{
    std::optional<Scene> scene = call.readSampled();
    if (!scene)
        return Status::Failed;
    outcome.describe(*scene, call.catalog);
    const Result<eval::CheckReport> before = checkAll(*scene, call.catalog, settings);
    if (!before)
        return report(before, call.input());
    outcome.before = *before;
    for (const NodeId &character : figuresOf(*scene, call.catalog)) {
        Progress progress;
        const Result<Scene> mended =
            edit::repair(*scene, call.catalog, character, {settings.kinds}, settings.options, progress);
        if (report(mended, call.input()) != Status::Done)
            return Status::Failed;
        scene = *mended;
    }
    const Result<eval::CheckReport> after = checkAll(*scene, call.catalog, settings);
    if (!after)
        return report(after, call.input());
    outcome.after = *after;
    if (call.writeScene(*scene) != Status::Done)
        return Status::Failed;

    note({"before: " + summaryText(*before), call.input()});
    if (!after->findings.empty())
        warn({"still there: " + summaryText(*after)}, call.input());
    else if (!before->findings.empty())
        note({"after: no faults", call.input()});
    return Status::Done;
}

Status fix(const Invocation &call)
{
    const Result<CheckSettings> settings = checkSettingsOf(call);
    if (!settings)
        return wrongUsage(settings.error().cause, call.command);
    const std::vector<Task> tasks = tasksFor(call.operands.first(call.operands.size() - 1));
    const Scope scope = call.parser.isSet("to") ? Scope::Batch : Scope::OneFile;
    if (const Status status = checkReportPath(call, tasks, scope); status != Status::Done)
        return status;
    std::vector<Outcome> outcomes = outcomesFor(tasks);
    QHash<QString, Outcome *> rows;
    for (Outcome &outcome : outcomes)
        rows.insert(outcome.file, &outcome);
    const Status fixed = writeEach(call, "fixed", [&](const Invocation &own) {
        // A folder named where one file is wanted has no row.
        Outcome unlisted{own.input()};
        Outcome &outcome = *rows.value(own.input(), &unlisted);
        return outcome.attempt([&] { return fixOne(own, *settings, outcome); });
    });
    if (fixed == Status::WrongUsage)
        return fixed;
    return writeReport(call, outcomes, true) == Status::Done ? fixed : Status::Failed;
}

} // namespace

Command fixCommand()
{
    return {"fix", "Repairs the faults that check finds, and nothing else", batchOperands(),
            checkOptions() + outputOptions() + samplingOptions() + inputOptions(), fix};
}

} // namespace marey::cli
