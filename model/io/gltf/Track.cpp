#include "model/io/gltf/Track.h"

namespace marey::io::gltf {

namespace {

/// What rounding leaves in a value that does not change.
constexpr float noise = 1e-7F;
/// A seam that nobody sees: a tenth of a millimetre, or a hundredth of a degree.
constexpr float seam = 1e-4F;

float gap(const Track::Value &one, const Track::Value &other)
{
    return (one - other).cwiseAbs().maxCoeff();
}

} // namespace

void Track::append(Value value)
{
    if (m_path == Path::Rotation && value.dot(m_last) < 0)
        value = -value;
    if (m_count == 0)
        m_first = value;
    if (!changes() && gap(value, m_first) > noise) {
        for (int frame = 0; frame < m_count; ++frame)
            m_numbers.insert(m_numbers.end(), m_first.data(), m_first.data() + width());
    }
    for (int part = 0; changes() && part < width(); ++part)
        m_numbers.push_back(value[part]);
    m_last = value;
    ++m_count;
}

void Track::close()
{
    Value closing = m_first;
    for (int axis = 0; m_path == Path::Translation && changes() && axis < 3; ++axis) {
        float longestStep = 0;
        for (std::size_t at = axis + 3; at < m_numbers.size(); at += 3)
            longestStep = std::max(longestStep, std::abs(m_numbers[at] - m_numbers[at - 3]));
        const float travel = m_last[axis] - m_first[axis];
        if (std::abs(travel) > 3 * longestStep)
            closing[axis] = m_last[axis] + travel / static_cast<float>(m_count - 1);
    }
    append(closing);
}

bool Track::staysAtRest() const
{
    return !changes() && gap(m_first, m_rest) <= noise;
}

bool Track::endsAsItStarts() const
{
    return gap(m_first, m_last) <= seam || (m_path == Path::Rotation && gap(m_first, -m_last) <= seam);
}

} // namespace marey::io::gltf
