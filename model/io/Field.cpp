#include "model/io/Field.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"

#include <QJsonArray>

#include <cmath>

namespace marey::io {

using namespace scene;

namespace {

QString show(double number)
{
    return QString::number(number, 'g', 15);
}

QString describe(const QJsonValue &json)
{
    switch (json.type()) {
    case QJsonValue::Bool:
        return json.toBool() ? "true" : "false";
    case QJsonValue::Double:
        return show(json.toDouble());
    case QJsonValue::String:
        return "the text " + quoted(viewOf(json.toString().toUtf8()));
    case QJsonValue::Array:
        return QString("a list of %1").arg(json.toArray().size());
    case QJsonValue::Object:
        return "an object";
    default:
        return "null";
    }
}

} // namespace

Field Field::operator[](const QString &name) const
{
    if (*this && !m_json.isObject())
        failWanting("an object");
    const QString own = path();
    return {m_json[name], own.isEmpty() ? name : own + '.' + name};
}

Field Field::operator[](const char *name) const
{
    if (m_members.back() || (*this && !m_json.isObject()))
        return (*this)[QString(name)];
    Field member(m_json[QLatin1String(name)], m_head, m_index);
    member.m_members = m_members;
    member.m_members[m_members.front() ? 1 : 0] = name;
    return member;
}

QString Field::path() const
{
    QString whole = m_index < 0 ? m_head : m_head + '[' + QString::number(m_index) + ']';
    for (const char *member : m_members) {
        if (member)
            whole += (whole.isEmpty() ? "" : ".") + QString(member);
    }
    return whole;
}

double Field::number(Interval valid) const
{
    if (!m_json.isDouble() || !std::isfinite(m_json.toDouble()))
        failWanting("a number");
    if (m_json.toDouble() < valid.min)
        failWanting("at least " + show(valid.min));
    if (m_json.toDouble() > valid.max)
        failWanting("at most " + show(valid.max));
    return m_json.toDouble();
}

int Field::integer(int min, int max) const
{
    const double given = number({static_cast<double>(min), static_cast<double>(max)});
    if (given != std::floor(given))
        failWanting("a whole number");
    return static_cast<int>(given);
}

bool Field::flag() const
{
    if (!m_json.isBool())
        failWanting("true or false");
    return m_json.toBool();
}

QString Field::text() const
{
    if (!m_json.isString())
        failWanting("text in quotation marks");
    return m_json.toString();
}

QString Field::identifier() const
{
    const bool whole = m_json.isDouble() && static_cast<double>(m_json.toInteger()) == m_json.toDouble();
    return whole ? QString::number(m_json.toInteger()) : text();
}

Field Field::item(qsizetype index) const
{
    return {m_json[index], path(), index};
}

std::vector<Field> Field::items() const
{
    if (!m_json.isArray())
        failWanting("a list");
    const QJsonArray array = m_json.toArray();
    std::vector<Field> all;
    all.reserve(array.size());
    const QString own = path();
    for (qsizetype i = 0; i < array.size(); ++i)
        all.emplace_back(array[i], own, i);
    return all;
}

std::vector<double> Field::numbers() const
{
    if (!m_json.isArray())
        failWanting("a list of numbers");
    const QJsonArray array = m_json.toArray();
    std::vector<double> all(array.size());
    for (qsizetype i = 0; i < array.size(); ++i) {
        all[i] = array.at(i).toDouble(std::nan(""));
        if (!std::isfinite(all[i]))
            item(i).failWanting("a number");
    }
    return all;
}

Value Field::vector(const PropertySpec &spec) const
{
    const int count = componentCount(spec.type);
    const bool oneForAll = spec.uniform && m_json.isDouble();
    if (!oneForAll && m_json.toArray().size() != count)
        failWanting(QString(spec.uniform ? "a number or a list of %1 numbers" : "a list of %1 numbers").arg(count));
    const std::vector<Field> parts = oneForAll ? std::vector(count, *this) : items();
    Value made = spec.defaultValue;
    for (int i = 0; i < count; ++i) {
        const bool open = spec.type == PropertyType::Range && parts[i].json().isNull();
        const double openEnd = i == 0 ? Interval().min : Interval().max;
        made = withComponent(made, i, open ? openEnd : parts[i].number());
    }
    return made;
}

Value Field::value(const PropertySpec &spec) const
{
    Value made;
    if (componentCount(spec.type) > 1)
        made = vector(spec);
    else if (componentCount(spec.type) == 1)
        made = number();
    else if (spec.type == PropertyType::Bool)
        made = flag();
    else if (spec.type == PropertyType::Choice)
        made = spec.choices.contains(text().toLower()) ? text().toLower() : text();
    else
        made = identifier();
    if (const QString why = whyInvalid(spec, made); !why.isEmpty())
        fail(why);
    return made;
}

void Field::fail(const QString &cause) const
{
    throw Failure(message(cause));
}

void Field::failWanting(const QString &wanted) const
{
    if (m_json.isUndefined())
        fail("is missing");
    fail(QString("must be %1, not %2").arg(wanted, describe(m_json)));
}

Members::Members(const Field &field) : m_rest(field.json().toObject()), m_path(field.path())
{
    if (!field.json().isObject())
        field.failWanting("an object");
}

std::optional<Field> Members::peek(const QString &name) const
{
    const QJsonValue json = m_rest.value(name);
    if (json.isUndefined() || json.isNull())
        return std::nullopt;
    return Field(json, pathOf(name));
}

std::optional<Field> Members::take(const QString &name)
{
    std::optional<Field> field = peek(name);
    m_rest.remove(name);
    return field;
}

Field Members::require(const QString &name)
{
    std::optional<Field> field = take(name);
    if (!field)
        throw Failure({.cause = "is missing", .place = pathOf(name)});
    return *field;
}

std::vector<std::pair<QString, Field>> Members::all() const
{
    std::vector<std::pair<QString, Field>> fields;
    for (auto member = m_rest.begin(); member != m_rest.end(); ++member)
        fields.emplace_back(member.key(), Field(member.value(), pathOf(member.key())));
    return fields;
}

void Members::warnOfRest(Warnings &warnings) const
{
    for (const QString &name : m_rest.keys())
        addWarning(warnings, {.cause = "this member is unknown; it is kept, and has no effect", .place = pathOf(name)});
}

QString Members::pathOf(const QString &name) const
{
    if (name.contains('.'))
        return m_path + "[\"" + name + "\"]";
    return m_path.isEmpty() ? name : m_path + '.' + name;
}

} // namespace marey::io
