#pragma once

#include "model/eval/CompiledNode.h"
#include "model/eval/RotationTable.h"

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
    /// Adds the node at `end()`, unless it plays something else. `table` is null if no clip turns it;
    /// `firstValue` is where its slots start.
    bool append(const CompiledNode &node, const RotationTable *table, int column, int parent, int firstValue);

    int first() const { return m_first; }
    int end() const { return m_first + static_cast<int>(m_joints.size()); }

    /// The arrays are a Frame's, by node; `values` gets the captured translations. Every joint has a parent.
    void evaluate(double time, double *values, kinematics::Quaternion *rotations, kinematics::Transform *world) const;

private:
    struct Joint {
        kinematics::Quaternion frame;
        /// Its rotation, if it has no column.
        kinematics::Quaternion still;
        int parent = 0;
        int column = -1;
        int translation = 0;
        bool hasFrame = false;
    };

    int m_first;
    scene::Strip m_strip;
    scene::ClipPtr m_clip;
    const RotationTable *m_table;
    std::vector<Joint> m_joints;
    /// With slots counted from the start of a Frame's values.
    std::vector<CapturedJoint::Channel> m_channels;
};

} // namespace marey::eval
