#pragma once

#include "app/cli/OutputGuard.h"
#include "model/io/csv/Csv.h"

/// What the commands that write CSV share.
namespace marey::cli {

using TableWriter = std::function<Result<>(const scene::Scene &, io::csv::Options, QIODevice &, Progress &)>;

Operand tableOperand();

/// Empty unless a table at this path would replace an input, or what looks like one: `marey curves *.amc` with two
/// takes. That is a mistake in usage, whatever --force says.
QString whyNoTable(const QString &path, const OutputGuard &guard);

/// Reads the input, and has `write` fill the output with the frames that the options or the scene's marks choose.
/// The command must have forceOption.
Status exportTable(const Invocation &call, const TableWriter &write);

} // namespace marey::cli
