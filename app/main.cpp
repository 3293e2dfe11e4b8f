// The program that users start. Loading Qt's window libraries takes as long as reading a capture, so this links only
// Qt Core, and becomes marey-window for whatever needs more.
#include "app/cli/Cli.h"
#include "app/cli/OutOfMemory.h"

#include <malloc.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>

int main(int argc, char **argv)
{
    marey::cli::reportOutOfMemory();
    if (marey::cli::isPlainCommand(argc, argv)) {
        // Fresh pages are a fifth of a short command's time, so freed ones are kept. The C library would come to these
        // sizes by itself, but only later.
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        return marey::cli::run(argc, argv);
    }

    std::error_code unknown;
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
    const auto window = (unknown ? std::filesystem::path(argv[0]) : self).parent_path() / "marey-window";
    execvp(window.c_str(), argv);
    std::fprintf(stderr, "marey: cannot start %s: %s\n", window.c_str(), std::strerror(errno));
    return 1;
}
