#include "widgets/timeline/StripNames.h"

namespace marey::timeline {

QString fittedName(const QString &name, const QStringList &others, const QFontMetrics &metrics, int width)
{
    const auto fits = [&](const QString &text) { return metrics.horizontalAdvance(text) <= width; };
    if (fits(name))
        return name;

    qsizetype head = 0;
    qsizetype tail = 0;
    for (const QString &other : others) {
        const qsizetype same = std::ranges::mismatch(name, other).in1 - name.begin();
        const qsizetype sameAtEnd =
            std::mismatch(name.rbegin(), name.rend() - same, other.rbegin(), other.rend() - same).first - name.rbegin();
        if (other != name && same + sameAtEnd > head + tail)
            std::tie(head, tail) = std::pair(same, sameAtEnd);
    }
    const auto isWithinWord = [&](qsizetype at) {
        return at > 0 && at < name.size() && name[at - 1].isLetterOrNumber() && name[at].isLetterOrNumber() &&
               name[at - 1].isDigit() == name[at].isDigit() && !(name[at - 1].isLower() && name[at].isUpper());
    };
    qsizetype start = std::min(head, name.size() - 1);
    qsizetype end = std::max(name.size() - tail, start + 1);
    while (isWithinWord(start))
        --start;
    while (isWithinWord(end))
        ++end;

    const QString lead = start > 0 ? QString(u'…') : QString();
    for (const QString &text : {lead + name.mid(start), lead + name.mid(start, end - start) +
                                                            (end < name.size() ? QString(u'…') : QString())}) {
        if (fits(text))
            return text;
    }
    // In a long word, the first letter that differs counts for more than the word's start.
    const QString own = name.mid(start, end - start);
    return metrics.elidedText(own, head - start > own.size() / 2 ? Qt::ElideLeft : Qt::ElideRight, width);
}

} // namespace marey::timeline
