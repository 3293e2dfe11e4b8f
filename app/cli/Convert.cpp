#include "app/cli/Command.h"
#include "model/edit/Retime.h"
#include "model/io/CurveTypes.h"
#include "model/io/Files.h"

namespace marey::cli {

using namespace scene;

namespace {

Result<Scene> trimmed(const Scene &scene, const Catalog &catalog, FrameRange frames)
{
    // Trimming evaluates the wrapped curves, and only moves the others.
    std::vector<ChannelRef> wrapped;
    for (const NodePtr &node : scene.nodes()) {
        for (const auto &[channel, curve] : node->curves) {
            if (curve->extension == Extension::Wrap)
                wrapped.push_back({node->id, channel});
        }
    }
    if (const Result<> present = io::requireCurveTypes(scene, catalog, wrapped); !present)
        return present.error();
    return edit::trim(scene, catalog, frames);
}

Status convert(const Invocation &call)
{
    if (const Result<> writable = io::checkWritable(call.output()); !writable) {
        const bool isTable = call.output().endsWith(".csv", Qt::CaseInsensitive);
        return wrongUsage(writable.error().toString() + (isTable ? "; for a table, use curves or positions" : ""),
                          call.command);
    }
    std::optional<Scene> scene = call.readInput();
    const auto apply = [&](const Result<Scene> &edited) {
        scene = report(edited, call.input()) == Status::Done ? std::optional(*edited) : std::nullopt;
    };
    if (scene && call.sampling.fps)
        apply(edit::resample(*scene, call.catalog, *call.sampling.fps));
    if (scene && call.sampling.frames)
        apply(trimmed(*scene, call.catalog, *call.sampling.frames));
    if (!scene)
        return Status::Failed;
    Progress progress;
    return report(io::writeScene(*scene, call.catalog, call.output(), progress), call.output());
}

} // namespace

Command convertCommand()
{
    return {"convert",
            "Writes the scene in the format of OUT's extension",
            {inputOperand(), {"OUT", "The file to write: .anim."}},
            samplingOptions() + inputOptions(),
            convert};
}

} // namespace marey::cli
