#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>
#include <variant>
#include <vector>

namespace marey::io::fbx {

inline constexpr std::string_view binaryMagic{"Kaydara FBX Binary  \0\x1a", 22};

/// Numbers as the file holds them. They are decoded only if they are asked for.
struct Array {
    enum class Form { Plain, Deflated, Text };

    /// The bytes of one number of a type, by the type's letter; 0 if it is no type of an array.
    static int widthOf(char type);

    std::string_view bytes;
    Form form = Form::Text;
    char type = 'd';
    bool isBigEndian = false;
    std::uint32_t count = 0;
};

/// A name, its values, and the records within it. It points into the file's bytes. Whatever finds bad input throws a
/// Failure that gives the record's place.
struct Record {
    using Value = std::variant<std::int64_t, double, std::string_view, Array>;

    /// The first within it of that name, or else an empty one.
    const Record &operator[](std::string_view child) const;
    explicit operator bool() const { return !name.empty(); }

    /// Each gives its default where the value is absent or of another kind.
    double number(std::size_t at = 0, double absent = 0) const;
    std::int64_t integer(std::size_t at = 0, std::int64_t absent = 0) const;
    std::string_view text(std::size_t at = 0) const;
    /// Raw data, which a text file has as base64.
    QByteArray bytes() const;
    /// Its array; empty if it has none.
    std::vector<double> numbers() const;
    std::vector<int> integers() const;

    bool isText() const { return line > 0; }
    [[noreturn]] void fail(const QString &cause) const;

    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;
    /// Where it starts: its line in a text file, and its byte in a binary one.
    int line = 0;
    std::size_t offset = 0;
};

/// A whole file, as a record with no name.
struct File {
    Record top;
    /// 7400 for 7.4.
    int version = 0;
};

/// Each throws a Failure on bad input. The bytes must outlive the result.
File parseBinary(std::string_view bytes);
File parseText(std::string_view text);
/// Throws a Failure unless the version is one that is read.
void requireVersion(std::int64_t version);

} // namespace marey::io::fbx
