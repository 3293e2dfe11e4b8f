#pragma once

#include <QByteArrayList>
#include <QJsonObject>

#include <span>

/// JSON laid out for people and for diffs. QJsonDocument would print a number a line.
namespace marey::io::anim {

/// Throws a Failure unless it is finite, since the file could not be read again.
QByteArray numberText(double number);
/// A list on one line. Throws likewise.
QByteArray numbersText(std::span<const double> numbers);
QByteArray jsonText(const QJsonValue &json);

/// The items between brackets, a line each at this depth of indentation.
QByteArray listText(const QByteArrayList &items, int depth);

/// An object whose members stay in the order in which they are added.
class ObjectText
{
public:
    /// `value` is JSON.
    void add(const QString &name, const QByteArray &value);
    /// Adds those whose names are not here yet.
    void addRest(const QJsonObject &members);
    /// Puts the next member on a new line, at this depth of indentation.
    void breakLine(int depth);

    /// The closing brace follows the last member.
    QByteArray text() const { return '{' + m_text + '}'; }
    /// The closing brace has its own line.
    QByteArray block(int depth) const;

private:
    QByteArray m_text;
    QByteArray m_gap;
    QStringList m_names;
};

} // namespace marey::io::anim
