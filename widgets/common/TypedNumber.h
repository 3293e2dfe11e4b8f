#pragma once

#include <QString>

#include <optional>

namespace marey::common {

/// A field's unit in terms of the others that a time can be typed in: with `f` for frames and `s` for seconds.
struct TimeScale {
    static TimeScale seconds(double fps) { return {1 / fps, 1}; }
    static TimeScale frames(double fps) { return {1, fps}; }

    double perFrame = 1;
    double perSecond = 1;
};

/// What a user typed for a number: `2,5`, `1.8+0.9`, `12f`, or a change such as `+=0.9`, `-=`, `*=` or `/=`.
class TypedNumber
{
public:
    explicit TypedNumber(double number) : m_operand(number) {}

    /// Empty unless the text is one, with a finite value.
    static std::optional<TypedNumber> read(QString text, const std::optional<TimeScale> &time = {});

    /// For a number that is `current` now.
    double resultFor(double current) const;

private:
    double m_operand;
    QChar m_operation = '=';
};

} // namespace marey::common
