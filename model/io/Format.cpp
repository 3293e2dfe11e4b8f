#include "model/io/Format.h"

#include <QFileInfo>

namespace marey::io {

using scene::Diagnostic;

scene::Result<Source> loadSource(const QString &path)
{
    if (QFileInfo(path).isDir())
        return Diagnostic{"cannot read: it is a folder", path};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Diagnostic{"cannot read: " + file.errorString(), path};
    Source source{path, file.readAll()};
    if (file.error() != QFile::NoError)
        return Diagnostic{"cannot read: " + file.errorString(), path};
    if (source.bytes.isEmpty())
        return Diagnostic{"the file is empty", path};
    if (source.bytes.startsWith("version https://git-lfs"))
        return Diagnostic{"this is a Git LFS pointer, not the file itself; fetch it with \"git lfs pull\"", path};
    return source;
}

} // namespace marey::io
