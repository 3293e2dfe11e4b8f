#include "widgets/render/film/Destination.h"

#include <QDir>

namespace marey::render {

namespace {

/// Its start, and one past its end.
std::pair<qsizetype, qsizetype> lastRunOfHashes(const QString &path)
{
    const qsizetype end = path.lastIndexOf('#') + 1;
    qsizetype start = end;
    while (start > 0 && path[start - 1] == '#')
        --start;
    return {start, end};
}

} // namespace

Result<Medium> mediumOf(const QString &path)
{
    const QFileInfo file(path);
    const QString extension = file.suffix().toLower();
    if (extension == "png")
        return file.fileName().contains('#') ? Medium::Series : Medium::Still;
    if (extension == "mp4")
        return Medium::Mp4;
    if (extension == "gif")
        return Medium::Gif;
    return Diagnostic{"a render must be a .png, a series such as shot_####.png, an .mp4 or a .gif", path};
}

QString numberedPath(const QString &path, int frame)
{
    const auto [start, end] = lastRunOfHashes(path);
    return path.left(start) + QString::number(frame).rightJustified(end - start, '0') + path.mid(end);
}

QStringList existingPictures(const QString &path)
{
    const QDir folder = QFileInfo(path).dir();
    const QString pattern = QFileInfo(path).fileName();
    const auto [start, end] = lastRunOfHashes(pattern);
    QStringList paths;
    for (const QString &name : folder.entryList(QDir::Files | QDir::Hidden)) {
        const int frame = name.left(name.size() - (pattern.size() - end)).mid(start).toInt();
        if (name == numberedPath(pattern, frame))
            paths << folder.filePath(name);
    }
    return paths;
}

Diagnostic cannotWrite(const QString &path, const QString &why)
{
    return {"cannot be written: " + why, path};
}

Result<> fill(QSaveFile &file, QByteArrayView bytes, const QString &shownPath)
{
    // Qt knows no cause for a write that partly fits on the disk. Trying the rest makes the system give one.
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            return cannotWrite(shownPath, file.errorString());
        bytes = bytes.sliced(written);
    }
    // Committing would flush too, but would overlook a failure.
    if (file.flush())
        return {};
    file.flush();
    return cannotWrite(shownPath, file.errorString());
}

} // namespace marey::render
