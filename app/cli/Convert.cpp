#include "app/cli/Batch.h"

namespace marey::cli {

namespace {

Status convert(const Invocation &call)
{
    const std::optional<scene::Scene> scene = call.readSampled();
    return scene ? call.writeScene(*scene) : Status::Failed;
}

} // namespace

Command convertCommand()
{
    return {"convert", "Writes the scene in the format of OUT's extension, or many files into a folder",
            batchOperands(), outputOptions() + samplingOptions() + inputOptions(),
            [](const Invocation &call) { return writeEach(call, "converted", convert); }};
}

} // namespace marey::cli
