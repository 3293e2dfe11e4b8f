#pragma once

#include <QString>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The pieces of a Table: rows of cells, and the numbers in them.
namespace marey::io::csv {

struct Row {
    /// Where it starts, counted from 1.
    int line = 0;
    /// Without their quotation marks or the blanks around them. The last is not empty.
    std::vector<std::string> cells;
};

/// Walks decoded text, which must outlive it, passing over empty rows.
class RowReader
{
public:
    RowReader(std::string_view text, char delimiter) : m_rest(text), m_delimiter(delimiter) {}

    /// Unset at the end. Throws a Failure at a quotation mark that is never closed.
    std::optional<Row> next();

private:
    std::string takeCell();
    std::string takeQuoted();

    std::string_view m_rest;
    char m_delimiter;
    int m_line = 1;
};

/// The finite number in a cell, if `decimalMark` is its decimal mark. The other of point and comma, a space or an
/// apostrophe may part its thousands, in proper groups of three.
std::optional<double> numberIn(std::string_view cell, char decimalMark);

/// What to multiply by to turn the unit that a header names ("cm") into one of ours ("m"). Unset if it cannot be done.
std::optional<double> unitFactor(const QString &given, const QString &wanted);

} // namespace marey::io::csv
