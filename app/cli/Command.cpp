#include "app/cli/Command.h"

#include "model/io/Files.h"
#include "model/io/SetUp.h"

namespace marey::cli {

using namespace scene;

std::optional<Scene> Invocation::readInput() const
{
    Progress progress;
    const Result<Scene> scene = io::readScene(input(), catalog, readOptions, progress);
    if (report(scene, input()) != Status::Done)
        return std::nullopt;
    for (const ClipPtr &clip : scene->clips()) {
        if (clip->fpsAssumed && !io::formatOf(input())->isNative)
            note({QString("assuming %1 frames a second; set the rate with --source-fps").arg(clip->fps), input()});
    }
    if (!io::formatOf(input())->isNative) {
        for (const QString &guess : io::describeGuesses(*scene, catalog))
            note({guess, input()});
    }
    return *scene;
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

Operand inputOperand()
{
    QStringList extensions;
    for (const io::Format &format : io::formats()) {
        if (format.canRead())
            extensions << format.extensions;
    }
    return {"IN", "A scene or a capture: ." + extensions.join(", .") + '.'};
}

} // namespace marey::cli
