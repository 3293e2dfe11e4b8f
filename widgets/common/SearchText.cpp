#include "widgets/common/SearchText.h"

namespace marey::common {

QString foldedForSearch(const QString &text)
{
    return text.normalized(QString::NormalizationForm_KD).toCaseFolded().removeIf([](QChar letter) {
        return letter.category() == QChar::Mark_NonSpacing;
    });
}

} // namespace marey::common
