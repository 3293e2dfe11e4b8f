#pragma once

#include "app/cli/Batch.h"
#include "model/eval/characters/Check.h"

/// What `check` and `fix` share.
namespace marey::cli {

/// --only, --floor, --threshold, --cutoff, --loop and --report.
QList<QCommandLineOption> checkOptions();

struct CheckSettings {
    std::vector<eval::FaultKind> kinds;
    eval::CheckOptions options;
};

/// A failure's cause is a mistake in usage.
Result<CheckSettings> checkSettingsOf(const Invocation &call);

/// The findings of the chosen kinds in all of a scene's characters, the worst first. Where a joint's name is not
/// unique, it goes by its path.
Result<eval::CheckReport> checkAll(const scene::Scene &scene, const scene::Catalog &catalog,
                                   const CheckSettings &settings);

/// The characters that have joints.
std::vector<NodeId> figuresOf(const scene::Scene &scene, const scene::Catalog &catalog);

/// "3 slide (worst 41 mm), 1 spike (12°)" or "no faults".
QString summaryText(const eval::CheckReport &report);

/// What became of one file.
struct Outcome {
    QString file;
    /// Empty if it was done.
    QString error;
    int frames = 0;
    double fps = 0;
    /// Of its first character; empty without one.
    QString unit;
    QString up;
    eval::CheckReport before;
    /// Set once it is repaired.
    std::optional<eval::CheckReport> after;

    /// "failed", "clean", "faults" or "fixed".
    QString status() const;
    void describe(const scene::Scene &scene, const scene::Catalog &catalog);
    /// Runs `work`, and keeps the cause if it fails.
    Status attempt(const std::function<Status()> &work);
};

/// Each counts as failed until it is attempted.
std::vector<Outcome> outcomesFor(const std::vector<Task> &tasks);

/// Reports why --report may not be written, if it is given. An earlier report may always be replaced. Call it before
/// the work: the report is written last, when it would be too late to leave the outputs alone.
Status checkReportPath(const Invocation &call, const std::vector<Task> &tasks, Scope scope);

/// Writes a row for each file to --report, if that is given. `hasAfter` adds the columns for after the repair.
Status writeReport(const Invocation &call, const std::vector<Outcome> &outcomes, bool hasAfter);

} // namespace marey::cli
