#include "widgets/viewport/paths/EditPathTool.h"

#include "model/document/PathCommands.h"
#include "model/document/PathSelection.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/Picking.h"
#include "widgets/viewport/overlay/Strokes.h"
#include "widgets/viewport/paths/GroundUnder.h"

namespace marey::viewport {

using document::PathSelection;
using kinematics::toValue;
using namespace scene;

void EditPathTool::hover(const std::optional<QPointF> &point)
{
    const std::optional<PathHandles> handles = point ? PathHandles::of(m_workspace, m_overlay.sight()) : std::nullopt;
    const auto before = std::pair(m_lit, m_insertion);
    m_lit = handles ? handles->partAt(*point) : std::nullopt;
    m_insertion = handles && !m_lit ? handles->timeAt(*point) : std::nullopt;
    m_pointer = point.value_or(QPointF());
    if (before != std::pair(m_lit, m_insertion))
        m_overlay.update();
}

bool EditPathTool::click(const Press &press)
{
    PathSelection &selection = PathSelection::of(m_workspace);
    const Screen screen = m_overlay.sight();
    const std::optional<PathHandles> handles = PathHandles::of(m_workspace, screen);
    if (!handles || press.button != Qt::LeftButton)
        return false;
    if (m_lit) {
        selection.setPoint(m_lit->point);
        return true;
    }
    // A click on what stands on the path, or before it, is meant for that.
    const std::optional<int> picked = pick(m_workspace, screen.camera, press.position, screen.size);
    const bool isOnGround = !picked || isGround(m_workspace.scene().node(*picked));
    if (!isOnGround && m_workspace.scene().node(*picked).id != selection.path()->id)
        return false;
    if (press.modifiers == Qt::ControlModifier && isOnGround)
        return append(*handles, press.position);
    if (!m_insertion || press.modifiers != Qt::NoModifier)
        return false;
    const double time = *m_insertion;
    const auto insert = [time](auto &...path) { return edit::insertPoint(path..., time); };
    if (document::editPath(m_workspace, QObject::tr("Insert Point"), insert)) {
        const std::vector<PathPoint> &points = *selection.path()->points;
        selection.setPoint(static_cast<int>(std::ranges::find(points, time, &PathPoint::time) - points.begin()));
    }
    return true;
}

/// Level with the last point.
bool EditPathTool::append(const PathHandles &handles, const QPointF &pointer)
{
    PathSelection &selection = PathSelection::of(m_workspace);
    const auto count = static_cast<int>(selection.path()->points->size());
    const Vec3 &last = selection.path()->points->back().position;
    const auto place =
        groundUnder(m_workspace, m_overlay.sight(), pointer, handles.toWorld() * kinematics::toVector(last));
    if (!place)
        return false;
    Vec3 position = toValue(handles.toWorld().inverse() * *place);
    position[1] = last[1];
    const auto add = [&position](auto &...path) { return edit::appendPoint(path..., position); };
    if (document::editPath(m_workspace, QObject::tr("Add Point"), add))
        selection.setPoint(count);
    return true;
}

bool EditPathTool::begin(const Press &press)
{
    const std::optional<PathHandles> handles = PathHandles::of(m_workspace, m_overlay.sight());
    if (!handles || !m_lit || press.button != Qt::LeftButton)
        return false;
    PathSelection &selection = PathSelection::of(m_workspace);
    const bool setsVelocity = m_lit->isVelocity || press.modifiers.testFlag(Qt::AltModifier);
    m_drag = std::make_unique<Drag>(m_workspace.document(),
                                    setsVelocity ? QObject::tr("Set Velocity") : QObject::tr("Move Point"));
    m_drag->path = selection.path()->id;
    m_drag->part = {m_lit->point, setsVelocity};
    m_drag->fromWorld = handles->toWorld().inverse();
    m_drag->origin = kinematics::toVector((*selection.path()->points)[m_lit->point].position);
    // A point that shows on the ground keeps its own height.
    m_drag->fromWorld.pretranslate(m_drag->origin - m_drag->fromWorld * handles->placeOf({m_lit->point}));
    m_drag->place = m_drag->anchor = handles->placeOf(*m_lit);
    m_drag->anchorPointer = press.position;
    selection.setPoint(m_lit->point);
    return true;
}

void EditPathTool::followPointer(const QPointF &from, const QPointF &to)
{
    Drag &held = *m_drag;
    if (const bool lifts = m_modifiers.testFlag(Qt::ShiftModifier); std::exchange(held.lifts, lifts) != lifts) {
        held.anchor = held.place;
        held.anchorPointer = from;
    }
    // The ground is no use to drag on when it is seen edge on.
    const Screen screen = m_overlay.sight();
    const Vector3 back = screen.towardsEye(held.anchor);
    const bool isUpright = held.lifts || std::abs(back.y()) < 0.03;
    const Vector3 level(back.x(), 0, back.z());
    const Vector3 normal = isUpright ? kinematics::directionOr(level, Vector3::UnitZ()) : Vector3(Vector3::UnitY());
    const std::optional<Vector3> start = screen.onPlane(held.anchorPointer, held.anchor, normal);
    const std::optional<Vector3> end = screen.onPlane(to, held.anchor, normal);
    if (!start || !end)
        return;
    constexpr double stepsPerMetre = 10;
    const bool snaps = m_settings.snaps != m_modifiers.testFlag(Qt::ControlModifier);
    const Vector3 moved = held.anchor + *end - *start;
    for (int axis = 0; axis < 3; ++axis) {
        if ((axis == 1) == held.lifts)
            held.place[axis] = snaps ? std::round(moved[axis] * stepsPerMetre) / stepsPerMetre : moved[axis];
    }
}

void EditPathTool::drag(const QPointF &from, const QPointF &to)
{
    followPointer(from, to);
    Drag &held = *m_drag;
    const Scene &start = held.gesture.start();
    const Vector3 local = held.fromWorld * held.place;
    const Vector3 velocity = (local - held.origin) / PathHandles::handleSeconds;
    const Result<Scene> edited =
        held.part.isVelocity
            ? edit::setPointVelocity(start, m_workspace.context(), held.path, held.part.point, toValue(velocity))
            : edit::movePoint(start, m_workspace.context(), held.path, held.part.point, toValue(local));
    if (edited)
        held.gesture.preview(*edited);
    const auto shown = [](double number) { return QString::number(number, 'f', 2); };
    held.pointer = to;
    held.readout = held.part.isVelocity
                       ? QObject::tr("%1 m/s").arg(shown(velocity.norm()))
                       : QObject::tr("%1, %2, %3 m").arg(shown(local.x()), shown(local.y()), shown(local.z()));
    m_overlay.update();
}

void EditPathTool::finish()
{
    m_drag->gesture.commit();
    cancel();
}

void EditPathTool::cancel()
{
    m_drag.reset();
    m_overlay.update();
}

bool EditPathTool::wantsKey(int key) const
{
    return (key == Qt::Key_Delete || key == Qt::Key_Backspace || key == Qt::Key_Escape) &&
           PathSelection::of(m_workspace).point().has_value();
}

void EditPathTool::pressKey(int key)
{
    PathSelection &selection = PathSelection::of(m_workspace);
    if (key == Qt::Key_Escape)
        return selection.setPoint({});
    const int point = selection.point().value_or(0);
    m_lit.reset();
    // A neighbour is selected next, or a second press would delete the whole path.
    if (document::editPath(m_workspace, QObject::tr("Delete Point"),
                           [point](auto &...path) { return edit::deletePoint(path..., point); }))
        selection.setPoint(std::max(0, point - 1));
}

void EditPathTool::paint(QPainter &painter, const Screen &screen) const
{
    const std::optional<PathHandles> handles = PathHandles::of(m_workspace, screen);
    if (!handles)
        return;
    handles->paint(painter, m_drag ? m_drag->part : m_lit);
    if (m_drag)
        drawLabel(painter, screen, m_drag->pointer + QPointF(18, 16), m_drag->readout, common::colors::text);
    else if (m_insertion)
        drawCircle(painter, m_pointer, 5, common::colors::text, 1.3);
}

} // namespace marey::viewport
