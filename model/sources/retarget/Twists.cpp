#include "model/sources/retarget/Twists.h"

#include "model/animation/Smooth.h"

namespace marey::animation::retarget {

namespace {

/// The joint `first` and the twist joints between it and `next`, each with the middle of its stretch, from 0 to 1.
std::vector<std::pair<int, double>> stretchesOf(const Figure &figure, int first, int next)
{
    const Skeleton &skeleton = figure.skeleton();
    const Positions &pose = figure.positions();
    const Vector3 along = pose[next] - pose[first];
    std::vector<std::pair<int, double>> starts{{first, 0}};
    for (int bone = first + 1; bone < std::ssize(skeleton) && isWithin(skeleton, bone, first); ++bone) {
        const double share = (pose[bone] - pose[first]).dot(along) / along.squaredNorm();
        const bool isOnLine =
            share > -0.01 && share < 0.95 && (pose[bone] - pose[first] - share * along).norm() < 0.08 * along.norm();
        // A copy of the joint, as a second skin has, carries no further joint.
        const bool leadsOn = bone + 1 < std::ssize(skeleton) && skeleton[bone + 1].parent == bone &&
                             (pose[bone + 1] - pose[bone]).norm() > 0.01 * along.norm() && skeleton[bone + 1].isJoint();
        if (skeleton[bone].isJoint() && !isWithin(skeleton, bone, next) && isOnLine && (share > 1e-3 || leadsOn))
            starts.emplace_back(bone, std::max(share, 0.0));
    }
    std::vector<std::pair<int, double>> middles;
    for (const auto &[bone, start] : starts) {
        double end = 1;
        for (const auto &[other, share] : starts)
            end = share > start + 0.05 ? std::min(end, share) : end;
        middles.emplace_back(bone, (start + end) / 2);
    }
    return middles;
}

} // namespace

Twists::Twists(const Figure &figure) : m_isTurned(figure.skeleton().size())
{
    const Skeleton &skeleton = figure.skeleton();
    for (const auto *limbs : {&figure.body().arms, &figure.body().legs}) {
        for (const Limb &limb : *limbs) {
            if (figure.isStiff(limb))
                continue;
            const Vector3 axis = (figure.positions()[limb.end] - figure.positions()[limb.upper]).normalized();
            // Whatever carries the elbow keeps all of the roll, and those nearer the shoulder give some of it back.
            Segment upper{skeleton[limb.upper].parent, limb.upper, axis, stretchesOf(figure, limb.upper, limb.middle)};
            for (auto &[bone, share] : upper.shares)
                share = bone == skeleton[limb.middle].parent ? 0 : share - 1;
            Segment lower{limb.middle, limb.end, axis, stretchesOf(figure, limb.middle, limb.end)};
            m_isTurned[limb.middle] = true;
            if (upper.shares.size() > 1)
                m_segments.push_back(std::move(upper));
            if (skeleton[limb.end].isJoint() && (lower.shares.size() > 1 || limbs == &figure.body().arms))
                m_segments.push_back(std::move(lower));
        }
    }
    for (const Segment &segment : m_segments) {
        for (const auto &[bone, share] : segment.shares)
            m_isTurned[bone] = true;
        m_isTurned[segment.outer] = true;
    }
}

void Twists::spread(ModelPose &model)
{
    constexpr double turn = 2 * std::numbers::pi;
    for (Segment &segment : m_segments) {
        const Quaternion relative = model.rotations[segment.inner].conjugate() * model.rotations[segment.outer];
        segment.roll = std::fmod(
            segment.roll + wrapped(2 * std::atan2(relative.vec().dot(segment.axis), relative.w()) - segment.roll),
            turn);
        // A whole turn is none, so the spread unwinds on the way there.
        const double spread = segment.roll * ease(std::abs(segment.roll), turn, 0.55 * turn);
        for (const auto &[bone, share] : segment.shares)
            model.rotations[bone] *= fromRotationVector(share * spread * segment.axis);
    }
}

} // namespace marey::animation::retarget
