#include "widgets/viewport/tools/PoseTool.h"

#include "model/edit/poses/Posed.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

struct PoseTool::Drag {
    Drag(document::Workspace &workspace, const QString &verb)
        : gesture(workspace, verb), compiled(workspace.frame().compiled()), startTime(workspace.time())
    {
        before.evaluate(compiled, startTime, edit::overridesFor(compiled, workspace.heldValues()));
    }

    document::ValueGesture gesture;
    eval::CompiledScene compiled;
    double startTime;
    eval::Frame before;
    GripPtr grip;
    QPointF pointer;
    /// Ends the drag's connections with it.
    QObject context;
};

PoseTool::PoseTool(document::Workspace &workspace, const ToolSettings &settings, Overlay &overlay)
    : m_workspace(workspace), m_settings(settings), m_overlay(overlay)
{}

PoseTool::~PoseTool() = default;

bool PoseTool::poses(const Press &press)
{
    return press.button == Qt::LeftButton && !press.modifiers.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier);
}

void PoseTool::start(const QString &verb, GripPtr grip, const Press &press)
{
    m_drag = std::make_unique<Drag>(m_workspace, verb);
    m_drag->grip = std::move(grip);
    m_drag->grip->grab(press.position);
    QObject::connect(&m_workspace, &document::Workspace::timeChanged, &m_drag->context, [this] {
        m_drag->before.evaluate(m_drag->compiled, m_workspace.time());
        preview();
    });
}

void PoseTool::drag(const QPointF & /*from*/, const QPointF &to)
{
    m_drag->pointer = to;
    m_drag->grip->dragTo(to, m_settings.snaps != m_modifiers.testFlag(Qt::ControlModifier));
    preview();
}

void PoseTool::preview()
{
    m_drag->gesture.preview(valuesFor(m_drag->before, m_drag->grip->amount()));
    m_overlay.update();
}

void PoseTool::finish()
{
    m_drag->gesture.commit();
    m_drag.reset();
    m_overlay.update();
}

void PoseTool::cancel()
{
    m_drag.reset();
    m_overlay.update();
}

const Grip *PoseTool::grabbed() const
{
    return m_drag ? m_drag->grip.get() : nullptr;
}

void PoseTool::paintDrag(QPainter &painter, const Screen &screen, const QColor &color, const QString &label) const
{
    if (m_workspace.time() == m_drag->startTime)
        m_drag->grip->paintGuide(painter, color);
    drawLabel(painter, screen, m_drag->pointer + QPointF(18, 16), label, common::colors::text);
}

} // namespace marey::viewport
