#pragma once

/// The commands, which need no display. See docs/commands.md.
namespace marey::cli {

/// Whether the arguments ask for a command, for help or for the version, and not for the window. A first word that
/// is neither a file nor like a file's name is taken for a mistyped command.
bool isCommand(int argc, char **argv);

/// Makes its own QCoreApplication, and gives the exit status.
int run(int argc, char **argv);

} // namespace marey::cli
