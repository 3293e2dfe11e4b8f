#pragma once

#include "model/scene/NodeKind.h"

#include <marey/plugin/CurveEvaluator.h>

#include <deque>
#include <mutex>

namespace marey::plugin {
class ParticleSystem;
}

namespace marey::scene {

/// A node kind that a ParticleSystem brought.
struct SimulatedKind {
    /// Never unloaded.
    const plugin::ParticleSystem *plugin = nullptr;
    /// It has a state; otherwise it only acts on those that do.
    bool isSystem = false;
};

struct CurveType {
    plugin::CurveTypeInfo info;
    /// Owned by its plugin, which is never unloaded.
    const plugin::CurveEvaluator *evaluator = nullptr;
};

/// What became of one file in a plugin folder.
struct PluginReport {
    QString file;
    /// What it brings, such as "Curve type: Hermite".
    QString provides;
    /// Why it is not used; empty if it is.
    QString rejection;
};

/// The node kinds and curve types that this program knows. It is filled at start-up, only read after that, and
/// outlives all that refers to it.
class Catalog
{
public:
    /// Has the built-in node kinds, and of the curve types only `expression`.
    Catalog();

    /// Loads the plugins in these folders. Of two that bring the same type, the first is used.
    void loadPlugins(const QStringList &folders);
    const std::vector<PluginReport> &pluginReports() const { return m_reports; }

    const std::deque<NodeKind> &kinds() const { return m_kinds; }
    bool hasKind(const QString &type) const { return m_kindIndices.contains(type); }
    /// For an unknown type, a kind with only the properties that every node has.
    const NodeKind &kind(const QString &type) const;
    /// The kind of its type, and after that kind's properties the weights of any morph targets that its mesh has.
    const NodeKind &kindOf(const Node &node) const;

    /// Null unless a plugin brought the kind.
    const SimulatedKind *simulatedKind(const QString &type) const;

    const std::deque<CurveType> &curveTypes() const { return m_curveTypes; }
    /// Null if no plugin brings it.
    const CurveType *curveType(const QString &id) const;

private:
    void addKind(NodeKind::Info info);
    PluginReport loadPlugin(const QString &file);
    PluginReport addCurveType(const plugin::CurveEvaluator &evaluator);
    PluginReport addSimulatedKinds(const plugin::ParticleSystem &system);

    std::deque<NodeKind> m_kinds;
    QHash<QString, int> m_kindIndices;
    NodeKind m_unknownKind;
    /// Made as they are needed, by type and morph names. Views keep their addresses, so none is dropped.
    struct MorphKinds {
        std::mutex mutex;
        std::map<std::pair<QString, QStringList>, NodeKind> kinds;
    };
    std::shared_ptr<MorphKinds> m_morphKinds = std::make_shared<MorphKinds>();
    std::map<QString, SimulatedKind> m_simulatedKinds;
    std::deque<CurveType> m_curveTypes;
    std::vector<PluginReport> m_reports;
};

/// The folders on MAREY_PLUGIN_PATH, then those that came with the running program.
QStringList standardPluginFolders();

} // namespace marey::scene
