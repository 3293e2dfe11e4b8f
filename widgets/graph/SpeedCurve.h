#pragma once

#include "model/document/Workspace.h"
#include "model/eval/travel/Paths.h"
#include "widgets/common/Axis.h"

class QPainter;

namespace marey::graph {

/// A path's speed against the scene's time, as its first follower has it, in the path's own metres a second.
class SpeedCurve
{
public:
    /// One for each selected path, unless channels are picked out.
    static std::vector<SpeedCurve> ofSelection(const document::Workspace &workspace);

    double value(double time) const;
    /// From zero to its greatest value.
    Interval range() const;
    /// With a dot for each of the path's points, unless they crowd together.
    void paint(QPainter &painter, const common::Axis &times, const common::Axis &values) const;

private:
    animation::Path m_spline;
    eval::Following m_following;
};

} // namespace marey::graph
