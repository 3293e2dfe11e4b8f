#pragma once

#include "model/edit/nodes/Nodes.h"
#include "widgets/viewport/overlay/Overlay.h"
#include "widgets/viewport/tools/Tool.h"

namespace marey::viewport {

/// Makes a path from clicks on the ground, as one undo step. The path is in the scene from its second point on, and
/// whatever was selected follows it. Any other edit, or an undo, ends the drawing.
class DrawPathTool : public QObject, public Tool
{
    Q_OBJECT

public:
    DrawPathTool(document::Workspace &workspace, Overlay &overlay);

    void start();
    bool isDrawing() const { return m_drawing.has_value(); }

    void hover(const std::optional<QPointF> &point) override;
    bool click(const Press &press) override;
    bool wantsKey(int key) const override;
    void pressKey(int key) override;

    void paint(QPainter &painter, const Screen &screen) const;

signals:
    void drawingChanged();

private:
    struct Drawing {
        scene::Scene before;
        /// The scene as this tool last left it.
        scene::Scene latest;
        edit::NodeIds followers;
        QString mergeKey;
        std::vector<scene::Vec3> places;
        /// Empty while there are too few places.
        NodeId path;
    };

    bool isNear(const scene::Vec3 &place, const QPointF &pointer) const;
    bool wouldClose(const QPointF &pointer) const;
    void rebuild(bool isClosed);
    void stop();

    document::Workspace &m_workspace;
    Overlay &m_overlay;
    std::optional<Drawing> m_drawing;
    std::optional<QPointF> m_pointer;
};

} // namespace marey::viewport
