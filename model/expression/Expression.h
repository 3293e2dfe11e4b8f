#pragma once

#include <QString>

#include <memory>

namespace marey::expression {

/// What an expression may depend on.
enum class Variables {
    Time,    ///< t
    Surface, ///< u, v and t
};

/// A typed formula: a pure function of its variables, read the same way in every locale. Any thread may evaluate it.
class Expression
{
public:
    Expression(const QString &text, Variables variables);
    ~Expression();
    Q_DISABLE_COPY_MOVE(Expression)

    /// What is wrong with the text and where, as a phrase; empty if nothing is.
    const QString &error() const { return m_error; }
    bool usesTime() const { return m_usesTime; }

    /// Not finite where it has no value, as everywhere if the text is wrong.
    double operator()(double t, double u = 0, double v = 0) const;

private:
    struct Parser;

    std::unique_ptr<Parser> m_parser;
    QString m_error;
    bool m_usesTime = false;
};

/// The text that gives at `t` what this one gives at `t + seconds`.
QString advanced(const QString &text, double seconds);
/// The text that repeats this one's span of `period` seconds from `start`, adding `rise` each time.
QString repeated(const QString &text, double start, double period, double rise);
/// The text that gives `factor` times this one's value, plus `rise`.
QString mapped(const QString &text, double factor, double rise);
/// The shortest text for exactly this number.
QString literal(double number);

} // namespace marey::expression
