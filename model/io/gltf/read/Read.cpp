#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/UniqueNames.h"
#include "model/io/gltf/Container.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/Links.h"
#include "model/io/gltf/read/Decode.h"
#include "model/io/gltf/read/Import.h"
#include "model/scene/Capture.h"

#include <QFileInfo>

namespace marey::io::gltf {

using namespace scene;

namespace {

/// The node that holds all the others: a character if there is anything to pose or to play.
Node holderOf(const assets::ModelPtr &model, const Import &import, const ReadOptions &options)
{
    const bool isCharacter = !model->clips.empty() || std::ranges::any_of(import.nodes, isJoint);
    Node holder{.name = model->name.isEmpty() ? "model" : model->name,
                .type = isCharacter ? "character" : "group",
                .origin = {model}};
    QStringList keys;
    for (const assets::Model::Node &node : model->nodes)
        keys << node.key;
    if (keys.contains(holder.name))
        holder.name += isCharacter ? " character" : " model";
    holder.id = NodeId(uniqueNames(keys << holder.name, ' ').back());
    if (options.unit)
        holder.values["scale"] = Vec3{*options.unit, *options.unit, *options.unit};
    if (!isCharacter) {
        if (options.up)
            holder.values["rotation"] = Vec3{uprightAngle(*options.up), 0, 0};
        return holder;
    }
    holder.values.insert({{"source", QString("gltf")},
                          {"unit", options.unit.value_or(1)},
                          {"up", upAxisName(options.up.value_or(UpAxis::Y))}});
    for (const Clip &clip : model->clips) {
        if (holder.strips.empty())
            holder.strips = {{.clip = clip.id}};
        else
            holder.unplayed.push_back(clip.id);
    }
    return holder;
}

} // namespace

Scene sceneOf(const assets::ModelPtr &model, const ReadOptions &options, Warnings &warnings)
{
    Import import(model);
    std::vector<NodePtr> nodes{holderOf(model, import, options)};
    for (const int index : import.hierarchy.order) {
        Node &node = import.nodes[index];
        node.parent = node.parent.isEmpty() ? nodes.front()->id : node.parent;
        nodes.emplace_back(std::move(node));
    }
    Result<Scene> scene = Scene().withNodes(nodes);
    if (!scene)
        throw Failure(scene.error());
    if (options.sourceFps)
        addWarning(warnings, {"a model states its own times, so the source rate is not used"});
    if (!model->clips.empty())
        *scene = scene->withTiming({model->clips.front().fps, model->clips.front().length()});
    return scene->withClips({model->clips.begin(), model->clips.end()});
}

assets::ModelPtr readModel(const Source &source, const QString &name, Progress &progress, Warnings &warnings)
{
    const Document document = unpack(source, warnings);
    for (const QString &extension : document.rest["extensionsRequired"].toVariant().toStringList()) {
        if (!isPortable(extension) && !extension.startsWith(u"VRM"))
            addWarning(warnings,
                       {QString("it needs the extension %1, which Marey keeps but does not know, so it may look wrong")
                            .arg(extension)});
    }
    return decode(document, name, progress, warnings);
}

Result<Scene> read(const Source &source, const Catalog & /*catalog*/, const ReadOptions &options, Progress &progress)
{
    return catching<Scene>([&](Warnings &warnings) {
        return sceneOf(readModel(source, QFileInfo(source.path).completeBaseName(), progress, warnings), options,
                       warnings);
    });
}

} // namespace marey::io::gltf
