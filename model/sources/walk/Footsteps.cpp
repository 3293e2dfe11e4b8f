#include "model/sources/walk/Footsteps.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// Cycles either side of a rest in which both feet are down.
constexpr double settling = 0.04;
/// Radians that a standing foot may point away from the body.
constexpr double widestSplay = 0.25;

void drawIn(Placement &print, const Placement &body, double ahead, double stagger)
{
    const Vector3 middle = body.place + yaw(body.heading) * Vector3(0, 0, ahead);
    const Vector3 away = print.place - middle;
    print.place = middle + away * std::min(1.0, stagger / (away.norm() + 1e-12));
    print.heading = std::clamp(print.heading, body.heading - widestSplay, body.heading + widestSplay);
}

} // namespace

Footsteps::Footsteps(const Course &course, const std::array<StancePhases, 2> &stances, double stagger, double overlap)
{
    const std::vector<Course::Rest> &rests = course.rests();
    // A step is numbered by the half cycle that it lands at, and lasts until the next.
    for (int halves = -1; halves <= rests.back().halves; ++halves) {
        const int side = halves & 1;
        const double cycle = (halves - side) / 2.0;
        Step step{{cycle + stances[side].on, cycle + stances[side].off},
                  course.at(course.timeAt(cycle + midStance(side))).body};
        if (overlap > 0) {
            const double relieved = course.at(course.timeAt(cycle + side + stances[1 - side].still) + overlap).phase;
            step.stance.off =
                std::clamp(relieved, step.stance.off, step.stance.off + (step.stance.on + 1 - step.stance.off) / 4);
        }
        auto rest = std::ranges::lower_bound(rests, halves, {}, &Course::Rest::halves);
        for (; rest != rests.end() && rest->halves <= halves + 1; ++rest) {
            step.stance.on = std::min(step.stance.on, rest->halves / 2.0 - settling);
            step.stance.off = std::max(step.stance.off, rest->halves / 2.0 + settling);
            drawIn(step.print, rest->body, stances[side].standing, stagger);
        }
        if (!m_steps[side].empty()) {
            Step &before = m_steps[side].back();
            before.stride =
                (yaw(-(before.print.heading + step.print.heading) / 2) * (step.print.place - before.print.place)).z();
        }
        m_steps[side].push_back(step);
    }
}

Footsteps::State Footsteps::at(int side, double phase) const
{
    const std::vector<Step> &steps = m_steps[side];
    const auto next = std::ranges::upper_bound(steps.begin() + 1, steps.end(), phase, {},
                                               [](const Step &step) { return step.stance.on; });
    const auto &[stance, print, stride] = *(next - 1);
    if (phase <= stance.off || next == steps.end()) {
        const double share = std::clamp((phase - stance.on) / (stance.off - stance.on), 0.0, 1.0);
        return {print, true, share,
                std::lerp(next - 1 == steps.begin() ? 0 : (next - 2)->stride, stride, ease(share, 0.2, 0.5))};
    }

    // The foot swings along the curve that the body takes, and not across it into the other leg.
    const double share = (phase - stance.off) / (next->stance.on - stance.off);
    const Vector3 chord = next->print.place - print.place;
    const auto slope = [&](double heading) {
        const Vector3 forward = yaw(heading) * Vector3::UnitZ();
        return Vector3(forward * forward.dot(chord) + Vector3(0, chord.y(), 0));
    };
    const double along = ease(share);
    return {{hermite(print.place, slope(print.heading), next->print.place, slope(next->print.heading), along),
             std::lerp(print.heading, next->print.heading, along)},
            false,
            share,
            stride};
}

void Footsteps::appendPrints(const Course &course, int side, const Vector3 &heel, const Vector3 &toe,
                             const std::function<double(double)> &scale, std::vector<Footprint> &prints) const
{
    constexpr double ever = std::numeric_limits<double>::infinity();
    for (const Step &step : m_steps[side]) {
        const double from = course.timeAt(step.stance.on);
        const kinematics::Transform print = Placement{step.print.place, step.print.heading, scale(from)}.transform();
        prints.push_back({side, print * onGround(heel), print * onGround(toe),
                          &step == &m_steps[side].front() ? -ever : from,
                          &step == &m_steps[side].back() ? ever : course.timeAt(step.stance.off)});
    }
}

[[gnu::flatten]] FootTarget targetFrom(const Placement &body, const Placement &print, const Vector3 &offset,
                                       const FootTarget &own)
{
    const Quaternion turn = yaw(print.heading - body.heading);
    return {yaw(-body.heading) * (print.place - body.place) / body.scale + turn * (offset + own.ankle),
            turn * own.turn};
}

} // namespace marey::animation
