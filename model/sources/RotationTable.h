#pragma once

#include "model/animation/Clip.h"
#include "model/animation/Skeleton.h"

namespace marey::animation {

/// The compiled form of a clip's rotations: a row of quaternions for each frame, so that a pose reads two neighbouring
/// rows and computes no sine. It only saves time. A clip too long to be worth the memory has its rows worked out as
/// they are needed, to the same bits.
class RotationTable
{
public:
    /// What one bone's rotations depend on.
    struct Column {
        Quaternion at(double frame, double fps) const;
        bool operator==(const Column &) const = default;

        /// Unset for a bone that the clip does not turn.
        std::optional<Track> track;
        RotationAxes axes;
        Vector3 restAngles = Vector3::Zero();
    };

    /// All that a table depends on. Skeletons that differ only in their names or lengths have the same.
    struct Source {
        Source(const Skeleton &skeleton, const Clip &clip);
        bool operator==(const Source &) const = default;

        int frameCount;
        double fps;
        /// By bone.
        std::vector<Column> columns;
    };

    /// `Rows::OnDemand` suits a clip whose frames are each wanted once at most.
    enum class Rows { Stored, OnDemand };
    RotationTable(Source source, Rows rows);

    /// Sets each bone's rotation in its parent's axes at this frame, which lies within the clip.
    void sample(double frame, std::vector<Quaternion> &rotations) const;

private:
    void fillRow(int frame, Quaternion *row) const;

    Source m_source;
    /// The bones, rounded up to a multiple of four.
    int m_width;
    /// The bones whose keys are not joined by arcs from frame to frame, which the rows leave out.
    std::vector<int> m_keyed;
    std::vector<Quaternion> m_rows;
};

} // namespace marey::animation
