#pragma once

#include "model/io/numpy/NdArray.h"

#include <map>
#include <memory>

struct zip;

namespace marey::io::numpy {

/// An .npz: a ZIP file of named arrays. Whatever finds bad input throws a Failure.
class Archive
{
public:
    /// The bytes must outlive it.
    explicit Archive(QByteArrayView bytes);

    QStringList names() const;
    /// The first of these that it has; or empty.
    QString firstOf(const QStringList &wanted) const;
    NdArray array(const QString &name) const;

private:
    std::unique_ptr<zip, void (*)(zip *)> m_zip;
    qsizetype m_size;
};

/// Of these .npy files, by name.
QByteArray archiveOf(const std::map<QString, QByteArray> &arrays);

} // namespace marey::io::numpy
