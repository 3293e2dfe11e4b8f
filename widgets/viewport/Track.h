#pragma once

#include "model/document/Workspace.h"
#include "model/eval/DrawableCollector.h"

namespace marey::viewport {

/// The box round all that shows of these nodes and their descendants. One that shows nothing counts as a point.
Eigen::AlignedBox3d boundsOf(const std::vector<scene::NodeId> &nodes, const eval::Frame &frame,
                             const eval::Drawables &drawables);

/// The smooth, level path that a following camera takes over the ground.
///
/// It is a B-spline over where the subject is four times a second, so it depends on the time alone: it neither lags
/// nor needs to catch up after a jump.
class Track
{
public:
    explicit Track(const document::Workspace &workspace);

    const std::vector<scene::NodeId> &subject() const { return m_subject; }
    void setSubject(std::vector<scene::NodeId> nodes);
    /// To be called when the scene changes.
    void forget() { m_knots.clear(); }

    /// At height zero; the origin if there is no subject.
    kinematics::Vector3 at(double time);
    /// The box round the whole scene at any time.
    Eigen::AlignedBox3d sceneBounds(double time);

private:
    const eval::Drawables &evaluate(double time);
    kinematics::Vector3 knot(int index);

    const document::Workspace &m_workspace;
    std::vector<scene::NodeId> m_subject;
    std::map<int, kinematics::Vector3> m_knots;
    eval::Frame m_frame;
    eval::DrawableCollector m_collector;
};

} // namespace marey::viewport
