#include "model/io/Numbers.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace marey::io {

namespace {

/// Far beyond any measurement, and small enough that no change of unit overflows.
constexpr double largest = 1e30;

constexpr bool isGap(char character)
{
    return isBlank(character) || character == '(' || character == ')';
}

constexpr bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

/// Whether the comma stands between digits, in a word between blanks that has no point and no other comma.
bool isLoneComma(std::string_view line, std::size_t at)
{
    constexpr std::string_view digits = "0123456789";
    std::size_t start = line.substr(0, at).find_last_not_of(digits) + 1;
    const std::size_t end = std::min(line.find_first_not_of(digits, at + 1), line.size());
    if (start == at || end == at + 1)
        return false;
    start -= start > 0 && line[start - 1] == '-' ? 1 : 0;
    return (start == 0 || isBlank(line[start - 1])) && (end == line.size() || isBlank(line[end]));
}

/// The line with each comma turned into a point or a blank. One that could be either, as in "1 ,5" or "0.5 1,5", is
/// left to be refused.
std::string withoutCommas(std::string_view line)
{
    std::string text(line);
    const bool hasPoint = line.find('.') != std::string_view::npos;
    const auto endsNumber = [&](std::size_t at) {
        const bool inExponent = at > 0 && (line[at - 1] == 'e' || line[at - 1] == 'E');
        return at == line.size() || isGap(line[at]) || (line[at] == '-' && !inExponent);
    };
    for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
        int beforeDigits = 0;
        for (end = start + 1; !endsNumber(end); ++end)
            beforeDigits += line[end - 1] == ',' && isDigit(line[end]) ? 1 : 0;
        for (std::size_t at = start; at < end; ++at) {
            if (line[at] != ',' || (hasPoint && isLoneComma(line, at)))
                continue;
            if (hasPoint || beforeDigits != 1 || at + 1 == end || !isDigit(line[at + 1]))
                text[at] = ' ';
            else if (at > 0 && !isGap(line[at - 1]))
                text[at] = '.';
        }
    }
    return text;
}

std::string_view wordAround(std::string_view line, std::size_t at)
{
    std::size_t end = at;
    while (at > 0 && !isGap(line[at - 1]))
        --at;
    while (end < line.size() && !isGap(line[end]))
        ++end;
    return line.substr(at, end - at);
}

/// Reads a number such as "-12.345" that a space or the end follows, and gives where it stops; otherwise null. Captures
/// hold little else. Up to 15 digits and their power of ten are exact, so the quotient is what from_chars would give.
const char *readPlain(const char *at, const char *end, double &number)
{
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    quint64 whole = 0;
    const auto readDigits = [&] {
        const char *first = at;
        for (; at != end && isDigit(*at); ++at)
            whole = whole * 10 + static_cast<quint64>(*at - '0');
        return at - first;
    };
    const std::ptrdiff_t before = readDigits();
    at += at != end && *at == '.' ? 1 : 0;
    const std::ptrdiff_t after = readDigits();
    if (before + after == 0 || before + after >= std::ssize(powers) || (at != end && !isBlank(*at)))
        return nullptr;
    number = static_cast<double>(static_cast<qint64>(whole)) / powers[after] * (negative ? -1 : 1);
    return at;
}

/// How many characters spell NaN at the start of the text; 0 if none do.
std::size_t lengthOfNaN(std::string_view text)
{
    const std::string_view word = text.substr(0, std::ranges::find_if(text, isBlank) - text.begin());
    const QByteArray bare = QByteArrayView(word.begin(), word.end())
                                .sliced(word.starts_with('-') || word.starts_with('+') ? 1 : 0)
                                .toByteArray()
                                .toLower();
    const bool isNaN =
        bare == "nan" || bare.startsWith("nan(") || bare.startsWith("1.#qnan") || bare.startsWith("1.#ind");
    return isNaN ? word.size() : 0;
}

/// `written` is `line` as the file has it, for messages.
QString scan(std::string_view line, std::string_view written, std::vector<double> &numbers, Allowed allowed)
{
    const char *end = line.data() + line.size();
    for (const char *at = line.data(); at != end;) {
        if (isGap(*at)) {
            ++at;
            continue;
        }
        if (std::ssize(numbers) == maxSamples)
            return tooMany(maxSamples, "samples");
        double number = 0;
        if (const char *after = readPlain(at, end, number)) {
            numbers.push_back(number);
            at = after == end ? end : after + 1;
            continue;
        }

        const bool hasPlus = *at == '+' && at + 1 != end && at[1] != '-';
        const auto [after, error] = std::from_chars(hasPlus ? at + 1 : at, end, number);
        const bool isSuspect = error != std::errc() || std::isnan(number) || (after != end && *after == '#');
        if (const std::size_t length = isSuspect && allowed == Allowed::Gaps ? lengthOfNaN({at, end}) : 0; length > 0) {
            numbers.push_back(std::numeric_limits<double>::quiet_NaN());
            at += length;
            continue;
        }
        const auto word = [&] { return quoted(wordAround(written, at - line.data())); };
        if (error == std::errc::invalid_argument || std::isnan(number) ||
            (after != end && !isGap(*after) && *after != '-'))
            return word() + " is not a number";
        if (error != std::errc() || (std::abs(number) > largest && allowed != Allowed::Infinity))
            return word() + " is out of range";
        numbers.push_back(number);
        at = after;
    }
    return {};
}

} // namespace

QString readNumbers(std::string_view line, std::vector<double> &numbers, Allowed allowed)
{
    numbers.clear();
    if (line.find(',') == std::string_view::npos)
        return scan(line, line, numbers, allowed);
    return scan(withoutCommas(line), line, numbers, allowed);
}

void appendNumber(QByteArray &text, double number)
{
    std::array<char, 32> digits{};
    // A round frame number is "100000", though "1e+05" is shorter; and zero has no sign.
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    const char *end = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<qint64>(number)).ptr
                            : std::to_chars(digits.begin(), digits.end(), number).ptr;
    text.append(digits.data(), end - digits.data());
}

void appendFixed(QByteArray &text, double number, int decimals)
{
    if (!(std::abs(number) <= largest))
        failAt(0, QString("the number %1 is out of range for this format").arg(number));
    std::array<char, 64> digits{};
    const char *end = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, decimals).ptr;
    std::string_view written(digits.data(), end);
    if (written.find('.') != std::string_view::npos) {
        written = written.substr(0, written.find_last_not_of('0') + 1);
        written.remove_suffix(written.ends_with('.') ? 1 : 0);
    }
    written.remove_prefix(written == "-0" ? 1 : 0);
    text.append(QByteArrayView(written.begin(), written.end()));
}

} // namespace marey::io
