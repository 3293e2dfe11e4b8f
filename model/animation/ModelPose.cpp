#include "model/animation/ModelPose.h"

namespace marey::animation {

namespace {

[[gnu::noinline]] Quaternion hingeRotation(const Bone::Hinge &hinge, const Pose &local)
{
    return fromRotationVector(kinematics::toRadians(local.extras[hinge.extra]) * hinge.axis);
}

/// The half turn that a scale with mixed signs holds. Without it, the scale mirrors all three axes or none, which is
/// the same under any rotation.
Quaternion halfTurnIn(const Vector3 &scale)
{
    const Eigen::Array3i isNegative = (scale.array() < 0).cast<int>();
    const int count = isNegative.sum();
    Quaternion turn = Quaternion::Identity();
    if (count == 1 || count == 2)
        turn.coeffs() << (count == 1 ? isNegative : Eigen::Array3i(1 - isNegative)).cast<double>(), 0;
    return turn;
}

[[gnu::noinline]] Matrix3 stretchBelow(const Matrix3 &above, const Quaternion &rotation, const Vector3 &scale)
{
    const Matrix3 turn = rotation.toRotationMatrix();
    return Matrix3(turn.transpose()) * Matrix3(above * turn) * scale.asDiagonal();
}

} // namespace

void ModelPose::resize(const Skeleton &skeleton)
{
    positions.resize(skeleton.size());
    rotations.resize(skeleton.size());
    stretches.resize(skeleton.rest.scales.size());
}

void ModelPose::set(const Skeleton &skeleton, const Pose &local)
{
    resize(skeleton);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone)
        update(skeleton, local, bone);
}

[[gnu::flatten]] void ModelPose::update(const Skeleton &skeleton, const Pose &local, int bone)
{
    const int parent = skeleton[bone].parent;
    Vector3 translation = local.translations[bone];
    Quaternion rotation = local.rotations[bone];
    if (skeleton[bone].hinge) [[unlikely]]
        rotation *= hingeRotation(*skeleton[bone].hinge, local);
    if (!stretches.empty()) [[unlikely]] {
        const Matrix3 above = parent == noBone ? Matrix3::Identity() : stretches[parent];
        translation = above * translation;
        const Vector3 &scale = local.scales[bone];
        if (scale.minCoeff() < 0) {
            rotation *= halfTurnIn(scale);
            stretches[bone] = stretchBelow(above, rotation, std::copysign(1.0, scale.prod()) * scale.cwiseAbs());
        } else {
            stretches[bone] = stretchBelow(above, rotation, scale);
        }
    }
    const Quaternion &outer = parent == noBone ? skeleton.upright : rotations[parent];
    positions[bone] = parent == noBone ? outer * translation : Vector3(positions[parent] + outer * translation);
    rotations[bone] = outer * rotation;
}

Matrix3 ModelPose::toParent(const Skeleton &skeleton, int bone) const
{
    const int parent = skeleton[bone].parent;
    Matrix3 back = (parent == noBone ? skeleton.upright : rotations[parent]).conjugate().toRotationMatrix();
    // Below a scale of zero no translation has any effect.
    if (parent != noBone && !stretches.empty() && std::isnormal(stretches[parent].determinant()))
        back = Matrix3(stretches[parent].inverse()) * back;
    return back;
}

[[gnu::flatten]] Quaternion ModelPose::localRotation(const Skeleton &skeleton, const Pose &local, int bone,
                                                     const Quaternion &rotation) const
{
    const Quaternion &outer = skeleton[bone].parent == noBone ? skeleton.upright : rotations[skeleton[bone].parent];
    Quaternion own = outer.conjugate() * rotation;
    if (!local.scales.empty() && local.scales[bone].minCoeff() < 0) [[unlikely]]
        own *= halfTurnIn(local.scales[bone]).conjugate();
    return (skeleton[bone].hinge ? own * hingeRotation(*skeleton[bone].hinge, local).conjugate() : own).normalized();
}

void setInModel(const Skeleton &skeleton, const ModelPose &model, int bone, const Vector3 &position,
                const Quaternion &rotation, Pose &local)
{
    const int parent = skeleton[bone].parent;
    local.translations[bone] =
        model.toParent(skeleton, bone) * (parent == noBone ? position : Vector3(position - model.positions[parent]));
    local.rotations[bone] = model.localRotation(skeleton, local, bone, rotation);
}

std::vector<ModelPose> modelPoses(const Skeleton &skeleton, std::span<const Pose> poses)
{
    std::vector<ModelPose> all;
    all.reserve(poses.size());
    for (const Pose &pose : poses)
        all.emplace_back(skeleton, pose);
    return all;
}

} // namespace marey::animation
