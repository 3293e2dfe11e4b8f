#include "model/document/TreeItem.h"

#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

#include <algorithm>

namespace marey::document {

using namespace scene;

int TreeItem::row() const
{
    if (knownRow >= parent->childCount() || parent->children[knownRow].get() != this) {
        for (int at = 0; at < parent->childCount(); ++at)
            parent->children[at]->knownRow = at;
    }
    return knownRow;
}

int TreeItem::firstNodeRow() const
{
    const auto isNode = [](const auto &child) { return child->shown.kind == RowKind::Node; };
    return static_cast<int>(std::ranges::find_if(children, isNode) - children.begin());
}

TreeItem &TreeItem::append(std::unique_ptr<TreeItem> child)
{
    child->parent = this;
    child->knownRow = childCount();
    return *children.emplace_back(std::move(child));
}

std::unique_ptr<TreeItem> makeTreeItem(const Scene &scene, const Catalog &catalog, int index, bool withChannels)
{
    const Node &node = scene.node(index);
    const NodeKind &kind = catalog.kindOf(node);
    const auto makeItem = [&](RowKind rowKind, const QString &key, const QString &label) {
        return std::make_unique<TreeItem>(TreeRow{rowKind, node.id, key, label});
    };
    auto item = makeItem(RowKind::Node, {}, node.name);
    item->shown.icon = kind.icon();
    item->shown.hidden = !kind.get<bool>(node, "visible") && !node.curves.contains("visible");
    item->shown.locked = !kind.get<bool>(node, "pickable");
    item->shown.captured = !node.strips.empty();

    std::map<int, std::vector<const ChannelSpec *>> byProperty;
    for (const ChannelRef &listed : listedChannels(scene, catalog, index)) {
        const ChannelSpec *channel = kind.channel(listed.channel);
        byProperty[channel->property].push_back(channel);
    }
    for (const auto &[property, channels] : byProperty) {
        const PropertySpec &spec = kind.properties()[property];
        const bool lone = channels.size() == 1;
        TreeItem &holder = lone ? *item : item->append(makeItem(RowKind::Property, spec.key, spec.label));
        for (const ChannelSpec *channel : channels) {
            const QString label = lone ? channel->label : componentName(spec.type, channel->component).toUpper();
            const bool keyed = node.curves.contains(channel->name);
            const bool captured = isCaptured(scene, {node.id, channel->name});
            for (TreeItem *at = &holder.append(makeItem(RowKind::Channel, channel->name, label)); at; at = at->parent) {
                at->shown.keyed |= keyed;
                at->shown.captured |= captured;
            }
        }
    }
    if (!withChannels)
        item->children.clear();
    return item;
}

} // namespace marey::document
