#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/Orbit.h"

#include <QRectF>

namespace marey::viewport {

/// The values that put a camera node at this view. Its lens stays as it is, except that an orthographic camera has no
/// other way to come closer. None, with a message, if it cannot be moved.
document::ChannelValues cameraValues(document::Workspace &workspace, const NodeId &id, const render::Camera &view);

/// What a viewport shows while it looks through a camera node: the render's frame, and a little round it.
class CameraView
{
public:
    CameraView(const document::Workspace &workspace, NodeId node);

    const NodeId &node() const { return m_node; }
    /// Whether the node is still in the scene and a camera. All that follows needs it to be.
    bool exists() const;
    /// To be called when the scene or the render's size has changed.
    void measure(bool keepsFocus);

    /// The part of a picture of this size that a render would show.
    QRectF frameIn(const QSizeF &picture) const;
    render::Camera camera(const QSizeF &picture) const;
    /// The orbit that comes nearest to showing the same.
    render::Orbit orbit(const QSizeF &picture) const;

    /// The node's own view after the user has taken its orbit to `to`. Its focus goes along.
    render::Camera steered(const render::Orbit &to, const QSizeF &picture);

private:
    /// To what it aims at, if anything.
    double focusDistance() const;

    const document::Workspace &m_workspace;
    NodeId m_node;
    double m_distance = 1;
    QSizeF m_shape;
};

} // namespace marey::viewport
