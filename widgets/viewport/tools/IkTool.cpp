#include "widgets/viewport/tools/IkTool.h"

#include "model/eval/Holders.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/Picking.h"
#include "widgets/viewport/gizmo/Subject.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

void IkTool::hover(const std::optional<QPointF> &point)
{
    NodeId id;
    if (point && settings().mode == ToolMode::Ik) {
        const Screen screen = overlay().sight();
        if (const std::optional<int> node = pick(workspace(), screen.camera, *point, screen.size))
            id = workspace().scene().node(*node).id;
    }
    if (std::exchange(m_lit, id) != id)
        overlay().update();
}

std::optional<eval::Limb> IkTool::litLimb() const
{
    const int node = workspace().scene().indexOf(m_lit);
    if (node == scene::Scene::noNode || (settings().mode != ToolMode::Ik && !grabbed()))
        return std::nullopt;
    return eval::findLimb(workspace().frame(), node);
}

bool IkTool::begin(const Press &press)
{
    const std::optional<eval::Limb> limb = litLimb();
    if (!limb || !poses(press))
        return false;
    m_dragged = *limb;
    const eval::IkBinding *pin = eval::targetHolding(workspace().frame(), limb->joints.back());
    m_target = pin ? std::optional(pin->target) : std::nullopt;
    // All that the drag moves is selected, so that K keys the whole pose.
    std::vector<NodeId> moved;
    for (const int joint : m_target ? std::vector<int>() : limb->joints) {
        if (const NodeId &id = workspace().scene().node(joint).id; id != m_lit)
            moved.push_back(id);
    }
    moved.push_back(m_target ? workspace().scene().node(*m_target).id : m_lit);
    workspace().setSelection({.nodes = moved});
    start(QObject::tr("Pose Limb"), dotGrip(overlay().sight(), limb->position(workspace().frame())), press);
    return true;
}

document::ChannelValues IkTool::valuesFor(const eval::Frame &before, const Vector3 &amount) const
{
    document::ChannelValues values;
    if (amount.isZero())
        return values;
    if (m_target) {
        Subject(before, *m_target).move(amount, values);
        return values;
    }
    reachBy(before, m_dragged, amount, values);
    return values;
}

void IkTool::paint(QPainter &painter, const Screen &screen) const
{
    const std::optional<eval::Limb> limb = litLimb();
    if (!limb)
        return;
    const eval::Frame &frame = workspace().frame();
    std::vector<Vector3> points;
    for (const int joint : limb->joints)
        points.emplace_back(frame.world(joint).translation());
    points.push_back(limb->position(frame));

    const QColor color = common::colors::accent;
    const QPolygonF line = screen.line(points);
    stroke(painter, line, color, 2);
    for (const QPointF &point : line)
        drawDot(painter, point, 3.5, color);
    if (!line.isEmpty())
        drawCircle(painter, line.last(), 9, color, 2);
    if (grabbed())
        paintDrag(painter, screen, common::colors::text, "XYZ  " + grabbed()->readout());
}

} // namespace marey::viewport
