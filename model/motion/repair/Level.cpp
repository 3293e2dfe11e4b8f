#include "model/motion/repair/Feet.h"

#include <algorithm>

namespace marey::motion::repair {

namespace {

/// A steeper floor is a ramp, and no error of calibration.
constexpr double steepest = 0.09;

/// Where the feet stand, every tenth of a second, with their height over the floor as Y.
std::vector<Vector3> footholds(const Subject &subject, const Feet &feet)
{
    const std::vector<Contact> contacts = contactsOf(subject, feet);
    const std::vector<bool> raised = onPlatforms(subject, feet, contacts);
    std::vector<Vector3> places;
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Foot &foot = feet.sides[contacts[at].side];
        const FrameRange frames = contacts[at].frames;
        const int stride = subject.framesIn(0.1);
        for (int frame = frames.first + (frames.count() - 1) % stride / 2; !raised[at] && frame <= frames.last;
             frame += stride)
            places.emplace_back(foot.lowest(frame).x(), foot.heights[frame], foot.lowest(frame).z());
    }
    return places;
}

/// The plane through `point` that rises by `slope` for each metre.
struct Plane {
    Vector3 point = Vector3::Zero();
    Vector3 slope = Vector3::Zero();

    double heightOf(const Vector3 &place) const { return place.y() - point.y() - slope.dot(place - point); }

    /// The median of the places' heights over it, or of their distances.
    double usual(const std::vector<Vector3> &places, bool isDistance) const
    {
        std::vector<double> heights(places.size());
        std::ranges::transform(places, heights.begin(), [&](const Vector3 &place) {
            return isDistance ? std::abs(heightOf(place)) : heightOf(place);
        });
        return quantile(std::move(heights), 0.5);
    }
};

/// The plane of least absolute error, which a few bad steps do not move. It only slopes in directions in which the
/// places are spread further than `spread`.
Plane fitted(const std::vector<Vector3> &places, double spread)
{
    Plane plane;
    for (const Vector3 &place : places)
        plane.point += onGround(place) / static_cast<double>(places.size());
    kinematics::Matrix3 scatter = kinematics::Matrix3::Zero();
    for (const Vector3 &place : places)
        scatter += onGround(place - plane.point) * onGround(place - plane.point).transpose() / places.size();
    const double angle = std::atan2(2 * scatter(0, 2), scatter(0, 0) - scatter(2, 2)) / 2;
    const std::array axes{Vector3(std::cos(angle), 0, std::sin(angle)), Vector3(-std::sin(angle), 0, std::cos(angle))};

    for (int round = 0; round < 20; ++round) {
        plane.point.y() += plane.usual(places, false);
        for (const Vector3 &axis : axes) {
            if (axis.dot(scatter * axis) <= spread * spread)
                continue;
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

} // namespace

bool level(Subject &subject, double floor, double leastGain)
{
    const Feet feet(subject, floor);
    std::vector<Vector3> places = footholds(subject, feet);
    if (places.empty()) {
        // One who never stands is only lifted out of the floor.
        const double low = std::min(quantile(feet.sides[0].heights, 0.1), quantile(feet.sides[1].heights, 0.1));
        places.emplace_back(0, std::min(low, 0.0), 0);
    }
    Plane plane = fitted(places, std::numeric_limits<double>::infinity());
    if (const Plane tilted = fitted(places, 0.35 * subject.scale);
        tilted.slope.norm() < steepest && tilted.usual(places, true) < 0.9 * plane.usual(places, true))
        plane = tilted;
    if (Plane().usual(places, true) - plane.usual(places, true) <= leastGain)
        return false;

    const Quaternion tilt = fromSpin((Vector3::UnitY() - plane.slope).normalized().cross(Vector3::UnitY()));
    const Vector3 pivot = plane.point + floor * Vector3::UnitY();
    const Skeleton &skeleton = subject.rig.skeleton;
    const int mover = moverOf(subject.rig, subject.take);
    std::vector<Quaternion> turns;
    turns.reserve(subject.take.frames.size());
    WorldPose world;
    for (LocalPose &pose : subject.take.frames) {
        world.set(skeleton, pose);
        const Quaternion was = pose.turns[mover];
        const Vector3 place = pivot + tilt * (world.places[mover] - pivot) - plane.point.y() * Vector3::UnitY();
        setInWorld(skeleton, world, mover, place, tilt * world.turns[mover], pose);
        turns.push_back(std::exchange(pose.turns[mover], was));
    }
    subject.setTurns(mover, 0, turns);
    return true;
}

} // namespace marey::motion::repair
