#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/fbx/container/Record.h"

#include <charconv>

namespace marey::io::fbx {

namespace {

/// A record is `Name: value, value { records }`, and an array is `Name: *count { a: numbers }`.
class TextParser
{
public:
    explicit TextParser(std::string_view text) : m_rest(text) {}

    File parse()
    {
        File file;
        while (next() != '\0') {
            addRecord(file.top, 0);
            // An older file is told by its header, before anything else in it can be misread.
            if (const Record &version = file.top.children.back()["FBXVersion"]) {
                requireVersion(version.integer());
                file.version = static_cast<int>(version.integer());
            }
        }
        if (file.version == 0)
            throw Failure({"this is no FBX file: it does not say its version"});
        return file;
    }

private:
    std::string_view take(std::size_t count)
    {
        const std::string_view taken = m_rest.substr(0, count);
        m_line += static_cast<int>(std::ranges::count(taken, '\n'));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    /// Passes over blanks and comments. Zero at the end.
    char next()
    {
        while (!m_rest.empty() && (m_rest[0] == ';' || static_cast<unsigned char>(m_rest[0]) <= ' '))
            take(m_rest[0] == ';' ? m_rest.find('\n') : 1);
        return m_rest.empty() ? '\0' : m_rest[0];
    }

    /// Up to the mark, which is passed over.
    std::string_view takeUntil(char mark, const Record &record)
    {
        const std::size_t end = m_rest.find(mark);
        if (end == std::string_view::npos)
            record.fail(QString("the file is cut short: it ends before this record's %1").arg(mark));
        return take(end + 1).substr(0, end);
    }

    std::size_t wordLength() const
    {
        const auto ends = [](char letter) {
            return static_cast<unsigned char>(letter) <= ' ' ||
                   std::string_view(",:;{}\"").find(letter) != std::string_view::npos;
        };
        return std::ranges::find_if(m_rest, ends) - m_rest.begin();
    }

    bool isAtName() const { return wordLength() > 0 && m_rest.substr(wordLength()).starts_with(':'); }

    Record::Value readValue(const Record &record)
    {
        if (m_rest[0] == '"') {
            take(1);
            return takeUntil('"', record);
        }
        if (m_rest[0] == '*') {
            takeUntil('{', record);
            const std::string_view inside = takeUntil('}', record);
            const std::size_t colon = inside.find(':');
            return Array{colon == std::string_view::npos ? std::string_view() : inside.substr(colon + 1)};
        }
        const std::string_view word = take(std::max<std::size_t>(wordLength(), 1));
        std::int64_t whole = 0;
        if (const auto [end, error] = std::from_chars(word.begin(), word.end(), whole);
            end == word.end() && error == std::errc())
            return whole;
        double real = 0;
        return std::from_chars(word.begin(), word.end(), real).ptr == word.end() ? Record::Value(real)
                                                                                 : Record::Value(word);
    }

    void countOne()
    {
        if (++m_values > maxRecordValues)
            failAt(m_line, tooMany(maxRecordValues, "records and values"));
    }

    void addRecord(Record &parent, int depth)
    {
        if (!isAtName())
            failAt(m_line,
                   "a name and a colon are expected here, and not " + quoted(m_rest.substr(0, m_rest.find('\n'))));
        if (depth > maxNesting)
            failAt(m_line, tooMany(maxNesting, "levels of records"));
        countOne();
        Record &record = parent.children.emplace_back(Record{.name = take(wordLength()), .line = m_line});
        take(1);
        for (char first = next(); first != '\0' && first != '{' && first != '}' && !isAtName(); first = next()) {
            countOne();
            if (first == ',')
                take(1);
            else
                record.values.push_back(readValue(record));
        }
        if (next() != '{')
            return;
        for (take(1); next() != '}'; addRecord(record, depth + 1)) {
            if (m_rest.empty())
                record.fail("the file is cut short: it ends before this record's }");
        }
        take(1);
    }

    std::string_view m_rest;
    int m_line = 1;
    qint64 m_values = 0;
};

} // namespace

File parseText(std::string_view text)
{
    return TextParser(text).parse();
}

} // namespace marey::io::fbx
