#include "widgets/timeline/KeyTimes.h"

#include "model/document/SelectedChannels.h"

namespace marey::timeline {

std::vector<double> keyTimes(const document::Workspace &workspace)
{
    std::vector<double> times;
    for (const ChannelRef &channel : document::keyedChannelsUnderSelection(workspace)) {
        for (const scene::Key &key : workspace.scene().find(channel.node)->curve(channel.channel)->keys)
            times.push_back(key.time);
    }
    std::ranges::sort(times);
    const auto repeats = std::ranges::unique(times, [](double a, double b) { return b - a <= sameTime; });
    times.erase(repeats.begin(), repeats.end());
    return times;
}

} // namespace marey::timeline
