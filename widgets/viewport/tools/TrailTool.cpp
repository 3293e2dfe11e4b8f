#include "widgets/viewport/tools/TrailTool.h"

#include "model/eval/Holders.h"
#include "model/eval/curves/ChannelFunction.h"
#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/KeyedFrames.h"
#include "widgets/viewport/gizmo/Subject.h"
#include "widgets/viewport/overlay/Strokes.h"

#include <QPainter>

namespace marey::viewport {

namespace {

/// The values that move a node's traced point: by its target or its grip if it has one, by its limb if that is
/// animated, and otherwise by the nearest node above it that travels.
document::ChannelValues valuesThatMove(const eval::Frame &frame, int node, const Vector3 &travel)
{
    const scene::Scene &scene = frame.compiled().scene();
    const auto isAnimated = [&](int index) {
        return !frame.compiled().node(index).curves.empty() || frame.compiled().entries()[index].bone >= 0;
    };
    const auto travels = [&](int index) {
        const eval::CompiledNode &own = frame.compiled().node(index);
        return std::ranges::any_of(own.curves,
                                   [](const eval::BoundCurve &bound) { return bound.slot < scene::rotationSlot; });
    };
    const Subject own(frame, node);
    const std::optional<eval::Limb> limb =
        (own.isJoint() ? own.travels : travels(node)) ? std::nullopt : eval::findLimb(frame, node);

    document::ChannelValues values;
    if (const eval::IkBinding *pin = limb ? eval::targetHolding(frame, limb->joints.back()) : nullptr) {
        Subject(frame, pin->target).move(travel, values);
    } else if (const eval::ConstraintBinding *grip = eval::constraintHolding(frame, node, eval::Constraint::Parent)) {
        Subject(frame, grip->node).move(travel, values);
    } else if (limb && std::ranges::any_of(limb->joints, isAnimated)) {
        reachBy(frame, *limb, travel, values);
    } else {
        int mover = node;
        while (mover != scene::Scene::noNode && !travels(mover))
            mover = scene.parentOf(mover);
        Subject(frame, mover == scene::Scene::noNode ? node : mover).move(travel, values);
    }
    return values;
}

} // namespace

TrailTool::Drag::Drag(document::Workspace &workspace, double time)
    : gesture(workspace.document(), QObject::tr("Move Trail Key")), before(gesture.start(), workspace.context(), time)
{}

void TrailTool::hover(const std::optional<QPointF> &point)
{
    constexpr double reach = 7;
    const bool wasLit = std::exchange(m_lit, std::nullopt).has_value();
    const Screen screen = m_overlay.sight();
    const bool hasGizmo = m_settings.mode != ToolMode::Select;
    double nearest = reach;
    for (const Trails::KeyMark &key :
         point &&m_settings.showsTrails ? m_trails.keyMarks() : std::vector<Trails::KeyMark>()) {
        // The middle of the gizmo is the gizmo's.
        const QPointF node = screen.at(m_workspace.frame().world(key.node).translation());
        const double distance = length(screen.at(key.place) - *point);
        if (screen.isInFront(key.place) && distance < nearest &&
            (!hasGizmo || length(screen.at(key.place) - node) > reach)) {
            nearest = distance;
            m_lit = key;
        }
    }
    if (wasLit || m_lit)
        m_overlay.update();
}

bool TrailTool::click(const Press &press)
{
    if (!m_lit || press.button != Qt::LeftButton || press.modifiers != Qt::NoModifier)
        return false;
    m_workspace.setFrameNumber(m_lit->frame);
    return true;
}

bool TrailTool::begin(const Press &press)
{
    if (!m_lit || m_lit->node >= m_workspace.scene().nodeCount() || press.button != Qt::LeftButton ||
        press.modifiers.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier))
        return false;
    m_drag.emplace(m_workspace, m_workspace.scene().timing().timeOf(m_lit->frame));
    m_drag->grip = dotGrip(m_overlay.sight(), m_lit->place);
    m_drag->grip->grab(press.position);
    const std::set<int> keyed =
        keyedFrames(m_workspace.frame().compiled(), m_lit->node, m_workspace.scene().timing().allFrames());
    if (const auto earlier = keyed.lower_bound(m_lit->frame); earlier != keyed.begin())
        m_drag->neighbours.push_back(*std::prev(earlier));
    if (const auto later = keyed.upper_bound(m_lit->frame); later != keyed.end())
        m_drag->neighbours.push_back(*later);
    return true;
}

void TrailTool::drag(const QPointF & /*from*/, const QPointF &to)
{
    m_drag->grip->dragTo(to, m_settings.snaps != m_modifiers.testFlag(Qt::ControlModifier));
    const eval::Frame &before = m_drag->before.frame();
    const document::ChannelValues moved = valuesThatMove(before, m_lit->node, m_drag->grip->amount());
    scene::Scene scene = m_drag->gesture.start();
    // One key on a channel that has none would carry the whole trail along.
    document::ChannelValues still;
    for (const auto &[channel, value] : moved) {
        if (const eval::ChannelFunction function(scene, m_workspace.context(), channel);
            !function.source() && !function.isCaptured())
            still[channel] = function.value(before.time());
    }
    for (const int frame : m_drag->neighbours)
        scene =
            edit::setKeys(scene, m_workspace.context(), still, scene.timing().timeOf(frame), m_workspace.keyStyle());
    m_drag->gesture.preview(edit::setKeys(scene, m_workspace.context(), moved, before.time(), m_workspace.keyStyle()));
}

void TrailTool::finish()
{
    m_drag->gesture.commit();
    cancel();
}

void TrailTool::cancel()
{
    m_drag.reset();
    m_lit.reset();
    m_overlay.update();
}

void TrailTool::paint(QPainter &painter, const Screen &screen) const
{
    if (!m_lit || !m_settings.showsTrails)
        return;
    const QPointF at = screen.at(m_lit->place + (m_drag ? m_drag->grip->amount() : Vector3::Zero()));
    common::drawKeyMark(painter, at, common::colors::base, Qt::white, 7);
    drawLabel(painter, screen, at + QPointF(14, 12), QObject::tr("Frame %1").arg(m_lit->frame), common::colors::text);
}

} // namespace marey::viewport
