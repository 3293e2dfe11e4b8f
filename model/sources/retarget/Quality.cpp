#include "model/sources/retarget/Quality.h"

namespace marey::animation::retarget {

LimbWays limbWaysOf(const HumanoidMap &body, const ModelPose &model)
{
    LimbWays ways;
    for (std::size_t at = 0; const Limb &limb : {body.arms[0], body.arms[1], body.legs[0], body.legs[1]}) {
        ways[at++] = (model.positions[limb.middle] - model.positions[limb.upper]).cast<float>().normalized();
        ways[at++] = (model.positions[limb.end] - model.positions[limb.middle]).cast<float>().normalized();
    }
    return ways;
}

Gauge::Gauge(const Body &body, const Holds &holds, double fps, int firstFrame)
    : m_body(body), m_holds(holds), m_fps(fps), m_firstFrame(firstFrame)
{}

void Gauge::addFoot(int side, const ModelPose &model)
{
    const int frame = m_firstFrame + static_cast<int>(m_path.size());
    const Limb &leg = m_body.figure.body().legs[side];
    const Sole &sole = m_body.feet[side];
    const std::vector<Hold> &holds = m_holds.feet[side];
    Tracked &foot = m_feet[side];
    m_before.swap(foot.points);
    sole.place(turnsOf(leg, model), foot.points);
    const Vector3 from = std::exchange(foot.ankle, model.positions[leg.end]);
    const float lowest = foot.points.col(1).minCoeff();
    while (foot.hold < holds.size() && holds[foot.hold].frames.last < frame)
        ++foot.hold;
    const Hold none{{frame + 1, frame + 1}};
    const Hold &next = foot.hold < holds.size() ? holds[foot.hold] : none;
    const double floor = std::min({0.0, next.ground, foot.hold > 0 ? holds[foot.hold - 1].ground : 0});
    m_sums.depth = std::max(m_sums.depth, floor - foot.ankle.y() - lowest);
    if (frame < next.frames.first || !next.glide.empty())
        return;

    const double time = (frame - m_firstFrame) / m_fps;
    if (frame == std::max(next.frames.first, m_firstFrame)) {
        foot.print = m_prints.size();
        foot.flatness = -2;
        m_prints.push_back({side, foot.ankle, foot.ankle, time});
    } else {
        const Eigen::Vector3f step = (foot.ankle - from - m_holds.belt).cast<float>();
        const auto moved = [&](int axis) { return (foot.points.col(axis) - m_before.col(axis)).array() + step[axis]; };
        const auto isDown = foot.points.col(1).array() <= lowest + static_cast<float>(0.015 * m_body.size());
        m_sums.drift += std::sqrt(isDown.select(moved(0).square() + moved(2).square(), 1e30F).minCoeff());
    }
    Footprint &print = m_prints[foot.print];
    print.to = time;
    const Quaternion &turn = model.rotations[leg.end];
    if (const double flatness = (turn * Vector3::UnitY()).y(); flatness > foot.flatness) {
        foot.flatness = flatness;
        const auto below = [&](double along) -> Vector3 {
            return onGround(foot.ankle + turn * Vector3(0, sole.box().min().y(), along)) +
                   next.ground * Vector3::UnitY();
        };
        print.heel = below(sole.box().min().z());
        print.toe = below(sole.box().max().z());
    }
}

void Gauge::add(const ModelPose &model, const LimbWays &source)
{
    addFoot(0, model);
    addFoot(1, model);
    const LimbWays own = limbWaysOf(m_body.figure.body(), model);
    for (std::size_t at = 0; at < own.size(); ++at)
        m_sums.limbError +=
            2 * std::asin(std::min((own[at] - source[at]).norm() / 2, 1.0F)) / static_cast<double>(own.size());
    m_path.emplace_back(onGround(between(m_body.figure.body().legs, model.positions)) -
                        static_cast<double>(m_path.size()) * m_holds.belt);
}

Quality Gauge::quality() const
{
    Quality made = m_sums;
    made.contacts = static_cast<int>(m_prints.size());
    made.drift /= std::max(made.contacts, 1);
    made.limbError /= static_cast<double>(m_path.size());
    // In pieces of a stride or more, so that the sway does not count.
    const std::size_t steps = m_path.size() - 1;
    const auto pieces =
        std::max<std::size_t>(1, static_cast<std::size_t>(static_cast<double>(steps) / std::max(m_fps, 1.0)));
    for (std::size_t piece = 0; piece < pieces && steps > 0; ++piece)
        made.speed += (m_path[(piece + 1) * steps / pieces] - m_path[piece * steps / pieces]).norm() * m_fps /
                      static_cast<double>(steps);
    return made;
}

} // namespace marey::animation::retarget
