#include "model/io/Format.h"

#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"

#include <QFileInfo>

namespace marey::io {

namespace {

Result<QByteArray> contentsOf(QFile &file)
{
    // A pipe or a device has no size to go by, and may never end.
    constexpr qint64 bytesPerRead = 1 << 16;
    const auto tooLarge = [] { return Diagnostic{tooMany(maxFileBytes, "bytes in this file")}; };
    if (file.size() > maxFileBytes)
        return tooLarge();
    QByteArray bytes = file.read(file.size());
    for (QByteArray more; !(more = file.read(bytesPerRead)).isEmpty(); bytes += more) {
        if (bytes.size() + more.size() > maxFileBytes)
            return tooLarge();
    }
    if (file.error() != QFile::NoError)
        return Diagnostic{"cannot read: " + file.errorString()};
    return bytes;
}

} // namespace

Result<> checkName(const QString &path)
{
    if (path.contains(QChar::ReplacementCharacter) && !QFileInfo::exists(path))
        return Diagnostic{"its name is not UTF-8 text; give it another", path};
    return {};
}

Result<Source> loadSource(const QString &path, const QString &encoding)
{
    if (!encoding.isEmpty() && !isKnownEncoding(encoding))
        return Diagnostic{
            .cause = QString("no encoding is called \"%1\"").arg(encoding), .file = path, .option = "encoding"};
    if (QFileInfo(path).isDir())
        return Diagnostic{"cannot read: it is a folder", path};
    if (const Result<> named = checkName(path); !named)
        return named.error();
    // Qt would look for ":take.bvh" among the program's resources.
    QFile file(path.startsWith(':') && !path.startsWith(":/") ? "./" + path : path);
    if (!file.open(QIODevice::ReadOnly))
        return Diagnostic{"cannot read: " + file.errorString(), path};
    const Result<QByteArray> bytes = withinMemory([&] { return contentsOf(file); });
    if (!bytes)
        return Diagnostic{bytes.error().cause, path};
    Source source{path, *bytes, encoding};
    if (source.bytes.isEmpty())
        return Diagnostic{"the file is empty", path};
    if (source.bytes.startsWith("version https://git-lfs"))
        return Diagnostic{"this is a Git LFS pointer, not the file itself; fetch it with \"git lfs pull\"", path};
    return source;
}

} // namespace marey::io
