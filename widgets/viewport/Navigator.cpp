#include "widgets/viewport/Navigator.h"

#include "model/scene/Capture.h"

#include <QRectF>

namespace marey::viewport {

using document::Document;
using document::Workspace;
using render::Vector3;
using scene::NodeId;
using scene::Scene;

Navigator::Navigator(Workspace &workspace) : m_workspace(workspace), m_track(workspace), m_time(workspace.time())
{
    connect(&workspace.document(), &Document::sceneChanged, this, &Navigator::followScene);
    connect(&workspace.document(), &Document::wasReset, this, &Navigator::frameTake);
    connect(&workspace, &Workspace::selectionChanged, this, &Navigator::followSelection);
    connect(&workspace, &Workspace::timeChanged, this, &Navigator::followTime);
}

void Navigator::setOrbit(const render::Orbit &orbit)
{
    m_orbit = orbit;
    m_isUntouched = false;
    emit moved();
}

void Navigator::setSize(const QSizeF &size)
{
    m_size = size.expandedTo({1, 1});
    if (m_isUntouched)
        frameTake();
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
    setOrbit(m_orbit.framing(boundsOf(nodes, m_workspace.frame(), m_workspace.drawables()), m_size));
}

void Navigator::frameAll()
{
    const Eigen::AlignedBox3d box = m_workspace.drawables().bounds();
    m_track.setSubject(usualSubject());
    setOrbit(box.isEmpty() ? render::Orbit{.projection = m_orbit.projection} : m_orbit.framing(box, m_size));
}

void Navigator::frameTake()
{
    constexpr int steps = 48;
    m_time = m_workspace.time();
    m_track.setSubject(usualSubject());
    const Vector3 now = m_track.at(m_time);
    Eigen::AlignedBox3d fixed;
    Eigen::AlignedBox3d followed;
    for (int step = 0; step <= steps; ++step) {
        const double time = m_workspace.scene().timing().length * step / steps;
        const Eigen::AlignedBox3d box = m_track.sceneBounds(time);
        if (box.isEmpty())
            continue;
        fixed.extend(box);
        followed.extend(box.translated(Vector3(now - m_track.at(time))));
    }
    const render::Orbit start{.projection = m_orbit.projection};
    const render::Orbit still = start.framing(fixed, m_size);
    const render::Orbit moving = start.framing(followed, m_size);
    const bool follows = moving.distance < 0.85 * still.distance;
    setOrbit(follows ? moving : still);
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
    for (int index = 0; subject.empty() && index < scene.nodeCount(); ++index) {
        if (!scene.node(index).strips.empty())
            subject.push_back(scene.node(index).id);
    }
    return subject;
}

/// An edit never moves the camera, which would hide what it did.
void Navigator::followScene(const scene::SceneChange &change)
{
    m_track.forget();
    keepFraming();
    if (change.before.nodeCount() == 0 && change.after.nodeCount() > 0)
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
    if (!m_follows || m_track.subject().empty())
        return;
    const Vector3 ground = m_track.at(m_time);
    const std::optional<QPointF> seen = camera().project({ground.x(), m_orbit.target.y(), ground.z()}, m_size);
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
