#include "app/cli/Batch.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/paths/Walking.h"
#include "model/io/csv/PathTable.h"

namespace marey::cli {

using namespace scene;

namespace {

/// The scene's character on a new path, in an animation that lasts as long.
Result<Scene> walking(const Scene &scene, const Invocation &call, const PathPoints &points)
{
    const Result<NodeId> character = call.character(scene);
    if (!character)
        return character.error();
    if (points->back().time <= 0)
        return Diagnostic{QString("the path ends at %1 s, and the walk is written from 0 s").arg(points->back().time),
                          call.parser.value("path")};
    const Result<edit::NodeEdit> added = edit::addNode(scene, {.name = "path", .type = "path", .points = points});
    if (!added)
        return added.error();

    Node node = *added->scene.find(*character);
    node.values.erase("follow.speed");
    node.values.erase("follow.delay");
    if (call.parser.isSet("no-lock"))
        node.values["footLock"] = false;
    const Timing timing{.fps = call.sampling.fps.value_or(scene.timing().fps), .length = points->back().time};
    if (!timing.isValid())
        return Diagnostic{
            QString("the path ends at %1 s, which is more than %2 frames").arg(timing.length).arg(maxFrames),
            call.parser.value("path")};
    return edit::walkPath(added->scene.withNode(std::move(node)).withTiming(timing), call.catalog, *character,
                          added->nodes.front());
}

Status walk(const Invocation &call)
{
    if (!call.parser.isSet("path"))
        return wrongUsage("walk needs --path PATH.csv", call.command);
    const QString file = call.parser.value("path");
    const Result<std::vector<PathPoint>> read = io::csv::readPath(file, call.readOptions.encoding);
    if (report(read, file) != Status::Done)
        return Status::Failed;

    const PathPoints points = *read;
    const auto walkOne = [&](const Invocation &one) {
        const std::optional<Scene> scene = one.readInput();
        if (!scene)
            return Status::Failed;
        const Result<Scene> walked = walking(*scene, one, points);
        if (report(walked, one.input()) != Status::Done)
            return Status::Failed;
        const std::optional<Scene> kept = one.trimmed(*walked);
        return kept ? one.writeScene(*kept) : Status::Failed;
    };
    return writeEach(call, "walked", walkOne, {file});
}

} // namespace

Command walkCommand()
{
    const QList<QCommandLineOption> own{
        {"path", "The path: a table with the columns time,x,z, and optionally y and the velocities dx,dy,dz.",
         "PATH.csv"},
        {"no-lock", "Leaves the feet as captured, to compare."},
        characterOption()};
    return {"walk", "Walks a capture's cycle along a path, with its feet planted", batchOperands(),
            own + outputOptions() + samplingOptions() + inputOptions(), walk};
}

} // namespace marey::cli
