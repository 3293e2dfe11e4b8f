#include "model/contacts/Floor.h"

#include "model/animation/Smooth.h"
#include "model/contacts/Stances.h"

namespace marey::animation {

namespace {

using kinematics::toDegrees;

/// An adult's metres, as the standard deviation of the footholds along a direction. Under the first they say nothing of
/// a slope, and under the second too little to go against the body.
constexpr double leastSpread = 0.04;
constexpr double wideSpread = 0.35;
/// Degrees. A little over 30, so that a fit to a floor of 30 passes.
constexpr double steepest = 32;

/// Every tenth of a second.
Positions footholdsOf(const BodyTracks &tracks, const std::vector<Stance> &stances)
{
    Positions places;
    const int stride = tracks.framesIn(0.1);
    for (const auto &[side, frames] : stances) {
        for (int frame = frames.first + (frames.count() - 1) % stride / 2; frame <= frames.last; frame += stride)
            places.push_back(footholdAt(tracks, side, frame));
    }
    return places;
}

/// The median of the places' heights over the plane, or of their distances from it.
double usualOver(const Plane &plane, const Positions &places, bool isDistance)
{
    std::vector<double> heights(places.size());
    std::ranges::transform(places, heights.begin(), [&](const Vector3 &place) {
        return isDistance ? std::abs(plane.heightOf(place)) : plane.heightOf(place);
    });
    return quantile(std::move(heights), 0.5);
}

/// By reweighted least squares, sloping only along these axes.
Plane fittedPlane(const Positions &places, const Vector3 &centre, const std::vector<Vector3> &axes)
{
    Plane plane{centre};
    for (int round = 0; round < (axes.empty() ? 1 : 20); ++round) {
        plane.point.y() += usualOver(plane, places, false);
        for (const Vector3 &axis : axes) {
            double rise = 0;
            double run = 0;
            for (const Vector3 &place : places) {
                const double along = axis.dot(place - plane.point);
                const double weight = 1 / std::max(std::abs(plane.heightOf(place)), 0.002);
                rise += weight * along * plane.heightOf(place);
                run += weight * along * along;
            }
            plane.slope += rise / run * axis;
        }
    }
    return plane;
}

/// The mean direction from the middle of the planted feet to the centre of mass, less what makes the body speed up.
Vector3 bodyUp(const BodyTracks &tracks, const std::vector<Stance> &stances)
{
    const std::array<FrameMask, 2> planted = plantedFrames(stances, tracks.frameCount);
    const Positions &centres = tracks.centresOfMass;
    Vector3 sum = Vector3::Zero();
    for (int frame = 0; frame < tracks.frameCount; ++frame) {
        const int down = int(planted[0][frame]) + int(planted[1][frame]);
        for (int side = 0; side < 2; ++side) {
            const std::vector<Positions> &points = tracks.feet[side].points;
            for (std::size_t at = 0; planted[side][frame] && at < points.size(); ++at)
                sum += (centres[frame] - points[at][frame]) / (down * static_cast<double>(points.size()));
        }
    }
    const int last = tracks.frameCount - 1;
    const int span = std::min(tracks.framesIn(0.5), last / 2);
    const Vector3 quickening = onGround((centres[last] - centres[last - span]) - (centres[span] - centres[0])) *
                               tracks.fps * tracks.fps / std::max(1.0, 1.0 * span * (last - span));
    // A foot stays down for a little after its load has gone, which makes a body seem to lean ahead: by about this many
    // radians for each metre a second.
    constexpr double trailing = 0.016;
    const Vector3 velocity =
        (onGround(centres[last] - centres[0]) / std::max(last, 1) - tracks.belt) * tracks.fps / tracks.scale;
    return kinematics::directionOr(sum, Vector3::UnitY()) - quickening / 9.81 - trailing * velocity;
}

/// `slope` and `lean` are degrees of the floor and the body, the same way round. `spread` is in an adult's metres.
bool isAskew(double slope, double lean, double spread)
{
    // Footholds that are spread evenly span about 3.5 standard deviations.
    const double rise = 3.5 * spread * std::tan(kinematics::toRadians(slope));
    // Nobody builds a ramp so slight.
    if (spread >= wideSpread && (slope < 1.2 || (slope < 2 && rise < 0.2) || (slope < 5 && rise < 0.1)))
        return true;
    if (spread < wideSpread)
        return lean > 5 && std::abs(slope - lean) < 0.4 * lean;
    // A walker's lean is known to 2 degrees, and a runner's to 5.
    return lean > slope - std::min(0.45 * slope, 6.0) && lean < slope + 10;
}

} // namespace

double exactnessOf(const BodyTracks &tracks, const std::vector<Stance> &stances)
{
    std::vector<double> wobbles;
    wobbles.reserve(stances.size());
    for (const auto &[side, frames] : stances) {
        const std::vector<double> &heights = tracks.feet[side].heights;
        const int middle = (frames.first + frames.last) / 2;
        const int reach = frames.count() / 4;
        wobbles.push_back(
            std::abs(heights[std::max(middle - reach, 0)] - 2 * heights[middle] + heights[middle + reach]) /
            tracks.scale);
    }
    return ease(quantile(std::move(wobbles), 0.7), 0.004, 0.0015);
}

Vector3 footholdAt(const BodyTracks &tracks, int side, int frame)
{
    const FootTrack &foot = tracks.feet[side];
    return onGround(foot.lowest(frame)) + foot.heights[frame] * Vector3::UnitY();
}

FloorFit fitFloor(const BodyTracks &tracks, const std::vector<Stance> &stances, bool isFlat)
{
    const Positions places = footholdsOf(tracks, stances);
    const auto count = static_cast<double>(places.size());
    Vector3 centre = Vector3::Zero();
    for (const Vector3 &place : places)
        centre += onGround(place) / count;
    Matrix3 scatter = Matrix3::Zero();
    for (const Vector3 &place : places)
        scatter += onGround(place - centre) * onGround(place - centre).transpose() / count;
    const auto spreadAlong = [&](const Vector3 &axis) {
        return std::sqrt(std::abs(axis.dot(scatter * axis))) / tracks.scale;
    };
    const double angle = std::atan2(2 * scatter(0, 2), scatter(0, 0) - scatter(2, 2)) / 2;
    std::vector axes{Vector3(std::cos(angle), 0, std::sin(angle)), Vector3(-std::sin(angle), 0, std::cos(angle))};
    std::erase_if(axes, [&](const Vector3 &axis) { return !(spreadAlong(axis) > leastSpread); });

    const Plane sloping = fittedPlane(places, centre, axes);
    // A real body is balanced, however it holds its trunk. A keyed one may be off balance, and its trunk says more.
    const double trunkShare = tracks.trunk.isZero(0) ? 0 : 0.7 * exactnessOf(tracks, stances);
    const Vector3 up = (1 - trunkShare) * bodyUp(tracks, stances) + trunkShare * tracks.trunk.normalized();
    bool climbs = false;
    std::erase_if(axes, [&](const Vector3 &axis) {
        const Vector3 uphill = sloping.slope.dot(axis) < 0 ? Vector3(-axis) : axis;
        const double slope = toDegrees(std::atan(sloping.slope.dot(uphill)));
        const double lean = toDegrees(std::atan2(-up.dot(uphill), up.y()));
        if (slope < steepest &&
            (isAskew(slope, lean, spreadAlong(axis)) || (isFlat && spreadAlong(axis) >= wideSpread)))
            return false;
        climbs = climbs || spreadAlong(axis) >= wideSpread;
        return true;
    });

    const auto error = [&](const Plane &plane) { return usualOver(plane, places, true); };
    const Plane flat = fittedPlane(places, centre, {});
    const Plane tilted = fittedPlane(places, centre, axes);
    const Plane &best = error(tilted) < 0.9 * error(flat) ? tilted : flat;
    const bool isRamp = climbs && error(sloping) < std::min(0.03 * tracks.scale, 0.5 * error(best));
    return {best, isRamp ? toDegrees(std::atan(sloping.slope.norm())) : 0, error({}) - error(best)};
}

} // namespace marey::animation
