#include "app/cli/Table.h"

namespace marey::cli {

using namespace scene;

namespace {

Status positions(const Invocation &call)
{
    return exportTable(call,
                       [&](const Scene &scene, const io::csv::Options &options, QIODevice &device, Progress &progress) {
                           return io::csv::writePositions(scene, call.catalog, options, device, progress);
                       });
}

} // namespace

Command positionsCommand()
{
    return {"positions",
            "Writes every node's world position, a row a frame",
            {inputOperand(), tableOperand()},
            QList{forceOption()} + samplingOptions() + inputOptions(),
            positions};
}

} // namespace marey::cli
