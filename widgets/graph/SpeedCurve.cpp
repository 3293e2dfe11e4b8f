#include "widgets/graph/SpeedCurve.h"

#include "model/scene/Capture.h"
#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::graph {

using namespace scene;

std::vector<SpeedCurve> SpeedCurve::ofSelection(const document::Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    std::vector<SpeedCurve> curves;
    if (!workspace.selection().channels.empty())
        return curves;
    for (const NodeId &id : workspace.selection().nodes) {
        const int path = scene.indexOf(id);
        if (path == Scene::noNode || !scene.node(path).points)
            continue;
        SpeedCurve &curve = curves.emplace_back();
        curve.m_spline = eval::PathSource(scene.node(path), workspace.context()).paced();
        int follower = 0;
        while (follower < scene.nodeCount() && followedPath(scene, follower) != path)
            ++follower;
        if (follower < scene.nodeCount())
            curve.m_following = eval::Following(scene.node(follower), workspace.context());
    }
    return curves;
}

double SpeedCurve::value(double time) const
{
    return m_following.speed * m_spline.velocity(m_following.pathTime(time)).norm();
}

Interval SpeedCurve::range() const
{
    constexpr int steps = 1000;
    double most = 0;
    for (int step = 0; step <= steps; ++step) {
        const double time = std::lerp(m_spline.start(), m_spline.end(), static_cast<double>(step) / steps);
        most = std::max(most, m_spline.velocity(time).norm());
    }
    return {0, m_following.speed * most};
}

void SpeedCurve::paint(QPainter &painter, const common::Axis &times, const common::Axis &values) const
{
    // QPainter loses lines whose ends are much further off.
    constexpr double far = 1e6;
    const auto place = [&](double time) {
        return QPointF(times.pixel(time), std::clamp(values.pixel(value(time)), -far, far));
    };
    QPolygonF line;
    for (int step = 0; step <= times.toPixel - times.fromPixel; ++step)
        line << place(times.value(times.fromPixel + step));
    const QColor &color = common::colors::axes[0];
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.7, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    painter.drawPolyline(line);

    QPolygonF dots;
    for (const animation::Path::Knot &knot : m_spline.knots()) {
        if (const double time = m_following.delay + knot.time / m_following.speed;
            time >= times.from && time <= times.to)
            dots << place(time);
    }
    painter.setPen(QPen(color, 6, Qt::SolidLine, Qt::RoundCap));
    if (dots.size() < line.size() / 12)
        painter.drawPoints(dots);
}

} // namespace marey::graph
