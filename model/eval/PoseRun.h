#pragma once

#include "model/eval/CompiledNode.h"
#include "model/eval/RotationTable.h"
#include "model/kinematics/PlainJoints.h"

namespace marey::eval {

/// Consecutive joints that only play one strip: no curves, limits, scale or motion of their own. Most of a capture is
/// one such run, and posing it from flat arrays is several times as fast as a node at a time.
class PoseRun
{
public:
    /// Starts an empty run at `first`, for joints that play this take with their rotations in this table.
    PoseRun(int first, const CapturedJoint::Take &take, const RotationTable &table)
        : m_first(first), m_strip(take.strip), m_clip(take.clip), m_table(&table)
    {}

    /// Whether the node could be in a run.
    static bool isPlain(const CompiledNode &node);
    /// Adds the node at `end()`, unless the run is full or it plays something else. `table` is null if no clip turns
    /// it; `firstValue` is where its slots start.
    bool append(const CompiledNode &node, const RotationTable *table, int column, int parent, int firstValue);

    int first() const { return m_first; }
    int end() const { return m_first + static_cast<int>(m_joints.size()); }

    /// The arrays are a Frame's, by node; `values` gets the captured translations. Every joint has a parent.
    void evaluate(double time, double *values, kinematics::Quaternion *rotations, kinematics::Transform *world) const;

private:
    int m_first;
    scene::Strip m_strip;
    scene::ClipPtr m_clip;
    const RotationTable *m_table;
    std::vector<kinematics::PlainJoint> m_joints;
    /// With slots counted from the start of a Frame's values.
    std::vector<CapturedJoint::Channel> m_channels;
};

} // namespace marey::eval
