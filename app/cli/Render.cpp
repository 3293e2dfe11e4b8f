#include "app/cli/Meter.h"
#include "app/cli/OutputGuard.h"
#include "model/io/CurveTypes.h"
#include "widgets/render/film/Destination.h"
#include "widgets/render/film/Shot.h"

#include <QRegularExpression>

#include <csignal>
#include <future>

namespace marey::cli {

using namespace scene;
using render::Medium;
using render::Shot;

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<bool> interrupted = false;

Result<QSize> sizeOf(const QString &text)
{
    const auto match = QRegularExpression("^([0-9]+)[xX]([0-9]+)$").match(text);
    if (!match.hasMatch())
        return Diagnostic{QString("--size must be a width and a height, such as 1920x1080, not \"%1\"").arg(text)};
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (const Result<> fits = render::checkSize(size); !fits)
        return Diagnostic{QString("--size %1: %2").arg(text, fits.error().cause)};
    return size;
}

/// All but the camera. A failure is a mistake in usage.
Result<Shot> shotOf(const Invocation &call, Medium medium)
{
    const QCommandLineParser &parser = call.parser;
    Shot shot{.fps = call.sampling.fps, .frames = call.sampling.frames};
    if (parser.isSet("size")) {
        const Result<QSize> size = sizeOf(parser.value("size"));
        if (!size)
            return size.error();
        shot.size = *size;
    }
    if (parser.isSet("at")) {
        bool ok = false;
        shot.at = parser.value("at").toDouble(&ok);
        if (!ok || !std::isfinite(*shot.at) || *shot.at < 0)
            return Diagnostic{QString("--at must be a time in seconds from 0, not \"%1\"").arg(parser.value("at"))};
        if (shot.frames || medium == Medium::Mp4 || medium == Medium::Gif)
            return Diagnostic{"--at gives one picture, so it goes with neither --frames nor a video"};
    }
    if (medium == Medium::Still && shot.frames && shot.frames->first != shot.frames->last)
        return Diagnostic{"several frames need a video, or a series such as shot_####.png"};
    if (parser.isSet("grid")) {
        shot.grid = parser.value("grid") == "on";
        if (!*shot.grid && parser.value("grid") != "off")
            return Diagnostic{QString("--grid must be on or off, not \"%1\"").arg(parser.value("grid"))};
    }
    shot.isDraft = parser.isSet("draft");
    shot.isTransparent = parser.isSet("transparent");
    if (parser.isSet("motion-blur")) {
        bool ok = false;
        shot.shutter = parser.value("motion-blur").toDouble(&ok) / 360;
        if (!ok || !Interval{0, 1}.contains(shot.shutter))
            return Diagnostic{QString("--motion-blur must be a shutter angle from 0 to 360, such as 180, not \"%1\"")
                                  .arg(parser.value("motion-blur"))};
    }
    return shot;
}

/// An interrupt cancels the work, so that it can clear up after itself.
Result<> watch(const std::function<Result<>(Progress &)> &work)
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, [](int) { interrupted = true; }) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
    Meter progress("rendering");
    std::future<Result<>> result = std::async(std::launch::async, work, std::ref(progress));
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (interrupted)
            progress.cancel();
    }
    const Result<> done = result.get();
    return !done && interrupted ? cancelled() : done;
}

/// A picture's name is never an input's, but it may be a link to one.
Result<> mayRender(const Invocation &call, Medium medium)
{
    const OutputGuard guard(call, {call.input()}, Scope::OneFile);
    for (const QString &path :
         medium == Medium::Series ? render::existingPictures(call.output()) : QStringList{call.output()}) {
        if (const QString why = guard.whyNever(path); !why.isEmpty())
            return Diagnostic{why};
        if (Result<> allowed = guard.mayReplace(path); !allowed)
            return allowed;
    }
    return {};
}

Status renderInput(const Invocation &call)
{
    const Result<Medium> medium = render::mediumOf(call.output());
    if (!medium)
        return wrongUsage(medium.error().toString(), call.command);
    Result<Shot> shot = shotOf(call, *medium);
    if (!shot)
        return wrongUsage(shot.error().cause, call.command);
    if (const Result<> allowed = mayRender(call, *medium); !allowed)
        return fail(allowed.error(), call.input());
    const std::optional<Scene> scene = call.readInput();
    if (!scene)
        return Status::Failed;

    const Result<render::CameraChoice> camera = call.parser.isSet("camera")
                                                    ? render::cameraNamed(*scene, call.parser.value("camera"))
                                                    : render::usualCamera(*scene);
    if (!camera)
        return fail(camera.error(), call.input());
    shot->camera = *camera;
    const Result<> present = io::requireLooks(*scene, call.catalog);
    if (!present)
        return fail(present.error(), call.input());
    if (!shot->at && !shot->frames && scene->timing().markedFrames() != scene->timing().allFrames())
        note({"keeping to the in and out marks; choose other frames with --frames", call.input()});

    const auto work = [&](Progress &progress) {
        return render::renderShot(*scene, call.catalog, *shot, call.output(), progress);
    };
    return report(watch(work), call.output());
}

} // namespace

Command renderCommand()
{
    const QList<QCommandLineOption> options{
        {"at", "Renders one picture, at this time. Default for a .png: the first frame.", "SECONDS"},
        {"size", "The width and height in pixels. Default: 1280x720.", "WxH"},
        {"camera", "Default: the scene's first camera, else one that frames the whole animation.", "NAME"},
        {"grid", "Lines on the ground. Default: on only where the scene has no camera.", "on|off"},
        {"draft", "Renders several times as fast, with jagged edges and coarse shadows."},
        {"transparent", "Leaves out the sky and the floor, but for its shadows. Only for PNGs."},
        {"motion-blur", "Blurs what moves while the shutter is open. 180 is half of each frame.", "DEGREES"},
        forceOption(),
    };
    return {"render",
            "Renders a picture, a series of pictures or a video",
            {inputOperand(), {"OUT", "A .png, a series such as shot_####.png, an .mp4 or a .gif."}},
            options + samplingOptions() + inputOptions(),
            renderInput};
}

} // namespace marey::cli
