#include "model/io/csv/Binder.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/csv/Labels.h"

#include <algorithm>

namespace marey::io::csv {

using namespace scene;

namespace {

QString folded(const QString &name)
{
    return name.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
}

std::optional<Binder::Target> channelOf(const NodeKind &kind, const QString &name)
{
    for (const ChannelSpec &channel : kind.channels()) {
        const PropertySpec &spec = kind.propertyOf(channel);
        if (isAnimatable(spec) && channel.name.compare(name.trimmed(), Qt::CaseInsensitive) == 0)
            return Binder::Target{{{}, channel.name}, spec.unit};
    }
    return std::nullopt;
}

QString listed(const QStringList &names)
{
    constexpr int most = 12;
    const QString list = '"' + names.mid(0, most).join("\", \"") + '"';
    return names.size() > most ? list + QString(" and %1 more").arg(names.size() - most) : list;
}

/// Whether two curves can be parts of one: their settings agree, and they have no keys at one time.
bool canInterleave(const Curve &a, const Curve &b)
{
    return a.type == b.type && a.extension == b.extension && a.muted == b.muted && a.parameters == b.parameters &&
           std::ranges::none_of(b.keys, [&](const Key &key) { return a.keyAt(key.time).has_value(); });
}

void interleave(Curve &curve, const Curve &more)
{
    const auto added = curve.keys.insert(curve.keys.end(), more.keys.begin(), more.keys.end());
    std::ranges::inplace_merge(curve.keys, added, {}, &Key::time);
}

} // namespace

Binder::Binder(const Scene &scene, const Catalog &catalog) : m_scene(scene), m_catalog(catalog)
{
    const Labels labels(scene);
    QStringList paths;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const QString &name = scene.node(index).name;
        const int parent = scene.parentOf(index);
        paths << (parent == Scene::noNode ? name : paths[parent] + '/' + name);
        m_labels << labels.of(index);
        m_byLabel.insert(labels.of(index), index);
        for (const QString &known : {name, paths.last(), labels.of(index)}) {
            m_byName.insert(known, index);
            m_byFoldedName.insert(folded(known), index);
        }
    }
}

std::optional<int> Binder::findNode(const QString &name, int line) const
{
    if (m_byLabel.contains(name))
        return m_byLabel[name];
    const QList<int> all = m_byName.contains(name) ? m_byName.values(name) : m_byFoldedName.values(folded(name));
    const std::set<int> found(all.begin(), all.end());
    if (found.size() > 1) {
        QStringList labels;
        for (const int index : found)
            labels << m_labels[index];
        failAt(line, QString("\"%1\" could be any of the nodes %2; write one of those").arg(name, listed(labels)));
    }
    return found.empty() ? std::nullopt : std::optional(*found.begin());
}

NodeId Binder::newNodeId(const QString &name, int line)
{
    if (m_newIds.contains(name))
        return m_newIds[name];
    if (m_scene.nodeCount() + m_newIds.size() >= maxNodes)
        failAt(line, tooMany(maxNodes, "nodes"));
    NodeId id(name);
    const auto isTaken = [&] { return m_scene.find(id) || m_newNames.contains(id); };
    for (int number = 2; isTaken(); ++number)
        id = NodeId(name + '-' + QString::number(number));
    m_newNames.insert(id, name);
    m_newNodes.push_back({.id = id, .name = name});
    return m_newIds[name] = id;
}

std::optional<Binder::Target> Binder::bind(const QString &name, int line)
{
    // Nodes' names may have points in them too, so any point may be the one before the channel.
    constexpr qsizetype longestChannel = 200;
    const qsizetype first = std::max<qsizetype>(1, name.size() - longestChannel);
    for (qsizetype point = name.lastIndexOf('.'); point >= first; point = name.lastIndexOf('.', point - 1)) {
        const std::optional<int> index = findNode(name.left(point), line);
        const NodeKind &kind = index ? m_catalog.kindOf(m_scene.node(*index)) : m_catalog.kind("group");
        if (std::optional<Target> target = channelOf(kind, name.mid(point + 1))) {
            target->channel.node = index ? m_scene.node(*index).id : newNodeId(name.left(point), line);
            return target;
        }
    }
    if (m_unbound.isEmpty())
        m_firstUnboundLine = line;
    m_unbound << name;
    return std::nullopt;
}

void Binder::add(const Target &target, Curve curve, std::vector<std::pair<Key, int>> keys, int line)
{
    const Node *node = m_scene.find(target.channel.node);
    const QString name = (node ? node->name : m_newNames.value(target.channel.node)) + '.' + target.channel.channel;
    std::ranges::stable_sort(keys, {}, [](const auto &placed) { return placed.first.time; });
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto &[key, keyLine] = keys[i];
        if (i == 0 || key.time - curve.keys.back().time > sameTime)
            curve.keys.push_back(key);
        else if (key.value != curve.keys.back().value)
            failAt(keyLine, QString("\"%1\" has another value for the time %2 on line %3")
                                .arg(name, QString::number(key.time), QString::number(keys[i - 1].second)));
    }
    if (keys.empty())
        return;
    const auto earlier = m_curves.find(target.channel);
    if (earlier == m_curves.end())
        m_curves.emplace(target.channel, std::move(curve));
    else if (canInterleave(earlier->second, curve))
        interleave(earlier->second, curve);
    else
        failAt(line, QString("the table gives \"%1\" twice; remove one").arg(name));
}

std::optional<Binder::Curves> Binder::curvesAsOneNode(const std::vector<const Node *> &nodes) const
{
    Curves joined;
    for (const Node *node : nodes) {
        for (auto own = m_curves.lower_bound({node->id, {}}); own != m_curves.end() && own->first.node == node->id;
             ++own) {
            const auto [place, isNew] = joined.insert({{nodes.front()->id, own->first.channel}, own->second});
            if (isNew)
                continue;
            if (!canInterleave(place->second, own->second))
                return std::nullopt;
            interleave(place->second, own->second);
        }
    }
    return joined;
}

void Binder::joinSpellings(Warnings &warnings)
{
    std::map<QString, std::vector<const Node *>> spellings;
    for (const Node &node : m_newNodes)
        spellings[folded(node.name)].push_back(&node);
    for (const auto &[name, nodes] : spellings) {
        if (nodes.size() < 2)
            continue;
        std::optional<Curves> joined = curvesAsOneNode(nodes);
        QStringList names;
        for (const Node *node : nodes) {
            names << node->name;
            auto own = m_curves.lower_bound({node->id, {}});
            while (joined && own != m_curves.end() && own->first.node == node->id)
                own = m_curves.erase(own);
        }
        if (joined)
            m_curves.merge(*joined);
        const QString outcome = joined ? " are taken for one node" : " share a channel, so each is a node of its own";
        warnings.push_back({.cause = listed(names) + outcome, .isNote = true});
    }
}

CurveSet Binder::finish(bool areSamples, Warnings &warnings)
{
    const QString unbound = QString("no channel is called %1").arg(listed(m_unbound));
    if (m_curves.empty() && m_unbound.isEmpty())
        failAt(0, "the table has no values for any channel");
    if (m_curves.empty())
        failAt(m_firstUnboundLine, unbound + "; write a node and its channel, such as ball.translation.y");
    if (!m_unbound.isEmpty())
        warnings.push_back({.cause = "left out, because " + unbound, .line = m_firstUnboundLine});

    joinSpellings(warnings);
    CurveSet set{.curves = std::move(m_curves), .areSamples = areSamples, .timing = {.length = 0}};
    for (const auto &[channel, curve] : set.curves)
        set.timing.length = std::max(set.timing.length, curve.keys.back().time);
    for (Node &node : m_newNodes) {
        auto own = set.curves.lower_bound({node.id, {}});
        for (; own != set.curves.end() && own->first.node == node.id; own = set.curves.erase(own)) {
            if (areSamples)
                dropHeldKeys(own->second);
            node.curves.emplace(own->first.channel, std::move(own->second));
        }
        if (!node.curves.empty())
            set.newNodes.emplace_back(std::move(node));
    }
    return set;
}

} // namespace marey::io::csv
