#include "widgets/render/film/Shot.h"

#include "model/eval/simulation/Simulations.h"
#include "widgets/render/OffscreenContext.h"
#include "widgets/render/Renderer.h"
#include "widgets/render/SceneCamera.h"
#include "widgets/render/Track.h"
#include "widgets/render/film/Destination.h"
#include "widgets/render/film/Exposure.h"
#include "widgets/render/passes/Lighting.h"

namespace marey::render {

using namespace scene;

namespace {

using CameraPath = std::function<Camera(const eval::Frame &)>;

CameraPath automaticPath(const eval::CompiledScene &compiled, const QSize &size, Progress &progress)
{
    const auto track =
        std::make_shared<Track>(compiled.catalog(), [&compiled]() -> const eval::CompiledScene & { return compiled; });
    track->setSubject(performersIn(compiled.scene()));
    // A prime number of steps is the least likely to keep meeting a cycle at the same point.
    const Framing framing = track->frameTake({}, size, 0, 211, [&](double done) { return progress.report(done); });
    return [track, framing](const eval::Frame &frame) {
        Orbit orbit = framing.orbit;
        orbit.distance *= 1.08;
        if (framing.follows)
            orbit.target += track->at(frame.time()) - track->at(0);
        return orbit.camera();
    };
}

Result<CameraPath> cameraPath(const eval::CompiledScene &compiled, const Shot &shot, Progress &progress)
{
    if (const auto *still = std::get_if<Camera>(&shot.camera))
        return CameraPath([camera = *still](const eval::Frame &) { return camera; });
    const auto *id = std::get_if<NodeId>(&shot.camera);
    if (!id)
        return automaticPath(compiled, shot.size, progress);
    const int node = compiled.scene().indexOf(*id);
    if (node == Scene::noNode || !eval::isCamera(compiled.scene().node(node)))
        return Diagnostic{QString("there is no camera with the id \"%1\"").arg(id->text())};
    return CameraPath([node, distance = subjectDistance(compiled, node)](const eval::Frame &frame) {
        return cameraAt(eval::viewpointOf(frame, node), distance);
    });
}

Result<FrameRange> framesOf(const Shot &shot, const Timing &timing, Medium medium)
{
    if (!timing.isValid())
        return Diagnostic{QString("%1 frames a second would give more than %2 frames").arg(timing.fps).arg(maxFrames)};
    if (shot.at) {
        const double end = std::max(timing.length, timing.timeOf(timing.lastFrame()));
        if (!Interval{0, end + 1e-9}.contains(*shot.at))
            return Diagnostic{QString("%1 s is not within the animation, 0 to %2 s").arg(*shot.at).arg(end)};
        return FrameRange{timing.frameAt(*shot.at), timing.frameAt(*shot.at)};
    }
    const FrameRange frames = shot.frames.value_or(timing.markedFrames());
    if (const Result<> within = timing.require(frames); !within)
        return within.error();
    return medium == Medium::Still ? FrameRange{frames.first, frames.first} : frames;
}

/// Changes what the medium cannot hold, and says so.
Warnings adapt(Shot &shot, Medium medium, double fps)
{
    Warnings warnings;
    const QSize even = shot.size + QSize(shot.size.width() % 2, shot.size.height() % 2);
    if (medium == Medium::Mp4 && std::exchange(shot.size, even) != even) {
        warnings.push_back(
            {QString("an MP4's width and height must be even, so it is %1x%2").arg(even.width()).arg(even.height())});
    }
    if (medium == Medium::Gif && fps > maxGifFps)
        warnings.push_back({QString("a GIF shows at most %1 frames a second, so some are left out").arg(maxGifFps)});
    return warnings;
}

Result<> film(const eval::CompiledScene &compiled, const Shot &shot, const Timing &timing, FrameRange frames,
              Destination &destination, Progress &progress)
{
    const Result<CameraPath> path = cameraPath(compiled, shot, progress);
    if (!path)
        return path.error();
    const auto context = OffscreenContext::create();
    if (!context)
        return context.error();
    const auto renderer = Renderer::create(shot.isDraft ? Purpose::Draft : Purpose::Final);
    if (!renderer)
        return renderer.error();

    const Options options{.grid = shot.grid.value_or(std::holds_alternative<AutomaticCamera>(shot.camera)),
                          .backdrop = !shot.isTransparent,
                          .helpers = false,
                          .pixelRatio = std::max(1.0, shot.size.height() / 900.0),
                          .isAbandoned = [&] { return progress.isCancelled(); }};
    eval::Frame frame;
    eval::DrawableCollector collector(compiled.catalog());
    eval::Simulations simulations(compiled.catalog(),
                                  {.checkpointBytes = 0, .isAbandoned = [&] { return progress.isCancelled(); }});
    simulations.setScene(compiled.scene());
    QString excess;
    const int samples = shot.shutter <= 0 ? 1 : shot.isDraft ? 4 : 12;
    for (int number = frames.first; number <= frames.last; ++number) {
        Exposure exposure;
        for (int sample = 0; sample < samples; ++sample) {
            // The shutter opens at the frame, so that a cut or a stepped key is not seen twice.
            const double late = shot.shutter * sample / samples / timing.fps;
            frame.evaluate(compiled, shot.at.value_or(timing.timeOf(number)) + late);
            const Camera camera = (*path)(frame);
            if (!camera.toClip(1).allFinite())
                return Diagnostic{QString("the camera is too far away at frame %1").arg(number)};
            const double done = (number - frames.first + 1.0 * sample / samples) / frames.count();
            const double share = 1.0 / samples / frames.count();
            const auto systems = simulations.at(frame.time(), progress, {done, done + share});
            if (!systems)
                return systems.error();
            const eval::Drawables &drawables = collector.collect(frame, *systems, [&](double part) {
                return progress.report(systems->empty() ? done + share * part / 2 : done + share);
            });
            excess = whyTooMany(drawables.lights);
            const Result<QImage> picture = (*context)->capture(
                shot.size, [&] { (*renderer)->render(drawables, camera, shot.size, options); }, shot.isTransparent);
            if (!picture || progress.isCancelled())
                return picture ? cancelled() : picture.error();
            exposure.add(*picture);
        }
        if (Result<> added = destination.add(exposure.developed(), number); !added)
            return added;
        if (!progress.report((number - frames.first + 1.0) / frames.count()))
            return cancelled();
    }
    Result<> done = destination.finish();
    if (done && !excess.isEmpty())
        done.warn(Diagnostic{excess});
    return done;
}

} // namespace

CameraChoice usualCamera(const Scene &scene)
{
    const std::vector<int> cameras = eval::camerasIn(scene);
    return cameras.empty() ? CameraChoice() : CameraChoice(scene.node(cameras.front()).id);
}

Result<CameraChoice> cameraNamed(const Scene &scene, const QString &name)
{
    QStringList names;
    for (const int camera : eval::camerasIn(scene)) {
        if (scene.node(camera).name == name)
            return CameraChoice(scene.node(camera).id);
        names << '"' + scene.node(camera).name + '"';
    }
    if (const Node *node = scene.find(NodeId(name)); node && eval::isCamera(*node))
        return CameraChoice(node->id);
    return Diagnostic{QString("there is no camera called \"%1\"; the scene has %2")
                          .arg(name, names.isEmpty() ? "none" : names.join(", "))};
}

Result<> checkSize(const QSize &size)
{
    constexpr QSize largest(7680, 4320);
    if (size.isEmpty() || std::max(size.width(), size.height()) > maxPictureSide ||
        size.width() * size.height() > largest.width() * largest.height()) {
        return Diagnostic{QString("a picture's sides must be from 1 to %1 pixels, and its area at most that of %2x%3")
                              .arg(maxPictureSide)
                              .arg(largest.width())
                              .arg(largest.height())};
    }
    return {};
}

Result<> renderShot(const Scene &scene, const Catalog &catalog, Shot shot, const QString &path, Progress &progress)
{
    const Result<Medium> medium = mediumOf(path);
    if (!medium)
        return medium.error();
    if (shot.isTransparent && (*medium == Medium::Mp4 || *medium == Medium::Gif))
        return Diagnostic{"only a PNG can be transparent; render a series such as shot_####.png"};
    if (Result<> fits = checkSize(shot.size); !fits)
        return fits;
    Timing timing = scene.timing();
    timing.fps = shot.fps.value_or(timing.fps);
    const Result<FrameRange> frames = framesOf(shot, timing, *medium);
    if (!frames)
        return frames.error();
    Warnings warnings = adapt(shot, *medium, timing.fps);
    std::optional<Soundtrack> heard;
    if (const std::optional<Sound> &own = scene.annotations().sound; own && !own->muted && *medium == Medium::Mp4) {
        Result<sound::Samples> samples = sound::decode(*own->file, progress);
        if (!samples)
            return progress.isCancelled() ? cancelled()
                                          : Diagnostic{.cause = samples.error().cause, .place = own->name};
        std::ranges::copy(samples.warnings(), std::back_inserter(warnings));
        heard.emplace(*std::move(samples), Interval{timing.timeOf(frames->first) - own->start,
                                                    timing.timeOf(frames->last + 1) - own->start});
    }

    const OpenedDestination destination =
        *medium == Medium::Still ? openStill(path)
        : *medium == Medium::Series
            ? openSeries(path)
            : openVideo(path, *medium, shot.size, timing.fps, heard ? &*heard : nullptr, shot.isDraft, progress);
    if (!destination)
        return destination.error();
    Result<> done = film(eval::CompiledScene(scene, catalog), shot, timing, *frames, **destination, progress);
    if (done)
        done.warn(warnings);
    return done;
}

} // namespace marey::render
