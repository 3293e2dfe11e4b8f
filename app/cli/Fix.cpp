#include "app/cli/Meter.h"
#include "app/cli/Outcome.h"
#include "model/edit/clips/Repair.h"
#include "model/io/csv/Labels.h"

namespace marey::cli {

using namespace scene;

namespace {

void keepGreatest(const eval::RepairEffect &own, eval::RepairEffect &all)
{
    const eval::RepairEffect other = own.moved > all.moved ? std::exchange(all, own) : own;
    all.tilt = std::max(all.tilt, other.tilt);
    all.shift = std::abs(other.shift) > std::abs(all.shift) ? other.shift : all.shift;
    all.shortening = std::max(all.shortening, other.shortening);
    all.replacedFrames = std::max(all.replacedFrames, other.replacedFrames);
    all.droppedFrames = std::max(all.droppedFrames, other.droppedFrames);
}

void sayWhatWasDone(const Outcome &outcome, const CheckSettings &settings)
{
    note({"before: " + summaryText(outcome.before, settings), outcome.file});
    if (outcome.before.findings.empty())
        return;
    note({"the repair " + outcome.effect.descriptions().join("; "), outcome.file});
    if (outcome.after->findings.empty()) {
        note({"after: " + summaryText(*outcome.after, settings), outcome.file});
        return;
    }
    warn({"still there: " + summaryText(*outcome.after, settings)}, outcome.file);
    const int needed = outcome.after->centimetresNeeded(settings.options.maxMove);
    const QString limit = QString("further than %1 cm").arg(100 * settings.options.maxMove);
    note({needed > 0
              ? QString("some of that needs a joint moved %1; --max-move %2cm would allow such a move")
                    .arg(limit)
                    .arg(needed)
              : QString("mending that would add a pop or a shake, disturb a contact, or move a joint %1 (--max-move)")
                    .arg(limit),
          outcome.file});
}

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
        Meter progress("fixing");
        const Result<edit::Repaired> mended =
            edit::repair(*scene, call.catalog, character, {settings.kinds}, settings.options, progress);
        if (report(mended, call.input()) != Status::Done)
            return Status::Failed;
        scene = mended->scene;
        keepGreatest(mended->effect, outcome.effect);
    }
    if (!outcome.effect.joint.isEmpty())
        outcome.effect.jointName = io::csv::Labels(*scene).of(scene->indexOf(outcome.effect.joint));
    const Result<eval::CheckReport> after = checkAll(*scene, call.catalog, settings);
    if (!after)
        return report(after, call.input());
    outcome.after = *after;
    if (call.writeScene(*scene) != Status::Done)
        return Status::Failed;

    sayWhatWasDone(outcome, settings);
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
    const bool isSilent = !call.parser.isSet("json") || (scope == Scope::OneFile && fixed != Status::Done);
    const Status printed = isSilent ? Status::Done : print(asJson(outcomes, true));
    return writeReport(call, outcomes, true) == Status::Done && printed == Status::Done ? fixed : Status::Failed;
}

} // namespace

Command fixCommand()
{
    const QCommandLineOption maxMove{
        "max-move", "How far a repair may keep a joint from where it was captured, for an adult. Default: 10cm.",
        "LENGTH"};
    return {"fix", "Repairs the faults that check finds, and nothing else", batchOperands(),
            QList{maxMove} + checkOptions() + outputOptions() + samplingOptions() + inputOptions(), fix};
}

} // namespace marey::cli
