#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace marey::gui {

/// Tells one state of a file from another without reading it.
struct FileStamp {
    /// Negative if there is no file.
    qint64 size = -1;
    /// Milliseconds since 1970.
    qint64 modified = 0;

    static FileStamp of(const QString &path)
    {
        const QFileInfo file(path);
        return file.isFile() ? FileStamp{file.size(), file.lastModified().toMSecsSinceEpoch()} : FileStamp();
    }

    bool exists() const { return size >= 0; }
    bool operator==(const FileStamp &) const = default;
};

/// Where a document came from.
struct Origin {
    QString title;
    /// Empty unless it is a .anim file.
    QString filePath;
    /// Of that file, when the document was last read from it or saved to it.
    FileStamp stamp;

    bool operator==(const Origin &) const = default;
};

} // namespace marey::gui
