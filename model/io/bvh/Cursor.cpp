#include "model/io/bvh/Cursor.h"

#include "model/io/Text.h"

namespace marey::io::bvh {

std::string_view Cursor::peek()
{
    while (!m_rest.empty()) {
        if (m_rest.starts_with('#') || m_rest.starts_with("//")) {
            skip(restOfLine().size());
        } else if (isBlank(m_rest.front()) || m_rest.front() == '\n') {
            // The end of the last line starts no other.
            m_line += m_rest.front() == '\n' && m_rest.size() > 1 ? 1 : 0;
            m_rest.remove_prefix(1);
        } else {
            break;
        }
    }
    return m_rest.substr(0, std::max<std::size_t>(m_rest.find_first_of(" \t\f\v\n{}"), 1));
}

std::string_view Cursor::takeWord()
{
    const std::string_view word = peek();
    skip(word.size());
    return word;
}

bool startsWith(std::string_view text, std::string_view keyword)
{
    return QLatin1StringView(text.begin(), text.end())
        .startsWith(QLatin1StringView(keyword.begin(), keyword.end()), Qt::CaseInsensitive);
}

bool looksNumeric(std::string_view word)
{
    return !word.empty() && std::string_view("0123456789+-.,").find(word.front()) != std::string_view::npos;
}

} // namespace marey::io::bvh
