#include "model/io/gltf/Gltf.h"

#include "model/animation/SampleMotion.h"
#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/gltf/Bodies.h"
#include "model/io/gltf/Clips.h"
#include "model/io/gltf/Equipment.h"
#include "model/io/gltf/Losses.h"
#include "model/io/gltf/Samplers.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

Asset assetOf(const Scene &scene, const Catalog &catalog, Progress &progress, Warnings &warnings)
{
    const Timing &timing = scene.timing();
    const FrameRange frames = timing.markedFrames();
    const eval::CompiledScene compiled(scene, catalog);
    const Rest rest(compiled, timing.timeOf(frames.first));
    Asset asset;
    const Nodes nodes(asset, compiled, rest, addMeshes(asset, rest));
    addSkins(asset, rest, nodes);
    addCameras(asset, rest);
    addLights(asset, rest);

    const auto clips = separateClips(scene);
    const double share = 1.0 / static_cast<double>(clips.size() + 1);
    Losses losses(compiled, rest);
    Result<animation::Motion> motion =
        sampleMotion(nodes.source(compiled, [&](const eval::Frame &frame) { losses.watch(frame); }),
                     {frames, timing.fps}, progress, share);
    if (!motion)
        throw Failure(motion.error());
    warnings = losses.warnings();
    std::vector<Animation> animations;
    animations.push_back(animationOf(scene, nodes.still(), *std::move(motion), warnings));
    for (const auto &[clip, characters] : clips)
        animations.push_back(clipAnimation(scene, catalog, clip, characters, progress, share, warnings));
    addAnimations(asset, nodes.still(), std::move(animations));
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
