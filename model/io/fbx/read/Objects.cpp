#include "model/io/fbx/read/Objects.h"

#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/fbx/Fbx.h"

#include <unordered_map>

namespace marey::io::fbx {

namespace {

/// Files from 2019 on can ask for another unit of time.
double ticksIn(const File &file)
{
    constexpr int usual = 127;
    const Record &header = file.top["FBXHeaderExtension"];
    return header["FBXHeaderVersion"].integer() < 1004 ||
                   header["OtherFlags"]["TCDefinition"].integer(0, usual) == usual
               ? ticksPerSecond
               : 141'120'000;
}

} // namespace

const Record &Properties::find(std::string_view name) const
{
    static const Record none;
    for (const Record *list : {own, defaults}) {
        for (const Record &property : (list ? *list : none).children) {
            if (property.text() == name)
                return property;
        }
    }
    return none;
}

kinematics::Vector3 Properties::vector(std::string_view name, double absent) const
{
    const Record &property = find(name);
    return {property.number(firstValue, absent), property.number(firstValue + 1, absent),
            property.number(firstValue + 2, absent)};
}

QString Object::name() const
{
    // A text file has "Model::Hips", and a binary one the two the other way round.
    const std::string_view whole = record.text(1);
    if (!record.isText())
        return toString(whole.substr(0, whole.find('\0')));
    const std::size_t colons = whole.find("::");
    return toString(whole.substr(colons == std::string_view::npos ? 0 : colons + 2)).replace("&quot;", "\"");
}

std::vector<const Object *> Object::parts(std::string_view ofKind, std::string_view ofType) const
{
    std::vector<const Object *> found;
    for (const auto &[object, property] : sources) {
        if (object->kind() == ofKind && (ofType.empty() || object->type() == ofType))
            found.push_back(object);
    }
    return found;
}

const Object *Object::part(std::string_view ofKind, std::string_view ofType) const
{
    const std::vector<const Object *> found = parts(ofKind, ofType);
    return found.empty() ? nullptr : found.front();
}

Objects::Objects(const File &file)
    : settings{&file.top["GlobalSettings"]["Properties70"]},
      unit(settings.number("UnitScaleFactor", 1) / 100),
      secondsPerTick(1 / ticksIn(file)),
      version(file.version)
{
    if (!file.top["Objects"] || !file.top["Connections"])
        throw Failure({"the file is cut short: it lacks its objects or their connections"});
    if (!validUnit.contains(unit))
        settings.find("UnitScaleFactor").fail("this is no size for a unit");
    std::unordered_map<std::string_view, const Record *> templates;
    for (const Record &definition : file.top["Definitions"].children)
        templates[definition.text()] = &definition["PropertyTemplate"]["Properties70"];
    std::unordered_map<std::int64_t, Object *> byId;
    for (const Record &record : file.top["Objects"].children)
        byId.try_emplace(record.integer(),
                         &all.emplace_back(Object{record, {&record["Properties70"], templates[record.name]}}));
    for (const Record &connection : file.top["Connections"].children) {
        const bool isFromObject = connection.text() == "OO" || connection.text() == "OP";
        const auto source = byId.find(connection.integer(1));
        const auto owner = byId.find(connection.integer(2));
        if (!isFromObject || source == byId.end() || owner == byId.end())
            continue;
        owner->second->sources.push_back({source->second, connection.text(3)});
        source->second->owners.push_back({owner->second, connection.text(3)});
    }
}

std::vector<const Object *> Objects::ofKind(std::string_view kind) const
{
    std::vector<const Object *> found;
    for (const Object &object : all) {
        if (object.kind() == kind)
            found.push_back(&object);
    }
    return found;
}

} // namespace marey::io::fbx
