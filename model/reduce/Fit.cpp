#include "model/reduce/Fit.h"

#include "model/reduce/Knots.h"

#include <algorithm>

namespace marey::animation::reduce {

using Eigen::ArrayXf;

namespace {

/// The most of the tolerance that one channel's own error may be worth, by sweep. Above 1, it cancels others'.
constexpr std::array shares{0.3, 0.55, 1.0, 2.0};
/// Frames. Knots that are closer on average gain too little from settling twice in a sweep.
constexpr int roomySpan = 8;
/// Shares of the tolerance: what fitting aims at, and what it accepts. The rest is for the digits that files drop.
constexpr double aimedAt = 0.985;
constexpr double accepted = 0.997;
/// How near to its samples an exact channel stays.
constexpr double rounding = 1e-9;
/// A share of its value.
constexpr double wavering = 2e-5;
/// Degrees. However great the tolerance, an angle's effect must stay near enough to a straight line.
constexpr float mostTurn = 25;
/// Rounds of repair after which a fault is laid on all channels above it, and after which they keep their samples.
constexpr int patientRounds = 6;
constexpr int lenientRounds = 12;

/// A channel as it is being fitted.
struct Working {
    /// The spline's, by frame.
    std::vector<double> values;
    ArrayXf reach;
    /// How far from its sample each value may be, where a measured fault was laid on it.
    std::vector<double> caps;
    bool isBlamed = false;
};

class Fitter
{
public:
    Fitter(std::span<const Channel> channels, Drift drift, double tolerance);

    /// Fits one channel again; unless it `thins`, only as far as it must.
    void refit(std::size_t channel, double share, bool thins);
    /// Measures the frames that have changed, and caps the channels that are to blame for any fault. False if none is.
    bool review(const Measure &measure, int round);
    bool isBlamed(std::size_t channel) const { return m_states[channel].isBlamed; }
    Fit result() &&;

private:
    void findRoom(std::size_t channel, double share, std::vector<double> &lows, std::vector<double> &highs) const;
    void adopt(std::size_t channel);
    bool blame(int frame, int point, int round);

    std::span<const Channel> m_channels;
    Drift m_drift;
    double m_tolerance;
    std::vector<Spline> m_splines;
    std::vector<Working> m_states;
    /// By frame: its errors are estimates, or too great.
    std::vector<char> m_isUnsure;
};

Fitter::Fitter(std::span<const Channel> channels, Drift drift, double tolerance)
    : m_channels(channels),
      m_drift(std::move(drift)),
      m_tolerance(tolerance),
      m_splines(channels.size()),
      m_isUnsure(m_drift.frameCount(), 1)
{
    m_states.reserve(channels.size());
    for (const Channel &channel : channels) {
        m_states.push_back({channel.samples, channel.lever ? m_drift.reach(*channel.lever) : ArrayXf(),
                            std::vector(channel.samples.size(), HUGE_VAL)});
    }
}

void Fitter::findRoom(std::size_t channel, double share, std::vector<double> &lows, std::vector<double> &highs) const
{
    const std::vector<double> &samples = m_channels[channel].samples;
    const Lever &lever = *m_channels[channel].lever;
    const Working &state = m_states[channel];
    const auto budget = static_cast<float>(share * m_tolerance);
    const ArrayXf allowed = (budget / state.reach).min(lever.turns ? mostTurn : 1e3F);
    ArrayXf errors = ArrayXf::Zero(m_drift.rows());
    for (int frame = 0; frame < m_drift.frameCount(); ++frame)
        errors[frame] = static_cast<float>(state.values[frame] - samples[frame]);
    ArrayXf falls = (allowed + errors).max(0);
    ArrayXf rises = (allowed - errors).max(0);
    m_drift.narrow(lever, static_cast<float>(aimedAt * m_tolerance), falls, rises);
    for (int frame = 0; frame < m_drift.frameCount(); ++frame) {
        const double least = samples[frame] - state.caps[frame];
        const double most = samples[frame] + state.caps[frame];
        lows[frame] = std::clamp(state.values[frame] - falls[frame], least, most);
        highs[frame] = std::clamp(state.values[frame] + rises[frame], least, most);
    }
}

void Fitter::refit(std::size_t channel, double share, bool thins)
{
    const Channel &source = m_channels[channel];
    Spline &spline = m_splines[channel];
    const bool mustChange = std::exchange(m_states[channel].isBlamed, false) || spline.empty();
    if (!mustChange && (!source.lever || spline.size() == 1))
        return;
    std::vector<double> lows = source.samples;
    std::vector<double> highs = source.samples;
    if (source.lever) {
        findRoom(channel, share, lows, highs);
    } else {
        // What only wavers by the rounding of single precision is still.
        const auto [least, most] = std::ranges::minmax(source.samples);
        const double slack = most - least < wavering * std::abs(most) ? most - least : 0;
        std::ranges::for_each(lows, [&](double &low) { low -= rounding + slack; });
        std::ranges::for_each(highs, [&](double &high) { high += rounding + slack; });
    }
    Corridor corridor(lows, highs);

    if (const double floor = std::ranges::max(lows), ceiling = std::ranges::min(highs); floor <= ceiling) {
        const bool rests = source.rest && *source.rest >= floor && *source.rest <= ceiling;
        spline = {{0, rests ? *source.rest : std::clamp(corridor.mean(), floor, ceiling)}};
    } else {
        if (mustChange)
            conform(spline, corridor);
        if (thins) {
            settle(spline, corridor);
            thin(spline, corridor);
            if (std::ssize(spline) * roomySpan < corridor.frameCount())
                settle(spline, corridor);
        }
    }
    adopt(channel);
}

void Fitter::adopt(std::size_t channel)
{
    std::vector<double> &before = m_states[channel].values;
    std::vector<double> after = sampled(m_splines[channel], m_drift.frameCount());
    ArrayXf changes = ArrayXf::Zero(m_drift.rows());
    for (int frame = 0; frame < m_drift.frameCount(); ++frame) {
        changes[frame] = static_cast<float>(after[frame] - before[frame]);
        if (after[frame] != before[frame])
            m_isUnsure[frame] = 1;
    }
    if (const std::optional<Lever> &lever = m_channels[channel].lever)
        m_drift.move(*lever, changes);
    before = std::move(after);
}

/// Caps only ever fall, and in the end to nothing, so repairs come to an end.
bool Fitter::blame(int frame, int point, int round)
{
    const double error = m_drift.error(frame, point);
    const auto errorOf = [&](std::size_t at) { return m_states[at].values[frame] - m_channels[at].samples[frame]; };
    const auto cap = [&](std::size_t at, double kept) {
        m_states[at].caps[frame] = std::min(m_states[at].caps[frame], kept * std::abs(errorOf(at)));
        m_states[at].isBlamed = true;
    };
    std::vector<std::size_t> suspects;
    std::size_t worst = 0;
    double mostGain = 0;
    for (std::size_t at = 0; at < m_channels.size(); ++at) {
        const std::optional<Lever> &lever = m_channels[at].lever;
        if (!lever || !m_drift.moves(*lever, point) || errorOf(at) == 0 || m_states[at].caps[frame] == 0)
            continue;
        suspects.push_back(at);
        if (const double gain = error - m_drift.errorAfter(frame, point, *lever, -errorOf(at)); gain > mostGain) {
            mostGain = gain;
            worst = at;
        }
    }
    if (round < patientRounds && mostGain > 0) {
        cap(worst, std::max(0.0, 1 - (1.5 + round) * (error - aimedAt * m_tolerance) / mostGain));
    } else {
        for (const std::size_t at : suspects)
            cap(at, round < lenientRounds ? 0.5 : 0);
    }
    return !suspects.empty();
}

bool Fitter::review(const Measure &measure, int round)
{
    std::vector<int> frames;
    for (int frame = 0; frame < m_drift.frameCount(); ++frame) {
        if (std::exchange(m_isUnsure[frame], 0) != 0)
            frames.push_back(frame);
    }
    measure(m_splines, frames, m_drift);
    bool blames = false;
    for (const int frame : frames) {
        for (int point = 0; point < m_drift.pointCount(); ++point) {
            if (m_drift.error(frame, point) > accepted * m_tolerance && blame(frame, point, round)) {
                m_isUnsure[frame] = 1;
                blames = true;
            }
        }
    }
    return blames;
}

Fit Fitter::result() &&
{
    Fit made{std::move(m_splines)};
    for (int frame = 0; frame < m_drift.frameCount(); ++frame) {
        for (int point = 0; point < m_drift.pointCount(); ++point) {
            const double error = m_drift.error(frame, point);
            if (error > made.error || std::isnan(error)) {
                made.error = error;
                made.frame = frame;
                made.point = point;
            }
        }
    }
    return made;
}

} // namespace

std::optional<Fit> fit(std::span<const Channel> channels, Drift drift, double tolerance, const Measure &measure,
                       Progress &progress)
{
    Fitter fitter(channels, std::move(drift), tolerance);
    const auto steps = static_cast<double>(shares.size() * channels.size() + 1);
    int done = 0;
    for (const double share : shares) {
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            if (!progress.report(++done / steps))
                return std::nullopt;
            fitter.refit(channel, share, true);
        }
    }
    for (int round = 0; fitter.review(measure, round); ++round) {
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            if (progress.isCancelled())
                return std::nullopt;
            if (fitter.isBlamed(channel))
                fitter.refit(channel, shares.back(), false);
        }
    }
    return std::move(fitter).result();
}

} // namespace marey::animation::reduce
