#pragma once

#include "model/document/ValueGesture.h"
#include "widgets/render/Track.h"
#include "widgets/viewport/CameraView.h"

#include <QObject>

namespace marey::viewport {

/// One viewport's camera: where the user put it, how it frames things, and what it follows.
class Navigator : public QObject
{
    Q_OBJECT

public:
    explicit Navigator(document::Workspace &workspace);

    /// While looking through a camera node, the orbit nearest to its view.
    render::Orbit orbit() const;
    /// Leaves any camera node.
    void setOrbit(const render::Orbit &orbit);

    /// The same for the user's own moves, which take a locked camera node along instead. Those from beginDrag to
    /// endDrag are one undo step.
    void moveView(const render::Orbit &orbit);
    void beginDrag();
    /// Returns whether the drag had a camera node.
    bool endDrag(bool keeps);

    bool steersCamera() const { return m_locksCamera && cameraView(); }
    void setLocksCamera(bool locks);

    render::Camera camera() const;

    /// Looks from this direction, orthographically; turning away from it brings back any perspective.
    void viewFrom(double yaw, double pitch);
    void toggleProjection();

    /// Null unless it is looking through a camera node.
    const CameraView *cameraView() const { return m_through && m_through->exists() ? &*m_through : nullptr; }
    /// With no camera's id, goes back to the view from before.
    void lookThrough(const NodeId &camera);
    /// To be called when the render's size changes.
    void refreshCameraView();

    /// The picture's, in the pixels that mouse events use.
    const QSizeF &size() const { return m_size; }
    /// Until the user moves the camera, selects or edits, a new size frames the take afresh.
    void setSize(const QSizeF &size);

    /// The selected nodes with their descendants, or everything if there are none.
    void frameSelection();
    void frameAll();
    /// Shows the whole animation from a three-quarter view, following if that makes it much larger in the picture.
    void frameTake();

    bool follows() const { return m_follows; }
    void setFollows(bool follows);

signals:
    void moved();
    /// The projection, the camera node or its frame may have changed.
    void viewChanged();
    void followsChanged(bool follows);

private:
    /// The part of the picture that the tool strip leaves, about its middle.
    QSizeF clearSize() const;
    std::vector<NodeId> usualSubject() const;
    void followScene(const scene::SceneChange &change);
    void keepFraming();
    void followSelection();
    void followTime();
    void centreSubject();

    document::Workspace &m_workspace;
    render::Orbit m_orbit;
    QSizeF m_size;
    std::optional<CameraView> m_through;
    /// It is orthographic only for as long as it keeps this direction.
    bool m_isStandardView = false;
    render::Track m_track;
    /// The playhead's time when the camera last kept up with it.
    double m_time;
    bool m_follows = false;
    bool m_isUntouched = true;
    bool m_locksCamera = false;
    std::optional<document::ValueGesture> m_steering;
};

} // namespace marey::viewport
