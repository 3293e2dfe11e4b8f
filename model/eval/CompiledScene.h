#pragma once

#include "model/eval/CompiledNode.h"
#include "model/eval/Context.h"
#include "model/eval/Solvers.h"
#include "model/kinematics/PlainJoints.h"

#include <memory>

namespace marey::eval {

class Travel;

/// A Scene prepared for evaluation: arrays by node index, with every name resolved. Immutable.
class CompiledScene
{
public:
    /// Consecutive joints that only take their translation and rotation from one player's pose: they have no curves,
    /// limits, scale or motion of their own. Most of a capture is one such run, which vector code places several times
    /// as fast as a node at a time.
    struct PoseRun {
        int end() const { return first + static_cast<int>(joints.size()); }

        int first = 0;
        int player = 0;
        std::vector<kinematics::PlainJoint> joints;
    };

    struct Entry {
        std::shared_ptr<const CompiledNode> node;
        int parent = scene::Scene::noNode;
        /// Where its slots start in Frame::values.
        int firstValue = 0;
        /// It and all its ancestors are visible, or are keyed to be at times; see Frame::isVisible.
        bool visible = true;
        /// Its own visibility or an ancestor's is animated.
        bool blinks = false;
        /// For a constraint, its target, which carries it in place of its parent.
        int heldBy = scene::Scene::noNode;
        /// Its linkDirection, if it is a joint.
        kinematics::Vector3 link = kinematics::Vector3::UnitX();
        /// Its place among Travel::followers, or -1.
        int follower = -1;
        /// If it plays a source, its place among Travel::players; otherwise -1.
        int plays = -1;
        /// For a joint that a source poses: the same of its player, its bone, and its extras.
        int player = -1;
        int bone = -1;
        int firstExtra = 0;
        int extraCount = 0;
        /// It is a character that performs, or a joint of one.
        bool performs = false;
    };

    /// Whatever has not changed since `previous` is taken from there.
    CompiledScene(scene::Scene scene, const Context &context, const CompiledScene *previous = nullptr);

    const scene::Scene &scene() const { return m_scene; }
    const scene::Catalog &catalog() const { return m_context.catalog(); }
    const Context &context() const { return m_context; }
    /// By node index.
    const std::vector<Entry> &entries() const { return m_entries; }
    const CompiledNode &node(int index) const { return *m_entries[index].node; }
    /// Every node's slots, one node after another.
    const std::vector<double> &stillValues() const { return m_stillValues; }
    /// In the order to solve them; none if they form a cycle, which files and edits refuse.
    const std::vector<IkBinding> &ikBindings() const { return m_ikBindings; }

    const std::vector<ConstraintBinding> &constraints() const { return m_constraints; }

    /// Those two together, in the order to solve them.
    const std::vector<Solver> &solvers() const { return m_solvers; }

    const Travel &travel() const { return *m_travel; }

    /// In rising order of nodes.
    const std::vector<PoseRun> &poseRuns() const { return m_poseRuns; }
    /// Differs between any two compilations, even if one takes the other's address.
    quint64 serial() const { return m_serial; }

private:
    void bindTravel(const CompiledScene *previous);
    void findPoseRuns();

    scene::Scene m_scene;
    Context m_context;
    std::vector<Entry> m_entries;
    std::vector<double> m_stillValues;
    std::vector<IkBinding> m_ikBindings;
    std::vector<ConstraintBinding> m_constraints;
    std::vector<Solver> m_solvers;
    std::shared_ptr<const Travel> m_travel;
    std::vector<PoseRun> m_poseRuns;
    quint64 m_serial;
};

} // namespace marey::eval
