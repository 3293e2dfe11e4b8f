#include "model/io/anim/Contacts.h"
#include "model/io/anim/ReadParts.h"
#include "model/io/anim/TrackNames.h"
#include "model/scene/StripLimits.h"

#include <algorithm>

namespace marey::io::anim {

using namespace scene;
using animation::Track;
using animation::TrackPlace;

namespace {

bool hasAxes(const QString &property)
{
    return property == u"translation" || property == u"rotation" || property == u"scale" || property == u"tip";
}

/// The clip's tracks that list no times have a key for each of its frames. If it did not give their number, the first
/// such track sets it.
Samples readKeys(const Field &list, const Samples &times, std::optional<int> &frameCount)
{
    std::vector<double> samples = list.numbers();
    if (samples.empty() || std::ssize(samples) > maxFrames)
        list.fail(QString("must have from 1 to %1 samples, not %2").arg(maxFrames).arg(samples.size()));
    if (times && samples.size() != times->size())
        list.fail(QString("has %1 numbers, but the track has %2 times").arg(samples.size()).arg(times->size()));
    if (!times)
        frameCount = frameCount.value_or(static_cast<int>(samples.size()));
    if (!times && std::ssize(samples) != *frameCount)
        list.fail(QString("has %1 samples, but the clip has %2 frames").arg(samples.size()).arg(*frameCount));
    return samples;
}

Samples readTimes(const Field &field)
{
    std::vector<double> times = field.numbers();
    if (std::ranges::adjacent_find(times, std::greater_equal()) != times.end())
        field.fail("each time must be later than the one before");
    return times;
}

bool hasZeroKey(const Track &quaternions)
{
    for (std::size_t key = 0; key < quaternions.values[0]->size(); ++key) {
        if (std::ranges::all_of(quaternions.values, [&](const Samples &values) { return (*values)[key] == 0; }))
            return true;
    }
    return false;
}

Track readKeyedTrack(const Field &field, const QString &property, std::optional<int> &frameCount)
{
    Members members(field);
    Track track;
    if (const auto times = members.take("times"))
        track.times = readTimes(*times);
    if (const auto given = members.take("interpolation")) {
        const auto *found = std::ranges::find(interpolationNames, given->text());
        if (found == interpolationNames.end())
            given->failWanting(R"("step", "linear" or "cubic")");
        track.interpolation = static_cast<animation::Interpolation>(found - interpolationNames.begin());
    }
    if (!members.peek("value")) {
        track.type = property != u"rotation" ? Track::Type::Vector
                     : members.peek("w")     ? Track::Type::Quaternion
                                             : Track::Type::Euler;
    }
    const QStringList names = componentNames(track.type);
    for (int at = 0; at < names.size(); ++at) {
        if (track.type != Track::Type::Quaternion && !members.peek(names[at]))
            continue;
        track.values[at] = readKeys(members.require(names[at]), track.times, frameCount);
        if (track.interpolation == animation::Interpolation::Cubic) {
            track.slopesIn[at] = readKeys(members.require(names[at] + "In"), track.times, frameCount);
            track.slopesOut[at] = readKeys(members.require(names[at] + "Out"), track.times, frameCount);
        }
    }
    for (const auto &[name, other] : members.all())
        other.fail("this member has no place in such a track");
    if (track.values == Track().values || TrackPlace(property).type != Track::Type::Scalar ||
        hasAxes(property) == (track.type == Track::Type::Scalar)) {
        field.fail(R"(a track needs "x", "y" or "z" under "translation", "rotation", "scale" or "tip", or a "value" )"
                   "under a property that is one number");
    }
    if (track.type == Track::Type::Quaternion && hasZeroKey(track))
        field.fail("a quaternion of four zeros is no rotation");
    return track;
}

JointTracks readTracks(const Field &field, std::optional<int> &frameCount, Warnings &warnings)
{
    JointTracks tracks;
    const Members members(field);
    const auto isPropertyOfOthers = [&](const QString &name) {
        return members.peek(name + ".x") || members.peek(name + ".y") || members.peek(name + ".z");
    };
    for (const auto &[written, keys] : members.all()) {
        const bool isKeyed = keys.json().isObject();
        QString name = written;
        if (!isKeyed && (hasAxes(name) || isPropertyOfOthers(name))) {
            name += ".unused";
            addWarning(warnings, keys.message(QString("this list names no axis, so it has no effect; it is kept as "
                                                      "\"%1\"")
                                                  .arg(name)));
        }
        const TrackPlace place(name);
        const Track *known = tracks.find(isKeyed ? name : place.property);
        if (known && (isKeyed || !known->isSampled() || known->type != place.type || known->values[place.component]))
            keys.fail("another track of this joint is for the same property");
        if (isKeyed)
            tracks.byProperty[name] = readKeyedTrack(keys, name, frameCount);
        else
            tracks[name] = readKeys(keys, {}, frameCount);
    }
    return tracks;
}

/// As many as reach the last key that has a listed time.
int framesForKeys(const Clip &clip)
{
    double end = 0;
    for (const auto &[joint, tracks] : clip.tracks) {
        for (const auto &[property, track] : tracks.byProperty)
            end = std::max(end, track.times ? track.times->back() : 0);
    }
    return static_cast<int>(std::min<double>(std::ceil(end * clip.fps - 1e-3), maxFrames - 1)) + 1;
}

Strip readStrip(const Field &field, const Scene &scene, Warnings &warnings)
{
    Members members(field);
    Strip strip{.clip = readClipId(members.require("clip"), scene)};
    const ClipPtr clip = scene.clip(strip.clip);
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
    if (const auto upperBody = members.take("upperBody"))
        strip.upperBody = upperBody->flag();
    strip.extra = members.rest();
    members.warnOfRest(warnings);
    return strip;
}

} // namespace

Clip readClip(const Field &field, const Assets &assets, Warnings &warnings)
{
    Members members(field);
    const std::optional<Field> name = members.take("name");
    const std::optional<Field> id = members.take("id");
    const Clip *original = takeOriginalClip(members, assets);
    Clip clip = original ? *original : Clip();
    clip.name = name ? name->identifier() : id ? id->identifier() : QString();
    clip.id = ClipId(id ? id->identifier() : clip.name);
    if (clip.id.isEmpty())
        field.fail("a clip needs a name or an id");
    if (const auto fps = original ? std::nullopt : members.take("fps"))
        clip.fps = fps->number(validFps);
    if (const auto assumed = members.take("fpsAssumed"))
        clip.fpsAssumed = assumed->flag();

    if (const auto cycle = members.take("cycle"))
        clip.cycle = readCycle(*cycle);
    if (const auto off = members.take("gaitsOff"))
        std::ranges::transform(off->items(), std::back_inserter(clip.gaitsOff),
                               [](const Field &time) { return time.number(); });
    if (const auto contacts = members.take("contacts"))
        clip.contacts = readContacts(*contacts, warnings);
    std::optional<int> frameCount = original ? std::optional(original->frameCount) : std::nullopt;
    if (const auto frames = original ? std::nullopt : members.take("frames"))
        frameCount = frames->integer(1, maxFrames);
    if (const auto tracks = original ? std::nullopt : members.take("tracks")) {
        for (const auto &[joint, track] : Members(*tracks).all())
            clip.tracks.emplace(joint, readTracks(track, frameCount, warnings));
    }
    clip.frameCount = frameCount.value_or(framesForKeys(clip));
    clip.extra = members.rest();
    members.warnOfRest(warnings);
    return clip;
}

ClipId readClipId(const Field &field, const Scene &scene)
{
    const ClipId id(field.identifier());
    if (!scene.clip(id))
        field.fail(QString("the clip \"%1\" does not exist").arg(id.text()));
    return id;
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
