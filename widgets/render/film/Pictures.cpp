#include "widgets/render/film/Destination.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QThread>

#include <spng.h>

#include <deque>
#include <filesystem>
#include <future>
#include <map>

namespace marey::render {

namespace {

/// Empty if there is not enough memory. Qt would try every filter on every row, which takes longer than drawing does.
QByteArray encoded(const QImage &picture)
{
    const bool hasAlpha = picture.hasAlphaChannel();
    const QImage pixels = picture.convertToFormat(hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = static_cast<std::uint32_t>(pixels.width()),
                     .height = static_cast<std::uint32_t>(pixels.height()),
                     .bit_depth = 8,
                     .color_type = static_cast<std::uint8_t>(hasAlpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                                      : SPNG_COLOR_TYPE_TRUECOLOR)};
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_ihdr(encoder.get(), &header);
    int error =
        spng_encode_image(encoder.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (int row = 0; error == 0; ++row)
        error = spng_encode_row(encoder.get(), pixels.constScanLine(row), pixels.bytesPerLine());
    std::size_t size = 0;
    const std::unique_ptr<void, decltype(&std::free)> png(spng_get_png_buffer(encoder.get(), &size, &error), std::free);
    return png ? QByteArray(static_cast<const char *>(png.get()), static_cast<qsizetype>(size)) : QByteArray();
}

Result<> writePng(const QByteArray &png, QSaveFile &file, const QString &shownPath)
{
    return png.isEmpty() ? cannotWrite(shownPath, "there is not enough memory") : fill(file, png, shownPath);
}

class Still : public Destination
{
public:
    explicit Still(const QString &path) : m_file(path) {}

    Result<> open() { return m_file.open(QIODevice::WriteOnly) ? Result<>() : failure(); }
    Result<> add(const QImage &picture, int /*frame*/) override
    {
        return writePng(encoded(picture), m_file, m_file.fileName());
    }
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

    /// It is encoded while the next ones are drawn.
    Result<> add(const QImage &picture, int frame) override
    {
        m_encoding.emplace_back(frame, std::async(std::launch::async, encoded, picture));
        return writeAllBut(std::clamp(QThread::idealThreadCount() / 2, 1, 4));
    }

    Result<> finish() override
    {
        if (Result<> written = writeAllBut(0); !written)
            return written;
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

    Result<> writeAllBut(int count)
    {
        for (; std::ssize(m_encoding) > count; m_encoding.pop_front()) {
            if (Result<> written = write(m_encoding.front().second.get(), m_encoding.front().first); !written)
                return written;
        }
        return {};
    }

    Result<> write(const QByteArray &png, int frame)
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
        if (Result<> written = writePng(png, file, shown); !written)
            return written;
        if (!file.commit())
            return cannotWrite(shown, file.errorString());
        m_moves.push_back({file.fileName(), target.filePath()});
        return {};
    }

    /// A link may lead to another disk, so each folder has its own.
    const QTemporaryDir &waitingFolderFor(const QFileInfo &target)
    {
        return m_waiting.try_emplace(target.path(), target.path() + "/.marey-XXXXXX").first->second;
    }

    QString m_path;
    std::map<QString, QTemporaryDir> m_waiting;
    std::vector<Move> m_moves;
    /// With their frames.
    std::deque<std::pair<int, std::future<QByteArray>>> m_encoding;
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
