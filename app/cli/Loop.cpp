#include "app/cli/Batch.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/paths/Walking.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;

namespace {

/// At another rate, a cycle is stretched to a whole number of frames, so that it still closes.
Result<edit::MadeLoop> atRate(const edit::MadeLoop &loop, const Catalog &catalog, const NodeId &character, double fps)
{
    const double duration = std::max(2.0, std::round(loop.duration * fps)) / fps;
    Node node = *loop.scene.find(character);
    Clip clip = *loop.scene.clip(node.strips.front().clip);
    clip = clip.atRate((clip.frameCount - 1) / duration);
    node.strips.front().speed = 1;
    const Scene stretched =
        loop.scene.withClip(std::move(clip)).withNode(std::move(node)).withTiming({.fps = fps, .length = duration});
    const Result<Scene> resampled = edit::resample(stretched, catalog, fps);
    if (!resampled)
        return resampled.error();
    return edit::MadeLoop{*resampled, loop.speed * loop.duration / duration, duration};
}

Result<edit::MadeLoop> looped(const Scene &scene, const Invocation &call)
{
    const Result<NodeId> character = call.character(scene);
    if (!character)
        return character.error();
    Node node = *scene.find(*character);
    node.values.erase("follow.path");
    Result<edit::MadeLoop> loop =
        edit::makeLoop(scene.withNode(std::move(node)), call.catalog, *character, call.parser.isSet("in-place"));
    if (!loop)
        return loop;
    const double fps = call.sampling.fps.value_or(scene.timing().fps);
    const double frames = loop->duration * fps;
    const bool fits = !call.sampling.fps && std::abs(frames - std::round(frames)) < 1e-6;
    return fits ? loop : atRate(*loop, call.catalog, *character, fps);
}

Status loopOne(const Invocation &call)
{
    std::optional<Scene> scene = call.readInput();
    if (scene)
        scene = call.trimmed(*scene);
    if (!scene)
        return Status::Failed;
    const Result<edit::MadeLoop> loop = looped(*scene, call);
    if (report(loop, call.input()) != Status::Done || call.writeScene(loop->scene) != Status::Done)
        return Status::Failed;
    const QString file = call.parser.isSet("to") ? printable(QFileInfo(call.input()).fileName()) + ": " : QString();
    const QString figures =
        QString("speed %1 m/s, in a cycle of %2 s\n").arg(loop->speed, 0, 'f', 3).arg(loop->duration, 0, 'f', 3);
    return print((file + figures).toUtf8());
}

} // namespace

Command loopCommand()
{
    const QList<QCommandLineOption> own{{"in-place", "Takes out the travel, and keeps the sway and the bob."},
                                        characterOption()};
    return {"loop", "Cuts one seamless cycle that faces +Z out of a walk or a run, and prints its speed",
            batchOperands(), own + outputOptions() + samplingOptions() + inputOptions(),
            [](const Invocation &call) { return writeEach(call, "looped", loopOne); }};
}

} // namespace marey::cli
