#include "model/io/anim/JsonText.h"

#include "model/io/Failure.h"
#include "model/io/Numbers.h"

#include <QJsonArray>
#include <QJsonDocument>
// A capture's text is large, and % copies it once where each + would copy it again.
#include <QStringBuilder>

#include <cmath>

namespace marey::io::anim {

namespace {

QByteArray newLine(int depth)
{
    return '\n' + QByteArray(qsizetype{2} * depth, ' ');
}

void appendFinite(QByteArray &text, double number)
{
    if (!std::isfinite(number))
        throw Failure({"cannot write a number that is not finite"});
    appendNumber(text, number);
}

} // namespace

QByteArray numberText(double number)
{
    QByteArray text;
    appendFinite(text, number);
    return text;
}

QByteArray numbersText(std::span<const double> numbers)
{
    QByteArray text = "[";
    for (const double number : numbers) {
        if (text.size() > 1)
            text.append(", ", 2);
        appendFinite(text, number);
    }
    return text.append(']');
}

QByteArray jsonText(const QJsonValue &json)
{
    QJsonArray holder;
    holder.append(json);
    return QJsonDocument(holder).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

QByteArray listText(const QByteArrayList &items, int depth)
{
    if (items.isEmpty())
        return "[]";
    const QByteArray joined = items.size() == 1 ? items.first() : items.join(',' + newLine(depth));
    return '[' % newLine(depth) % joined % newLine(depth - 1) % ']';
}

void ObjectText::add(const QString &name, const QByteArray &value)
{
    if (!m_names.isEmpty())
        m_text += ',';
    m_text += m_gap + jsonText(name) + ": ";
    m_text += value;
    m_gap = " ";
    m_names << name;
}

void ObjectText::addRest(const QJsonObject &members)
{
    const QStringList written = m_names;
    for (auto member = members.begin(); member != members.end(); ++member) {
        if (!written.contains(member.key()))
            add(member.key(), jsonText(member.value()));
    }
}

void ObjectText::breakLine(int depth)
{
    m_gap = newLine(depth);
}

QByteArray ObjectText::block(int depth) const
{
    if (m_names.isEmpty())
        return text();
    return '{' % m_text % newLine(depth) % '}';
}

} // namespace marey::io::anim
