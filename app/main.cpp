#include "app/cli/Cli.h"

int main(int argc, char **argv)
{
    return marey::cli::run(argc, argv);
}
