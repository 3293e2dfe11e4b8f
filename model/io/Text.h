#pragma once

#include "model/io/Format.h"

#include <string_view>

/// What every text format needs.
namespace marey::io {

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline QString toString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// In quotation marks, cut short and without control characters, for a message.
QString quoted(std::string_view text);

constexpr bool isBlank(char character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

/// Without the blanks at its ends.
std::string_view trimmed(std::string_view text);

/// Walks decoded text, which must outlive it, passing over blank lines and comments.
class LineReader
{
public:
    explicit LineReader(std::string_view text) : m_rest(text), m_size(text.size()) {}

    /// False at the end.
    bool next();

    /// Trimmed, and without its comment: a word that starts with # and all after it.
    std::string_view line() const { return m_line; }
    /// Counted from 1.
    int number() const { return m_number; }
    /// Whether the text stops right after this line's last word, as that of a file that was cut off may.
    bool endsAbruptly() const { return m_abrupt; }
    bool isLast() const { return !LineReader(m_rest).next(); }
    double fractionRead() const { return 1 - static_cast<double>(m_rest.size()) / static_cast<double>(m_size + 1); }

private:
    std::string_view m_rest;
    std::string_view m_line;
    std::size_t m_size;
    int m_number = 0;
    bool m_abrupt = false;
};

/// Removes the first word, and the blanks or commas after it, from `text`.
std::string_view takeWord(std::string_view &text);

Result<> writeAll(std::string_view bytes, QIODevice &device);
/// Writes `text` and empties it.
Result<> flush(QByteArray &text, QIODevice &device);
/// The same once `text` is long enough to be worth a write; until then it does nothing.
Result<> flushIfFull(QByteArray &text, QIODevice &device);

} // namespace marey::io
