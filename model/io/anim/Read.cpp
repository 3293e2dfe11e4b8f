#include "model/eval/IkBindings.h"
#include "model/eval/References.h"
#include "model/eval/curves/Formulas.h"
#include "model/eval/travel/Travel.h"
#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/anim/Anim.h"
#include "model/io/anim/Annotations.h"
#include "model/io/anim/Assets.h"
#include "model/io/anim/Contacts.h"
#include "model/io/anim/Parse.h"
#include "model/io/anim/ReadParts.h"
#include "model/scene/Biped.h"
#include "model/scene/Capture.h"

#include <QSet>

namespace marey::io::anim {

using namespace scene;

namespace {

void checkFormat(Members &members)
{
    const std::optional<Field> format = members.take("format");
    if (format && format->json() != "marey")
        format->failWanting("\"marey\"");
    if (const auto given = members.take("version")) {
        if (given->number() > version) {
            given->fail(QString("the file has format version %1, and this Marey reads up to version %2; "
                                "open it in a newer Marey")
                            .arg(given->number())
                            .arg(version));
        }
        given->integer(1, version);
    }
    if (!format && !members.peek("nodes"))
        throw Failure({R"(this is JSON, but not a Marey scene: it has neither "format" nor "nodes")"});
}

Timing readTiming(Members &members, Warnings &warnings)
{
    Timing timing;
    if (const auto fps = members.take("fps"))
        timing.fps = fps->number(validFps);
    if (const auto length = members.take("length")) {
        timing.length = length->number({.min = 0});
        if (!timing.isValid())
            length->fail(QString("gives more than the %1 frames that an animation can have").arg(maxFrames));
    }
    if (const auto in = members.take("in"))
        timing.in = in->number();
    if (const auto out = members.take("out")) {
        timing.out = out->number();
        if (*timing.out < timing.in.value_or(0))
            addWarning(warnings, out->message("the out mark is before the in mark, so only one frame is marked"));
    }
    return timing;
}

std::vector<ClipPtr> readClips(const Field &field, const Assets &assets, Warnings &warnings)
{
    std::vector<ClipPtr> clips;
    QSet<ClipId> ids;
    for (const Field &item : field.items()) {
        const ClipId &id = clips.emplace_back(readClip(item, assets, warnings))->id;
        if (ids.contains(id))
            item.fail(QString("the id \"%1\" is used twice; give one clip an \"id\" of its own").arg(id.text()));
        ids.insert(id);
    }
    return clips;
}

/// The objects that hold properties, by their paths: "limits", or "limits.rotation".
using Groups = std::map<QString, Members>;

/// Each dot of a key may stand in a member's name, or open an object.
std::optional<Field> takeProperty(const QString &key, Members &members, Groups &groups)
{
    Members *holder = &members;
    for (qsizetype start = 0;;) {
        std::optional<Field> found = holder->take(key.mid(start));
        const qsizetype dot = key.indexOf('.', start);
        if (found || dot < 0)
            return found;
        const QString name = key.mid(start, dot - start);
        if (const auto group = holder->peek(name); group && (start == 0 || group->json().isObject()))
            groups.emplace(key.left(dot), *group);
        const auto inner = groups.find(key.left(dot));
        if (inner != groups.end() || start == 0)
            holder->take(name);
        if (inner == groups.end())
            return std::nullopt;
        holder = &inner->second;
        start = dot + 1;
    }
}

/// Takes the properties from `members`. Gives what is left of the objects, such as "limits", that hold some.
QJsonObject readValues(Node &node, Members &members, const NodeKind &kind, Warnings &warnings)
{
    Groups groups;
    for (const PropertySpec &spec : kind.properties()) {
        if (const auto given = takeProperty(spec.key, members, groups)) {
            node.values.emplace(spec.key, given->value(spec));
            const QString why = eval::holdsFormula(spec) ? eval::whyWrongFormula(spec, given->text()) : QString();
            if (!why.isEmpty())
                addWarning(warnings, given->message("the expression is wrong: " + why));
        }
    }
    QJsonObject left;
    for (const auto &[path, group] : groups) {
        group.warnOfRest(warnings);
        if (group.rest().isEmpty())
            continue;
        const QString name = path.section('.', 0, 0);
        QJsonObject outer = name == path ? group.rest() : left.value(name).toObject();
        if (name != path)
            outer.insert(path.section('.', 1), group.rest());
        left.insert(name, outer);
    }
    return left;
}

/// Its id is empty if the file gives it neither that nor a name.
Node readNode(const Field &field, const Scene &scene, const Assets &assets, const Catalog &catalog, Warnings &warnings)
{
    Members members(field);
    const std::optional<Field> name = members.take("name");
    const std::optional<Field> id = members.take("id");
    Node node;
    node.name = name ? name->identifier() : id ? id->identifier() : QString();
    node.id = NodeId(id ? id->identifier() : node.name);
    if (const auto type = members.take("type")) {
        node.type = catalog.hasKind(type->text().toLower()) ? type->text().toLower() : type->text();
        if (!catalog.hasKind(node.type)) {
            addWarning(
                warnings,
                type->message(
                    QString("the node type \"%1\" is unknown; the node is kept, and acts as a group").arg(node.type)));
        }
    }
    if (const auto parent = members.take("parent"))
        node.parent = NodeId(parent->identifier());
    node.origin = takeOrigin(members, assets);
    if (const auto strips = members.take("strips"))
        node.strips = readStrips(*strips, scene, warnings);
    if (const auto points = isPath(node) ? members.take("points") : std::nullopt)
        node.points = readPoints(*points);
    if (const auto contacts = isCharacter(node) ? members.take("contacts") : std::nullopt)
        node.contacts = readContacts(*contacts, warnings);
    if (isCharacter(node))
        members.take("cycle");
    if (const auto unplayed = isCharacter(node) ? members.take("unplayed") : std::nullopt) {
        for (const Field &item : unplayed->items()) {
            if (const ClipId clip = readClipId(item, scene); !node.keeps(clip))
                node.unplayed.push_back(clip);
        }
    }
    if (const auto biped = isCharacter(node) ? members.take("biped") : std::nullopt)
        biped->flag();
    if (const auto curves = members.take("curves"))
        node.curves = readCurves(*curves, node, catalog, warnings);
    node.extra = readValues(node, members, catalog.kindOf(node), warnings);
    for (auto member = members.rest().begin(); member != members.rest().end(); ++member)
        node.extra.insert(member.key(), member.value());
    if (catalog.hasKind(node.type))
        members.warnOfRest(warnings);
    return node;
}

/// Calls a node that has no id after its type: "mesh 1".
void nameTheNameless(std::vector<Node> &nodes)
{
    QSet<NodeId> taken;
    for (const Node &node : nodes)
        taken << node.id << node.parent;
    QHash<QString, int> counts;
    for (Node &node : nodes) {
        if (!node.id.isEmpty())
            continue;
        while (taken.contains(node.id))
            node.id = NodeId(node.type + ' ' + QString::number(++counts[node.type]));
        taken << node.id;
        if (node.name.isEmpty())
            node.name = node.id.text();
    }
}

/// A walker with no joints of its own gets the biped, unless its item in the file declines it.
void embodyWalkers(std::vector<Node> &nodes, const std::vector<Field> &items)
{
    QSet<NodeId> taken;
    QSet<NodeId> jointed;
    for (const Node &node : nodes) {
        taken << node.id;
        if (scene::isJoint(node))
            jointed << node.parent;
    }
    std::vector<NodeId> bare;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        if (isWalker(nodes[at]) && !jointed.contains(nodes[at].id) && items[at].json()["biped"].toBool(true))
            bare.push_back(nodes[at].id);
    }
    for (auto walker = bare.begin(); walker != bare.end(); ++walker) {
        std::vector<Node> biped = bipedFor(*walker, taken);
        if (std::ssize(nodes) + std::ssize(biped) * (bare.end() - walker) > maxNodes)
            throw Failure({.cause = tooMany(maxNodes, "nodes, with the walkers' joints"), .place = "nodes"});
        std::ranges::move(biped, std::back_inserter(nodes));
    }
}

void warnOfLooseReferences(const Scene &scene, const Catalog &catalog, Warnings &warnings)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const Node &node = scene.node(index);
        for (const PropertySpec &spec : catalog.kindOf(node).properties()) {
            const NodeId id(spec.type == PropertyType::Reference ? std::get<QString>(node.value(spec)) : QString());
            if (!id.isEmpty() && !scene.find(id))
                addWarning(warnings, {.cause = QString("the %1 \"%2\" does not exist").arg(spec.key, id.text()),
                                      .place = node.name});
        }
    }
}

void warnOfIdleTargets(const Scene &scene, const Catalog &catalog, std::span<const eval::IkBinding> bindings,
                       Warnings &warnings)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const Node &node = scene.node(index);
        if (!isIkTarget(node) || std::ranges::count(bindings, index, &eval::IkBinding::target) > 0)
            continue;
        if (const Node *effector = scene.find(NodeId(catalog.kindOf(node).get<QString>(node, "effector")))) {
            addWarning(
                warnings,
                {.cause = QString("the effector \"%1\" has no joint above it, so nothing moves").arg(effector->name),
                 .place = node.name});
        }
    }
}

Scene withNodes(const Scene &scene, const Field &field, const Assets &assets, const Catalog &catalog,
                Progress &progress, Warnings &warnings)
{
    if (field.json().toArray().size() > maxNodes)
        field.fail(tooMany(maxNodes, "nodes"));
    const std::vector<Field> items = field.items();
    std::vector<Node> nodes;
    for (const Field &item : items) {
        if (!progress.report(static_cast<double>(nodes.size()) / static_cast<double>(items.size())))
            throw Failure(cancelled());
        nodes.push_back(readNode(item, scene, assets, catalog, warnings));
    }
    nameTheNameless(nodes);
    std::map<NodeId, Interval> cycles;
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (const auto cycle = isCharacter(nodes[at]) ? Members(items[at]).take("cycle") : std::nullopt)
            cycles[nodes[at].id] = readCycle(*cycle);
    }
    embodyWalkers(nodes, items);
    Result<Scene> filled =
        scene.withNodes({std::make_move_iterator(nodes.begin()), std::make_move_iterator(nodes.end())});
    if (!filled)
        throw Failure(filled.error());
    filled = movedIntoClips(*filled, cycles);
    if (const Result<> sound = eval::checkReferences(*filled, catalog); !sound)
        throw Failure({.cause = sound.error().cause, .place = "nodes"});
    warnOfIdleTargets(*filled, catalog, *eval::bindIkTargets(*filled, catalog), warnings);
    warnOfLooseReferences(*filled, catalog, warnings);
    std::ranges::copy(eval::Travel(*filled, catalog, nullptr).failures(), std::back_inserter(warnings));
    return *filled;
}

} // namespace

Result<Scene> read(const Source &source, const Catalog &catalog, const ReadOptions &options, Progress &progress)
{
    return catching<Scene>([&](Warnings &warnings) {
        const Result<QJsonObject> json = parse(decodeText(source, warnings).utf8);
        if (!json)
            throw Failure(json.error());
        if (!options.skeleton.isEmpty() || options.unit || options.up || options.sourceFps)
            addWarning(warnings, {"a skeleton, unit, up axis or source rate applies only to captures, not to a scene"});
        Members members(Field(*json, {}));
        checkFormat(members);
        Scene scene = Scene().withTiming(readTiming(members, warnings));
        const Assets assets = takeAssets(members, source.path, progress, warnings);
        if (const auto clips = members.take("clips"))
            scene = scene.withClips(readClips(*clips, assets, warnings));

        if (const auto nodes = members.take("nodes"))
            scene = withNodes(scene, *nodes, assets, catalog, progress, warnings);
        scene = scene.withAnnotations(takeAnnotations(members, source.path, warnings));
        members.warnOfRest(warnings);
        return scene.withExtra(members.rest());
    });
}

} // namespace marey::io::anim
