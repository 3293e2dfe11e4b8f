#pragma once

#include "model/document/EditGesture.h"
#include "widgets/viewport/overlay/Overlay.h"
#include "widgets/viewport/paths/PathHandles.h"
#include "widgets/viewport/tools/Tool.h"
#include "widgets/viewport/tools/ToolSettings.h"

namespace marey::viewport {

/// Selects, drags, inserts and deletes the points of the selected path. It takes nothing while no path is selected.
class EditPathTool : public Tool
{
public:
    EditPathTool(document::Workspace &workspace, const ToolSettings &settings, Overlay &overlay)
        : m_workspace(workspace), m_settings(settings), m_overlay(overlay)
    {}

    void hover(const std::optional<QPointF> &point) override;
    bool click(const Press &press) override;
    bool begin(const Press &press) override;
    void setModifiers(Qt::KeyboardModifiers modifiers) override { m_modifiers = modifiers; }
    void drag(const QPointF &from, const QPointF &to) override;
    void finish() override;
    void cancel() override;
    bool wantsKey(int key) const override;
    void pressKey(int key) override;

    void paint(QPainter &painter, const Screen &screen) const;

private:
    struct Drag {
        Drag(document::Document &document, const QString &name) : gesture(document, name) {}

        document::EditGesture gesture;
        NodeId path;
        PathHandles::Part part;
        kinematics::Transform fromWorld;
        /// The point's position, in the path's axes.
        Vector3 origin;
        /// Where the dragged part is in the world, and where it and the pointer were when Shift last changed.
        Vector3 place;
        Vector3 anchor;
        QPointF anchorPointer;
        bool lifts = false;
        QPointF pointer;
        QString readout;
    };

    bool append(const PathHandles &handles, const QPointF &pointer);
    void followPointer(const QPointF &from, const QPointF &to);

    document::Workspace &m_workspace;
    const ToolSettings &m_settings;
    Overlay &m_overlay;
    Qt::KeyboardModifiers m_modifiers;
    std::optional<PathHandles::Part> m_lit;
    /// Where a click would insert a point, in the path's time.
    std::optional<double> m_insertion;
    QPointF m_pointer;
    std::unique_ptr<Drag> m_drag;
};

} // namespace marey::viewport
