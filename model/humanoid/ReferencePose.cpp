#include "model/humanoid/ReferencePose.h"

namespace marey::animation {

using kinematics::directionOr;

namespace {

Vector3 across(const std::array<Limb, 2> &limbs, const Positions &pose)
{
    return directionOr(pose[limbs[0].upper] - pose[limbs[1].upper], Vector3::Zero());
}

/// 1 for a body that is straight and square, and less the more it bends or twists.
double uprightness(const HumanoidMap &body, const Positions &pose)
{
    const Vector3 up = directionOr(between(body.arms, pose) - between(body.legs, pose), Vector3::Zero());
    double score = up.cross(across(body.legs, pose)).norm() * across(body.arms, pose).dot(across(body.legs, pose));
    for (const Limb &leg : body.legs) {
        for (const auto &[from, to] : {std::pair{leg.middle, leg.upper}, {leg.end, leg.middle}})
            score *= std::max(0.01, up.dot(directionOr(pose[to] - pose[from], Vector3::Zero())));
    }
    return score;
}

ModelPose standing(const Skeleton &skeleton, std::span<const Pose> played)
{
    constexpr double standsWell = 0.6;
    ModelPose best(skeleton, skeleton.reference());
    const auto score = [&](const ModelPose &pose) { return uprightness(skeleton.humanoid, pose.positions); };
    for (const Pose &pose : score(best) < standsWell ? played : std::span<const Pose>()) {
        if (ModelPose other(skeleton, pose); score(other) > score(best))
            best = std::move(other);
    }
    return best;
}

/// Turns the bone, and all below it, about where it starts.
void turnBranch(const Skeleton &skeleton, int top, const Quaternion &by, ModelPose &model)
{
    const Vector3 pivot = model.positions[top];
    for (int bone = top; bone < std::ssize(skeleton) && isWithin(skeleton, bone, top); ++bone) {
        model.positions[bone] = pivot + by * (model.positions[bone] - pivot);
        model.rotations[bone] = by * model.rotations[bone];
    }
}

void straighten(const Skeleton &skeleton, const Limb &limb, const Vector3 &way, ModelPose &model)
{
    for (const auto &[from, to] : {std::pair{limb.upper, limb.middle}, {limb.middle, limb.end}})
        turnBranch(skeleton, from,
                   Quaternion::FromTwoVectors(directionOr(model.positions[to] - model.positions[from], way), way),
                   model);
}

} // namespace

ReferencePose::ReferencePose(const Skeleton &skeleton, std::span<const Pose> played, Spread spread)
    : model(standing(skeleton, played))
{
    const HumanoidMap &body = skeleton.humanoid;
    const Vector3 feet = (model.positions[body.legs[0].end] + model.positions[body.legs[1].end]) / 2;
    Vector3 up = directionOr(between(body.arms, model.positions) - feet, Vector3::UnitY());
    // A body that was built standing leans a little by its anatomy, and its feet are flat as they are.
    if (int axis = 0; up.cwiseAbs().maxCoeff(&axis) > std::cos(kinematics::toRadians(12)))
        up = std::copysign(1.0, up[axis]) * Vector3::Unit(axis);
    const Vector3 forward = directionOr(across(body.legs, model.positions).cross(up), up.unitOrthogonal());
    Matrix3 axes;
    axes << up.cross(forward), up, forward;
    const Quaternion square = Quaternion(axes).conjugate();
    const Vector3 origin = between(body.legs, model.positions);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        model.positions[bone] = square * (model.positions[bone] - origin);
        model.rotations[bone] = square * model.rotations[bone];
    }

    for (int side = 0; side < 2; ++side) {
        const double out = side == 0 ? 1 : -1;
        straighten(skeleton, body.arms[side], {out * std::cos(spread.arms), -std::sin(spread.arms), 0}, model);
        const int ankle = body.legs[side].end;
        const Quaternion flat = model.rotations[ankle];
        straighten(skeleton, body.legs[side], {out * std::sin(spread.legs), -std::cos(spread.legs), 0}, model);
        turnBranch(skeleton, ankle, flat * model.rotations[ankle].conjugate(), model);
    }
}

kinematics::Transform ReferencePose::transformOf(int bone) const
{
    kinematics::Transform transform(Eigen::Translation3d(model.positions[bone]) * model.rotations[bone]);
    if (!model.stretches.empty())
        transform.linear() *= model.stretches[bone];
    return transform;
}

} // namespace marey::animation
