#include "model/sources/walk/Splice.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// A turn is flipped if most of those within these seconds of it are further away than this. No limb moves so fast.
constexpr double flipTime = 0.1;
constexpr double flipAngle = kinematics::toRadians(120);

/// The bone's turn at a frame or, if that is flipped, at the nearest frame that sides with the majority.
Quaternion trustedTurn(const Motion &motion, int frame, std::size_t bone)
{
    constexpr int widestRadius = 32;
    const int count =
        std::min(motion.frameCount, 2 * std::min(widestRadius, static_cast<int>(flipTime * motion.fps)) + 1);
    const int first = std::clamp(frame - count / 2, 0, motion.frameCount - count);
    const Series<Quaternion> &rotations = motion.rotations[bone];
    const auto isTrusted = [&](int at) {
        int agreeing = 0;
        for (int other = first; other < first + count; ++other)
            agreeing += std::abs(rotations[other].dot(rotations[at])) > std::cos(flipAngle / 2) ? 1 : 0;
        return 2 * agreeing >= count;
    };
    for (int away = 0; away < count; ++away) {
        for (const int at : {frame - away, frame + away}) {
            if (at >= first && at < first + count && isTrusted(at))
                return motion.rotations[bone][at];
        }
    }
    return motion.rotations[bone][frame];
}

/// Closes the seam of one joint's turns or offsets. `between(a, b)` is the vector that takes a to b, and `add` applies
/// one. The gap is spread over the whole cycle, and the jump in velocity over the frames near the seam.
template <typename At, typename Between, typename Add>
void closeSeam(int last, double span, const At &at, const Between &between, const Add &add)
{
    const Vector3 gap = between(at(last), at(0));
    for (int frame = 1; frame < last; ++frame)
        add(at(frame), gap * frame / last);
    at(last) = at(0);
    if (last < 8)
        return;

    // The seam's acceleration should be that of the frames beside it.
    const auto step = [&](int frame) { return between(at(frame), at(frame + 1)); };
    const Vector3 jump = (3 * (step(0) - step(last - 1)) - (step(1) - step(last - 2))) / 2;

    const auto bump = [&](int frame) { return frame < span ? frame * std::pow(1 - frame / span, 2) : 0; };
    const Vector3 size = -jump / (4 * bump(1) - bump(2));
    for (int frame = 1; frame < span; ++frame) {
        add(at(frame), size * bump(frame));
        add(at(last - frame), size * bump(frame));
    }
}

} // namespace

std::vector<Pose> cutCycle(const Motion &motion, FrameRange cycle)
{
    std::vector<Pose> part(std::min(cycle.last + 1, motion.frameCount) - cycle.first);
    for (int frame = 0; frame < std::ssize(part); ++frame) {
        motion.read(cycle.first + frame, part[frame]);
        std::vector<Quaternion> &rotations = part[frame].rotations;
        for (std::size_t bone = 0; bone < rotations.size(); ++bone)
            rotations[bone] = trustedTurn(motion, cycle.first + frame, bone);
    }
    if (cycle.last < motion.frameCount)
        return part;
    // Its step is between the last one and the first.
    const Pose &before = *(part.end() - 2);
    Pose next = part.back();
    for (std::size_t bone = 0; bone < next.rotations.size(); ++bone) {
        const Vector3 last = toRotationVector(before.rotations[bone].conjugate() * next.rotations[bone]);
        const Vector3 first = toRotationVector(part[0].rotations[bone].conjugate() * part[1].rotations[bone]);
        next.rotations[bone] *= fromRotationVector((last + first) / 2);
        next.translations[bone] += (next.translations[bone] - before.translations[bone] + part[1].translations[bone] -
                                    part[0].translations[bone]) /
                                   2;
    }
    part.push_back(std::move(next));
    return part;
}

void closeSeams(std::span<Pose> poses, double fps)
{
    const int last = static_cast<int>(poses.size()) - 1;
    const double span = std::min(last / 3.0, std::max(3.0, 0.08 * fps));
    for (std::size_t bone = 0; bone < poses[0].rotations.size(); ++bone) {
        closeSeam(
            last, span, [&](int frame) -> Quaternion & { return poses[frame].rotations[bone]; },
            [](const Quaternion &a, const Quaternion &b) { return toRotationVector(a.conjugate() * b); },
            [](Quaternion &turn, const Vector3 &by) { turn *= fromRotationVector(by); });
        closeSeam(
            last, span, [&](int frame) -> Vector3 & { return poses[frame].translations[bone]; },
            [](const Vector3 &a, const Vector3 &b) { return Vector3(b - a); },
            [](Vector3 &offset, const Vector3 &by) { offset += by; });
    }
}

} // namespace marey::animation
