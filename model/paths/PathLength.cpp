#include "model/paths/PathLength.h"

#include <algorithm>

namespace marey::animation {

PathLength::PathLength(const Path &path)
    : m_path(path), m_stepsPerPiece(std::clamp<std::size_t>(4096 / path.knots().size(), 2, 64))
{
    const std::vector<Path::Knot> &knots = path.knots();
    m_marks.reserve(knots.size() * m_stepsPerPiece);
    m_marks.push_back({path.start(), 0});
    for (std::size_t piece = 1; piece < knots.size(); ++piece) {
        for (std::size_t step = 1; step <= m_stepsPerPiece; ++step) {
            const double share = static_cast<double>(step) / static_cast<double>(m_stepsPerPiece);
            const double time = std::lerp(knots[piece - 1].time, knots[piece].time, share);
            m_marks.push_back({time, total() + between(m_marks.back().time, time)});
        }
    }
}

/// Three-point Gauss quadrature of the speed.
double PathLength::between(double from, double to) const
{
    const auto speed = [&](double at) { return m_path.velocity(std::lerp(from, to, (1 + at) / 2)).norm(); };
    const double side = std::sqrt(0.6);
    return (to - from) * (5 * speed(-side) + 8 * speed(0) + 5 * speed(side)) / 18;
}

double PathLength::timeAt(double distance) const
{
    const auto after = std::ranges::lower_bound(m_marks, distance, {}, &Mark::distance);
    if (after == m_marks.begin() || after == m_marks.end())
        return after == m_marks.begin() ? m_path.start() : m_path.end();
    const Mark &before = *(after - 1);
    const double step = after->distance - before.distance;

    // Newton's method, which bisects instead where the path is too slow for it.
    Interval bounds{before.time, after->time};
    double time = std::lerp(bounds.min, bounds.max, (distance - before.distance) / step);
    for (int round = 0; round < 40; ++round) {
        const double excess = before.distance + between(before.time, time) - distance;
        if (std::abs(excess) <= 1e-8 * step)
            break;
        (excess > 0 ? bounds.max : bounds.min) = time;
        const double next = time - excess / m_path.velocity(time).norm();
        time = next > bounds.min && next < bounds.max ? next : (bounds.min + bounds.max) / 2;
    }
    return time;
}

std::vector<double> drawingTimes(const Path &path)
{
    constexpr double mostSteps = 48;
    const std::vector<Path::Knot> &knots = path.knots();
    Eigen::AlignedBox3d box;
    for (const Path::Knot &knot : knots)
        box.extend(knot.position);
    const double tolerance = std::clamp(1e-4 * box.diagonal().norm(), 1e-9, 5e-4);

    std::vector<double> times{path.start()};
    for (std::size_t piece = 1; piece < knots.size(); ++piece) {
        const Path::Knot &from = knots[piece - 1];
        const Path::Knot &to = knots[piece];
        const double gap = to.time - from.time;
        // A chord strays by an eighth of the second derivative at most, and that is largest at an end.
        const Vector3 chord = to.position - from.position;
        const double bend = std::max((6 * chord - gap * (4 * from.velocity + 2 * to.velocity)).norm(),
                                     (6 * chord - gap * (2 * from.velocity + 4 * to.velocity)).norm());
        const auto steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(bend / (8 * tolerance))), 1.0, mostSteps));
        for (int step = 1; step <= steps; ++step)
            times.push_back(std::lerp(from.time, to.time, static_cast<double>(step) / steps));
    }
    return times;
}

} // namespace marey::animation
