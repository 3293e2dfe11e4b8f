#include "app/cli/Batch.h"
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
    if (!io::formatOf(call.output())->isNative) {
        Timing timing = scene->timing();
        call.noteMarks(timing);
        if (call.sampling.frames) {
            timing.in = timing.out = std::nullopt;
            scene = scene->withTiming(timing);
        }
    }
    Progress progress;
    return report(io::writeScene(*scene, call.catalog, call.output(), progress), call.output());
}

} // namespace

Command convertCommand()
{
    Operand input = inputOperand();
    input.help += " With --to, any number of them, or folders.";
    input.repeats = true;
    return {"convert",
            "Writes the scene in the format of OUT's extension, or many files into a folder",
            {input, {"OUT", "The file to write: .anim, .bvh, .amc or .glb. With --to, a folder."}},
            QList{formatOption()} + samplingOptions() + inputOptions(),
            [](const Invocation &call) { return writeEach(call, "converted", convert); }};
}

} // namespace marey::cli
