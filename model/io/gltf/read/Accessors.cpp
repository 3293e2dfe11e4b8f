#include "model/io/gltf/read/Accessors.h"

#include <cstring>

namespace marey::io::gltf {

namespace {

/// Calls `visit` with a number of the component's type.
template <typename Visit>
void withComponent(const Field &component, const Visit &visit)
{
    switch (component.integer(0, 10'000)) {
    case static_cast<int>(Component::Int8):
        return visit(std::int8_t{});
    case static_cast<int>(Component::UInt8):
        return visit(std::uint8_t{});
    case static_cast<int>(Component::Int16):
        return visit(std::int16_t{});
    case static_cast<int>(Component::UInt16):
        return visit(std::uint16_t{});
    case static_cast<int>(Component::UInt32):
        return visit(std::uint32_t{});
    case static_cast<int>(Component::Float):
        return visit(float{});
    default:
        component.failWanting("one of glTF's component types");
    }
}

template <typename T, typename Stored>
T converted(Stored stored, bool isNormalised)
{
    if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Stored>) {
        if (isNormalised)
            return std::max(static_cast<T>(stored) / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1});
    }
    // An index that cannot be one is out of every range.
    if constexpr (std::is_integral_v<T> && std::is_signed_v<Stored>)
        return stored >= 0 && static_cast<double>(stored) < 1e9 ? static_cast<T>(static_cast<double>(stored))
                                                                : std::numeric_limits<T>::max();
    return static_cast<T>(stored);
}

} // namespace

void Accessors::spend(const Field &place, qint64 numbers)
{
    m_spent += numbers;
    if (m_spent > maxModelNumbers)
        place.fail(tooMany(maxModelNumbers, "numbers in meshes and clips"));
}

Accessors::Shape Accessors::shapeOf(const Field &index, const Field &accessor, std::initializer_list<int> widths,
                                    qint64 most)
{
    static const QHash<QString, int> known{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Shape shape{known.value(accessor["type"].text()), static_cast<qint64>(accessor["count"].number({0, 1e15}))};
    if (std::ranges::count(widths, shape.width) == 0)
        index.fail(QString("needs a %1, which %2 is not").arg(known.key(*widths.begin()), accessor.path()));
    if (shape.count > most)
        accessor["count"].fail(tooMany(most, "elements for " + index.path()));
    // No room is made for elements that the view cannot hold.
    if (const Field view = accessor["bufferView"];
        view &&
        shape.count * shape.width > m_document.bytesOf(m_document.item(QStringLiteral("bufferViews"), view)).size())
        accessor.fail(QString("has %1 elements, which is more than its buffer view holds").arg(shape.count));
    spend(accessor, shape.width * shape.count);
    return shape;
}

template <typename T>
void Accessors::readPart(const Field &part, const Field &component, bool isNormalised, Shape shape, T *numbers) const
{
    const Field view = m_document.item(QStringLiteral("bufferViews"), part["bufferView"]);
    const QByteArrayView bytes = m_document.bytesOf(view);
    const qint64 offset = part.json()[u"byteOffset"].isUndefined() ? 0 : part["byteOffset"].integer(0, maxGlbBytes);
    withComponent(component, [&]<typename Stored>(Stored stored) {
        const qint64 size = shape.width * qint64{sizeof stored};
        const qint64 stride =
            view.json()[u"byteStride"].toInt() == 0 ? size : view["byteStride"].integer(static_cast<int>(size), 252);
        if (const qint64 end = offset + (shape.count - 1) * stride + size; shape.count > 0 && end > bytes.size())
            part.fail(QString("ends at byte %1, but %2 has only %3").arg(end).arg(view.path()).arg(bytes.size()));
        if (std::is_same_v<T, Stored> && stride == size && shape.count > 0) {
            std::memcpy(numbers, bytes.data() + offset, shape.count * size);
            return;
        }
        for (qint64 element = 0; element < shape.count; ++element) {
            for (int at = 0; at < shape.width; ++at) {
                std::memcpy(&stored, bytes.data() + offset + element * stride + at * sizeof stored, sizeof stored);
                *numbers++ = converted<T>(stored, isNormalised);
            }
        }
    });
}

template <typename T>
void Accessors::read(const Field &accessor, Shape shape, T *numbers) const
{
    const Field component = accessor["componentType"];
    const bool isNormalised = accessor.json()[u"normalized"].toBool();
    if (accessor.json()[u"bufferView"].isDouble())
        readPart(accessor, component, isNormalised, shape, numbers);
    if (!accessor.json()[u"sparse"].isObject())
        return;
    const Field sparse = accessor["sparse"];
    const int count = sparse["count"].integer(0, static_cast<int>(shape.count));
    std::vector<std::uint32_t> places(count);
    std::vector<T> values(places.size() * shape.width);
    readPart(sparse["indices"], sparse["indices"]["componentType"], false, {1, count}, places.data());
    readPart(sparse["values"], component, isNormalised, {shape.width, count}, values.data());
    for (std::size_t at = 0; at < places.size(); ++at) {
        if (places[at] >= shape.count)
            sparse["indices"].fail(
                QString("names element %1, but the accessor has only %2").arg(places[at]).arg(shape.count));
        std::copy_n(&values[at * shape.width], shape.width, numbers + std::size_t{places[at]} * shape.width);
    }
}

Eigen::MatrixXf Accessors::floats(const Field &index, std::initializer_list<int> widths, qint64 most)
{
    const Field accessor = m_document.item(QStringLiteral("accessors"), index);
    const Shape shape = shapeOf(index, accessor, widths, most);
    Eigen::MatrixXf numbers = Eigen::MatrixXf::Zero(shape.width, shape.count);
    read(accessor, shape, numbers.data());
    return numbers;
}

Eigen::MatrixXf Accessors::finite(const Field &index, std::initializer_list<int> widths, qint64 most)
{
    Eigen::MatrixXf numbers = floats(index, widths, most);
    if (!numbers.allFinite())
        index.fail(m_document.item(QStringLiteral("accessors"), index).path() + " holds a number that is not finite");
    return numbers;
}

std::vector<std::uint32_t> Accessors::integers(const Field &index, int width, qint64 most)
{
    const Field accessor = m_document.item(QStringLiteral("accessors"), index);
    const Shape shape = shapeOf(index, accessor, {width}, most);
    std::vector<std::uint32_t> numbers(shape.width * shape.count);
    read(accessor, shape, numbers.data());
    return numbers;
}

} // namespace marey::io::gltf
