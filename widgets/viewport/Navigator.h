#pragma once

#include "widgets/render/Orbit.h"
#include "widgets/viewport/Track.h"

#include <QObject>

namespace marey::viewport {

/// One viewport's camera: where the user put it, how it frames things, and what it follows.
class Navigator : public QObject
{
    Q_OBJECT

public:
    explicit Navigator(document::Workspace &workspace);

    const render::Orbit &orbit() const { return m_orbit; }
    void setOrbit(const render::Orbit &orbit);
    render::Camera camera() const { return m_orbit.camera(); }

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
    void followsChanged(bool follows);

private:
    std::vector<scene::NodeId> usualSubject() const;
    void followScene(const scene::SceneChange &change);
    void keepFraming();
    void followSelection();
    void followTime();
    void centreSubject();

    document::Workspace &m_workspace;
    render::Orbit m_orbit;
    QSizeF m_size;
    Track m_track;
    /// The playhead's time when the camera last kept up with it.
    double m_time;
    bool m_follows = false;
    bool m_isUntouched = true;
};

} // namespace marey::viewport
