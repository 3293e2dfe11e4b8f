#pragma once

#include <QByteArray>
#include <QString>

#include <list>
#include <span>

namespace marey::io::fbx {

/// A record on its way into a binary file. Each value's type in C++ gives its type there.
class Element
{
public:
    /// Bytes that are no text.
    struct Raw {
        QByteArrayView bytes;
    };

    /// The result stays valid as more are added.
    template <typename... Values>
    Element &add(const char *name, const Values &...values)
    {
        Element &child = m_children.emplace_back();
        child.m_name = name;
        (child.append(values), ...);
        return child;
    }

    /// Of a file of version 7.4 that holds its children, the first of which is the header. Throws a Failure if that
    /// would be too large.
    QByteArray toFile() const;

private:
    void append(bool value);
    void append(int value);
    void append(qint64 value);
    void append(double value);
    void append(const char *text) { appendBytes('S', text); }
    void append(const QString &text) { appendBytes('S', text.toUtf8()); }
    void append(Raw raw) { appendBytes('R', raw.bytes); }
    void append(const std::vector<int> &numbers)
    {
        appendArray('i', std::as_bytes(std::span(numbers)), numbers.size());
    }
    void append(const std::vector<qint64> &numbers)
    {
        appendArray('l', std::as_bytes(std::span(numbers)), numbers.size());
    }
    void append(const std::vector<float> &numbers)
    {
        appendArray('f', std::as_bytes(std::span(numbers)), numbers.size());
    }
    void append(const std::vector<double> &numbers)
    {
        appendArray('d', std::as_bytes(std::span(numbers)), numbers.size());
    }
    void appendBytes(char type, QByteArrayView bytes);
    void appendArray(char type, std::span<const std::byte> bytes, std::size_t count);
    QByteArray &start(char type);
    void writeChildren(QByteArray &file) const;

    QByteArray m_name;
    QByteArray m_values;
    int m_count = 0;
    std::list<Element> m_children;
};

inline constexpr int writtenVersion = 7400;

} // namespace marey::io::fbx
