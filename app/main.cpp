// The program that users start. Loading Qt's window libraries takes as long as reading a capture, so this links only
// Qt Core, and becomes marey-window for whatever needs more.
#include "app/cli/Cli.h"
#include "app/cli/OutOfMemory.h"
#include "model/base/Hashing.h"

#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>

int main(int argc, char **argv)
{
    marey::avoidWideHashing();
    marey::cli::reportOutOfMemory();
    if (marey::cli::isPlainCommand(argc, argv))
        return marey::cli::run(argc, argv);

    std::error_code unknown;
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
    const auto window = (unknown ? std::filesystem::path(argv[0]) : self).parent_path() / "marey-window";
    execvp(window.c_str(), argv);
    std::fprintf(stderr, "marey: cannot start %s: %s\n", window.c_str(), std::strerror(errno));
    return 1;
}
