#include "model/sources/walk/Postures.h"

namespace marey::animation {

namespace {

/// A foot is ahead once it leads the other by this share of a leg's length, and has turned back once it has come this
/// far.
constexpr double leadShare = 0.12;

} // namespace

Postures::Postures(const Skeleton &skeleton, const Motion &motion)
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
    int widening = 1;
    double widest = 0;
    forEachPose(skeleton, motion, [&](int frame, const ModelPose &model) {
        m_legLength = body.legs[0].length(model.positions);
        m_hips.push_back(model.positions[body.hips]);
        m_headings.push_back(headingOf(body, model.positions));
        const Quaternion unturn = yaw(-m_headings.back());
        for (int at = 0; at < std::ssize(weights); ++at) {
            const auto [bone, weight] = weights[at];
            m_places.col(frame).segment<3>(3L * at) = weight * (unturn * (model.positions[bone] - m_hips.back()));
        }

        const Vector3 apart =
            unturn * (model.positions[body.legs[0].end] - model.positions[body.legs[1].end]) / m_legLength;
        const int now = std::abs(apart.z()) <= leadShare ? leader : apart.z() > 0 ? 1 : -1;
        m_passes.push_back((frame > 0 ? m_passes.back() : 0) + (now * leader < 0 ? 1 : 0));
        leader = now;

        const bool turnsBack = frame > 0 && widening * (widest - apart.x()) > 1.5 * leadShare;
        m_sideSteps.push_back((frame > 0 ? m_sideSteps.back() : 0) + (turnsBack ? 1 : 0));
        widening *= turnsBack ? -1 : 1;
        widest = frame == 0 || widening * (apart.x() - widest) > 0 ? apart.x() : widest;
    });
}

Vector3 Postures::travel(FrameRange frames) const
{
    // The hips twist one way and then the other with each step.
    const double middle = m_headings[(frames.first + frames.last) / 2];
    const double heading = middle + wrapped(m_headings[frames.first] + turn(frames) / 2 - middle) / 2;
    return yaw(-heading) * onGround(m_hips[frames.last] - m_hips[frames.first]);
}

double Postures::spread(FrameRange frames) const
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

double Postures::framesToClose() const
{
    const int last = count() - 1;
    const int span = std::max(1, count() / 40);
    const Eigen::VectorXd step =
        (m_places.col(span) - m_places.col(0) + m_places.col(last) - m_places.col(last - span)) / (2 * span);
    return (m_places.col(0) - m_places.col(last)).dot(step) / (step.squaredNorm() + 1e-18);
}

} // namespace marey::animation
