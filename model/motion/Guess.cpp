#include "model/motion/Guess.h"

#include "model/motion/Units.h"

#include <algorithm>
#include <cmath>

namespace marey::motion {

namespace {

/// The ankle's height over the sole, as a share of the stature.
constexpr double ankleShare = 0.04;

/// From the feet to the shoulders: of unit length when standing straight, and shorter when folded.
Vector3 stance(const Body &body, const Pose &pose, double height)
{
    const Vector3 feet = (pose[body.legs[0].end] + pose[body.legs[1].end]) / 2;
    const Vector3 upwards = between(body.hasArms() ? body.arms : body.legs, pose) - feet;
    return upwards / std::max(upwards.norm(), 0.5 * height);
}

/// The direction of the trunk, which stays upright in one who sits or kneels.
Vector3 bearing(const Body &body, const Pose &pose, double height)
{
    if (!body.hasArms())
        return stance(body, pose, height);
    return (between(body.arms, pose) - between(body.legs, pose)).normalized();
}

bool touchesFloor(int first, const Body &body, const Pose &pose, int axis, double height)
{
    double lowest = pose[first][axis];
    for (int point = first; point < std::ssize(pose); ++point)
        lowest = std::min(lowest, pose[point][axis]);
    return lowest > -0.04 * height && lowest < 0.08 * height && between(body.legs, pose)[axis] > 0.02 * height;
}

} // namespace

double guessUnit(const Skeleton &skeleton, double statureInUnits)
{
    const auto fits = [&](double unit, double least, double most) {
        return statureInUnits * unit >= least && statureInUnits * unit <= most;
    };
    // No two named units fit one adult. CMU's rig also came on children and on giants, whom others would fit.
    const auto isCmu = [](const Point &point) { return point.name.compare(u"lhipjoint", Qt::CaseInsensitive) == 0; };
    if (fits(cmuUnit, 1.15, 2.3) && std::ranges::any_of(skeleton, isCmu))
        return cmuUnit;
    for (const NamedUnit &unit : namedUnits) {
        if (fits(unit.metres, 1.3, 2.1))
            return unit.metres;
    }
    return QString::number(1.75 / statureInUnits, 'g', 2).toDouble();
}

double defaultUnit(Poses poses, double scale)
{
    double size = 0;
    for (const Pose &pose : poses) {
        Eigen::AlignedBox3d box;
        for (const Vector3 &point : pose)
            box.extend(point);
        size = std::max(size, pose.empty() ? 0 : box.diagonal().norm() / scale);
    }
    return size > 0 && size < 3 ? 1 : size > 1000 ? 0.001 : 0.01;
}

int guessUpAxis(const Body &body, Poses poses, const Pose &rest)
{
    const double height = stature(body, poses);
    // Points before the hips are markers, which may stay on the floor or at the origin.
    const int first = std::max(body.hips, 0);
    const auto evidence = [&](int axis) {
        double sum = 0;
        for (const Pose &pose : poses) {
            sum += (stance(body, pose, height)[axis] + bearing(body, pose, height)[axis]) / 2;
            sum += touchesFloor(first, body, pose, axis, height) ? 1.2 : 0;
        }
        return sum / static_cast<double>(poses.size()) + 0.15 * stance(body, rest, height)[axis];
    };
    return evidence(2) > evidence(1) ? 2 : 1;
}

bool isTPose(const Body &body, const Pose &pose)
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

bool startsWithLoneTPose(const Body &body, Poses firstFrames)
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

double floorHeight(const Skeleton &skeleton, const Body &body, Poses poses)
{
    std::vector<int> soles;
    for (int point = 0; point < std::ssize(skeleton); ++point) {
        const auto isOn = [&](const Limb &leg) { return isWithin(skeleton, point, leg.end); };
        if (!body.hasLegs() || std::ranges::any_of(body.legs, isOn))
            soles.push_back(point);
    }
    const double height = stature(body, poses);
    const auto isAnAnkle = [&](int point) {
        const auto isAt = [&](const Limb &leg) { return (poses[0][point] - poses[0][leg.end]).norm() < 0.01 * height; };
        return std::ranges::any_of(body.legs, isAt);
    };
    const bool endsAtAnkles = body.hasLegs() && std::ranges::all_of(soles, isAnAnkle);

    std::vector<double> lowest;
    for (const Pose &pose : poses)
        lowest.push_back(pose[std::ranges::min(soles, {}, [&](int point) { return pose[point].y(); })].y());
    return quantile(std::move(lowest), 0.1) - (endsAtAnkles ? ankleShare * height : 0);
}

} // namespace marey::motion
