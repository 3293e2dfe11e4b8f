#include "model/io/gltf/Links.h"

#include "model/io/Failure.h"

#include <numeric>

namespace marey::io::gltf {

namespace {

/// Where the items of one list point into another. A step that starts with * stands for any name that ends so, and a
/// lone * also for every item of a list.
struct Link {
    Link(const char *from, const char *steps, const char *to, bool loose = false)
        : list(from), path(QString(steps).split('/')), target(to), isLoose(loose)
    {}

    QString list;
    QStringList path;
    QString target;
    /// Files also have things there that are no index, such as -1 for none.
    bool isLoose;
};

/// In an order of targets in which dropping an item can only leave later ones unused.
const std::vector<Link> &allLinks()
{
    static const std::vector<Link> links{
        {"nodes", "skin", "skins"},
        {"scenes", "nodes/*", "nodes"},
        {"nodes", "children/*", "nodes"},
        {"animations", "channels/*/target/node", "nodes"},
        {"skins", "joints/*", "nodes"},
        {"skins", "skeleton", "nodes", true},

        {"nodes", "mesh", "meshes"},
        {"nodes", "camera", "cameras"},
        {"nodes", "extensions/KHR_lights_punctual/light", "lights"},
        {"meshes", "primitives/*/material", "materials"},
        {"materials", "*Texture/index", "textures"},
        {"materials", "pbrMetallicRoughness/*Texture/index", "textures"},
        {"materials", "extensions/*/*Texture/index", "textures", true},
        {"textures", "sampler", "samplers"},
        {"textures", "source", "images"},
        {"textures", "extensions/*/source", "images", true},
        {"nodes", "extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
        {"skins", "inverseBindMatrices", "accessors"},
        {"meshes", "primitives/*/attributes/*", "accessors"},
        {"meshes", "primitives/*/indices", "accessors"},
        {"meshes", "primitives/*/targets/*/*", "accessors", true},
        {"animations", "samplers/*/input", "accessors"},
        {"animations", "samplers/*/output", "accessors"},
        {"meshes", "primitives/*/extensions/KHR_draco_mesh_compression/bufferView", "bufferViews"},
        {"images", "bufferView", "bufferViews"},
        {"accessors", "bufferView", "bufferViews"},
        {"accessors", "sparse/*s/bufferView", "bufferViews"},
    };
    return links;
}

/// Gives an index in place of the one that it is shown.
using Visit = std::function<int(const QJsonValue &index)>;

/// The value with other indices, if any at the end of the path is to change. A Failure gets its place on the way out.
std::optional<QJsonValue> visited(const QJsonValue &value, std::span<const QString> path, const Visit &visit)
{
    if (value.isUndefined() || value.isNull())
        return std::nullopt;
    if (path.empty()) {
        const int index = visit(value);
        return index == value.toInt(-1) || index < 0 ? std::nullopt : std::optional<QJsonValue>(index);
    }
    bool isChanged = false;
    const auto step = [&](auto &holder, const auto &key, const auto &placeOf) {
        try {
            if (const std::optional<QJsonValue> other = visited(std::as_const(holder)[key], path.subspan(1), visit)) {
                holder[key] = *other;
                isChanged = true;
            }
        } catch (Failure &failure) {
            failure.diagnostic.place.prepend(placeOf());
            throw;
        }
    };
    if (value.isArray() && path.front() == u"*") {
        QJsonArray items = value.toArray();
        for (qsizetype at = 0; at < items.size(); ++at)
            step(items, at, [&] { return QString("[%1]").arg(at); });
        return isChanged ? std::optional<QJsonValue>(items) : std::nullopt;
    }
    QJsonObject members = value.toObject();
    const bool isAny = path.front().startsWith('*');
    if (!isAny)
        step(members, path.front(), [&] { return '.' + path.front(); });
    for (const QString &name : isAny ? members.keys() : QStringList()) {
        if (name.endsWith(QStringView(path.front()).sliced(1)))
            step(members, name, [&] { return '.' + name; });
    }
    return isChanged ? std::optional<QJsonValue>(members) : std::nullopt;
}

void lookAt(const Document &document, const Link &link, const std::function<void(const QJsonValue &)> &look)
{
    const Visit visit = [&](const QJsonValue &index) {
        look(index);
        return -1;
    };
    const Document::List &items = document[link.list];
    for (std::size_t at = 0; at < items.size(); ++at) {
        try {
            visited(items[at], link.path, visit);
        } catch (Failure &failure) {
            failure.diagnostic.place.prepend(QString("%1[%2]").arg(link.list).arg(at));
            throw;
        }
    }
}

/// `numbers` has each item's new index.
void renumber(Document &document, const QString &target, const std::vector<int> &numbers)
{
    const Visit visit = [&](const QJsonValue &index) {
        const int old = index.toInt(-1);
        return old >= 0 && old < std::ssize(numbers) ? numbers[old] : -1;
    };
    for (const Link &link : allLinks()) {
        for (QJsonObject &item : link.target == target ? std::span(document[link.list]) : std::span<QJsonObject>()) {
            if (const std::optional<QJsonValue> changed = visited(item, link.path, visit))
                item = changed->toObject();
        }
    }
}

QStringList allTargets()
{
    QStringList targets;
    for (const Link &link : allLinks())
        targets << link.target;
    targets.removeDuplicates();
    return targets;
}

std::vector<bool> usedOf(const Document &document, const QString &target)
{
    std::vector<bool> used(document.count(target));
    for (const Link &link : allLinks()) {
        if (link.target != target)
            continue;
        lookAt(document, link, [&](const QJsonValue &index) {
            if (const int at = index.toInt(-1); at >= 0 && at < std::ssize(used))
                used[at] = true;
        });
    }
    return used;
}

QJsonValue withoutExtensions(const QJsonValue &value, const QStringList &names)
{
    if (value.isArray()) {
        QJsonArray items;
        for (const QJsonValue item : value.toArray())
            items.append(withoutExtensions(item, names));
        return items;
    }
    if (!value.isObject())
        return value;
    QJsonObject members = value.toObject();
    for (const QString &name : members.contains(u"extensions") ? names : QStringList())
        setWithin(members, "extensions", name, QJsonValue::Undefined);
    for (QJsonValueRef member : members) {
        if (member.isArray() || member.isObject())
            member = withoutExtensions(member, names);
    }
    return members;
}

} // namespace

void checkLinks(const Document &document)
{
    for (const Link &link : allLinks()) {
        const int count = document.count(link.target);
        lookAt(document, link, [&](const QJsonValue &index) {
            if (const int at = index.toInt(-1); at >= count || (at < 0 && !link.isLoose))
                document.indexIn(link.target, {index, {}});
        });
    }
    if (const Field scene = document.member("scene"); scene && document.count("scenes") > 0)
        document.indexIn("scenes", scene);
}

bool isPortable(const QString &extension)
{
    static const QRegularExpression known("^((KHR|VRMC)_materials_(?!variants)|(KHR|EXT)_texture_|KHR_lights_punctual$|"
                                          "KHR_mesh_quantization$|EXT_mesh_gpu_instancing$)");
    return extension.contains(known);
}

void removeExtensions(Document &document, const QStringList &names)
{
    for (auto &[list, items] : document.lists) {
        for (QJsonObject &item : items)
            item = withoutExtensions(item, names).toObject();
    }
    document.rest = withoutExtensions(document.rest, names).toObject();
    for (const QString &member : QStringList{"extensionsUsed", "extensionsRequired"}) {
        QStringList kept = document.rest.take(member).toVariant().toStringList();
        kept.removeIf([&](const QString &name) { return names.contains(name); });
        if (!kept.isEmpty())
            document.rest[member] = QJsonArray::fromStringList(kept);
    }
}

Offsets join(Document &document, Document other, QStringList &lost)
{
    QStringList tied = other.extensionsUsed();
    tied.removeIf(isPortable);
    if (!tied.isEmpty())
        removeExtensions(other, tied);
    lost << tied;
    for (const QString &member : QStringList{"extensionsUsed", "extensionsRequired"}) {
        QStringList names = document.rest.value(member).toVariant().toStringList() +
                            other.rest.value(member).toVariant().toStringList();
        names.removeDuplicates();
        if (!names.isEmpty())
            document.rest[member] = QJsonArray::fromStringList(names);
    }
    const QString notice = other.member("asset").json()[u"copyright"].toString();
    if (const QString own = document.member("asset").json()[u"copyright"].toString(); !own.contains(notice))
        setWithin(document.rest, "asset", "copyright", own.isEmpty() ? notice : own + "; " + notice);

    other.lists.erase("scenes");
    Offsets offsets{{"animations", document.count("animations")}};
    for (const QString &target : allTargets()) {
        std::vector<int> numbers(other.count(target));
        std::iota(numbers.begin(), numbers.end(), offsets[target] = document.count(target));
        renumber(other, target, numbers);
    }
    const qsizetype start = document.append(other.binary);
    for (QJsonObject &view : other["bufferViews"])
        view["byteOffset"] = start + view.value(u"byteOffset").toInteger();
    for (auto &[list, items] : other.lists)
        std::ranges::move(items, std::back_inserter(document[list]));
    return offsets;
}

Usage::Usage(const Document &document)
{
    for (const QString &target : allTargets())
        byList[target] = usedOf(document, target);
}

void prune(Document &document, const Usage &before)
{
    const bool isTied = !std::ranges::all_of(document.extensionsUsed(), isPortable);
    for (const QString &target : allTargets()) {
        if (isTied && target != u"accessors" && target != u"bufferViews")
            continue;
        const std::vector<bool> &was = before.byList.at(target);
        const std::vector<bool> is = usedOf(document, target);
        const auto first = isTied ? was.rend() - std::find(was.rbegin(), was.rend(), false) : 0;
        Document::List &items = document[target];
        std::vector<int> numbers(items.size());
        int kept = 0;
        for (int at = 0; at < std::ssize(items); ++at) {
            numbers[at] = kept;
            if (at < first || at >= std::ssize(was) || !was[at] || is[at])
                items[kept++].swap(items[at]);
        }
        if (kept == std::ssize(items))
            continue;
        items.resize(kept);
        renumber(document, target, numbers);
    }
}

void repack(Document &document)
{
    // Views may overlap, and keep their alignment.
    std::vector<std::pair<qsizetype, QJsonObject *>> views;
    for (QJsonObject &view : document["bufferViews"])
        views.emplace_back(view.value(u"byteOffset").toInteger(), &view);
    std::ranges::sort(views);
    const QByteArray old = std::exchange(document.binary, {});
    qsizetype copied = 0;
    for (const auto &[offset, view] : views) {
        if (const qsizetype start = offset / 4 * 4; start > copied) {
            document.append({});
            copied = start;
        }
        const qsizetype moved = offset + document.binary.size() - copied;
        if (moved != offset)
            view->insert(u"byteOffset", moved);
        const qsizetype end = std::max(copied, static_cast<qsizetype>(offset + view->value(u"byteLength").toInteger()));
        document.binary.append(QByteArrayView(old).sliced(copied, end - copied));
        copied = end;
    }
}

} // namespace marey::io::gltf
