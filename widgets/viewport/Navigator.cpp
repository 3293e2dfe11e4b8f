#include "widgets/viewport/Navigator.h"

#include "model/scene/Capture.h"

#include <QRectF>

namespace marey::viewport {

using document::Document;
using document::Workspace;
using render::Vector3;
using scene::Scene;

Navigator::Navigator(Workspace &workspace)
    : m_workspace(workspace),
      m_track(workspace.context(),
              [&workspace]() -> const eval::CompiledScene & { return workspace.frame().compiled(); }),
      m_time(workspace.time())
{
    connect(&workspace.document(), &Document::sceneChanged, this, &Navigator::followScene);
    connect(&workspace.document(), &Document::wasReset, this, &Navigator::frameTake);
    connect(&workspace, &Workspace::selectionChanged, this, &Navigator::followSelection);
    connect(&workspace, &Workspace::timeChanged, this, &Navigator::followTime);
    connect(&workspace, &Workspace::frameChanged, this, [this] {
        if (m_through)
            emit moved();
    });
}

render::Orbit Navigator::orbit() const
{
    return cameraView() ? cameraView()->orbit(m_size) : m_orbit;
}

void Navigator::setOrbit(const render::Orbit &orbit)
{
    const bool turns = orbit.yaw != m_orbit.yaw || orbit.pitch != m_orbit.pitch;
    m_orbit = orbit;
    if (turns && std::exchange(m_isStandardView, false))
        m_orbit.projection = render::Projection::Perspective;
    m_through.reset();
    m_isUntouched = false;
    emit moved();
    emit viewChanged();
}

void Navigator::moveView(const render::Orbit &orbit)
{
    if (!steersCamera())
        return setOrbit(orbit);
    const document::ChannelValues values =
        cameraValues(m_workspace, m_through->node(), m_through->steered(orbit, m_size));
    if (m_steering)
        return m_steering->preview(values);
    document::ValueGesture step(m_workspace, tr("Move Camera"));
    step.preview(values);
    // A run of the wheel at one frame is one undo step.
    step.commit(QString("steer %1").arg(m_workspace.time()));
}

void Navigator::beginDrag()
{
    if (steersCamera())
        m_steering.emplace(m_workspace, tr("Move Camera"));
}

bool Navigator::endDrag(bool keeps)
{
    if (!m_steering)
        return false;
    if (keeps)
        m_steering->commit();
    else
        m_steering->cancel();
    m_steering.reset();
    return true;
}

void Navigator::setLocksCamera(bool locks)
{
    m_locksCamera = locks;
    emit viewChanged();
}

QSizeF Navigator::clearSize() const
{
    constexpr double strip = 48;
    return {std::max(m_size.width() - 2 * strip, m_size.width() / 2), m_size.height()};
}

render::Camera Navigator::camera() const
{
    return cameraView() ? cameraView()->camera(m_size) : m_orbit.camera();
}

void Navigator::viewFrom(double yaw, double pitch)
{
    const render::Orbit from = orbit();
    const bool hadPerspective =
        std::exchange(m_isStandardView, false) || from.projection == render::Projection::Perspective;
    setOrbit({from.target, yaw, pitch, from.distance, render::Projection::Orthographic});
    m_isStandardView = hadPerspective;
}

void Navigator::toggleProjection()
{
    using enum render::Projection;
    render::Orbit toggled = orbit();
    toggled.projection = toggled.projection == Perspective ? Orthographic : Perspective;
    m_isStandardView = false;
    setOrbit(toggled);
}

void Navigator::lookThrough(const NodeId &camera)
{
    m_through.emplace(m_workspace, camera);
    if (m_through->exists())
        m_through->measure(false);
    keepFraming();
    refreshCameraView();
}

void Navigator::refreshCameraView()
{
    if (!m_through)
        return;
    if (m_through->exists())
        m_through->measure(m_locksCamera);
    else
        m_through.reset();
    emit moved();
    emit viewChanged();
}

void Navigator::setSize(const QSizeF &size)
{
    m_size = size.expandedTo({1, 1});
    if (m_isUntouched)
        frameTake();
    emit viewChanged();
}

void Navigator::frameSelection()
{
    const std::vector<NodeId> &nodes = m_workspace.selection().nodes;
    if (nodes.empty()) {
        frameAll();
        return;
    }
    // From this close, following the whole character would lose a swinging hand.
    m_track.setSubject(nodes);
    moveView(orbit().framing(render::boundsOf(nodes, m_workspace.frame(), m_workspace.drawables()), clearSize()));
}

void Navigator::frameAll()
{
    const Eigen::AlignedBox3d box = m_workspace.drawables().bounds();
    m_track.setSubject(usualSubject());
    moveView(box.isEmpty() ? render::Orbit{.projection = m_orbit.projection} : orbit().framing(box, clearSize()));
}

void Navigator::frameTake()
{
    // A large scene is looked at less often, so that opening it does not hold the window up.
    const int steps = std::clamp(48'000 / (1 + m_workspace.scene().nodeCount()), 6, 48);

    m_time = m_workspace.time();
    m_track.setSubject(usualSubject());
    if (std::exchange(m_isStandardView, false))
        m_orbit.projection = render::Projection::Perspective;
    const auto [framed, follows] = m_track.frameTake({.projection = m_orbit.projection}, clearSize(), m_time, steps);
    setOrbit(framed);
    m_isUntouched = true;
    if (std::exchange(m_follows, follows) != follows)
        emit followsChanged(follows);
}

void Navigator::setFollows(bool follows)
{
    if (std::exchange(m_follows, follows) == follows)
        return;
    m_isUntouched = false;
    if (follows)
        centreSubject();
    emit followsChanged(follows);
}

/// A joint stands for its character, or clicking a foot would make the camera lurch with every step.
std::vector<NodeId> Navigator::usualSubject() const
{
    const Scene &scene = m_workspace.scene();
    std::vector<NodeId> subject;
    for (const NodeId &id : m_workspace.selection().nodes) {
        const int index = scene.indexOf(id);
        const int character = index == Scene::noNode ? Scene::noNode : scene::characterOf(scene, index);
        const NodeId &followed = character == Scene::noNode ? id : scene.node(character).id;
        if (subject.empty() || subject.back() != followed)
            subject.push_back(followed);
    }
    return subject.empty() ? render::performersIn(scene) : subject;
}

/// An edit never moves the camera, which would hide what it did. An import into an empty scene is framed, but not the
/// first node of a figure, which would leave no room for the second.
void Navigator::followScene(const scene::SceneChange &change)
{
    m_track.forget();
    refreshCameraView();
    keepFraming();
    if (change.before.nodeCount() == 0 && change.after.nodeCount() > 1 && !m_workspace.document().isResetting())
        frameTake();
    else if (change.hierarchy)
        m_track.setSubject(usualSubject());
}

/// Once the user is at work, resizing must leave the camera alone. Before the first size there is no framing to keep.
void Navigator::keepFraming()
{
    if (m_size.isValid())
        m_isUntouched = false;
}

void Navigator::followSelection()
{
    keepFraming();
    std::vector<NodeId> subject = usualSubject();
    if (subject == m_track.subject())
        return;
    m_track.setSubject(std::move(subject));
    const scene::Node *last = m_workspace.scene().find(m_workspace.selection().current());
    // A path is picked where it is to be edited, which may be far from its middle.
    if (!m_follows || m_track.subject().empty() || (last && last->points))
        return;
    const Vector3 ground = m_track.at(m_time);
    const std::optional<QPointF> seen = m_orbit.camera().project({ground.x(), m_orbit.target.y(), ground.z()}, m_size);
    if (!seen || !QRectF({}, m_size).contains(*seen))
        centreSubject();
}

void Navigator::followTime()
{
    const double before = std::exchange(m_time, m_workspace.time());
    if (!m_follows)
        return;
    m_orbit.target += m_track.at(m_time) - m_track.at(before);
    emit moved();
}

void Navigator::centreSubject()
{
    if (m_track.subject().empty())
        return;
    m_orbit.target = m_track.at(m_time) + Vector3(0, m_orbit.target.y(), 0);
    emit moved();
}

} // namespace marey::viewport
