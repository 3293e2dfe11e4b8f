#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

namespace {

constexpr double metresPerStep = 0.1;

QString metres(std::initializer_list<double> numbers)
{
    QStringList parts;
    for (const double number : numbers)
        parts << QString::asprintf("%+.3f", snapped(number, 0.001, true));
    return parts.join("  ") + " m";
}

class Arrow : public Grip
{
public:
    Arrow(const Screen &screen, const Vector3 &origin, const Vector3 &direction)
        : m_screen(screen), m_origin(origin), m_direction(direction), m_isEndOn(pointsAtEye(screen, origin, direction))
    {}

    void paint(QPainter &painter, const QColor &color, bool isLit) const override
    {
        if (m_isEndOn) {
            drawCircle(painter, at(0), 9, color, isLit ? 3 : 2);
            drawDot(painter, at(0), 3, color);
            return;
        }
        const QPointF tip = at(arrowReach);
        const QPointF forward = heading();
        const QPointF aside(-forward.y(), forward.x());
        const QPointF neck = tip - std::min(16.0, length(tip - at(0)) / 2) * forward;
        stroke(painter, QPolygonF({at(gap), neck}), color, isLit ? 3 : 2);
        drawSolid(painter, QPolygonF({tip, neck + 5.5 * aside, neck - 1.5 * forward, neck - 5.5 * aside}), color);
    }

    double distance(const QPointF &point) const override
    {
        if (m_isEndOn)
            return std::max(0.0, length(point - at(0)) - 9);
        return distanceTo(QPolygonF({at(gap), at(arrowReach)}), point);
    }

    void grab(const QPointF &point) override { m_start = along(point).value_or(0); }

    void dragTo(const QPointF &point, bool snaps) override
    {
        if (const std::optional<double> now = along(point))
            setAmount({snapped(*now - m_start, metresPerStep, snaps), 0, 0});
    }

    QString readout() const override { return metres({amount().x()}); }

    void paintGuide(QPainter &painter, const QColor &color) const override
    {
        const QPointF far = (m_isEndOn ? QPointF(0, 1) : heading()) * (m_screen.size.width() + m_screen.size.height());
        painter.setPen(QPen(faded(color, 0.5), 1));
        painter.drawLine(at(0) - far, at(0) + far);
        drawDot(painter, at(0), 2.5, color);
    }

private:
    static constexpr double gap = 16;

    QPointF at(double pixels) const { return m_screen.at(m_origin + pixels * m_screen.pixel(m_origin) * m_direction); }
    QPointF heading() const { return (at(gap) - at(0)) / length(at(gap) - at(0)); }

    /// Metres from the origin to the point of the axis that shows nearest to `point`.
    std::optional<double> along(const QPointF &point) const
    {
        if (m_isEndOn)
            return -point.y() * m_screen.pixel(m_origin);
        const QPointF onLine = at(0) + QPointF::dotProduct(point - at(0), heading()) * heading();
        const Vector3 eye = m_screen.towardsEye(m_origin);
        const Vector3 facing = (eye - eye.dot(m_direction) * m_direction).normalized();
        const std::optional<Vector3> hit = m_screen.onPlane(onLine, m_origin, facing);
        return hit ? std::optional((*hit - m_origin).dot(m_direction)) : std::nullopt;
    }

    Screen m_screen;
    Vector3 m_origin;
    Vector3 m_direction;
    bool m_isEndOn;
    double m_start = 0;
};

class Square : public Grip
{
public:
    Square(Screen screen, Vector3 origin, Vector3 u, Vector3 v)
        : m_screen(std::move(screen)), m_origin(std::move(origin)), m_u(std::move(u)), m_v(std::move(v))
    {}

    void paint(QPainter &painter, const QColor &color, bool isLit) const override
    {
        fill(painter, outline(), faded(color, isLit ? 0.75 : 0.35));
        stroke(painter, outline(), color, 1.2);
    }

    double distance(const QPointF &point) const override
    {
        return outline().containsPoint(point, Qt::OddEvenFill) ? 0 : 3 + distanceTo(outline(), point);
    }

    void grab(const QPointF &point) override { m_start = hit(point).value_or(m_origin); }

    void dragTo(const QPointF &point, bool snaps) override
    {
        const std::optional<Vector3> now = hit(point);
        if (!now)
            return;
        const Vector3 travel = *now - m_start;
        const Vector3 normal = m_u.cross(m_v) / m_u.cross(m_v).squaredNorm();
        setAmount({snapped(travel.cross(m_v).dot(normal), metresPerStep, snaps),
                   snapped(m_u.cross(travel).dot(normal), metresPerStep, snaps), 0});
    }

    QString readout() const override { return metres({amount().x(), amount().y()}); }

    void paintGuide(QPainter &painter, const QColor &color) const override
    {
        const Vector3 corner = m_origin + amount().x() * m_u;
        strokeDashed(painter, m_screen.line({m_origin, corner, corner + amount().y() * m_v}), color);
        drawDot(painter, m_screen.at(m_origin), 2.5, color);
    }

private:
    QPolygonF outline() const
    {
        const auto at = [&](double a, double b) -> Vector3 {
            return m_origin + m_screen.pixel(m_origin) * (a * m_u + b * m_v);
        };
        return m_screen.line({at(28, 28), at(46, 28), at(46, 46), at(28, 46), at(28, 28)});
    }

    std::optional<Vector3> hit(const QPointF &point) const
    {
        return m_screen.onPlane(point, m_origin, m_u.cross(m_v).normalized());
    }

    Screen m_screen;
    Vector3 m_origin;
    Vector3 m_u;
    Vector3 m_v;
    Vector3 m_start = Vector3::Zero();
};

class Dot : public Grip
{
public:
    Dot(Screen screen, Vector3 origin) : m_screen(std::move(screen)), m_origin(std::move(origin)) {}

    void paint(QPainter &painter, const QColor &color, bool isLit) const override
    {
        drawCircle(painter, m_screen.at(m_origin), radius, color, isLit ? 2.5 : 1.5);
        drawDot(painter, m_screen.at(m_origin), 2, color);
    }

    double distance(const QPointF &point) const override
    {
        return std::max(0.0, length(point - m_screen.at(m_origin)) - radius);
    }

    void grab(const QPointF &point) override { m_start = point; }

    void dragTo(const QPointF &point, bool snaps) override
    {
        const QPointF travel = (point - m_start) * m_screen.pixel(m_origin);
        const Vector3 moved = travel.x() * m_screen.right() - travel.y() * m_screen.up();
        setAmount(moved.unaryExpr([&](double part) { return snapped(part, metresPerStep, snaps); }));
    }

    QString readout() const override { return metres({amount().x(), amount().y(), amount().z()}); }

    void paintGuide(QPainter &painter, const QColor &color) const override
    {
        strokeDashed(painter, m_screen.line({m_origin, m_origin + amount()}), color);
        drawDot(painter, m_screen.at(m_origin), 2.5, color);
    }

private:
    static constexpr double radius = 8;

    Screen m_screen;
    Vector3 m_origin;
    QPointF m_start;
};

} // namespace

bool pointsAtEye(const Screen &screen, const Vector3 &origin, const Vector3 &direction)
{
    return direction.cross(screen.towardsEye(origin)).norm() < 0.2;
}

bool isEdgeOn(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v)
{
    return std::abs(u.cross(v).dot(screen.towardsEye(origin))) < 0.2;
}

GripPtr arrowGrip(const Screen &screen, const Vector3 &origin, const Vector3 &direction)
{
    return std::make_unique<Arrow>(screen, origin, direction);
}

GripPtr squareGrip(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v)
{
    return std::make_unique<Square>(screen, origin, u, v);
}

GripPtr dotGrip(const Screen &screen, const Vector3 &origin)
{
    return std::make_unique<Dot>(screen, origin);
}

} // namespace marey::viewport
