#pragma once

#include "model/io/Format.h"
#include "model/io/csv/Cells.h"

#include <QStringList>

namespace marey::io::csv {

/// A table as spreadsheets and people save one: in any common encoding, parted by commas, semicolons, tabs or bars,
/// with titles above the header, empty rows and cells, and either decimal mark. It knows nothing of what the columns
/// mean.
///
/// Bad input throws a Failure that has its line, so use it within `catching`.
class Table
{
public:
    struct Column {
        /// "Time", for the header "Time (s)". Empty if the column has no header.
        QString name;
        QString unit;
    };

    /// The header is the row that has two cells or more, one of them among `landmarks` in any letter case.
    Table(const Source &source, const QStringList &landmarks, Warnings &warnings);

    const std::vector<Column> &columns() const { return m_columns; }
    int headerLine() const { return m_headerLine; }
    /// In any letter case, and with blanks, hyphens and underscores alike. Fails if two columns have the name.
    std::optional<int> find(const QString &name) const;

    /// At least one.
    int rowCount() const { return static_cast<int>(m_rows.size()); }
    int lineOf(int row) const { return m_rows[row].line; }
    bool isEmpty(int column) const;
    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
    QString text(int row, int column) const;
    /// By row, in `unit` ("s", "m", "°" or none); unset for an empty cell. Fails on a cell that is no number or could
    /// be either of two, and on a header whose unit does not convert.
    std::vector<std::optional<double>> numbers(int column, const QString &unit = {}) const;

private:
    /// The decimal marks that some cells prove, by being numbers with one and not with the other.
    struct Marks {
        bool point = false;
        bool comma = false;

        void learnFrom(std::string_view cell);
    };

    std::string_view cell(int row, int column) const;
    double number(int row, int column, Marks marks) const;

    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
    int m_headerLine = 0;
    char m_delimiter = ',';
    Marks m_marks;
};

} // namespace marey::io::csv
