#pragma once

#include "model/base/Result.h"
#include "model/base/Timing.h"
#include "model/scene/Property.h"

#include <QJsonObject>

#include <optional>
#include <vector>

namespace marey::io {

/// A JSON value and its path. Asked for what it is not, it throws a Failure that gives the path.
class Field
{
public:
    /// With an index, it is that item of the list at `path`.
    Field(QJsonValue json, QString path, qsizetype index = -1)
        : m_json(std::move(json)), m_head(std::move(path)), m_index(index)
    {}

    const QJsonValue &json() const { return m_json; }
    QString path() const;

    /// Whether it is there, and is not null.
    explicit operator bool() const { return !m_json.isUndefined() && !m_json.isNull(); }
    /// A member, which may be absent, as this may.
    Field operator[](const QString &name) const;
    /// The name must outlive it.
    Field operator[](const char *name) const;

    double number(Interval valid = {}) const;
    double numberOr(double absent) const { return *this ? number() : absent; }
    int integer(int min, int max) const;
    bool flag() const;
    QString text() const;
    /// Text, or a whole number as text.
    QString identifier() const;
    std::vector<Field> items() const;
    std::vector<Field> itemsIfAny() const { return *this ? items() : std::vector<Field>(); }
    std::vector<double> numbers() const;
    /// A valid value of this property.
    scene::Value value(const scene::PropertySpec &spec) const;

    Diagnostic message(const QString &cause) const { return {.cause = cause, .place = path()}; }
    [[noreturn]] void fail(const QString &cause) const;
    /// Fails with "must be `wanted`, not" what it is.
    [[noreturn]] void failWanting(const QString &wanted) const;

private:
    Field item(qsizetype index) const;
    scene::Value vector(const scene::PropertySpec &spec) const;

    QJsonValue m_json;
    /// The path is put together only when it is asked for: a model has a hundred thousand fields.
    QString m_head;
    qsizetype m_index;
    std::array<const char *, 2> m_members{};
};

/// A JSON object, from which a reader takes the members that it knows.
class Members
{
public:
    explicit Members(const Field &field);

    /// Nothing if it is absent or null.
    std::optional<Field> take(const QString &name);
    /// Leaves it among the rest.
    std::optional<Field> peek(const QString &name) const;
    Field require(const QString &name);

    /// The rest, by name.
    std::vector<std::pair<QString, Field>> all() const;
    /// Those not taken.
    const QJsonObject &rest() const { return m_rest; }
    /// Warns of each of the rest, which may be a typing mistake.
    void warnOfRest(Warnings &warnings) const;

private:
    QString pathOf(const QString &name) const;

    QJsonObject m_rest;
    QString m_path;
};

} // namespace marey::io
