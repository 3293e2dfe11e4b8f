#pragma once

#include "model/document/Document.h"
#include "model/document/TreeItem.h"

#include <QAbstractItemModel>

namespace marey::document {

/// A document's nodes, each over its child nodes and, if they are asked for, first its listed channels. Rows are
/// inserted, moved and removed, never reset, so views keep their expansion and selection. An edit to one node costs the
/// same in any scene.
class SceneTreeModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    explicit SceneTreeModel(Document &document, QObject *parent = nullptr);

    /// Invalid if there is no such row.
    QModelIndex indexOf(const NodeId &node) const;
    QModelIndex indexOf(const ChannelRef &channel) const;
    bool listsChannels(const NodeId &node) const { return m_listed.contains(node); }
    void setListsChannels(const NodeId &node, bool lists);

    /// While this is on every node has its channels' rows, for a search to find.
    void setListsAllChannels(bool lists);

    /// What a valid index of this model shows.
    static const TreeRow &rowAt(const QModelIndex &index);
    /// A channel row's channel, or a property row's channels; none for a node.
    static std::vector<ChannelRef> channelsAt(const QModelIndex &index);

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex & = {}) const override { return 1; }
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    /// Renames a node, as an undo step.
    bool setData(const QModelIndex &index, const QVariant &value, int role = Qt::EditRole) override;

    /// True while the rows are between one scene and the next.
    bool isUpdating() const { return m_updating; }

signals:
    /// After an edit that changed rows or their labels. `added` has the new nodes, parents first.
    void updated(const std::vector<marey::NodeId> &added);

private:
    using Items = std::vector<std::unique_ptr<TreeItem>>;

    const TreeItem &itemAt(const QModelIndex &index) const;
    QModelIndex indexOf(const TreeItem &item) const;

    std::unique_ptr<TreeItem> makeItem(const scene::Scene &scene, int index) const;
    /// Brings the rows of these nodes up to date, and if the hierarchy has changed all the rest.
    void update(const scene::Scene &scene, const std::vector<int> &nodes, bool hierarchy);
    void follow(const scene::SceneChange &change);
    void followHierarchy(const scene::Scene &scene);
    void placeChildren(const scene::Scene &scene, int index);
    void removeNodes(TreeItem &parent, const std::function<bool(const TreeItem &)> &isDoomed);
    void refresh(TreeItem &item, TreeItem &fresh);
    std::unique_ptr<TreeItem> makeSubtree(const scene::Scene &scene, int index);

    void insertItems(TreeItem &parent, int row, Items items);
    void moveItems(TreeItem &from, int first, int count, TreeItem &to, int row);
    void removeItems(TreeItem &parent, int first, int count);
    void forget(const TreeItem &item);

    Document &m_document;
    TreeItem m_root;
    QHash<NodeId, TreeItem *> m_nodes;
    QSet<NodeId> m_listed;
    bool m_listsAll = false;
    bool m_updating = false;
    /// What the update under way has done so far.
    bool m_changed = false;
    std::vector<NodeId> m_added;
};

} // namespace marey::document
