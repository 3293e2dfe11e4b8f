#include "model/motion/walk/Splice.h"

#include <algorithm>

namespace marey::motion {

namespace {

/// A turn is flipped if most of those within these seconds of it are further away than this. No limb moves so fast.
constexpr double flipTime = 0.1;
constexpr double flipAngle = kinematics::toRadians(120);

/// The point's turn at a frame or, if that is flipped, at the nearest frame that sides with the majority.
Quaternion trustedTurn(const Take &take, int frame, std::size_t point)
{
    constexpr int widestRadius = 32;
    const int count =
        std::min(take.frameCount(), 2 * std::min(widestRadius, static_cast<int>(flipTime * take.fps)) + 1);
    const int first = std::clamp(frame - count / 2, 0, take.frameCount() - count);
    const auto isTrusted = [&](int at) {
        const auto agrees = [&](const LocalPose &other) {
            return std::abs(other.turns[point].dot(take.frames[at].turns[point])) > std::cos(flipAngle / 2);
        };
        return 2 * std::ranges::count_if(std::span(take.frames).subspan(first, count), agrees) >= count;
    };
    for (int away = 0; away < count; ++away) {
        for (const int at : {frame - away, frame + away}) {
            if (at >= first && at < first + count && isTrusted(at))
                return take.frames[at].turns[point];
        }
    }
    return take.frames[frame].turns[point];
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

Take cutCycle(const Take &take, scene::FrameRange cycle)
{
    Take part{take.fps,
              {take.frames.begin() + cycle.first, take.frames.begin() + std::min(cycle.last + 1, take.frameCount())}};
    for (int frame = 0; frame < part.frameCount(); ++frame) {
        std::vector<Quaternion> &turns = part.frames[frame].turns;
        for (std::size_t point = 0; point < turns.size(); ++point)
            turns[point] = trustedTurn(take, cycle.first + frame, point);
    }
    if (cycle.last < take.frameCount())
        return part;
    // Its step is between the last one and the first.
    const LocalPose &before = *(part.frames.end() - 2);
    LocalPose next = part.frames.back();
    for (std::size_t point = 0; point < next.turns.size(); ++point) {
        const Vector3 last = toSpin(before.turns[point].conjugate() * next.turns[point]);
        const Vector3 first = toSpin(part.frames[0].turns[point].conjugate() * part.frames[1].turns[point]);
        next.turns[point] *= fromSpin((last + first) / 2);
        next.offsets[point] += (next.offsets[point] - before.offsets[point] + part.frames[1].offsets[point] -
                                part.frames[0].offsets[point]) /
                               2;
    }
    part.frames.push_back(std::move(next));
    return part;
}

void closeSeams(Take &take)
{
    const int last = take.frameCount() - 1;
    const double span = std::min(last / 3.0, std::max(3.0, 0.08 * take.fps));
    for (std::size_t point = 0; point < take.frames[0].turns.size(); ++point) {
        closeSeam(
            last, span, [&](int frame) -> Quaternion & { return take.frames[frame].turns[point]; },
            [](const Quaternion &a, const Quaternion &b) { return toSpin(a.conjugate() * b); },
            [](Quaternion &turn, const Vector3 &by) { turn *= fromSpin(by); });
        closeSeam(
            last, span, [&](int frame) -> Vector3 & { return take.frames[frame].offsets[point]; },
            [](const Vector3 &a, const Vector3 &b) { return Vector3(b - a); },
            [](Vector3 &offset, const Vector3 &by) { offset += by; });
    }
}

} // namespace marey::motion
