#include "model/repair/Feet.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// A steeper floor is a ramp, and no error of calibration.
constexpr double steepest = 0.09;

/// Where the feet stand, every tenth of a second, with their height over the floor as Y.
std::vector<Vector3> footholds(const Subject &subject, const Feet &feet)
{
    const std::vector<Contact> contacts = contactsOf(subject, feet);
    const std::vector<bool> raised = onPlatforms(subject, feet, contacts);
    std::vector<Vector3> positions;
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Foot &foot = feet.sides[contacts[at].side];
        const FrameRange frames = contacts[at].frames;
        const int stride = subject.framesIn(0.1);
        for (int frame = frames.first + (frames.count() - 1) % stride / 2; !raised[at] && frame <= frames.last;
             frame += stride)
            positions.emplace_back(foot.lowest(frame).x(), foot.heights[frame], foot.lowest(frame).z());
    }
    return positions;
}

/// The plane through `point` that rises by `slope` for each metre.
struct Plane {
    Vector3 point = Vector3::Zero();
    Vector3 slope = Vector3::Zero();

    double heightOf(const Vector3 &place) const { return place.y() - point.y() - slope.dot(place - point); }

    /// The median of the places' heights over it, or of their distances.
    double usual(const std::vector<Vector3> &positions, bool isDistance) const
    {
        std::vector<double> heights(positions.size());
        std::ranges::transform(positions, heights.begin(), [&](const Vector3 &place) {
            return isDistance ? std::abs(heightOf(place)) : heightOf(place);
        });
        return quantile(std::move(heights), 0.5);
    }
};

/// The plane of least absolute error, which a few bad steps do not move. It only slopes in directions in which the
/// places are spread further than `spread`.
Plane fitted(const std::vector<Vector3> &positions, double spread)
{
    Plane plane;
    for (const Vector3 &place : positions)
        plane.point += onGround(place) / static_cast<double>(positions.size());
    kinematics::Matrix3 scatter = kinematics::Matrix3::Zero();
    for (const Vector3 &place : positions)
        scatter += onGround(place - plane.point) * onGround(place - plane.point).transpose() / positions.size();
    const double angle = std::atan2(2 * scatter(0, 2), scatter(0, 0) - scatter(2, 2)) / 2;
    const std::array axes{Vector3(std::cos(angle), 0, std::sin(angle)), Vector3(-std::sin(angle), 0, std::cos(angle))};

    for (int round = 0; round < 20; ++round) {
        plane.point.y() += plane.usual(positions, false);
        for (const Vector3 &axis : axes) {
            if (axis.dot(scatter * axis) <= spread * spread)
                continue;
            double rise = 0;
            double run = 0;
            for (const Vector3 &place : positions) {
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
    std::vector<Vector3> positions = footholds(subject, feet);
    if (positions.empty()) {
        // One who never stands is only lifted out of the floor.
        const double low = std::min(quantile(feet.sides[0].heights, 0.1), quantile(feet.sides[1].heights, 0.1));
        positions.emplace_back(0, std::min(low, 0.0), 0);
    }
    Plane plane = fitted(positions, std::numeric_limits<double>::infinity());
    if (const Plane tilted = fitted(positions, 0.35 * subject.scale);
        tilted.slope.norm() < steepest && tilted.usual(positions, true) < 0.9 * plane.usual(positions, true))
        plane = tilted;
    if (Plane().usual(positions, true) - plane.usual(positions, true) <= leastGain)
        return false;

    const Quaternion tilt = fromRotationVector((Vector3::UnitY() - plane.slope).normalized().cross(Vector3::UnitY()));
    const Vector3 pivot = plane.point + floor * Vector3::UnitY();
    const Skeleton &skeleton = subject.skeleton;
    const int mover = moverOf(subject.skeleton, subject.motion);
    std::vector<Quaternion> rotations;
    rotations.reserve(subject.frameCount());
    Pose pose = skeleton.rest;
    forEachPose(subject.skeleton, subject.motion, [&](int frame, const ModelPose &model) {
        const Vector3 place = pivot + tilt * (model.positions[mover] - pivot) - plane.point.y() * Vector3::UnitY();
        setInModel(skeleton, model, mover, place, tilt * model.rotations[mover], pose);
        subject.motion.translations[mover].set(frame, pose.translations[mover]);
        rotations.push_back(pose.rotations[mover]);
    });
    subject.setRotations(mover, 0, rotations);
    return true;
}

} // namespace marey::animation::repair
