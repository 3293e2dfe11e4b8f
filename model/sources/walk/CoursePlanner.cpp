#include "model/animation/Smooth.h"
#include "model/contacts/BodyTracks.h"
#include "model/sources/walk/Course.h"
#include "model/sources/walk/Relief.h"
#include "model/sources/walk/Waits.h"

#include <numeric>

namespace marey::animation {

namespace {

/// What it is given to start in before a path that starts on the move, and to stop in after one that ends so.
constexpr int tail = Course::samplesIn(1.2);
/// Seconds in which it is well under way.
constexpr double runUp = 3;
/// In legs' lengths: how far it then goes beyond the path; what speed, a second, is standing; how far it can lean
/// without a step; and how far it steps back rather than turn round.
constexpr double overrun = 0.1;
constexpr double standingSpeed = 0.035;
constexpr double longestLean = 0.3;
constexpr double longestRetreat = 1.3;
/// In radians: how far it can twist without a step, and turn in a cycle.
constexpr double widestTwist = 0.35;
constexpr double turnPerCycle = 2.1;
/// Cycles a second. No feet go faster, and it bounds the number of steps.
constexpr double fastest = 8;
/// The same in an interlude, which is enough for both feet to get to its end.
constexpr double unseenCadence = 2;
/// In legs' lengths: the room that it needs over a floor.
constexpr double headroom = 1.6;
/// Cycles added to start or to stop, which bring the feet together.
constexpr Interval closingSteps{0.15, 0.25};
/// Strides stretch to no more than one over this to fit between rests.
constexpr double leastCadence = 0.93;

/// Samples `first` up to `end`.
struct Run {
    int first = 0;
    int end = 0;
};

std::vector<Run> runsOf(const std::vector<char> &flags)
{
    std::vector<Run> runs;
    for (int at = 0; at < std::ssize(flags); ++at) {
        if (at == 0 || flags[at] != flags[at - 1])
            runs.push_back({at, at});
        ++runs.back().end;
    }
    return runs;
}

/// Keeps the runs of `moving` that get further than `lean` from where the last one ended, and adds those of the rest
/// that creep so far.
template <typename Distance>
std::vector<char> needingSteps(std::vector<char> moving, double lean, const Distance &distance)
{
    int anchor = 0;
    for (const Run run : runsOf(moving)) {
        bool goesFar = false;
        for (int at = run.first; at < run.end && !goesFar; ++at)
            goesFar = distance(anchor, at) > lean;
        std::fill(moving.begin() + run.first, moving.begin() + run.end, static_cast<char>(goesFar));
        anchor = goesFar ? run.end - 1 : anchor;
    }
    return moving;
}

Diagnostic tooLong(Interval times)
{
    return {QString("the walk would last %1 s, and the most is %2 s").arg(times.max - times.min).arg(Course::longest)};
}

/// Adds this many cycles to the steps of a run, starting and ending gently.
void addCycles(std::vector<double> &steps, Run run, double cycles)
{
    const double count = run.end - run.first;
    for (int at = run.first; at < run.end; ++at)
        steps[at] += cycles * (ease((at + 1 - run.first) / count) - ease((at - run.first) / count));
}

} // namespace

class Course::Planner
{
public:
    Planner(const Path &path, const Options &options, const Waits &waits, Interval moving, Interval all)
        : m_options(options),
          m_waits(waits),
          m_laps(path.isClosed() ? std::round((moving.max - moving.min) * options.speed / (path.end() - path.start()))
                                 : 0)
    {
        const int before = tail + 4 + static_cast<int>(std::ceil((moving.min - all.min) * rate));
        m_course.m_start = moving.min - before / rate;
        m_path = {before, before + 1 + static_cast<int>((moving.max - moving.min) * rate + 1e-6)};
        m_count = before + static_cast<int>(std::ceil((all.max - moving.min) * rate)) + tail + 5;
        samplePlaces(path, moving);
        followInterludes(path);
        findTravel(findPaces());
        findHeadings();
        findPhases();
        findVigours();
    }

    Course result() && { return std::move(m_course); }

private:
    Vector3 velocity(int at) const
    {
        const std::vector<Vector3> &places = m_course.m_places;
        return (places[std::min(at + 1, m_count - 1)] - places[std::max(at - 1, 0)]) * (rate / 2);
    }

    void samplePlaces(const Path &path, Interval moving)
    {
        m_course.m_places.reserve(m_count);
        for (int at = 0; at < m_count; ++at) {
            const double time = m_course.timeOf(at);
            const double within = std::clamp(time, moving.min, moving.max);
            const double own = (within - m_waits.lagAt(within)) * m_options.speed;
            const double onPath = path.isClosed() ? own : std::clamp(own, path.start(), path.end());
            Vector3 &place = m_course.m_places.emplace_back(path.position(onPath) / m_options.scale);
            if (time == within && own == onPath)
                continue;
            const Vector3 edge = path.velocity(onPath) * m_options.speed / m_options.scale;
            place += (own - onPath) / m_options.speed * edge;
            const double braking = std::min(0.4, 2 * overrun * m_options.legLength / (edge.norm() + 1e-12));
            const double u = std::min(1.0, std::abs(time - within) / braking);
            place += std::copysign(braking, time - within) * (u - u * u * u * (1 - u / 2)) * edge;
        }
    }

    int sampleAt(double time) const
    {
        return static_cast<int>(std::clamp<double>(m_course.indexAt(time), 0, m_count - 1));
    }

    double turnAt(int at) const { return m_options.turn ? m_options.turn(m_course.timeOf(at)) : 0; }

    /// While it is not seen, the course steps to where each interlude ends.
    void followInterludes(const Path &path)
    {
        std::vector<Vector3> &places = m_course.m_places;
        m_unseenAims.resize(m_options.interludes.empty() ? 0 : m_count);
        std::optional<Placement> lastEnd;
        for (std::size_t number = 0; number < m_options.interludes.size(); ++number) {
            const auto &[times, fade, travel, turn, speed] = m_options.interludes[number];
            const int first = sampleAt(times.min + fade / 2);
            const int last = sampleAt(times.max - fade / 2);
            const bool keepsGoing = m_waits.keepsGoing(number);
            const bool hasStayed =
                lastEnd && (places[first] - lastEnd->place).norm() < longestLean * m_options.legLength;
            const double aim =
                hasStayed ? lastEnd->heading
                          : headingOf(path.direction((times.min - m_waits.lagAt(times.min)) * m_options.speed));
            const Placement start{places[first], aim + turnAt(first)};
            m_course.m_interludes.emplace_back(times.min, start);
            lastEnd = Placement{start.place + yaw(start.heading) * travel, aim + turn};

            // The feet need a moment to come together before they show again.
            const int from = sampleAt(times.min + fade);
            const int to = std::min(
                m_count - 1, std::max(from + samplesIn(0.4), sampleAt(times.max - fade - (keepsGoing ? 0 : 0.6))));
            const Vector3 offset = onGround(lastEnd->place - places[last]);
            const double wayBack = 2.5 * m_options.legLength + 3 * offset.norm();
            double gone = 0;
            Vector3 before = places[from];
            for (int at = from; at < m_count && gone < wayBack; ++at) {
                const double step = (places[at] - std::exchange(before, places[at])).norm();
                gone += at > last ? step : 0;
                places[at] += ease(at, from, to + 1) * ease(gone, wayBack, 0) * offset;
            }
            const bool steps =
                !keepsGoing && (offset.norm() > 0.05 * m_options.legLength || std::abs(turn) > widestTwist / 2);
            for (int at = from; steps && at <= to; ++at)
                m_unseenAims[at] = aim + turn * ease(at, from, to + 1);
        }
    }

    std::optional<double> unseenAim(int at) const { return m_unseenAims.empty() ? std::nullopt : m_unseenAims[at]; }

    /// Over ground, the course is level until the feet have been placed.
    Relief findPaces()
    {
        std::vector<Vector3> &places = m_course.m_places;
        std::vector<Vector3> walked = places;
        if (m_options.terrain) {
            m_course.m_terrain = m_options.terrain;
            m_course.m_headroom = headroom * m_options.legLength;
            m_course.m_levels = m_options.terrain.levelsUnder(places, m_course.m_headroom);
            m_course.m_pathHeights.resize(m_count);
            for (int at = 0; at < m_count; ++at) {
                walked[at].y() = m_course.m_levels[at];
                m_course.m_pathHeights[at] = std::exchange(places[at].y(), 0);
            }
        }
        Relief relief(walked, rate, m_options.legLength / adultLeg);
        std::vector<Eigen::Vector4d> &paces = m_course.m_paces;
        paces.reserve(m_count);
        for (int at = 0; at < m_count; ++at) {
            // Beyond an end that is on the move, the legs keep their gait as they run down.
            const double speed =
                velocity(std::clamp(at, m_path.first + 1, std::max(m_path.first + 1, m_path.end - 2))).norm();
            paces.emplace_back(speed, -turnAt(at), relief.slopes[at], relief.stairs[at]);
        }
        paces = blurred(paces, samplesIn(0.4));
        return relief;
    }

    void findTravel(const Relief &relief)
    {
        const std::vector<Vector3> &places = m_course.m_places;
        std::vector<char> moving(m_count);
        for (int at = 1; at + 1 < m_count; ++at) {
            const bool turnsBack = (places[at + 1] - places[at]).dot(places[at] - places[at - 1]) <= 0;
            moving[at] =
                static_cast<char>(!turnsBack && onGround(velocity(at)).norm() > standingSpeed * m_options.legLength);
        }
        m_travels = needingSteps(std::move(moving), longestLean * m_options.legLength,
                                 [&](int a, int b) { return onGround(places[a] - places[b]).norm(); });
        m_strides.resize(m_count);
        for (int at = 0; at < m_count; ++at) {
            const double speed = velocity(at).norm();
            const Eigen::Vector4d &pace = m_course.m_paces[at];
            const double level = m_options.stride(m_course.timeOf(at), speed, {pace[0], pace[1], pace[2], pace[3]});
            const double sloping = level / (1 + 0.7 * std::abs(pace[2]));
            const double stride = (1 - relief.stairs[at]) * sloping + relief.strides[at];
            m_strides[at] = m_travels[at] != 0 ? std::min(fastest, speed / stride) / rate : 0;
            if (unseenAim(at)) {
                m_travels[at] = 1;
                m_strides[at] = unseenCadence / rate;
            }
        }
    }

    /// The way that it would face at each sample if it could turn at once.
    std::vector<double> aims() const
    {
        std::vector<double> aims(m_count);
        std::optional<double> held;
        int rested = 0;
        for (const Run run : runsOf(m_travels)) {
            std::fill(aims.begin() + run.first, aims.begin() + run.end, held.value_or(0));
            if (m_travels[run.first] == 0) {
                rested = run.first;
                continue;
            }
            double length = 0;
            for (int at = run.first; at < run.end; ++at)
                length += velocity(at).norm() / rate;
            const double start = unseenAim(run.first).value_or(headingOf(velocity(run.first)));
            const double turn = std::abs(wrapped(start - held.value_or(start)));
            if (turn > 2.1 && length < longestRetreat * m_options.legLength)
                continue;
            const int early = !held                   ? 0
                              : m_options.turnsAtRest ? std::max(rested, run.first - samplesIn(turn / 2))
                                                      : run.first;
            std::fill(aims.begin() + early, aims.begin() + run.first, start);
            held = start;
            for (int at = run.first; at < run.end; ++at)
                held = aims[at] =
                    unseenAim(at).value_or(onGround(velocity(at)).isZero(1e-6) ? *held : headingOf(velocity(at)));
        }
        return aims;
    }

    void findHeadings()
    {
        std::vector<double> headings = aims();
        for (int at = 1; at < m_count; ++at) {
            const double most = (1.9 + velocity(at).norm() / m_options.legLength) / rate;
            headings[at] = headings[at - 1] + std::clamp(wrapped(headings[at] - headings[at - 1]), -most, most);
        }
        for (int at = 0; at < m_count; ++at)
            headings[at] += turnAt(at);
        m_course.m_headings = blurred(headings, samplesIn(0.2));
    }

    /// The cycles that each sample's travel or turn takes; marks in `steps` where the feet must move.
    std::vector<double> naturalSteps(std::vector<char> &steps) const
    {
        const std::vector<double> &headings = m_course.m_headings;
        std::vector<double> cycles(m_count);
        std::vector<char> turning(m_count);
        for (int at = 1; at < m_count; ++at) {
            const double turn = std::abs(headings[at] - headings[at - 1]);
            turning[at] = static_cast<char>(turn * rate > 0.06);
            cycles[at] = std::max(m_strides[at], std::min(fastest / rate, turn / turnPerCycle));
        }
        steps = needingSteps(std::move(turning), widestTwist,
                             [&](int a, int b) { return std::abs(headings[a] - headings[b]); });
        for (int at = 0; at < m_count; ++at)
            steps[at] = static_cast<char>(steps[at] != 0 || m_travels[at] != 0);

        // Beyond an end that is on the move, the legs run down by themselves.
        for (const auto &[edge, way] : {std::pair(m_path.first, -1), std::pair(m_path.end - 1, 1)}) {
            const double cadence = m_strides[edge] * rate;
            for (int away = 1; cadence > 0.3 && away <= tail; ++away) {
                cycles[edge + way * away] =
                    cycles[edge] * (1 - ease(away / std::min<double>(tail, 0.6 / cadence * rate)));
                steps[edge + way * away] = 1;
            }
        }
        return cycles;
    }

    /// Makes a run last a whole number of steps. It may then end as late as `limit`.
    Run fit(std::vector<double> &cycles, Run run, int limit) const
    {
        const auto sum = [&](Run of) {
            return std::accumulate(cycles.begin() + of.first, cycles.begin() + of.end, 0.0);
        };
        const auto stretch = [&](double factor) {
            std::for_each(cycles.begin() + run.first, cycles.begin() + run.end, [&](double &step) { step *= factor; });
        };
        const bool flyingStart = run.first <= m_path.first - tail && run.end > m_path.first;
        const bool flyingEnd = run.end >= m_path.end + tail && run.first < m_path.end;
        const int gentle = std::min(samplesIn(0.6), run.end - run.first);
        const Run start = flyingStart ? Run{run.first, m_path.first} : Run{run.first, run.first + gentle};
        Run stop = flyingEnd ? Run{m_path.end, run.end} : Run{run.end - gentle, run.end};

        if (flyingStart && flyingEnd && m_laps > 0) {
            // With whole cycles in a lap, every lap is the same.
            const double lap = sum({m_path.first, m_path.end - 1}) / m_laps;
            const double whole = std::round(lap) >= leastCadence * lap ? std::round(lap) : std::ceil(lap);
            stretch(whole < 1.25 * lap ? whole / lap : 1);
        }
        const double natural = sum(run);
        if (flyingStart || flyingEnd) {
            const double closing = flyingStart && flyingEnd ? 0.5 - sum(start) : closingSteps.max - 0.05;
            addCycles(cycles, flyingEnd ? start : stop, closing);
            addCycles(cycles, flyingEnd ? stop : start, std::ceil(2 * (natural + closing)) / 2 - natural - closing);
            return run;
        }

        const double whole = std::max(1.0, std::ceil(2 * (leastCadence * natural + 2 * closingSteps.min)) / 2);
        const double closing = std::clamp((whole - natural) / 2, closingSteps.min, closingSteps.max);
        const double stretched = std::min(whole - 2 * closing, 1.3 * natural);
        const double spare = whole - 2 * closing - stretched;
        stretch(stretched / std::max(natural, 1e-12));
        stop.end = std::min(limit, stop.end + samplesIn(1.5 * spare));
        addCycles(cycles, start, closing);
        addCycles(cycles, stop, closing + spare);
        return {run.first, stop.end};
    }

    void findPhases()
    {
        std::vector<char> steps;
        std::vector<double> cycles = naturalSteps(steps);
        const std::vector<Run> runs = runsOf(steps);
        std::vector<double> &phases = m_course.m_phases;
        phases.reserve(m_count);
        int halves = 0;
        const auto restUntil = [&](int end) {
            const int middle = std::min((static_cast<int>(phases.size()) + end) / 2, m_count - 1);
            m_course.m_rests.push_back({halves, {m_course.m_places[middle], m_course.m_headings[middle]}});
            phases.resize(end, halves / 2.0);
        };
        for (std::size_t at = 0; at < runs.size(); ++at) {
            if (steps[runs[at].first] == 0)
                continue;
            restUntil(runs[at].first);
            const Run run = fit(cycles, runs[at], runs[std::min(at + 1, runs.size() - 1)].end);
            double phase = halves / 2.0;
            for (int sample = run.first; sample < run.end; ++sample)
                phases.push_back(phase += cycles[sample]);
            halves = static_cast<int>(std::lround(2 * phase));
            phases.back() = halves / 2.0;
        }
        restUntil(m_count);
    }

    void findVigours()
    {
        const std::vector<double> &phases = m_course.m_phases;
        std::vector<double> cycles(m_count);
        std::adjacent_difference(phases.begin(), phases.end(), cycles.begin());
        const std::vector<double> strides = blurred(m_strides, samplesIn(0.25));
        cycles = blurred(cycles, samplesIn(0.25));

        auto next = m_course.m_rests.begin();
        m_course.m_strideWeights.reserve(m_count);
        m_course.m_stepWeights.reserve(m_count);
        for (int at = 0; at < m_count; ++at) {
            while (next->halves / 2.0 < phases[at] && next + 1 != m_course.m_rests.end())
                ++next;
            const double ahead = next->halves / 2.0 - phases[at];
            const double fromRest = ahead <= 0 ? 0 : std::min(ahead, phases[at] - (next - 1)->halves / 2.0);
            const double striding = std::min(1.0, strides[at] / std::max(cycles[at], 1e-9));
            m_course.m_stepWeights.push_back(ease(fromRest / 0.35));
            m_course.m_strideWeights.push_back(m_course.m_stepWeights.back() * std::lerp(0.25, 1.0, striding));
        }
    }

    const Options &m_options;
    const Waits &m_waits;
    Course m_course;
    /// How often it goes round a closed path; zero on an open one.
    double m_laps;
    /// The samples within the path's own times.
    Run m_path;
    int m_count = 0;
    std::vector<char> m_travels;
    /// Set where it steps through an interlude.
    std::vector<std::optional<double>> m_unseenAims;
    /// The cycles that each sample's travel takes.
    std::vector<double> m_strides;
};

Result<Course> Course::plan(const Path &path, const Options &options)
{
    Interval moving{path.start() / options.speed, path.end() / options.speed};
    Interval times = options.times.value_or(moving);
    for (const Interlude &interlude : options.interludes)
        times = {std::min(times.min, interlude.times.min), std::max(times.max, interlude.times.max)};
    if (!(times.max - times.min <= longest + 2 * runUp))
        return tooLong(times);
    const Waits waits(path, options);
    if (path.isClosed()) {
        // Whole laps.
        const double lap = moving.max - moving.min;
        moving = {moving.min + lap * std::floor((times.min - runUp - moving.min) / lap),
                  moving.min + lap * std::ceil((times.max + runUp - moving.min) / lap)};
    } else {
        moving = {moving.min - (options.runsIn ? runUp : 0),
                  moving.max + waits.lagAt(times.max + longest) + (options.runsOut ? runUp : 0)};
    }
    const Interval all{std::min(moving.min, times.min), std::max(moving.max, times.max)};
    if (!(all.max - all.min <= longest + 2 * runUp))
        return tooLong(all);
    const auto isTame = [&](const Path::Knot &knot) {
        return (knot.position.norm() + knot.velocity.norm()) / options.scale < 1e9;
    };
    if (!std::ranges::all_of(path.knots(), isTame))
        return Diagnostic{"the path is too large for a character of this size"};
    return Planner(path, options, waits, moving, all).result();
}

} // namespace marey::animation
