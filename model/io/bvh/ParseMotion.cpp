#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/bvh/Parse.h"
#include "model/io/bvh/Rate.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace marey::io::bvh {

using namespace scene;

namespace {

struct Header {
    std::optional<qint64> frames;
    int framesLine = 0;
    std::string frameTime;
    int frameTimeLine = 0;
};

/// A line of numbers.
struct Row {
    int line = 0;
    qint64 size = 0;
};

struct Rows {
    qint64 count() const { return settled + std::ssize(rows); }

    /// Leading rows that each hold just one frame are in no doubt, and go straight into the motion's columns.
    int settled = 0;
    int firstLine = 0;
    /// The rest, and their numbers.
    std::vector<Row> rows;
    std::vector<double> values;
    /// The first line of words among the rows, which may also be a row that was spoilt.
    std::optional<Diagnostic> remark;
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

/// Passes over the rest of the line if it is numbers, but too few to be a row.
void skipSurplus(Cursor &cursor, int width, Warnings &warnings)
{
    const std::string_view rest = trimmed(cursor.restOfLine());
    std::vector<double> numbers;
    if (!readNumbers(rest, numbers).isEmpty() || numbers.empty() || std::ssize(numbers) >= width)
        return;
    warnings.push_back({.cause = "the surplus " + quoted(rest) + " is left out", .line = cursor.line()});
    cursor.skip(cursor.restOfLine().size());
}

Header readHeader(Cursor &cursor, int width, Warnings &warnings)
{
    Header header;
    takeLabel(cursor, {"motion"});
    while (!cursor.peek().empty() && !looksNumeric(cursor.peek()) && !isWord(cursor.peek(), "nan")) {
        const int line = cursor.line();
        if (header.framesLine == 0 && takeLabel(cursor, {"frames"})) {
            header.framesLine = line;
            const std::string_view word = takeValue(cursor);
            std::vector<double> count;
            if (!readNumbers(word, count).isEmpty() || count.size() != 1 || count[0] != std::floor(count[0]))
                failAt(line, quoted(word) + " is not a number of frames");
            header.frames = static_cast<qint64>(std::clamp(count[0], -1e18, 1e18));
            skipSurplus(cursor, width, warnings);
        } else if (header.frameTimeLine == 0 && takeLabel(cursor, {"frame", "time"})) {
            header.frameTimeLine = line;
            header.frameTime = takeValue(cursor);
            skipSurplus(cursor, width, warnings);
        } else if (startsWith(cursor.peek(), "frame")) {
            failAt(line, quoted(cursor.restOfLine()) + " repeats or garbles Frames or Frame Time");
        } else {
            addWarning(warnings, {.cause = quoted(cursor.peek()) + " is not part of BVH, so its line is passed over",
                                  .line = line});
            cursor.skip(cursor.restOfLine().size());
        }
    }
    return header;
}

double rateIn(const Header &header, int firstRowLine, Warnings &warnings)
{
    const QString remedy = "; give the rate with --source-fps";
    if (header.frameTimeLine == 0)
        failAt(firstRowLine, "there is no Frame Time before the rows" + remedy);
    const std::optional<double> fps = rateOf(header.frameTime);
    if (!fps)
        failAt(header.frameTimeLine, io::quoted(header.frameTime) + " is not a usable Frame Time in seconds" + remedy);
    if (*fps < 1) {
        warnings.push_back({.cause = io::quoted(header.frameTime) +
                                     " is read as seconds a frame; if it is a rate or milliseconds, give "
                                     "the rate with --source-fps",
                            .line = header.frameTimeLine});
    }
    return *fps;
}

std::size_t lastDecimals(std::string_view line)
{
    const std::size_t at = line.find_last_not_of("0123456789");
    return at != std::string_view::npos && (line[at] == '.' || line[at] == ',') ? line.size() - at - 1 : 0;
}

/// Moves the first frames of `values` to the ends of the columns.
void settle(Rows &read, int frames, Motion &motion)
{
    for (int column = 0; column < motion.columnCount; ++column) {
        for (std::size_t frame = 0; frame < static_cast<std::size_t>(frames); ++frame)
            motion.columns[column].push_back(read.values[frame * motion.columnCount + column]);
    }
    read.values.erase(read.values.begin(), read.values.begin() + std::ptrdiff_t{frames} * motion.columnCount);
    read.settled += frames;
}

/// Fails, before any number is read, if the text has more words than a file may have samples.
void requireFewEnoughWords(std::string_view text, int line)
{
    qint64 words = 0;
    for (std::size_t at = 0; std::ssize(text) >= 2 * maxSamples && at < text.size(); ++at) {
        line += text[at] == '\n' ? 1 : 0;
        if (text[at] > ' ' && (at == 0 || text[at - 1] <= ' ') && ++words > maxSamples)
            failAt(line, tooMany(maxSamples, "samples; split the file"));
    }
}

/// The text from `start` on as pieces of whole lines, the last first. The text shrinks as they are cut from its end.
std::vector<QByteArray> piecesOf(QByteArray text, qsizetype start)
{
    constexpr qsizetype pieceSize = 1 << 24;
    std::vector<QByteArray> pieces;
    for (qsizetype cut = 0;
         text.size() > start + pieceSize && (cut = text.lastIndexOf('\n', text.size() - pieceSize) + 1) > start;) {
        pieces.push_back(text.sliced(cut));
        text.truncate(cut);
        text.squeeze();
    }
    pieces.push_back(std::move(text.remove(0, start)));
    return pieces;
}

/// Reads a piece of the text, whose first line is `firstLine`. Returns how many lines it has.
int readRows(std::string_view piece, int firstLine, bool isLastPiece, Rows &read, Motion &motion, Warnings &warnings)
{
    // Few enough for both sides of the move to stay in the cache. One more is kept, to compare the next row with.
    constexpr int settledAtOnce = 32;
    std::vector<double> numbers;
    std::string_view above;
    LineReader lines(piece);
    while (lines.next()) {
        const int line = firstLine + lines.number() - 1;
        read.firstLine = read.count() == 0 ? line : read.firstLine;
        if (lines.line().starts_with("//"))
            continue;
        if (const QString cause = readNumbers(lines.line(), numbers, Allowed::Gaps); !cause.isEmpty()) {
            if (startsWith(lines.line(), "hierarchy"))
                failAt(line, "a second HIERARCHY begins here; put each take in a file of its own");
            const bool isRemark = lines.line().find_first_of("0123456789") == std::string_view::npos;
            const bool stopsShort = std::string_view("+-.eE").find(lines.line().back()) != std::string_view::npos;
            read.isCut = lines.endsAbruptly() && stopsShort && looksNumeric(lines.line());
            if (read.isCut) {
                read.rows.push_back({line, 0});
                break;
            }
            if (!isRemark)
                failAt(line, cause);
            if (!isLastPiece || !lines.isLast()) {
                read.remark = read.remark.value_or(Diagnostic{.cause = cause, .line = line});
                continue;
            }
            warnings.push_back({.cause = quoted(lines.line()) + " after the rows is passed over", .line = line});
            break;
        }
        if (read.count() == maxFrames)
            failAt(line, tooMany(maxFrames, "frames; split the file"));
        if (qint64{read.settled} * motion.columnCount + std::ssize(read.values) + std::ssize(numbers) > maxSamples)
            failAt(line, tooMany(maxSamples, "samples; split the file"));
        read.rows.push_back({line, std::ssize(numbers)});
        read.values.insert(read.values.end(), numbers.begin(), numbers.end());
        read.mayBeCut = lines.endsAbruptly() && lastDecimals(lines.line()) < lastDecimals(above);
        above = lines.line();
        const auto isWhole = [&](const Row &row) { return row.size == motion.columnCount; };
        if (std::ssize(read.rows) == settledAtOnce + 1 && std::ranges::all_of(read.rows, isWhole)) {
            settle(read, settledAtOnce, motion);
            read.rows.erase(read.rows.begin(), read.rows.end() - 1);
        }
    }
    return lines.number();
}

Rows readRows(const Cursor &cursor, QByteArray text, const Header &header, Motion &motion, Warnings &warnings,
              Progress &progress)
{
    requireFewEnoughWords(cursor.rest(), cursor.line());
    const qsizetype size = std::ssize(cursor.rest());
    // Never more than the text could hold, whatever its header claims.
    motion.columns.resize(motion.columnCount);
    for (std::vector<double> &column : motion.columns)
        column.reserve(std::clamp<qint64>(header.frames.value_or(0), 0, size / (qint64{2} * motion.columnCount)));

    Rows read;
    const qsizetype start = text.size() - size;
    std::vector<QByteArray> pieces = piecesOf(std::move(text), start);
    const auto total = static_cast<double>(pieces.size());
    for (int line = cursor.line(); !pieces.empty(); pieces.pop_back()) {
        if (!progress.report(1 - static_cast<double>(pieces.size()) / total))
            throw Failure(cancelled());
        line += readRows(viewOf(pieces.back()), line, pieces.size() == 1, read, motion, warnings);
    }
    return read;
}

QString countsOf(const Row &row, int width)
{
    return QString("this row has %1 numbers, but the joints have %2 channels").arg(row.size).arg(width);
}

/// Whether the lines are not frames, but the numbers are just those that the header promises, and no line holds the
/// end of one frame and only part of the next.
bool isRewrapped(const Rows &read, const Header &header, int width)
{
    const qint64 total = std::ssize(read.values);
    if (total % width != 0 || header.frames != read.settled + total / width || std::ssize(read.rows) == total / width)
        return false;
    qint64 filled = 0;
    for (const Row &row : read.rows) {
        if (filled + row.size > width && (filled != 0 || row.size % width != 0))
            return false;
        filled = (filled + row.size) % width;
    }
    return true;
}

/// Whether a long row is far more like a whole one when its surplus is taken from somewhere before its end.
bool isShifted(std::span<const double> row, std::span<const double> whole)
{
    const std::size_t surplus = row.size() - whole.size();
    double unshifted = 0;
    for (std::size_t at = 0; at < whole.size(); ++at)
        unshifted += std::abs(row[at] - whole[at]);
    double misfit = unshifted;
    // One or two channels may simply have jumped.
    int improved = 0;
    for (std::size_t at = whole.size(); at-- > 0;) {
        const double gain = std::abs(row[at] - whole[at]) - std::abs(row[at + surplus] - whole[at]);
        misfit -= gain;
        improved += gain > 0 ? 1 : 0;
        if (improved > 2 && misfit < unshifted / 4)
            return true;
    }
    return false;
}

/// Whether the first column counts the frames, from 0 or 1, or gives their times.
bool startsWithCounter(const Rows &read, double fps)
{
    // Fewer even steps than this could well be motion.
    constexpr int steps = 10;
    const auto risesBy = [&](double step) {
        const double start = read.values[0] < step / 2 ? 0 : step;
        qint64 at = 0;
        for (int row = 0; row < steps; at += read.rows[row++].size) {
            if (std::abs(read.values[at] - start - row * step) > step / 10)
                return false;
        }
        return true;
    };
    return std::ssize(read.rows) >= steps && (risesBy(1) || risesBy(1 / fps));
}

/// Surplus numbers are taken to end their rows. Fails where the numbers themselves speak against that.
void requireSurplusAtEnds(const Rows &read, int width, double fps)
{
    if (std::ranges::any_of(read.rows, [&](const Row &row) { return row.size < width; }))
        return;
    std::vector<std::span<const double>> rows;
    rows.reserve(read.rows.size());
    for (const double *first = read.values.data(); const Row &row : read.rows)
        rows.emplace_back(std::exchange(first, first + row.size), static_cast<std::size_t>(row.size));
    auto whole = std::ranges::find_if(rows, [&](const auto &row) { return std::ssize(row) == width; });
    if (whole == rows.end() && startsWithCounter(read, fps)) {
        failAt(read.rows[0].line,
               countsOf(read.rows[0], width) + "; the first column may be a frame number or a time, so remove it");
    }
    for (auto numbers = rows.begin(); whole != rows.end() && numbers != rows.end(); ++numbers) {
        const Row &row = read.rows[numbers - rows.begin()];
        if (row.size == width)
            whole = numbers;
        else if (row.size < 2LL * width && isShifted(*numbers, *whole))
            failAt(row.line, countsOf(row, width) + "; the surplus seems to be inside it, not at its end");
    }
}

/// Leaves `width` numbers of each row.
void dropSurplus(Rows &read, int width, const std::vector<Joint> &joints, Warnings &warnings)
{
    const auto bare = std::ranges::find_if(joints, [](const Joint &joint) { return !joint.channels; });
    std::vector<Row> longRows;
    auto from = read.values.begin();
    auto to = from;
    for (const Row &row : read.rows) {
        if (row.size < width)
            failAt(row.line, countsOf(row, width));
        if (row.size > width && bare != joints.end())
            failAt(row.line, countsOf(row, width) + QString("; \"%1\" has no CHANNELS line").arg(bare->name));
        if (row.size >= 2LL * width)
            failAt(row.line, countsOf(row, width) + "; rows may have run together");
        if (row.size > width)
            longRows.push_back(row);
        to = from == to ? to + width : std::copy(from, from + width, to);
        from += row.size;
    }
    read.values.erase(to, read.values.end());
    if (!longRows.empty()) {
        warnings.push_back(
            {.cause = countsOf(longRows[0], width) +
                      QString("; the surplus at the end of %1 is left out")
                          .arg(longRows.size() == 1 ? QString("it") : QString("%1 rows").arg(longRows.size())),
             .line = longRows[0].line});
    }
}

void keepWholeRows(Rows &read, const Header &header, const Motion &motion, const std::vector<Joint> &joints,
                   Warnings &warnings)
{
    const int width = motion.columnCount;
    const Row last = read.rows.back();
    const bool isCut = last.size < width;
    if (isCut && read.rows.size() > 1)
        read.rows.pop_back();
    else if (read.isCut)
        failAt(last.line, "the file is cut off in its first row");
    requireSurplusAtEnds(read, width, motion.fps);
    dropSurplus(read, width, joints, warnings);
    const qint64 whole = read.count();
    const QString found =
        (header.frames ? QString("the header says %1 frames").arg(*header.frames) : QString("Frames is missing")) +
        QString(", and the %1 whole rows that the file has are used").arg(whole);
    if (isCut)
        warnings.push_back({.cause = "the last row is cut off; " + found, .line = last.line});
    else if (header.frames != whole)
        warnings.push_back({.cause = found, .line = header.frames ? header.framesLine : read.firstLine});
    if (read.mayBeCut && !isCut)
        warnings.push_back(
            {.cause = "the last row has no line end, so its last number may be cut short", .line = last.line});
}

} // namespace

Motion parseMotion(Cursor &cursor, QByteArray &text, const std::vector<Joint> &joints, std::optional<double> fps,
                   Warnings &warnings, Progress &progress)
{
    Motion motion;
    for (const Joint &joint : joints)
        motion.columnCount += joint.channels ? static_cast<int>(joint.channels->size()) : 0;
    const Header header = readHeader(cursor, motion.columnCount, warnings);
    Rows read = readRows(cursor, std::move(text), header, motion, warnings, progress);
    if (read.remark) {
        // Only the header can vouch that no frame is lost with it.
        if (header.frames != read.count())
            throw Failure(*read.remark);
        read.remark->cause += ", so lines of words among the rows are passed over";
        warnings.push_back(*read.remark);
    }
    if (read.rows.empty()) {
        const QString claim =
            header.frames ? QString("the header says %1 frames, and ").arg(*header.frames) : QString();
        warnings.push_back(
            {.cause = claim + "the file has 0 rows, so only the skeleton is read", .line = cursor.line()});
        return motion;
    }
    if (motion.columnCount == 0)
        failAt(read.rows[0].line, "there are rows of numbers, but no joint has channels");
    motion.fps = fps ? *fps : rateIn(header, read.firstLine, warnings);
    if (read.isCut || !isRewrapped(read, header, motion.columnCount)) {
        keepWholeRows(read, header, motion, joints, warnings);
    } else {
        warnings.push_back({.cause = QString("the lines are not one frame each, so the numbers are read %1 to a frame")
                                         .arg(motion.columnCount),
                            .line = read.rows[0].line});
    }
    const qint64 frames = std::ssize(read.values) / motion.columnCount;
    if (read.settled + frames > maxFrames)
        failAt(read.rows.back().line, tooMany(maxFrames, "frames; split the file"));
    settle(read, static_cast<int>(frames), motion);
    motion.frameCount = read.settled;
    fillGaps(motion, joints, warnings);
    return motion;
}

} // namespace marey::io::bvh
