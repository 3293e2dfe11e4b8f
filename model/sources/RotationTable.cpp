#include "model/sources/RotationTable.h"

#include "model/kinematics/PlainJoints.h"

namespace marey::animation {

namespace {

/// 64 MB, or seven minutes of a typical capture.
constexpr qint64 mostStoredRotations = 2'000'000;

bool fitsInRows(const RotationTable::Column &column)
{
    return !column.track || (!column.track->times && column.track->interpolation == Interpolation::Linear);
}

/// Gives each rotation the sign that is nearest to the one before it, which keeps slerpRows on its fast path.
void followSigns(const Quaternion *before, Quaternion *row, int width)
{
    for (int bone = 0; bone < width; ++bone) {
        if (row[bone].dot(before[bone]) < 0)
            row[bone].coeffs() *= -1;
    }
}

} // namespace

Quaternion RotationTable::Column::at(double frame, double fps) const
{
    const Quaternion own =
        track ? track->rotationAt(frame, fps, axes.order, restAngles) : kinematics::fromAngles(restAngles, axes.order);
    return axes.frame.w() == 1 ? own : axes.fromChannels(own);
}

RotationTable::Source::Source(const Skeleton &skeleton, const Clip &clip) : frameCount(clip.frameCount), fps(clip.fps)
{
    columns.reserve(skeleton.size());
    for (const Bone &bone : skeleton.bones) {
        const JointTracks *tracks = bone.isJoint() && !bone.key.isEmpty() ? clip.tracksOf(bone.key) : nullptr;
        const Track *track = tracks ? tracks->find(QStringLiteral("rotation")) : nullptr;
        const bool turns = track && (track->type == Track::Type::Euler || track->type == Track::Type::Quaternion);
        columns.push_back({turns ? std::optional(*track) : std::nullopt, bone.axes, bone.restAngles});
    }
}

RotationTable::RotationTable(Source source, Rows rows)
    : m_source(std::move(source)), m_width((static_cast<int>(m_source.columns.size()) + 3) / 4 * 4)
{
    for (int bone = 0; bone < std::ssize(m_source.columns); ++bone) {
        if (!fitsInRows(m_source.columns[bone]))
            m_keyed.push_back(bone);
    }
    if (rows == Rows::OnDemand || qint64{m_width} * m_source.frameCount > mostStoredRotations)
        return;
    m_rows.resize(static_cast<std::size_t>(m_width) * m_source.frameCount);
    for (int frame = 0; frame < m_source.frameCount; ++frame) {
        Quaternion *row = m_rows.data() + static_cast<std::ptrdiff_t>(frame) * m_width;
        fillRow(frame, row);
        if (frame > 0)
            followSigns(row - m_width, row, m_width);
    }
}

void RotationTable::fillRow(int frame, Quaternion *row) const
{
    for (int bone = 0; bone < m_width; ++bone) {
        const bool isInRow = bone < std::ssize(m_source.columns) && fitsInRows(m_source.columns[bone]);
        row[bone] = isInRow ? m_source.columns[bone].at(frame, m_source.fps) : Quaternion::Identity();
    }
}

void RotationTable::sample(double frame, std::vector<Quaternion> &rotations) const
{
    const int before = static_cast<int>(frame);
    const Quaternion *from = nullptr;
    // Past the end of the result lies the room for the padding, and for two rows that are not stored.
    rotations.resize(static_cast<std::size_t>(m_width) * (m_rows.empty() ? 3 : 1));
    if (m_rows.empty()) {
        Quaternion *rows = rotations.data() + m_width;
        from = rows;
        fillRow(before, rows);
        if (frame > before) {
            fillRow(before + 1, rows + m_width);
            followSigns(rows, rows + m_width, m_width);
        }
    } else {
        from = m_rows.data() + static_cast<std::ptrdiff_t>(before) * m_width;
    }
    if (frame > before)
        kinematics::slerpRows(from, from + m_width, frame - before, m_width, rotations.data());
    else
        std::copy_n(from, m_width, rotations.data());
    rotations.resize(m_source.columns.size());
    for (const int bone : m_keyed)
        rotations[bone] = m_source.columns[bone].at(frame, m_source.fps);
}

} // namespace marey::animation
