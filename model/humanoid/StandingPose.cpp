#include "model/humanoid/StandingPose.h"

#include <numeric>

namespace marey::animation {

namespace {

using kinematics::directionOr;

/// The least uprightness of a body that stands.
constexpr double standsWell = 0.6;

Vector3 across(const std::array<Limb, 2> &limbs, const Positions &pose)
{
    return directionOr(pose[limbs[0].upper] - pose[limbs[1].upper], Vector3::Zero());
}

/// 1 for a body that is straight and square, and less the more it bends or twists.
double uprightness(const Skeleton &skeleton, const Pose &local)
{
    const HumanoidMap &body = skeleton.humanoid;
    const Positions pose = ModelPose(skeleton, local).positions;
    const Vector3 up = directionOr(between(body.arms, pose) - between(body.legs, pose), Vector3::Zero());
    double score = up.cross(across(body.legs, pose)).norm() * across(body.arms, pose).dot(across(body.legs, pose));
    for (const Limb &leg : body.legs) {
        for (const auto &[from, to] : {std::pair{leg.middle, leg.upper}, {leg.end, leg.middle}})
            score *= std::max(0.01, up.dot(directionOr(pose[to] - pose[from], Vector3::Zero())));
    }
    return score;
}

} // namespace

bool isBuiltStanding(const Skeleton &skeleton)
{
    const HumanoidMap &body = skeleton.humanoid;
    const Positions pose = ModelPose(skeleton, skeleton.reference()).positions;
    const Vector3 left = across(body.legs, pose);
    const auto areAlike = [&](const std::array<Limb, 2> &limbs) {
        return std::ranges::all_of(std::array{&Limb::middle, &Limb::end}, [&](int Limb::*joint) {
            const auto wayOf = [&](const Limb &limb) { return (pose[limb.*joint] - pose[limb.upper]).normalized(); };
            const Vector3 right = wayOf(limbs[1]);
            return wayOf(limbs[0]).dot(right - 2 * right.dot(left) * left) > std::cos(kinematics::toRadians(15));
        });
    };
    return uprightness(skeleton, skeleton.reference()) >= standsWell && areAlike(body.arms) && areAlike(body.legs);
}

Pose standingPose(const Skeleton &skeleton, std::span<const Pose> played)
{
    std::vector<double> weights;
    for (const Pose &pose : played)
        weights.push_back(std::pow(std::max(uprightness(skeleton, pose), 0.01), 2));
    const double total = std::reduce(weights.begin(), weights.end());
    Pose mean = played[std::ranges::max_element(weights) - weights.begin()];
    const bool isHeap = uprightness(skeleton, skeleton.reference()) < standsWell;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        // The joints that carry the body stay as they are in the best pose, since it may face any way.
        if (isWithin(skeleton, skeleton.humanoid.hips, bone))
            continue;
        Eigen::Vector4d turns = Eigen::Vector4d::Zero();
        mean.translations[bone].setZero();
        for (std::size_t at = 0; at < played.size(); ++at) {
            const Quaternion &rotation = played[at].rotations[bone];
            turns += std::copysign(weights[at], rotation.dot(mean.rotations[bone])) * rotation.coeffs();
            mean.translations[bone] += weights[at] / total * played[at].translations[bone];
        }
        mean.rotations[bone].coeffs() = turns.normalized();
        // In a heap, only the joints at which limbs leave the trunk are far from neutral.
        const Quaternion &own = skeleton.reference().rotations[bone];
        if (isHeap && own.angularDistance(mean.rotations[bone]) < kinematics::toRadians(35))
            mean.rotations[bone] = own;
    }
    return mean;
}

} // namespace marey::animation
