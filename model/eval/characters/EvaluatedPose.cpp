#include "model/eval/characters/EvaluatedPose.h"

namespace marey::eval {

using namespace kinematics;

namespace {

/// A number that the scene states is preferred to the same number after a trip through world space.
Vector3 preferring(const Vector3 &stated, const Vector3 &computed)
{
    const double allowed = 1e-12 + 1e-6 * std::min(stated.norm(), 1.0);
    return (stated - computed).squaredNorm() <= allowed * allowed ? stated : computed;
}

} // namespace

Matrix3 rigidAxes(const Matrix3 &linear)
{
    const double sign = linear.determinant() < 0 ? -1 : 1;
    const Vector3 x = directionOr(sign * linear.col(0), Vector3::UnitX());
    const Vector3 across = x.cross(Vector3(sign * linear.col(1)));
    const Vector3 z = across.squaredNorm() > 1e-24 ? across.normalized() : x.unitOrthogonal();
    Matrix3 axes;
    axes << x, z.cross(x), z;
    return axes;
}

EvaluatedPose::EvaluatedPose(const CompiledScene &compiled, const Binding &binding, Form form, const Matrix3 &toModel)
    : m_compiled(compiled), m_binding(binding), m_form(form), m_scaled(binding.skeleton().size())
{
    m_toModel = toModel;
}

animation::BodyState EvaluatedPose::pose(double time, const animation::Cues & /*cues*/, animation::Pose &pose,
                                         animation::ModelPose &model) const
{
    m_frame.evaluate(m_compiled, time);
    pose.translations.resize(skeleton().size(), Vector3::Zero());
    pose.rotations.resize(skeleton().size(), Quaternion::Identity());
    if (m_form == Form::Rigid)
        readRigid(pose, model);
    else
        readLocal(pose);
    if (onPose)
        onPose(m_frame, pose);
    return {};
}

[[gnu::flatten]] void EvaluatedPose::readRigid(animation::Pose &pose, animation::ModelPose &model) const
{
    const animation::Skeleton &bones = skeleton();
    model.resize(bones);
    pose.angles.resize(bones.size(), Vector3::Zero());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const int node = m_binding.nodeOf(bone);
        if (node == scene::Scene::noNode) {
            model.update(bones, pose, bone);
            continue;
        }
        const int parent = bones[bone].parent;
        const Vector3 &position = model.positions[bone] = m_toModel * m_binding.worldPosition(m_frame, bone);
        const Quaternion back =
            parent == animation::noBone ? Quaternion::Identity() : model.rotations[parent].conjugate();
        pose.translations[bone] =
            preferring(m_frame.vector(node, m_binding.slotOf(bone)),
                       parent == animation::noBone ? position : back * Vector3(position - model.positions[parent]));
        if (bones[bone].isTip()) {
            model.rotations[bone] = model.rotations[parent];
            continue;
        }
        const Matrix3 linear = m_toModel * Matrix3(m_frame.world(node).linear());
        const Matrix3 axes = rigidAxes(linear);
        if ((linear - axes).squaredNorm() > 3e-10)
            m_scaled[bone] = true;
        model.rotations[bone] = Quaternion(axes).normalized();
        pose.rotations[bone] = back * model.rotations[bone];
        pose.angles[bone] = m_frame.vector(node, scene::rotationSlot);
    }
}

void EvaluatedPose::readLocal(animation::Pose &pose) const
{
    pose.scales.resize(skeleton().size());
    for (int bone = 0; bone < std::ssize(skeleton()); ++bone) {
        const int node = m_binding.nodeOf(bone);
        const CompiledScene::Entry &entry = m_compiled.entries()[node];
        const JointState state = m_frame.stateOf(node);
        std::tie(pose.translations[bone], pose.rotations[bone]) = rigidPart(entry.node->joint, state);
        pose.scales[bone] = state.scale;
        if (entry.follower < 0 && !(entry.performs && entry.plays >= 0))
            continue;
        Transform local = m_frame.world(node);
        if (entry.parent != scene::Scene::noNode)
            local = m_frame.world(entry.parent).inverse() * local;
        local.rotate(entry.node->upright.value_or(Quaternion::Identity()).conjugate());
        if (!local.matrix().allFinite())
            continue;
        Matrix3 rotation;
        Matrix3 stretch;
        local.computeRotationScaling(&rotation, &stretch);
        pose.translations[bone] = local.translation();
        pose.rotations[bone] = Quaternion(rotation);
        pose.scales[bone] = stretch.diagonal();
    }
}

} // namespace marey::eval
