#include "model/sources/walk/Cycle.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// Seconds, from a sprint to a very slow walk.
constexpr plugin::Interval cycleTimes{0.25, 4};
/// A foot is ahead once it leads the other by this share of a leg's length.
constexpr double leadShare = 0.12;
/// The most that the ends of a cycle may differ, against how far its poses differ half a cycle apart.
constexpr double worstSeam = 0.35;
constexpr int mostStartsTried = 1500;

/// A take as the places of its limbs about the hips, whichever way they face.
class Shapes
{
public:
    Shapes(const Skeleton &skeleton, const Motion &motion)
    {
        const HumanoidMap &body = skeleton.humanoid;
        std::vector<std::pair<int, double>> weights;
        for (int side = 0; side < 2; ++side) {
            const Limb &leg = body.legs[side];
            const Limb &arm = body.arms[side];
            weights.insert(weights.end(),
                           {{leg.middle, 1}, {leg.end, 1}, {leg.ball, 1}, {arm.middle, 0.5}, {arm.end, 0.5}});
        }
        weights.emplace_back(body.head, 1);
        std::erase_if(weights, [](const auto &weight) { return weight.first == noBone; });

        m_places.resize(3 * std::ssize(weights), motion.frameCount);
        int leader = 0;
        forEachPose(skeleton, motion, [&](int frame, const ModelPose &model) {
            m_headings.push_back(headingOf(body, model.positions));
            const Quaternion unturn = yaw(-m_headings.back());
            for (int at = 0; at < std::ssize(weights); ++at) {
                const auto [bone, weight] = weights[at];
                m_places.col(frame).segment<3>(3L * at) =
                    weight * (unturn * (model.positions[bone] - model.positions[body.hips]));
            }
            const double lead = (unturn * (model.positions[body.legs[0].end] - model.positions[body.legs[1].end])).z();
            const int now = std::abs(lead) <= leadShare * body.legs[0].length(model.positions) ? leader
                            : lead > 0                                                         ? 1
                                                                                               : -1;
            m_passes.push_back((frame > 0 ? m_passes.back() : 0) + (now * leader < 0 ? 1 : 0));
            leader = now;
        });
    }

    int count() const { return static_cast<int>(m_passes.size()); }
    /// How often one foot overtakes the other.
    int passes(FrameRange frames) const { return m_passes[frames.last] - m_passes[frames.first]; }
    double turn(FrameRange frames) const { return wrapped(m_headings[frames.last] - m_headings[frames.first]); }
    double squaredDistance(int a, int b) const { return (m_places.col(a) - m_places.col(b)).squaredNorm(); }

    /// The mean squared distance between poses half of these frames apart.
    double spread(FrameRange frames) const
    {
        constexpr int probes = 4;
        const int half = frames.count() / 2;
        double sum = 1e-12;
        for (int probe = 0; probe < probes; ++probe) {
            const int at = frames.first + half * probe / probes;
            sum += squaredDistance(at, at + half) / probes;
        }
        return sum;
    }

    /// The same between any two poses of the take.
    double spread() const
    {
        return 2 * (m_places.colwise() - m_places.rowwise().mean()).squaredNorm() / count() + 1e-12;
    }
    /// The mean squared size of a pose.
    double size() const { return m_places.squaredNorm() / count(); }

    /// How many frames the motion would need to get from the last pose to the first.
    double framesToClose() const
    {
        const int last = count() - 1;
        const int span = std::max(1, count() / 40);
        const Eigen::VectorXd step =
            (m_places.col(span) - m_places.col(0) + m_places.col(last) - m_places.col(last - span)) / (2 * span);
        return (m_places.col(0) - m_places.col(last)).dot(step) / (step.squaredNorm() + 1e-18);
    }

private:
    Eigen::MatrixXd m_places;
    std::vector<double> m_headings;
    std::vector<int> m_passes;
};

std::optional<FrameRange> wholeCycle(const Shapes &poses)
{
    const FrameRange all{0, poses.count() - 1};
    if (all.count() < 5)
        return std::nullopt;
    const double missing = poses.framesToClose();
    const double slack = 0.5 + 0.03 * all.count();
    // A coarse clip that stops a frame short is a frame's movement from closed.
    const double step = missing > 0.5 ? poses.squaredDistance(0, 1) : 0;
    if (missing < -slack || missing > 1 + slack ||
        poses.squaredDistance(0, all.last) > worstSeam * worstSeam * poses.spread(all) + 2 * step)
        return std::nullopt;
    return FrameRange{0, missing > 0.5 ? all.last + 1 : all.last};
}

/// How badly the ends differ, with the frames a little either side so that velocities count.
double seamOf(const Shapes &poses, FrameRange frames, int side)
{
    const int before = std::min(side, frames.first);
    const int after = std::min(side, poses.count() - 1 - frames.last);
    const double sum = poses.squaredDistance(frames.first - before, frames.last - before) +
                       poses.squaredDistance(frames.first, frames.last) +
                       poses.squaredDistance(frames.first + after, frames.last + after);
    return std::sqrt(sum / (3 * poses.spread(frames)));
}

constexpr double ruledOut = std::numeric_limits<double>::infinity();

/// The stretch of these seconds for which `cost(frames, side)` is least, where `side` is as for seamOf.
template <typename Cost>
std::optional<FrameRange> cheapest(const Shapes &poses, double fps, plugin::Interval times, const Cost &cost)
{
    const int shortest = std::max(4, static_cast<int>(times.min * fps));
    const int longest = static_cast<int>(std::ceil(times.max * fps));
    const int side = std::max(1, static_cast<int>(0.05 * fps));
    std::optional<FrameRange> best;
    double least = ruledOut;
    for (int first = 0; first < poses.count(); first += 1 + poses.count() / mostStartsTried) {
        for (int last = first + shortest; last < std::min(poses.count(), first + longest + 1); ++last) {
            if (const double own = cost(FrameRange{first, last}, side); own < least) {
                best = {first, last};
                least = own;
            }
        }
    }
    return best;
}

} // namespace

Result<> requireLegs(const HumanoidMap &body)
{
    if (body.hasLegs() && body.hips != noBone)
        return {};
    return Diagnostic{"the motion has no legs: no joints are known to be the hips, and both thighs, knees and ankles"};
}

Result<FrameRange> findCycle(const Skeleton &skeleton, const Motion &motion)
{
    if (const Result<> legs = requireLegs(skeleton.humanoid); !legs)
        return legs.error();
    const Shapes poses(skeleton, motion);
    const int passes = poses.passes({0, poses.count() - 1});
    if (const std::optional<FrameRange> whole = wholeCycle(poses); whole && passes >= 1 && passes <= 2)
        return *whole;

    const std::optional<FrameRange> best = cheapest(poses, motion.fps, cycleTimes, [&](FrameRange frames, int side) {
        const double seam = poses.passes(frames) == 2 ? seamOf(poses, frames, side) : worstSeam;
        // A cycle from a bend would limp on the straight.
        return seam < worstSeam ? seam + 0.2 * std::abs(poses.turn(frames)) : ruledOut;
    });
    if (!best)
        return Diagnostic{
            "the motion has no cycle: nowhere do a left step and a right step bring it back to the same pose"};
    return *best;
}

Result<FrameRange> findRepeat(const Skeleton &skeleton, const Motion &motion)
{
    if (Result<FrameRange> gait = findCycle(skeleton, motion); gait || !requireLegs(skeleton.humanoid))
        return gait;
    const Shapes poses(skeleton, motion);
    const double all = poses.spread();
    const std::optional<FrameRange> whole = wholeCycle(poses);
    // A take that closes is kept whole unless a part of it repeats all but exactly.
    const double worst = whole ? 0.05 : worstSeam;
    std::optional<FrameRange> best = cheapest(poses, motion.fps, {cycleTimes.min, 6}, [&](FrameRange frames, int side) {
        // It must hold the action, and not a pause in it.
        const double share = std::sqrt(poses.spread(frames) / all);
        const double seam = share > 0.4 ? seamOf(poses, frames, side) : worst;
        if (seam >= worst)
            return ruledOut;
        // A pause closes at any length, so the rhythm must also hold into the next cycle, or the last.
        double offBeat = 0;
        for (const int quarters : {1, 2, 3}) {
            const int ahead = frames.count() * quarters / 4;
            const int by = frames.last + ahead < poses.count() ? ahead : -ahead;
            offBeat += frames.first + by < 0
                           ? 0.2
                           : std::sqrt(poses.squaredDistance(frames.first + by, frames.last + by) / all);
        }
        return seam + 0.1 * offBeat + 0.01 * frames.count() / motion.fps + std::max(0.0, 0.8 - share);
    });
    best = best ? best : whole;
    // An idle never repeats, but it stirs so little that any long stretch can be closed.
    if (const double seconds = poses.count() / motion.fps; !best && all < 0.01 * poses.size())
        best = cheapest(poses, motion.fps, {std::min(3.0, 0.7 * seconds), 8}, [&](FrameRange frames, int side) {
            return seamOf(poses, frames, side) * std::sqrt(poses.spread(frames));
        });
    if (!best)
        return Diagnostic{"the motion has no cycle: nowhere does it come back to the same pose"};
    return *best;
}

} // namespace marey::animation
