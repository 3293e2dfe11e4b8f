#include "model/io/anim/Annotations.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/anim/Assets.h"

namespace marey::io::anim {

using namespace scene;

namespace {

void refuseRest(const Members &members)
{
    for (const auto &[name, other] : members.all())
        other.fail("this member is unknown");
}

std::vector<Marker> readMarkers(const Field &field)
{
    std::vector<Marker> markers;
    for (const Field &item : field.items()) {
        Members members(item);
        const std::optional<Field> name = members.take("name");
        markers.push_back({members.require("time").number(), name ? name->identifier() : QString()});
        refuseRest(members);
    }
    std::ranges::stable_sort(markers, {}, &Marker::time);
    return markers;
}

std::vector<NamedPose> readPoses(const Field &field)
{
    std::vector<NamedPose> poses;
    QSet<QString> names;
    for (const Field &item : field.items()) {
        Members members(item);
        NamedPose &pose = poses.emplace_back(NamedPose{members.require("name").identifier()});
        if (names.contains(pose.name))
            item.fail(QString("the name \"%1\" is used twice").arg(pose.name));
        names.insert(pose.name);
        for (const auto &[node, channels] : Members(members.require("values")).all()) {
            for (const auto &[channel, value] : Members(channels).all())
                pose.values[node][channel] = value.number();
        }
        refuseRest(members);
    }
    return poses;
}

Sound readSound(const Field &field, const QString &path)
{
    Members members(field);
    const std::optional<Field> file = members.take("file");
    members.take("data");
    const std::optional<Field> name = members.take("name");
    const std::optional<Field> start = members.take("start");
    const std::optional<Field> muted = members.take("muted");
    refuseRest(members);
    Sound sound{name   ? name->identifier()
                : file ? file->text()
                       : "sound",
                bytesOfAsset(field, "data", path), start ? start->number({-1e6, 1e6}) : 0, muted && muted->flag()};
    if (sound.file->size() > maxSoundBytes)
        field.fail(tooMany(maxSoundBytes, "bytes in a sound"));
    return sound;
}

} // namespace

Annotations takeAnnotations(Members &members, const QString &path, Warnings &warnings)
{
    Annotations found;
    const auto take = [&](const QString &name, const std::function<void(const Field &)> &read) {
        try {
            if (const std::optional<Field> given = members.peek(name))
                read(*given);
            members.take(name);
        } catch (Failure &failure) {
            failure.diagnostic.cause += QString("; \"%1\" has no effect").arg(name);
            addWarning(warnings, failure.diagnostic);
        }
    };
    take("markers", [&](const Field &field) { found.markers = readMarkers(field); });
    take("poses", [&](const Field &field) { found.poses = readPoses(field); });
    take("sound", [&](const Field &field) { found.sound = readSound(field, path); });
    return found;
}

void addMarkers(ObjectText &object, const std::vector<Marker> &markers)
{
    QByteArrayList lines;
    for (const Marker &marker : markers) {
        ObjectText line;
        line.add("time", numberText(marker.time));
        line.add("name", jsonText(marker.name));
        lines << line.text();
    }
    object.breakLine(1);
    if (!lines.isEmpty())
        object.add("markers", listText(lines, 2));
}

void addPoses(ObjectText &object, const std::vector<NamedPose> &poses)
{
    QByteArrayList items;
    for (const NamedPose &pose : poses) {
        ObjectText nodes;
        for (const auto &[node, channels] : pose.values) {
            ObjectText values;
            for (const auto &[channel, value] : channels)
                values.add(channel, numberText(value));
            nodes.breakLine(3);
            nodes.add(node, values.text());
        }
        ObjectText item;
        item.add("name", jsonText(pose.name));
        item.add("values", nodes.block(2));
        items << item.text();
    }
    object.breakLine(1);
    if (!items.isEmpty())
        object.add("poses", listText(items, 2));
}

void addSound(ObjectText &object, const Sound &sound, const AssetFiles &fileOf)
{
    ObjectText text;
    text.add("name", jsonText(sound.name));
    if (sound.start != 0)
        text.add("start", numberText(sound.start));
    if (sound.muted)
        text.add("muted", "true");
    if (fileOf) {
        const Result<QString> file = fileOf(sound.file);
        if (!file)
            throw Failure(file.error());
        text.add("file", jsonText(*file));
    } else {
        text.breakLine(2);
        text.add("data", '"' + sound.file->toBase64() + '"');
    }
    object.breakLine(1);
    object.add("sound", text.text());
}

} // namespace marey::io::anim
