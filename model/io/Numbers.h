#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>
#include <vector>

/// Numbers as text, the same in every locale.
namespace marey::io {

/// What may stand among finite numbers. A gap is NaN, as any C library spells it.
enum class Allowed { Nothing, Infinity, Gaps };

/// Replaces `numbers` with those on a line. Blanks, parentheses, commas and a minus sign part them; but on a line
/// with no point, a lone comma inside a number is its decimal mark, and on other lines a word such as "2,5" is refused.
/// Gives the cause if a word is no usable number, and otherwise an empty string.
QString readNumbers(std::string_view line, std::vector<double> &numbers, Allowed allowed = Allowed::Nothing);

/// The shortest text that reads back as the same number.
void appendNumber(QByteArray &text, double number);

/// Rounded to at most 20 decimals, with no exponent and no zeros at the end, as any reader of captures can take it.
/// Throws a Failure for a number that readNumbers would refuse.
void appendFixed(QByteArray &text, double number, int decimals);

} // namespace marey::io
