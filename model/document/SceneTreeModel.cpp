#include "model/document/SceneTreeModel.h"

#include "model/edit/nodes/Values.h"

#include <QSet>

#include <algorithm>
#include <numeric>

namespace marey::document {

using namespace scene;

namespace {

std::vector<int> everyNodeOf(const Scene &scene)
{
    std::vector<int> all(scene.nodeCount());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace

SceneTreeModel::SceneTreeModel(Document &document, QObject *parent) : QAbstractItemModel(parent), m_document(document)
{
    placeChildren(document.scene(), Scene::noNode);
    m_added.clear();
    connect(&document, &Document::sceneChanged, this, &SceneTreeModel::follow);
}

const TreeItem &SceneTreeModel::itemAt(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<const TreeItem *>(index.constInternalPointer()) : m_root;
}

QModelIndex SceneTreeModel::indexOf(const TreeItem &item) const
{
    return item.parent ? createIndex(item.row(), 0, &item) : QModelIndex();
}

QModelIndex SceneTreeModel::indexOf(const NodeId &node) const
{
    const TreeItem *item = m_nodes.value(node);
    return item ? indexOf(*item) : QModelIndex();
}

QModelIndex SceneTreeModel::indexOf(const ChannelRef &channel) const
{
    const TreeItem *node = m_nodes.value(channel.node);
    const int count = node ? node->firstNodeRow() : 0;
    for (int row = 0; row < count; ++row) {
        const TreeItem &item = *node->children[row];
        if (item.shown.key == channel.channel)
            return indexOf(item);
        for (const auto &part : item.children) {
            if (part->shown.key == channel.channel)
                return indexOf(*part);
        }
    }
    return {};
}

const TreeRow &SceneTreeModel::rowAt(const QModelIndex &index)
{
    return static_cast<const TreeItem *>(index.constInternalPointer())->shown;
}

std::vector<ChannelRef> SceneTreeModel::channelsAt(const QModelIndex &index)
{
    const auto &item = *static_cast<const TreeItem *>(index.constInternalPointer());
    std::vector<ChannelRef> channels;
    if (item.shown.kind == RowKind::Channel) {
        channels.push_back({item.shown.node, item.shown.key});
    } else if (item.shown.kind == RowKind::Property) {
        for (const auto &part : item.children)
            channels.push_back({part->shown.node, part->shown.key});
    }
    return channels;
}

QModelIndex SceneTreeModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, 0, itemAt(parent).children[row].get()) : QModelIndex();
}

QModelIndex SceneTreeModel::parent(const QModelIndex &child) const
{
    return child.isValid() ? indexOf(*itemAt(child).parent) : QModelIndex();
}

int SceneTreeModel::rowCount(const QModelIndex &parent) const
{
    return itemAt(parent).childCount();
}

Qt::ItemFlags SceneTreeModel::flags(const QModelIndex &index) const
{
    const bool isNode = index.isValid() && rowAt(index).kind == RowKind::Node;
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsEditable, isNode);
}

QVariant SceneTreeModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && (role == Qt::DisplayRole || role == Qt::EditRole) ? rowAt(index).label : QVariant();
}

bool SceneTreeModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    // A view commits an open editor when its row goes; that must not start an edit inside another.
    if (m_updating || role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) ||
        value.toString().trimmed().isEmpty())
        return false;
    m_document.apply(tr("Rename"), edit::rename(m_document.committedScene(), rowAt(index).node, value.toString()));
    return true;
}

void SceneTreeModel::setListsChannels(const NodeId &node, bool lists)
{
    const int index = m_document.scene().indexOf(node);
    if (index == Scene::noNode)
        return;
    if (lists)
        m_listed.insert(node);
    else
        m_listed.remove(node);
    update(m_document.scene(), {index}, false);
}

void SceneTreeModel::setListsAllChannels(bool lists)
{
    if (std::exchange(m_listsAll, lists) != lists)
        update(m_document.scene(), everyNodeOf(m_document.scene()), false);
}

std::unique_ptr<TreeItem> SceneTreeModel::makeItem(const Scene &scene, int index) const
{
    const bool isAskedFor = listsChannels(scene.node(index).id);
    std::unique_ptr<TreeItem> item = makeTreeItem(scene, m_document.catalog(), index, isAskedFor || m_listsAll);
    item->shown.listsChannels = isAskedFor;
    return item;
}

void SceneTreeModel::follow(const SceneChange &change)
{
    m_listed.removeIf([&](const NodeId &node) { return !change.after.find(node); });
    update(change.after, change.captures ? everyNodeOf(change.after) : change.nodes, change.hierarchy);
}

void SceneTreeModel::update(const Scene &scene, const std::vector<int> &nodes, bool hierarchy)
{
    m_updating = true;
    m_changed = false;
    for (const int index : nodes) {
        if (TreeItem *item = m_nodes.value(scene.node(index).id))
            refresh(*item, *makeItem(scene, index));
    }
    if (hierarchy)
        followHierarchy(scene);
    m_updating = false;
    if (m_changed)
        emit updated(std::exchange(m_added, {}));
}

void SceneTreeModel::followHierarchy(const Scene &scene)
{
    // A removed node stays until whatever survives below it has been moved out.
    QSet<const TreeItem *> needed;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const TreeItem *item = m_nodes.value(scene.node(index).id);
        for (; item && !needed.contains(item); item = item->parent)
            needed.insert(item);
    }
    removeNodes(m_root, [&](const TreeItem &item) { return !needed.contains(&item); });
    // Parents come first, so no node is ever moved into its own subtree.
    for (int index = Scene::noNode; index < scene.nodeCount(); ++index)
        placeChildren(scene, index);
    removeNodes(m_root, [&](const TreeItem &item) { return !scene.find(item.shown.node); });
}

void SceneTreeModel::placeChildren(const Scene &scene, int index)
{
    TreeItem &parent = index == Scene::noNode ? m_root : *m_nodes.value(scene.node(index).id);
    const std::span<const int> wanted = scene.childrenOf(index);
    const int total = static_cast<int>(wanted.size());
    const auto existing = [&](int at) { return m_nodes.value(scene.node(wanted[at]).id); };
    const int offset = parent.firstNodeRow();
    for (int at = 0, count = 0; at < total; at += count) {
        count = 0;
        if (const TreeItem *item = existing(at)) {
            TreeItem &from = *item->parent;
            const int first = item->row();
            while (at + count < total && first + count < from.childCount() &&
                   from.children[first + count].get() == existing(at + count))
                ++count;
            if (&from != &parent || first != offset + at)
                moveItems(from, first, count, parent, offset + at);
        } else {
            Items items;
            for (; at + count < total && !existing(at + count); ++count)
                items.push_back(makeSubtree(scene, wanted[at + count]));
            insertItems(parent, offset + at, std::move(items));
        }
    }
}

std::unique_ptr<TreeItem> SceneTreeModel::makeSubtree(const Scene &scene, int index)
{
    std::unique_ptr<TreeItem> item = makeItem(scene, index);
    m_nodes.insert(item->shown.node, item.get());
    m_added.push_back(item->shown.node);
    for (const int child : scene.childrenOf(index)) {
        if (!m_nodes.contains(scene.node(child).id))
            item->append(makeSubtree(scene, child));
    }
    return item;
}

void SceneTreeModel::removeNodes(TreeItem &parent, const std::function<bool(const TreeItem &)> &isDoomed)
{
    const int offset = parent.firstNodeRow();
    for (int end = parent.childCount(); end > offset;) {
        int first = end;
        while (first > offset && isDoomed(*parent.children[first - 1]))
            --first;
        if (first < end)
            removeItems(parent, first, end - first);
        else
            removeNodes(*parent.children[--first], isDoomed);
        end = first;
    }
}

void SceneTreeModel::refresh(TreeItem &item, TreeItem &fresh)
{
    if (item.shown != fresh.shown) {
        m_changed |= item.shown.label != fresh.shown.label;
        item.shown = fresh.shown;
        emit dataChanged(indexOf(item), indexOf(item));
    }
    for (int row = item.firstNodeRow() - 1; row >= 0; --row) {
        const auto isSame = [&](const auto &other) { return other->shown.key == item.children[row]->shown.key; };
        if (std::ranges::none_of(fresh.children, isSame))
            removeItems(item, row, 1);
    }
    const int count = fresh.childCount();
    for (int row = 0; row < count; ++row) {
        if (row < item.childCount() && item.children[row]->shown.key == fresh.children[row]->shown.key) {
            refresh(*item.children[row], *fresh.children[row]);
        } else {
            Items items;
            items.push_back(std::move(fresh.children[row]));
            insertItems(item, row, std::move(items));
        }
    }
    // Left over when a node's type changed to one that orders the same properties differently.
    if (item.firstNodeRow() > count)
        removeItems(item, count, item.firstNodeRow() - count);
}

void SceneTreeModel::insertItems(TreeItem &parent, int row, Items items)
{
    beginInsertRows(indexOf(parent), row, row + static_cast<int>(items.size()) - 1);
    int at = row;
    for (const auto &item : items) {
        item->parent = &parent;
        item->knownRow = at++;
    }
    parent.children.insert(parent.children.begin() + row, std::make_move_iterator(items.begin()),
                           std::make_move_iterator(items.end()));
    m_changed = true;
    endInsertRows();
}

void SceneTreeModel::moveItems(TreeItem &from, int first, int count, TreeItem &to, int row)
{
    // Within one parent rows only move up, so taking them out does not shift `row`.
    beginMoveRows(indexOf(from), first, first + count - 1, indexOf(to), row);
    const auto begin = from.children.begin() + first;
    Items items(std::make_move_iterator(begin), std::make_move_iterator(begin + count));
    from.children.erase(begin, begin + count);
    for (const auto &item : items)
        item->parent = &to;
    to.children.insert(to.children.begin() + row, std::make_move_iterator(items.begin()),
                       std::make_move_iterator(items.end()));
    m_changed = true;
    endMoveRows();
}

void SceneTreeModel::removeItems(TreeItem &parent, int first, int count)
{
    beginRemoveRows(indexOf(parent), first, first + count - 1);
    const auto begin = parent.children.begin() + first;
    std::for_each(begin, begin + count, [this](const auto &item) { forget(*item); });
    parent.children.erase(begin, begin + count);
    m_changed = true;
    endRemoveRows();
}

void SceneTreeModel::forget(const TreeItem &item)
{
    if (item.shown.kind != RowKind::Node)
        return;
    m_nodes.remove(item.shown.node);
    for (const auto &child : item.children)
        forget(*child);
}

} // namespace marey::document
