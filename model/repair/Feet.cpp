#include "model/repair/Feet.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// An adult's ankle is this many metres over the sole.
constexpr double ankleHeight = 0.07;

/// The steady movement of the feet while they are lowest, if both have it and the body stays where it is.
Vector3 beltOf(const Subject &subject, const std::array<Foot, 2> &feet)
{
    const int steps = subject.frameCount() - 1;
    if (steps < 4)
        return Vector3::Zero();
    const int span = std::min(subject.framesIn(0.05), steps);
    std::array<Vector3, 2> usual;
    std::vector<double> strays;
    for (int side = 0; side < 2; ++side) {
        const Foot &foot = feet[side];
        const double low = quantile(foot.heights, 0.3);
        std::array<std::vector<double>, 2> moves;
        for (int frame = 0; frame <= steps; ++frame) {
            if (foot.heights[frame] > low)
                continue;
            const int from = std::clamp(frame - span / 2, 0, steps - span);
            const std::vector<Vector3> &track = foot.tracks[foot.tracks.size() / 2];
            moves[0].push_back((track[from + span].x() - track[from].x()) / span);
            moves[1].push_back((track[from + span].z() - track[from].z()) / span);
        }
        usual[side] = {quantile(moves[0], 0.5), 0, quantile(moves[1], 0.5)};
        for (std::size_t at = 0; at < moves[0].size(); ++at)
            strays.push_back((Vector3(moves[0][at], 0, moves[1][at]) - usual[side]).norm());
    }
    const Vector3 belt = (usual[0] + usual[1]) / 2;
    const Vector3 travel = onGround(feet[0].hips.back() - feet[0].hips.front()) / steps;
    const bool isInPlace = belt.norm() * subject.motion.fps > 0.15 * subject.scale &&
                           travel.norm() < 0.3 * belt.norm() && (usual[0] - usual[1]).norm() < belt.norm() &&
                           quantile(strays, 0.5) < belt.norm();
    return isInPlace ? belt : Vector3::Zero();
}

} // namespace

const Vector3 &Foot::lowest(int frame) const
{
    return (*std::ranges::min_element(tracks, {}, [&](const auto &track) { return track[frame].y(); }))[frame];
}

Feet::Feet(const Subject &subject, double floor)
{
    const Skeleton &skeleton = subject.skeleton;
    std::array<std::vector<int>, 2> bones;
    for (int side = 0; side < 2; ++side) {
        sides[side].ankle = subject.skeleton.humanoid.legs[side].end;
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            if (isWithin(skeleton, bone, sides[side].ankle))
                bones[side].push_back(bone);
        }
        sides[side].tracks.resize(bones[side].size());
    }
    forEachPose(subject.skeleton, subject.motion, [&](int frame, const ModelPose &model) {
        for (int side = 0; side < 2; ++side) {
            Foot &foot = sides[side];
            for (std::size_t at = 0; at < bones[side].size(); ++at)
                foot.tracks[at].push_back(model.positions[bones[side][at]]);
            const bool endsAtAnkle = subject.levers[foot.ankle] < 0.02 * subject.scale;
            foot.heights.push_back(foot.lowest(frame).y() - floor - (endsAtAnkle ? ankleHeight * subject.scale : 0));
            foot.hips.push_back(model.positions[subject.skeleton.humanoid.legs[side].upper]);
        }
    });
    belt = beltOf(subject, sides);
}

Vector3 Feet::slip(int side, int frame, double band) const
{
    const auto heightOf = [&](const std::vector<Vector3> &track) {
        return (track[frame].y() + track[frame + 1].y()) / 2;
    };
    const double low = heightOf(*std::ranges::min_element(sides[side].tracks, {}, heightOf));
    std::optional<Vector3> least;
    for (const std::vector<Vector3> &track : sides[side].tracks) {
        const Vector3 move = onGround(track[frame + 1] - track[frame]) - belt;
        if (heightOf(track) <= low + band && (!least || move.squaredNorm() < least->squaredNorm()))
            least = move;
    }
    return least.value_or(Vector3::Zero());
}

} // namespace marey::animation::repair
