#include "model/io/csv/Cells.h"

#include "model/io/Failure.h"
#include "model/io/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <charconv>
#include <numbers>

namespace marey::io::csv {

namespace {

std::optional<double> plainNumber(std::string_view text)
{
    double number = 0;
    const char *first = std::to_address(text.begin());
    const char *last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(first, last, number);
    return error == std::errc() && end == last && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool isPadding(char character, char delimiter)
{
    return isBlank(character) && character != delimiter;
}

} // namespace

std::optional<Row> RowReader::next()
{
    while (!m_rest.empty()) {
        Row row{m_line};
        for (bool more = true; more;) {
            row.cells.push_back(takeCell());
            more = m_rest.starts_with(m_delimiter);
            m_rest.remove_prefix(m_rest.empty() ? 0 : 1);
        }
        ++m_line;
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty())
            return row;
    }
    return std::nullopt;
}

std::string RowReader::takeCell()
{
    while (!m_rest.empty() && isPadding(m_rest.front(), m_delimiter))
        m_rest.remove_prefix(1);
    std::string cell = m_rest.starts_with('"') ? takeQuoted() : std::string();
    const auto ends = [this](char character) { return character == m_delimiter || character == '\n'; };
    std::string_view bare(m_rest.begin(), std::ranges::find_if(m_rest, ends));
    m_rest.remove_prefix(bare.size());
    while (!bare.empty() && isPadding(bare.back(), m_delimiter))
        bare.remove_suffix(1);
    cell += bare;
    return cell;
}

std::string RowReader::takeQuoted()
{
    std::string cell;
    while (m_rest.starts_with('"')) {
        const std::size_t end = m_rest.find('"', 1);
        if (end == std::string_view::npos)
            failAt(m_line, "a quotation mark is opened here and never closed");
        cell += m_rest.substr(1, end - 1);
        m_rest.remove_prefix(end + 1);
        if (m_rest.starts_with('"'))
            cell += '"';
    }
    m_line += static_cast<int>(std::ranges::count(cell, '\n'));
    return cell;
}

std::optional<double> numberIn(std::string_view cell, char decimalMark)
{
    if (const auto plain = plainNumber(cell); plain && (decimalMark == '.' || cell.find('.') == std::string_view::npos))
        return plain;
    // A leading apostrophe is how a spreadsheet marks a number that it holds as text.
    static const QRegularExpression form(R"(^'?(?:\+|(-))?(\d*|[1-9]\d{0,2}([.,'\x{2019}\h])\d{3}(?:\3\d{3})*))"
                                         R"((?:([.,])(\d*))?([eE][-+]?\d+)?$)");
    const QString text = toString(cell).trimmed().replace(QChar(0x2212), '-');
    const QRegularExpressionMatch parts = form.match(text);
    if (!parts.hasMatch())
        return std::nullopt;
    const QString mark = QChar(decimalMark);
    QString whole = parts.captured(2);
    QString fraction = parts.captured(5);
    if (parts.captured(3) == mark || (!parts.captured(4).isEmpty() && parts.captured(4) != mark)) {
        // The only other reading: what was taken for a fraction is one group of thousands.
        if (!parts.captured(3).isEmpty() || fraction.size() != 3 || whole.isEmpty() || whole.size() > 3 ||
            whole.startsWith('0') || !parts.captured(6).isEmpty())
            return std::nullopt;
        whole += std::exchange(fraction, {});
    }
    if (!parts.captured(3).isEmpty())
        whole.remove(parts.captured(3));
    return plainNumber(QString(parts.captured(1) + whole + '.' + fraction + parts.captured(6)).toStdString());
}

std::optional<double> unitFactor(const QString &given, const QString &wanted)
{
    struct Unit {
        QString ours;
        QString spellings;
        double factor;
    };
    static const std::vector<Unit> units{
        {"s", "sec secs second seconds", 1},
        {"s", "ms millisecond milliseconds", 0.001},
        {"s", "min minute minutes", 60},
        {"m", "metre metres meter meters", 1},
        {"m", "cm", 0.01},
        {"m", "mm", 0.001},
        {"m", "km", 1000},
        {"m", "in inch inches", 0.0254},
        {"m", "ft feet", 0.3048},
        {"m/s", "cm/s", 0.01},
        {"m/s", "mm/s", 0.001},
        {"m/s", "km/h", 1 / 3.6},
        {"m/s", "in/s", 0.0254},
        {"m/s", "ft/s", 0.3048},
        {"°", "deg degree degrees", 1},
        {"°", "rad radian radians", 180 / std::numbers::pi},
        {"", "- # 1", 1},
        {"", "%", 0.01},
    };
    if (given.isEmpty() || given.compare(wanted, Qt::CaseInsensitive) == 0)
        return 1;
    for (const Unit &unit : units) {
        if (unit.ours == wanted && unit.spellings.split(' ').contains(given, Qt::CaseInsensitive))
            return unit.factor;
    }
    return std::nullopt;
}

} // namespace marey::io::csv
