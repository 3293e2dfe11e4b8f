#include "model/sources/walk/Survey.h"

#include "model/animation/Runs.h"
#include "model/sources/walk/Cycle.h"
#include "model/sources/walk/Gait.h"
#include "model/sources/walk/Idles.h"

namespace marey::animation {

namespace {

/// Speeds within this factor are alike, and directions within these radians.
constexpr double likeSpeeds = 1.3;
constexpr double likeDirections = 0.8;
/// Radians. A body that faces so nearly the way that it goes is left as it is.
constexpr double straightAhead = 0.45;

/// Besides its best cycle, a take gives only those that cost no more than this, or than that if they are much the
/// fastest so far: a run in a small room is seldom both straight and steady.
constexpr double dearestCycle = 0.3;
constexpr double dearestDash = 0.5;
constexpr double dashSpeeds = 1.45;
constexpr int mostCyclesTried = 40;

bool goAlike(const Vector3 &a, const Vector3 &b)
{
    return std::max(a.norm(), b.norm()) <= likeSpeeds * std::min(a.norm(), b.norm()) &&
           std::abs(wrapped(headingOf(a) - headingOf(b))) < likeDirections;
}

Result<FoundGait> gaitAt(const Skeleton &skeleton, const Motion &motion, const FoundCycle &cycle)
{
    FoundGait gait{.frames = cycle.frames, .loop = Loop(skeleton, motion, cycle.frames), .cost = cycle.cost};
    if (const Result<> walks = requireGait(skeleton, gait.loop); !walks)
        return walks.error();

    const HumanoidMap &body = skeleton.humanoid;
    const std::vector<ModelPose> poses = modelPoses(skeleton, gait.loop.inPlace);
    Vector3 forward = Vector3::Zero();
    double height = 0;
    double reaching = 0;
    for (const ModelPose &pose : poses) {
        forward += forwardOf(body, pose.positions);
        for (const Limb &arm : body.arms) {
            const double drop =
                arm.isWhole() ? (pose.positions[arm.upper] - pose.positions[arm.end]).y() / arm.length(pose.positions)
                              : 1;
            reaching += std::max(0.0, 0.55 - drop) / static_cast<double>(poses.size());
        }
        height += between(body.legs, pose.positions).y() / body.legs[0].length(pose.positions) /
                  static_cast<double>(poses.size());
    }
    const double facing = squaredUp(headingOf(forward), straightAhead);
    gait.loop.reseat(skeleton, gait.loop.mover, -facing);
    gait.kind = Gait(skeleton, gait.loop).isRun() ? FoundGait::Kind::Run : FoundGait::Kind::Walk;
    // A crouch, a swagger or a walk with something in its hands is second best to a plain gait.
    gait.cost += gait.kind == FoundGait::Kind::Walk ? reaching : 0;
    gait.cost += 2 * std::max(0.0, 0.95 - height) +
                 0.3 * std::abs(wrapped(headingOf(forward) - squaredUp(headingOf(forward), 1)));
    return gait;
}

} // namespace

int FoundGait::quarter() const
{
    return static_cast<int>(std::lround(direction() / (std::numbers::pi / 2)) + 4) % 4;
}

QString FoundGait::name() const
{
    constexpr std::array ways{"", " left", " back", " right"};
    return kind == Kind::Idle ? "Idle" : QString(kind == Kind::Walk ? "Walk" : "Run") + ways[quarter()];
}

bool FoundGait::isLike(const FoundGait &other) const
{
    return kind == other.kind && (kind == Kind::Idle || goAlike(speed() * loop.way, other.speed() * other.loop.way));
}

Survey::Survey(const Skeleton &skeleton, const Motion &motion, std::optional<FrameRange> cycle)
{
    const double leg = skeleton.humanoid.legs[0].length(ModelPose(skeleton, motion.pose(0)).positions);
    const std::vector<FoundCycle> cycles =
        cycle ? std::vector<FoundCycle>{{*cycle, Vector3::Zero()}} : findCycles(skeleton, motion);
    failure = {"the motion has no cycle: nowhere do a left step and a right step bring it back to the same pose"};

    FrameMask covered(motion.frameCount + 1);
    std::vector<const FoundCycle *> tried;
    std::vector<const FoundCycle *> taken;
    for (const FoundCycle &found : cycles) {
        covered.set(widened(found.frames, motion.frameCount / 1000, {0, motion.frameCount}));
        const bool isDash = std::ranges::all_of(taken, [&](const FoundCycle *other) {
            return found.velocity.norm() > dashSpeeds * other->velocity.norm();
        });
        const bool isSpare =
            !gaits.empty() && (found.cost > (isDash ? dearestDash : dearestCycle) || found.velocity.norm() < 0.4 * leg);
        const auto overlaps = [&](const FoundCycle *other) { return overlap(other->frames, found.frames); };
        const auto isLike = [&](const FoundCycle *other) { return goAlike(other->velocity, found.velocity); };
        if (isSpare || std::ssize(tried) == mostCyclesTried || std::ranges::any_of(tried, overlaps) ||
            std::ranges::any_of(taken, isLike))
            continue;
        tried.push_back(&found);
        Result<FoundGait> gait = gaitAt(skeleton, motion, found);
        if (!gait) {
            failure = tried.size() == 1 ? gait.error() : failure;
        } else if (std::ranges::none_of(gaits, [&](const FoundGait &other) { return other.isLike(*gait); })) {
            gaits.push_back(*std::move(gait));
            taken.push_back(&found);
        }
    }

    const auto share = [&] { return std::ranges::count(covered.weights(), 1.0) / (motion.frameCount + 1.0); };
    const double stepping = gaits.empty() ? 0 : share();
    const Idles idles(skeleton, motion);
    for (const FrameRange frames : idles.stretches)
        covered.set(frames);
    if (idles.calmest && (gaits.empty() || !cycle)) {
        gaits.push_back(
            {FoundGait::Kind::Idle, *idles.calmest, Loop(skeleton, motion, *idles.calmest), idles.stir + stepping});
        gaits.back().loop.stride = 0;
    }
    // A long take has starts, stops and turns between its steady parts.
    const bool isLong = motion.frameCount > 15 * motion.fps;
    isLocomotion =
        stepping > 0 ? cycle || (stepping > 0.25 && share() > (isLong ? 0.4 : 0.65)) : idles.calmest && share() > 0.85;
}

} // namespace marey::animation
