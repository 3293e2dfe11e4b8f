#pragma once

#include <QJsonObject>

#include <vector>

namespace marey::test {

/// A glTF file, put together by the specification's words and with none of Marey's code.
class ModelFile
{
public:
    /// An arm in centimetres, below an "Armature" that is scaled by 0.01:
    ///   "shoulder"  at (0, 1, 0) m
    ///   "elbow"     1 m along X from it; bound straight, but saved bent up by 90 degrees
    ///   "sleeve"    a skinned strip from x = 0 to 2 and y = 0.9 to 1.1, facing +Z. Its vertices come in pairs, low and
    ///               high: on the shoulder, half on each joint, and on the elbow, by a second set of weights. The
    ///               sparse morph target "bulge" raises the last by 0.5 m. Its material, "cloth", is plain green
    ///   "eye" and "sun", a camera and a light
    /// The clip "bend" turns the elbow from 0 to 90 degrees and the bulge from 0 to 1 in 1 s. "hop" steps the shoulder
    /// up by 1 m at 0.5 s. A third, with no name, takes the shoulder 1 m along Z in 2 s, with cubic keys that start and
    /// end at rest.
    static ModelFile arm();

    /// Sets what a path such as "nodes/1/name" leads to, to this JSON; or with none removes it. "-" appends to a list.
    ModelFile &set(const QString &path, const QByteArray &value = {});
    /// Adds an accessor, and gives its index.
    template <typename T>
    QByteArray add(const std::vector<T> &numbers, const char *type)
    {
        const int component = std::is_same_v<T, float>    ? 5126
                              : std::is_same_v<T, quint8> ? 5121
                              : std::is_same_v<T, qint16> ? 5122
                                                          : 5123;
        return addAccessor({reinterpret_cast<const char *>(numbers.data()), std::ssize(numbers) * qsizetype{sizeof(T)}},
                           component, type, std::ssize(numbers));
    }
    /// Gives "cloth" this image as a map, across the whole sleeve.
    ModelFile &withMap(const QString &member, const QByteArray &image);
    /// With its buffer in a data URI.
    QByteArray bytes() const;

    QJsonObject json;

private:
    QByteArray addView(const QByteArray &bytes);
    QByteArray addAccessor(const QByteArray &bytes, int component, const QByteArray &type, qsizetype numbers);

    QByteArray m_buffer;
};

/// A PNG of one row of pixels, each 0xAARRGGBB.
QByteArray pngOf(const std::vector<unsigned> &pixels);

} // namespace marey::test
