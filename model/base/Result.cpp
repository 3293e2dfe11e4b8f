#include "model/base/Result.h"

namespace marey {

QString Diagnostic::toString() const
{
    QString text = file;
    if (line > 0)
        text += (file.isEmpty() ? "line " : ":") + QString::number(line);
    for (const QString &part : {place, cause}) {
        if (!part.isEmpty())
            text += text.isEmpty() ? part : ": " + part;
    }
    return text;
}

} // namespace marey
