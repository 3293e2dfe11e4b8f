#pragma once

#include "model/document/EditGesture.h"
#include "model/edit/poses/Posed.h"
#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/overlay/Overlay.h"
#include "widgets/viewport/overlay/Trails.h"
#include "widgets/viewport/tools/Tool.h"
#include "widgets/viewport/tools/ToolSettings.h"

namespace marey::viewport {

/// Drags a key on a motion trail across the view, keying at that key's own frame whatever puts the node there. A click
/// on one goes to its frame.
class TrailTool : public Tool
{
public:
    TrailTool(document::Workspace &workspace, const ToolSettings &settings, Overlay &overlay, Trails &trails)
        : m_workspace(workspace), m_settings(settings), m_overlay(overlay), m_trails(trails)
    {}

    void hover(const std::optional<QPointF> &point) override;
    bool click(const Press &press) override;
    bool begin(const Press &press) override;
    void setModifiers(Qt::KeyboardModifiers modifiers) override { m_modifiers = modifiers; }
    void drag(const QPointF &from, const QPointF &to) override;
    void finish() override;
    void cancel() override;
    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }

    void paint(QPainter &painter, const Screen &screen) const;

private:
    struct Drag {
        Drag(document::Workspace &workspace, double time);

        document::EditGesture gesture;
        edit::Posed before;
        GripPtr grip;
        /// The frames of the keys before and after it.
        std::vector<int> neighbours;
    };

    document::Workspace &m_workspace;
    const ToolSettings &m_settings;
    Overlay &m_overlay;
    Trails &m_trails;
    Qt::KeyboardModifiers m_modifiers;
    /// The key under the pointer or, from a press on, the one pressed.
    std::optional<Trails::KeyMark> m_lit;
    std::optional<Drag> m_drag;
};

} // namespace marey::viewport
