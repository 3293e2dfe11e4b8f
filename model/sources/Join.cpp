#include "model/sources/Join.h"

#include "model/animation/Runs.h"

namespace marey::animation {

namespace {

/// In legs' lengths a second squared: how hard people start and stop, and how hard a limb is moved to another pose.
constexpr double easyBraking = 3.2;
constexpr double easyChange = 8;
/// Seconds: the longest fade, and the most that is cut from either motion, which is over a cycle.
constexpr double longestFade = 1.4;
constexpr double longestCut = 1.3;

/// In legs' lengths, whichever way the body faces.
struct Outline {
    Outline(const Skeleton &skeleton, const Motion &motion)
    {
        const HumanoidMap &body = skeleton.humanoid;
        const std::array bones{body.legs[0].end,    body.legs[1].end, body.legs[0].middle,
                               body.legs[1].middle, body.arms[0].end, body.arms[1].end};
        forEachPose(skeleton, motion, [&](int, const ModelPose &model) {
            const Positions &pose = model.positions;
            const double leg = body.legs[0].length(pose) + 1e-9;
            const Quaternion unturn = yaw(-headingOf(forwardOf(body, pose)));
            auto &own = limbs.emplace_back();
            for (int at = 0; at < std::ssize(bones); ++at)
                own.col(at) = bones[at] == noBone
                                  ? Vector3::Zero()
                                  : Vector3(unturn * (pose[bones[at]] - onGround(pose[body.hips])) / leg);
            hips.emplace_back(onGround(pose[body.hips]) / leg);
        });
    }

    int last() const { return static_cast<int>(hips.size()) - 1; }
    double stepAt(int first, int count) const
    {
        return (hips[first + count] - hips[first]).norm() / std::max(count, 1);
    }

    std::vector<Eigen::Matrix<double, 3, 6>> limbs;
    Positions hips;
};

} // namespace

Join findJoin(const Skeleton &skeleton, const Motion &outgoing, const Motion &incoming, double leastFade)
{
    const double fps = outgoing.fps;
    const Outline from(skeleton, outgoing);
    const Outline to(skeleton, incoming);
    const int most = std::min(from.last(), to.last());
    const auto framesOf = [&](double seconds) {
        return std::min(most, static_cast<int>(std::ceil(seconds * fps - sameTime)));
    };
    const int probe = framesOf(2 * leastFade);
    const double change = std::abs(from.stepAt(from.last() - probe, probe) - to.stepAt(0, probe)) * fps;
    const double braking = std::clamp(change / easyBraking, leastFade, longestFade);

    const int count = framesOf(braking);
    const int cuts = static_cast<int>(longestCut * fps);
    const int grain = std::max(1, static_cast<int>(fps / 60));
    int bestSkip = 0;
    int bestCut = 0;
    double bestGap = 0;
    double least = std::numeric_limits<double>::infinity();
    for (int skip = 0; skip <= std::min({cuts, to.last() - count, to.last() / 2}); skip += grain) {
        for (int cut = 0; cut <= std::min(cuts, from.last() - count); cut += grain) {
            double squares = 0;
            double widest = 0;
            for (int at = 0; at <= count; at += grain) {
                const auto gaps = (from.limbs[from.last() - cut - count + at] - to.limbs[skip + at]).eval();
                squares += gaps.leftCols<4>().squaredNorm() * grain / (count + 1);
                widest += gaps.colwise().norm().maxCoeff() * grain / (count + 1);
            }
            // Each cut loses some of a motion, and a start is more likely to matter than an end.
            if (const double cost = std::sqrt(squares) + (0.06 * cut + 0.15 * skip) / fps; cost < least)
                std::tie(bestSkip, bestCut, bestGap, least) = std::tuple(skip, cut, widest, cost);
        }
    }

    // A longer fade takes what was cut from the outgoing motion, and then starts sooner in both.
    const int more = std::max(0, framesOf(std::min(std::sqrt(6 * bestGap / easyChange), longestFade)) - count);
    const int later = std::min({more, bestCut, to.last() - bestSkip - count});
    const bool stands = std::max(from.stepAt(from.last() - probe, probe), to.stepAt(0, probe)) * fps < 0.3;
    const int sooner =
        std::min({more - later, from.last() - bestCut - count, stands ? to.last() - count - later : bestSkip});
    return {(bestCut + count + sooner) / fps, std::max(0, bestSkip - sooner) / fps, (count + later + sooner) / fps};
}

} // namespace marey::animation
