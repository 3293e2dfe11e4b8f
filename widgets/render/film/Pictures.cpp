#include "widgets/render/film/Destination.h"

#include <QBuffer>
#include <QFileInfo>
#include <QTemporaryDir>

#include <filesystem>

namespace marey::render {

using scene::Result;

namespace {

Result<> writePng(const QImage &picture, QSaveFile &file, const QString &shownPath)
{
    QBuffer png;
    if (!picture.save(&png, "png"))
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

/// Keeps the pictures in a hidden folder beside their places, from which moving them takes no time and no space.
class Series : public Destination
{
public:
    explicit Series(const QString &path) : m_path(path), m_waiting(QFileInfo(path).dir().filePath(".marey-XXXXXX")) {}

    Result<> open() const { return m_waiting.isValid() ? Result<>() : cannotWrite(m_path, m_waiting.errorString()); }

    Result<> add(const QImage &picture, int frame) override
    {
        const QFileInfo target(numberedPath(m_path, frame));
        if (target.exists() && (!target.isFile() || !target.isWritable()))
            return cannotWrite(target.filePath(), target.isFile() ? "it is read-only" : "it is not a file");
        QSaveFile file(waitingPath(frame));
        if (!file.open(QIODevice::WriteOnly))
            return cannotWrite(target.filePath(), file.errorString());
        if (Result<> written = writePng(picture, file, target.filePath()); !written)
            return written;
        if (!file.commit())
            return cannotWrite(target.filePath(), file.errorString());
        m_frames.push_back(frame);
        return {};
    }

    Result<> finish() override
    {
        for (const int frame : m_frames) {
            const QString target = numberedPath(m_path, frame);
            std::error_code error;
            // Unlike Qt's, this replaces the old file in one step.
            std::filesystem::rename(QFile::encodeName(waitingPath(frame)).toStdString(),
                                    QFile::encodeName(target).toStdString(), error);
            if (error)
                return cannotWrite(target, QString::fromStdString(error.message()));
        }
        return {};
    }

private:
    QString waitingPath(int frame) const { return m_waiting.filePath(QString::number(frame)); }

    QString m_path;
    QTemporaryDir m_waiting;
    std::vector<int> m_frames;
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
