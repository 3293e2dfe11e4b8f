#pragma once

#include <string_view>

namespace marey::io::bvh {

/// Walks decoded text, which must outlive it. A BVH is partly words and partly lines: braces may stand anywhere, but a
/// name runs to the end of its line.
class Cursor
{
public:
    explicit Cursor(std::string_view text) : m_rest(text) {}

    /// The next word or brace, on whichever line, passing over comments. Empty at the end.
    std::string_view peek();
    std::string_view takeWord();
    /// Moves on by `count` characters, none of which is a line end.
    void skip(std::size_t count) { m_rest.remove_prefix(count); }

    /// From here to the end of the line.
    std::string_view restOfLine() const { return m_rest.substr(0, m_rest.find('\n')); }
    std::string_view rest() const { return m_rest; }
    /// Counted from 1.
    int line() const { return m_line; }

private:
    std::string_view m_rest;
    int m_line = 1;
};

/// `keyword` is in lower case; the text may be in any.
bool startsWith(std::string_view text, std::string_view keyword);

inline bool isWord(std::string_view word, std::string_view keyword)
{
    return word.size() == keyword.size() && startsWith(word, keyword);
}

/// Whether the word begins as a number does.
bool looksNumeric(std::string_view word);

} // namespace marey::io::bvh
