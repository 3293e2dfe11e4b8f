#include "model/contacts/FootMotion.h"

#include "model/animation/Smooth.h"

namespace marey::animation::detector {

namespace {

/// A foot that is slower than this, in metres a second, is not on its way anywhere.
constexpr double creepSpeed = 0.05;
/// Metres against the other foot. A capture's own errors seldom move a planted foot as far as the first; with a lift,
/// the second is enough for a step.
constexpr double leastSlide = 0.05;
constexpr double leastStep = 0.02;
constexpr double leastLift = 0.008;

/// A foot that keeps still while the body moves over it stands on something, however high that is.
void findFootholds(const BodyTracks &tracks, const FootTrack &foot, FootMotion &motion)
{
    const auto isStill = [&](int step) {
        return motion.isSlow[step] && std::max(motion.speeds[step], motion.climbs[step]) < 0.6 * restSpeed;
    };
    for (const FrameRange run : runsOf(tracks.allSteps(), isStill)) {
        const auto extent = [&](const Positions &point) {
            Positions places(point.begin() + run.first, point.begin() + run.last + 2);
            for (int at = 0; at < std::ssize(places); ++at)
                places[at] -= at * tracks.belt;
            return extentOf(places) / tracks.scale;
        };
        const double own = extent(*std::ranges::min_element(foot.points, {}, extent));
        if (run.count() >= tracks.framesIn(0.12) && extent(foot.hips) > std::max(0.05, 3 * own))
            std::fill_n(motion.mayBear.begin() + run.first, run.count(), true);
    }
}

/// With the steps on either side in which the foot is still gathering speed, or losing it.
FrameRange withTails(FrameRange steps, const FootMotion &own, const FootMotion &other)
{
    const auto isTail = [&](int step, int inner) {
        return step >= 0 && step < std::ssize(own.speeds) && own.speeds[step] < own.speeds[inner] &&
               own.speeds[step] > std::max(creepSpeed / 10, 1.5 * other.speeds[step]);
    };
    while (isTail(steps.first - 1, steps.first))
        --steps.first;
    while (isTail(steps.last + 1, steps.last))
        ++steps.last;
    return steps;
}

/// Metres across the way that these velocities lead.
template <typename Velocity>
double wayOf(const BodyTracks &tracks, FrameRange steps, const Velocity &velocity)
{
    Positions way{Vector3::Zero()};
    for (int step = steps.first; step <= steps.last; ++step)
        way.emplace_back(way.back() + velocity(step) / tracks.fps);
    return extentOf(way);
}

} // namespace

FootMotion::FootMotion(const BodyTracks &tracks, int side)
{
    const FootTrack &foot = tracks.feet[side];
    const int steps = tracks.frameCount - 1;
    const int radius = static_cast<int>(std::min<double>(0.035 * tracks.fps, steps));
    // At a low rate a wider blur smears a landing, and a narrow one lets noise break up a contact; the slower counts.
    const int calming = radius < 2 ? radius + 1 : radius;
    const double toSpeed = tracks.fps / tracks.scale;
    const auto slower = [](const Vector3 &a, const Vector3 &b) { return b.squaredNorm() < a.squaredNorm() ? b : a; };
    const auto velocitiesOf = [&](const Positions &point) {
        std::vector<Vector3> moves(steps);
        for (int step = 0; step < steps; ++step)
            moves[step] = (onGround(point[step + 1] - point[step]) - tracks.belt) * toSpeed;
        std::ranges::transform(blurred(moves, radius), blurred(moves, calming), moves.begin(), slower);
        return moves;
    };

    velocities = velocitiesOf(foot.ankles());
    for (const Positions &point : std::span(foot.points).subspan(1))
        std::ranges::transform(velocities, velocitiesOf(point), velocities.begin(), slower);
    const std::vector<Vector3> travel = velocitiesOf(foot.hips);
    const std::vector<double> own = blurred(foot.heights, radius);
    const std::vector<double> other = blurred(tracks.feet[1 - side].heights, radius);
    const std::vector<double> calm = blurred(foot.heights, calming);
    for (int step = 0; step < steps; ++step) {
        const double speed = speeds.emplace_back(velocities[step].norm());
        climbs.push_back(std::min(std::abs(own[step + 1] - own[step]), std::abs(calm[step + 1] - calm[step])) *
                         toSpeed);
        const double height = heights.emplace_back((own[step] + own[step + 1]) / 2 / tracks.scale);
        const double extension = tracks.extension(side, step);
        const bool isLow = height - (other[step] + other[step + 1]) / 2 / tracks.scale < unevenness;
        isSlow.push_back(speed < std::max(slideSpeed, 0.45 * travel[step].norm()) && extension > 0.3);
        mayBear.push_back(isSlow[step] && isLow);
        mayGlide.push_back(isLow && height < highestFloat && speed < 1.2 * travel[step].norm() && extension > standing);
    }
    findFootholds(tracks, foot, *this);
}

bool isInFlight(const BodyTracks &tracks, FrameRange steps)
{
    const int middle = (steps.first + steps.last + 1) / 2;
    const int reach = std::min({tracks.framesIn(0.1), middle, tracks.frameCount - 1 - middle});
    if (steps.count() > tracks.framesIn(0.25) || reach == 0)
        return false;
    const auto height = [&](int frame) { return tracks.pelvis(frame).y(); };
    const double seconds = reach / tracks.fps;
    return (height(middle - reach) - 2 * height(middle) + height(middle + reach)) / (seconds * seconds) < -5;
}

void liftOwnMoves(const BodyTracks &tracks, const std::array<FootMotion, 2> &feet, std::array<FrameMask, 2> &isDown)
{
    for (int side = 0; side < 2; ++side) {
        const FootMotion &own = feet[side];
        const FootMotion &other = feet[1 - side];
        const auto apart = [&](int step) -> Vector3 { return own.velocities[step] - other.velocities[step]; };
        const auto leaves = [&](int step) {
            return isDown[1 - side][step] && own.speeds[step] > std::max(creepSpeed, 1.5 * other.speeds[step]);
        };
        for (const FrameRange run : runsOf(tracks.allSteps(), leaves, tracks.framesIn(0.06))) {
            const double way =
                std::min(wayOf(tracks, run, apart), wayOf(tracks, run, [&](int step) { return own.velocities[step]; }));
            const FrameRange around = widened(run, tracks.framesIn(0.1), tracks.allSteps());
            const double lift =
                quantileIn(own.heights, run, 1) - std::max(own.heights[around.first], own.heights[around.last]);
            if (way < (lift > leastLift ? leastStep : leastSlide))
                continue;
            for (const FrameRange borne :
                 runsOf(withTails(run, own, other), [&](int step) { return isDown[1 - side][step]; }))
                isDown[side].set(borne, false);
        }
    }

    // Feet that slide apart, or past each other, are both moved by their legs.
    const auto areOpposed = [&](int step) {
        return isDown[0][step] && isDown[1][step] && feet[0].velocities[step].dot(feet[1].velocities[step]) < 0 &&
               std::min(feet[0].speeds[step], feet[1].speeds[step]) > creepSpeed;
    };
    for (const FrameRange run : runsOf(tracks.allSteps(), areOpposed)) {
        const auto goesFar = [&](const FootMotion &foot) {
            return wayOf(tracks, run, [&](int step) { return foot.velocities[step]; }) > leastSlide;
        };
        if (std::ranges::all_of(feet, goesFar)) {
            isDown[0].set(run, false);
            isDown[1].set(run, false);
        }
    }
}

} // namespace marey::animation::detector
