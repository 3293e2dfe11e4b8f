#include "model/contacts/BodyTracks.h"

#include "model/humanoid/Balance.h"

namespace marey::animation {

namespace {

/// An adult's ankle is this many metres over the sole.
constexpr double ankleOverSole = 0.07;

/// How the lowest of these points moves along the ground, per step, in the half of the steps where it is lowest.
Vector3 lowestStep(const std::vector<const Positions *> &points)
{
    std::vector<std::pair<double, Vector3>> steps;
    for (std::size_t frame = 1; frame < points.front()->size(); ++frame) {
        auto &[height, step] = steps.emplace_back(std::numeric_limits<double>::infinity(), Vector3::Zero());
        for (const Positions *point : points) {
            const Vector3 &from = (*point)[frame - 1];
            const Vector3 &to = (*point)[frame];
            if (std::max(from.y(), to.y()) < height) {
                height = std::max(from.y(), to.y());
                step = onGround(to - from);
            }
        }
    }
    std::ranges::sort(steps, {}, [](const auto &step) { return step.first; });
    steps.resize((steps.size() + 1) / 2);
    Vector3 mean = Vector3::Zero();
    for (const auto &[height, step] : steps)
        mean += step / static_cast<double>(steps.size());
    const Vector3 way = kinematics::directionOr(mean, Vector3::UnitZ());
    std::vector<double> lengths(steps.size());
    std::ranges::transform(steps, lengths.begin(), [&](const auto &step) { return step.second.dot(way); });
    return quantile(std::move(lengths), 0.5) * way;
}

/// Whether the body stays where it is, while both feet move steadily by `belt` whenever they are low.
bool walksInPlace(const BodyTracks &tracks, const Vector3 &belt)
{
    const int steps = tracks.frameCount - 1;
    const Vector3 travel = onGround(tracks.pelvis(steps) - tracks.pelvis(0)) / steps;
    if (belt.norm() * tracks.fps <= 0.15 * tracks.scale || travel.norm() >= 0.3 * belt.norm())
        return false;
    const int span = std::min(tracks.framesIn(0.05), steps);
    return std::ranges::all_of(tracks.feet, [&](const FootTrack &foot) {
        const double low = quantile(foot.heights, 0.3);
        const Positions &middle = foot.points[foot.points.size() / 2];
        std::vector<double> strays;
        for (int frame = 0; frame <= steps; ++frame) {
            const int from = std::clamp(frame - span / 2, 0, steps - span);
            if (foot.heights[frame] <= low)
                strays.push_back((onGround(middle[from + span] - middle[from]) / span - belt).norm());
        }
        return quantile(std::move(strays), 0.5) < 0.9 * belt.norm();
    });
}

void measureHeights(FootTrack &foot, double floor, double scale)
{
    const auto isAtAnkle = [&](const Positions &point) { return (point[0] - foot.ankles()[0]).norm() < 0.02 * scale; };
    const auto isAtEnd = [&](const Positions &point) {
        return isAtAnkle(point) || (point[0] - foot.points.back()[0]).norm() < 0.02 * scale;
    };
    foot.unmarkedToes = std::ranges::all_of(foot.points, isAtEnd) ? 0.04 * scale : 0;
    const double sole = std::ranges::all_of(foot.points, isAtAnkle) ? ankleOverSole * scale : 0;
    for (int frame = 0; frame < std::ssize(foot.hips); ++frame) {
        foot.heights.push_back(foot.lowest(frame).y() - floor - sole);
        foot.heelLifts.push_back(foot.ankles()[frame].y() - foot.lowest(frame).y());
    }
    // In a walk, the toes are up for about a fifth of the time and the foot is flat for a third.
    const double flat = quantile(foot.heelLifts, 0.35);
    for (double &lift : foot.heelLifts)
        lift -= flat;
}

} // namespace

double sizeOf(const HumanoidMap &body, const Positions &pose)
{
    const double size = (body.legs[0].length(pose) + body.legs[1].length(pose)) / 2 / adultLeg;
    return size > 1e-9 ? size : 1;
}

const Vector3 &FootTrack::lowest(int frame) const
{
    return (*std::ranges::min_element(points, {}, [&](const Positions &point) { return point[frame].y(); }))[frame];
}

double FootTrack::soleBelow(int frame) const
{
    return heelLifts[frame] < 0 ? -heelLifts[frame] : std::min(heelLifts[frame], unmarkedToes);
}

BodyTracks::BodyTracks(const Skeleton &skeleton, const Motion &motion, double floorHeight)
    : frameCount(motion.frameCount), fps(motion.fps), floor(floorHeight)
{
    const HumanoidMap &body = skeleton.humanoid;
    std::vector<std::pair<int, Positions *>> followed;
    for (int side = 0; side < 2; ++side) {
        FootTrack &foot = feet[side];
        foot.ankle = body.legs[side].end;
        int end = foot.ankle;
        while (end < std::ssize(skeleton) && isWithin(skeleton, end, foot.ankle))
            ++end;
        foot.points.resize(end - foot.ankle);
        for (int bone = foot.ankle; bone < end; ++bone)
            followed.emplace_back(bone, &foot.points[bone - foot.ankle]);
        followed.emplace_back(body.legs[side].upper, &foot.hips);
        followed.emplace_back(body.legs[side].middle, &foot.knees);
        if (body.hasArms())
            followed.emplace_back(body.arms[side].end, &hands[side]);
    }
    for (const auto &[bone, track] : followed)
        track->resize(frameCount);
    centresOfMass.resize(frameCount);
    forEachPose(skeleton, motion, [&](int frame, const ModelPose &model) {
        for (const auto &[bone, track] : followed)
            (*track)[frame] = model.positions[bone];
        centresOfMass[frame] = centreOfMass(body, model.positions);
        if (body.hasArms())
            trunk += (between(body.arms, model.positions) - between(body.legs, model.positions)) / frameCount;
        if (frame == frameCount / 2)
            scale = sizeOf(body, model.positions);
    });
    for (FootTrack &foot : feet)
        measureHeights(foot, floor, scale);
    if (const Vector3 step = frameCount > 4 ? groundStep() : belt; !step.isZero(0) && walksInPlace(*this, step))
        belt = step;
}

double BodyTracks::extension(int side, int frame) const
{
    return (feet[side].hips[frame].y() - feet[side].lowest(frame).y()) / (adultLeg * scale);
}

Vector3 BodyTracks::groundStep() const
{
    std::vector<const Positions *> all;
    for (const FootTrack &foot : feet) {
        for (const Positions &point : foot.points)
            all.push_back(&point);
    }
    // Keyed toes may swing lower than the standing foot, and then say the opposite of the ankles.
    const Vector3 ofFeet = lowestStep(all);
    const Vector3 ofAnkles = lowestStep({&feet[0].ankles(), &feet[1].ankles()});
    return ofFeet.dot(ofAnkles) < 0 ? ofAnkles : ofFeet;
}

} // namespace marey::animation
