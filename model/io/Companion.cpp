#include "model/io/Companion.h"

#include "model/io/Format.h"
#include "model/io/Text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace marey::io {

Result<QByteArray> loadCompanion(const QString &owner, const QString &name)
{
    const auto refusal = [&](const QString &why) { return Diagnostic{quoted(viewOf(name.toUtf8())) + ' ' + why}; };
    const QString outside = "is not read, since a file may name only files in its own folder or below";
    // Files that were made on Windows part their folders with backslashes.
    const QString relative = QDir::cleanPath(QString(name).replace('\\', '/'));
    static const QRegularExpression leadsOut(R"(^(/|\.\.(/|$)|[A-Za-z][A-Za-z0-9+.-]*:))");
    if (relative.contains(leadsOut) || relative.contains(QChar(0)))
        return refusal(outside);

    const QString folder = owner.isEmpty() ? QString() : QFileInfo(owner).absoluteDir().canonicalPath();
    const QFileInfo file(folder + '/' + relative);
    if (folder.isEmpty() || !file.isFile())
        return refusal("is missing");
    if (!file.canonicalFilePath().startsWith(folder.endsWith('/') ? folder : folder + '/'))
        return refusal(outside);
    const Result<Source> source = loadSource(file.canonicalFilePath());
    return source ? Result<QByteArray>(source->bytes) : refusal("is not read: " + source.error().cause);
}

} // namespace marey::io
