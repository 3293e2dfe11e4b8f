#include "model/kinematics/Rotation.h"
#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

using namespace kinematics;

namespace {

/// It follows the pointer round its plane. Seen edge-on it rolls like a wheel under the pointer instead.
class Ring : public Grip
{
public:
    Ring(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v, double radius)
        : m_screen(screen),
          m_origin(origin),
          m_u(u),
          m_v(directionOr(v - v.dot(u) * u, u.unitOrthogonal())),
          m_radius(radius),
          m_rolls(isEdgeOn(screen, origin, m_u, m_v)),
          m_isFaceOn(pointsAtEye(screen, origin, m_u.cross(m_v))),
          m_nearest(angleOf(screen.towardsEye(origin)))
    {}

    void paint(QPainter &painter, const QColor &color, bool isLit) const override
    {
        const double width = isLit ? 3.2 : 2.2;
        if (m_isFaceOn) {
            stroke(painter, outline(0, 360), color, width);
            return;
        }
        painter.setPen(QPen(faded(color, isLit ? 0.6 : 0.32), 1.5));
        painter.drawPolyline(outline(m_nearest + 90, m_nearest + 270));
        stroke(painter, outline(m_nearest - 90, m_nearest + 90), color, width);
    }

    double distance(const QPointF &point) const override
    {
        const double nearHalf = distanceTo(outline(m_nearest - 90, m_nearest + 90), point);
        const double farHalf = distanceTo(outline(m_nearest + 90, m_nearest + 270), point);
        return std::min(nearHalf, farHalf + (m_isFaceOn ? 0 : 3));
    }

    void grab(const QPointF &point) override
    {
        m_grabbedAt = point;
        m_start = m_rolls ? m_nearest : angleAt(point).value_or(m_nearest);
    }

    void dragTo(const QPointF &point, bool snaps) override
    {
        if (m_rolls) {
            const QPolygonF front = outline(m_nearest - 1, m_nearest + 1);
            const QPointF tangent = front.isEmpty() ? QPointF(1, 0) : front.last() - front.first();
            m_turned = toDegrees(QPointF::dotProduct(point - m_grabbedAt, tangent / length(tangent)) / m_radius);
        } else if (const std::optional<double> angle = angleAt(point)) {
            m_turned = nearestTurn(*angle - m_start, m_turned);
        }
        setAmount({snapped(m_turned, 15, snaps), 0, 0});
    }

    QString readout() const override { return QString::asprintf("%+.1f°", snapped(amount().x(), 0.1, true)); }

    void paintGuide(QPainter &painter, const QColor &color) const override
    {
        const QPointF center = m_screen.at(m_origin);
        const double part = std::fmod(amount().x(), 360);
        const QPolygonF swept = outline(m_start, m_start + part);
        if (swept.isEmpty())
            return;
        if (std::abs(amount().x()) >= 360)
            fill(painter, outline(0, 360), faded(color, 0.18));
        fill(painter, QPolygonF(swept) << center, faded(color, 0.25));
        stroke(painter, QPolygonF({swept.first(), center, swept.last()}), color, 1.2);
    }

private:
    QPolygonF outline(double from, double to) const
    {
        const double size = m_radius * m_screen.pixel(m_origin);
        return m_screen.line(arc(m_origin, size * m_u, size * m_v, from, to));
    }

    double angleOf(const Vector3 &vector) const { return toDegrees(std::atan2(vector.dot(m_v), vector.dot(m_u))); }

    std::optional<double> angleAt(const QPointF &point) const
    {
        const QPointF center = m_screen.at(m_origin);
        const Vector3 normal = m_u.cross(m_v);
        // Any point of the same spoke has the same angle, and one near the centre is on this side of the horizon.
        const double reach = length(point - center);
        const std::optional<Vector3> hit =
            reach < 3 ? std::nullopt : m_screen.onPlane(center + (point - center) / reach, m_origin, normal);
        return hit ? std::optional(angleOf(*hit - m_origin)) : std::nullopt;
    }

    Screen m_screen;
    Vector3 m_origin;
    Vector3 m_u;
    Vector3 m_v;
    double m_radius;
    bool m_rolls;
    bool m_isFaceOn;
    /// The angle of its point that is nearest to the eye.
    double m_nearest;
    QPointF m_grabbedAt;
    double m_start = 0;
    double m_turned = 0;
};

} // namespace

GripPtr ringGrip(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v, double radius)
{
    return std::make_unique<Ring>(screen, origin, u, v, radius);
}

} // namespace marey::viewport
