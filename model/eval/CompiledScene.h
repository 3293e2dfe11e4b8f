#pragma once

#include "model/eval/CompiledCurve.h"
#include "model/eval/RotationTable.h"
#include "model/kinematics/Joint.h"

#include <memory>

namespace marey::eval {

/// A curve, bound to the slot that it drives.
struct BoundCurve {
    int slot = 0;
    /// It adds to what a clip gives.
    bool isOffset = false;
    scene::Interval valid;
    scene::CurvePtr source;
    std::shared_ptr<const CompiledCurve> curve;
};

/// Where a joint keeps the numbers of its own motion.
struct JointSlots {
    int axis = 0;
    int motion = 0;
    int tip = 0;
};

/// All that can be prepared from one node and its clips. Compilations share it until either changes.
struct CompiledNode {
    scene::NodePtr source;
    const scene::NodeKind *kind = nullptr;
    /// By slot.
    std::vector<double> stillValues;
    /// Those that are not muted.
    std::vector<BoundCurve> curves;
    CapturedJoint capture;
    /// Some rotation channel has a curve.
    bool hasRotationCurves = false;

    kinematics::Joint joint;
    /// Set if the joint is a hinge, prismatic or gliding.
    std::optional<JointSlots> jointSlots;
    /// Turned by this about its own origin, before all else: a character captured with Z up is stood on Y.
    std::optional<kinematics::Quaternion> upright;
};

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
        /// For each of its takes; the table is null for a take that does not turn it.
        std::vector<TableColumn> rotations;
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

private:
    void bindRotations(int character, const CompiledScene *previous);
    const RotationTable *tableFor(std::vector<RotationTable::Column> columns, const CompiledScene *previous);

    scene::Scene m_scene;
    const scene::Catalog *m_catalog;
    std::vector<Entry> m_entries;
    std::vector<double> m_stillValues;
    std::vector<std::shared_ptr<const RotationTable>> m_tables;
};

} // namespace marey::eval
