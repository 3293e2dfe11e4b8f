#include "widgets/viewport/Track.h"

namespace marey::viewport {

using kinematics::Vector3;

namespace {

/// Seconds.
constexpr double knotSpacing = 0.25;

} // namespace

Eigen::AlignedBox3d boundsOf(const std::vector<scene::NodeId> &nodes, const eval::Frame &frame,
                             const eval::Drawables &drawables)
{
    const scene::Scene &scene = frame.compiled().scene();
    Eigen::AlignedBox3d box;
    for (const scene::NodeId &id : nodes) {
        const int index = scene.indexOf(id);
        if (index == scene::Scene::noNode)
            continue;
        const Eigen::AlignedBox3d own = drawables.bounds(index, scene.subtreeEnd(index));
        box.extend(own.isEmpty() ? Eigen::AlignedBox3d(Vector3(frame.world(index).translation())) : own);
    }
    return box;
}

Track::Track(const document::Workspace &workspace) : m_workspace(workspace), m_collector(workspace.catalog()) {}

void Track::setSubject(std::vector<scene::NodeId> nodes)
{
    m_subject = std::move(nodes);
    forget();
}

Vector3 Track::at(double time)
{
    if (m_subject.empty())
        return Vector3::Zero();
    const auto index = static_cast<int>(std::floor(time / knotSpacing));
    const double u = time / knotSpacing - index;
    const double v = 1 - u;
    return (v * v * v * knot(index - 1) + (4 - 3 * u * u * (1 + v)) * knot(index) +
            (4 - 3 * v * v * (1 + u)) * knot(index + 1) + u * u * u * knot(index + 2)) /
           6;
}

Eigen::AlignedBox3d Track::sceneBounds(double time)
{
    return evaluate(time).bounds();
}

const eval::Drawables &Track::evaluate(double time)
{
    m_frame.evaluate(m_workspace.frame().compiled(), std::clamp(time, 0.0, m_workspace.scene().timing().length));
    return m_collector.collect(m_frame);
}

Vector3 Track::knot(int index)
{
    const auto [entry, isNew] = m_knots.try_emplace(index, Vector3::Zero());
    if (isNew) {
        const Eigen::AlignedBox3d box = boundsOf(m_subject, m_frame, evaluate(index * knotSpacing));
        if (!box.isEmpty() && box.center().allFinite())
            entry->second = {box.center().x(), 0, box.center().z()};
    }
    return entry->second;
}

} // namespace marey::viewport
