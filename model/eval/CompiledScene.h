#pragma once

#include "model/eval/CompiledNode.h"
#include "model/eval/IkBindings.h"
#include "model/eval/PoseRun.h"

#include <memory>

namespace marey::eval {

class Travel;

/// A Scene prepared for evaluation: arrays by node index, with every name resolved. Immutable.
class CompiledScene
{
public:
    /// A column of a table of captured rotations.
    struct TableColumn {
        const RotationTable *table = nullptr;
        int column = 0;
    };

    struct Entry {
        std::shared_ptr<const CompiledNode> node;
        int parent = scene::Scene::noNode;
        /// Where its slots start in Frame::values.
        int firstValue = 0;
        /// It and all its ancestors are visible.
        bool visible = true;
        /// Its linkDirection, if it is a joint.
        kinematics::Vector3 link = kinematics::Vector3::UnitX();
        /// For each of its takes; the table is null for a take that does not turn it.
        std::vector<TableColumn> rotations;
        /// Its place among Travel::followers, or -1.
        int follower = -1;
        /// For a performing character and its joints, its place among Travel::performers; otherwise -1.
        int performer = -1;
        /// For those joints, their point in its rig.
        int point = -1;
    };

    /// Whatever has not changed since `previous` is taken from there.
    CompiledScene(scene::Scene scene, const scene::Catalog &catalog, const CompiledScene *previous = nullptr);

    const scene::Scene &scene() const { return m_scene; }
    const scene::Catalog &catalog() const { return *m_catalog; }
    /// By node index.
    const std::vector<Entry> &entries() const { return m_entries; }
    const CompiledNode &node(int index) const { return *m_entries[index].node; }
    /// Every node's slots, one node after another.
    const std::vector<double> &stillValues() const { return m_stillValues; }
    /// In the order to solve them; none if they form a cycle, which files and edits refuse.
    const std::vector<IkBinding> &ikBindings() const { return m_ikBindings; }

    const Travel &travel() const { return *m_travel; }

    /// In rising order of nodes.
    const std::vector<PoseRun> &poseRuns() const { return m_poseRuns; }
    /// Differs between any two compilations, even if one takes the other's address.
    quint64 serial() const { return m_serial; }

private:
    void bindTravel(const CompiledScene *previous);
    void findPoseRuns();
    void bindRotations(int character, const CompiledScene *previous);
    const RotationTable *tableFor(std::vector<RotationTable::Column> columns, const CompiledScene *previous);

    scene::Scene m_scene;
    const scene::Catalog *m_catalog;
    std::vector<Entry> m_entries;
    std::vector<double> m_stillValues;
    std::vector<IkBinding> m_ikBindings;
    std::shared_ptr<const Travel> m_travel;
    std::vector<PoseRun> m_poseRuns;
    quint64 m_serial;
    std::vector<std::shared_ptr<const RotationTable>> m_tables;
};

} // namespace marey::eval
