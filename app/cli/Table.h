#pragma once

#include "app/cli/Command.h"
#include "model/io/csv/Csv.h"

/// What the commands that write CSV share.
namespace marey::cli {

using TableWriter =
    std::function<scene::Result<>(const scene::Scene &, io::csv::Options, QIODevice &, scene::Progress &)>;

Operand tableOperand();

/// Reads the input, and has `write` fill the output with the frames that the options or the scene's marks choose.
Status exportTable(const Invocation &call, const TableWriter &write);

} // namespace marey::cli
