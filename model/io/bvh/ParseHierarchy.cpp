#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/bvh/Parse.h"

#include <algorithm>

namespace marey::io::bvh {

using namespace scene;

namespace {

/// The character above the roots takes one level.
constexpr int deepest = maxDepth - 2;

std::optional<Channel> channelNamed(std::string_view word)
{
    if (word.ends_with(','))
        word.remove_suffix(1);
    const std::size_t letter = word.empty() ? std::string_view::npos : std::string_view("xyzXYZ").find(word.front());
    if (letter == std::string_view::npos)
        return std::nullopt;
    const int axis = static_cast<int>(letter % 3);
    word.remove_prefix(1);
    if (isWord(word, "position") || isWord(word, "translation"))
        return Channel{Channel::Position, axis};
    if (isWord(word, "rotation"))
        return Channel{Channel::Rotation, axis};
    if (isWord(word, "scale"))
        return Channel{Channel::Scale, axis};
    return std::nullopt;
}

/// Where the brace that opens the block is, if it is on this line. Any other brace is part of the name.
std::size_t nameLength(std::string_view line)
{
    for (std::size_t at = line.find('{'); at != std::string_view::npos; at = line.find('{', at + 1)) {
        const std::string_view after = line.substr(at + 1);
        if (after.empty() || isBlank(after.front()) || startsWith(after, "offset") || startsWith(after, "channels"))
            return at;
    }
    return line.size();
}

class HierarchyParser
{
public:
    HierarchyParser(Cursor &cursor, Warnings &warnings) : m_cursor(cursor), m_warnings(warnings) {}

    std::vector<Joint> parse();

private:
    struct Block {
        int joint = 0;
        bool isEndSite = false;
        bool hasOffset = false;
    };

    void skipPreamble();
    void readStatement();
    void open(const QString &name, bool isEndSite, int line);
    void close();
    QString readName();
    void readOffset();
    void readChannels();
    void skipUnknown(std::string_view word);
    void skipBlock(int line);
    Joint &current(const QString &statement);

    Cursor &m_cursor;
    Warnings &m_warnings;
    std::vector<Joint> m_joints;
    std::vector<Block> m_open;
    int m_columns = 0;
    int m_unknownLines = 0;
    Diagnostic m_firstUnknown;
    bool m_warnedOfSurplus = false;
};

std::vector<Joint> HierarchyParser::parse()
{
    const auto atMotion = [](std::string_view word) {
        return isWord(word, "motion") || isWord(word, "motion:") || startsWith(word, "frames:");
    };
    skipPreamble();
    while (!m_cursor.peek().empty() && !atMotion(m_cursor.peek()))
        readStatement();
    if (m_joints.empty())
        failAt(m_cursor.line(), "there is no ROOT, so this is not a BVH skeleton");
    if (!m_open.empty()) {
        const Joint &joint = m_joints[m_open.back().joint];
        failAt(m_cursor.line(), QString("%1 before the closing brace of \"%2\", which begins on line %3")
                                    .arg(m_cursor.peek().empty() ? "the file ends" : "the motion begins", joint.name,
                                         QString::number(joint.line)));
    }
    if (m_unknownLines > 1)
        m_firstUnknown.cause += QString(", as are %1 more unknown lines").arg(m_unknownLines - 1);
    if (m_unknownLines > 0)
        m_warnings.push_back(m_firstUnknown);
    return std::move(m_joints);
}

/// Lines above HIERARCHY are prose, even those that begin with "Motion", "Root" or "End".
void HierarchyParser::skipPreamble()
{
    Cursor ahead = m_cursor;
    while (!isWord(ahead.peek(), "hierarchy")) {
        if (ahead.peek().empty() || ahead.restOfLine().find('{') != std::string_view::npos)
            return;
        ahead.skip(ahead.restOfLine().size());
    }
    while (!isWord(m_cursor.peek(), "hierarchy"))
        skipUnknown(m_cursor.takeWord());
}

void HierarchyParser::readStatement()
{
    const std::string_view word = m_cursor.peek();
    const int line = m_cursor.line();
    const std::size_t label = startsWith(word, "offset:") ? 7 : 6;
    if (startsWith(word, "offset") && (word.size() == label || looksNumeric(word.substr(label)))) {
        m_cursor.skip(label);
        readOffset();
        return;
    }
    m_cursor.skip(word.size());
    if (isWord(word, "root") || isWord(word, "joint")) {
        if (isWord(word, "joint") && m_open.empty() && !m_joints.empty())
            failAt(line, "this JOINT is outside every ROOT; there may be a closing brace too many above it");
        open(readName(), false, line);
    } else if (isWord(word, "end") || isWord(word, "endsite") || isWord(word, "end_site")) {
        m_cursor.skip(nameLength(m_cursor.restOfLine()));
        open(current("End Site").name + "_end", true, line);
    } else if (isWord(word, "channels")) {
        readChannels();
    } else if (word == "}") {
        close();
    } else if (word == "{") {
        skipBlock(line);
    } else if (!isWord(word, "hierarchy")) {
        skipUnknown(word);
    }
}

QString HierarchyParser::readName()
{
    const int line = m_cursor.line();
    if (trimmed(m_cursor.restOfLine()).empty() && m_cursor.peek() == "{") {
        addWarning(m_warnings, {.cause = "this joint has no name, so it is called \"joint\"", .line = line});
        return "joint";
    }
    const std::string_view name = m_cursor.restOfLine().substr(0, nameLength(m_cursor.restOfLine()));
    m_cursor.skip(name.size());
    return trimmed(name).empty() ? QString("joint") : toString(trimmed(name));
}

void HierarchyParser::open(const QString &name, bool isEndSite, int line)
{
    if (m_cursor.takeWord() != "{")
        failAt(m_cursor.line(), QString("an opening brace must follow \"%1\"").arg(name));
    if (std::ssize(m_open) > deepest)
        failAt(line, QString("joints are nested more than %1 deep").arg(deepest));
    if (std::ssize(m_joints) >= maxNodes - 1)
        failAt(line, tooMany(maxNodes, "nodes"));
    m_joints.push_back({.name = name, .line = line, .parent = m_open.empty() ? Joint::noParent : m_open.back().joint});
    m_open.push_back({static_cast<int>(m_joints.size()) - 1, isEndSite});
}

void HierarchyParser::close()
{
    const Joint &joint = current("closing brace");
    const Block block = m_open.back();
    m_open.pop_back();
    const bool hasChannels = joint.channels && !joint.channels->empty();
    if (!block.hasOffset) {
        addWarning(m_warnings, {.cause = QString("\"%1\" has no OFFSET, so it is taken as zero").arg(joint.name),
                                .line = joint.line});
    }
    // An End Site that moves, has children or is not the first stays a joint of its own.
    if (block.isEndSite && !hasChannels && &joint == &m_joints.back() && !m_joints[joint.parent].endSite) {
        m_joints[joint.parent].endSite = joint.offset;
        m_joints.pop_back();
    }
}

void HierarchyParser::readOffset()
{
    Joint &joint = current("OFFSET");
    const int line = m_cursor.line();
    if (std::exchange(m_open.back().hasOffset, true))
        failAt(line, QString("\"%1\" has a second OFFSET").arg(joint.name));
    std::string text;
    while (looksNumeric(m_cursor.peek()))
        text.append(m_cursor.takeWord()).push_back(' ');
    std::vector<double> numbers;
    if (const QString cause = readNumbers(text, numbers); !cause.isEmpty())
        failAt(line, cause);
    if (numbers.size() < 3) {
        const bool stoppedByWord = m_cursor.line() == line && !m_cursor.peek().empty();
        failAt(line, stoppedByWord ? quoted(m_cursor.peek()) + " is not a number"
                                   : QString("an OFFSET needs 3 numbers, and this has %1").arg(numbers.size()));
    }
    if (numbers.size() > 3 && !std::exchange(m_warnedOfSurplus, true)) {
        m_warnings.push_back(
            {.cause = QString("an OFFSET has %1 numbers; only the first 3 are used").arg(numbers.size()),
             .line = line});
    }
    joint.offset = {numbers[0], numbers[1], numbers[2]};
}

void HierarchyParser::readChannels()
{
    Joint &joint = current("CHANNELS");
    const int line = m_cursor.line();
    if (joint.channels)
        failAt(line, QString("\"%1\" has a second CHANNELS").arg(joint.name));
    bool isCount = false;
    const std::string_view countWord = m_cursor.takeWord();
    const int count = toString(countWord).toInt(&isCount);
    if (!isCount || count < 0)
        failAt(line, quoted(countWord) + " is not a number of channels");
    std::vector<Channel> channels;
    while (const std::optional<Channel> channel = channelNamed(m_cursor.peek())) {
        const std::string_view word = m_cursor.takeWord();
        if (channel->kind != Channel::Rotation && std::ranges::count(channels, *channel) > 0)
            failAt(line, QString("%1 is listed twice, and either could be meant").arg(quoted(word)));
        channels.push_back(*channel);
    }
    if (std::ssize(channels) < count && m_cursor.line() == line && !m_cursor.peek().empty())
        failAt(line, quoted(m_cursor.peek()) + " is not a channel, such as Xposition or Zrotation");
    if (std::ssize(channels) != count)
        failAt(line, QString("CHANNELS says %1 but lists %2").arg(count).arg(channels.size()));
    const auto hasColumns = [](const Joint &below) { return below.channels && !below.channels->empty(); };
    if (count > 0 && std::any_of(m_joints.begin() + m_open.back().joint + 1, m_joints.end(), hasColumns)) {
        failAt(line, QString("the CHANNELS of \"%1\" follow its children's, so its columns could come first or last")
                         .arg(joint.name));
    }
    joint.firstColumn = m_columns;
    m_columns += count;
    joint.channels = std::move(channels);
}

void HierarchyParser::skipUnknown(std::string_view word)
{
    if (m_unknownLines++ == 0)
        m_firstUnknown = {.cause = quoted(word) + " is not part of BVH, so it is passed over", .line = m_cursor.line()};
    // A brace, or a statement after it on a line of many, still counts.
    for (Cursor ahead(m_cursor.restOfLine());;) {
        const std::string_view next = ahead.peek();
        const bool counts = next == "{" || next == "}" || next == "OFFSET" || next == "CHANNELS" || next == "JOINT";
        if (next.empty() || (counts && !m_open.empty())) {
            m_cursor.skip(ahead.rest().data() - m_cursor.rest().data());
            return;
        }
        ahead.takeWord();
    }
}

/// After its opening brace. One that holds any part of a skeleton is more likely a joint whose keyword is misspelt.
void HierarchyParser::skipBlock(int line)
{
    for (int depth = 1; depth > 0;) {
        const std::string_view word = m_cursor.takeWord();
        const auto begins = [&](std::string_view keyword) { return startsWith(word, keyword); };
        if (word.empty() || std::ranges::any_of(std::array{"root", "joint", "offset", "channels", "motion"}, begins))
            failAt(line, "this opening brace follows no ROOT, JOINT or End Site");
        depth += word == "{" ? 1 : word == "}" ? -1 : 0;
    }
    addWarning(m_warnings, {.cause = "the block that opens here holds no joint, so it is passed over", .line = line});
}

Joint &HierarchyParser::current(const QString &statement)
{
    if (m_open.empty())
        failAt(m_cursor.line(), QString("this %1 is outside every joint").arg(statement));
    return m_joints[m_open.back().joint];
}

} // namespace

std::vector<Joint> parseHierarchy(Cursor &cursor, Warnings &warnings)
{
    return HierarchyParser(cursor, warnings).parse();
}

} // namespace marey::io::bvh
