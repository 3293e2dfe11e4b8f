#include "app/cli/OutOfMemory.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

namespace marey::cli {

void reportOutOfMemory()
{
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr uncaught = std::current_exception())
                std::rethrow_exception(uncaught);
        } catch (const std::bad_alloc &) {
            std::fputs("marey: there is not enough memory to go on\n", stderr);
            std::_Exit(EXIT_FAILURE);
        } catch (...) {
            usual();
        }
        usual();
    });
}

} // namespace marey::cli
