#include "model/io/numpy/Archive.h"

#include "model/base/SampleLimits.h"
#include "model/io/Failure.h"

#include <zip.h>

namespace marey::io::numpy {

namespace {

using ZipSource = std::unique_ptr<zip_source_t, void (*)(zip_source_t *)>;

/// Null if it cannot be opened.
zip *opened(const ZipSource &source, int flags)
{
    zip *archive = zip_open_from_source(source.get(), flags, nullptr);
    // The archive frees it too.
    if (archive)
        zip_source_keep(source.get());
    return archive;
}

ZipSource sourceOf(QByteArrayView bytes)
{
    return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

} // namespace

Archive::Archive(QByteArrayView bytes) : m_zip(opened(sourceOf(bytes), ZIP_RDONLY), zip_discard), m_size(bytes.size())
{
    if (!m_zip)
        throw Failure(
            {bytes.startsWith("PK") ? "this archive is cut short or corrupt" : "this is no NumPy array or archive"});
}

QStringList Archive::names() const
{
    QStringList all;
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_zip.get(), 0); ++index) {
        const QString name = zip_get_name(m_zip.get(), index, 0);
        all << (name.endsWith(u".npy") ? name.chopped(4) : name);
    }
    return all;
}

QString Archive::firstOf(const QStringList &wanted) const
{
    const auto found = std::ranges::find_if(
        wanted, [&](const QString &name) { return zip_name_locate(m_zip.get(), (name + ".npy").toUtf8(), 0) >= 0; });
    return found == wanted.end() ? QString() : *found;
}

NdArray Archive::array(const QString &name) const
{
    constexpr qsizetype bestDeflation = 1032;
    const QByteArray entry = (name + ".npy").toUtf8();
    zip_stat_t stat{};
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(zip_fopen(m_zip.get(), entry, 0), zip_fclose);
    const auto corrupt = [&] {
        return Failure({.cause = "it cannot be unpacked: the archive is corrupt", .place = name});
    };
    if (!file || zip_stat(m_zip.get(), entry, 0, &stat) != 0 || std::cmp_greater(stat.size, bestDeflation * m_size))
        throw corrupt();
    if (stat.size > sizeof(double) * maxSamples)
        throw Failure({.cause = tooMany(maxSamples, "samples"), .place = name});
    // Reading past the end has the checksum tested.
    QByteArray bytes(static_cast<qsizetype>(stat.size), Qt::Uninitialized);
    if (char more = 0;
        zip_fread(file.get(), bytes.data(), stat.size) != bytes.size() || zip_fread(file.get(), &more, 1) != 0)
        throw corrupt();
    return NdArray::parse(bytes, name);
}

QByteArray archiveOf(const std::map<QString, QByteArray> &arrays)
{
    const ZipSource source = sourceOf({});
    std::unique_ptr<zip, void (*)(zip *)> archive(opened(source, ZIP_TRUNCATE), zip_discard);
    const auto require = [](bool holds) {
        if (!holds)
            throw std::bad_alloc();
    };
    require(archive != nullptr);
    for (const auto &[name, bytes] : arrays) {
        const zip_int64_t index = zip_file_add(archive.get(), (name + ".npy").toUtf8(), sourceOf(bytes).release(), 0);
        require(index >= 0);
        zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0);
        // The first day that ZIP has, so that the same motion gives the same bytes.
        zip_file_set_dostime(archive.get(), index, 0, 0x21, 0);
    }
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();
    zip_stat_t stat{};
    require(zip_source_stat(source.get(), &stat) == 0 && zip_source_open(source.get()) == 0);
    QByteArray bytes(static_cast<qsizetype>(stat.size), Qt::Uninitialized);
    require(zip_source_read(source.get(), bytes.data(), stat.size) == bytes.size());
    return bytes;
}

} // namespace marey::io::numpy
