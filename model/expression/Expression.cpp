#include "model/expression/Expression.h"

#include "model/expression/Noise.h"

#include <QLocale>
#include <QRegularExpression>

#include <muParser.h>

#include <cmath>
#include <limits>
#include <mutex>
#include <numbers>

namespace marey::expression {

namespace {

const QRegularExpression &timeVariable()
{
    static const QRegularExpression pattern(R"(\bt\b)");
    return pattern;
}

QString at(const QString &cause, qsizetype index)
{
    return QString("%1 at character %2").arg(cause, QString::number(index + 1));
}

int countArguments(QStringView afterBracket)
{
    int count = 1;
    int depth = 0;
    for (const QChar letter : afterBracket) {
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (depth < 0)
            break;
        count += depth == 0 && letter == ',' ? 1 : 0;
    }
    return count;
}

/// What muParser would let through, or would explain badly.
QString whyRefused(const QString &text)
{
    static const QRegularExpression foreign(R"([^\w\s.,+\-*/^()<>=!&|?:])");
    static const QRegularExpression assignment("(?<![<>=!])=(?!=)");
    static const QRegularExpression random(R"(\brnd\b)");
    static const QRegularExpression noiseCall(R"(\bnoise\s*\()");
    if (text.trimmed().isEmpty())
        return "the expression is empty";
    if (const auto found = foreign.match(text); found.hasMatch())
        return at(QString("unexpected \"%1\"").arg(found.captured()), found.capturedStart());
    if (const auto found = assignment.match(text); found.hasMatch())
        return at("unexpected \"=\"", found.capturedStart()) + "; nothing can be assigned, and == compares";
    if (const auto found = random.match(text); found.hasMatch())
        return at("unknown name \"rnd\"", found.capturedStart()) + "; use noise";
    for (auto calls = noiseCall.globalMatch(text); calls.hasNext();) {
        const QRegularExpressionMatch call = calls.next();
        if (countArguments(QStringView(text).mid(call.capturedEnd())) > 3)
            return at("too many arguments for \"noise\"", call.capturedStart());
    }
    return {};
}

QString explain(const mu::ParserError &error, const QString &text, Variables variables)
{
    static const QRegularExpression name(R"(^[A-Za-z_]\w*)");
    const QString token = QString::fromStdString(error.GetToken()).trimmed();
    const qsizetype near = std::clamp<qsizetype>(error.GetPos(), 0, text.size() - 1);
    // muParser gives the start of some tokens and the end of others.
    const qsizetype start = token.isEmpty() ? -1 : text.lastIndexOf(token, near);
    const qsizetype index = start < 0 ? near : start;
    switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF:
        return at("the expression ends too soon,", text.size() - 1);
    case mu::ecMISSING_PARENS:
        return at("a \")\" is missing", text.size());
    case mu::ecTOO_MANY_PARAMS:
        return at(QString("too many arguments for \"%1\"").arg(token), index);
    case mu::ecTOO_FEW_PARAMS:
        return at(QString("too few arguments for \"%1\"").arg(token), index);
    case mu::ecMISSING_ELSE_CLAUSE:
        return "a \"?\" has no \":\" after it";
    case mu::ecEXPRESSION_TOO_LONG:
        return "the expression is too long";
    default:
        break;
    }
    if (const auto found = name.match(token); found.hasMatch() && error.GetCode() == mu::ecUNASSIGNABLE_TOKEN) {
        return at(QString("unknown name \"%1\"").arg(found.captured()), index) +
               (variables == Variables::Time ? "; the only variable is t" : "; the variables are u, v and t");
    }
    return at(QString("unexpected \"%1\"").arg(token.isEmpty() ? text.mid(index, 1) : token.section(' ', 0, 0)), index);
}

/// muParser wants a function's bracket right after its name. The spaces move in front, so later positions hold.
QString withTightCalls(QString text)
{
    static const QRegularExpression space(R"(\s)");
    static const QRegularExpression call(R"(\b([A-Za-z]\w*)( +)\()");
    return text.replace(space, " ").replace(call, R"(\2\1()");
}

double noiseOf(const double *arguments, int count)
{
    return noise(arguments[0], count > 1 ? arguments[1] : 0, count > 2 ? arguments[2] : 0);
}

QString plus(const QString &text, double number)
{
    return number == 0 ? text : text + (number < 0 ? " - " : " + ") + literal(std::abs(number));
}

} // namespace

struct Expression::Parser {
    /// muParser reads its variables by address and evaluates on a stack of its own.
    std::mutex mutex;
    mu::Parser parser;
    double u = 0;
    double v = 0;
    double t = 0;
};

Expression::Expression(const QString &text, Variables variables)
    : m_parser(std::make_unique<Parser>()), m_error(whyRefused(text)), m_usesTime(text.contains(timeVariable()))
{
    if (!m_error.isEmpty())
        return;
    const QString tight = withTightCalls(text);
    mu::Parser &parser = m_parser->parser;
    try {
        // It would cut the constant operands of && and || to integers, and multiply out brackets, which moves the
        // steps of floor and of comparisons.
        parser.EnableOptimizer(false);
        parser.DefineConst("pi", std::numbers::pi);
        parser.DefineVar("t", &m_parser->t);
        if (variables == Variables::Surface) {
            parser.DefineVar("u", &m_parser->u);
            parser.DefineVar("v", &m_parser->v);
        }
        parser.DefineFun("noise", noiseOf);
        parser.DefineFun("lerp", +[](double from, double to, double part) { return std::lerp(from, to, part); });
        parser.DefineFun("floor", +[](double x) { return std::floor(x); });
        parser.DefineFun("mod", +[](double x, double period) { return x - period * std::floor(x / period); });
        parser.SetExpr(tight.toStdString());
        parser.Eval();
        if (parser.GetNumResults() != 1)
            m_error = "a comma stands outside any function's brackets; decimals take a point";
    } catch (const mu::ParserError &error) {
        m_error = explain(error, tight, variables);
    }
}

Expression::~Expression() = default;

double Expression::operator()(double t, double u, double v) const
{
    if (!m_error.isEmpty())
        return std::numeric_limits<double>::quiet_NaN();
    const std::scoped_lock lock(m_parser->mutex);
    m_parser->t = t;
    m_parser->u = u;
    m_parser->v = v;
    return m_parser->parser.Eval();
}

QString advanced(const QString &text, double seconds)
{
    return seconds == 0 ? text : QString(text).replace(timeVariable(), '(' + plus("t", seconds) + ')');
}

QString repeated(const QString &text, double start, double period, double rise)
{
    // The small addition keeps rounding from putting a repeat's first moment into the one before.
    const QString turns = QString("floor((%1) / %2 + 1e-9)").arg(plus("t", -start), literal(period));
    const QString within = QString(text).replace(timeVariable(), QString("(t - %1 * %2)").arg(literal(period), turns));
    return rise == 0 ? within : QString("(%1) + (%2) * %3").arg(within, literal(rise), turns);
}

QString mapped(const QString &text, double factor, double rise)
{
    const QString whole = '(' + text + ')';
    return plus(factor == 1 ? whole : literal(factor) + " * " + whole, rise);
}

QString literal(double number)
{
    return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

} // namespace marey::expression
