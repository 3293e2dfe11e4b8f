#pragma once

#include "app/cli/Batch.h"
#include "model/eval/characters/Check.h"

/// What `check` and `fix` share.
namespace marey::cli {

/// --only, --floor, --threshold, --cutoff, --loop, --flat, --json and --report.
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

} // namespace marey::cli
