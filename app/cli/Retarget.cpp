#include "app/cli/Batch.h"
#include "app/cli/Meter.h"
#include "app/cli/Outcome.h"
#include "app/cli/OutputGuard.h"
#include "app/cli/Takes.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Loops.h"
#include "model/io/Files.h"
#include "model/io/PartMap.h"

#include <QFileInfo>
#include <QMutex>

namespace marey::cli {

using namespace scene;

namespace {

Result<std::map<QString, QString>> partsIn(const Invocation &call, const QString &option)
{
    return call.parser.isSet(option) ? io::readPartMap(call.parser.value(option)) : std::map<QString, QString>();
}

/// Reads the character and the maps. Reports any failure.
std::optional<Retargeting> jobOf(const Invocation &call)
{
    const QString path = call.parser.value("onto");
    const auto parts = partsIn(call, "map");
    const auto sourceParts = partsIn(call, "source-map");
    if (report(parts, {}) != Status::Done || report(sourceParts, {}) != Status::Done)
        return std::nullopt;
    Meter progress("reading");
    const Result<Scene> read = io::readScene(path, call.catalog, {.skeletons = call.readOptions.skeletons}, progress);
    Invocation own = call;
    own.operands = QStringList{path};
    const Result<NodeId> id = read ? own.character(*read) : read.error();
    if (report(read, path) != Status::Done || report(id, path) != Status::Done)
        return std::nullopt;
    const Result<Scene> mapped = edit::assignParts(*read, *id, *parts);
    if (report(mapped, call.parser.isSet("map") ? call.parser.value("map") : path) != Status::Done)
        return std::nullopt;

    const int character = mapped->indexOf(*id);
    Node node = mapped->node(character);
    if (isWalker(node))
        node.values.erase("source");
    node.values.erase("follow.path");
    Retargeting job{edit::withJointKeys(mapped->withNode(std::move(node)), character), character, *sourceParts,
                    call.catalog};
    const Result<eval::BodyPtr> body =
        eval::bodyOf(job.scene, job.context, character, eval::Binding(job.scene, job.context, character));
    if (!body) {
        fail({body.error().cause + "; name the joints with --map"}, path);
        return std::nullopt;
    }
    for (const Diagnostic &warning : warningsOf((*body)->figure))
        warn(warning, path);
    return job;
}

/// The character with those of the takes that did not fail.
Status writeTakes(const Invocation &call, const Retargeting &job, std::span<Take *const> takes, animation::Root root)
{
    Scene scene = job.scene;
    const NodeId id = scene.node(job.character).id;
    std::vector<ClipId> added;
    for (Take *take : takes) {
        if (!take->clip)
            continue;
        added.push_back(edit::addToLibrary(scene, job.character, *take->clip));
        if (const QString name = scene.clip(added.back())->name; std::exchange(take->name, name) != name)
            note({QString("the character has a clip called \"%1\", so this one is \"%2\"").arg(take->clip->name, name),
                  take->file});
    }
    if (added.empty())
        return Status::Failed;
    const io::Format &format = *io::formatOf(call.output());
    if (added.size() > 1 && !format.holdsClips)
        return fail({QString("this format holds one motion, and there are %1; choose one with --clip, or write each "
                             "file's with --to")
                         .arg(added.size())},
                    call.output());
    Result<Scene> result = edit::moveRoot(scene, job.context, id, root, added);
    // In a glTF the first animation stays the character's own.
    if (result && (format.isNative || !format.holdsClips || result->find(id)->strips.empty()))
        result = edit::showClip(*result, id, added.front());
    if (report(result, call.output()) != Status::Done)
        return Status::Failed;
    Invocation whole = call;
    whole.sampling = {};
    const bool areAllDone = std::ranges::all_of(takes, [](const Take *take) { return static_cast<bool>(take->clip); });
    if (whole.writeScene(*result) == Status::Done)
        return areAllDone ? Status::Done : Status::Failed;
    for (Take *take : takes) {
        if (std::exchange(take->clip, {}))
            take->error = lastFailure();
    }
    return Status::Failed;
}

std::vector<Take *> pointersTo(std::span<std::vector<Take>> lists)
{
    std::vector<Take *> all;
    for (std::vector<Take> &takes : lists) {
        for (Take &take : takes)
            all.push_back(&take);
    }
    return all;
}

/// The motions that are named. A folder may also hold the character and an earlier output, which are none.
std::vector<Task> motionsOf(const Invocation &call)
{
    const QStringList named = call.operands.first(call.operands.size() - 1);
    std::vector<Task> tasks = tasksFor(named);
    std::erase_if(tasks, [&](const Task &task) {
        const QFileInfo file(task.input);
        return !named.contains(task.input) &&
               (file == QFileInfo(call.parser.value("onto")) || file == QFileInfo(call.output()));
    });
    return tasks;
}

Status writeSet(Invocation call, const Retargeting &job, animation::Root root, const QStringList &companions,
                std::vector<std::vector<Take>> &takes)
{
    const std::vector<Task> tasks = motionsOf(call);
    if (tasks.empty())
        return fail({"there is no motion in this folder"}, call.input());
    const OutputGuard guard(call, inputsOf(tasks) << call.parser.value("onto"), Scope::OneFile, companions);
    call.guard = &guard;
    if (const QString refusal = guard.whyNever(call.output()); !refusal.isEmpty())
        return fail({refusal}, call.input());
    takes.resize(tasks.size());
    const auto work = [&](const Invocation &one, std::size_t at) {
        takes[at] = retargetInput(one, job);
        return std::ranges::all_of(takes[at], &QString::isEmpty, &Take::error) ? Status::Done : Status::Failed;
    };
    const bool isOne = call.operands.size() == 2 && tasks[0].input == call.input() && tasks[0].refusal.isEmpty();
    const Status read = isOne ? work(call, 0) : runTasks(call, tasks, "retargeted", work);
    return writeTakes(call, job, pointersTo(takes), root) == Status::Done ? read : Status::Failed;
}

Status retarget(const Invocation &call)
{
    const Result<animation::Root> root = rootOf(call.parser);
    if (!root || call.parser.value("onto").isEmpty())
        return wrongUsage(root ? "retarget needs --onto CHARACTER" : root.error().cause, call.command);
    const bool isBatch = call.parser.isSet("to");
    if (const Result<> writable = io::checkWritable(call.output()); !isBatch && !writable)
        return wrongUsage(writable.error().toString() + "; for a folder, give --to", call.command);
    const QStringList companions{call.parser.value("onto"), call.parser.value("map"), call.parser.value("source-map")};
    std::vector<Task> read = motionsOf(call);
    for (const QString &companion : companions)
        read.push_back({companion});
    if (const Status allowed = checkReportPath(call, read, isBatch ? Scope::Batch : Scope::OneFile);
        allowed != Status::Done)
        return allowed;
    const std::optional<Retargeting> job = jobOf(call);
    if (!job)
        return Status::Failed;

    std::vector<std::vector<Take>> takes;
    QMutex mutex;
    const auto writeOwn = [&](const Invocation &one) {
        std::array own{retargetInput(one, *job)};
        const Status status = writeTakes(one, *job, pointersTo(own), *root);
        const QMutexLocker lock(&mutex);
        takes.push_back(std::move(own[0]));
        return status;
    };
    const Status status =
        isBatch ? writeEach(call, "retargeted", writeOwn, companions) : writeSet(call, *job, *root, companions, takes);
    if (!call.parser.isSet("report") || takes.empty())
        return status;
    std::vector<Take> rows;
    for (const Take *take : pointersTo(takes))
        rows.push_back(*take);
    if (isBatch)
        std::ranges::stable_sort(rows, {}, &Take::file);
    return writeReport(call, tableOf(rows)) == Status::Done ? status : Status::Failed;
}

} // namespace

Command retargetCommand()
{
    const QList<QCommandLineOption> own{
        {"onto", "The character: a model, a capture or a scene with a humanoid.", "CHARACTER"},
        rootOption(),
        {"loop", "Makes each motion one seamless cycle, named NAME-loop."},
        {"no-lock", "Copies the pose and keeps no contacts, to compare."},
        {"map", R"(Corrects the character's body parts: {"left knee": "shin_L"}.)", "FILE.json"},
        {"source-map", "The same for the motions.", "FILE.json"},
        {"report", "Writes a table with a row for each clip: foot drift, depth under the floor, limb error and speed.",
         "OUT.csv"},
        characterOption()};
    return {"retarget",
            "Puts motions on a humanoid character, with its feet planted",
            {{"MOTION", "Any number of files or folders. Each of their clips is taken, unless --clip chooses.", true},
             {"OUT", "The character with its own clips and then the new ones. With --to, a folder for a file each."}},
            own + outputOptions() + samplingOptions() + inputOptions(),
            retarget};
}

} // namespace marey::cli
