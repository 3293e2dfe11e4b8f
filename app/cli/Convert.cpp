#include "app/cli/Batch.h"
#include "model/edit/clips/Loops.h"
#include "model/eval/characters/Binding.h"

namespace marey::cli {

namespace {

/// In every clip of each character that has hips.
Result<scene::Scene> withRoots(const scene::Scene &scene, const eval::Context &context, animation::Root root)
{
    Result<scene::Scene> result = Diagnostic{"--root needs a character that has hips and a motion"};
    for (const int index : charactersOf(scene)) {
        const scene::Node &node = scene.node(index);
        if (eval::Binding(scene, context, index).humanoid().hips == animation::noBone ||
            (result && !result->find(node.id)))
            continue;
        if (isWalker(node) || followedPath(scene, index) != scene::Scene::noNode)
            return Diagnostic{.cause = "it walks by rule or on a path; export the walk, and convert that with --root",
                              .place = node.name};
        if (!node.strips.empty() || !motionSourceOf(node).isEmpty()) {
            if (result = edit::moveRoot(result ? *result : scene, context, node.id, root); !result)
                return result;
        }
        if (const std::vector<ClipId> others = (result ? *result : scene).find(node.id)->unplayed; !others.empty()) {
            if (result = edit::moveRoot(result ? *result : scene, context, node.id, root, others); !result)
                return result;
        }
    }
    return result;
}

Status convert(const Invocation &call)
{
    const Result<animation::Root> root = rootOf(call.parser);
    if (!root)
        return wrongUsage(root.error().cause, call.command);
    return writeEach(call, "converted", [&](const Invocation &one) {
        const std::optional<scene::Scene> scene = one.readSampled();
        if (!scene)
            return Status::Failed;
        const Result<scene::Scene> moved =
            *root == animation::Root::Hips ? *scene : withRoots(*scene, one.catalog, *root);
        return report(moved, one.input()) == Status::Done ? one.writeScene(*moved) : Status::Failed;
    });
}

} // namespace

Command convertCommand()
{
    return {"convert", "Writes the scene in the format of OUT's extension, or many files into a folder",
            batchOperands(), QList{rootOption()} + outputOptions() + samplingOptions() + inputOptions(), convert};
}

} // namespace marey::cli
