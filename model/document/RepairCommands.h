#pragma once

#include "model/document/Jobs.h"
#include "model/document/Workspace.h"
#include "model/edit/clips/Repair.h"

/// Repairs as a user makes them, of the character that Problems has and with its options. Each is worked out as a job,
/// is one undo step named `step`, becomes the LastRepair, and says in a message what it did or why it did nothing.
namespace marey::document {

/// Unset if there are no marks.
std::optional<FrameRange> framesBetweenMarks(const Workspace &workspace);

void repairFaults(Workspace &workspace, Jobs &jobs, const QString &step, const edit::RepairScope &scope);
/// Between the marks. A `cutoff` stands in for that of the options.
void applyRepairTool(Workspace &workspace, Jobs &jobs, const QString &step, edit::RepairTool tool,
                     std::optional<double> cutoff = {});

/// At once, since there is nothing to work out.
void resetContacts(Workspace &workspace, const NodeId &character);

} // namespace marey::document
