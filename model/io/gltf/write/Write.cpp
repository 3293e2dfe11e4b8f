#include "model/animation/SampleMotion.h"
#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/gltf/Container.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/read/Vrm.h"
#include "model/io/gltf/write/Bodies.h"
#include "model/io/gltf/write/Clips.h"
#include "model/io/gltf/write/Equipment.h"
#include "model/io/gltf/write/Losses.h"
#include "model/io/gltf/write/Samplers.h"
#include "model/io/gltf/write/Sparse.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

/// The timeline, unless a clip stands for it, and then the clips.
std::vector<Animation> animationsOf(const Originals &originals, const eval::CompiledScene &compiled, const Rest &rest,
                                    const Nodes &nodes, Progress &progress, Warnings &warnings)
{
    const Scene &scene = compiled.scene();
    const auto clips = separateClips(scene);
    const double share = 1.0 / static_cast<double>(clips.size() + 1);
    Losses losses(compiled, rest);
    Result<animation::Motion> motion =
        sampleMotion(nodes.source(compiled, [&](const eval::Frame &frame) { losses.watch(frame); }),
                     {scene.timing().markedFrames(), scene.timing().fps}, progress, share);
    if (!motion)
        throw Failure(motion.error());
    std::ranges::copy(losses.warnings(), std::back_inserter(warnings));

    std::vector<Animation> animations;
    if (!playsOnePlainClip(compiled)) {
        Animation &timeline = animations.emplace_back(animationOf(scene, nodes, *std::move(motion), warnings));
        keepSparse(timeline, compiled, nodes, progress);
        if (std::ranges::any_of(clips, [&](const auto &clip) { return clip.first->name == timeline.name; }))
            timeline.name = "timeline";
    }
    for (const auto &[clip, characters] : clips)
        animations.push_back(clipAnimation(originals, compiled, clip, characters, progress, share, warnings));
    if (progress.isCancelled())
        throw Failure(cancelled());
    holdStill(animations, nodes);
    return animations;
}

/// Drops what came with a model and has since been deleted or replaced.
void dropLeftovers(Document &document, const Originals &originals)
{
    Usage before(originals.document());
    for (int place = 0; place < originals.document().count("nodes"); ++place)
        before.byList["nodes"][place] = originals.nodeAt(place) == Scene::noNode;
    const int views = document.count("bufferViews");
    prune(document, before);
    if (document.count("bufferViews") < views)
        repack(document);
}

Result<> writeWith(const std::function<Result<>(const Document &)> &store, const Scene &scene, const Catalog &catalog,
                   Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        if (const Result<> written = store(documentOf(scene, catalog, progress, warnings)); !written)
            throw Failure(written.error());
        return std::monostate();
    });
}

} // namespace

Document documentOf(const Scene &scene, const Catalog &catalog, Progress &progress, Warnings &warnings)
{
    if (const Result<> present = requireLooks(scene, catalog); !present)
        throw Failure(present.error());
    const eval::CompiledScene compiled(scene, catalog);
    const Rest rest(compiled, scene.timing().timeOf(scene.timing().markedFrames().first));
    const Originals originals(compiled, warnings);
    Document document = originals.document();
    const std::map<int, int> shapes = addShapes(document, rest);
    const Nodes nodes(compiled, rest, shapes);
    std::vector<Animation> animations = animationsOf(originals, compiled, rest, nodes, progress, warnings);

    Tree tree(document, originals, compiled, nodes, shapes, animations);
    addCapsuleBodies(document, rest, nodes, tree);
    addSkins(document, rest, nodes, tree);
    addCameras(document, originals, rest, tree);
    addLights(document, originals, rest, tree);
    setAnimations(document, tree, std::move(animations));
    if (!originals.isEmpty())
        dropLeftovers(document, originals);
    return document;
}

Result<> write(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    return writeWith([&](const Document &document) { return writeGlb(document, device); }, scene, catalog, progress);
}

Result<> writeText(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    return writeWith([&](const Document &document) { return writeJson(document, device); }, scene, catalog, progress);
}

Result<> writeVrm(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    const auto store = [&](const Document &document) -> Result<> {
        return isVrm(document) ? writeGlb(document, device)
                               : Diagnostic{"only a character that came as a VRM can be written as one; write a .glb"};
    };
    return writeWith(store, scene, catalog, progress);
}

} // namespace marey::io::gltf
