#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/clips/Transfer.h"
#include "model/edit/nodes/Ids.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/paths/Walking.h"
#include "model/scene/Capture.h"
#include "model/scene/StripLimits.h"

#include <QSet>

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

/// The joints that came with the capture, or all of a skeleton that was built by hand.
std::vector<const Node *> ownJoints(const Actor &actor)
{
    std::vector<const Node *> joints;
    for (int bone = 0; bone < std::ssize(actor.skeleton()); ++bone) {
        if (actor.skeleton()[bone].isJoint())
            joints.push_back(&actor.joint(bone));
    }
    const auto isAdded = [](const Node *joint) { return jointKey(*joint).isEmpty(); };
    if (!std::ranges::all_of(joints, isAdded))
        std::erase_if(joints, isAdded);
    return joints;
}

/// Puts another character's joints in place of a character's own. A new joint takes the id of the old one that it
/// matches, so whatever hung from that or referred to it needs no change.
class JointSwap
{
public:
    JointSwap(const eval::Context &context, const Actor &own, const Actor &other)
        : m_catalog(context), m_own(own), m_old(ownJoints(own)), m_new(ownJoints(other))
    {
        for (const Node *joint : m_old)
            m_unmatched << joint->id;
        m_oldIds = m_unmatched;
        matchBy(jointKey);
        matchBy([](const Node &joint) { return joint.name; });
        matchBy([&](const Node &joint) {
            const auto &part = context.catalog().kindOf(joint).get<QString>(joint, "part");
            return part == u"none" ? QString() : part;
        });
    }

    Result<Scene> apply()
    {
        const Scene &scene = m_own.scene;
        std::vector<NodePtr> nodes = newJoints();
        NodeIds lost;
        for (const NodePtr &node : scene.nodes()) {
            if (!m_oldIds.contains(node->id)) {
                nodes.push_back(reattached(node));
            } else if (m_unmatched.contains(node->id)) {
                // It stays until deleteNodes has cleared the references to it.
                nodes.emplace_back(Node{.id = node->id});
                lost.push_back(node->id);
            }
        }
        const Result<Scene> swapped = scene.withNodes(nodes);
        if (!swapped)
            return Diagnostic{swapped.error().cause};

        QStringList keyed;
        for (const Node *joint : m_old) {
            if (!joint->curves.empty())
                keyed << joint->name;
        }
        if (!keyed.isEmpty())
            m_warnings.push_back({.cause = "the skeleton is another, so the keys on " + someOf(keyed) + " are gone",
                                  .place = m_own.node().name});
        return {deleteNodes(*swapped, m_catalog, lost), m_warnings};
    }

private:
    void matchBy(const std::function<QString(const Node &)> &label)
    {
        QHash<QString, NodeId> free;
        for (const Node *joint : m_old) {
            if (const QString text = label(*joint); m_unmatched.contains(joint->id) && !free.contains(text))
                free.insert(text, joint->id);
        }
        free.remove({});
        for (const Node *joint : m_new) {
            if (!m_ids.contains(joint->id) && free.contains(label(*joint)))
                m_unmatched.remove(m_ids[joint->id] = free.take(label(*joint)));
        }
    }

    std::vector<NodePtr> newJoints()
    {
        QSet<NodeId> given;
        const auto isTaken = [&](const QString &text) {
            return m_own.scene.find(NodeId(text)) || given.contains(NodeId(text));
        };
        std::vector<NodePtr> nodes;
        nodes.reserve(m_new.size() + m_own.scene.nodeCount());
        for (const Node *joint : m_new) {
            if (!m_ids.contains(joint->id))
                given << (m_ids[joint->id] = NodeId(unusedText(joint->id.text(), isTaken)));
            Node made = *joint;
            made.id = m_ids[joint->id];
            made.parent = m_ids.value(joint->parent, m_own.node().id);
            const Node *old = m_own.scene.find(made.id);
            for (const char *key : {"color", "visible"}) {
                if (old && old->values.contains(key))
                    made.values[key] = old->values.at(key);
            }
            nodes.emplace_back(std::move(made));
        }
        return nodes;
    }

    NodePtr reattached(const NodePtr &node)
    {
        const Scene &scene = m_own.scene;
        const auto warn = [&](const NodeId &joint, const QString &result) {
            m_warnings.push_back(
                {.cause = QString("no new joint matches \"%1\", so %2").arg(scene.find(joint)->name, result),
                 .place = node->name});
        };
        for (const auto &[key, value] : node->values) {
            const PropertySpec *spec = m_catalog.kindOf(*node).property(key);
            if (spec && spec->type == PropertyType::Reference && m_unmatched.contains(NodeId(std::get<QString>(value))))
                warn(NodeId(std::get<QString>(value)), "its " + spec->label.toLower() + " is cleared");
        }
        if (!m_unmatched.contains(node->parent))
            return node;
        Node moved = *node;
        while (m_unmatched.contains(moved.parent))
            moved.parent = scene.find(moved.parent)->parent;
        warn(node->parent, QString("it hangs from what was \"%1\"").arg(scene.find(moved.parent)->name));
        return moved;
    }

    const Catalog &m_catalog;
    const Actor &m_own;
    std::vector<const Node *> m_old;
    std::vector<const Node *> m_new;
    QSet<NodeId> m_oldIds;
    QSet<NodeId> m_unmatched;
    /// From a new joint's id in its own scene to that which it gets.
    QHash<NodeId, NodeId> m_ids;
    Warnings m_warnings;
};

/// Has a character that follows a path walk it with its new take, or warns why it cannot.
Result<Scene> readyToWalk(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const int path = followedPath(scene, scene.indexOf(id));
    if (path == Scene::noNode)
        return scene;
    const Result<Scene> walking = walkPath(scene, context, id, scene.node(path).id);
    if (!walking)
        return {scene, {{.cause = "it cannot walk its path: " + walking.error().cause, .place = scene.find(id)->name}}};
    // It keeps its offset from the path, which setting out on one takes away.
    return walking->withNode(*scene.find(id)).withTiming(scene.timing());
}

} // namespace

Result<Scene> replaceMotion(const Scene &scene, const eval::Context &context, const NodeId &id, const Scene &source)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    const Result<std::vector<int>> players = findPlayers(source);
    if (!players)
        return players.error();
    if (players->size() > 1)
        return Diagnostic{QString("there are %1 motions to choose from; give just one").arg(players->size())};

    const Actor own(scene, context, *index);
    const Actor other(source, context, players->front());
    const bool keepsJoints = (hasBody(own.node()) || hasSameSkeleton(other, own)) && !isWalker(own.node());
    Result<Scene> swapped = keepsJoints ? scene : JointSwap(context, own, other).apply();
    if (!swapped)
        return swapped;

    Node character = own.node();
    character.contacts = {};
    if (!keepsJoints) {
        for (const char *key : {"source", "unit", "up", "guess.unit", "guess.up", "guess.default"}) {
            character.values.erase(key);
            if (other.node().values.contains(key))
                character.values[key] = other.node().values.at(key);
        }
    }
    Scene result = swapped->withNode(std::move(character));

    const Strip old = own.node().strips.empty() ? Strip() : own.node().strips.front();
    std::vector<Strip> strips = other.strips();
    const double begin = strips.front().start;
    for (Strip &strip : strips) {
        const Result<Clip> clip = keepsJoints ? transferredClip(other, strip, own) : *source.clip(strip.clip);
        if (!clip)
            return clip.error();
        swapped.warn(clip.warnings());
        result = withRingsFor(result, result.indexOf(id), *clip);
        strip.clip = adoptClip(result, *clip);
        strip.start = old.start + (strip.start - begin) / old.speed;
        strip.speed = std::clamp(strip.speed * old.speed, validStripSpeed.min, validStripSpeed.max);
        strip.fade /= old.speed;
    }
    Result<Scene> replaced = withStrips(result, result.indexOf(id), std::move(strips));
    if (replaced && !keepsJoints)
        replaced = withoutUnplayedClips(*replaced, result.indexOf(id));
    if (replaced)
        replaced = readyToWalk(*replaced, context, id);
    if (!keepsJoints && !own.node().unplayed.empty())
        replaced.warn({.cause = "the skeleton is another, so its unplayed clips are gone", .place = own.node().name});
    replaced.warn(swapped.warnings());
    return replaced;
}

} // namespace marey::edit
