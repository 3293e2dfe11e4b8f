#include "widgets/viewport/overlay/RigMarks.h"

#include "widgets/common/Theme.h"
#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/gizmo/Subject.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

using namespace kinematics;
using plugin::Interval;
namespace colors = common::colors;

namespace {

bool isLimited(const Interval &range)
{
    return range.min > Interval().min || range.max < Interval().max;
}

/// With no more than `reach` beyond the value on a side that has no end.
Interval shownPart(const Interval &range, double value, double reach)
{
    return {range.min > Interval().min ? range.min : value - reach,
            range.max < Interval().max ? range.max : value + reach};
}

class LimitPainter
{
public:
    LimitPainter(QPainter &painter, const Screen &screen, const eval::Frame &frame, int node)
        : m_painter(painter), m_screen(screen), m_joint(frame, node), m_link(frame.link(node))
    {}

    void paint()
    {
        const Vector3 axis = directionOr(m_link.state.axis, Vector3::UnitZ());
        switch (m_link.joint.type) {
        case JointType::Hinge:
            paintTurn({m_joint.motionAxes(), axis, m_link.state.link}, m_link.limits.ranges[0], m_link.state.motion[0],
                      {0, ringReach - 6}, colors::key);
            break;
        case JointType::Gimbal:
            paintGimbal();
            break;
        case JointType::Ball:
            paintCone();
            paintTwist();
            break;
        case JointType::Prismatic:
            paintSlide(axis);
            break;
        case JointType::Gliding:
            paintGlide();
            break;
        }
    }

private:
    /// An axis, and the direction that stands for no turn about it, both in `axes`.
    struct Dial {
        Matrix3 axes;
        Vector3 axis;
        Vector3 zero;
    };

    /// A band between two radii in pixels, with a needle at the value.
    void paintTurn(const Dial &dial, const Interval &range, double value, const Interval &radii, const QColor &color)
    {
        if (!isLimited(range))
            return;
        const Vector3 flat = dial.zero - dial.zero.dot(dial.axis) * dial.axis;
        const Vector3 zero = flat.norm() > 0.1 ? flat.normalized() : dial.axis.unitOrthogonal();
        const Vector3 u = (dial.axes * zero).normalized() * m_screen.pixel(m_joint.origin);
        const Vector3 v = (dial.axes * dial.axis.cross(zero)).normalized() * m_screen.pixel(m_joint.origin);
        const auto band = [&](double from, double to) {
            return m_screen.line(arc(m_joint.origin, radii.max * u, radii.max * v, from, to)) +
                   m_screen.line(arc(m_joint.origin, radii.min * u, radii.min * v, to, from));
        };
        // The faint circle ties a band to its joint when no gizmo does.
        m_painter.setPen(QPen(faded(color, 0.25), 1));
        m_painter.drawPolyline(m_screen.line(arc(m_joint.origin, radii.max * u, radii.max * v, 0, 360)));
        const Interval shown = shownPart(range, value, 180);
        paintArea(band(shown.min, std::min(shown.max, shown.min + 360)), color);
        stroke(m_painter, band(value, value), color, 1.8);
    }

    void paintGimbal()
    {
        double ring = ringReach;
        for (int depth = 0; depth < 3; ++depth) {
            const int axis = m_link.joint.order.axes[2 - depth];
            if (!m_joint.hasAngle[axis])
                continue;
            paintTurn({m_joint.gimbalAxes(depth), Vector3::Unit(axis), m_link.twistAxis()}, m_link.limits.ranges[axis],
                      m_joint.angles[axis], {ring - 10, ring}, colors::axes[axis]);
            ring -= gimbalStep;
        }
    }

    void paintCone()
    {
        if (m_link.limits.swing >= 180)
            return;
        const double swing = toRadians(m_link.limits.swing);
        const Vector3 axis = m_link.twistAxis();
        const Vector3 aside = std::sin(swing) * axis.unitOrthogonal();
        std::vector<Vector3> points = arc(std::cos(swing) * axis, aside, axis.cross(aside), 0, 360);
        const Matrix3 axes = m_joint.gimbalAxes(0);
        for (Vector3 &point : points)
            point = m_joint.origin + (axes * point).normalized() * (ringReach - 8) * m_screen.pixel(m_joint.origin);
        const QPolygonF rim = m_screen.line(points);
        const QPointF apex = m_screen.at(m_joint.origin);
        for (qsizetype end = 3; end < rim.size(); end += 3)
            fill(m_painter, QPolygonF({apex, rim[end - 3], rim[end]}), faded(colors::key, 0.11));
        m_painter.setPen(QPen(faded(colors::key, 0.4), 1));
        for (qsizetype spoke = 6; spoke < rim.size(); spoke += 6)
            m_painter.drawLine(apex, rim[spoke]);
        stroke(m_painter, rim, faded(colors::key, 0.9), 1.2);
    }

    void paintTwist()
    {
        const Vector3 axis = m_link.twistAxis();
        const SwingTwist parts = SwingTwist::of(m_link.state.rotation, axis);
        const Matrix3 swung = m_joint.gimbalAxes(0) * SwingTwist{parts.swing}.rotation(axis).toRotationMatrix();
        paintTurn({swung, axis, axis.unitOrthogonal()}, m_link.limits.twist, toDegrees(parts.twist), {20, 32},
                  colors::captured);
    }

    void paintSlide(const Vector3 &axis)
    {
        const Interval &range = m_link.limits.ranges[0];
        if (!isLimited(range))
            return;
        const double now = m_link.state.motion[0];
        const auto at = [&](double slide) -> Vector3 {
            return m_joint.origin + (slide - now) * (m_joint.motionAxes() * axis);
        };
        const Interval shown = shownPart(range, now, 1);
        const QPolygonF track = m_screen.line({at(shown.min), at(shown.max)});
        if (track.isEmpty())
            return;
        m_painter.setPen(QPen(faded(colors::key, 0.35), 8, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawPolyline(track);
        const QPointF along = (track[1] - track[0]) / std::max(length(track[1] - track[0]), 1e-6);
        const QPointF stop(-8 * along.y(), 8 * along.x());
        if (shown.min == range.min)
            stroke(m_painter, QPolygonF({track[0] - stop, track[0] + stop}), colors::key, 2);
        if (shown.max == range.max)
            stroke(m_painter, QPolygonF({track[1] - stop, track[1] + stop}), colors::key, 2);
    }

    void paintGlide()
    {
        const std::array<Interval, 3> &ranges = m_link.limits.ranges;
        if (!isLimited(ranges[0]) && !isLimited(ranges[1]))
            return;
        const std::array<Vector3, 2> ways = glideDirections(m_link.state.axis, m_link.state.link);
        const Eigen::Vector2d &now = m_link.state.motion;
        const auto at = [&](double x, double y) -> Vector3 {
            return m_joint.origin + m_joint.motionAxes() * ((x - now.x()) * ways[0] + (y - now.y()) * ways[1]);
        };
        const Interval x = shownPart(ranges[0], now.x(), 1);
        const Interval y = shownPart(ranges[1], now.y(), 1);
        paintArea(m_screen.line({at(x.min, y.min), at(x.max, y.min), at(x.max, y.max), at(x.min, y.max)}), colors::key);
    }

    void paintArea(const QPolygonF &shape, const QColor &color)
    {
        m_painter.setPen(QPen(faded(color, 0.8), 1));
        m_painter.setBrush(faded(color, 0.2));
        m_painter.drawPolygon(shape);
    }

    QPainter &m_painter;
    const Screen &m_screen;
    Subject m_joint;
    Link m_link;
};

void paintTie(QPainter &painter, const Screen &screen, const eval::Frame &frame, int node, const QString &key,
              const QColor &color)
{
    const eval::CompiledNode &target = frame.compiled().node(node);
    if (!target.kind->property(key))
        return;
    const int other = frame.compiled().scene().indexOf(NodeId(target.kind->get<QString>(*target.source, key)));
    if (other == scene::Scene::noNode)
        return;
    const QPolygonF line = screen.line({frame.world(node).translation(), frame.world(other).translation()});
    strokeDashed(painter, line, color);
    if (!line.isEmpty())
        drawDot(painter, line.last(), 3, color);
}

} // namespace

void paintRigMarks(QPainter &painter, const Screen &screen, const document::Workspace &workspace)
{
    // The limits of a whole skeleton would only hide it.
    constexpr std::size_t most = 12;
    const eval::Frame &frame = workspace.frame();
    const std::span<const NodeId> selected = workspace.selection().nodes;
    for (const NodeId &id : selected.last(std::min(selected.size(), most))) {
        const int node = workspace.scene().indexOf(id);
        if (!frame.isVisible(node) || !screen.isInFront(frame.world(node).translation()))
            continue;
        LimitPainter(painter, screen, frame, node).paint();
        paintTie(painter, screen, frame, node, "effector", colors::selection);
        paintTie(painter, screen, frame, node, "pole", colors::captured);
        for (const eval::ConstraintBinding &bound : frame.compiled().constraints()) {
            if ((bound.subject == node || bound.node == node) && frame.value(bound.node, bound.weightSlot) > 0)
                strokeDashed(
                    painter,
                    screen.line({frame.world(bound.subject).translation(), frame.world(bound.target).translation()}),
                    colors::selection);
        }
    }
}

} // namespace marey::viewport
