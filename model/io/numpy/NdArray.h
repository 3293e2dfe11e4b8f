#pragma once

#include <QStringList>

#include <span>
#include <vector>

namespace marey::io::numpy {

/// The array of an .npy file, with its last index running fastest.
struct NdArray {
    /// Throws a Failure, with `place`, on bad input. Objects are only noted, and never unpickled.
    static NdArray parse(QByteArrayView bytes, const QString &place = {});

    /// "(170, 22, 3)".
    QString shapeText() const;
    /// The numbers for each index of its first axis.
    qsizetype width() const { return shape.empty() || shape[0] == 0 ? 0 : std::ssize(numbers) / shape[0]; }

    std::vector<qsizetype> shape;
    /// One of these has its items, unless they are objects.
    std::vector<double> numbers;
    QStringList texts;
    bool isPickled = false;
};

inline constexpr QByteArrayView npyMagic("\x93NUMPY");

/// The .npy file of items that lie in memory as NumPy's `type` says, such as "<f4".
QByteArray npyOf(const char *type, const std::vector<qsizetype> &shape, std::span<const std::byte> items);
QByteArray npyOf(const QStringList &texts);

} // namespace marey::io::numpy
