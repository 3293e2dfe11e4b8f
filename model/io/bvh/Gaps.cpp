#include "model/animation/Runs.h"
#include "model/io/bvh/Parse.h"

namespace marey::io::bvh {

namespace {

/// A gap at an end holds the nearest number, and a column with none is at rest.
void bridge(std::vector<double> &column, FrameRange gap, const Joint &joint, const Channel &channel)
{
    const bool hasBefore = gap.first > 0;
    const bool hasAfter = gap.last + 1 < std::ssize(column);
    const double rest = channel.kind == Channel::Position ? joint.offset[channel.axis]
                        : channel.kind == Channel::Scale  ? 1
                                                          : 0;
    const double from = hasBefore ? column[gap.first - 1] : hasAfter ? column[gap.last + 1] : rest;
    const double rise = hasAfter ? column[gap.last + 1] - from : 0;
    const double step = (channel.kind == Channel::Rotation ? std::remainder(rise, 360) : rise) / (gap.count() + 1);
    for (int frame = gap.first; frame <= gap.last; ++frame)
        column[frame] = from + (frame - gap.first + 1) * step;
}

} // namespace

void fillGaps(Motion &motion, const std::vector<Joint> &joints, Warnings &warnings)
{
    qint64 count = 0;
    FrameRange longest{0, -1};
    QString where;
    for (const Joint &joint : joints) {
        for (int at = 0; joint.channels && at < std::ssize(*joint.channels); ++at) {
            std::vector<double> &column = motion.columns[joint.firstColumn + at];
            for (const FrameRange gap :
                 animation::runsOf({0, motion.frameCount - 1}, [&](int frame) { return std::isnan(column[frame]); })) {
                bridge(column, gap, joint, (*joint.channels)[at]);
                count += gap.count();
                if (gap.count() > longest.count()) {
                    longest = gap;
                    where = joint.name;
                }
            }
        }
    }
    if (count == 0)
        return;
    const QString frames = longest.count() == 1 ? QString("frame %1").arg(longest.first)
                                                : QString("frames %1-%2").arg(longest.first).arg(longest.last);
    const QString amount = count == 1 ? QString("1 number is NaN, so its gap is")
                                      : QString("%1 numbers are NaN, so their gaps are").arg(count);
    const bool isWhole = longest.count() == motion.frameCount;
    warnings.push_back({QString("%1 filled from the frames around; the longest is in \"%2\", at %3%4")
                            .arg(amount, where, frames, isWhole ? ", where it has no number and so rests" : "")});
}

} // namespace marey::io::bvh
