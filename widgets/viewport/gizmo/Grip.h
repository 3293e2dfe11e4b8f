#pragma once

#include "widgets/viewport/overlay/Screen.h"

#include <memory>

class QPainter;

namespace marey::viewport {

/// How far a gizmo's arrows and rings reach from its centre, in pixels.
inline constexpr double arrowReach = 92;
inline constexpr double ringReach = 80;
/// Each ring of a gimbal is this much smaller than the one that carries it.
inline constexpr double gimbalStep = 12;

/// The shape of one part of a gizmo, and the way that it turns a drag into an amount. It knows nothing of nodes.
class Grip
{
public:
    virtual ~Grip() = default;

    virtual void paint(QPainter &painter, const QColor &color, bool isLit) const = 0;
    /// In pixels.
    virtual double distance(const QPointF &point) const = 0;

    virtual void grab(const QPointF &point) = 0;
    /// Where the pointer gives no answer, as beyond a horizon, the amount stays as it was.
    virtual void dragTo(const QPointF &point, bool snaps) = 0;
    /// Since the grab. What its numbers mean is up to the shape.
    const Vector3 &amount() const { return m_amount; }
    virtual QString readout() const = 0;
    /// Shows where the drag began.
    virtual void paintGuide(QPainter &, const QColor &) const {}

protected:
    void setAmount(const Vector3 &amount) { m_amount = amount; }

private:
    Vector3 m_amount = Vector3::Zero();
};

using GripPtr = std::unique_ptr<Grip>;

// Directions have unit length.

/// Whether an arrow or a knob in this direction would be too short to use.
bool pointsAtEye(const Screen &screen, const Vector3 &origin, const Vector3 &direction);
/// Whether the plane of these directions is too nearly edge-on to drag in.
bool isEdgeOn(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v);

/// The amount's X is metres along it. One that points at the eye shows as a disc, and dragging up is forwards.
GripPtr arrowGrip(const Screen &screen, const Vector3 &origin, const Vector3 &direction);
/// The amount's X and Y are metres along u and v, which need not be square to each other.
GripPtr squareGrip(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v);
/// Slides in the plane of the view; the amount is metres in the world.
GripPtr dotGrip(const Screen &screen, const Vector3 &origin);
/// The amount's X is degrees from u towards v, over any number of turns. `radius` is in pixels.
GripPtr ringGrip(const Screen &screen, const Vector3 &origin, const Vector3 &u, const Vector3 &v, double radius);
/// The amount's X is a factor. With no direction it sits at the centre, and dragging right or up enlarges.
GripPtr knobGrip(const Screen &screen, const Vector3 &origin, const std::optional<Vector3> &direction);

/// To the nearest step, if `snaps`.
inline double snapped(double value, double step, bool snaps)
{
    // Adding zero turns -0 into 0.
    return (snaps ? std::round(value / step) * step : value) + 0.0;
}

} // namespace marey::viewport
