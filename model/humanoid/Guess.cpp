#include "model/humanoid/Guess.h"

#include "model/humanoid/Units.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace marey::animation {

namespace {

/// The ankle's height over the sole, as a share of the stature.
constexpr double ankleShare = 0.04;
/// The least that a body points along an axis, as a mean cosine, over a take in which it stands or sits.
constexpr double standingStraight = 0.7;

/// From the feet to the shoulders: of unit length when standing straight, and shorter when folded.
Vector3 stance(const HumanoidMap &body, const Positions &pose, double height)
{
    const Vector3 feet = (pose[body.legs[0].end] + pose[body.legs[1].end]) / 2;
    const Vector3 upwards = between(body.hasArms() ? body.arms : body.legs, pose) - feet;
    return upwards / std::max(upwards.norm(), 0.5 * height);
}

/// The direction of the trunk, which stays upright in one who sits or kneels.
Vector3 bearing(const HumanoidMap &body, const Positions &pose, double height)
{
    if (!body.hasArms())
        return stance(body, pose, height);
    return (between(body.arms, pose) - between(body.legs, pose)).normalized();
}

/// The share of the poses that rest on a floor through the origin, if `up` is up.
double shareOnFloor(const HumanoidMap &body, PositionFrames poses, const Vector3 &up, double height)
{
    const auto touches = [&](const Positions &pose) {
        // Points before the hips are markers, which may stay on the floor or at the origin.
        double lowest = std::numeric_limits<double>::infinity();
        for (int bone = std::max(body.hips, 0); bone < std::ssize(pose); ++bone)
            lowest = std::min(lowest, pose[bone].dot(up));
        return lowest > -0.04 * height && lowest < 0.08 * height && between(body.legs, pose).dot(up) > 0.02 * height;
    };
    return static_cast<double>(std::ranges::count_if(poses, touches)) / static_cast<double>(poses.size());
}

} // namespace

double guessUnit(const Skeleton &skeleton, double statureInUnits)
{
    const auto fits = [&](double unit, double least, double most) {
        return statureInUnits * unit >= least && statureInUnits * unit <= most;
    };
    // No two named units fit one adult. CMU's rig also came on children and on giants, whom others would fit.
    const auto isCmu = [](const Bone &bone) { return bone.name.compare(u"lhipjoint", Qt::CaseInsensitive) == 0; };
    if (fits(cmuUnit, 1.15, 2.3) && std::ranges::any_of(skeleton.bones, isCmu))
        return cmuUnit;
    for (const NamedUnit &unit : namedUnits) {
        if (fits(unit.metres, 1.3, 2.1))
            return unit.metres;
    }
    // A child. In inches or CMU's units, nearly any size would pass for one.
    for (const double metric : {1.0, 0.1, 0.01, 0.001}) {
        if (fits(metric, 0.9, 1.3))
            return metric;
    }
    return QString::number(1.75 / statureInUnits, 'g', 2).toDouble();
}

double defaultUnit(PositionFrames poses, double scale)
{
    double size = 0;
    for (const Positions &pose : poses) {
        Eigen::AlignedBox3d box;
        for (const Vector3 &bone : pose)
            box.extend(bone);
        size = std::max(size, pose.empty() ? 0 : box.diagonal().norm() / scale);
    }
    return size > 0 && size < 3 ? 1 : size > 1000 ? 0.001 : 0.01;
}

UpAxis guessUpAxis(const HumanoidMap &body, PositionFrames poses, const Positions &rest)
{
    const double height = stature(body, poses);
    Vector3 upwards = Vector3::Zero();
    for (const Positions &pose : poses)
        upwards += (stance(body, pose, height) + bearing(body, pose, height)) / (2 * static_cast<double>(poses.size()));
    const auto evidence = [&](const Vector3 &up) {
        return upwards.dot(up) + 1.2 * shareOnFloor(body, poses, up, height) +
               0.15 * stance(body, rest, height).dot(up);
    };
    const bool isZ = evidence(Vector3::UnitZ()) > evidence(Vector3::UnitY());
    const auto restsOnFloor = [&](const Vector3 &up) { return shareOnFloor(body, poses, up, height) >= 0.5; };
    // A handstand points along -Y too, and one who lies down may point anywhere, but they are on the floor.
    if (!restsOnFloor(isZ ? Vector3::UnitZ() : Vector3::UnitY())) {
        // Poses estimated from video have the picture's Y, which points down, and often no floor.
        if (-upwards.y() > standingStraight)
            return UpAxis::NegativeY;
        if (-upwards.z() > standingStraight && restsOnFloor(-Vector3::UnitZ()))
            return UpAxis::NegativeZ;
    }
    return isZ ? UpAxis::Z : UpAxis::Y;
}

bool isTPose(const HumanoidMap &body, const Positions &pose)
{
    if (!body.hasArms() || !body.hasLegs())
        return false;
    const auto isStraight = [&](const Limb &limb) {
        return (pose[limb.end] - pose[limb.upper]).norm() > 0.95 * limb.length(pose);
    };
    const Vector3 left = (pose[body.arms[0].upper] - pose[body.arms[1].upper]).normalized();
    const auto outwards = [&](const Limb &arm) { return (pose[arm.end] - pose[arm.upper]).normalized().dot(left); };
    return std::ranges::all_of(body.arms, isStraight) && std::ranges::all_of(body.legs, isStraight) &&
           outwards(body.arms[0]) > 0.5 && outwards(body.arms[1]) < -0.5;
}

bool startsWithLoneTPose(const HumanoidMap &body, PositionFrames firstFrames)
{
    if (firstFrames.size() < 3 || !isTPose(body, firstFrames[0]))
        return false;
    const auto handsStep = [&](std::size_t to) {
        const auto moved = [&](const Limb &arm) {
            return (firstFrames[to][arm.end] - firstFrames[to - 1][arm.end]).norm();
        };
        return (moved(body.arms[0]) + moved(body.arms[1])) / 2;
    };
    std::vector<double> later;
    for (std::size_t frame = 2; frame < firstFrames.size(); ++frame)
        later.push_back(handsStep(frame));
    return handsStep(1) > std::max(0.05 * stature(body, firstFrames), 3 * quantile(later, 0.5));
}

double floorHeight(const Skeleton &skeleton, const HumanoidMap &body, PositionFrames poses)
{
    std::vector<int> soles;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const auto isOn = [&](const Limb &leg) { return isWithin(skeleton, bone, leg.end); };
        if (!body.hasLegs() || std::ranges::any_of(body.legs, isOn))
            soles.push_back(bone);
    }
    const double height = stature(body, poses);
    const auto isAnAnkle = [&](int bone) {
        const auto isAt = [&](const Limb &leg) { return (poses[0][bone] - poses[0][leg.end]).norm() < 0.01 * height; };
        return std::ranges::any_of(body.legs, isAt);
    };
    const bool endsAtAnkles = body.hasLegs() && std::ranges::all_of(soles, isAnAnkle);

    std::vector<double> lowest;
    for (const Positions &pose : poses)
        lowest.push_back(pose[std::ranges::min(soles, {}, [&](int bone) { return pose[bone].y(); })].y());
    return quantile(std::move(lowest), 0.1) - (endsAtAnkles ? ankleShare * height : 0);
}

} // namespace marey::animation
