#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/CurveSet.h"
#include "model/scene/Scene.h"

namespace marey::io::csv {

/// Finds the channels that a table's names stand for, and gathers their curves. Bad input throws a Failure.
class Binder
{
public:
    struct Target {
        ChannelRef channel;
        /// That of the channel's values.
        QString unit;
    };

    /// Both must outlive it.
    Binder(const scene::Scene &scene, const scene::Catalog &catalog);

    /// For "node.channel". A node that the scene lacks becomes a group, if a group has the channel. Unset, with the
    /// name noted, if there is no such channel; fails if there are several.
    std::optional<Target> bind(const QString &name, int line);
    /// `keys` have their lines, and may come in any order. Fails if they clash with a curve that the channel has
    /// already, or if two at one time differ. With no keys, the channel is left as it is.
    void add(const Target &target, scene::Curve curve, std::vector<std::pair<scene::Key, int>> keys, int line);

    /// Warns of the names that were not bound, or fails if there is no curve at all. The length is the last key's time.
    scene::CurveSet finish(bool areSamples, Warnings &warnings);

private:
    using Curves = std::map<ChannelRef, scene::Curve>;

    /// All their curves on the first of them; unset if two cannot be one.
    std::optional<Curves> curvesAsOneNode(const std::vector<const scene::Node *> &nodes) const;
    /// Makes one of the new nodes whose names differ only in letter case, spacing or Unicode form. Those whose curves
    /// clash stay apart, as in the table of a scene that has both.
    void joinSpellings(Warnings &warnings);
    std::optional<int> findNode(const QString &name, int line) const;
    NodeId newNodeId(const QString &name, int line);

    const scene::Scene &m_scene;
    const scene::Catalog &m_catalog;
    QStringList m_labels;
    /// Nodes by label, name and path, first as they are written and then in any letter case.
    QHash<QString, int> m_byLabel;
    QMultiHash<QString, int> m_byName;
    QMultiHash<QString, int> m_byFoldedName;
    std::vector<scene::Node> m_newNodes;
    QHash<QString, NodeId> m_newIds;
    QHash<NodeId, QString> m_newNames;
    Curves m_curves;
    QStringList m_unbound;
    int m_firstUnboundLine = 0;
};

} // namespace marey::io::csv
