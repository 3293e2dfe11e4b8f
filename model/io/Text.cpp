#include "model/io/Text.h"

namespace marey::io {

namespace {

std::string_view withoutComment(std::string_view line)
{
    // A # inside a word is no comment: "1.#QNAN" must not be read as 1.
    for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        if (at == 0 || isBlank(line[at - 1]))
            return line.substr(0, at);
    }
    return line;
}

} // namespace

QString quoted(std::string_view text)
{
    constexpr std::size_t longest = 40;
    QString shown = toString(text.substr(0, longest));
    for (QChar &character : shown) {
        if (!character.isPrint() && !character.isSurrogate())
            character = '?';
    }
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

bool LineReader::next()
{
    while (!m_rest.empty()) {
        const std::size_t end = std::min(m_rest.find('\n'), m_rest.size());
        const char *textEnd = m_rest.data() + m_rest.size();
        m_line = trimmed(withoutComment(m_rest.substr(0, end)));
        m_rest.remove_prefix(std::min(end + 1, m_rest.size()));
        ++m_number;
        m_abrupt = m_line.data() + m_line.size() == textEnd;
        if (!m_line.empty())
            return true;
    }
    return false;
}

std::string_view takeWord(std::string_view &text)
{
    const auto parts = [&](std::size_t at) { return isBlank(text[at]) || text[at] == ','; };
    std::size_t at = 0;
    while (at < text.size() && !parts(at))
        ++at;
    const std::string_view word = text.substr(0, at);
    while (at < text.size() && text[at] == ',')
        ++at;
    while (at < text.size() && isBlank(text[at]))
        ++at;
    text.remove_prefix(at);
    return word;
}

Result<> writeAll(std::string_view bytes, QIODevice &device)
{
    // A pipe that closes in the middle of a write takes part of it and reports no error until the next.
    while (!bytes.empty()) {
        const qint64 written = device.write(&bytes.front(), std::ssize(bytes));
        if (written <= 0)
            return Diagnostic{"cannot write: " + device.errorString()};
        bytes.remove_prefix(written);
    }
    return {};
}

Result<> flush(QByteArray &text, QIODevice &device)
{
    Result<> written = writeAll(viewOf(text), device);
    text.resize(0);
    return written;
}

Result<> flushIfFull(QByteArray &text, QIODevice &device)
{
    constexpr qsizetype bytesPerWrite = 1 << 16;
    return text.size() < bytesPerWrite ? Result<>() : flush(text, device);
}

} // namespace marey::io
