#include "model/sources/walk/Footsteps.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// Cycles either side of a rest in which both feet are down.
constexpr double settling = 0.04;
/// Radians that a standing foot may point away from the body.
constexpr double widestSplay = 0.25;

void drawIn(Placement &print, const Placement &body, const Vector3 &standing, double stagger)
{
    const Vector3 away = print.place - body.place - yaw(body.heading) * Vector3(0, 0, standing.z());
    print.place = body.place + yaw(body.heading) * standing + away * std::min(1.0, stagger / (away.norm() + 1e-12));
    print.heading = std::clamp(print.heading, body.heading - widestSplay, body.heading + widestSplay);
}

} // namespace

Footsteps::Footsteps(const Course &course, const Stances &stances, double stagger)
{
    const std::vector<Course::Rest> &rests = course.rests();
    // A step is numbered by the half cycle that it lands at, and lasts until the next.
    const auto stepAt = [&](int halves) {
        const int side = halves & 1;
        const double cycle = (halves - side) / 2.0;
        const Course::State passing = course.at(course.timeAt(cycle + midStance(side)));
        Step step{stances(side, passing.pace), passing.body, passing.pace, cycle + midStance(side)};
        for (double *phase : {&step.stance.on, &step.stance.off, &step.stance.still})
            *phase += cycle;
        return step;
    };
    Step next = stepAt(-1);
    for (int halves = -1; halves <= rests.back().halves; ++halves) {
        Step step = std::exchange(next, stepAt(halves + 1));
        StancePhases &stance = step.stance;
        if (const double overlap = std::min(stance.overlap, next.stance.overlap); overlap > 0) {
            const double relieved = course.at(course.timeAt(next.stance.still) + overlap).phase;
            stance.off = std::clamp(relieved, stance.off, stance.off + (stance.on + 1 - stance.off) / 4);
        }
        auto rest = std::ranges::lower_bound(rests, halves, {}, &Course::Rest::halves);
        for (; rest != rests.end() && rest->halves <= halves + 1; ++rest) {
            stance.on = std::min(stance.on, rest->halves / 2.0 - settling);
            stance.off = std::max(stance.off, rest->halves / 2.0 + settling);
            drawIn(step.print, rest->body, stance.standing, stagger);
        }
        m_steps[halves & 1].push_back(std::move(step));
    }
    measureStrides();
}

void Footsteps::measureStrides()
{
    for (std::vector<Step> &steps : m_steps) {
        for (std::size_t at = 1; at < steps.size(); ++at) {
            const Placement &from = steps[at - 1].print;
            const Placement &to = steps[at].print;
            steps[at - 1].stride = yaw(-(from.heading + to.heading) / 2) * onGround(to.place - from.place);
        }
    }
}

Footsteps::State Footsteps::stanceOf(int side, int step) const
{
    return {.print = m_steps[side][step].print, .tilt = m_steps[side][step].tilt, .step = step};
}

Footsteps::State Footsteps::swingOf(int side, int step, double share) const
{
    const Step &from = m_steps[side][step];
    const Step &to = m_steps[side][step + 1];
    const Vector3 chord = to.print.place - from.print.place;

    // On stairs, a foot goes up before it goes on, and on before it goes down.
    const double up = chord.y() > 0 ? from.stairs : 0;
    const double down = from.stairs - up;
    const double along = ease(share, 0.1 * up, 1 - 0.1 * down);
    const double risen = ease(share, 0.2 * down, 1 - 0.3 * up);

    // It swings along the curve that the body takes, and not across it into the other leg.
    Vector3 place = hermite<Vector3>(from.print.place, yaw(from.print.heading) * from.stride, to.print.place,
                                     yaw(to.print.heading) * from.stride, along);
    place.y() = from.print.place.y() + risen * chord.y();
    if (!from.lifts.empty())
        place.y() += aloftShare(share) * splineAt(from.lifts, share * static_cast<double>(from.lifts.size() - 1));
    return {{place, std::lerp(from.print.heading, to.print.heading, along)},
            false,
            share,
            from.stride,
            from.tilt.slerp(along, to.tilt),
            from.stairs,
            step};
}

Footsteps::State Footsteps::at(int side, double phase) const
{
    const std::vector<Step> &steps = m_steps[side];
    const auto next = std::ranges::upper_bound(steps.begin() + 1, steps.end(), phase, {},
                                               [](const Step &step) { return step.stance.on; });
    const int number = static_cast<int>(next - steps.begin()) - 1;
    const Step &step = steps[number];
    if (phase > step.stance.off && next != steps.end())
        return swingOf(side, number, (phase - step.stance.off) / (next->stance.on - step.stance.off));

    State state = stanceOf(side, number);
    state.share = std::clamp((phase - step.stance.on) / (step.stance.off - step.stance.on), 0.0, 1.0);
    const double leaving = ease(state.share, 0.2, 0.5);
    state.stride = leaving * step.stride;
    state.stairs = leaving * step.stairs;
    if (number > 0) {
        state.stride += (1 - leaving) * steps[number - 1].stride;
        state.stairs += (1 - leaving) * steps[number - 1].stairs;
    }
    return state;
}

std::vector<Footprint> Footsteps::footprints(const Course &course, const Soles &soles) const
{
    constexpr double ever = std::numeric_limits<double>::infinity();
    std::vector<Footprint> prints;
    for (int side = 0; side < 2; ++side) {
        for (int number = 0; number < stepCount(side); ++number) {
            const Step &step = m_steps[side][number];
            const State state = stanceOf(side, number);
            const double from = course.timeAt(step.stance.on);
            const Sole sole = soles(side, state, from, true);
            const auto placed = [&](const Vector3 &point) {
                return targetFrom({}, state, onGround(sole.origin), {onGround(point)}).ankle;
            };
            prints.push_back({side, placed(sole.points.front()), placed(sole.points.back()), number == 0 ? -ever : from,
                              number + 1 == stepCount(side) ? ever : course.timeAt(step.stance.off)});
        }
    }
    return prints;
}

[[gnu::flatten]] FootTarget targetFrom(const Placement &body, const Footsteps::State &step, const Vector3 &offset,
                                       const FootTarget &own)
{
    const Quaternion toBody = yaw(-body.heading);
    const Quaternion level = yaw(step.print.heading - body.heading);
    const Quaternion turn = toBody * step.tilt * toBody.conjugate() * level;
    return {toBody * (step.print.place - body.place) / body.scale + level * offset + turn * own.ankle, turn * own.turn};
}

} // namespace marey::animation
