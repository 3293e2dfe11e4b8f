#include "model/io/csv/Table.h"

#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/csv/Labels.h"

#include <QRegularExpression>

#include <algorithm>

namespace marey::io::csv {

namespace {

/// How many rows of titles and notes may stand above the header.
constexpr int mostTitleRows = 200;

bool has(std::string_view text, char character)
{
    return text.find(character) != std::string_view::npos;
}

Table::Column columnOf(std::string_view header)
{
    static const QRegularExpression withUnit(R"(^(.*\S)\s*[(\[]\s*([^()\[\]]*?)\s*[)\]]\s*$)");
    const QString text = fromCell(toString(header));
    const QRegularExpressionMatch match = withUnit.match(text);
    return match.hasMatch() ? Table::Column{match.captured(1), match.captured(2)} : Table::Column{text};
}

/// A header may be written as a comment, "# time".
QString foldedHeading(const QString &name)
{
    static const QRegularExpression gaps(R"([-_#\s\x{A0}\x{200B}\x{FEFF}]+)");
    return name.toCaseFolded().replace(gaps, " ").trimmed();
}

bool isNumber(std::string_view cell)
{
    return numberIn(cell, '.') || numberIn(cell, ',');
}

/// Leaves `rows` after the header. A title such as "Time,12:30" is told from it by having no number below.
std::optional<Row> takeHeader(RowReader &rows, const QStringList &landmarks)
{
    const auto isLandmark = [&](const std::string &cell) {
        return landmarks.contains(foldedHeading(columnOf(cell).name));
    };
    std::optional<Row> header;
    RowReader ahead = rows;
    for (int i = 0; i < mostTitleRows; ++i) {
        const std::optional<Row> row = ahead.next();
        if (!row)
            break;
        const std::size_t at = std::ranges::find_if(row->cells, isLandmark) - row->cells.begin();
        if (row->cells.size() < 2 || at == row->cells.size())
            continue;
        const std::optional<Row> below = RowReader(ahead).next();
        const bool isCertain = below && at < below->cells.size() && isNumber(below->cells[at]);
        if (isCertain || !header) {
            header = row;
            rows = ahead;
        }
        if (isCertain)
            break;
    }
    return header;
}

/// Data loggers put the units in a row of their own, below the header.
bool holdsUnits(const Row &row)
{
    const auto isUnit = [](const std::string &cell) {
        const auto converts = [&](const char *ours) { return unitFactor(toString(cell), ours).has_value(); };
        return !cell.empty() && std::ranges::any_of(std::array{"s", "m", "°"}, converts);
    };
    return std::ranges::none_of(row.cells, isNumber) && std::ranges::any_of(row.cells, isUnit);
}

/// Counts without allocating, so a delimiter between quotation marks counts too.
void requireRoom(std::string_view text, char delimiter)
{
    if (std::ssize(text) <= maxKeys)
        return;
    int line = 1;
    qint64 cells = 0;
    for (const char character : text) {
        if ((character == delimiter || character == '\n') && ++cells > maxKeys)
            failAt(line, tooMany(maxKeys, "cells; split the table"));
        line += character == '\n' ? 1 : 0;
    }
}

/// The delimiters to try: the one that a first line such as "sep=;" declares, or else all.
std::string delimitersFor(std::string_view text)
{
    static const QRegularExpression declaration(R"(^"?sep=([[:ascii:]]))", QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = declaration.match(toString(text.substr(0, 8)));
    return match.hasMatch() ? match.captured(1).toStdString() : ",;\t|";
}

} // namespace

Table::Table(const Source &source, const QStringList &landmarks, Warnings &warnings)
{
    if (source.bytes.startsWith("PK\x03\x04") || source.bytes.startsWith("\xD0\xCF\x11\xE0"))
        failAt(0, "this is a workbook, not a text table; save it from the spreadsheet as CSV");
    const QByteArray text = decodeText(source, warnings).utf8;
    Row header;
    RowReader rows(viewOf(text), m_delimiter);
    for (const char delimiter : delimitersFor(viewOf(text))) {
        requireRoom(viewOf(text), delimiter);
        RowReader tried(viewOf(text), delimiter);
        if (std::optional<Row> found = takeHeader(tried, landmarks)) {
            header = std::move(*found);
            rows = tried;
            m_delimiter = delimiter;
            break;
        }
    }
    if (header.cells.empty()) {
        failAt(1, QString("there is no header: a row that names \"%1\" and other columns, parted by commas, semicolons "
                          "or tabs")
                      .arg(landmarks.join("\" or \"")));
    }
    m_headerLine = header.line;
    std::ranges::transform(header.cells, std::back_inserter(m_columns), columnOf);

    while (std::optional<Row> row = rows.next()) {
        if (row->cells == header.cells || (row->cells.size() == 1 && row->cells[0].starts_with('#')))
            continue;
        if (row->cells.size() > m_columns.size()) {
            failAt(row->line,
                   QString("this row has %1 cells and the header has %2%3")
                       .arg(row->cells.size())
                       .arg(m_columns.size())
                       .arg(m_delimiter == ',' ? "; a number with a comma in it needs quotation marks" : ""));
        }
        if (m_rows.empty() && holdsUnits(*row)) {
            for (std::size_t i = 0; i < row->cells.size(); ++i) {
                if (m_columns[i].unit.isEmpty() && row->cells[i] != "-")
                    m_columns[i].unit = toString(row->cells[i]);
            }
            continue;
        }
        // Short rows have empty cells too.
        if ((std::ssize(m_rows) + 1) * std::ssize(m_columns) > maxKeys)
            failAt(row->line, tooMany(maxKeys, "cells; split the table"));
        for (const std::string &cell : row->cells)
            m_marks.learnFrom(cell);
        m_rows.push_back(std::move(*row));
    }
    if (m_rows.empty())
        failAt(m_headerLine, "there are no rows below the header");
}

void Table::Marks::learnFrom(std::string_view cell)
{
    point = point || (has(cell, '.') && numberIn(cell, '.') && !numberIn(cell, ','));
    comma = comma || (has(cell, ',') && numberIn(cell, ',') && !numberIn(cell, '.'));
}

std::optional<int> Table::find(const QString &name) const
{
    std::optional<int> found;
    for (int i = 0; i < std::ssize(m_columns); ++i) {
        if (foldedHeading(m_columns[i].name) != foldedHeading(name))
            continue;
        if (found)
            failAt(m_headerLine, QString("two columns are named \"%1\"; remove one").arg(name));
        found = i;
    }
    return found;
}

std::string_view Table::cell(int row, int column) const
{
    const std::vector<std::string> &cells = m_rows[row].cells;
    return column < std::ssize(cells) ? cells[column] : std::string_view();
}

bool Table::isEmpty(int column) const
{
    return std::ranges::all_of(
        m_rows, [&](const Row &row) { return column >= std::ssize(row.cells) || row.cells[column].empty(); });
}

QString Table::text(int row, int column) const
{
    return fromCell(toString(cell(row, column)));
}

double Table::number(int row, int column, Marks marks) const
{
    const std::string_view written = cell(row, column);
    const bool isProven = marks.point != marks.comma;
    const char likely = (isProven ? marks.comma : m_delimiter == ';') ? ',' : '.';
    const char other = likely == '.' ? ',' : '.';
    const std::optional<double> first = numberIn(written, likely);
    if (first && (isProven || !has(written, other)))
        return *first;
    const std::optional<double> second = numberIn(written, other);
    const QString what = quoted(written) + " in the column \"" + m_columns[column].name + '"';
    if (first && second && first != second) {
        failAt(lineOf(row), what + QString(" could be %1 or %2; write it with no thousands separator, or with a fourth "
                                           "decimal")
                                       .arg(*second)
                                       .arg(*first));
    }
    if (!first && !second)
        failAt(lineOf(row), what + " is not a number");
    return first ? *first : second.value_or(0);
}

std::vector<std::optional<double>> Table::numbers(int column, const QString &unit) const
{
    const Column &header = m_columns[column];
    const std::optional<double> factor = unitFactor(header.unit, unit);
    if (!factor) {
        failAt(m_headerLine, QString("the column \"%1\" is in \"%2\", which does not convert to %3")
                                 .arg(header.name, header.unit, unit.isEmpty() ? "a plain number" : unit));
    }
    Marks marks;
    for (int row = 0; row < rowCount(); ++row)
        marks.learnFrom(cell(row, column));
    if (!marks.point && !marks.comma)
        marks = m_marks;
    std::vector<std::optional<double>> values(m_rows.size());
    for (int row = 0; row < rowCount(); ++row) {
        if (cell(row, column).empty())
            continue;
        const double value = *factor * number(row, column, marks);
        if (!std::isfinite(value))
            failAt(lineOf(row), quoted(cell(row, column)) + " is out of range");
        values[row] = value;
    }
    return values;
}

} // namespace marey::io::csv
