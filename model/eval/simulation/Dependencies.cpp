#include "model/eval/simulation/Dependencies.h"

#include "model/eval/CompiledNode.h"
#include "model/eval/IkBindings.h"
#include "model/eval/characters/Isolate.h"
#include "model/eval/characters/Sources.h"
#include "model/scene/Capture.h"

#include <algorithm>
#include <set>

namespace marey::eval {

using namespace scene;

namespace {

/// How much of a node matters, in rising order.
enum class Need {
    Nothing,
    Place, ///< Only where it puts its children
    Shape, ///< Also what it is in a body, for a joint of a character that performs
    Whole, ///< Every property that affects simulation
};

class Needs
{
public:
    Needs(const Scene &scene, const Catalog &catalog) : m_scene(scene), m_catalog(catalog), m_needs(scene.nodeCount())
    {}

    Need of(int index) const { return m_needs[index]; }

    /// With its ancestors, its constraints and, if it is needed whole, the nodes that it refers to.
    void add(int index, Need need)
    {
        if (index == Scene::noNode || m_needs[index] >= need)
            return;
        // Any one joint of a performance depends on all of them.
        const bool performs = mayPerform(m_scene, index);
        need = m_needs[index] = performs ? Need::Whole : need;
        for (int below = index + 1; performs && below < m_scene.subtreeEnd(index); ++below)
            add(isDrivable(m_scene.node(below)) ? below : Scene::noNode, Need::Shape);
        add(followedPath(m_scene, index), Need::Whole);
        add(m_scene.parentOf(index), Need::Place);
        for (const int child : m_scene.childrenOf(index))
            add(isConstraint(m_scene.node(child)) ? child : Scene::noNode, Need::Whole);
        const Node &node = m_scene.node(index);
        for (const PropertySpec &spec : m_catalog.kindOf(node).properties()) {
            if (need == Need::Whole && spec.affectsSimulation && spec.type == PropertyType::Reference)
                add(m_scene.indexOf(NodeId(std::get<QString>(node.value(spec)))), Need::Place);
        }
    }

    /// A joint with no tip takes its direction from its children.
    void addBone(int joint)
    {
        add(joint, Need::Whole);
        for (const int child : m_scene.childrenOf(joint)) {
            if (!m_scene.node(joint).values.contains("tip"))
                add(child, Need::Place);
        }
    }

    /// The IK targets that move what is needed, and those that move these. False if there is none.
    bool addIkTargets()
    {
        bool found = false;
        const Result<std::vector<IkBinding>> bindings = bindIkTargets(m_scene, m_catalog);
        for (std::size_t before = m_needs.size() + 1; bindings && before != missing();) {
            before = missing();
            for (const IkBinding &binding : *bindings) {
                if (of(binding.joints.front()) == Need::Nothing)
                    continue;
                add(binding.target, Need::Whole);
                found = true;
            }
        }
        return found;
    }

private:
    std::size_t missing() const { return std::ranges::count(m_needs, Need::Nothing); }

    const Scene &m_scene;
    const Catalog &m_catalog;
    std::vector<Need> m_needs;
};

bool matters(const Catalog &catalog, const Node &node, const PropertySpec &spec, Need need)
{
    if (need >= Need::Shape && (spec.key == u"part" || spec.key == u"tip"))
        return true;
    if (!spec.affectsSimulation || (!spec.hidden && !catalog.kindOf(node).isVisible(node, spec)))
        return false;
    return need == Need::Whole || catalog.kind({}).property(spec.key) || catalog.kindOf(node).movesChildren(spec.key);
}

Node stripped(const Scene &scene, const Catalog &catalog, int index, Need need, bool hasIk)
{
    const Node &full = scene.node(index);
    if (isGround(full))
        return full;
    const NodeKind &kind = catalog.kindOf(full);
    Node node{.id = full.id,
              .type = full.type,
              .parent = full.parent,
              .strips = full.strips,
              .unplayed = followedPath(scene, index) == Scene::noNode ? std::vector<ClipId>() : full.unplayed,
              .points = full.points,
              .origin = full.origin};
    for (const auto &[key, value] : full.values) {
        const PropertySpec *spec = kind.property(key);
        if (spec && value != spec->defaultValue && matters(catalog, full, *spec, need))
            node.values.emplace(key, value);
    }
    for (const auto &[name, curve] : full.curves) {
        const ChannelSpec *channel = kind.channel(name);
        if (channel && !curve->muted && matters(catalog, full, kind.propertyOf(*channel), need))
            node.curves.emplace(name, curve);
    }
    // A joint's link may have pointed at a child that is left out.
    const bool limited = node.values.contains("limits.swing") || node.values.contains("limits.twist");
    if (need == Need::Place && isJoint(full) && (hasIk || limited || kind.get<QString>(full, "joint") == u"gliding"))
        node.values["tip"] = kinematics::toValue(linkDirection(scene, index));
    return node;
}

/// Only the tracks that these nodes play.
std::vector<ClipPtr> strippedClips(const Scene &scene, const Needs &needs)
{
    std::map<ClipId, Clip> clips;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (needs.of(index) == Need::Nothing)
            continue;
        for (const auto &[strip, clip] : clipsPlayedOn(scene, index)) {
            Clip &kept =
                clips.try_emplace(clip->id, Clip{clip->id, {}, clip->fps, false, clip->frameCount}).first->second;
            kept.cycle = mayPerform(scene, characterOf(scene, index)) ? clip->cycle : Interval();
            if (const JointTracks *tracks = clip->tracksOf(jointKey(scene.node(index))))
                kept.tracks[jointKey(scene.node(index))] = *tracks;
        }
    }
    std::vector<ClipPtr> all;
    all.reserve(clips.size());
    for (auto &[id, clip] : clips)
        all.emplace_back(std::move(clip));
    return all;
}

} // namespace

std::vector<int> simulatedNodes(const Scene &scene, const Catalog &catalog)
{
    std::vector<int> systems;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const SimulatedKind *kind = catalog.simulatedKind(scene.node(index).type);
        if (kind && kind->isSystem)
            systems.push_back(index);
    }
    return systems;
}

bool collides(const Catalog &catalog, const Node &node)
{
    return isCharacter(node) && catalog.kindOf(node).get<bool>(node, "collides");
}

Scene simulatedPart(const Scene &scene, const Catalog &catalog, int system)
{
    const plugin::ParticleSystem *plugin = catalog.simulatedKind(scene.node(system).type)->plugin;
    Needs needs(scene, catalog);
    needs.add(system, Need::Whole);
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const SimulatedKind *kind = catalog.simulatedKind(scene.node(index).type);
        if ((kind && kind->plugin == plugin && !kind->isSystem) || isGround(scene.node(index)))
            needs.add(index, Need::Whole);
        for (int below = index; collides(catalog, scene.node(index)) && below < scene.subtreeEnd(index); ++below) {
            if (isJoint(scene.node(below)))
                needs.addBone(below);
        }
    }
    const bool hasIk = needs.addIkTargets();

    // Retargeting goes by a character's skin and by all of its source's motion, so none of that can be cut down.
    std::set<NodeId> whole;
    std::vector<ClipPtr> wholeClips;
    for (const int character : charactersOf(scene)) {
        // A walk draws on every clip.
        if (needs.of(character) != Need::Nothing && followedPath(scene, character) != Scene::noNode)
            std::ranges::copy(libraryOf(scene, character), std::back_inserter(wholeClips));
        if (needs.of(character) == Need::Nothing || motionSourceOf(scene.node(character)).isEmpty())
            continue;
        const Scene part = isolated(scene, catalog, character);
        for (const NodePtr &node : part.nodes()) {
            if (!catalog.simulatedKind(node->type) || !part.childrenOf(part.indexOf(node->id)).empty())
                whole.insert(node->id);
        }
        std::ranges::copy(part.clips(), std::back_inserter(wholeClips));
    }

    std::vector<NodePtr> nodes;
    bool usesLength = false;
    bool performs = false;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (whole.contains(scene.node(index).id))
            nodes.push_back(scene.nodePtr(index));
        else if (needs.of(index) != Need::Nothing)
            nodes.emplace_back(stripped(scene, catalog, index, needs.of(index), hasIk));
        else
            continue;
        performs |= mayPerform(scene, index);
        for (const auto &[name, curve] : nodes.back()->curves)
            usesLength |= curve->extension == Extension::Wrap || curve->type == u"expression";
    }
    Timing timing{.length = usesLength || performs ? scene.timing().length : 0};
    if (performs)
        timing.fps = scene.timing().fps;
    Scene part = Scene().withTiming(timing).withClips(strippedClips(scene, needs));
    for (const ClipPtr &clip : wholeClips)
        part = part.withClip(clip);
    return *part.withNodes(nodes);
}

} // namespace marey::eval
