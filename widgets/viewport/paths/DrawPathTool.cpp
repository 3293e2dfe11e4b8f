#include "widgets/viewport/paths/DrawPathTool.h"

#include "model/document/PathCommands.h"
#include "model/edit/nodes/Values.h"
#include "model/paths/Pace.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/overlay/Strokes.h"
#include "widgets/viewport/paths/GroundUnder.h"

#include <QUuid>

namespace marey::viewport {

using kinematics::toVector;
using namespace scene;

DrawPathTool::DrawPathTool(document::Workspace &workspace, Overlay &overlay)
    : m_workspace(workspace), m_overlay(overlay)
{
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this] {
        if (m_drawing && m_workspace.scene() != m_drawing->latest) {
            m_drawing.reset();
            emit drawingChanged();
        }
    });
}

void DrawPathTool::start()
{
    if (m_drawing && m_drawing->path.isEmpty())
        return;
    stop();
    const Scene scene = m_workspace.document().committedScene();
    m_drawing = Drawing{scene, scene, document::wouldFollowNew(m_workspace), QUuid::createUuid().toString()};
    // The selection's gizmo would be in the way.
    m_workspace.setSelection({});
    emit drawingChanged();
}

void DrawPathTool::stop()
{
    const std::optional<Drawing> drawn = std::exchange(m_drawing, std::nullopt);
    if (!drawn)
        return;
    emit drawingChanged();
    m_workspace.setSelection({drawn->path.isEmpty() ? drawn->followers : edit::NodeIds{drawn->path}});
    if (drawn->path.isEmpty()) {
        emit m_workspace.message(tr("No path was added: it needs at least two points."));
    } else if (!drawn->followers.empty()) {
        const QString who =
            drawn->followers.size() == 1 ? drawn->before.find(drawn->followers.front())->name : tr("The selection");
        emit m_workspace.message(tr("%1 follows the new path.").arg(who));
    }
}

void DrawPathTool::rebuild(bool isClosed)
{
    if (!m_drawing)
        return;
    // It takes its height from the ground, so that it comes down where that ends.
    std::vector<Vec3> level = m_drawing->places;
    for (Vec3 &place : level)
        place[1] = 0;
    const Result<edit::NodeEdit> made =
        document::withFollowedPath(m_drawing->before, m_workspace.context(), "path",
                                   animation::pacedPoints(level, isClosed), isClosed, m_drawing->followers);
    if (!made && m_drawing->places.size() > 1) {
        m_drawing->places.pop_back();
        emit m_workspace.message(tr("The point was not added: %1.").arg(made.error().cause));
        return;
    }
    m_drawing->path = made ? made->nodes.front() : NodeId();
    m_drawing->latest =
        made ? edit::setValue(made->scene, m_workspace.context(), m_drawing->path, "even", true) : m_drawing->before;
    m_workspace.document().apply(tr("Add Path"), m_drawing->latest, QString(m_drawing->mergeKey));
    m_overlay.update();
}

bool DrawPathTool::isNear(const Vec3 &place, const QPointF &pointer) const
{
    const Screen screen = m_overlay.sight();
    return screen.isInFront(toVector(place)) && length(screen.at(toVector(place)) - pointer) < 9;
}

bool DrawPathTool::wouldClose(const QPointF &pointer) const
{
    return m_drawing && m_drawing->places.size() > 2 && isNear(m_drawing->places.front(), pointer);
}

void DrawPathTool::hover(const std::optional<QPointF> &point)
{
    m_pointer = point;
    if (m_drawing)
        m_overlay.update();
}

bool DrawPathTool::click(const Press &press)
{
    if (!m_drawing || press.button != Qt::LeftButton)
        return false;
    std::vector<Vec3> &places = m_drawing->places;
    if (wouldClose(press.position)) {
        rebuild(true);
        stop();
    } else if (!places.empty() && isNear(places.back(), press.position)) {
        // The second half of a double click.
        if (places.size() > 1)
            stop();
    } else if (const auto place = groundUnder(m_workspace, m_overlay.sight(), press.position)) {
        const auto toMillimetre = [](double metres) { return std::round(metres * 1000) / 1000; };
        places.push_back({toMillimetre(place->x()), toMillimetre(place->y()), toMillimetre(place->z())});
        rebuild(false);
    } else {
        emit m_workspace.message(tr("Click on the ground; drag to see it from above."));
    }
    return true;
}

bool DrawPathTool::wantsKey(int key) const
{
    constexpr std::array keys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape, Qt::Key_Backspace, Qt::Key_Delete};
    return m_drawing && std::ranges::count(keys, key) > 0;
}

void DrawPathTool::pressKey(int key)
{
    if (key != Qt::Key_Backspace && key != Qt::Key_Delete) {
        stop();
    } else if (m_drawing && !m_drawing->places.empty()) {
        m_drawing->places.pop_back();
        rebuild(false);
    }
}

void DrawPathTool::paint(QPainter &painter, const Screen &screen) const
{
    if (!m_drawing)
        return;
    const std::vector<Vec3> &places = m_drawing->places;
    const QColor color = common::colors::text;
    if (m_pointer) {
        const bool closes = wouldClose(*m_pointer);
        const std::optional<Vector3> next =
            closes ? toVector(places.front()) : groundUnder(m_workspace, screen, *m_pointer);
        if (next && !places.empty())
            strokeDashed(painter, screen.line({toVector(places.back()), *next}), color);
        if (next)
            drawCircle(painter, screen.at(*next), closes ? 9 : 5, color, 1.3);
        if (closes || places.empty()) {
            drawLabel(painter, screen, *m_pointer + QPointF(18, 16),
                      closes ? tr("Close the path") : tr("Click where the path starts"), color);
        }
    }
    for (const Vec3 &place : places) {
        if (screen.isInFront(toVector(place)))
            drawDot(painter, screen.at(toVector(place)), 4.5, color);
    }
}

} // namespace marey::viewport
