#pragma once

#include "model/scene/Node.h"

#include <QHash>

#include <functional>
#include <optional>

namespace marey::scene {

/// A node's numbers lie in one array, a slot each, in the order of its kind's properties. These come first in all.
inline constexpr int translationSlot = 0;
inline constexpr int rotationSlot = 3;
inline constexpr int scaleSlot = 6;
inline constexpr int visibleSlot = 9;

/// One number of a kind's properties.
struct ChannelSpec {
    /// "rotation.x".
    QString name;
    /// "Rotation X".
    QString label;
    /// Its property's index in NodeKind::properties.
    int property = 0;
    int component = 0;
    int slot = 0;
};

/// The property, and the channel, of a morph target's weight.
inline QString morphKey(const QString &name)
{
    return "morph." + name;
}

/// A type of node: a row in the Catalog.
class NodeKind
{
public:
    struct Info {
        /// The node's `type` in files.
        QString type;
        QString label;
        /// The name of an icon in resources/icons.
        QString icon;
        /// Its own properties. Every node's transform is put before them, and how it follows a path after.
        std::vector<PropertySpec> properties;
        /// Whether an animator moves this node by this channel. Unset, all visible channels count.
        std::function<bool(const NodeKind &, const Node &, const QString &channel)> isFree;
        /// Those of its own properties that move the nodes below it, as every node's transform and path do.
        std::function<bool(const QString &key)> movesChildren;
        /// Its front is -Z, as a camera's is.
        bool facesBack = false;
        /// It is everywhere, as the sky is, so its transform and its path are not offered.
        bool isPlaceless = false;
    };

    explicit NodeKind(Info info);

    /// The same kind for a node whose mesh has these morph targets, with a weight for each.
    NodeKind withMorphs(const QStringList &names) const;

    const QString &type() const { return m_info.type; }
    const QString &label() const { return m_info.label; }
    const QString &icon() const { return m_info.icon; }
    bool facesBack() const { return m_info.facesBack; }

    const std::vector<PropertySpec> &properties() const { return m_info.properties; }
    /// Null if there is none.
    const PropertySpec *property(const QString &key) const;
    const PropertySpec &propertyOf(const ChannelSpec &channel) const { return properties()[channel.property]; }

    /// Every number, animatable or not, by slot.
    const std::vector<ChannelSpec> &channels() const { return m_channels; }
    /// Null if there is none.
    const ChannelSpec *channel(const QString &name) const;
    /// The slot of a numeric property's first number. The kind must have the property.
    int slot(const QString &key) const;

    /// The node's still value of a property that this kind has, as the type that the property holds.
    template <typename T>
    const T &get(const Node &node, const QString &key) const
    {
        return std::get<T>(node.value(properties().at(m_propertyIndices.value(key, -1))));
    }
    /// The channel's value when no curve or clip drives it.
    double stillValue(const Node &node, const ChannelSpec &channel) const;

    /// Whether the property applies to this node, given its other values.
    bool isVisible(const Node &node, const PropertySpec &spec) const;
    /// Whether the channel is animatable, visible and one of the node's own freedoms: a knee has only one.
    bool isFree(const Node &node, const ChannelSpec &channel) const;

    bool movesChildren(const QString &key) const { return m_info.movesChildren && m_info.movesChildren(key); }

private:
    /// Adds the property's channels, which it must be the next to lack.
    void index(int property);

    Info m_info;
    std::vector<ChannelSpec> m_channels;
    QHash<QString, int> m_propertyIndices;
    QHash<QString, int> m_slots;
};

} // namespace marey::scene
