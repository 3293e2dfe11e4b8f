#include "model/io/fbx/read/AnimCurve.h"

#include <bit>

namespace marey::io::fbx {

namespace {

/// The bits of a key's flags. They say how it leaves.
namespace key {
constexpr int constant = 0x2;
constexpr int cubic = 0x8;
/// With `constant`: the next key's value holds.
constexpr int takesNext = 0x100;
constexpr int tcb = 0x200;
constexpr int user = 0x400;
constexpr int clamped = 0x1000;
constexpr int ignoresTime = 0x2000;
constexpr int neverOvershoots = 0x4000;
constexpr int weightedOut = 0x1000000;
constexpr int weightedNextIn = 0x2000000;
} // namespace key

/// Seconds by which a frame's time may miss the key that is on it.
constexpr double keySlack = 1e-7;

double bezier(double first, double second, double last, double u)
{
    return 3 * u * (1 - u) * ((1 - u) * first + u * second) + u * u * u * last;
}

/// From version 7.2, a text file has each float's bits as an integer.
float floatOf(double number, bool isBits)
{
    return isBits && number == std::trunc(number) && std::abs(number) < 0x1p32
               ? std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)))
               : static_cast<float>(std::clamp(number, -1e30, 1e30));
}

} // namespace

AnimCurve::Beyond::Beyond(const Record &record)
    : mode(record["Type"].text().empty() ? static_cast<char>(record["Type"].integer(0, 'C'))
                                         : record["Type"].text()[0]),
      repeats(record["Repetition"].number(0, -1) < 0 ? HUGE_VAL : record["Repetition"].number())
{}

AnimCurve::AnimCurve(const Record &record, const Objects &objects)
    : m_before(record["Pre_Extrapolation"]), m_after(record["Post_Extrapolation"])
{
    const std::vector<double> times = record["KeyTime"].numbers();
    const std::vector<double> values = record["KeyValueFloat"].numbers();
    const std::vector<int> flags = record["KeyAttrFlags"].integers();
    const std::vector<int> counts = record["KeyAttrRefCount"].integers();
    const std::vector<double> data = record["KeyAttrDataFloat"].numbers();
    if (times.size() != values.size())
        record.fail(QString("it has %1 times for %2 values").arg(times.size()).arg(values.size()));
    m_keys.reserve(times.size());
    for (std::size_t at = 0; at < times.size(); ++at) {
        if (!std::isfinite(times[at]) || !std::isfinite(values[at]) || (at > 0 && times[at] < times[at - 1]))
            record.fail(QString("key %1 is no number, or is earlier than the one before").arg(at));
        m_keys.push_back({times[at] * objects.secondsPerTick, values[at]});
    }
    // Keys in a row share their attributes.
    std::size_t at = 0;
    for (std::size_t run = 0; run < std::min({flags.size(), counts.size(), data.size() / 4}); ++run) {
        std::array<float, 4> own{};
        for (std::size_t part = 0; part < own.size(); ++part)
            own[part] = floatOf(data[4 * run + part], record.isText() && objects.version >= 7200);
        for (int left = counts[run]; left > 0 && at < m_keys.size(); --left, ++at) {
            m_keys[at].flags = flags[run];
            solveTangents(at, own);
        }
    }
}

/// A key's data are its slope out, the next key's slope in, and both their weights; or its tension, continuity and
/// bias.
void AnimCurve::solveTangents(std::size_t at, const std::array<float, 4> &data)
{
    Key &own = m_keys[at];
    const Key &before = m_keys[at > 0 ? at - 1 : at];
    Key &after = m_keys[std::min(at + 1, m_keys.size() - 1)];
    const auto chord = [](const Key &from, const Key &to) {
        return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
    };
    const auto finite = [&](int part) { return std::isfinite(data[part]) ? double{data[part]} : 0; };
    Tangent nextIn{finite(1)};
    own.out.slope = finite(0);
    const auto weights = std::bit_cast<std::uint32_t>(data[2]);
    if ((own.flags & key::weightedOut) != 0)
        own.out.weight = std::min((weights & 0xFFFFU) / 1e4, 1.0);
    if ((own.flags & key::weightedNextIn) != 0)
        nextIn.weight = std::min((weights >> 16U) / 1e4, 1.0);

    if ((own.flags & key::cubic) == 0) {
        nextIn = own.out = {(own.flags & key::constant) != 0 ? 0 : chord(own, after)};
    } else if ((own.flags & key::tcb) != 0) {
        const double tension = (1 - finite(0)) * (&before == &own || &after == &own ? 1 : 0.5);
        const double early = tension * (1 + finite(2)) * chord(before, own);
        const double late = tension * (1 - finite(2)) * chord(own, after);
        own.in.slope = (1 - finite(1)) * early + (1 + finite(1)) * late;
        own.out.slope = (1 + finite(1)) * early + (1 - finite(1)) * late;
        nextIn = {};
    } else if ((own.flags & key::user) == 0) {
        // What is stored for an automatic tangent is its bias, from -100 towards the key before to 100.
        const double biasIn = -own.in.slope;
        own.in.slope = automaticSlope(at, biasIn);
        own.out.slope = biasIn == own.out.slope ? own.in.slope : automaticSlope(at, own.out.slope);
    }
    if (&after != &own)
        after.in = nextIn;
}

double AnimCurve::automaticSlope(std::size_t at, double bias) const
{
    const Key &own = m_keys[at];
    const Key &before = m_keys[at > 0 ? at - 1 : at];
    const Key &after = m_keys[std::min(at + 1, m_keys.size() - 1)];
    const auto has = [&](int flag) { return (own.flags & flag) != 0; };
    const auto isLevelWith = [&](const Key &other) { return &other != &own && other.value == own.value; };
    if (after.time <= before.time || (has(key::clamped) && (isLevelWith(before) || isLevelWith(after))))
        return 0;
    double slope = (after.value - before.value) / (after.time - before.time);
    if (own.time == before.time || own.time == after.time)
        return has(key::neverOvershoots) ? 0 : slope;
    const double early = (own.value - before.value) / (own.time - before.time);
    const double late = (after.value - own.value) / (after.time - own.time);
    if (!has(key::ignoresTime)) {
        slope = (slope + std::lerp(early, late, (own.time - before.time) / (after.time - before.time))) / 2;
        slope = std::lerp(slope, bias > 0 ? late : early, std::abs(bias) / 100);
    }
    if (!has(key::neverOvershoots))
        return slope;
    const double sign = std::copysign(1.0, slope);
    const double steepest =
        std::min(sign * early / std::max(own.in.weight, 1e-9), sign * late / std::max(own.out.weight, 1e-9));
    return sign * std::min(std::abs(slope), std::max(steepest, 0.0));
}

double AnimCurve::valueWithin(double time) const
{
    const auto next = std::ranges::upper_bound(m_keys, time + keySlack, {}, &Key::time);
    if (next == m_keys.begin())
        return next->value;
    const Key &from = *std::prev(next);
    if (next == m_keys.end() || time < from.time + keySlack)
        return from.value;
    if ((from.flags & key::constant) != 0)
        return (from.flags & key::takesNext) != 0 ? next->value : from.value;
    const double length = next->time - from.time;
    const double rise = next->value - from.value;
    double share = (time - from.time) / length;
    if ((from.flags & key::cubic) == 0)
        return from.value + share * rise;
    if (from.out.weight != Tangent().weight || next->in.weight != Tangent().weight) {
        Interval within{0, 1};
        for (int round = 0; round < 40; ++round) {
            const double middle = (within.min + within.max) / 2;
            (bezier(from.out.weight, 1 - next->in.weight, 1, middle) < share ? within.min : within.max) = middle;
        }
        share = within.min;
    }
    return from.value + bezier(from.out.slope * from.out.weight * length,
                               rise - next->in.slope * next->in.weight * length, rise, share);
}

double AnimCurve::valueAt(double time) const
{
    const auto [first, last] = span();
    const bool isBefore = time < first;
    const Beyond &beyond = isBefore ? m_before : m_after;
    const Key &end = isBefore ? m_keys.front() : m_keys.back();
    if ((time > first - keySlack && time < last + keySlack) || first == last)
        return valueWithin(time);
    if (beyond.mode == 'K')
        return end.value + (time - end.time) * (isBefore ? end.out : end.in).slope;
    if ((beyond.mode != 'R' && beyond.mode != 'M' && beyond.mode != 'A') || beyond.repeats == 0)
        return end.value;
    // It repeats: as it is, there and back, or each time from where it ended.
    const double laps = std::clamp((time - first) / (last - first), -beyond.repeats, 1 + beyond.repeats);
    const double lap = std::min(std::floor(laps), beyond.repeats);
    const double share = beyond.mode == 'M' && std::fmod(lap, 2) != 0 ? 1 - (laps - lap) : laps - lap;
    return valueWithin(std::lerp(first, last, share)) +
           (beyond.mode == 'A' ? lap * (m_keys.back().value - m_keys.front().value) : 0);
}

bool AnimCurve::steps() const
{
    for (std::size_t at = 1; at < m_keys.size(); ++at) {
        if ((m_keys[at - 1].flags & key::constant) == 0 && m_keys[at].value != m_keys[at - 1].value)
            return false;
    }
    return true;
}

} // namespace marey::io::fbx
