#include "model/sources/walk/Course.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

Course::State Course::at(double time) const
{
    const double index = indexAt(time);
    const Eigen::Vector4d pace = splineAt(m_paces, index);
    const double heading = splineAt(m_headings, index);
    return {{splineAt(m_places, index), heading}, splineAt(m_phases, index),
            splineAt(m_strideWeights, index),     splineAt(m_stepWeights, index),
            {pace[0], pace[1], pace[2], pace[3]}, (splineAt(m_headings, index + 1) - heading) * rate};
}

Placement Course::startOf(std::size_t interlude) const
{
    auto [time, start] = m_interludes[interlude];
    start.place.y() = at(time).body.place.y();
    return start;
}

double Course::groundAt(const Vector3 &place, double time) const
{
    const auto sample = static_cast<std::size_t>(std::clamp<double>(indexAt(time), 0, sampleCount() - 1));
    const std::optional<double> floor = m_terrain.floorAt({place.x(), m_levels[sample], place.z()}, m_headroom);
    return floor && *floor <= m_levels[sample] + m_headroom ? *floor : m_pathHeights[sample];
}

void Course::setHeights(std::span<const double> heights)
{
    for (std::size_t sample = 0; sample < heights.size(); ++sample)
        m_places[sample].y() = heights[sample];
}

double Course::timeAt(double phase) const
{
    const auto after = std::ranges::lower_bound(m_phases, phase);
    if (after == m_phases.begin() || after == m_phases.end())
        return timeOf(after == m_phases.begin() ? 0 : sampleCount() - 1);
    return timeOf(static_cast<int>(after - m_phases.begin())) - (*after - phase) / (*after - *(after - 1)) / rate;
}

Vector3 hillLean(const Course::State &state)
{
    const double slope = state.pace.slope;
    const double angle = 0.2 * std::tanh(3 * slope) * (0.6 + 0.4 * std::tanh(8 * slope));
    return yaw(state.pace.direction) * Vector3(state.stepWeight * angle, 0, 0);
}

} // namespace marey::animation
