#include "app/cli/Command.h"
#include "model/io/Files.h"
#include "model/scene/Channels.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace marey::cli {

using namespace scene;

namespace {

QJsonObject summarise(const Scene &scene, const Invocation &call)
{
    const std::vector<NodePtr> nodes = scene.nodes();
    const auto typeOf = [](const NodePtr &node) { return node->type; };
    // A scene with no character gets the defaults: metres, Y up.
    const auto found = std::ranges::find(nodes, QString("character"), typeOf);
    const Node character = found == nodes.end() ? Node() : **found;
    const NodeKind &kind = call.catalog.kind("character");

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
            {"unit", kind.get<double>(character, "unit")},
            {"up", kind.get<QString>(character, "up")},
            {"clips", clips}};
}

QString forPeople(const QJsonObject &summary)
{
    QString text;
    const auto row = [&](const QString &label, const QString &value) {
        text += label.leftJustified(10) + value + '\n';
    };
    const auto number = [&](const char *key) { return QString::number(summary[key].toDouble()); };
    const auto count = [&](const char *key) { return QString::number(summary[key].toInteger()); };
    row("Format", summary["format"].toString());
    row("Frames", count("frames"));
    row("Rate", number("fps") + " frames a second");
    row("Length", number("length") + " s");
    row("Nodes", count("nodes"));
    row("Joints", count("joints"));
    row("Channels", count("channels") + " animated");
    row("Keys", count("keys") + " keys and samples");
    row("Unit", number("unit") + " m");
    row("Up", summary["up"].toString().toUpper());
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
