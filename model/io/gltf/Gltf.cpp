#include "model/io/gltf/Gltf.h"

#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/gltf/Animation.h"
#include "model/io/gltf/Bodies.h"
#include "model/io/gltf/Equipment.h"
#include "model/io/gltf/Losses.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

Asset assetOf(const Scene &scene, const Catalog &catalog, Progress &progress, Warnings &warnings)
{
    const Timing &timing = scene.timing();
    const FrameRange frames = timing.markedFrames();
    const eval::CompiledScene compiled(scene, catalog);
    const Rest rest(compiled, timing.timeOf(frames.first));
    const Poses poses(compiled);
    eval::Frame frame;
    frame.evaluate(compiled, timing.timeOf(frames.first));

    Asset asset;
    Animation animation(asset, poses, rest, frame, addMeshes(asset, rest));
    addSkins(asset, rest, poses);
    addCameras(asset, rest);
    addLights(asset, rest);

    Losses losses(compiled, rest);
    for (int at = 0; at < frames.count(); ++at) {
        if (!progress.report(static_cast<double>(at) / frames.count()))
            throw Failure(cancelled());
        frame.evaluate(compiled, timing.timeOf(frames.first + at));
        animation.record(frame);
        losses.watch(frame);
    }
    warnings = losses.warnings();
    animation.finish(warnings);
    return asset;
}

} // namespace

Result<> write(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    if (Result<> present = requireLooks(scene, catalog); !present)
        return present;
    return catching<std::monostate>([&](Warnings &warnings) {
        const std::string bytes = assetOf(scene, catalog, progress, warnings).toBinary();
        if (const Result<> written = writeAll(bytes, device); !written)
            throw Failure(written.error());
        return std::monostate();
    });
}

} // namespace marey::io::gltf
