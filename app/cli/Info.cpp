#include "app/cli/Command.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/characters/Guesses.h"
#include "model/humanoid/Units.h"
#include "model/io/Files.h"
#include "model/scene/Channels.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace marey::cli {

using namespace scene;

namespace {

/// The first character's size and parts, and where its unit and up axis come from. Empty without one.
QJsonObject summariseBody(const Scene &scene, const Catalog &catalog)
{
    const std::vector<int> characters = scene::charactersOf(scene);
    if (characters.empty())
        return {};
    const eval::Binding binding(scene, catalog, characters.front());
    const eval::Guesses guesses = eval::guessesOf(scene, catalog, characters.front());
    animation::HumanoidMap body = binding.humanoid();
    QJsonObject parts;
    for (const auto &[name, bone, isDetail] : animation::partsOf(body)) {
        if (*bone != animation::noBone && !binding.skeleton()[*bone].isTip())
            parts[name] = binding.skeleton()[*bone].name;
    }
    const auto origin = [&](bool guessed) { return !guessed ? "given" : guesses.areDefaults ? "default" : "guessed"; };
    return {{"height", guesses.stature},
            {"parts", parts},
            {"tPose", binding.startsWithTPose(body)},
            {"unitIs", origin(guesses.unit.has_value())},
            {"upIs", origin(guesses.up.has_value())}};
}

QJsonObject summarise(const Scene &scene, const Invocation &call)
{
    const std::vector<NodePtr> nodes = scene.nodes();
    const auto typeOf = [](const NodePtr &node) { return node->type; };
    // A scene with no character gets the defaults: metres, Y up.
    const auto found = std::ranges::find(nodes, QString("character"), typeOf);
    const Node character = found == nodes.end() ? Node() : **found;
    const NodeKind &kind = call.catalog.kind("character");

    int meshes = 0;
    qint64 vertices = 0;
    for (const NodePtr &node : nodes) {
        if (const assets::Mesh *mesh = node->origin.mesh()) {
            ++meshes;
            vertices += mesh->vertexCount();
        }
    }
    QJsonArray clips;
    for (const ClipPtr &clip : scene.clips())
        clips << QJsonObject{
            {"name", clip->name}, {"frames", clip->frameCount}, {"fps", clip->fps}, {"fpsAssumed", clip->fpsAssumed}};
    return {{"format", io::formatOf(call.input())->name},
            {"frames", scene.timing().allFrames().count()},
            {"fps", scene.timing().fps},
            {"length", scene.timing().length},
            {"nodes", scene.nodeCount()},
            {"joints", static_cast<int>(std::ranges::count(nodes, QString("joint"), typeOf))},
            {"channels", static_cast<int>(animatedChannels(scene, call.catalog).size())},
            {"keys", countKeys(scene)},
            {"meshes", meshes},
            {"vertices", vertices},
            {"unit", kind.get<double>(character, "unit")},
            {"up", kind.get<QString>(character, "up")},
            {"body", summariseBody(scene, call.catalog)},
            {"clips", clips}};
}

QString forPeople(const QJsonObject &summary)
{
    QString text;
    const auto row = [&](const QString &label, const QString &value) {
        text += label.leftJustified(10) + printable(value) + '\n';
    };
    const auto number = [&](const char *key) { return QString::number(summary[key].toDouble()); };
    const auto count = [&](const char *key) { return QString::number(summary[key].toInteger()); };
    row("Format", summary["format"].toString());
    row("Frames", count("frames"));
    row("Rate", number("fps") + " frames a second");
    row("Length", number("length") + " s");
    row("Nodes", count("nodes"));
    row("Joints", count("joints"));
    if (summary["meshes"].toInt() > 0)
        row("Meshes", count("meshes") + ", with " + count("vertices") + " vertices");
    row("Channels", count("channels") + " animated");
    row("Keys", count("keys") + " keys and samples");
    const QJsonObject body = summary["body"].toObject();
    const auto origin = [&](const char *key) {
        const QString word = body[key].toString("given");
        return word == "given" ? QString() : " (" + word + ')';
    };
    const QString unitName = animation::unitName(summary["unit"].toDouble());
    row("Unit",
        (unitName.isEmpty() || unitName == "m" ? "" : unitName + ", ") + number("unit") + " m" + origin("unitIs"));
    row("Up", summary["up"].toString().toUpper() + origin("upIs"));
    if (const double height = body["height"].toDouble(); height > 0)
        row("Body", QString("%1 m tall, %2 parts known").arg(height, 0, 'f', 2).arg(body["parts"].toObject().size()));
    for (const QJsonValue clip : summary["clips"].toArray()) {
        row("Clip", clip["name"].toString() + QString(": %1 frames at %2 a second%3")
                                                  .arg(clip["frames"].toInt())
                                                  .arg(clip["fps"].toDouble())
                                                  .arg(clip["fpsAssumed"].toBool() ? " (assumed)" : ""));
    }
    return text;
}

Status info(const Invocation &call)
{
    const std::optional<Scene> scene = call.readInput();
    if (!scene)
        return Status::Failed;
    const QJsonObject summary = summarise(*scene, call);
    return print(call.parser.isSet("json") ? QJsonDocument(summary).toJson() : forPeople(summary).toUtf8());
}

} // namespace

Command infoCommand()
{
    const QList<QCommandLineOption> own{QCommandLineOption("json", "Prints JSON, for scripts.")};
    return {"info", "Reads the whole file and sums it up", {inputOperand()}, own + inputOptions(), info};
}

} // namespace marey::cli
