#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/Orbit.h"

#include <QRectF>

namespace marey::viewport {

/// What a viewport shows while it looks through a camera node: the render's frame, and a little round it.
class CameraView
{
public:
    CameraView(const document::Workspace &workspace, NodeId node);

    const NodeId &node() const { return m_node; }
    /// Whether the node is still in the scene and a camera. All that follows needs it to be.
    bool exists() const;
    /// To be called when the scene or the render's size has changed.
    void measure();

    /// The part of a picture of this size that a render would show.
    QRectF frameIn(const QSizeF &picture) const;
    render::Camera camera(const QSizeF &picture) const;
    /// The orbit that comes nearest to showing the same.
    render::Orbit orbit(const QSizeF &picture) const;

private:
    const document::Workspace &m_workspace;
    NodeId m_node;
    double m_distance = 1;
    QSizeF m_shape;
};

} // namespace marey::viewport
