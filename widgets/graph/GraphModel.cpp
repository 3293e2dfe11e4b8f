#include "widgets/graph/GraphModel.h"

#include "model/document/SelectedChannels.h"

namespace marey::graph {

using namespace scene;

GraphModel::GraphModel(document::Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    connect(&workspace, &document::Workspace::selectionChanged, this, &GraphModel::choose);
    connect(&workspace.document(), &document::Document::wasReset, this, &GraphModel::choose);
    connect(&workspace.document(), &document::Document::sceneChanged, this, &GraphModel::follow);
    findChannels();
}

void GraphModel::setScope(Scope scope)
{
    if (std::exchange(m_scope, scope) != scope)
        choose();
}

CurvePtr GraphModel::curve(const ChannelRef &channel) const
{
    const Node *node = scene().find(channel.node);
    return node ? node->curve(channel.channel) : CurvePtr();
}

bool GraphModel::isSelected(const ChannelRef &channel, double time) const
{
    const auto found = m_keys.find(channel);
    return found != m_keys.end() && found->second.contains(time);
}

void GraphModel::selectKeys(const edit::KeySet &keys)
{
    edit::KeySet found = existing(keys);
    if (found == m_keys)
        return;
    m_keys = std::move(found);
    emit changed();
}

std::vector<ChannelRef> GraphModel::selectedCurves() const
{
    std::vector<ChannelRef> chosen;
    std::ranges::copy_if(m_channels, std::back_inserter(chosen), [&](const ChannelRef &channel) {
        return m_keys.empty() ? static_cast<bool>(curve(channel)) : m_keys.contains(channel);
    });
    return chosen;
}

void GraphModel::apply(const QString &name, const edit::KeyEdit &edit, const QString &mergeKey)
{
    m_workspace.document().apply(name, edit.scene, mergeKey);
    selectKeys(edit.keys);
}

void GraphModel::choose()
{
    findChannels();
    m_keys = existing(m_keys);
    emit changed();
    emit channelsChosen();
}

void GraphModel::findChannels()
{
    m_channels = m_scope == Scope::Curves ? document::shownChannels(m_workspace)
                                          : document::keyedChannelsUnderSelection(m_workspace);
}

void GraphModel::follow(const SceneChange &change)
{
    // When undo moves selected keys, they are found again by their places among the curve's keys.
    for (auto &[channel, times] : m_keys) {
        const Node *node = change.before.find(channel.node);
        const CurvePtr was = node ? node->curve(channel.channel) : CurvePtr();
        const CurvePtr now = curve(channel);
        if (!was || !now || was.is(now) || was->keys.size() != now->keys.size())
            continue;
        std::set<double> moved;
        for (const double time : times)
            moved.insert(now->keyAt(time) ? time : now->keys[was->keyAt(time).value_or(0)].time);
        times = std::move(moved);
    }

    const auto gainedOrLostCurves = [&](int index) {
        const auto sameChannel = [](const auto &a, const auto &b) { return a.first == b.first; };
        const Node &now = change.after.node(index);
        const Node &was = change.before.node(index);
        return now.values != was.values || !std::ranges::equal(now.curves, was.curves, sameChannel);
    };
    if (change.captures || std::ranges::any_of(change.nodes, gainedOrLostCurves))
        findChannels();
    m_keys = existing(m_keys);
    emit changed();
}

edit::KeySet GraphModel::existing(const edit::KeySet &keys) const
{
    edit::KeySet found;
    for (std::size_t i = 0; !keys.empty() && i < m_channels.size(); ++i) {
        const auto wanted = keys.find(m_channels[i]);
        const CurvePtr keyed = wanted == keys.end() ? CurvePtr() : curve(m_channels[i]);
        if (!keyed)
            continue;
        for (const double time : wanted->second) {
            if (const std::optional<int> index = keyed->keyAt(time))
                found[m_channels[i]].insert(keyed->keys[*index].time);
        }
    }
    return found;
}

} // namespace marey::graph
