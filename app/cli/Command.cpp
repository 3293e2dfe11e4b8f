#include "app/cli/Command.h"

#include "app/cli/Meter.h"
#include "app/cli/OutputGuard.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/clips/Retime.h"
#include "model/eval/characters/Binding.h"
#include "model/io/CurveTypes.h"
#include "model/io/Files.h"
#include "model/io/SetUp.h"
#include "model/io/acclaim/SkeletonFinder.h"

namespace marey::cli {

using namespace scene;

std::optional<Scene> Invocation::readInput(QStringView handled) const
{
    Meter progress("reading");
    const Result<Scene> scene = io::readScene(input(), catalog, readOptions, progress);
    for (const Diagnostic &warning : scene.warnings()) {
        if (handled.isEmpty() || !warning.cause.contains(handled))
            warn(warning, input());
    }
    if (!scene) {
        fail(scene.error(), input());
        return std::nullopt;
    }
    for (const ClipPtr &clip : scene->clips()) {
        if (clip->fpsAssumed && !io::formatOf(input())->isNative)
            note({QString("assuming %1 frames a second; set the rate with --source-fps").arg(clip->fps), input()});
    }
    if (!io::formatOf(input())->isNative) {
        for (const QString &guess : io::describeGuesses(*scene, catalog))
            note({guess, input()});
    }
    if (!parser.isSet("clip")) {
        const auto hasMore = [](const NodePtr &node) {
            return node->origin && !node->unplayed.empty() && !node->strips.empty();
        };
        const std::vector<NodePtr> nodes = scene->nodes();
        if (const auto model = std::ranges::find_if(nodes, hasMore);
            model != nodes.end() && QStringList{"check", "fix", "loop", "reduce"}.contains(command))
            note({QString("taking only the clip \"%1\"; choose another with --clip")
                      .arg(scene->clip((*model)->strips.front().clip)->name),
                  input()});
        return *scene;
    }
    const Result<Scene> playing = edit::showNamedClip(*scene, parser.value("clip"));
    return report(playing, input()) == Status::Done ? std::optional(*playing) : std::nullopt;
}

std::optional<Scene> Invocation::readSampled() const
{
    std::optional<Scene> scene = readInput();
    if (scene && sampling.fps) {
        const Result<Scene> resampled = edit::resample(*scene, catalog, *sampling.fps);
        scene = report(resampled, input()) == Status::Done ? std::optional(*resampled) : std::nullopt;
    }
    return scene ? trimmed(*scene) : std::nullopt;
}

std::optional<Scene> Invocation::trimmed(const Scene &scene) const
{
    if (!sampling.frames)
        return scene;
    // Trimming evaluates the wrapped curves, and only moves the others.
    std::vector<ChannelRef> wrapped;
    for (const NodePtr &node : scene.nodes()) {
        for (const auto &[channel, curve] : node->curves) {
            if (curve->extension == Extension::Wrap)
                wrapped.push_back({node->id, channel});
        }
    }
    const Result<> present = io::requireCurveTypes(scene, catalog, wrapped);
    const Result<Scene> cut = present ? edit::trim(scene, catalog, *sampling.frames) : present.error();
    return report(cut, input()) == Status::Done ? std::optional(*cut) : std::nullopt;
}

Status Invocation::writeScene(Scene scene) const
{
    if (!io::formatOf(output())->isNative) {
        Timing timing = scene.timing();
        noteMarks(timing);
        if (sampling.frames) {
            timing.in = timing.out = std::nullopt;
            scene = scene.withTiming(timing);
        }
        scene = edit::withoutHiddenSources(scene, catalog);
    }
    Meter progress("writing");
    const Result<> allowed = guard->mayReplace(
        output(), [&](const QString &trial) { return io::writeScene(scene, catalog, trial, progress); });
    if (!allowed)
        return fail(allowed.error(), output());
    const io::WriteOptions options{.replacesSkeleton = guard->isForced(io::acclaim::ownSkeletonPath(output())),
                                   .skeletons = readOptions.skeletons};
    return report(io::writeScene(scene, catalog, output(), progress, options), output());
}

Result<NodeId> Invocation::character(const Scene &scene) const
{
    const QString wanted = parser.value("character");
    const std::vector<int> characters = scene::charactersOf(scene);
    for (const int index : characters) {
        const Node &node = scene.node(index);
        if (wanted.isEmpty() && characters.size() > 1)
            note({QString("taking \"%1\"; name another character with --character").arg(node.name), input()});
        if (wanted.isEmpty() || node.name == wanted)
            return node.id;
    }
    return Diagnostic{wanted.isEmpty() ? QString("the scene has no character")
                                       : QString("no character is called \"%1\"").arg(wanted)};
}

void Invocation::noteMarks(Timing timing) const
{
    timing.fps = sampling.fps.value_or(timing.fps);
    const FrameRange marked = timing.markedFrames();
    if (sampling.frames || !timing.isValid() || marked == timing.allFrames())
        return;
    note({QString("writing frames %1 to %2, between the in and out marks; for all, use --frames 0:%3")
              .arg(marked.first)
              .arg(marked.last)
              .arg(timing.lastFrame()),
          input()});
}

QString Command::operandNames() const
{
    QStringList names;
    for (const Operand &operand : operands)
        names << operand.name;
    return names.join(' ');
}

QCommandLineOption characterOption()
{
    return {"character", "Which character, if the scene has several. Default: the first.", "NAME"};
}

Operand inputOperand()
{
    QStringList extensions;
    for (const io::Format &format : io::formats()) {
        if (format.canRead())
            extensions << format.extensions;
    }
    return {"IN", "A scene, a capture or a model: ." + extensions.join(", .") + '.'};
}

} // namespace marey::cli
