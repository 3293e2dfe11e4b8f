#include "model/io/fbx/container/Record.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"

#include <QtEndian>

#include <libdeflate.h>

#include <charconv>

namespace marey::io::fbx {

namespace {

template <typename T, typename Stored>
T narrowed(Stored stored, const Record &record)
{
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, Stored>) {
        if (!(std::abs(static_cast<double>(stored)) <= std::numeric_limits<T>::max()))
            record.fail("it holds a number that is no index");
    }
    return static_cast<T>(stored);
}

template <typename T>
std::vector<T> numbersInText(std::string_view text, const Record &record)
{
    std::vector<T> numbers;
    const char *end = text.data() + text.size();
    for (const char *at = text.data(); at != end;) {
        if (*at == ',' || *at == '+' || static_cast<unsigned char>(*at) <= ' ') {
            ++at;
            continue;
        }
        double number = 0;
        const auto [next, error] = std::from_chars(at, end, number);
        if (error == std::errc::invalid_argument)
            record.fail(quoted(std::string_view(at, std::find(at, end, ','))) + " is no number");
        // Windows writes what is no number as "1.#IND" and the like.
        at = next != end && *next == '#' ? std::find(next, end, ',') : next;
        numbers.push_back(narrowed<T>(at == next ? number : 0, record));
    }
    return numbers;
}

/// Fills `bytes`, which is as long as the array.
void unpack(const Array &array, const Record &record, std::span<std::byte> bytes)
{
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor *)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (array.form == Array::Form::Plain)
        std::memcpy(bytes.data(), array.bytes.data(), bytes.size());
    else if (libdeflate_zlib_decompress(inflater.get(), array.bytes.data(), array.bytes.size(), bytes.data(),
                                        bytes.size(), nullptr) != LIBDEFLATE_SUCCESS)
        record.fail(
            QString("its compressed data is corrupt, or is not the %1 numbers that it claims").arg(array.count));
}

template <typename T, typename Stored>
std::vector<T> numbersIn(const Array &array, const Record &record)
{
    std::vector<Stored> stored(array.count);
    unpack(array, record, std::as_writable_bytes(std::span(stored)));
    if (array.isBigEndian)
        qFromBigEndian<Stored>(stored.data(), array.count, stored.data());
    if constexpr (std::is_same_v<T, Stored>) {
        return stored;
    } else {
        std::vector<T> numbers(array.count);
        std::ranges::transform(stored, numbers.begin(), [&](Stored number) { return narrowed<T>(number, record); });
        return numbers;
    }
}

template <typename T>
std::vector<T> numbersOf(const Record &record)
{
    const Array *array = record.values.empty() ? nullptr : std::get_if<Array>(record.values.data());
    if (!array || (array->count == 0 && array->form != Array::Form::Text))
        return {};
    if (array->form == Array::Form::Text)
        return numbersInText<T>(array->bytes, record);
    switch (array->type) {
    case 'd':
        return numbersIn<T, double>(*array, record);
    case 'f':
        return numbersIn<T, float>(*array, record);
    case 'l':
        return numbersIn<T, qint64>(*array, record);
    case 'i':
        return numbersIn<T, qint32>(*array, record);
    default:
        return numbersIn<T, quint8>(*array, record);
    }
}

} // namespace

int Array::widthOf(char type)
{
    return type == 'd' || type == 'l' ? 8 : type == 'f' || type == 'i' ? 4 : type == 'b' || type == 'c' ? 1 : 0;
}

const Record &Record::operator[](std::string_view child) const
{
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

double Record::number(std::size_t at, double absent) const
{
    if (at >= values.size())
        return absent;
    if (const auto *whole = std::get_if<std::int64_t>(&values[at]))
        return static_cast<double>(*whole);
    const auto *real = std::get_if<double>(&values[at]);
    return real && std::isfinite(*real) ? *real : absent;
}

std::int64_t Record::integer(std::size_t at, std::int64_t absent) const
{
    if (const auto *whole = at < values.size() ? std::get_if<std::int64_t>(&values[at]) : nullptr)
        return *whole;
    return static_cast<std::int64_t>(std::clamp(number(at, static_cast<double>(absent)), -1e18, 1e18));
}

std::string_view Record::text(std::size_t at) const
{
    const auto *found = at < values.size() ? std::get_if<std::string_view>(&values[at]) : nullptr;
    return found ? *found : std::string_view();
}

QByteArray Record::bytes() const
{
    QByteArray all;
    for (std::size_t at = 0; at < values.size(); ++at) {
        const QByteArray piece = QByteArrayView(text(at)).toByteArray();
        all += isText() ? QByteArray::fromBase64(piece) : piece;
    }
    return all;
}

std::vector<double> Record::numbers() const
{
    return numbersOf<double>(*this);
}

std::vector<int> Record::integers() const
{
    return numbersOf<int>(*this);
}

void Record::fail(const QString &cause) const
{
    const QString what = name.empty() ? QString() : quoted(name);
    throw Failure({.cause = cause,
                   .line = line,
                   .place = isText() ? what : QString("%1 at byte %2").arg(what).arg(offset).trimmed()});
}

void requireVersion(std::int64_t version)
{
    if (version >= 7000 && version < 8000)
        return;
    throw Failure(
        {QString("this is FBX version %1, and Marey reads version 7").arg(static_cast<double>(version) / 1000) +
         (version < 7000
              ? "; save it again as FBX 2011 or later, with Autodesk's free FBX Converter or the program that made it"
              : "")});
}

} // namespace marey::io::fbx
