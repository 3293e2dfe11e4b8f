#include "model/io/Limits.h"

#include <QLocale>

namespace marey::io {

QString tooMany(qint64 limit, const QString &things)
{
    return QString("there are more than the limit of %1 %2").arg(QLocale(QLocale::English).toString(limit), things);
}

void addWarning(scene::Warnings &warnings, scene::Diagnostic warning)
{
    if (std::ssize(warnings) < maxWarnings)
        warnings.push_back(std::move(warning));
    else if (std::ssize(warnings) == maxWarnings)
        warnings.push_back({tooMany(maxWarnings, "warnings; the rest are left out")});
}

} // namespace marey::io
