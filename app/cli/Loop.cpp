#include "app/cli/Batch.h"
#include "model/edit/clips/Loops.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;

namespace {

Result<edit::MadeLoop> looped(const Scene &scene, const Invocation &call, animation::Root root)
{
    const Result<NodeId> character = call.character(scene);
    if (!character)
        return character.error();
    Node node = *scene.find(*character);
    node.values.erase("follow.path");
    Result<edit::MadeLoop> loop =
        edit::makeLoop(scene.withNode(std::move(node)), call.catalog, *character, root == animation::Root::None,
                       call.sampling.fps.value_or(scene.timing().fps));
    if (!loop || root != animation::Root::Ground)
        return loop;
    const Result<Scene> rooted = edit::moveRoot(loop->scene, call.catalog, *character, root);
    return rooted ? Result<edit::MadeLoop>({*rooted, loop->speed, loop->duration}, loop.warnings()) : rooted.error();
}

Status loopOne(animation::Root root, const Invocation &call)
{
    std::optional<Scene> scene = call.readInput();
    if (scene)
        scene = call.trimmed(*scene);
    if (!scene)
        return Status::Failed;
    const Result<edit::MadeLoop> loop = looped(*scene, call, root);
    if (report(loop, call.input()) != Status::Done || call.writeScene(loop->scene) != Status::Done)
        return Status::Failed;
    const QString file = call.parser.isSet("to") ? printable(QFileInfo(call.input()).fileName()) + ": " : QString();
    const QString figures =
        QString("speed %1 m/s, in a cycle of %2 s\n").arg(loop->speed, 0, 'f', 3).arg(loop->duration, 0, 'f', 3);
    return print((file + figures).toUtf8());
}

Status loop(const Invocation &call)
{
    const Result<animation::Root> root = rootOf(call.parser);
    if (!root)
        return wrongUsage(root.error().cause, call.command);
    const bool isInPlace = call.parser.isSet("in-place");
    if (isInPlace && call.parser.isSet("root") && *root != animation::Root::None)
        return wrongUsage("--in-place is --root none, and goes with no other --root", call.command);
    return writeEach(call, "looped", std::bind_front(loopOne, isInPlace ? animation::Root::None : *root));
}

} // namespace

Command loopCommand()
{
    const QList<QCommandLineOption> own{
        {"in-place", "Takes out the travel, and keeps the sway and the bob."}, rootOption(), characterOption()};
    return {"loop", "Cuts one seamless cycle that faces +Z out of whatever repeats, and prints its speed",
            batchOperands(), own + outputOptions() + samplingOptions() + inputOptions(), loop};
}

} // namespace marey::cli
