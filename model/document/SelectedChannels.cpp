#include "model/document/SelectedChannels.h"

#include "model/scene/Body.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

#include <QSet>

#include <set>

namespace marey::document {

using namespace scene;

namespace {

/// The indices of the selected nodes that have no channel picked out.
std::vector<int> wholeNodes(const Workspace &workspace)
{
    QSet<NodeId> narrowed;
    for (const ChannelRef &channel : workspace.selection().channels)
        narrowed.insert(channel.node);
    std::vector<int> indices;
    for (const NodeId &id : workspace.selection().nodes) {
        if (!narrowed.contains(id))
            indices.push_back(workspace.scene().indexOf(id));
    }
    return indices;
}

} // namespace

std::vector<ChannelRef> shownChannels(const Workspace &workspace)
{
    std::vector<ChannelRef> channels = workspace.selection().channels;
    for (const int index : wholeNodes(workspace)) {
        const std::vector<ChannelRef> animated = animatedChannels(workspace.scene(), workspace.catalog(), index);
        // A path has its speed to show.
        const bool isBare = animated.empty() && !workspace.scene().node(index).points;
        std::ranges::copy(isBare ? poseChannels(workspace.scene(), workspace.catalog(), index) : animated,
                          std::back_inserter(channels));
    }
    return channels;
}

std::vector<ChannelRef> channelsToKey(const Workspace &workspace)
{
    std::set<ChannelRef> channels(workspace.selection().channels.begin(), workspace.selection().channels.end());
    for (const int index : wholeNodes(workspace))
        std::ranges::move(poseChannels(workspace.scene(), workspace.catalog(), index),
                          std::inserter(channels, channels.end()));
    for (const auto &[channel, value] : workspace.heldValues())
        channels.insert(channel);
    return {channels.begin(), channels.end()};
}

std::vector<ChannelRef> keyedChannelsUnderSelection(const Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    std::set<std::pair<int, int>> found;
    const auto add = [&](int index, const QString &name) {
        const ChannelSpec *spec = workspace.catalog().kindOf(scene.node(index)).channel(name);
        if (spec && scene.node(index).curves.contains(name))
            found.emplace(index, spec->slot);
    };
    const auto addAll = [&](int first, int end) {
        for (int index = first; index < end; ++index) {
            for (const auto &[name, curve] : scene.node(index).curves)
                add(index, name);
        }
    };
    for (const ChannelRef &channel : workspace.selection().channels)
        add(scene.indexOf(channel.node), channel.channel);
    std::vector<int> whole = wholeNodes(workspace);
    std::ranges::sort(whole);
    for (int done = 0; const int index : whole) {
        if (index < done)
            continue;
        done = scene.subtreeEnd(index);
        addAll(index, done);
        for (const int target : done > index + 1 ? targetsFor(scene, index) : std::vector<int>())
            addAll(target, target + 1);
    }
    if (workspace.selection().nodes.empty())
        addAll(0, scene.nodeCount());

    std::vector<ChannelRef> channels;
    channels.reserve(found.size());
    for (const auto &[index, slot] : found)
        channels.push_back({scene.node(index).id, workspace.catalog().kindOf(scene.node(index)).channels()[slot].name});
    return channels;
}

std::vector<double> keyTimes(const Workspace &workspace)
{
    std::vector<double> times;
    for (const ChannelRef &channel : keyedChannelsUnderSelection(workspace)) {
        for (const Key &key : workspace.scene().find(channel.node)->curve(channel.channel)->keys)
            times.push_back(key.time);
    }
    std::ranges::sort(times);
    const auto repeats = std::ranges::unique(times, [](double a, double b) { return b - a <= sameTime; });
    times.erase(repeats.begin(), repeats.end());
    return times;
}

} // namespace marey::document
