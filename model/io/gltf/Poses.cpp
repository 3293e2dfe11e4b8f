#include "model/io/gltf/Poses.h"

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

/// Whether dividing by it loses nothing that a float would keep.
bool isTame(const Matrix3 &linear)
{
    return std::abs(linear.determinant()) > 1e-6 && linear.squaredNorm() < 1e4;
}

/// In Marey's axes, and without a character's turn upright.
Pose ownPose(const eval::Frame &frame, int node)
{
    const Vector3 scale = frame.vector(node, scaleSlot);
    const Transform parent = frame.parentWorld(node);
    const Transform &world = frame.world(node);
    if (!frame.compiled().node(node).upright && isTame(parent.linear()) && isTame(world.linear())) {
        const Matrix3 inverse = parent.linear().inverse();
        const Matrix3 turn = inverse * world.linear() * scale.cwiseInverse().asDiagonal();
        return {inverse * (world.translation() - parent.translation()), Quaternion(turn), scale};
    }
    // Slower, since a link has angles, but it holds where a scale of zero has left no rotation in the matrices.
    Link link = frame.link(node);
    link.state.scale = Vector3::Ones();
    const Transform rigid = localTransform(link.joint, link.state);
    return {rigid.translation(), Quaternion(Matrix3(rigid.linear())), scale};
}

} // namespace

Poses::Poses(const eval::CompiledScene &compiled)
{
    for (const eval::CompiledScene::Entry &entry : compiled.entries()) {
        std::optional<Quaternion> axes;
        if (entry.node->upright)
            axes = entry.node->upright->conjugate();
        else if (eval::isJoint(*entry.node->source) && entry.parent != Scene::noNode)
            axes = m_axes[entry.parent];
        m_axes.push_back(axes);
    }
}

Pose Poses::local(const eval::Frame &frame, int node) const
{
    Pose pose = ownPose(frame, node);

    // A character's own turn and the change of its axes cancel out.
    if (m_axes[node] && !frame.compiled().node(node).upright) {
        pose.rotation *= *m_axes[node];
        pose.scale = m_axes[node]->conjugate().toRotationMatrix().array().abs().round().matrix() * pose.scale;
    }
    if (const int parent = frame.compiled().entries()[node].parent; parent != Scene::noNode && m_axes[parent]) {
        pose.translation = m_axes[parent]->conjugate() * pose.translation;
        pose.rotation = m_axes[parent]->conjugate() * pose.rotation;
    }
    pose.rotation.normalize();
    return pose;
}

Transform Poses::world(const eval::Frame &frame, int node) const
{
    Transform world = frame.world(node);
    return m_axes[node] ? world.rotate(*m_axes[node]) : world;
}

} // namespace marey::io::gltf
