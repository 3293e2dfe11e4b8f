#include "model/io/gltf/Poses.h"

#include "model/io/gltf/Rest.h"

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

/// Of a node that has no scale and inherits none, as in most captures: a transpose then undoes its parent.
[[gnu::flatten]] Pose rigidPose(const Transform &parent, const Transform &world)
{
    const Matrix3 turn = parent.linear().transpose() * world.linear();
    return {parent.linear().transpose() * (world.translation() - parent.translation()), Quaternion(turn),
            Vector3::Ones()};
}

/// In Marey's axes, and without a character's turn upright. It is slower, since a link has angles, but it holds where a
/// scale of zero has left no rotation in the matrices.
Pose anyPose(const eval::Frame &frame, int node)
{
    Link link = frame.link(node);
    const Vector3 scale = link.state.scale;
    link.state.scale = Vector3::Ones();
    const Transform rigid = localTransform(link.joint, link.state);
    return {rigid.translation(), Quaternion(Matrix3(rigid.linear())), scale};
}

/// Of a node that a path carries or that walks, against its parent in the tree. A shear is lost.
Pose carriedPose(const eval::Frame &frame, int node)
{
    const eval::CompiledScene::Entry &entry = frame.compiled().entries()[node];
    Transform local =
        entry.parent == Scene::noNode ? frame.world(node) : frame.world(entry.parent).inverse() * frame.world(node);
    if (entry.node->upright)
        local.rotate(entry.node->upright->conjugate());
    if (!local.matrix().allFinite())
        return anyPose(frame, node);
    Matrix3 turn;
    Matrix3 stretch;
    local.computeRotationScaling(&turn, &stretch);
    return {local.translation(), Quaternion(turn), stretch.diagonal()};
}

bool isCarried(const eval::CompiledScene::Entry &entry)
{
    return entry.follower >= 0 || (entry.performs && entry.plays >= 0);
}

} // namespace

Poses::Poses(const eval::CompiledScene &compiled)
{
    for (const eval::CompiledScene::Entry &entry : compiled.entries()) {
        std::optional<Quaternion> axes;
        if (entry.node->upright)
            axes = entry.node->upright->conjugate();
        else if (scene::isJoint(*entry.node->source) && entry.parent != Scene::noNode)
            axes = m_axes[entry.parent];
        m_axes.push_back(axes);
        m_scaled.push_back(mayScale(*entry.node) || isCarried(entry) ||
                           (entry.parent != Scene::noNode && m_scaled[entry.parent]));
    }
}

Pose Poses::local(const eval::Frame &frame, int node) const
{
    Pose pose = isCarried(frame.compiled().entries()[node]) ? carriedPose(frame, node)
                : m_scaled[node] || frame.compiled().node(node).upright
                    ? anyPose(frame, node)
                    : rigidPose(frame.parentWorld(node), frame.world(node));

    // A character's own turn and the change of its axes cancel out.
    if (m_axes[node] && !frame.compiled().node(node).upright) {
        pose.rotation *= *m_axes[node];
        pose.scale = m_axes[node]->conjugate().toRotationMatrix().array().abs().round().matrix() * pose.scale;
    }
    if (const int parent = frame.compiled().entries()[node].parent; parent != Scene::noNode && m_axes[parent]) {
        pose.translation = m_axes[parent]->conjugate() * pose.translation;
        pose.rotation = m_axes[parent]->conjugate() * pose.rotation;
    }

    return pose;
}

Transform Poses::world(const eval::Frame &frame, int node) const
{
    Transform world = frame.world(node);
    return m_axes[node] ? world.rotate(*m_axes[node]) : world;
}

} // namespace marey::io::gltf
