#include "model/io/Failure.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/bvh/Parse.h"
#include "model/io/bvh/Rate.h"

#include <algorithm>
#include <cmath>

namespace marey::io::bvh {

using namespace scene;

namespace {

struct Header {
    std::optional<qint64> frames;
    int framesLine = 0;
    std::string_view frameTime;
    int frameTimeLine = 0;
};

/// A line of numbers.
struct Row {
    int line = 0;
    qint64 size = 0;
};

struct Rows {
    std::vector<Row> rows;
    std::vector<double> values;
    /// The last row stops inside a number.
    bool isCut = false;
    /// No line end follows the last row, and its last number has fewer decimals than the one above it.
    bool mayBeCut = false;
};

/// Passes over these words, the blanks between them and a colon, if they come next.
bool takeLabel(Cursor &cursor, std::initializer_list<std::string_view> words)
{
    Cursor ahead = cursor;
    for (const std::string_view word : words) {
        if (!startsWith(ahead.peek(), word))
            return false;
        ahead.skip(word.size());
    }
    if (Cursor colon = ahead; colon.peek().starts_with(':')) {
        colon.skip(1);
        ahead = colon;
    }
    cursor = ahead;
    return true;
}

/// Empty if the line has no more.
std::string_view takeValue(Cursor &cursor)
{
    return trimmed(cursor.restOfLine()).empty() ? std::string_view() : cursor.takeWord();
}

Header readHeader(Cursor &cursor, Warnings &warnings)
{
    Header header;
    takeLabel(cursor, {"motion"});
    while (!cursor.peek().empty() && !looksNumeric(cursor.peek())) {
        const int line = cursor.line();
        if (header.framesLine == 0 && takeLabel(cursor, {"frames"})) {
            header.framesLine = line;
            const std::string_view word = takeValue(cursor);
            std::vector<double> count;
            if (!readNumbers(word, count).isEmpty() || count.size() != 1 || count[0] != std::floor(count[0]))
                failAt(line, quoted(word) + " is not a number of frames");
            header.frames = static_cast<qint64>(std::clamp(count[0], -1e18, 1e18));
        } else if (header.frameTimeLine == 0 && takeLabel(cursor, {"frame", "time"})) {
            header.frameTimeLine = line;
            header.frameTime = takeValue(cursor);
        } else if (startsWith(cursor.peek(), "frame")) {
            failAt(line, quoted(cursor.restOfLine()) + " repeats or garbles Frames or Frame Time");
        } else {
            warnings.push_back(
                {.cause = quoted(cursor.peek()) + " is not part of BVH, so its line is passed over", .line = line});
            cursor.skip(cursor.restOfLine().size());
        }
    }
    return header;
}

double rateIn(const Header &header, int firstRowLine)
{
    const QString remedy = "; give the rate with --source-fps";
    if (header.frameTimeLine == 0)
        failAt(firstRowLine, "there is no Frame Time before the rows" + remedy);
    const std::optional<double> fps = rateOf(header.frameTime);
    if (!fps)
        failAt(header.frameTimeLine, quoted(header.frameTime) + " is not a usable Frame Time in seconds" + remedy);
    return *fps;
}

std::size_t lastDecimals(std::string_view line)
{
    const std::size_t at = line.find_last_not_of("0123456789");
    return at != std::string_view::npos && (line[at] == '.' || line[at] == ',') ? line.size() - at - 1 : 0;
}

Rows readRows(const Cursor &cursor, Warnings &warnings, Progress &progress)
{
    Rows read;
    // Going by the text's size, never by what its header claims.
    read.values.reserve(cursor.rest().size() / 6);
    std::vector<double> numbers;
    std::string_view above;
    for (LineReader lines(cursor.rest()); lines.next();) {
        const int line = cursor.line() + lines.number() - 1;
        if (!progress.report(lines.fractionRead()))
            throw Failure(cancelled());
        if (lines.line().starts_with("//"))
            continue;
        if (const QString cause = readNumbers(lines.line(), numbers); !cause.isEmpty()) {
            if (startsWith(lines.line(), "hierarchy"))
                failAt(line, "a second HIERARCHY begins here; put each take in a file of its own");
            const bool isRemark = lines.line().find_first_of("0123456789") == std::string_view::npos;
            const bool stopsShort = std::string_view("+-.eE").find(lines.line().back()) != std::string_view::npos;
            read.isCut = lines.endsAbruptly() && stopsShort && looksNumeric(lines.line());
            if (read.isCut) {
                read.rows.push_back({line, 0});
                break;
            }
            if (!isRemark || !lines.isLast())
                failAt(line, cause);
            warnings.push_back({.cause = quoted(lines.line()) + " after the rows is passed over", .line = line});
            break;
        }
        read.rows.push_back({line, std::ssize(numbers)});
        read.values.insert(read.values.end(), numbers.begin(), numbers.end());
        read.mayBeCut = lines.endsAbruptly() && lastDecimals(lines.line()) < lastDecimals(above);
        above = lines.line();
    }
    return read;
}

/// Whether the lines are not frames, but the numbers are just those that the header promises, and no line holds the
/// end of one frame and only part of the next.
bool isRewrapped(const Rows &read, const Header &header, int width)
{
    const qint64 total = std::ssize(read.values);
    if (total % width != 0 || header.frames != total / width || std::ssize(read.rows) == total / width)
        return false;
    qint64 filled = 0;
    for (const Row &row : read.rows) {
        if (filled + row.size > width && (filled != 0 || row.size % width != 0))
            return false;
        filled = (filled + row.size) % width;
    }
    return true;
}

/// Leaves `width` numbers of each row.
void dropSurplus(Rows &read, int width, const std::vector<Joint> &joints, Warnings &warnings)
{
    const auto counts = [&](const Row &row) {
        return QString("this row has %1 numbers, but the joints have %2 channels").arg(row.size).arg(width);
    };
    const auto bare = std::ranges::find_if(joints, [](const Joint &joint) { return !joint.channels; });
    std::vector<Row> longRows;
    auto from = read.values.begin();
    auto to = from;
    for (const Row &row : read.rows) {
        if (row.size < width)
            failAt(row.line, counts(row));
        if (row.size > width && bare != joints.end())
            failAt(row.line, counts(row) + QString("; \"%1\" has no CHANNELS line").arg(bare->name));
        if (row.size >= 2LL * width)
            failAt(row.line, counts(row) + "; rows may have run together");
        if (row.size > width)
            longRows.push_back(row);
        to = from == to ? to + width : std::copy(from, from + width, to);
        from += row.size;
    }
    read.values.erase(to, read.values.end());
    if (!longRows.empty()) {
        warnings.push_back(
            {.cause = counts(longRows[0]) +
                      QString("; the surplus at the end of %1 is left out")
                          .arg(longRows.size() == 1 ? QString("it") : QString("%1 rows").arg(longRows.size())),
             .line = longRows[0].line});
    }
}

void keepWholeRows(Rows &read, const Header &header, int width, const std::vector<Joint> &joints, Warnings &warnings)
{
    const Row last = read.rows.back();
    const bool isCut = last.size < width;
    if (isCut && read.rows.size() > 1)
        read.rows.pop_back();
    else if (read.isCut)
        failAt(last.line, "the file is cut off in its first row");
    dropSurplus(read, width, joints, warnings);
    const qint64 whole = std::ssize(read.rows);
    const QString found =
        (header.frames ? QString("the header says %1 frames").arg(*header.frames) : QString("Frames is missing")) +
        QString(", and the %1 whole rows that the file has are used").arg(whole);
    if (isCut)
        warnings.push_back({.cause = "the last row is cut off; " + found, .line = last.line});
    else if (header.frames != whole)
        warnings.push_back({.cause = found, .line = header.frames ? header.framesLine : read.rows[0].line});
    if (read.mayBeCut && !isCut)
        warnings.push_back(
            {.cause = "the last row has no line end, so its last number may be cut short", .line = last.line});
}

} // namespace

Motion parseMotion(Cursor &cursor, const std::vector<Joint> &joints, std::optional<double> fps, Warnings &warnings,
                   Progress &progress)
{
    Motion motion;
    for (const Joint &joint : joints)
        motion.columnCount += joint.channels ? static_cast<int>(joint.channels->size()) : 0;
    const Header header = readHeader(cursor, warnings);
    Rows read = readRows(cursor, warnings, progress);
    if (read.rows.empty()) {
        const QString claim =
            header.frames ? QString("the header says %1 frames, and ").arg(*header.frames) : QString();
        warnings.push_back(
            {.cause = claim + "the file has 0 rows, so only the skeleton is read", .line = cursor.line()});
        return motion;
    }
    if (motion.columnCount == 0)
        failAt(read.rows[0].line, "there are rows of numbers, but no joint has channels");
    motion.fps = fps ? *fps : rateIn(header, read.rows[0].line);
    if (read.isCut || !isRewrapped(read, header, motion.columnCount)) {
        keepWholeRows(read, header, motion.columnCount, joints, warnings);
    } else {
        warnings.push_back({.cause = QString("the lines are not one frame each, so the numbers are read %1 to a frame")
                                         .arg(motion.columnCount),
                            .line = read.rows[0].line});
    }
    const qint64 frames = std::ssize(read.values) / motion.columnCount;
    if (frames > maxFrames)
        failAt(read.rows.back().line, QString("there are more than %1 frames").arg(maxFrames));
    motion.frameCount = static_cast<int>(frames);
    motion.values = std::move(read.values);
    return motion;
}

} // namespace marey::io::bvh
