#pragma once

#include "widgets/viewport/gizmo/Gizmo.h"
#include "widgets/viewport/tools/PoseTool.h"

namespace marey::viewport {

/// Shows the selection's gizmo, and drags its handles.
class GizmoTool : public PoseTool
{
public:
    using PoseTool::PoseTool;

    void hover(const std::optional<QPointF> &point) override;
    bool click(const Press &press) override;
    bool begin(const Press &press) override;

    void paint(QPainter &painter, const Screen &screen) const;

private:
    document::ChannelValues valuesFor(const eval::Frame &before, const Vector3 &amount) const override;
    Gizmo current() const;
    QString readout(const Gizmo &gizmo, const Handle &handle) const;

    /// The name of the handle under the pointer or, from a press on, of the one pressed.
    QString m_lit;
    /// As they were when the drag began.
    document::Selection m_selection;
    ToolSettings m_settingsAtStart;
    Handle::Apply m_apply;
};

} // namespace marey::viewport
