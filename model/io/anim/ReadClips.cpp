#include "model/io/anim/ReadParts.h"
#include "model/scene/StripLimits.h"

#include <algorithm>

namespace marey::io::anim {

using namespace scene;

namespace {

/// If the clip did not give its `frameCount`, the first channel sets it.
Track readTrack(const Field &field, std::optional<int> &frameCount)
{
    Track track;
    for (const auto &[channel, list] : Members(field).all()) {
        std::vector<double> samples = list.numbers();
        if (samples.empty() || std::ssize(samples) > maxFrames)
            list.fail(QString("must have from 1 to %1 samples, not %2").arg(maxFrames).arg(samples.size()));
        frameCount = frameCount.value_or(static_cast<int>(samples.size()));
        if (std::ssize(samples) != *frameCount)
            list.fail(QString("has %1 samples, but the clip has %2 frames").arg(samples.size()).arg(*frameCount));
        track.emplace(channel, std::move(samples));
    }
    return track;
}

Strip readStrip(const Field &field, const Scene &scene, Warnings &warnings)
{
    Members members(field);
    const Field name = members.require("clip");
    Strip strip{.clip = ClipId(name.identifier())};
    const ClipPtr clip = scene.clip(strip.clip);
    if (!clip)
        name.fail(QString("the clip \"%1\" does not exist").arg(strip.clip.text()));
    if (const auto start = members.take("start"))
        strip.start = start->number();
    if (const auto first = members.take("first"))
        strip.firstFrame = first->integer(0, clip->frameCount - 1);
    if (const auto last = members.take("last"))
        strip.lastFrame = last->integer(strip.firstFrame, clip->frameCount - 1);
    if (const auto speed = members.take("speed"))
        strip.speed = speed->number(validStripSpeed);
    if (const auto fade = members.take("fade"))
        strip.fade = fade->number(validFade);
    if (const auto linesUp = members.take("linesUp"))
        strip.linesUp = linesUp->flag();
    strip.extra = members.rest();
    members.warnOfRest(warnings);
    return strip;
}

} // namespace

Clip readClip(const Field &field, Warnings &warnings)
{
    Members members(field);
    const std::optional<Field> name = members.take("name");
    const std::optional<Field> id = members.take("id");
    Clip clip;
    clip.name = name ? name->identifier() : id ? id->identifier() : QString();
    clip.id = ClipId(id ? id->identifier() : clip.name);
    if (clip.id.isEmpty())
        field.fail("a clip needs a name or an id");
    if (const auto fps = members.take("fps"))
        clip.fps = fps->number(validFps);
    if (const auto assumed = members.take("fpsAssumed"))
        clip.fpsAssumed = assumed->flag();

    std::optional<int> frameCount;
    if (const auto frames = members.take("frames"))
        frameCount = frames->integer(1, maxFrames);
    if (const auto tracks = members.take("tracks")) {
        for (const auto &[joint, track] : Members(*tracks).all())
            clip.tracks.emplace(joint, readTrack(track, frameCount));
    }
    clip.frameCount = frameCount.value_or(1);
    clip.extra = members.rest();
    members.warnOfRest(warnings);
    return clip;
}

std::vector<Strip> readStrips(const Field &field, const Scene &scene, Warnings &warnings)
{
    std::vector<Strip> strips;
    for (const Field &item : field.items())
        strips.push_back(readStrip(item, scene, warnings));
    std::ranges::stable_sort(strips, {}, &Strip::start);
    return strips;
}

} // namespace marey::io::anim
