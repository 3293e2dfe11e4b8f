#pragma once

#include "model/document/Workspace.h"
#include "model/edit/keys/Keys.h"

namespace marey::graph {

/// The channels that the graph or the dope sheet shows, and which of their keys are selected.
class GraphModel : public QObject
{
    Q_OBJECT

public:
    enum class Scope {
        Curves,    ///< The selection's own channels
        DopeSheet, ///< Every keyed channel under the selection
    };

    explicit GraphModel(document::Workspace &workspace, QObject *parent = nullptr);

    document::Workspace &workspace() const { return m_workspace; }
    const scene::Scene &scene() const { return m_workspace.scene(); }
    const scene::Catalog &catalog() const { return m_workspace.catalog(); }
    const eval::Context &context() const { return m_workspace.context(); }

    Scope scope() const { return m_scope; }
    void setScope(Scope scope);
    const std::vector<ChannelRef> &channels() const { return m_channels; }
    /// Empty if the channel has no keys.
    scene::CurvePtr curve(const ChannelRef &channel) const;

    /// Only keys that exist and are shown, at their exact times.
    const edit::KeySet &selectedKeys() const { return m_keys; }
    bool isSelected(const ChannelRef &channel, double time) const;
    void selectKeys(const edit::KeySet &keys);
    /// The channels that curve commands act on: those with selected keys or, with none, all shown that have keys.
    std::vector<ChannelRef> selectedCurves() const;

    /// Makes the edit as one undo step, and selects its keys.
    void apply(const QString &name, const edit::KeyEdit &edit, const QString &mergeKey = {});

signals:
    /// The user chose other channels.
    void channelsChosen();
    /// The channels, their curves or the selected keys changed.
    void changed();

private:
    void choose();
    void findChannels();
    void follow(const scene::SceneChange &change);
    edit::KeySet existing(const edit::KeySet &keys) const;

    document::Workspace &m_workspace;
    Scope m_scope = Scope::Curves;
    std::vector<ChannelRef> m_channels;
    edit::KeySet m_keys;
};

} // namespace marey::graph
