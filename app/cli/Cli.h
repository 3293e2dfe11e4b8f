#pragma once

#include "app/cli/Command.h"

/// The commands, which need no display. See docs/commands.md.
namespace marey::cli {

/// Whether the arguments ask for one of the commands that need only Qt Core.
bool isPlainCommand(int argc, char **argv);

/// Whether the arguments ask for a command, for help or for the version, and not for the window. A first word that
/// is neither a file nor like a file's name is taken for a mistyped command. `more` are the commands that the program
/// has besides the plain ones.
bool isCommand(int argc, char **argv, const std::vector<Command> &more);

/// A write to a closed pipe, or past the limit on a file's size, then fails instead of killing the process.
void ignoreWriteSignals();

/// Makes its own QCoreApplication, and gives the exit status.
int run(int argc, char **argv, const std::vector<Command> &more = {});

} // namespace marey::cli
