#include "model/eval/simulation/Host.h"

#include "model/eval/simulation/Dependencies.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

plugin::Matrix toMatrix(const Transform &transform)
{
    plugin::Matrix rows{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column)
            rows[row][column] = transform(row, column);
    }
    return rows;
}

Host::Host(const Scene &part, const Context &context, const NodeId &system, Crew &crew)
    : m_compiled(part, context),
      m_ground(groundOf(part, context)),
      m_crew(crew),
      m_system(NodeHandle{part.indexOf(system)})
{
    const plugin::ParticleSystem *plugin = context.catalog().simulatedKind(part.find(system)->type)->plugin;
    for (int index = 0; index < part.nodeCount(); ++index) {
        const SimulatedKind *kind = context.catalog().simulatedKind(part.node(index).type);
        if (kind && kind->plugin == plugin && !kind->isSystem)
            m_influences.push_back(NodeHandle{index});
    }
    m_still.evaluate(m_compiled, 0);
    m_recent = {m_still, m_still};
    findMovers();
    findBones();
}

void Host::findMovers()
{
    m_moves.resize(scene().nodeCount());
    for (const IkBinding &binding : m_compiled.ikBindings())
        m_moves[binding.joints.front()] = 1;
    for (const ConstraintBinding &binding : m_compiled.constraints())
        m_moves[binding.subject] = 1;
    for (int index = 0; index < scene().nodeCount(); ++index) {
        const CompiledNode &node = m_compiled.node(index);
        const auto places = [&](const BoundCurve &curve) { return curve.slot < scaleSlot + 3 || node.jointSlots; };
        const int parent = scene().parentOf(index);
        const CompiledScene::Entry &entry = m_compiled.entries()[index];
        if (entry.follower >= 0 || entry.performs || !node.capture.takes().empty() ||
            std::ranges::any_of(node.curves, places) || (parent != Scene::noNode && m_moves[parent] != 0))
            m_moves[index] = 1;
    }
}

/// The bones as they are drawn, but chosen once, so that their number never changes.
void Host::findBones()
{
    int end = 0;
    for (int index = 0; index < scene().nodeCount(); ++index) {
        if (collides(m_compiled.catalog(), scene().node(index)))
            end = std::max(end, scene().subtreeEnd(index));
        if (index >= end || !isJoint(scene().node(index)))
            continue;
        m_bones.push_back({index});
        const Vector3 tip = m_still.vector(index, m_compiled.node(index).kind->slot("tip"));
        for (const int child : scene().childrenOf(index)) {
            const Vector3 start = m_still.vector(child, translationSlot);
            if (isJoint(scene().node(child)) && !start.isZero(1e-6) && !(start - tip).isZero(1e-6))
                m_bones.push_back({index, child});
        }
    }
}

Value Host::stillValue(NodeHandle node, const QString &key) const
{
    const PropertySpec *spec = compiled(node).kind->property(key);
    return spec ? compiled(node).source->value(*spec) : Value();
}

std::optional<plugin::NodeHandle> Host::reference(NodeHandle node, const QString &key) const
{
    const Value value = stillValue(node, key);
    const auto *id = std::get_if<QString>(&value);
    const int index = id ? scene().indexOf(NodeId(*id)) : Scene::noNode;
    return index == Scene::noNode ? std::nullopt : std::optional(NodeHandle{index});
}

bool Host::isAnimated(NodeHandle node, int slot) const
{
    const CompiledNode &of = compiled(node);
    const CompiledScene::Entry &entry = m_compiled.entries()[static_cast<int>(node)];
    const bool isPerformed = entry.performs && entry.bone >= 0 && slot < scaleSlot;
    return isPerformed || of.capture.captures(slot) ||
           std::ranges::find(of.curves, slot, &BoundCurve::slot) != of.curves.end();
}

double Host::number(NodeHandle node, int slot, double time)
{
    // A curve alone is far cheaper than a frame, and only joints have anything that can overrule it.
    const CompiledNode &of = compiled(node);
    if (isJoint(*of.source))
        return frameAt(time).value(static_cast<int>(node), slot);
    const auto bound = std::ranges::find(of.curves, slot, &BoundCurve::slot);
    return bound == of.curves.end() ? of.stillValues[slot]
                                    : std::clamp(bound->curve->value(time), bound->valid.min, bound->valid.max);
}

plugin::Matrix Host::matrix(NodeHandle node, double time)
{
    return toMatrix((moves(node) ? frameAt(time) : m_still).world(static_cast<int>(node)));
}

std::vector<plugin::BoneCapsule> Host::bones(double time)
{
    std::vector<plugin::BoneCapsule> capsules;
    if (m_bones.empty())
        return capsules;
    const Frame &frame = frameAt(time);
    const NodeKind &kind = *m_compiled.node(m_bones.front().joint).kind;
    const int tipSlot = kind.slot("tip");
    const int radiusSlot = kind.slot("radius");
    for (const auto &[joint, child] : m_bones) {
        const Transform &world = frame.world(joint);
        const Vector3 end = child == Scene::noNode ? Vector3(world * frame.vector(joint, tipSlot))
                                                   : Vector3(frame.world(child).translation());
        capsules.push_back({toValue(world.translation()), toValue(end),
                            frame.value(joint, radiusSlot) * std::cbrt(std::abs(world.linear().determinant()))});
    }
    return capsules;
}

void Host::parallelFor(int count, const std::function<void(int)> &task)
{
    if (!m_crew.isAbandoned)
        return m_crew.pool.run(count, task);
    m_crew.pool.run(count, [&](int index) {
        if (!m_crew.isAbandoned())
            task(index);
    });
    if (m_crew.isAbandoned())
        throw Abandoned();
}

std::optional<std::array<Vec3, 2>> Host::groundBounds() const
{
    if (!m_ground || m_ground->bounds().isEmpty())
        return std::nullopt;
    return std::array{toValue(m_ground->bounds().min()), toValue(m_ground->bounds().max())};
}

std::optional<Host::Hit> Host::sweepGround(const Vec3 &from, const Vec3 &to, double radius, double gap) const
{
    const auto hit = m_ground ? m_ground->sweep(toVector(from), toVector(to), radius, gap) : std::nullopt;
    return hit ? std::optional(Hit{hit->fraction, toValue(hit->normal)}) : std::nullopt;
}

const Frame &Host::frameAt(double time)
{
    if (m_recent[m_newest].time() != time) {
        m_newest = 1 - m_newest;
        if (m_recent[m_newest].time() != time)
            m_recent[m_newest].evaluate(m_compiled, time);
    }
    return m_recent[m_newest];
}

} // namespace marey::eval
