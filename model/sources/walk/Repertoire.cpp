#include "model/sources/walk/Repertoire.h"

#include "model/sources/walk/Strides.h"

namespace marey::animation {

namespace {

/// Radians within which gaits go one way, and over which one way gives over to another at the most.
constexpr double oneWay = 0.6;
constexpr double widestBlend = 1.3;

/// In legs' lengths.
constexpr Interval walkingStrides{0.2, 1.8};
/// The share of a cycle for which a walker's foot is down.
constexpr double walkingStance = 0.62;
/// Seconds for which both feet are then still.
constexpr double walkingOverlap = 0.03;

/// The one that stands most as a person does.
const Gait &calmest(const std::vector<std::shared_ptr<const Gait>> &gaits)
{
    return *std::ranges::min(
        gaits, {}, [](const auto &gait) { return std::tuple(gait->isRun(), gait->way().z() < 0.5, gait->speed()); });
}

/// Adds the two whose speeds are nearest.
void addNearest(const std::vector<const Gait *> &gaits, double speed, double weight, Mix &mix)
{
    if (gaits.empty())
        return;
    const auto next = std::ranges::upper_bound(gaits, speed, {}, &Gait::speed);
    const Gait *slower = next == gaits.begin() ? *next : *(next - 1);
    const Gait *faster = next == gaits.end() ? slower : *next;
    const double share = slower == faster ? 0 : ease(speed, slower->speed(), faster->speed());
    for (const Mix::Share &own : {Mix::Share{slower, weight * (1 - share)}, {faster, weight * share}}) {
        if (own.weight > 0)
            mix.all[mix.count++] = own;
    }
}

} // namespace

Repertoire::Repertoire(std::vector<std::shared_ptr<const Gait>> gaits, const Loop *idle)
    : m_gaits(std::move(gaits)), m_stand(calmest(m_gaits), idle)
{
    for (const std::shared_ptr<const Gait> &gait : m_gaits) {
        const double direction = headingOf(gait->way());
        auto group = std::ranges::find_if(
            m_groups, [&](const Group &known) { return std::abs(wrapped(known.direction - direction)) < oneWay; });
        if (group == m_groups.end())
            group = m_groups.insert(group, {direction});
        std::vector<const Gait *> &list = gait->isRun() ? group->runs : group->walks;
        list.insert(std::ranges::upper_bound(list, gait->speed(), {}, &Gait::speed), gait.get());
    }

    // Each gait is itself at its own speed, as far as the change between them allows.
    const Interval usual = runningSpeeds(legLength());
    const double width = usual.max - usual.min;
    for (auto &[direction, walks, runs, change] : m_groups) {
        if (runs.empty()) {
            change.min = std::max(usual.min + width / 2, 1.1 * walks.back()->speed());
            change.max = change.min + width;
        } else if (walks.empty()) {
            change.max = std::min(usual.max, runs.front()->speed());
            change.min = 0.78 * change.max;
        } else {
            change.min = std::clamp(walks.back()->speed(), usual.min, usual.min + width / 2);
            change.max = std::clamp(runs.front()->speed(), change.min + 0.7 * width, change.min + width);
        }
    }
}

double Repertoire::facing() const
{
    const bool goesForwards =
        std::ranges::any_of(m_groups, [](const Group &group) { return std::abs(group.direction) < oneWay; });
    return goesForwards ? 0 : -m_groups.front().direction;
}

void Repertoire::add(const Group &group, double weight, const Course::Pace &pace, Mix &mix) const
{
    if (weight <= 0)
        return;
    const double leg = legLength();
    const double running = ease(pace.speed, group.change.min, group.change.max);
    const double runs = group.walks.empty() ? 1 : group.runs.empty() ? 0 : running;
    const std::size_t first = mix.count;
    addNearest(group.walks, pace.speed, weight * (1 - runs), mix);
    addNearest(group.runs, pace.speed, weight * runs, mix);
    mix.running += weight * running;
    mix.lack += weight * (running - runs);

    // Stride and cadence share a change of speed, as far as the legs and the clock allow.
    const double beat = unitSpeed(leg) / leg;
    const double quickest = beat * (cadences.max + 0.06 * std::max(0.0, pace.speed / unitSpeed(leg) - 1.3));
    for (const auto &[gait, share] : mix.shares().subspan(first)) {
        double stride = gait->stride() * std::pow(pace.speed / gait->speed(), gait->isRun() ? 0.65 : 0.5);
        if (gait->isRun())
            stride = std::lerp(stride, walkingStride(leg, pace.speed), runs - running);
        else
            stride = std::lerp(std::min(stride, std::max(gait->stride(), walkingStrides.max * leg)),
                               runningStride(leg, pace.speed), running - runs);
        const double cadence = 1 / gait->duration();
        stride = std::min(std::max(stride, pace.speed / std::max(cadence, quickest)),
                          pace.speed / (beat * std::clamp(cadence / beat, 0.9 * cadences.min, cadences.min)));

        // With no gait for the way that it goes, it takes short steps, and the shortest to the side.
        const double off = wrapped(pace.direction - group.direction);
        stride *= 1 - 0.6 * std::pow(std::sin(off), 2) - 0.3 * std::pow(std::max(0.0, -std::cos(off)), 2);
        mix.stride += share * std::max(stride, walkingStrides.min * leg);
    }
}

Mix Repertoire::mixAt(const Course::Pace &pace) const
{
    // The nearest group on each side.
    constexpr double fullTurn = 2 * std::numbers::pi;
    const auto behindBy = [&](const Group &group) {
        const double angle = pace.direction - group.direction;
        return angle - fullTurn * std::floor(angle / fullTurn);
    };
    const auto [before, after] = std::ranges::minmax_element(m_groups, {}, behindBy);
    const double gap = behindBy(*before) + fullTurn - behindBy(*after);
    const double half = std::min(gap, widestBlend) / 2;
    const double share = before == after ? 0 : ease(behindBy(*before), gap / 2 - half, gap / 2 + half);

    Mix mix;
    add(*before, 1 - share, pace, mix);
    add(*after, share, pace, mix);
    double own = 0;
    for (const auto &[gait, weight] : mix.shares())
        own += weight * gait->stride();
    mix.stretch = mix.stride / own;
    return mix;
}

StancePhases Repertoire::stance(int side, const Course::Pace &pace) const
{
    const Mix mix = mixAt(pace);
    StancePhases own{0, 0, 0, 0, m_stand.place(side)};
    double runs = 0;
    for (const auto &[gait, weight] : mix.shares()) {
        const StancePhases &stance = gait->stance(side);
        own.on += weight * stance.on;
        own.off += weight * stance.off;
        own.still += weight * stance.still;
        own.overlap = std::max(own.overlap, stance.overlap);
        own.standing -= weight * gait->footCycle(side).offset();
        runs += gait->isRun() ? weight : 0;
    }

    // A runner's foot is down for about the same distance at any speed, and for well under half of the time.
    const double captured = own.off - own.on;
    const double hurried = std::min(captured / std::pow(std::max(1.0, mix.stretch), 0.7), 0.39);
    double length = std::lerp(captured, hurried, runs * runs * mix.running);
    length =
        std::lerp(length, mix.lack > 0 ? runningStance(legLength(), mix.stride) : walkingStance, std::abs(mix.lack));
    // A runner who limps still leaves the ground from each foot.
    const double limp = (own.on + own.off) / 2 - midStance(side);
    const double room = std::max(0.0, 0.195 - length / 2);
    const double middle = midStance(side) + (1 - std::abs(mix.lack)) * std::lerp(limp, std::clamp(limp, -room, room),
                                                                                 runs * runs * mix.running);
    return {middle - length / 2, middle + length / 2, middle - length / 2 + (own.still - own.on) * length / captured,
            mix.running > 0.05 ? 0 : std::max(own.overlap, runs * walkingOverlap), own.standing};
}

Course::Options Repertoire::courseOptions(const std::function<double(double time)> &turn) const
{
    return {.stride = [this](double, double, const Course::Pace &pace) { return mixAt(pace).stride; },
            .turn = [turn, facing = facing()](double time) { return facing + (turn ? turn(time) : 0); },
            .legLength = legLength()};
}

} // namespace marey::animation
