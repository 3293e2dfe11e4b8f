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

EvaluatedPose::EvaluatedPose(const CompiledScene &compiled, const animation::Skeleton &skeleton,
                             std::vector<Anchor> anchors, const Matrix3 &toModel)
    : m_compiled(compiled), m_skeleton(skeleton), m_anchors(std::move(anchors)), m_scaled(m_anchors.size())
{
    m_toModel = toModel;
}

[[gnu::flatten]] animation::BodyState EvaluatedPose::pose(double time, const animation::Cues & /*cues*/,
                                                          animation::Pose &pose, animation::ModelPose &model) const
{
    m_frame.evaluate(m_compiled, time);
    model.resize(m_skeleton);
    pose.translations.resize(m_anchors.size());
    pose.rotations.resize(m_anchors.size(), Quaternion::Identity());
    pose.angles.resize(m_anchors.size(), Vector3::Zero());
    for (int bone = 0; bone < std::ssize(m_anchors); ++bone) {
        const auto [node, slot] = m_anchors[bone];
        const int parent = m_skeleton[bone].parent;
        const Transform &world = m_frame.world(node);
        const Vector3 stated = m_frame.vector(node, slot.value_or(scene::translationSlot));
        const Vector3 position = m_toModel * (slot ? world * stated : Vector3(world.translation()));
        const Quaternion back =
            parent == animation::noBone ? Quaternion::Identity() : model.rotations[parent].conjugate();
        pose.translations[bone] = preferring(
            stated, parent == animation::noBone ? position : back * Vector3(position - model.positions[parent]));
        if (m_skeleton[bone].isTip())
            continue;

        const Matrix3 linear = m_toModel * Matrix3(world.linear());
        const Matrix3 axes = rigidAxes(linear);
        if ((linear - axes).squaredNorm() > 3e-10)
            m_scaled[bone] = true;
        model.positions[bone] = position;
        model.rotations[bone] = Quaternion(axes).normalized();
        pose.rotations[bone] = back * model.rotations[bone];
        pose.angles[bone] = m_frame.vector(node, scene::rotationSlot);
    }
    return {};
}

} // namespace marey::eval
