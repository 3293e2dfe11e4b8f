#include "widgets/common/TypedNumber.h"

#include "model/expression/Expression.h"

namespace marey::common {

std::optional<TypedNumber> TypedNumber::read(QString text, const std::optional<TimeScale> &time)
{
    static const QRegularExpression change(R"(^([-+*/])=)");
    static const QRegularExpression call(R"([a-z]\w*\()");
    static const QRegularExpression timeUnit(R"(((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([fs])\b)");
    text = text.trimmed().toLower().replace(u'−', '-').replace(u'×', '*');
    const QRegularExpressionMatch operation = change.match(text);
    text.remove(0, operation.capturedLength());
    // Outside a function's arguments, a comma is a decimal point.
    if (!text.contains(call))
        text.replace(',', '.');
    for (auto unit = timeUnit.match(text); time && unit.hasMatch(); unit = timeUnit.match(text)) {
        const double factor = unit.captured(2) == u"f" ? time->perFrame : time->perSecond;
        text.replace(unit.capturedStart(), unit.capturedLength(),
                     '(' + expression::literal(unit.captured(1).toDouble() * factor) + ')');
    }

    bool isPlain = false;
    TypedNumber typed(text.toDouble(&isPlain));
    if (!isPlain) {
        const expression::Expression formula(text, expression::Variables::Time);
        typed.m_operand = formula.usesTime() ? std::nan("") : formula(0);
    }
    if (operation.hasMatch())
        typed.m_operation = operation.captured(1).front();
    return std::isfinite(typed.resultFor(1)) ? std::optional(typed) : std::nullopt;
}

double TypedNumber::resultFor(double current) const
{
    switch (m_operation.unicode()) {
    case '+':
        return current + m_operand;
    case '-':
        return current - m_operand;
    case '*':
        return current * m_operand;
    case '/':
        return current / m_operand;
    default:
        return m_operand;
    }
}

} // namespace marey::common
