#pragma once

#include "model/eval/CapturedJoint.h"

#include <span>

namespace marey::eval {

/// A clip's rotations as quaternions, frame by frame, so that a pose reads two neighbouring rows and computes no sine.
class RotationTable
{
public:
    /// A joint, and the index of its take that plays the clip.
    struct Column {
        CapturedJoint joint;
        int take = 0;
    };

    /// All columns play the same clip, and there is at least one.
    explicit RotationTable(std::vector<Column> columns);

    /// Whether a table made of these columns would be the same.
    bool holds(std::span<const Column> columns) const;

    /// Every column at a frame of the clip. Each has the sign that is nearest to the frame before.
    const kinematics::Quaternion *row(int frame) const { return &m_rows[frame * m_columns.size()]; }
    /// On the shortest arc between the samples either side of `frame`, which lies within the clip.
    kinematics::Quaternion sample(int column, double frame) const;

private:
    std::vector<Column> m_columns;
    std::vector<kinematics::Quaternion> m_rows;
};

} // namespace marey::eval
