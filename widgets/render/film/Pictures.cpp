#include "widgets/render/film/Destination.h"

#include <QBuffer>
#include <QFileInfo>
#include <QTemporaryDir>

#include <filesystem>
#include <map>

namespace marey::render {

namespace {

/// Qt's "quality" for zlib's level 1. Its usual level takes longer than drawing does.
constexpr int quickPng = 85;

Result<> writePng(const QImage &picture, QSaveFile &file, const QString &shownPath)
{
    QBuffer png;
    if (!picture.save(&png, "png", quickPng))
        return cannotWrite(shownPath, "there is not enough memory");
    return fill(file, png.data(), shownPath);
}

class Still : public Destination
{
public:
    explicit Still(const QString &path) : m_file(path) {}

    Result<> open() { return m_file.open(QIODevice::WriteOnly) ? Result<>() : failure(); }
    Result<> add(const QImage &picture, int /*frame*/) override { return writePng(picture, m_file, m_file.fileName()); }
    Result<> finish() override { return m_file.commit() ? Result<>() : failure(); }

private:
    Result<> failure() const { return cannotWrite(m_file.fileName(), m_file.errorString()); }

    QSaveFile m_file;
};

/// Where a write to the path lands, which need not exist yet. It is still a link if the links go round in a circle.
QFileInfo endOfLinks(const QString &path)
{
    constexpr int maxLinks = 40;
    std::filesystem::path place = QFileInfo(path).filesystemFilePath();
    std::error_code error;
    for (int link = 0; link < maxLinks && std::filesystem::is_symlink(place, error); ++link)
        place = place.parent_path() / std::filesystem::read_symlink(place, error);
    return QFileInfo(place);
}

/// Keeps the pictures in hidden folders beside their places, from which moving them takes no time and no space.
class Series : public Destination
{
public:
    explicit Series(QString path) : m_path(std::move(path)) {}

    Result<> open()
    {
        const QTemporaryDir &waiting = waitingFolderFor(QFileInfo(m_path));
        return waiting.isValid() ? Result<>() : cannotWrite(m_path, waiting.errorString());
    }

    Result<> add(const QImage &picture, int frame) override
    {
        const QString shown = numberedPath(m_path, frame);
        const QFileInfo target = endOfLinks(shown);
        if (target.isSymLink() || (target.exists() && (!target.isFile() || !target.isWritable())))
            return cannotWrite(shown, target.isFile() ? "it is read-only" : "it is not a file");
        const QTemporaryDir &waiting = waitingFolderFor(target);
        if (!waiting.isValid())
            return cannotWrite(shown, waiting.errorString());
        QSaveFile file(waiting.filePath(QString::number(frame)));
        if (!file.open(QIODevice::WriteOnly))
            return cannotWrite(shown, file.errorString());
        if (target.exists())
            file.setPermissions(target.permissions());
        if (Result<> written = writePng(picture, file, shown); !written)
            return written;
        if (!file.commit())
            return cannotWrite(shown, file.errorString());
        m_moves.push_back({file.fileName(), target.filePath()});
        return {};
    }

    Result<> finish() override
    {
        for (const auto &[from, to] : m_moves) {
            std::error_code error;
            // Unlike Qt's, this replaces the old file in one step.
            std::filesystem::rename(QFile::encodeName(from).toStdString(), QFile::encodeName(to).toStdString(), error);
            if (error)
                return cannotWrite(to, QString::fromStdString(error.message()));
        }
        return {};
    }

private:
    struct Move {
        QString from;
        QString to;
    };

    /// A link may lead to another disk, so each folder has its own.
    const QTemporaryDir &waitingFolderFor(const QFileInfo &target)
    {
        return m_waiting.try_emplace(target.path(), target.path() + "/.marey-XXXXXX").first->second;
    }

    QString m_path;
    std::map<QString, QTemporaryDir> m_waiting;
    std::vector<Move> m_moves;
};

template <typename Kind>
OpenedDestination opened(const QString &path)
{
    auto destination = std::make_unique<Kind>(path);
    if (const Result<> open = destination->open(); !open)
        return open.error();
    return {std::move(destination)};
}

} // namespace

OpenedDestination openStill(const QString &path)
{
    return opened<Still>(path);
}

OpenedDestination openSeries(const QString &path)
{
    return opened<Series>(path);
}

} // namespace marey::render
