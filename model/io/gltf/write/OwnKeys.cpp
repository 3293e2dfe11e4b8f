#include "model/io/gltf/write/OwnKeys.h"

namespace marey::io::gltf {

using namespace scene;
using animation::Interpolation;
using animation::Track;

namespace {

/// Whether a track's numbers are the node's translation, rotation and scale in the file.
bool takesTracksAsTheyAre(const eval::CompiledNode &node)
{
    return node.source->origin.node() && node.joint.frame.w() == 1 && !node.jointSlots && !node.isClamped;
}

/// A track, and one of its components, for each row.
using Rows = std::vector<std::pair<const Track *, int>>;

Rows rowsOf(const JointTracks &tracks, const Node &node, const QString &path)
{
    Rows rows;
    for (const QString &name : path == u"weights" ? node.origin.mesh()->morphNames : QStringList())
        rows.emplace_back(tracks.find(morphKey(name)), 0);
    for (int component = 0; path != u"weights" && component < (path == u"rotation" ? 4 : 3); ++component)
        rows.emplace_back(tracks.find(path), component);
    const auto goesAlong = [&](const auto &row) {
        const auto &[track, component] = row;
        return track && track->values[component] && track->times == rows[0].first->times &&
               track->interpolation == rows[0].first->interpolation;
    };
    return std::ranges::all_of(rows, goesAlong) ? rows : Rows();
}

void takeKeys(Channel &channel, const Rows &rows, const Clip &clip)
{
    const Track &first = *rows[0].first;
    std::vector<float> times(first.values[0]->size());
    for (std::size_t key = 0; key < times.size(); ++key)
        times[key] = static_cast<float>(first.times ? (*first.times)[key] : static_cast<double>(key) / clip.fps);
    // A clip that was trimmed keeps the keys beyond its ends, and only its samples leave them out.
    if (times.front() < 0 || times.back() > clip.length() + 0.05 / clip.fps ||
        std::ranges::adjacent_find(times) != times.end()) {
        channel.interpolation =
            first.interpolation == Interpolation::Step ? Interpolation::Step : Interpolation::Linear;
        return;
    }
    const int step = first.interpolation == Interpolation::Cubic ? 3 : 1;
    channel.keys.resize(std::ssize(rows), step * std::ssize(times));
    for (Eigen::Index row = 0; row < channel.keys.rows(); ++row) {
        const auto &[track, component] = rows[row];
        const std::array parts{track->slopesIn[component], track->values[component], track->slopesOut[component]};
        for (Eigen::Index column = 0; column < channel.keys.cols(); ++column)
            channel.keys(row, column) = static_cast<float>((*parts[step == 1 ? 1 : column % 3])[column / step]);
    }
    for (Eigen::Index column = step / 2; channel.path == u"rotation" && column < channel.keys.cols(); column += step) {
        if (std::abs(channel.keys.col(column).norm() - 1) > 1e-5F)
            channel.keys.col(column).normalize();
    }
    channel.times = std::move(times);
    channel.interpolation = first.interpolation;
}

} // namespace

std::optional<Animation> originalOf(const Originals &originals, const eval::CompiledScene &compiled, const Clip &clip,
                                    int character)
{
    auto all = originals.animationsOf(character);
    std::ranges::stable_partition(all, [&](const auto &one) { return one.first->name == clip.name; });
    const auto same = std::ranges::find_if(all, [&](const auto &one) { return one.first->movesAs(clip); });
    if (same == all.end())
        return std::nullopt;
    Animation made{.name = clip.name, .original = same->second};
    for (const QJsonValue channel : same->second.value(u"channels").toArray()) {
        const int place = channel[u"target"][u"node"].toInt(-1);
        if (place < 0)
            continue;
        const int node = originals.nodeAt(place);
        const QString path = channel[u"target"][u"path"].toString();
        if (node == Scene::noNode || characterOf(compiled.scene(), node) != character ||
            !takesTracksAsTheyAre(compiled.node(node)) || (path == u"weights" && !originals.isOnShow(node)) ||
            (!isDrivable(compiled.scene().node(node)) && !originals.standsAsItCame(node)))
            return std::nullopt;
        made.channels.push_back({node, path});
    }
    return made;
}

void useOwnKeys(Animation &sampled, const eval::CompiledScene &alone, const Nodes &nodes, const Clip &clip)
{
    // A loop that had to be closed has a frame more than its keys.
    if (std::ranges::any_of(sampled.channels,
                            [&](const Channel &channel) { return channel.keys.cols() > clip.frameCount; }))
        return;
    std::map<std::pair<int, QString>, Channel> channels;
    for (Channel &channel : sampled.channels)
        channels[{channel.node, channel.path}] = std::move(channel);
    for (int node = 0; node < alone.scene().nodeCount(); ++node) {
        const JointTracks *tracks = clip.tracksOf(jointKey(alone.scene().node(node)));
        if (!tracks || !takesTracksAsTheyAre(alone.node(node)))
            continue;
        QStringList paths{"translation", "rotation", "scale"};
        if (std::ranges::binary_search(nodes.weights(), node, {}, &Nodes::Weights::node))
            paths << "weights";
        for (const QString &path : paths) {
            if (const Rows rows = rowsOf(*tracks, alone.scene().node(node), path); !rows.empty())
                takeKeys(channels.try_emplace({node, path}, Channel{node, path}).first->second, rows, clip);
        }
    }
    sampled.channels.clear();
    for (auto &[target, channel] : channels) {
        if (channel.keys.size() > 0)
            sampled.channels.push_back(std::move(channel));
    }
}

} // namespace marey::io::gltf
