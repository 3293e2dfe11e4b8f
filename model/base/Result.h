#pragma once

#include <QString>

#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace marey {

/// An error or a warning, and where it arose. Any part but the cause may be missing.
struct Diagnostic {
    QString cause;
    QString file;
    /// Counted from 1.
    int line = 0;
    /// A JSON path or a node's name, where there is no line.
    QString place;
    /// Nothing is known to be wrong: it only says what was assumed.
    bool isNote = false;
    /// The command-line option that can set it right, without its dashes, so that a window can offer the same choice.
    QString option;

    /// "FILE:LINE: cause" or "FILE: PLACE: cause".
    QString toString() const;
    bool operator==(const Diagnostic &) const = default;
};

using Warnings = std::vector<Diagnostic>;

/// A value or a failure, with warnings either way.
template <typename T = std::monostate>
class [[nodiscard]] Result
{
public:
    Result()
        requires std::is_same_v<T, std::monostate>
        : m_value(T{})
    {}
    Result(T value, Warnings warnings = {}) : m_value(std::move(value)), m_warnings(std::move(warnings)) {}
    Result(Diagnostic error, Warnings warnings = {}) : m_error(std::move(error)), m_warnings(std::move(warnings)) {}

    explicit operator bool() const { return m_value.has_value(); }

    /// The value, which a failure does not have.
    const T &operator*() const & { return m_value.value(); }
    T &operator*() & { return m_value.value(); }
    T operator*() && { return std::move(m_value).value(); }
    const T *operator->() const { return &m_value.value(); }
    T *operator->() { return &m_value.value(); }

    /// Empty unless it failed.
    const Diagnostic &error() const { return m_error; }
    const Warnings &warnings() const { return m_warnings; }

    void warn(Diagnostic warning) { m_warnings.push_back(std::move(warning)); }
    void warn(const Warnings &warnings) { m_warnings.insert(m_warnings.end(), warnings.begin(), warnings.end()); }

private:
    std::optional<T> m_value;
    Diagnostic m_error;
    Warnings m_warnings;
};

} // namespace marey
