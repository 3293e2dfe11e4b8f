#include "model/sources/walk/Course.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

Course::State Course::at(double time) const
{
    const double index = indexAt(time);
    return {{splineAt(m_places, index), splineAt(m_headings, index)},
            splineAt(m_phases, index),
            splineAt(m_strideWeights, index),
            splineAt(m_stepWeights, index)};
}

double Course::timeAt(double phase) const
{
    const auto after = std::ranges::lower_bound(m_phases, phase);
    if (after == m_phases.begin() || after == m_phases.end())
        return timeOf(after == m_phases.begin() ? 0 : sampleCount() - 1);
    return timeOf(static_cast<int>(after - m_phases.begin())) - (*after - phase) / (*after - *(after - 1)) / rate;
}

} // namespace marey::animation
