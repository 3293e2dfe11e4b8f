#include "widgets/common/Findings.h"

#include "widgets/common/Theme.h"

namespace marey::common {

QColor severityColor(const eval::Finding &finding)
{
    return finding.severity >= 50 ? colors::error : finding.severity >= 15 ? colors::selection : colors::dimText;
}

QString kindTitle(eval::FaultKind kind)
{
    const QString name = nameOf(kind);
    return name.left(1).toUpper() + name.mid(1);
}

QString framesText(FrameRange frames)
{
    return frames.count() == 1 ? QString::number(frames.first) : QString("%1–%2").arg(frames.first).arg(frames.last);
}

QString findingTip(const eval::Finding &finding)
{
    const QString text = finding.frames.count() == 1 ? QObject::tr("%1, in frame %2") : QObject::tr("%1, in frames %2");
    return "<nobr>" + text.arg(finding.description(), framesText(finding.frames)).toHtmlEscaped() + "</nobr>";
}

} // namespace marey::common
