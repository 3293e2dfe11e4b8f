#include "widgets/viewport/paths/PathHandles.h"

#include "model/document/PathSelection.h"
#include "model/eval/Frame.h"
#include "model/eval/travel/Grounds.h"
#include "model/eval/travel/Paths.h"
#include "model/paths/PathLength.h"
#include "model/paths/Route.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

namespace colors = common::colors;

namespace {

/// Pixels.
constexpr double pickRadius = 8;

} // namespace

std::optional<PathHandles> PathHandles::of(document::Workspace &workspace, const Screen &screen)
{
    const document::PathSelection &selection = document::PathSelection::of(workspace);
    const scene::Node *path = selection.path();
    if (!path || !path->points)
        return std::nullopt;
    const int index = workspace.scene().indexOf(path->id);
    const eval::Frame &frame = workspace.frame();
    if (!frame.isVisible(index) || !frame.world(index).inverse().matrix().allFinite())
        return std::nullopt;
    PathHandles handles;
    handles.m_points = path->points;
    handles.m_spline = eval::PathSource(*path, workspace.context()).spline();
    handles.m_toWorld = frame.world(index);
    handles.m_terrain = eval::terrainOf(workspace.scene(), workspace.context(), index);
    handles.m_selected = selection.point();
    handles.m_screen = screen;
    return handles;
}

Vector3 PathHandles::placeOf(const Part &part) const
{
    const animation::Path::Knot &knot = m_spline.knots()[part.point];
    return shownAt(knot.position) + (part.isVelocity ? handleSeconds : 0) * (m_toWorld.linear() * knot.velocity);
}

Vector3 PathHandles::shownAt(const Vector3 &place) const
{
    const std::optional<double> floor = m_terrain ? m_terrain.floorAt(place, animation::routeHeadroom) : std::nullopt;
    return m_toWorld * Vector3(place.x(), floor.value_or(place.y()), place.z());
}

bool PathHandles::showsHandle(int point) const
{
    // With more points than this, all their handles would hide the curve.
    constexpr std::size_t few = 12;
    return (point == m_selected || m_points->size() <= few) && !m_spline.knots()[point].velocity.isZero();
}

std::optional<PathHandles::Part> PathHandles::partAt(const QPointF &pointer) const
{
    std::optional<Part> nearest;
    double least = pickRadius;
    for (int point = 0; point < std::ssize(*m_points); ++point) {
        for (const Part part : {Part{point, false}, Part{point, true}}) {
            const std::optional<QPointF> shown = m_screen.camera.project(placeOf(part), m_screen.size);
            if (shown && (!part.isVelocity || showsHandle(point)) && length(*shown - pointer) < least) {
                least = length(*shown - pointer);
                nearest = part;
            }
        }
    }
    return nearest;
}

std::optional<double> PathHandles::timeAt(const QPointF &pointer) const
{
    std::optional<double> nearest;
    double least = pickRadius - 2;
    std::optional<QPointF> from;
    double fromTime = 0;
    for (const double time : animation::drawingTimes(m_spline)) {
        const std::optional<QPointF> to = m_screen.camera.project(shownAt(m_spline.position(time)), m_screen.size);
        if (from && to && *from != *to) {
            const QPointF run = *to - *from;
            const double share =
                std::clamp(QPointF::dotProduct(pointer - *from, run) / QPointF::dotProduct(run, run), 0.0, 1.0);
            if (const double away = length(*from + share * run - pointer); away < least) {
                // Perspective crowds the far end of a long straight piece.
                const double near = share * m_screen.pixel(shownAt(m_spline.position(fromTime)));
                const double far = (1 - share) * m_screen.pixel(shownAt(m_spline.position(time)));
                least = away;
                nearest = std::lerp(fromTime, time, near / (near + far));
            }
        }
        from = to;
        fromTime = time;
    }
    return nearest;
}

void PathHandles::paint(QPainter &painter, const std::optional<Part> &lit) const
{
    const QRectF picture({}, m_screen.size);
    std::optional<QPointF> last;
    for (int point = 0; point < std::ssize(*m_points); ++point) {
        const std::optional<QPointF> shown = m_screen.camera.project(placeOf({point}), m_screen.size);
        const QPolygonF handle =
            showsHandle(point) ? m_screen.line({placeOf({point}), placeOf({point, true})}) : QPolygonF();
        if (!handle.isEmpty()) {
            const QColor color = (*m_points)[point].velocity ? colors::key : colors::dimText;
            stroke(painter, handle, color, 1.2);
            drawDot(painter, handle.last(), lit == Part{point, true} ? 5 : 3.2, color);
        }
        // Of points that crowd together, only some are drawn.
        if (shown && picture.contains(*shown) && (!last || length(*shown - *last) > 1.5 * pickRadius)) {
            paintPoint(painter, point, false);
            last = shown;
        }
    }
    if (m_selected)
        paintPoint(painter, *m_selected, false);
    if (lit && !lit->isVelocity && lit->point < std::ssize(*m_points))
        paintPoint(painter, lit->point, true);
}

/// Square where the path is at rest.
void PathHandles::paintPoint(QPainter &painter, int point, bool isLit) const
{
    const std::optional<QPointF> shown = m_screen.camera.project(placeOf({point}), m_screen.size);
    if (!shown)
        return;
    constexpr std::size_t many = 60;
    const double radius = isLit || point == m_selected ? 6 : m_points->size() > many ? 2 : 4.5;
    const QColor color = point == m_selected ? colors::accent : colors::text;
    if (m_spline.knots()[point].velocity.isZero())
        drawSolid(painter, QRectF(*shown - 0.9 * QPointF(radius, radius), 1.8 * QSizeF(radius, radius)), color);
    else
        drawDot(painter, *shown, radius, color);
}

} // namespace marey::viewport
