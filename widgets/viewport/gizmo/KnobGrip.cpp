#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

namespace {

class Knob : public Grip
{
public:
    /// `arm` is null for the knob at the centre.
    Knob(const QPointF &center, const QPointF &arm) : m_center(center), m_arm(arm) {}

    void paint(QPainter &painter, const QColor &color, bool isLit) const override
    {
        if (!m_arm.isNull())
            stroke(painter, stem(), color, isLit ? 3 : 2);
        const double half = (m_arm.isNull() ? 6.5 : 5) + (isLit ? 1 : 0);
        drawSolid(painter, QRectF(-half, -half, 2 * half, 2 * half).translated(m_center + m_arm), color);
    }

    double distance(const QPointF &point) const override
    {
        const double toKnob = std::max(0.0, length(point - m_center - m_arm) - 7);
        return m_arm.isNull() ? toKnob : std::min(toKnob, distanceTo(stem(), point));
    }

    void grab(const QPointF &point) override { m_start = point; }

    void dragTo(const QPointF &point, bool snaps) override
    {
        const QPointF travel = point - m_start;
        // No drag reaches zero, from which no later drag could return.
        const double factor = m_arm.isNull()
                                  ? std::exp2((travel.x() - travel.y()) / arrowReach)
                                  : 1 + QPointF::dotProduct(travel, m_arm) / QPointF::dotProduct(m_arm, m_arm);
        setAmount({std::max(snapped(factor, 0.1, snaps), snaps ? 0.1 : 0.01), 0, 0});
    }

    QString readout() const override { return QString::asprintf("× %.2f", amount().x()); }

    void paintGuide(QPainter &painter, const QColor &color) const override
    {
        if (m_arm.isNull()) {
            drawCircle(painter, m_center, std::min(amount().x(), 100.0) * arrowReach / 3, faded(color, 0.6), 1);
            return;
        }
        strokeDashed(painter, QPolygonF({m_center, m_center + amount().x() * m_arm}), color);
        drawDot(painter, m_center + amount().x() * m_arm, 3, color);
    }

private:
    QPolygonF stem() const { return QPolygonF({m_center + 0.17 * m_arm, m_center + m_arm}); }

    QPointF m_center;
    QPointF m_arm;
    QPointF m_start;
};

} // namespace

GripPtr knobGrip(const Screen &screen, const Vector3 &origin, const std::optional<Vector3> &direction)
{
    const QPointF center = screen.at(origin);
    if (!direction)
        return std::make_unique<Knob>(center, QPointF());
    return std::make_unique<Knob>(center, screen.at(origin + ringReach * screen.pixel(origin) * *direction) - center);
}

} // namespace marey::viewport
