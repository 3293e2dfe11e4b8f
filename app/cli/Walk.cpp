#include "app/cli/Batch.h"
#include "app/cli/Meter.h"
#include "model/edit/clips/Library.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/characters/Gaits.h"
#include "model/io/Files.h"
#include "model/io/csv/PathTable.h"
#include "model/scene/Capture.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;

namespace {

/// A file that the walk draws on.
struct Extra {
    QString path;
    Scene scene;
};

/// Reports any failure. --unit and its like are for the input alone.
std::optional<std::vector<Extra>> readExtras(const Invocation &call, const std::vector<Task> &tasks)
{
    std::vector<Extra> extras;
    for (const Task &task : tasks) {
        Meter progress("reading");
        const Result<Scene> read =
            task.refusal.isEmpty()
                ? io::readScene(task.input, call.catalog, {.skeletons = call.readOptions.skeletons}, progress)
                : Diagnostic{task.refusal};
        if (report(read, task.input) != Status::Done)
            return std::nullopt;
        extras.push_back({task.input, *read});
    }
    return extras;
}

/// Those of the takes that are no gaits are left out, with a warning.
Result<Scene> withGaits(Scene scene, const eval::Context &context, const NodeId &id, std::span<const Extra> takes)
{
    Warnings warnings;
    for (const auto &[path, take] : takes) {
        const Result<Scene> more = edit::importClips(scene, context, id, take);
        if (!more) {
            warnings.push_back({"it is left out, since " + more.error().cause, path});
            continue;
        }
        const int character = more->indexOf(id);
        const std::vector<eval::OfferedGait> gaits =
            eval::locomotionOf(*more, context, character, eval::Binding(*more, context, character))->gaits;
        if (std::ranges::any_of(gaits, [&](const eval::OfferedGait &gait) { return !scene.clip(gait.clip->id); }))
            scene = *more;
        else
            warnings.push_back({"it is left out, since it is not mostly standing, walking or running", path});
    }
    return {scene, warnings};
}

Result<Scene> withGround(const Scene &scene, const eval::Context &context, const Extra &ground)
{
    const Result<edit::MergeEdit> merged = edit::merge(scene, context, ground.scene);
    const Result<Scene> marked = merged ? edit::setGround(merged->scene, context, merged->roots, true) : merged.error();
    return marked ? Result<Scene>(marked->withTiming(scene.timing())) : Diagnostic{marked.error().cause, ground.path};
}

/// Says what it walks with, if there was a choice.
void noteGaits(const Scene &scene, const eval::Context &context, const NodeId &id, const QString &file)
{
    const int character = scene.indexOf(id);
    const auto found = eval::locomotionOf(scene, context, character, eval::Binding(scene, context, character));
    QStringList used;
    for (const eval::OfferedGait &gait : found->gaits) {
        if (gait.isUsed)
            used << QString("%1 at %2 m/s (%3)")
                        .arg(gait.found->name().toLower(), QString::number(gait.found->speed(), 'f', 1),
                             gait.clip->name);
    }
    if (used.size() > 1)
        note({"its gaits are: " + used.join(", ").remove(" at 0.0 m/s"), file});
}

/// The scene's character on a new path, in an animation that lasts as long.
Result<Scene> walking(const Scene &scene, const Invocation &call, const PathPoints &points,
                      std::span<const Extra> takes, std::span<const Extra> grounds)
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
    const eval::Context context(call.catalog);
    Result<Scene> ready = withGaits(added->scene.withNode(std::move(node)), context, *character, takes);
    const Warnings warnings = ready.warnings();
    for (const Extra &ground : grounds)
        ready = ready ? withGround(*ready, context, ground) : ready;
    Result<Scene> walked =
        ready ? edit::walkPath(ready->withTiming(timing), context, *character, added->nodes.front()) : ready;
    walked.warn(warnings);
    if (walked)
        noteGaits(*walked, context, *character, call.input());
    return walked;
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
    const std::vector<Task> takeFiles = tasksFor(call.parser.values("with"));
    std::vector<Task> groundFiles;
    for (const QString &path : call.parser.values("ground"))
        groundFiles.push_back({path});
    const std::optional takes = readExtras(call, takeFiles);
    const std::optional grounds = readExtras(call, groundFiles);
    if (!takes || !grounds)
        return Status::Failed;

    const auto walkOne = [&](const Invocation &one) {
        const std::optional<Scene> scene = one.readInput();
        if (!scene)
            return Status::Failed;
        // A folder of takes may hold the input too.
        std::vector<Extra> others = *takes;
        std::erase_if(others, [&](const Extra &take) { return QFileInfo(take.path) == QFileInfo(one.input()); });
        const Result<Scene> walked = walking(*scene, one, points, others, *grounds);
        if (report(walked, one.input()) != Status::Done)
            return Status::Failed;
        const std::optional<Scene> kept = one.trimmed(*walked);
        return kept ? one.writeScene(*kept) : Status::Failed;
    };
    return writeEach(call, "walked", walkOne, QStringList{file} + inputsOf(takeFiles) + inputsOf(groundFiles));
}

} // namespace

Command walkCommand()
{
    const QList<QCommandLineOption> own{
        {"path", "The path: a table with the columns time,x,z, and optionally y and the velocities dx,dy,dz.",
         "PATH.csv"},
        {"with", "More takes to draw gaits from: a file or a folder. May be repeated.", "TAKE"},
        {"ground", "A mesh to walk on, in any format that Marey reads.", "FILE"},
        {"no-lock", "Leaves the feet as captured, to compare."},
        characterOption()};
    return {"walk", "Walks and runs a capture along a path, with its feet planted", batchOperands(),
            own + outputOptions() + samplingOptions() + inputOptions(), walk};
}

} // namespace marey::cli
