#include "model/repair/Bursts.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// Noise is judged by fourth differences, in windows of this many.
constexpr int noiseOrder = 4;
constexpr int window = 10;
/// Degrees. Keeps ratios finite for a joint that is still.
constexpr double hush = 0.04;

/// A signal's noise, window by window. Sizes are those of white noise on one axis that would show as much.
class Noise
{
public:
    Noise(const Subject &subject, const Signal &signal);

    /// Geometric means, to which an impact in a few frames adds little.
    const std::vector<double> &levels() const { return m_levels; }
    /// The level against the take's median.
    double rise(int at) const { return m_levels[at] / m_usual; }
    /// About 1 for white noise, and less for a movement, of which second differences keep more than fourth.
    double whiteness(int at) const;
    /// The noise about the axis that has the least, against that about all. A movement keeps to one or two.
    double roundness(int at) const;

private:
    int m_axes;
    std::vector<Sample> m_bends;
    std::vector<Sample> m_errors;
    std::vector<double> m_levels;
    double m_usual = 0;
};

Noise::Noise(const Subject &subject, const Signal &signal)
    : m_axes(signal.isAngles ? static_cast<int>(std::ranges::count(subject.skeleton[signal.bone].axes.has, true)) : 3),
      m_bends(differences(signal.samples, 2)),
      m_errors(differences(m_bends, noiseOrder - 2))
{
    std::vector<double> sums{0};
    for (Sample &error : m_errors) {
        error /= std::sqrt(70.0);
        sums.push_back(sums.back() + std::log(error.norm() / std::sqrt(m_axes) + hush));
    }
    for (std::size_t end = window; end < sums.size(); ++end)
        m_levels.push_back(std::exp((sums[end] - sums[end - window]) / window));
    m_usual = quantile(m_levels, 0.5);
}

double Noise::whiteness(int at) const
{
    double sum = 0;
    for (const Sample &bend : std::span(m_bends).subspan(at + 1, window))
        sum += bend.squaredNorm();
    return m_levels[at] / (std::sqrt(sum / (6 * window * m_axes)) + hush);
}

double Noise::roundness(int at) const
{
    Eigen::Matrix4d spread = Eigen::Matrix4d::Zero();
    for (const Sample &error : std::span(m_errors).subspan(at, window))
        spread += error * error.transpose() / window;
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix4d> solver(spread, Eigen::EigenvaluesOnly);
    const double weakest = std::sqrt(std::abs(solver.eigenvalues()[4 - m_axes]));
    // With one axis there is nothing to compare, and it is given what three have in so short a window of pure noise.
    return std::min((weakest + hush) / (std::sqrt(spread.trace() / m_axes) + hush), 0.6);
}

/// The windows around this one whose level is not far below its own.
FrameRange plateauAround(const std::vector<double> &levels, int at)
{
    FrameRange plateau{at, at};
    while (plateau.first > 0 && levels[plateau.first - 1] > 0.6 * levels[at])
        --plateau.first;
    while (plateau.last + 1 < std::ssize(levels) && levels[plateau.last + 1] > 0.6 * levels[at])
        ++plateau.last;
    return plateau;
}

/// The level that the joint seldom passes within `reach` windows, apart from those that share a frame with the plateau.
std::optional<double> habitOf(const std::vector<double> &levels, FrameRange plateau, int reach)
{
    std::vector<double> others;
    const int end = std::min(plateau.last + reach + 1, static_cast<int>(levels.size()));
    for (int at = std::max(plateau.first - reach, 0); at < end; ++at) {
        if (at < plateau.first - window / 2 || at > plateau.last + window / 2)
            others.push_back(levels[at]);
    }
    return others.empty() ? std::nullopt : std::optional(quantile(std::move(others), 0.9));
}

/// How much rougher than usual the joint's neighbours and the whole body are; at least 1.
double unrestOf(const std::vector<Noise> &noises, const std::vector<int> &neighbours, int at)
{
    double near = 1;
    for (const int other : neighbours)
        near = std::max(near, noises[other].rise(at));
    std::vector<double> rises(noises.size());
    std::ranges::transform(noises, rises.begin(), [&](const Noise &noise) { return noise.rise(at); });
    return std::sqrt(near * std::max(quantile(std::move(rises), 0.75), 1.0));
}

} // namespace

std::vector<std::vector<FrameRange>> burstsOfNoise(const Subject &subject, std::span<const Signal> all, double least)
{
    /// Healthy captures, thinned out to 20 to 60 frames a second, seldom pass this.
    constexpr double leastEvidence = 0.6;
    /// Seconds. Noise that goes on for longer has nothing to stand out from.
    constexpr double longest = 3;

    std::vector<std::vector<FrameRange>> bursts(all.size());
    const int windows = subject.frameCount() - noiseOrder - window + 1;
    if (windows < window)
        return bursts;
    std::vector<Noise> noises;
    noises.reserve(all.size());
    for (const Signal &signal : all)
        noises.emplace_back(subject, signal);
    const std::vector<std::vector<int>> neighbours = neighboursOf(subject, all);

    for (std::size_t index = 0; index < all.size(); ++index) {
        const Noise &noise = noises[index];
        const std::vector<double> &levels = noise.levels();
        for (int at = 0; at < windows; ++at) {
            const FrameRange around{std::max(at - window, 0), std::min(at + window, windows - 1)};
            if (levels[at] <= least || levels[at] < quantileIn(levels, around, 1))
                continue;
            const FrameRange plateau = plateauAround(levels, at);
            const std::optional<double> habit = habitOf(levels, plateau, subject.framesIn(5));
            if (habit && plateau.count() <= subject.framesIn(longest) &&
                levels[at] / *habit * noise.whiteness(at) * std::sqrt(noise.roundness(at)) >
                    leastEvidence * unrestOf(noises, neighbours[index], at)) {
                // From windows to frames: most of the outermost ones are noisy.
                bursts[index].push_back({plateau.first + noiseOrder, plateau.last + window - 1});
            }
            at = plateau.last;
        }
    }
    return bursts;
}

} // namespace marey::animation::repair
