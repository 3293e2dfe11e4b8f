#include "model/io/gltf/Document.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"

#include <bit>

namespace marey::io::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in memory");

namespace {

template <typename T>
QByteArrayView viewOfNumbers(std::span<const T> numbers)
{
    return {reinterpret_cast<const char *>(numbers.data()), static_cast<qsizetype>(numbers.size_bytes())};
}

QJsonObject accessorOn(int view, Component component, qint64 width, qint64 count)
{
    const QString type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + QString::number(width);
    return {{"bufferView", view}, {"componentType", static_cast<int>(component)}, {"type", type}, {"count", count}};
}

Document::List itemsOf(const Field &list)
{
    if (list && !list.json().isArray())
        list.failWanting("a list");
    Document::List items;
    for (const QJsonValue item : list.json().toArray()) {
        if (!item.isObject())
            list.items()[items.size()].failWanting("an object");
        items.push_back(item.toObject());
    }
    return items;
}

} // namespace

void setWithin(QJsonObject &item, const QString &member, const QString &name, const QJsonValue &value)
{
    QJsonObject inner = item.take(member).toObject();
    inner.insert(name, value);
    if (!inner.isEmpty())
        item.insert(member, inner);
}

Document Document::blank()
{
    Document made;
    made.rest = {{"asset", QJsonObject{{"version", "2.0"}, {"generator", "Marey"}}}};
    return made;
}

Document Document::fromJson(QJsonObject json)
{
    Document made;
    for (const char *list : {"accessors", "animations", "buffers", "bufferViews", "cameras", "images", "materials",
                             "meshes", "nodes", "samplers", "scenes", "skins", "textures"})
        made[list] = itemsOf({json.take(QLatin1String(list)), list});
    made["lights"] = itemsOf(Field(json, {})["extensions"][lightsExtension]["lights"]);
    setWithin(json, "extensions", lightsExtension, QJsonValue::Undefined);
    made.rest = std::move(json);
    return made;
}

const Document::List &Document::operator[](const QString &list) const
{
    static const List none;
    const auto found = lists.find(list);
    return found == lists.end() ? none : found->second;
}

Field Document::item(const QString &list, int index) const
{
    return {(*this)[list][index], list, index};
}

int Document::indexIn(const QString &list, const Field &index) const
{
    const int given = index.integer(0, std::numeric_limits<int>::max());
    if (given >= count(list))
        index.fail(QString("points to %1[%2], but the file has only %3").arg(list).arg(given).arg(count(list)));
    return given;
}

QByteArrayView Document::bytesOf(const Field &view) const
{
    const QJsonValue &json = view.json();
    return QByteArrayView(binary).sliced(json[u"byteOffset"].toInteger(), json[u"byteLength"].toInteger());
}

QStringList Document::extensionsUsed() const
{
    return rest["extensionsUsed"].toVariant().toStringList();
}

int Document::add(const QString &list, QJsonObject item)
{
    lists[list].push_back(std::move(item));
    return count(list) - 1;
}

qsizetype Document::append(QByteArrayView bytes)
{
    if (binary.size() + bytes.size() > maxGlbBytes)
        throw Failure({"this is more than the 2 GB that a .glb holds"});
    binary.append(-binary.size() & 3, '\0');
    binary.append(bytes);
    return binary.size() - bytes.size();
}

int Document::addView(QByteArrayView bytes, Use use)
{
    QJsonObject view{{"buffer", 0}, {"byteOffset", append(bytes)}, {"byteLength", bytes.size()}};
    if (use != Use::Other)
        view["target"] = static_cast<int>(use);
    return add("bufferViews", std::move(view));
}

int Document::addFloats(const Eigen::Ref<const Eigen::MatrixXf> &elements, Use use, bool isBounded)
{
    const Eigen::MatrixXf packed = elements;
    const int view = addView(viewOfNumbers(std::span(packed.data(), packed.size())), use);
    QJsonObject accessor = accessorOn(view, Component::Float, packed.rows(), packed.cols());
    if (isBounded) {
        accessor["min"] = jsonArray(Eigen::VectorXf(packed.rowwise().minCoeff()));
        accessor["max"] = jsonArray(Eigen::VectorXf(packed.rowwise().maxCoeff()));
    }
    return add("accessors", std::move(accessor));
}

int Document::addJoints(std::span<const std::uint16_t> fours)
{
    return add("accessors",
               accessorOn(addView(viewOfNumbers(fours), Use::Vertices), Component::UInt16, 4, std::ssize(fours) / 4));
}

int Document::addIndices(std::span<const std::uint32_t> indices)
{
    // The greatest number of a type is not an index: it would restart a strip.
    const bool areShort = std::ranges::max(indices) < std::numeric_limits<std::uint16_t>::max();
    const std::vector<std::uint16_t> narrow(indices.begin(), areShort ? indices.end() : indices.begin());
    const int view = addView(areShort ? viewOfNumbers(std::span(narrow)) : viewOfNumbers(indices), Use::Indices);
    return add("accessors", accessorOn(view, areShort ? Component::UInt16 : Component::UInt32, 1, std::ssize(indices)));
}

void Document::useExtension(const QString &name)
{
    if (const QStringList used = extensionsUsed(); !used.contains(name))
        rest["extensionsUsed"] = QJsonArray::fromStringList(used + QStringList{name});
}

QJsonObject Document::toJson(const QString &bufferUri) const
{
    QJsonObject json = rest;
    for (const auto &[name, items] : lists) {
        if (items.empty())
            continue;
        QJsonArray array;
        for (const QJsonObject &item : items)
            array.append(item);
        if (name == u"lights")
            setWithin(json, "extensions", lightsExtension, QJsonObject{{name, array}});
        else
            json[name] = array;
    }
    QJsonObject buffer{{"byteLength", binary.size()}};
    if (!bufferUri.isEmpty())
        buffer["uri"] = bufferUri;
    if (!binary.isEmpty())
        json["buffers"] = QJsonArray{buffer};
    return json;
}

} // namespace marey::io::gltf
