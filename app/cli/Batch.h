#pragma once

#include "app/cli/OutputGuard.h"

/// One command on many files: `IN... DIRECTORY/ --to EXT`.
namespace marey::cli {

/// One file's share of a batch.
struct Task {
    QString input;
    /// Empty if the command writes no file.
    QString output;
    /// Why it must not be done; empty if it may.
    QString refusal;
};

/// The paths, each once, with each folder replaced by the scenes and motions directly in it. A folder that holds none
/// stays, refused.
std::vector<Task> tasksFor(const QStringList &paths);

QStringList inputsOf(const std::vector<Task> &tasks);

/// Calls `work` for each task on all cores, with the task's index and its paths as the operands. Each file's messages
/// are kept together, and a summary such as "converted 9 of 10 files" ends the run. Failed if any task failed.
Status runTasks(const Invocation &call, const std::vector<Task> &tasks, const QString &pastTense,
                const std::function<Status(const Invocation &, std::size_t)> &work);

/// `IN OUT`, or `IN... DIRECTORY/`.
std::vector<Operand> batchOperands();
/// --to and --force.
QList<QCommandLineOption> outputOptions();

/// For a command that writes a scene: runs `work` on `IN OUT`, or on each file of `IN... DIRECTORY/ --to EXT`. No
/// output replaces an input, one of `companions` or another output, and an OutputGuard watches over the rest.
Status writeEach(const Invocation &call, const QString &pastTense,
                 const std::function<Status(const Invocation &)> &work, const QStringList &companions = {});

} // namespace marey::cli
