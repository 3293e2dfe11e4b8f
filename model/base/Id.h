#pragma once

#include <QHashFunctions>
#include <QString>

#include <utility>

namespace marey {

/// A unique string that renaming never changes. An empty one refers to nothing.
template <typename Tag>
class Id
{
public:
    Id() = default;
    explicit Id(QString text) : m_text(std::move(text)) {}

    const QString &text() const { return m_text; }
    bool isEmpty() const { return m_text.isEmpty(); }

    friend bool operator==(const Id &a, const Id &b) { return a.m_text == b.m_text; }
    friend bool operator<(const Id &a, const Id &b) { return a.m_text < b.m_text; }
    friend size_t qHash(const Id &id, size_t seed = 0) { return qHash(id.m_text, seed); }

private:
    QString m_text;
};

using NodeId = Id<struct NodeTag>;
using ClipId = Id<struct ClipTag>;

/// One animatable number of one node.
struct ChannelRef {
    NodeId node;
    /// "angle" or "rotation.x".
    QString channel;

    bool operator==(const ChannelRef &) const = default;
    friend bool operator<(const ChannelRef &a, const ChannelRef &b)
    {
        return a.node == b.node ? a.channel < b.channel : a.node < b.node;
    }
};

} // namespace marey
