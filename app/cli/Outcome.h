#pragma once

#include "app/cli/CheckSettings.h"

/// What `check` and `fix` say of their files: in words, as a table and as JSON.
namespace marey::cli {

/// "3 slide (worst 41 mm), 1 spike (12°)" or "no faults", and what was not examined.
QString summaryText(const eval::CheckReport &report, const CheckSettings &settings);

/// What became of one file.
struct Outcome {
    /// "failed", "clean", "faults" or "fixed".
    QString status() const;
    void describe(const scene::Scene &scene, const scene::Catalog &catalog);
    /// Runs `work`, and keeps the cause if it fails.
    Status attempt(const std::function<Status()> &work);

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
    /// Each figure is that of the character for which it is greatest.
    eval::RepairEffect effect;
};

/// Each counts as failed until it is attempted.
std::vector<Outcome> outcomesFor(const std::vector<Task> &tasks);

/// Reports why --report may not be written, if it is given. An earlier report may always be replaced. Call it before
/// the work: the report is written last, when it would be too late to leave the outputs alone.
Status checkReportPath(const Invocation &call, const std::vector<Task> &tasks, Scope scope);
/// Writes a row for each file to --report, if that is given. `hasAfter` adds the columns for after the repair.
Status writeReport(const Invocation &call, const std::vector<Outcome> &outcomes, bool hasAfter);
/// Writes any table, whose columns start with "file,status,", where --report says.
Status writeReport(const Invocation &call, QByteArray text);

QByteArray asJson(const std::vector<Outcome> &outcomes, bool hasAfter);

} // namespace marey::cli
