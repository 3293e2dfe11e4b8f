#include "model/eval/RotationTable.h"

#include <algorithm>

namespace marey::eval {

RotationTable::RotationTable(std::vector<Column> columns) : m_columns(std::move(columns))
{
    const int frames = m_columns[0].joint.takes()[m_columns[0].take].clip->frameCount;
    m_rows.reserve(m_columns.size() * frames);
    for (int frame = 0; frame < frames; ++frame) {
        for (const auto &[joint, take] : m_columns) {
            kinematics::Quaternion rotation = joint.rotation(joint.takes()[take], frame);
            if (frame > 0 && rotation.dot(m_rows[m_rows.size() - m_columns.size()]) < 0)
                rotation.coeffs() *= -1;
            m_rows.push_back(rotation);
        }
    }
}

bool RotationTable::holds(std::span<const Column> columns) const
{
    return std::ranges::equal(m_columns, columns, [](const Column &a, const Column &b) {
        return a.joint.turnsAlike(a.joint.takes()[a.take], b.joint, b.joint.takes()[b.take]);
    });
}

kinematics::Quaternion RotationTable::sample(int column, double frame) const
{
    const auto before = static_cast<std::size_t>(frame);
    const double fraction = frame - static_cast<double>(before);
    const std::size_t at = before * m_columns.size() + column;
    return fraction == 0 ? m_rows[at] : m_rows[at].slerp(fraction, m_rows[at + m_columns.size()]);
}

} // namespace marey::eval
