#include "model/io/UniqueNames.h"

#include <QHash>
#include <QSet>

namespace marey::io {

QStringList uniqueNames(const QStringList &names, QChar separator, Qt::CaseSensitivity sensitivity)
{
    const auto keyOf = [&](const QString &name) {
        return sensitivity == Qt::CaseSensitive ? name : name.toCaseFolded();
    };
    QSet<QString> taken;
    for (const QString &name : names)
        taken.insert(keyOf(name));
    QHash<QString, int> uses;
    QStringList unique;
    for (const QString &name : names) {
        int &number = uses[keyOf(name)];
        QString candidate = name;
        while (number > 0 && taken.contains(keyOf(candidate)))
            candidate = name + separator + QString::number(++number);
        number = std::max(number, 1);
        taken.insert(keyOf(candidate));
        unique << candidate;
    }
    return unique;
}

} // namespace marey::io
