#include "model/eval/IkBindings.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/anim/Anim.h"
#include "model/io/anim/Annotations.h"
#include "model/io/anim/Assets.h"
#include "model/io/anim/Contacts.h"
#include "model/io/anim/JsonText.h"
#include "model/io/anim/Size.h"
#include "model/io/anim/TrackNames.h"
#include "model/scene/Capture.h"
#include "model/scene/Contacts.h"
#include "model/scene/KeyNames.h"

#include <cmath>

namespace marey::io::anim {

using namespace scene;

namespace {

/// More keys than this get a line each, so that a diff shows which one changed.
constexpr int keysOnOneLine = 6;

QByteArray valueText(const PropertySpec &spec, const Value &value)
{
    if (const auto *flag = std::get_if<bool>(&value))
        return jsonText(*flag);
    if (const auto *text = std::get_if<QString>(&value))
        return jsonText(*text);
    QByteArrayList parts;
    for (int i = 0; i < componentCount(spec.type); ++i) {
        const double number = component(value, i);
        parts << (spec.type == PropertyType::Range && std::isinf(number) ? "null" : numberText(number));
    }
    return parts.size() == 1 ? parts.front() : '[' + parts.join(", ") + ']';
}

QByteArray keyText(const Key &key)
{
    QByteArray text = '[' + numberText(key.time) + ", " + numberText(key.value);
    if (key.handles == Handles::Linear)
        text += R"(, "linear")";
    else if (key.handles == Handles::Flat)
        text += ", 0, 0";
    else if (key.handles != Handles::Automatic)
        text += ", " + numberText(key.slopeIn) + ", " + numberText(key.slopeOut);

    if (key.handles == Handles::Aligned && key.slopeIn == 0 && key.slopeOut == 0)
        text += R"(, "aligned")";
    if (key.handles == Handles::Broken && key.slopeIn == key.slopeOut)
        text += R"(, "broken")";
    if (key.leaves == Leaving::Smooth && !key.isWeighted())
        return text + ']';

    ObjectText shape;
    if (key.leaves != Leaving::Smooth)
        shape.add("leaves", jsonText(leavingNames.at(static_cast<int>(key.leaves))));
    if (key.isWeighted())
        shape.add("weights", numbersText(std::array{key.weightIn, key.weightOut}));
    return text + ", " + shape.text() + ']';
}

QByteArray curveText(const Curve &curve)
{
    ObjectText object;
    object.add("type", jsonText(curve.type));
    if (curve.extension == Extension::Wrap)
        object.add("wrap", "true");
    else if (curve.extension != Extension::Hold)
        object.add("repeat", curve.extension == Extension::Cycle ? R"("cycle")" : R"("offset")");
    if (curve.muted)
        object.add("muted", "true");
    QByteArrayList keys;
    for (const Key &key : curve.keys)
        keys << keyText(key);
    if (!keys.isEmpty())
        object.add("keys", keys.size() > keysOnOneLine ? listText(keys, 5) : '[' + keys.join(", ") + ']');
    object.addRest(curve.parameters);
    return object.text();
}

QByteArray stripText(const Strip &strip)
{
    ObjectText object;
    object.add("clip", jsonText(strip.clip.text()));
    if (strip.start != 0)
        object.add("start", numberText(strip.start));
    if (strip.firstFrame != 0)
        object.add("first", numberText(strip.firstFrame));
    if (strip.lastFrame)
        object.add("last", numberText(*strip.lastFrame));
    if (strip.speed != 1)
        object.add("speed", numberText(strip.speed));
    if (strip.fade != 0)
        object.add("fade", numberText(strip.fade));
    if (strip.linesUp)
        object.add("linesUp", "true");
    if (strip.upperBody)
        object.add("upperBody", "true");
    object.addRest(strip.extra);
    return object.text();
}

QByteArray pointsText(const std::vector<PathPoint> &points)
{
    QByteArrayList lines;
    for (const PathPoint &point : points) {
        QByteArrayList parts{numberText(point.time)};
        std::ranges::transform(point.position, std::back_inserter(parts), numberText);
        if (point.velocity)
            std::ranges::transform(*point.velocity, std::back_inserter(parts), numberText);
        lines << '[' + parts.join(", ") + ']';
    }
    return listText(lines, 4);
}

void addValues(ObjectText &object, const Node &node, const NodeKind &kind)
{
    std::map<QString, ObjectText> groups;
    for (const PropertySpec &spec : kind.properties()) {
        const auto set = node.values.find(spec.key);
        if (set == node.values.end())
            continue;
        if (const QString why = whyInvalid(spec, set->second); !why.isEmpty())
            throw Failure({.cause = why, .place = spec.key});
        const qsizetype dot = spec.key.indexOf('.');
        ObjectText &holder = dot < 0 ? object : groups[spec.key.left(dot)];
        holder.add(spec.key.mid(dot + 1), valueText(spec, set->second));
    }
    for (auto &[name, group] : groups) {
        group.addRest(node.extra.value(name).toObject());
        object.add(name, group.text());
    }
}

/// Whether it is a walker that reading would give a body to.
bool lacksBody(const Scene &scene, const Node &node)
{
    const auto isJoint = [&](int child) { return scene::isJoint(scene.node(child)); };
    return isWalker(node) && std::ranges::none_of(scene.childrenOf(scene.indexOf(node.id)), isJoint);
}

QByteArray nodeText(const Scene &scene, const Node &node, const NodeKind &kind, const AssetTable &assets)
{
    ObjectText object;
    object.add("name", jsonText(node.name));
    if (node.id.text() != node.name)
        object.add("id", jsonText(node.id.text()));
    object.add("type", jsonText(node.type));
    if (!node.parent.isEmpty())
        object.add("parent", jsonText(node.parent.text()));
    if (node.origin)
        object.add("asset", jsonText(assets.idOf(node.origin.model)));
    if (node.origin.node())
        object.add("assetNode", numberText(node.origin.index));
    addValues(object, node, kind);
    if (lacksBody(scene, node))
        object.add("biped", "false");
    object.addRest(node.extra);
    if (!node.strips.empty()) {
        QByteArrayList strips;
        for (const Strip &strip : node.strips)
            strips << stripText(strip);
        object.breakLine(3);
        object.add("strips", listText(strips, 4));
    }
    QByteArrayList unplayed;
    for (const ClipId &clip : node.unplayed)
        unplayed << jsonText(clip.text());
    if (!unplayed.isEmpty())
        object.add("unplayed", '[' + unplayed.join(", ") + ']');
    if (node.points) {
        object.breakLine(3);
        object.add("points", pointsText(*node.points));
    }
    if (node.contacts && !playsContacts(scene, scene.indexOf(node.id))) {
        object.breakLine(3);
        object.add("contacts", contactsText(*node.contacts));
    }
    if (!node.curves.empty()) {
        ObjectText curves;
        for (const auto &[channel, curve] : node.curves) {
            curves.breakLine(4);
            curves.add(channel, curveText(*curve));
        }
        object.breakLine(3);
        object.add("curves", curves.block(3));
    }
    return object.text();
}

QByteArray keyedTrackText(const animation::Track &track)
{
    ObjectText object;
    const auto add = [&](const QString &name, const Samples &numbers) {
        object.breakLine(6);
        if (numbers)
            object.add(name, numbersText(*numbers));
    };
    if (track.interpolation != animation::Interpolation::Linear) {
        object.breakLine(6);
        object.add("interpolation", jsonText(interpolationNames.at(static_cast<std::size_t>(track.interpolation))));
    }
    add("times", track.times);
    const QStringList names = componentNames(track.type);
    for (int at = 0; at < names.size(); ++at) {
        add(names[at], track.values[at]);
        add(names[at] + "In", track.slopesIn[at]);
        add(names[at] + "Out", track.slopesOut[at]);
    }
    return object.block(5);
}

QByteArray clipText(const Clip &clip, const AssetTable &assets)
{
    ObjectText object;
    object.add("name", jsonText(clip.name));
    if (clip.id.text() != clip.name)
        object.add("id", jsonText(clip.id.text()));
    const auto original = assets.originalOf(clip);
    object.add(original ? "asset" : "fps", original ? jsonText(original->first) : numberText(clip.fps));
    if (clip.fpsAssumed)
        object.add("fpsAssumed", "true");
    object.add(original ? "assetClip" : "frames", numberText(original ? original->second : clip.frameCount));
    if (clip.cycle != Interval())
        object.add("cycle", valueText(cycleSpec(), Vec2{clip.cycle.min, clip.cycle.max}));
    QByteArrayList off;
    std::ranges::transform(clip.gaitsOff, std::back_inserter(off), [](double time) { return numberText(time); });
    if (!off.isEmpty())
        object.add("gaitsOff", '[' + off.join(", ") + ']');
    if (clip.contacts) {
        object.breakLine(3);
        object.add("contacts", contactsText(*clip.contacts));
    }
    object.addRest(clip.extra);
    if (original)
        return object.text();
    ObjectText tracks;
    for (const auto &[joint, track] : clip.tracks) {
        ObjectText channels;
        for (const auto &[property, keys] : track.byProperty) {
            channels.breakLine(5);
            if (!keys.isSampled())
                channels.add(property, keyedTrackText(keys));
        }
        for (const QString &channel : track.channels()) {
            channels.breakLine(5);
            if (const Samples samples = clip.samples(joint, channel))
                channels.add(channel, numbersText(*samples));
        }
        tracks.breakLine(4);
        tracks.add(joint, channels.block(4));
    }
    object.breakLine(3);
    object.add("tracks", tracks.block(3));
    return object.text();
}

ObjectText header(const Scene &scene)
{
    ObjectText object;
    object.breakLine(1);
    object.add("format", R"("marey")");
    object.add("version", numberText(version));
    object.add("fps", numberText(scene.timing().fps));
    object.add("length", numberText(scene.timing().length));
    if (const auto in = scene.timing().in)
        object.add("in", numberText(*in));
    if (const auto out = scene.timing().out)
        object.add("out", numberText(*out));
    object.breakLine(1);
    object.addRest(scene.extra());
    return object;
}

QByteArray sceneText(const Scene &scene, const Catalog &catalog, const AssetFiles &fileOf, Progress &progress)
{
    const AssetTable assets(scene);
    QByteArrayList nodes;
    QByteArrayList clips;
    const auto add = [&](QByteArrayList &list, const QString &name, const auto &text) {
        const auto all = static_cast<double>(scene.nodeCount() + scene.clips().size());
        if (!progress.report(static_cast<double>(nodes.size() + clips.size()) / all))
            throw Failure(cancelled());
        try {
            list << text();
        } catch (Failure &failure) {
            QString &place = failure.diagnostic.place;
            place = place.isEmpty() ? name : name + '.' + place;
            throw;
        }
    };
    for (const NodePtr &node : scene.nodes())
        add(nodes, node->name, [&] { return nodeText(scene, *node, catalog.kindOf(*node), assets); });
    for (const ClipPtr &clip : scene.clips())
        add(clips, clip->name, [&] { return clipText(*clip, assets); });

    QJsonObject extra = scene.extra();
    const Annotations &annotations = scene.annotations();
    for (const auto &[name, isWritten] : {std::pair(QString("assets"), !assets.isEmpty()),
                                          {"markers", !annotations.markers.empty()},
                                          {"poses", !annotations.poses.empty()},
                                          {"sound", annotations.sound.has_value()}}) {
        if (isWritten && extra.contains(name))
            extra.insert(name + ".unused", extra.take(name));
    }
    ObjectText object = header(scene.withExtra(extra));
    addMarkers(object, annotations.markers);
    object.breakLine(1);
    object.add("nodes", listText(nodes, 2));
    addPoses(object, annotations.poses);
    if (!clips.isEmpty()) {
        object.breakLine(1);
        object.add("clips", listText(clips, 2));
    }
    clips.clear();
    if (annotations.sound)
        addSound(object, *annotations.sound, fileOf);
    if (!assets.isEmpty()) {
        object.breakLine(1);
        object.add("assets", listText(assets.lines(fileOf), 2));
    }
    return object.block(0) + '\n';
}

} // namespace

Result<> write(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    return writeApart(scene, catalog, {}, device, progress);
}

Result<> writeApart(const Scene &scene, const Catalog &catalog, const AssetFiles &fileOf, QIODevice &device,
                    Progress &progress)
{
    Result<QByteArray> text =
        catching<QByteArray>([&](Warnings &) { return sceneText(scene, catalog, fileOf, progress); });
    if (!text)
        return text.error();
    const Result<> size = checkSize(viewOf(*text));
    if (!size)
        return Diagnostic{"cannot write a file that could not be opened again: " + size.error().cause};
    return progress.report(1) ? flush(*text, device) : cancelled();
}

} // namespace marey::io::anim
