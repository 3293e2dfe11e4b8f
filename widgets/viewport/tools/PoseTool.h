#pragma once

#include "model/document/ValueGesture.h"
#include "model/eval/Frame.h"
#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/overlay/Overlay.h"
#include "widgets/viewport/tools/Tool.h"
#include "widgets/viewport/tools/ToolSettings.h"

namespace marey::viewport {

/// A tool that drags a Grip and makes channel values of its amount, as one undo step.
///
/// The amount always applies to the scene as it was before the drag. If the playhead moves meanwhile, it applies to
/// the pose at the new time, so the animation plays on with the change on top.
class PoseTool : public Tool
{
public:
    PoseTool(document::Workspace &workspace, const ToolSettings &settings, Overlay &overlay);
    ~PoseTool() override;

    void setModifiers(Qt::KeyboardModifiers modifiers) override { m_modifiers = modifiers; }
    void drag(const QPointF &from, const QPointF &to) override;
    void finish() override;
    void cancel() override;

protected:
    /// Whether the press is one for posing, rather than for the camera.
    static bool poses(const Press &press);
    void start(const QString &verb, GripPtr grip, const Press &press);
    virtual document::ChannelValues valuesFor(const eval::Frame &before, const Vector3 &amount) const = 0;

    /// Null between drags.
    const Grip *grabbed() const;
    /// The grip's guide, and a label by the pointer.
    void paintDrag(QPainter &painter, const Screen &screen, const QColor &color, const QString &label) const;

    document::Workspace &workspace() const { return m_workspace; }
    const ToolSettings &settings() const { return m_settings; }
    Overlay &overlay() const { return m_overlay; }

private:
    struct Drag;

    void preview();

    document::Workspace &m_workspace;
    const ToolSettings &m_settings;
    Overlay &m_overlay;
    Qt::KeyboardModifiers m_modifiers;
    std::unique_ptr<Drag> m_drag;
};

} // namespace marey::viewport
