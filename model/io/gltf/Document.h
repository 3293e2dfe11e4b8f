#pragma once

#include "model/assets/Model.h"
#include "model/io/Field.h"

#include <QJsonArray>

#include <span>

namespace marey::io::gltf {

/// The codes of an accessor's componentType.
enum class Component { Int8 = 5120, UInt8, Int16, UInt16, UInt32 = 5125, Float };
/// The codes of a buffer view's target.
enum class Use { Other = 0, Vertices = 34962, Indices };

/// A glTF file as JSON and one buffer, to be read from or added to. What it does not know stays as it is.
/// Whatever finds bad input throws a Failure.
struct Document : assets::Package {
    using List = std::vector<QJsonObject>;

    /// An empty file of Marey's own.
    static Document blank();
    /// Its buffers are still a list, as the file has them.
    static Document fromJson(QJsonObject json);

    List &operator[](const QString &list) { return lists[list]; }
    const List &operator[](const QString &list) const;
    int count(const QString &list) const { return static_cast<int>((*this)[list].size()); }
    Field item(const QString &list, int index) const;
    /// The item that an index points to.
    Field item(const QString &list, const Field &index) const { return item(list, indexIn(list, index)); }
    int indexIn(const QString &list, const Field &index) const;
    /// One of the members that are no list of items.
    Field member(const QString &name) const { return {rest[name], name}; }
    /// The index of the scene that is shown. There may be none.
    int shownScene() const { return rest["scene"].toInt(); }
    QByteArrayView bytesOf(const Field &view) const;
    QStringList extensionsUsed() const;

    /// Each of these gives the new item's index.
    int add(const QString &list, QJsonObject item);
    int addView(QByteArrayView bytes, Use use = Use::Other);
    /// An accessor with a column for each element, of which there must be one. Positions and times must be bounded.
    int addFloats(const Eigen::Ref<const Eigen::MatrixXf> &elements, Use use = Use::Other, bool isBounded = false);
    int addJoints(std::span<const std::uint16_t> fours);
    int addIndices(std::span<const std::uint32_t> indices);
    /// Gives the offset at which they lie in the buffer.
    qsizetype append(QByteArrayView bytes);
    void useExtension(const QString &name);

    /// The buffer is not in it, but has this URI, if any.
    QJsonObject toJson(const QString &bufferUri = {}) const;
};

template <typename Numbers>
QJsonArray jsonArray(const Numbers &numbers)
{
    QJsonArray array;
    for (const auto number : numbers)
        array.append(number);
    return array;
}

/// Sets a member of one of the item's members, such as "extensions", or with an undefined value removes it.
void setWithin(QJsonObject &item, const QString &member, const QString &name, const QJsonValue &value);

/// In a node's extras: it is a joint, whether or not a skin has it.
inline const QString boneMark = QStringLiteral("isBone");
inline const QString lightsExtension = QStringLiteral("KHR_lights_punctual");

} // namespace marey::io::gltf
