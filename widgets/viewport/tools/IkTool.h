#pragma once

#include "model/eval/Reach.h"
#include "widgets/viewport/tools/PoseTool.h"

namespace marey::viewport {

/// Drags a hand or a foot across the view, and poses its limb to follow.
class IkTool : public PoseTool
{
public:
    using PoseTool::PoseTool;

    void hover(const std::optional<QPointF> &point) override;
    bool begin(const Press &press) override;
    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }

    /// The limb that a drag moves, or would move.
    void paint(QPainter &painter, const Screen &screen) const;

private:
    document::ChannelValues valuesFor(const eval::Frame &before, const Vector3 &amount) const override;
    std::optional<eval::Limb> litLimb() const;

    /// The node under the pointer or, from a press on, the one pressed.
    NodeId m_lit;
    eval::Limb m_dragged;
    /// The IK target that holds the dragged limb, if one does. It moves instead, or it would undo the drag.
    std::optional<int> m_target;
};

} // namespace marey::viewport
