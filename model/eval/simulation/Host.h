#pragma once

#include "model/base/WorkerPool.h"
#include "model/eval/Context.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/eval/travel/Grounds.h"

#include <marey/plugin/GroundHost.h>
#include <marey/plugin/ParticleSystem.h>

namespace marey::eval {

plugin::Matrix toMatrix(const kinematics::Transform &transform);

/// What a Host throws through a plugin, to end a step that nobody waits for.
struct Abandoned {
};

/// The threads that simulate.
struct Crew {
    WorkerPool pool;
    /// If set, any of them asks it before each task.
    std::function<bool()> isAbandoned;
};

/// Lends a plugin the part of a scene that one of its systems depends on.
class Host final : public plugin::SimulationHost, public plugin::GroundHost
{
public:
    using NodeHandle = plugin::NodeHandle;

    /// `part` is the system's simulatedPart.
    Host(const scene::Scene &part, const Context &context, const NodeId &system, Crew &crew);

    const scene::Scene &scene() const { return m_compiled.scene(); }

    NodeHandle system() const override { return m_system; }
    std::span<const NodeHandle> influences() const override { return m_influences; }
    QString type(NodeHandle node) const override { return compiled(node).source->type; }
    scene::Value stillValue(NodeHandle node, const QString &key) const override;
    std::optional<NodeHandle> reference(NodeHandle node, const QString &key) const override;
    int slot(NodeHandle node, const QString &key) const override { return compiled(node).kind->slot(key); }
    bool isAnimated(NodeHandle node, int slot) const override;
    bool moves(NodeHandle node) const override { return m_moves[static_cast<int>(node)] != 0; }
    double number(NodeHandle node, int slot, double time) override;
    plugin::Matrix matrix(NodeHandle node, double time) override;
    std::vector<plugin::BoneCapsule> bones(double time) override;
    void parallelFor(int count, const std::function<void(int)> &task) override;

    std::optional<std::array<plugin::Vec3, 2>> groundBounds() const override;
    std::optional<Hit> sweepGround(const plugin::Vec3 &from, const plugin::Vec3 &to, double radius,
                                   double gap) const override;

private:
    const CompiledNode &compiled(NodeHandle node) const { return m_compiled.node(static_cast<int>(node)); }
    void findMovers();
    void findBones();
    const Frame &frameAt(double time);

    /// From a joint's origin to a point in its own axes, or to a child.
    struct Bone {
        int joint = 0;
        int child = scene::Scene::noNode;
    };

    CompiledScene m_compiled;
    GroundPtr m_ground;
    Crew &m_crew;
    NodeHandle m_system;
    std::vector<NodeHandle> m_influences;
    std::vector<char> m_moves;
    std::vector<Bone> m_bones;
    /// At time 0, for what does not move.
    Frame m_still;
    /// A step asks about its start and its end by turns.
    std::array<Frame, 2> m_recent;
    std::size_t m_newest = 0;
};

} // namespace marey::eval
