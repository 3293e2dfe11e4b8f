#include "model/io/UniqueNames.h"

#include <QHash>
#include <QSet>

namespace marey::io {

QStringList uniqueNames(const QStringList &names, QChar separator)
{
    QSet<QString> taken(names.begin(), names.end());
    QHash<QString, int> uses;
    QStringList unique;
    for (const QString &name : names) {
        int &number = uses[name];
        QString candidate = name;
        if (number == 0)
            number = 1;
        else
            while (taken.contains(candidate))
                candidate = name + separator + QString::number(++number);
        taken.insert(candidate);
        unique << candidate;
    }
    return unique;
}

} // namespace marey::io
